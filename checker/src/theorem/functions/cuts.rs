//! The cuts of the parameter space that one predicate makes, under each formula.

use super::calls::holding_calls;
use super::{Call, Calls, Question, Tally};
use crate::language::Builtin;
use crate::theorem::degrees::{Degrees, Variant};
use crate::theorem::graph::{Id, Op};
use crate::theorem::measures::{Measure, Measures};
use crate::theorem::size::Size;
use crate::{Checked, wrong};
use serde::Deserialize;
use std::collections::HashSet;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formula {
    /// Formula A, where no call is under a predicate.
    #[default]
    Polynomials,
    /// Formula A, with roots and eigenvalues.
    Sheets,
    /// Formula B.
    Zeros,
    /// Formula C.
    Chain,
}

/// The certificate's choices for a test that has calls.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallCount {
    tally: Tally,
    terms: Option<Terms>,
}

/// Which of Δ and q + 1 is the lower index of C(q + 1 + Δ, Δ).
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Terms {
    ByDegree,
    ByExponentials,
}

/// What holds of each predicate of one test.
pub struct TestCuts {
    /// Δ: of the difference of the sides, of each call below them, and of each call's argument.
    pub degree: Size,
    pub calls: Calls,
    /// With the guards of its calls.
    pub cuts: Size,
    /// Under formula B, a cut's zeros. Under C, also the degree of each call's equation.
    pub cut_degree: Size,
}

pub struct Cutting<'g> {
    measures: &'g Measures<'g>,
    degrees: Degrees<'g>,
    holding_calls: HashSet<Id>,
    formula: Formula,
}

fn doubled_if(twice: bool, size: Size) -> Size {
    size * Size::number(1 + u8::from(twice))
}

impl<'g> Cutting<'g> {
    pub fn new(measures: &'g Measures<'g>, formula: Formula, parameters: &Size) -> Checked<Self> {
        require!(
            formula != Formula::Zeros || parameters.is_at_most(&Size::one()),
            "formula B needs one parameter"
        );
        let holding_calls = holding_calls(measures.graph, measures.sorts);
        Ok(Self { measures, degrees: Degrees::new(measures), holding_calls, formula })
    }

    /// Rule: a one-sided test is one cut, and an equality two. The sign of a quotient is that of its numerator times
    /// its denominator, which doubles the degree.
    pub fn of(
        &self,
        test: Id,
        question: &Question,
        variant: Variant,
        count: Option<CallCount>,
    ) -> Checked<TestCuts> {
        let (graph, line) = (self.measures.graph, self.measures.graph[test].line);
        let inner = question.below.iter().filter_map(|&id| Some([id, graph[id].op.call()?.1])).flatten();
        let degrees = inner.map(|id| self.degrees.of(&[id], variant));
        let degree =
            self.measures.allowance.fold(self.degrees.of(&question.sides, variant), degrees, Size::join);
        let calls = match count {
            _ if question.below.is_empty() => Calls::none(),
            Some(count) => Calls::under(question, count.tally, self.measures),
            None => return wrong(format!("it does not count the calls under a test on line {line}")),
        };
        let divides = !self.degrees.are_polynomials(&question.sides);
        let has = |kind: Call| !question.calls(kind, graph).is_empty();
        let (cut_degree, guards) = match (self.formula, count.and_then(|count| count.terms)) {
            // Rule: a call's equation has a degree of at most Δ + 1, or kΔ for a k-th root, and its guard of 2Δ.
            (Formula::Chain, _) if !has(Call::Eigenvalue) => {
                let factor = self.sheets(question, Call::Root).join(Size::number(2u8));
                (degree.clone().join(Size::one()).bracketed() * factor, calls.total())
            }
            (Formula::Chain, _) => {
                return wrong(format!("formula C does not cover an eigenvalue under line {line}"));
            }
            _ if question.below.is_empty() => (doubled_if(divides, degree.clone()), Size::zero()),
            // Rule: the degree of a cut or of a guard is its weight times the sheets of the calls under it. An
            // eigenvalue needs a guard only for a denominator.
            (Formula::Sheets | Formula::Zeros, _) if !has(Call::Exponential) => {
                let sheets = self.sheets(question, Call::Root).power(&calls.roots)
                    * self.sheets(question, Call::Eigenvalue).power(&calls.eigenvalues);
                (
                    doubled_if(divides, degree.clone().bracketed()) * sheets,
                    if divides { calls.total() } else { calls.roots.clone() },
                )
            }
            // Rule: the numerator and the denominator are each a combination of at most C(q + 1 + Δ, Δ) functions
            // θ^j e^(aθ). By Rolle's theorem each is 0 throughout, or has fewer zeros than that.
            (Formula::Zeros, Some(terms)) if self.has_only_simple_exponentials(question) => {
                let variables = calls.exponentials.clone() + Size::one();
                let lower = match terms {
                    Terms::ByDegree => degree.clone(),
                    Terms::ByExponentials => variables.clone(),
                };
                (doubled_if(divides, Size::binom_sum(variables + degree.clone(), lower)), Size::zero())
            }
            _ => return wrong(format!("its formula does not cover the calls under a test on line {line}")),
        };
        let is_equality = matches!(graph[test].op, Op::Test { is_equality: true, .. });
        let cuts = guards + doubled_if(is_equality, Size::one());
        Ok(TestCuts { degree, calls, cuts, cut_degree: cut_degree.join(Size::one()) })
    }

    /// Rule: a k-th root has k sheets, and an eigenvalue as many as its matrix has rows.
    fn sheets(&self, question: &Question, kind: Call) -> Size {
        let measures = self.measures;
        measures.allowance.greatest(question.calls(kind, measures.graph).into_iter().map(|id| {
            let x = measures.graph[id].op.operands();
            if kind == Call::Root {
                measures.of(x[1], Measure::Above)
            } else {
                measures.of(x[0], Measure::Rows)
            }
        }))
    }

    /// Whether every call is exp(aθ + b), with a and b free.
    fn has_only_simple_exponentials(&self, question: &Question) -> bool {
        let is_linear = |id: Id| {
            !self.holding_calls.contains(&id)
                && self.degrees.are_polynomials(&[id])
                && self.degrees.of(&[id], Variant::BothSides).is_at_most(&Size::one())
        };
        question.below.iter().map(|&id| &self.measures.graph[id].op).all(|op| match op {
            Op::Builtin(Builtin::Exp, x) => is_linear(x[0]),
            _ => op.call().is_none(),
        })
    }
}

/// Rule: formula C is at most the count for hyperplanes times K = 2^(r(r - 1)/2) (d + 1)^L (1 + L (d + 1))^r, where
/// r = nq and L = 2n (1 + q + ρ). This is at least 2 log₂ K, since d ≥ 2 and log₂ x ≤ ⌊log₂ 2x⌋.
pub fn chain_bits(parameters: &Size, degree: &Size, calls: &Calls) -> Size {
    let (n, two) = (parameters.clone().bracketed(), Size::number(2u8));
    let r = n.clone() * calls.exponentials.clone().bracketed();
    let l = two.clone() * n * (calls.total() + Size::one()).bracketed();
    let four_d = Size::number(4u8) * degree.clone().bracketed();
    r.clone() * r.clone() + two.clone() * l.clone() * four_d.clone().log2() + two * r * (four_d * l).log2()
}

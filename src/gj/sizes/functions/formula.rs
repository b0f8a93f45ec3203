//! Which formula counts the patterns, and what each predicate gives it.

use super::Question;
use super::calls::{Call, Calls, holding_calls};
use crate::gj::sizes::defeat::Defeat;
use crate::gj::sizes::degrees::{Degrees, Variant};
use crate::gj::sizes::graph::{NodeId, Op};
use crate::gj::sizes::measures::{Measures, Quantity};
use crate::gj::sizes::size::Size;
use serde::Serialize;

/// Each costs more than those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Formula {
    /// Formula A: every cut is a polynomial in the parameters.
    Polynomials,
    /// Formula A, with cuts that hold roots or eigenvalues, whose sheets multiply their degree.
    Sheets,
    /// Formula B: there is one parameter, and a cut that is a sum of exponentials counts by its zeros.
    Zeros,
    /// Formula C, for any other use of `exp` and `log`.
    Chain,
}

/// The ways to write C(q + 1 + Δ, Δ), the number of monomials of degree at most Δ in θ and q exponentials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    ByDegree,
    ByExponentials,
}

impl Terms {
    /// By Rolle's theorem, a combination of that many functions θ^j e^(aθ) has fewer zeros, or is 0.
    pub(in crate::gj::sizes) fn zeros(self, degree: &Size, calls: &Calls) -> Size {
        let variables = calls.exponentials.plus(&Size::of(1));
        variables.plus(degree).binom_sum(if self == Self::ByDegree { degree } else { &variables })
    }
}

impl Formula {
    pub fn letter(self) -> char {
        match self {
            Self::Polynomials | Self::Sheets => 'A',
            Self::Zeros => 'B',
            Self::Chain => 'C',
        }
    }

    /// The published theorem that it rests on.
    pub fn cites(self) -> &'static str {
        match self {
            Self::Polynomials | Self::Sheets => "Warren's theorem (1968)",
            Self::Zeros => "Rolle's theorem",
            Self::Chain => "Khovanskii's theorem (1991)",
        }
    }

    /// The least that applies to all of `questions`.
    pub(in crate::gj::sizes) fn least<'q>(
        questions: impl Iterator<Item = &'q Question>,
        parameters: &Size,
        measures: &Measures,
        degrees: &Degrees,
    ) -> Result<Self, Defeat> {
        let (graph, holds_call) = (measures.graph, holding_calls(measures.graph, measures.flows));
        let is_simple = |&id: &NodeId| {
            let argument = [graph[id].operands[0]];
            graph[id].op == Op::Exp
                && !holds_call[argument[0].0]
                && !degrees.divides(&argument)
                && degrees.of(&argument, Variant::BothSides).is_at_most(&Size::of(1))
        };
        let (mut least, mut eigenvalue) = (Self::Polynomials, None);
        for calls in questions.map(|question| question.calls(graph)) {
            let find = |call: Call| calls.iter().copied().find(|&id| graph[id].call() == Some(call));
            eigenvalue = eigenvalue.or(find(Call::Eigenvalue));
            least = least.max(match find(Call::Exponential) {
                None if calls.is_empty() => Self::Polynomials,
                None => Self::Sheets,
                Some(_) if parameters.is_one() && calls.iter().all(is_simple) => Self::Zeros,
                Some(_) => Self::Chain,
            });
        }
        match eigenvalue {
            Some(eigenvalue) if least == Self::Chain => Err(Defeat::NoFormula(graph.quote(eigenvalue))),
            _ => Ok(least),
        }
    }
}

/// The most sheets that one of the `calls` of this kind has.
pub(in crate::gj::sizes) fn most_sheets(calls: &[NodeId], kind: Call, measures: &Measures) -> Size {
    let of_kind = calls.iter().map(|&id| &measures.graph[id]).filter(|node| node.call() == Some(kind));
    Size::join_all(of_kind.map(|node| match kind {
        Call::Root => measures.of(node.operands[1], Quantity::Above),
        _ => measures.of(node.operands[0], Quantity::Rows),
    }))
}

/// At least 2 log₂ of formula C's factor 2^(r(r − 1)/2) (d + 1)^L (1 + L (d + 1))^r, for a degree d ≥ 2.
pub fn chain_bits(parameters: &Size, degree: &Size, calls: &Calls) -> Size {
    let (parameters, degree) = (parameters.bracketed(), degree.bracketed());
    let length = parameters.times(&calls.exponentials.bracketed());
    let unknowns = Size::product([Size::of(2), parameters, calls.total().plus(&Size::of(1)).bracketed()]);
    let four_degrees = Size::of(4).times(&degree);
    Size::sum([
        length.times(&length),
        Size::product([Size::of(2), unknowns.clone(), four_degrees.log2()]),
        Size::product([Size::of(2), length, four_degrees.times(&unknowns).log2()]),
    ])
}

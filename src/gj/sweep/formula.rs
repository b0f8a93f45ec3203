//! Turns a program's claims into a bound on its dimension, as a formula in its sizes.

use super::{GridPoint, Measurement, Row, Sweep};
use crate::gj::analysis::{Summary, Verdict};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::program::{Function, GlobalKind};
use crate::gj::lang::{Measure, Role};

/// At least 16e.
const FACTOR: u32 = 44;

/// The pseudo-dimension is at most 2n log₂(44 ΔP) wherever the claims on Δ and P hold.
///
/// With at most 2P polynomials and s ≥ n, the sum in B(s) is at most (8ePs/n)ⁿ, so B(s) ≤ (cs/n)ⁿ / 2 for
/// c = 44 ΔP. And 2^x ≥ cx for every x ≥ 2 log₂c, so no s ≥ 2n log₂c is shattered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DimensionFormula {
    /// Its logarithm is the real one.
    pub formula: String,
    /// The lines of the two claims.
    pub lines: [usize; 2],
    /// The sizes at which both claims are proved. There is at least one.
    pub verified_on: Vec<GridPoint>,
}

impl<A: AsRef<Summary>> Sweep<A> {
    /// It needs a claim on the predicates and one on a degree, neither refuted at any size.
    pub fn dimension_formula(&self) -> Option<DimensionFormula> {
        let Measurement::Program { program, .. } = &self.rows.first()?.measurement else { return None };
        let is = |row: &Row<A>, index: usize, verdict: Verdict| row.claims()[index].verdict == verdict;
        // The claim that is proved most often, and of those the tightest at the last size.
        let chosen = |measures: &[Measure]| {
            let about =
                (0..program.claims.len()).filter(|&index| measures.contains(&program.claims[index].measure));
            about.filter(|&index| !self.rows.iter().any(|row| is(row, index, Verdict::Refuted))).min_by_key(
                |&index| {
                    let unproved = self.rows.iter().filter(|row| !is(row, index, Verdict::Proved)).count();
                    (unproved, self.rows.last().map(|row| &row.claims()[index].claim.bound))
                },
            )
        };
        let claims = [chosen(&[Measure::PredicateDegree, Measure::Degree])?, chosen(&[Measure::Predicates])?];
        let verified: Vec<&Row<A>> = self
            .rows
            .iter()
            .filter(|row| claims.iter().all(|&index| is(row, index, Verdict::Proved)))
            .collect();
        let factors = claims.into_iter().filter(|&index| program.claims[index].formula != "1").map(|index| {
            let formula = &program.claims[index].formula;
            // A claim such as binom(n, 2) is 0 at some size, which the sweep need not have visited.
            let is_positive = formula.parse::<u64>().is_ok_and(|number| number > 0);
            if is_positive { format!(" * {formula}") } else { format!(" * max(1, {formula})") }
        });
        let parameters = Some(parameters(program)).filter(|count| count != "1");
        let parameters = parameters.map_or(String::new(), |count| format!(" * {}", as_factor(&count)));
        let formula = format!("2{parameters} * log2({FACTOR}{})", factors.collect::<String>());
        let verified_on: Vec<GridPoint> = verified.iter().map(|row| row.point.clone()).collect();
        let lines = claims.map(|index| program.claims[index].line);
        (!verified_on.is_empty()).then_some(DimensionFormula { formula, lines, verified_on })
    }
}

/// How many parameters there are, from the text of their declarations.
fn parameters(program: &SizedProgram) -> String {
    let written =
        |size: &Function| program.program.source.text.get(size.span.start..size.span.end).unwrap_or_default();
    let (mut terms, mut numbers) = (Vec::new(), 0);
    for global in &program.program.globals {
        let GlobalKind::Variable { role: Role::Parameter, sizes, symmetric, .. } = &global.kind else {
            continue;
        };
        let sizes: Vec<&str> = sizes.iter().map(written).collect();
        match sizes[..] {
            [side, _] if *symmetric => terms.push(format!("binom({} + 1, 2)", as_factor(side))),
            _ => match sizes.iter().map(|size| size.parse::<u64>()).product::<Result<u64, _>>() {
                Ok(count) => numbers += count,
                Err(_) => {
                    terms.push(sizes.iter().map(|size| as_factor(size)).collect::<Vec<_>>().join(" * "))
                }
            },
        }
    }
    terms.extend((numbers > 0 || terms.is_empty()).then(|| numbers.to_string()));
    terms.join(" + ")
}

/// In brackets, unless it already binds as tightly as a product.
fn as_factor(formula: &str) -> String {
    let mut depth = 0;
    let is_loose = formula.chars().any(|symbol| {
        depth += i32::from("([".contains(symbol)) - i32::from(")]".contains(symbol));
        depth == 0 && "+-/%".contains(symbol)
    });
    if is_loose { format!("({formula})") } else { formula.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::bounds::Complexity;

    #[test]
    fn the_formula_is_never_below_the_exact_bound() {
        for parameters in [1, 2, 3, 8, 50] {
            for (degree, predicates) in
                [(1u64, 1u64), (1, 7), (2, 1), (18, 12), (420, 511), (1 << 30, 1 << 20)]
            {
                let exact =
                    Complexity { parameters, degree: degree.into(), polynomials: (2 * predicates).into() };
                let formula =
                    2.0 * parameters as f64 * (f64::from(FACTOR) * (degree * predicates) as f64).log2();
                assert!(exact.pdim_upper() <= formula as u64);
            }
        }
    }

    #[test]
    fn only_a_loose_formula_gets_brackets() {
        let factors =
            ["2 * n^2", "binom(n + 1, 2)", "(n + 1) * (n - 1)", "n // 2", "binom(n, 2) + n"].map(as_factor);
        assert_eq!(
            factors,
            ["2 * n^2", "binom(n + 1, 2)", "(n + 1) * (n - 1)", "(n // 2)", "(binom(n, 2) + n)"]
        );
    }
}

//! Which of a program's claims its theorem proves.

use super::size::Size;
use super::theorem::{ClaimForAllSizes, Theorem};
use crate::gj::lang::syntax::{Claim, Expr, ExprKind, File};
use crate::gj::lang::{Measure, Operator};
use crate::numeric::{Natural, Rational};

pub fn judge(
    file: &File,
    source: &str,
    fixed: &[(String, Rational)],
    theorem: &Theorem,
) -> Vec<ClaimForAllSizes> {
    let judged = |claim: &Claim| {
        let formula = match claim.measure {
            // The theorem of any other program measures what its tests were rewritten to, without their guards.
            _ if !theorem.is_rational() => None,
            Measure::PredicateDegree => Some(&theorem.predicate_degree),
            Measure::Predicates => theorem.predicates.as_ref(),
            Measure::Degree => None,
        };
        let (span, bound) =
            (claim.bound.span, exactly(&claim.bound, &theorem.letters, fixed).map(|bound| bound.expanded()));
        let meets =
            |(formula, bound): (&Size, Size)| bound.is_bounded() && formula.expanded().is_at_most(&bound);
        ClaimForAllSizes {
            line: span.line,
            measure: claim.measure,
            bound: source.get(span.start..span.end).unwrap_or_default().to_string(),
            is_proved: formula.zip(bound).is_some_and(meets),
        }
    };
    file.claims.iter().map(judged).collect()
}

/// The size that equals `expr` wherever every letter is at least 1, if there is one.
fn exactly(expr: &Expr, letters: &[String], fixed: &[(String, Rational)]) -> Option<Size> {
    let natural = |value: &Rational| Natural::try_from(value).ok().map(Size::from);
    let size = match &expr.kind {
        ExprKind::Number(value) => natural(value)?,
        ExprKind::Name(name) if letters.contains(name) => Size::constant(name),
        ExprKind::Name(name) => natural(&fixed.iter().rfind(|(fixed, _)| fixed == name)?.1)?,
        ExprKind::Chain(first, rest) => {
            rest.iter().try_fold(exactly(first, letters, fixed)?, |left, (operator, next)| {
                let right = exactly(next, letters, fixed)?;
                let result = match operator {
                    Operator::Add => left.plus(&right),
                    Operator::Multiply => left.times(&right),
                    Operator::Power if !left.is_zero() => left.power(&right),
                    _ => return None,
                };
                result.is_bounded().then_some(result)
            })?
        }
        _ => return None,
    };
    size.is_bounded().then_some(size)
}

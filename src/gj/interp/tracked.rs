//! Floats that carry an estimate of their own error, so that a run can say when rounding has misled it.
//!
//! The rounding error of each sum, product and quotient is itself a float, and is found exactly. Errors keep
//! their signs, so they cancel where they really do, which a bound would not. They are estimates all the same.

use super::arithmetic::{Arithmetic, Decide, Operation, Site};
use super::budget::Budget;
use super::concrete::{Float, Tagged};
use super::fault::{Cause, Step};
use super::value::Value;
use crate::gj::lang::Comparison;
use crate::numeric::{Rational, to_float};
use crate::refusal::{message, setting};

/// A result is trusted if its error is at most this share of its largest entry.
const TOLERANCE: f64 = 1e-8;
/// A test is trusted if its sides differ by more than this many times their error.
const MARGIN: f64 = 4.0;
/// Stands for an error that is too small for a float, but is not zero.
const LEAST: f64 = 5e-324;

/// The exact number is about `float + error`.
#[derive(Clone, Debug)]
pub struct Estimate {
    float: Tagged<f64>,
    error: f64,
}

/// Why a run in floats cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// Rounding may have decided a test on this line.
    Test { line: usize },
    /// A divisor may be zero, or an index another integer.
    Operand,
    /// The result's error is about this large.
    Result { error: f64 },
}

pub struct Tracked {
    floats: Float,
    /// The first.
    doubt: Option<Doubt>,
}

impl Tracked {
    pub fn new(budget: Budget) -> Self {
        Self { floats: Float(budget), doubt: None }
    }

    pub fn nearest(value: &Rational, known: bool) -> Step<Estimate> {
        let float = Float::nearest(value, known)?;
        let is_whole = *value.denominator_ref() == 1 && float.number.abs() < (1u64 << 53) as f64;
        let rest = (!is_whole)
            .then(|| Rational::try_from(float.number).ok())
            .flatten()
            .map(|rounded| value - rounded);
        let error = rest.filter(|rest| *rest != 0).map_or(0.0, |rest| not_zero(to_float(&rest)));
        Ok(Estimate { float, error })
    }

    /// The floats of a run's result, and the first reason to doubt them.
    pub fn judged(&self, result: &Value<Estimate>) -> (Value<f64>, Option<Doubt>) {
        let largest = |part: fn(&Estimate) -> f64| {
            result.entries().iter().map(|entry| part(entry).abs()).max_by(f64::total_cmp).unwrap_or(0.0)
        };
        let (size, error) = (largest(|entry| entry.float.number), largest(|entry| entry.error));
        let is_accurate = error <= TOLERANCE * size;
        (
            result.map(|entry| entry.float.number),
            self.doubt.or((!is_accurate).then_some(Doubt::Result { error })),
        )
    }
}

impl Arithmetic for Tracked {
    type Scalar = Estimate;

    fn budget(&mut self) -> &mut Budget {
        self.floats.budget()
    }

    fn constant(&mut self, value: &Rational) -> Step<Estimate> {
        Self::nearest(value, true)
    }

    fn apply(&mut self, operation: Operation, left: &Estimate, right: &Estimate) -> Step<Estimate> {
        let (a, b) = (left.pair(), right.pair());
        let divisor_is_unsure = match operation {
            Operation::Divide => is_unsure(b),
            Operation::Power => b.0 < 0.0 && is_unsure(a),
            _ => false,
        };
        if divisor_is_unsure {
            self.doubt.get_or_insert(Doubt::Operand);
        }
        let float = self.floats.apply(operation, &left.float, &right.float).map_err(|fault| {
            match (&fault.cause, self.doubt) {
                (Cause::DivisionByZero, Some(_)) => {
                    fault.with_help(message!["rounding may be the cause; try ", setting("mode").to("exact")])
                }
                _ => fault,
            }
        })?;
        let (rounded, error) = match operation {
            Operation::Add => sum(a, b),
            Operation::Subtract => sum(a, (-b.0, -b.1)),
            Operation::Multiply => product(a, b),
            Operation::Divide => quotient(a, b),
            Operation::Power => power(a, b.0),
        };
        Ok(Estimate { error: rounded - float.number + error, float })
    }

    fn known(&mut self, scalar: &Estimate) -> Step<Option<Rational>> {
        let is_accurate = scalar.error.abs() <= TOLERANCE;
        if !is_accurate {
            self.doubt.get_or_insert(Doubt::Operand);
        }
        self.floats.known(&scalar.float)
    }

    fn pivot_quality(&self, scalar: &Estimate) -> Option<f64> {
        // A zero that may not be one is the last choice, so that elimination does not call a matrix singular
        // without a word.
        let quality = self.floats.pivot_quality(&scalar.float)?;
        Some(if scalar.error == 0.0 { quality } else { not_zero(quality) })
    }
}

impl Decide for Tracked {
    fn holds(&mut self, left: &Estimate, comparison: Comparison, right: &Estimate, site: Site) -> Step<bool> {
        if is_unsure((left.float.number - right.float.number, left.error - right.error)) {
            self.doubt.get_or_insert(Doubt::Test { line: site.line });
        }
        self.floats.holds(&left.float, comparison, &right.float, site)
    }
}

/// A float and its error.
type Pair = (f64, f64);

impl Estimate {
    fn pair(&self) -> Pair {
        (self.float.number, self.error)
    }
}

/// Whether the error leaves the sign in doubt.
fn is_unsure((float, error): Pair) -> bool {
    error.is_nan() || error != 0.0 && float.abs() <= MARGIN * error.abs()
}

fn not_zero(error: f64) -> f64 {
    if error == 0.0 { LEAST } else { error }
}

fn sum((a, a_error): Pair, (b, b_error): Pair) -> Pair {
    let rounded = a + b;
    let from_b = rounded - a;
    (rounded, (a - (rounded - from_b)) + (b - from_b) + (a_error + b_error))
}

fn product((a, a_error): Pair, (b, b_error): Pair) -> Pair {
    let rounded = a * b;
    let error = a.mul_add(b, -rounded) + (a * b_error + a_error * (b + b_error));
    let underflows =
        rounded.abs() < f64::MIN_POSITIVE && (a, a_error) != (0.0, 0.0) && (b, b_error) != (0.0, 0.0);
    (rounded, if underflows { not_zero(error) } else { error })
}

fn quotient((a, a_error): Pair, (b, b_error): Pair) -> Pair {
    let rounded = a / b;
    let error = (rounded.mul_add(-b, a) + (a_error - rounded * b_error)) / (b + b_error);
    let underflows = rounded.abs() < f64::MIN_POSITIVE && (a, a_error) != (0.0, 0.0);
    (rounded, if underflows { not_zero(error) } else { error })
}

/// By repeated squaring. The exponent is whole.
fn power(base: Pair, exponent: f64) -> Pair {
    let mut square = if exponent < 0.0 { quotient((1.0, 0.0), base) } else { base };
    let (mut result, mut left) = ((1.0, 0.0), exponent.abs());
    while left >= 1.0 {
        if left % 2.0 == 1.0 {
            result = product(result, square);
        }
        (square, left) = (product(square, square), (left / 2.0).floor());
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::interp::{Limits, SizedProgram};
    use crate::gj::lang::Source;
    use crate::numeric::{parse_exact, seeded};
    use rand::RngExt;

    fn compiled(body: &str) -> SizedProgram {
        SizedProgram::new(Source::new("p.gj", &format!("input x\n{body}")), &[], Limits::default()).unwrap()
    }

    fn doubt(body: &str, x: &str) -> Option<Doubt> {
        compiled(body).run_float(&[parse_exact(x).unwrap()]).unwrap().1
    }

    #[test]
    fn ruined_runs_are_doubted() {
        assert_eq!(doubt("return x + 0.2 == 0.3", "0.1"), Some(Doubt::Test { line: 2 }));
        assert_eq!(doubt("return (2^60 + 1) % 2", "0"), Some(Doubt::Operand));
        assert_eq!(doubt("return 0 / (x + 0.2 - 0.3)", "0.1"), Some(Doubt::Operand));
        for (body, x) in [
            ("return (1 + x) - 1", "1e-20"),
            ("return x * x * 1e300", "1e-200"),
            ("return x > 0", "1e-400"),
            ("return (1 + x)^(10^15)", "1e-15"),
            ("return pinv([[1, 0, 0, 0], [0, 0.1, 0, 0], [0, 0, 0.001, 0], [0, 0, 0, x]])[3, 3]", "1e-6"),
            ("let y = x\nfor i in 0..100 { y = 4 * y * (1 - y) }\nreturn y", "0.1"),
        ] {
            assert!(doubt(body, x).is_some(), "{body}");
        }
    }

    #[test]
    fn sound_runs_are_not() {
        for body in [
            "return x == 0.1 and max(x, x) >= x and 10^6 == 1000000 and 2^-3 == 0.125",
            "return inverse([[2, x], [x, 3]]) @ [[2, x], [x, 3]]",
            "let v = [1, x]\nfor i in 0..2000 { v = [[0.6, -0.8], [0.8, 0.6]] @ v }\nreturn v",
        ] {
            assert_eq!(doubt(body, "0.1"), None, "{body}");
        }
    }

    #[test]
    fn a_result_that_is_not_doubted_is_near_the_exact_one() {
        let program = compiled("return (1 / (1 - x) - 1 - x) / x^2 + det([[1, 1], [1, 1 + x]]) / x");
        let (mut random, mut trusted) = (seeded(0, 0), 0);
        for _ in 0..500 {
            let x =
                [parse_exact(&format!("{}e-{}", random.random_range(1..100), random.random_range(2..12)))
                    .unwrap()];
            let (float, doubt) = program.run_float(&x).unwrap();
            let exact = to_float(&program.run_exact(&x).unwrap().entries()[0]);
            assert_eq!(doubt.is_none(), (float.entries()[0] / exact - 1.0).abs() < TOLERANCE, "{}", x[0]);
            trusted += usize::from(doubt.is_none());
        }
        assert!((100..400).contains(&trusted));
    }
}

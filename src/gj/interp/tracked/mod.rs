//! Floats that carry an estimate of their own error, so that a run can say when rounding has misled it.
//!
//! The rounding error of each sum, product and quotient is itself a float, and is found exactly. Errors keep
//! their signs, so they cancel where they really do, which a bound would not. They are estimates all the same.

mod pairs;

use super::arithmetic::{Arithmetic, Decide, Elementary, Operation, Site};
use super::budget::Budget;
use super::concrete::{Float, Tagged, float_function, float_power};
use super::fault::{Fault, Step};
use super::value::Value;
use crate::gj::lang::Comparison;
use crate::numeric::eigen::Spectrum;
use crate::numeric::{Matrix, Rational, to_float};
use crate::refusal::{message, setting};
use pairs::{Pair, not_zero, power, product, quotient, sum};

/// A result is trusted if its error is at most this share of its largest entry.
const TOLERANCE: f64 = 1e-8;
/// A test is trusted if its sides differ by more than this many times their error.
const MARGIN: f64 = 4.0;
/// What a function and its error count as.
const FUNCTION_STEPS: u64 = 20;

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
    /// The argument of a root, a logarithm or a real power may be on the other side of zero.
    Domain,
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

    /// Adds a hint where rounding may have made the program undefined.
    fn explained(&self, fault: Box<Fault>) -> Box<Fault> {
        if fault.cause.is_undefined() && self.doubt.is_some() {
            return fault.with_help(message!["rounding may be the cause; try ", setting("mode").to("exact")]);
        }
        fault
    }

    fn check_sign(&mut self, argument: &Estimate) {
        if is_unsure(argument.pair()) {
            self.doubt.get_or_insert(Doubt::Domain);
        }
    }

    /// A function's result, given a finer value of it.
    fn estimate(&mut self, float: Step<f64>, finer: impl FnOnce(f64) -> Pair) -> Step<Estimate> {
        self.budget().spend(FUNCTION_STEPS)?;
        let float = Float::finite(float.map_err(|fault| self.explained(fault))?, false)?;
        let (rounded, error) = finer(float.number);
        Ok(Estimate { error: rounded - float.number + error, float })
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
        let float =
            self.floats.apply(operation, &left.float, &right.float).map_err(|fault| self.explained(fault))?;
        let (rounded, error) = match operation {
            Operation::Add => sum(a, b),
            Operation::Subtract => sum(a, (-b.0, -b.1)),
            Operation::Multiply => product(a, b),
            Operation::Divide => quotient(a, b),
            Operation::Power => power(a, b.0),
        };
        Ok(Estimate { error: rounded - float.number + error, float })
    }

    fn elementary(&mut self, function: Elementary, argument: &Estimate) -> Step<Estimate> {
        if function != Elementary::Exp {
            self.check_sign(argument);
        }
        let float = float_function(function, argument.float.number);
        self.estimate(float, |float| pairs::function(function, argument.pair(), float))
    }

    fn real_power(&mut self, base: &Estimate, exponent: &Estimate) -> Step<Estimate> {
        self.check_sign(base);
        let float = float_power(base.float.number, exponent.float.number);
        self.estimate(float, |_| pairs::real_power(base.pair(), exponent.pair()))
    }

    fn eigenvalue(&mut self, symmetric: &Matrix<Estimate>, index: usize) -> Step<Estimate> {
        self.budget().spend((symmetric.rows() as u64).saturating_pow(3))?;
        let spectrum = Spectrum::of(&symmetric.map(|entry| entry.float.number), index);
        let finer = |_| pairs::eigenvalue(&symmetric.map(Estimate::pair), &spectrum, index);
        self.estimate(Ok(spectrum.values[index]), finer)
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

impl Estimate {
    fn pair(&self) -> Pair {
        (self.float.number, self.error)
    }
}

/// Whether the error leaves the sign in doubt.
fn is_unsure((float, error): Pair) -> bool {
    error.is_nan() || error != 0.0 && float.abs() <= MARGIN * error.abs()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::interp::{Limits, SizedProgram, run};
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
            ("return sqrt(x)^2 == x", "2"),
            ("return exp(x) == exp(2 * x)", "1e-20"),
            ("return exp(x) > 0", "-800"),
            ("return log(1 + x) / x", "1e-12"),
            ("return sqrt(x + 0.2 - 0.3)", "0.1"),
            ("return (1 + x)^(1 / x)", "1e-12"),
            ("return eigenvalue([[1, x], [x, 1]], 1) > eigenvalue([[1, x], [x, 1]], 0)", "1e-50"),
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
            "return exp(x) == exp(x) and sqrt(x * 0 + 4) == 2 and log(x * 0 + 1) == 0 and exp(x * 0) == 1",
            "return [exp(700 * x), log(x), root(x, 7), x^x, sqrt(x * 0), eigenvalue([[x, 2], [2, -3]], 0)]",
            "return inverse([[2, x], [x, 3]]) @ [[2, x], [x, 3]]",
            "let v = [1, x]\nfor i in 0..2000 { v = [[0.6, -0.8], [0.8, 0.6]] @ v }\nreturn v",
        ] {
            assert_eq!(doubt(body, "0.1"), None, "{body}");
        }
    }

    #[test]
    fn the_error_of_a_function_is_what_its_enclosure_shows() {
        let mut random = seeded(0, 0);
        for body in [
            "exp(x)",
            "exp(-x)",
            "log(x)",
            "sqrt(x)",
            "root(x, 5)",
            "x^(x / 9)",
            "eigenvalue([[x, 1], [1, -2]], 0)",
        ] {
            let program = compiled(&format!("return {body}"));
            for _ in 0..40 {
                let x = [Rational::from_signeds(random.random_range(1..3000), 97)];
                let variable = |_: &mut Tracked, _| Tracked::nearest(&x[0], false);
                let mut evaluator = program.evaluator(Tracked::new(program.budget()), variable).unwrap();
                let result = run(&program.program, &program.program.main, &mut evaluator).unwrap();
                let (float, error) = result.entries()[0].pair();
                let exact = program.run_real(&x).unwrap().entries()[0].low.clone();
                let true_error = to_float(&(exact - Rational::try_from(float).unwrap()));
                assert!((error - true_error).abs() <= 1e-22 * float.abs(), "{body} at {}", x[0]);
            }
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

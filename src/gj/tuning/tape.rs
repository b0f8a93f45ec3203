//! An arithmetic on floats that records how each scalar depends on the parameters, for reverse-mode
//! automatic differentiation.

use crate::gj::interp::{
    Arithmetic, Budget, Cause, Decide, Elementary, Fault, Operation, Site, Step, float_function, float_power,
};
use crate::gj::lang::Comparison;
use crate::numeric::eigen::Spectrum;
use crate::numeric::{Matrix, Rational, to_float};

/// Integers below this are exact floats.
const EXACT_BELOW: u64 = 1 << 53;
const FUNCTION_STEPS: u64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Taped {
    pub value: f64,
    /// Its step on the tape, if it depends on a parameter. The first steps are the parameters.
    pub step: Option<u32>,
    pub known: bool,
}

/// What a run's tests have shown.
#[derive(Clone, Copy, Default)]
pub struct Tests {
    /// A test outside the assumptions depended on a parameter.
    pub has_branched: bool,
    /// How many were made inside assumptions, and the gap between the two sides of the last of those.
    pub assumed: u32,
    pub gap: f64,
    line: usize,
    /// A test of an assumption on that line depended on a parameter.
    line_depends: bool,
}

impl Tests {
    /// Whether other parameters might have kept the assumption that was tested last.
    pub fn blame_parameters(&self) -> bool {
        self.has_branched || self.line_depends
    }
}

pub struct Tape {
    budget: Budget,
    parameters: usize,
    /// For each step past the parameters, its operands' steps with the derivatives in them. Without a tape,
    /// only the dependence is tracked.
    steps: Option<Vec<[(u32, f64); 2]>>,
    pub tests: Tests,
}

impl Tape {
    pub fn new(budget: Budget, parameters: usize, records: bool) -> Self {
        Self { budget, parameters, steps: records.then(Vec::new), tests: Tests::default() }
    }

    /// Adds the gradient of `result` in the parameters to `sum`, if steps were recorded.
    pub fn add_gradient(&self, result: Taped, sum: &mut [f64]) {
        let (Some(steps), Some(last)) = (&self.steps, result.step) else { return };
        let mut adjoints = vec![0.0; self.parameters + steps.len()];
        adjoints[last as usize] = 1.0;
        for (at, operands) in steps.iter().enumerate().rev() {
            let adjoint = adjoints[self.parameters + at];
            if adjoint != 0.0 {
                operands.iter().for_each(|&(step, slope)| adjoints[step as usize] += adjoint * slope);
            }
        }
        sum.iter_mut().zip(adjoints).for_each(|(sum, adjoint)| *sum += adjoint);
    }

    /// A function's result, which may be infinite, so that 1 / (1 + exp(1000)) is 0.
    fn result(&mut self, value: f64, operands: [(Option<u32>, f64); 2]) -> Step<Taped> {
        self.budget.spend(FUNCTION_STEPS)?;
        if value.is_nan() {
            return Err(too_large());
        }
        Ok(Taped { value, step: self.record(operands)?, known: false })
    }

    #[inline]
    fn record(&mut self, operands: [(Option<u32>, f64); 2]) -> Step<Option<u32>> {
        let depends = operands[0].0.or(operands[1].0);
        let (Some(steps), Some(_)) = (&mut self.steps, depends) else { return Ok(depends) };
        let step = self.parameters + steps.len();
        self.budget.hold(step)?;
        steps.push(operands.map(|(step, slope)| step.map_or((0, 0.0), |step| (step, slope))));
        Ok(u32::try_from(step).ok())
    }
}

fn too_large() -> Box<Fault> {
    Fault::invalid("a number is too large for floating point")
}

impl Arithmetic for Tape {
    type Scalar = Taped;

    const HAS_SHORTCUT: bool = true;

    #[inline]
    fn from_short(number: i64) -> Option<Taped> {
        (number.unsigned_abs() < EXACT_BELOW).then_some(Taped {
            value: number as f64,
            step: None,
            known: true,
        })
    }

    #[inline]
    fn as_short(scalar: &Taped) -> Option<i64> {
        let whole = scalar.value as i64;
        (scalar.known && whole as f64 == scalar.value && whole.unsigned_abs() < EXACT_BELOW).then_some(whole)
    }

    #[inline]
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Taped> {
        Ok(Taped { value: to_float(value), step: None, known: true })
    }

    #[inline]
    fn apply(&mut self, operation: Operation, left: &Taped, right: &Taped) -> Step<Taped> {
        self.budget.spend(1)?;
        let (a, b) = (left.value, right.value);
        let (value, in_left, in_right) = match operation {
            Operation::Add => (a + b, 1.0, 1.0),
            Operation::Subtract => (a - b, 1.0, -1.0),
            Operation::Multiply => (a * b, b, a),
            Operation::Divide if b == 0.0 => return Err(Fault::new(Cause::DivisionByZero)),
            Operation::Divide => (a / b, 1.0 / b, -a / b / b),
            Operation::Power if a == 0.0 && b < 0.0 => return Err(Fault::new(Cause::DivisionByZero)),
            Operation::Power if b == 0.0 => (1.0, 0.0, 0.0),
            Operation::Power if b == 2.0 => (a * a, 2.0 * a, 0.0),
            Operation::Power => (a.powf(b), b * a.powf(b - 1.0), 0.0),
        };
        if !value.is_finite() && (value.is_nan() || a.is_finite() && b.is_finite()) {
            return Err(too_large());
        }
        let step = self.record([(left.step, in_left), (right.step, in_right)])?;
        Ok(Taped { value, step, known: left.known && right.known })
    }

    fn elementary(&mut self, function: Elementary, argument: &Taped) -> Step<Taped> {
        let (x, value) = (argument.value, float_function(function, argument.value)?);
        let slope = match function {
            // A length has no slope at 0, and 0 is among its subgradients.
            Elementary::Root(_) if x == 0.0 => 0.0,
            Elementary::Root(index) => value / x / f64::from(index),
            Elementary::Exp => value,
            Elementary::Log => x.recip(),
        };
        self.result(value, [(argument.step, slope), (None, 0.0)])
    }

    fn real_power(&mut self, base: &Taped, exponent: &Taped) -> Step<Taped> {
        let (a, b) = (base.value, exponent.value);
        let value = float_power(a, b)?;
        self.result(value, [(base.step, b * value / a), (exponent.step, value * a.ln())])
    }

    /// With a unit eigenvector v, the slope in entry (i, j) is vᵢvⱼ.
    fn eigenvalue(&mut self, symmetric: &Matrix<Taped>, index: usize) -> Step<Taped> {
        let size = symmetric.rows();
        self.budget.spend((size as u64).saturating_pow(3))?;
        let Spectrum { values, vector } = Spectrum::of(&symmetric.map(|entry| entry.value), index);
        let step = symmetric.entries().iter().enumerate().try_fold(None, |before, (at, entry)| {
            self.record([(before, 1.0), (entry.step, vector[at / size] * vector[at % size])])
        })?;
        self.result(values[index], [(step, 1.0), (None, 0.0)])
    }

    fn known(&mut self, scalar: &Taped) -> Step<Option<Rational>> {
        Ok(Rational::try_from(scalar.value).ok().filter(|_| scalar.known))
    }

    fn pivot_quality(&self, scalar: &Taped) -> Option<f64> {
        Some(scalar.value.abs())
    }
}

impl Decide for Tape {
    #[inline]
    fn holds(&mut self, left: &Taped, comparison: Comparison, right: &Taped, site: Site) -> Step<bool> {
        let (tests, depends) = (&mut self.tests, left.step.or(right.step).is_some());
        if site.assuming {
            tests.line_depends = depends || (tests.line_depends && tests.line == site.line);
            (tests.line, tests.gap) = (site.line, (left.value - right.value).abs());
            tests.assumed = tests.assumed.saturating_add(1);
        } else {
            tests.has_branched |= depends;
        }
        Ok(left.value.partial_cmp(&right.value).is_some_and(|order| comparison.holds(order)))
    }
}

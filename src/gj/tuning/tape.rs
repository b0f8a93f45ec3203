//! An arithmetic on floats that records how each scalar depends on the parameters, for reverse-mode
//! automatic differentiation.

use crate::gj::interp::{Arithmetic, Budget, Cause, Decide, Fault, Operation, Site, Step};
use crate::gj::lang::Comparison;
use crate::numeric::{Rational, to_float};

/// Integers below this are exact floats.
const EXACT_BELOW: u64 = 1 << 53;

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
        if !value.is_finite() {
            return Err(Fault::invalid("a number is too large for floating point"));
        }
        let step = self.record([(left.step, in_left), (right.step, in_right)])?;
        Ok(Taped { value, step, known: left.known && right.known })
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

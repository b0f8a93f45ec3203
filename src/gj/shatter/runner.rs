//! Runs a program exactly on the searches' points and instances, and counts the steps.

use super::places;
use super::variation::{Values, plain, shared};
use crate::gj::interp::{
    Arithmetic, Budget, Cause, Decide, Exact, Operation, Site, SizedProgram, Step, Tagged, Value, run,
};
use crate::gj::lang::{Comparison, Role};
use crate::numeric::Rational;
use crate::refusal::{Place, Refusal, Result};
use std::rc::Rc;

/// A true answer counts as a loss of 1, and is held against a threshold of 1.
#[derive(Clone)]
pub struct Instance {
    pub inputs: Values,
    pub threshold: Rational,
}

impl Instance {
    /// As a shattered set lists it.
    pub fn listed(&self, has_threshold: bool) -> Vec<Rational> {
        plain(&self.inputs).into_iter().chain(has_threshold.then(|| self.threshold.clone())).collect()
    }

    pub fn from_list(list: &[Rational], has_threshold: bool) -> Self {
        match list.split_last() {
            Some((last, inputs)) if has_threshold => Self { inputs: shared(inputs), threshold: last.clone() },
            _ => Self { inputs: shared(list), threshold: 1.into() },
        }
    }
}

/// The two sides of a comparison.
pub type Compared = [Rc<Rational>; 2];

pub struct Runner<'p> {
    program: &'p SizedProgram,
    places: Vec<(Role, usize)>,
    /// Known after the first run that finishes.
    pub returns_loss: Option<bool>,
    /// The tests of the latest run, but for those in assumptions and those of constants alone.
    pub tests: Vec<Compared>,
    pub runs: u64,
    pub steps: u64,
}

impl<'p> Runner<'p> {
    pub fn new(program: &'p SizedProgram) -> Self {
        Self { program, places: places(program), returns_loss: None, tests: Vec::new(), runs: 0, steps: 0 }
    }

    /// `None` where the program is not defined.
    pub fn loss(&mut self, parameters: &Values, inputs: &Values) -> Result<Option<Rational>> {
        let program = self.program;
        let variable = |_: &mut Logged, index: usize| {
            let (role, place) = self.places[index];
            let values = if role == Role::Parameter { parameters } else { inputs };
            Ok(Tagged { number: Rc::clone(&values[place]), known: false })
        };
        self.tests.clear();
        let logged = Logged { exact: Exact(program.budget()), tests: &mut self.tests };
        let mut evaluator = program.evaluator(logged, variable).map_err(|fault| program.error(&fault))?;
        let result = run(&program.program, &program.program.main, &mut evaluator);
        self.runs += 1;
        self.steps += evaluator.arithmetic.budget().spent() + 20 + 2 * self.places.len() as u64;
        let (loss, is_loss) = match result {
            Ok(Value::Boolean(answer)) => (Some(u8::from(answer).into()), false),
            Ok(value) => (value.as_scalar().map(|loss| (*loss.number).clone()), true),
            Err(fault) if matches!(fault.cause, Cause::DivisionByZero | Cause::BrokenAssumption) => {
                return Ok(None);
            }
            Err(fault) => return Err(program.error(&fault)),
        };
        if loss.is_none() || *self.returns_loss.get_or_insert(is_loss) != is_loss {
            let cause =
                "`shatter` needs a program that always returns true or false, or always a scalar loss";
            return Err(
                Refusal::input(cause).at(Place::line(&program.program.source.name, evaluator.site.line))
            );
        }
        Ok(loss)
    }

    pub fn pattern(&mut self, parameters: &Values, instances: &[Instance]) -> Result<Option<usize>> {
        let mut pattern = 0;
        for (bit, instance) in instances.iter().enumerate() {
            let Some(loss) = self.loss(parameters, &instance.inputs)? else { return Ok(None) };
            pattern |= usize::from(loss >= instance.threshold) << bit;
        }
        Ok(Some(pattern))
    }
}

/// Exact arithmetic that notes its tests.
struct Logged<'t> {
    exact: Exact,
    tests: &'t mut Vec<Compared>,
}

impl Arithmetic for Logged<'_> {
    type Scalar = Tagged<Rc<Rational>>;

    fn budget(&mut self) -> &mut Budget {
        self.exact.budget()
    }

    fn constant(&mut self, value: &Rational) -> Step<Self::Scalar> {
        self.exact.constant(value)
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: &Self::Scalar,
        right: &Self::Scalar,
    ) -> Step<Self::Scalar> {
        self.exact.apply(operation, left, right)
    }

    fn known(&mut self, scalar: &Self::Scalar) -> Step<Option<Rational>> {
        self.exact.known(scalar)
    }

    fn pivot_quality(&self, scalar: &Self::Scalar) -> Option<f64> {
        self.exact.pivot_quality(scalar)
    }
}

impl Decide for Logged<'_> {
    fn holds(
        &mut self,
        left: &Self::Scalar,
        comparison: Comparison,
        right: &Self::Scalar,
        site: Site,
    ) -> Step<bool> {
        let is_settled = left.known && right.known;
        if !site.assuming && !is_settled {
            self.tests.push([left, right].map(|side| Rc::clone(&side.number)));
        }
        self.exact.holds(left, comparison, right, site)
    }
}

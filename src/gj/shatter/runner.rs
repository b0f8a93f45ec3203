//! Runs a program on the searches' points and instances, and counts the steps. An undecided run is discarded.

use super::places;
use super::variation::{Values, plain, shared};
use crate::gj::interp::{Arithmetic, Cause, Real, Reals, Site, SizedProgram, Tagged, Value, Watch, run};
use crate::gj::lang::{Comparison, Role};
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Rational, to_float};
use crate::refusal::{Place, Refusal, Result};
use std::cmp::Ordering;
use std::rc::Rc;

/// An irrational loss is of use only if it is below 2^this, and is looked at to as many places.
const RANGE_BITS: u64 = 1000;

#[derive(Clone, PartialEq, Eq)]
pub struct Loss(Enclosure);

impl Loss {
    /// An interval that only touches the threshold gives no answer, as the checker's might straddle it.
    pub fn reaches(&self, threshold: &Rational) -> Option<bool> {
        let Enclosure { low, high } = &self.0;
        (low == high || low > threshold || high < threshold).then(|| low >= threshold)
    }

    /// The loss itself if it is rational, and otherwise a float near it.
    pub fn as_threshold(&self) -> Rational {
        let Enclosure { low, high } = &self.0;
        if low == high { low.clone() } else { Rational::try_from(to_float(low)).unwrap_or_default() }
    }

    /// To as many digits as the run kept.
    pub fn roughly(self) -> Rational {
        self.0.low
    }
}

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

pub struct Compared {
    sides: [Real; 2],
    pub order: Ordering,
}

impl Compared {
    /// The left side less the right, to as many digits as the run kept.
    pub fn gap(&self) -> Option<Rational> {
        let [left, right] = self.sides.each_ref().map(|side| side.enclosure(RANGE_BITS));
        Some(left?.low - right?.low)
    }
}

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

    /// `None` where the program is not defined, or the run is not decided.
    pub fn loss(&mut self, parameters: &Values, inputs: &Values) -> Result<Option<Loss>> {
        let program = self.program;
        let variable = |_: &mut Reals<_>, index: usize| {
            let (role, place) = self.places[index];
            let values = if role == Role::Parameter { parameters } else { inputs };
            Ok(Real::Rational(Rc::clone(&values[place])).unknown())
        };
        self.tests.clear();
        let logged = Reals::new(program.budget(), &mut self.tests);
        let mut evaluator = program.evaluator(logged, variable).map_err(|fault| program.error(&fault))?;
        let result = run(&program.program, &program.program.main, &mut evaluator);
        self.runs += 1;
        self.steps += evaluator.arithmetic.budget().spent() + 20 + 2 * self.places.len() as u64;
        let (loss, is_loss) = match result {
            Ok(Value::Boolean(answer)) => (Some(Real::from(Rational::from(u8::from(answer)))), false),
            Ok(value) => (value.as_scalar().map(|loss| loss.number.clone()), true),
            Err(fault) if fault.cause.is_undefined() || fault.cause.is_unsettled() => return Ok(None),
            Err(fault) if fault.cause == Cause::BrokenAssumption => return Ok(None),
            Err(fault) => return Err(program.error(&fault)),
        };
        if loss.is_none() || *self.returns_loss.get_or_insert(is_loss) != is_loss {
            let cause =
                "`shatter` needs a program that always returns true or false, or always a scalar loss";
            return Err(
                Refusal::input(cause).at(Place::line(&program.program.source.name, evaluator.site.line))
            );
        }
        Ok(loss.and_then(|loss| loss.enclosure(RANGE_BITS)).map(Loss))
    }

    pub fn pattern(&mut self, parameters: &Values, instances: &[Instance]) -> Result<Option<usize>> {
        let mut pattern = 0;
        for (bit, instance) in instances.iter().enumerate() {
            let loss = self.loss(parameters, &instance.inputs)?;
            let Some(answer) = loss.and_then(|loss| loss.reaches(&instance.threshold)) else {
                return Ok(None);
            };
            pattern |= usize::from(answer) << bit;
        }
        Ok(Some(pattern))
    }
}

impl Watch for &mut Vec<Compared> {
    fn test(&mut self, sides: [&Tagged<Real>; 2], _: Comparison, order: Ordering, site: Site) {
        if !site.assuming && !sides.iter().all(|side| side.known) {
            self.push(Compared { sides: sides.map(|side| side.number.clone()), order });
        }
    }
}

//! Runs a program exactly on the search's points and instances, and counts the steps.

use super::places;
use super::variation::Values;
use crate::gj::interp::{Cause, Exact, SizedProgram, Tagged, Value, run};
use crate::gj::lang::Role;
use crate::numeric::Rational;
use crate::refusal::{Refusal, Result};
use std::rc::Rc;

/// A true answer counts as a loss of 1, and is held against a threshold of 1.
#[derive(Clone)]
pub struct Instance {
    pub inputs: Values,
    pub threshold: Rational,
}

pub struct Runner<'p> {
    program: &'p SizedProgram,
    places: Vec<(Role, usize)>,
    /// Known after the first run that finishes.
    pub returns_loss: Option<bool>,
    pub runs: u64,
    pub steps: u64,
}

impl<'p> Runner<'p> {
    pub fn new(program: &'p SizedProgram) -> Self {
        Self { program, places: places(program), returns_loss: None, runs: 0, steps: 0 }
    }

    /// `None` where the program is not defined.
    pub fn loss(&mut self, parameters: &Values, inputs: &Values) -> Result<Option<Rational>> {
        let program = self.program;
        let variable = |_: &mut Exact, index: usize| {
            let (role, place) = self.places[index];
            let values = if role == Role::Parameter { parameters } else { inputs };
            Ok(Tagged { number: Rc::clone(&values[place]), known: false })
        };
        let evaluator = program.evaluator(Exact(program.budget()), variable);
        let mut evaluator = evaluator.map_err(|fault| program.error(&fault))?;
        let result = run(&program.program, &program.program.main, &mut evaluator);
        self.runs += 1;
        self.steps += evaluator.arithmetic.0.spent() + 20 + 2 * self.places.len() as u64;
        let (loss, is_loss) = match result {
            Ok(Value::Boolean(answer)) => (Some(u8::from(answer).into()), false),
            Ok(value) => (value.as_scalar().map(|loss| (*loss.number).clone()), true),
            Err(fault) if matches!(fault.cause, Cause::DivisionByZero | Cause::BrokenAssumption) => {
                return Ok(None);
            }
            Err(fault) => return Err(program.error(&fault)),
        };
        if loss.is_none() || *self.returns_loss.get_or_insert(is_loss) != is_loss {
            let (name, line) = (&program.program.source.name, evaluator.site.line);
            let cause =
                "`shatter` needs a program that always returns true or false, or always a scalar loss";
            return Err(Refusal::input(format!("{name}:{line}: {cause}")));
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

//! Follows one instance from piece to piece along the parameter.

use super::Obstacle;
use super::line::Line;
use super::probe::{Form, KnownSigns, Probe, Reach};
use super::real::Real;
use crate::gj::interp::{Cause, Fault, Value, run};
use crate::gj::tuning::task::{Task, is_failure};
use crate::numeric::Rational;

/// How a run ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Loss(Rational),
    Failed,
    BrokeAssumption,
}

/// A point of the line, or the points just past it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub at: Real,
    pub is_past: bool,
}

pub struct Walk<'a> {
    task: &'a Task<'a>,
    /// A form for each variable.
    variables: Vec<Form>,
    signs: KnownSigns,
    /// Each ending holds from its position to the next one's.
    pub endings: Vec<(Position, Ending)>,
    pub pieces: u64,
}

impl<'a> Walk<'a> {
    pub fn new(task: &'a Task, instance: &[Rational]) -> Self {
        let mut variables: Vec<Form> = instance.iter().map(|input| Form::of(input.into(), false)).collect();
        variables[task.space[0].variable] = Form::Line { line: Line::PARAMETER, known: false };
        Self { task, variables, signs: KnownSigns::default(), endings: Vec::new(), pieces: 0 }
    }

    /// Covers `low..=high`, unless that takes more than `most` pieces. A point between two pieces is run only
    /// if it takes the path of neither.
    pub fn cover(&mut self, low: &Real, high: &Real, most: u64) -> Result<(), Obstacle> {
        let (mut at, mut keeps_last_path) = (low.clone(), false);
        while at < *high {
            self.pieces += 1;
            if self.pieces > most {
                return Err(Obstacle::TooManyPieces);
            }
            let (ending, reach) = self.run(&at, high, false)?;
            if at.is_finite() && !keeps_last_path {
                let here = if reach.start_may_differ { self.run(&at, high, true)?.0 } else { ending.clone() };
                self.note(&at, false, here);
            }
            self.note(&at, true, ending);
            (at, keeps_last_path) = (reach.end, !reach.end_may_differ);
        }
        if at.is_finite() && !keeps_last_path {
            let (here, _) = self.run(&at, high, true)?;
            self.note(&at, false, here);
        }
        Ok(())
    }

    fn note(&mut self, at: &Real, is_past: bool, ending: Ending) {
        if self.endings.last().is_none_or(|(_, last)| *last != ending) {
            self.endings.push((Position { at: at.clone(), is_past }, ending));
        }
    }

    fn run(&mut self, start: &Real, end: &Real, is_at_start: bool) -> Result<(Ending, Reach), Obstacle> {
        let program = self.task.program;
        let reach =
            Reach { start: start.clone(), end: end.clone(), start_may_differ: false, end_may_differ: false };
        let probe = Probe { budget: program.budget(), reach, is_at_start, signs: &mut self.signs };
        let refused = |fault: Box<Fault>| Obstacle::Refused(program.error(&fault));
        let mut evaluator =
            program.evaluator(probe, |_, at| Ok(self.variables[at].clone())).map_err(refused)?;
        let ending = match run(&program.program, &program.program.main, &mut evaluator) {
            Ok(Value::Boolean(truth)) => Ending::Loss(self.task.loss(u8::from(truth).into())),
            Ok(result) => match result.as_scalar() {
                Some(form) => {
                    let at_start =
                        || Some(form.quotient().value_at(&is_at_start.then(|| start.rational())??));
                    Ending::Loss(self.task.loss(form.constant().or_else(at_start).ok_or(Obstacle::NotFlat)?))
                }
                None => Ending::Failed,
            },
            Err(fault) if fault.cause == Cause::BrokenAssumption => Ending::BrokeAssumption,
            Err(fault) if fault.cause.is_unsettled() => return Err(Obstacle::Irrational),
            Err(fault) if is_failure(&fault) => Ending::Failed,
            Err(fault) => return Err(refused(fault)),
        };
        Ok((ending, evaluator.arithmetic.reach))
    }
}

//! The instances in floats, and what a pass over them measures.

use super::tape::{Tape, Taped};
use super::task::{Task, is_failure};
use crate::gj::interp::{Arithmetic, Cause, Fault, SizedProgram, Step, Value, run};
use crate::gj::lang::Span;
use crate::gj::lang::program::{Program, Statement, StatementKind};
use crate::numeric::{Rational, to_float};
use crate::refusal::Result;
use rayon::prelude::*;

/// Sums are taken in parts of this many instances, so that the threads never change a result.
const PART: usize = 32;

#[derive(Clone, Default)]
pub struct Measurement {
    /// The runs that break an assumption, and those that fail otherwise.
    pub mishaps: [usize; 2],
    /// The mean, to which a mishap adds nothing.
    pub loss: f64,
    /// It is empty unless it was asked for.
    pub gradient: Vec<f64>,
    /// It is less where assumptions broke later, or by less.
    pub shortfall: f64,
    /// Whether some result depends on a parameter other than through tests, and whether some test does.
    pub is_sloped: bool,
    pub has_branched: bool,
    /// How many runs returned the better of the two booleans.
    pub perfect: usize,
    pub steps: u64,
}

impl Measurement {
    /// Less is better.
    pub fn score(&self) -> ([usize; 2], f64) {
        (self.mishaps, if self.mishaps[0] > 0 { self.shortfall } else { self.loss })
    }

    fn add(mut self, other: Self) -> Self {
        self.gradient.iter_mut().zip(other.gradient).for_each(|(sum, more)| *sum += more);
        Self {
            mishaps: [0, 1].map(|kind| self.mishaps[kind] + other.mishaps[kind]),
            loss: self.loss + other.loss,
            shortfall: self.shortfall + other.shortfall,
            is_sloped: self.is_sloped || other.is_sloped,
            has_branched: self.has_branched || other.has_branched,
            perfect: self.perfect + other.perfect,
            steps: self.steps.saturating_add(other.steps),
            gradient: self.gradient,
        }
    }
}

pub struct Sample<'a> {
    pub task: Task<'a>,
    /// The task's, less the assumptions that only rounding breaks.
    program: SizedProgram,
    pub points: Vec<Vec<f64>>,
    /// The variables that differ between instances.
    pub inputs: Vec<usize>,
    /// For each variable of a parameter, its coordinate.
    coordinates: Vec<Option<u32>>,
}

impl<'a> Sample<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let mut coordinates = vec![None; task.program.variables()];
        task.space.iter().zip(0..).for_each(|(coordinate, at)| coordinates[coordinate.variable] = Some(at));
        let points: Vec<Vec<f64>> =
            task.instances.par_iter().map(|point| point.iter().map(to_float).collect()).collect();
        let varies =
            |&at: &usize| coordinates[at].is_none() && points.iter().any(|point| point[at] != points[0][at]);
        let inputs = (0..coordinates.len()).filter(varies).collect();
        Self { task, program: task.program.clone(), points, inputs, coordinates }
    }

    pub fn measure(&self, parameters: &[f64], wants_gradient: bool) -> Result<Measurement> {
        let none = || Measurement {
            gradient: vec![0.0; if wants_gradient { parameters.len() } else { 0 }],
            ..Measurement::default()
        };
        let part = |points: &[Vec<f64>]| {
            let mut sums = none();
            points.iter().try_for_each(|point| self.add_run(point, parameters, &mut sums)).map(|()| sums)
        };
        let parts: Step<Vec<_>> = self.points.par_chunks(PART).map(part).collect();
        let mut sums =
            parts.map_err(|fault| self.program.error(&fault))?.into_iter().fold(none(), Measurement::add);
        let scale = if self.task.mirror.is_some() { -1.0 } else { 1.0 } / self.points.len() as f64;
        sums.gradient.iter_mut().for_each(|slope| *slope *= scale);
        let loss = self.task.mirror.map_or(0.0, to_float) + sums.loss * scale;
        sums.loss = if loss.is_nan() { f64::MAX } else { loss.clamp(f64::MIN, f64::MAX) };
        sums.shortfall *= scale.abs();
        Ok(sums)
    }

    fn add_run(&self, point: &[f64], parameters: &[f64], sums: &mut Measurement) -> Step<()> {
        let (result, mut tape) = self.run(point, parameters, !sums.gradient.is_empty())?;
        match result {
            Ok(Value::Boolean(truth)) => {
                sums.loss += f64::from(truth);
                sums.perfect += usize::from(truth == self.task.mirror.is_some());
            }
            Ok(result) => match result.as_scalar().filter(|scalar| scalar.value.is_finite()) {
                Some(&scalar) => {
                    sums.loss += scalar.value;
                    sums.is_sloped |= scalar.step.is_some();
                    tape.add_gradient(scalar, &mut sums.gradient);
                }
                None => sums.mishaps[1] += 1,
            },
            Err(fault) if fault.cause == Cause::BrokenAssumption => {
                sums.mishaps[0] += 1;
                sums.shortfall -= f64::from(tape.tests.assumed) + 1.0 / (1.0 + tape.tests.gap.ln_1p());
            }
            Err(fault) if is_failure(&fault) => sums.mishaps[1] += 1,
            Err(fault) => return Err(fault),
        }
        sums.has_branched |= tape.tests.has_branched;
        sums.steps += tape.budget().spent();
        Ok(())
    }

    fn run(&self, point: &[f64], parameters: &[f64], records: bool) -> Step<(Step<Value<Taped>>, Tape)> {
        let variable = |_: &mut Tape, at: usize| {
            let step = self.coordinates[at];
            Ok(Taped { value: step.map_or(point[at], |step| parameters[step as usize]), step, known: false })
        };
        let program = &self.program;
        let mut evaluator =
            program.evaluator(Tape::new(program.budget(), parameters.len(), records), variable)?;
        Ok((run(&program.program, &program.program.main, &mut evaluator), evaluator.arithmetic))
    }

    /// The first instance that breaks an assumption whatever the parameters are, as far as these show it.
    ///
    /// An assumption on the inputs alone, such as that they sum to 1, may hold exactly and not in floats. Such
    /// a one is left out of later passes.
    pub fn first_bad_instance(&mut self, parameters: &[Rational]) -> Option<(usize, Box<Fault>)> {
        let floats: Vec<f64> = parameters.iter().map(to_float).collect();
        let breaks = |&at: &usize| matches!(self.run(&self.points[at], &floats, false), Ok((Err(fault), _)) if fault.cause == Cause::BrokenAssumption);
        for at in (0..self.points.len()).into_par_iter().filter(breaks).collect::<Vec<_>>() {
            while let Ok((Err(fault), tape)) = self.run(&self.points[at], &floats, false)
                && fault.cause == Cause::BrokenAssumption
                && !tape.tests.blame_parameters()
            {
                let exact = self.task.run(&self.task.instances[at], parameters).err();
                if exact.is_some_and(|exact| exact.cause == fault.cause && exact.span == fault.span) {
                    return Some((at, fault));
                }
                if !fault.span.is_some_and(|span| drop_assumption(&mut self.program.program, span)) {
                    break;
                }
            }
        }
        None
    }
}

/// Whether there was one at `span`.
fn drop_assumption(program: &mut Program, span: Span) -> bool {
    fn drop_in(block: &mut Vec<Statement>, span: Span) -> bool {
        let length = block.len();
        block.retain(|statement| {
            !(matches!(statement.kind, StatementKind::Assume(_)) && statement.span == span)
        });
        block.len() < length
            || block.iter_mut().any(|statement| match &mut statement.kind {
                StatementKind::For(repeat) => drop_in(&mut repeat.body, span),
                StatementKind::If(arms, otherwise) => {
                    arms.iter_mut().any(|(_, body)| drop_in(body, span)) || drop_in(otherwise, span)
                }
                _ => false,
            })
    }
    program.functions.iter_mut().chain([&mut program.main]).any(|function| drop_in(&mut function.body, span))
}

//! What is tuned, and its runs in exact or interval arithmetic.

use super::space::Coordinate;
use crate::gj::interp::{Cause, Fault, Point, SizedProgram, Step, Value};
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Rational, to_float};
use crate::refusal::{Refusal, Result};
use malachite::base::num::arithmetic::traits::{Ceiling, Floor};
use malachite::base::num::logic::traits::SignificantBits;
use rayon::prelude::*;

/// An enclosure that is longer is widened to this many binary places, as a float could show no more.
const MOST_PLACES: u64 = 1100;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub program: &'a SizedProgram,
    pub space: &'a [Coordinate],
    /// At least one. What they hold at the parameters' positions is not read.
    pub instances: &'a [Point],
    /// If the result is to be large, the loss is this less the result.
    pub mirror: Option<&'a Rational>,
}

/// Whether a fault is that one run's own. A limit or a cancellation says nothing of the parameters.
pub fn is_failure(fault: &Fault) -> bool {
    !matches!(fault.cause, Cause::Limit(_) | Cause::Cancelled)
}

/// A loss or a failure for each instance. A rational loss is both ends of its enclosure.
pub struct Runs(pub Vec<Step<Enclosure>>);

impl Task<'_> {
    pub fn loss(&self, result: Rational) -> Rational {
        self.mirror.map_or_else(|| result.clone(), |mirror| mirror - &result)
    }

    /// `parameters` has a value for each coordinate.
    pub fn point(&self, instance: &Point, parameters: &[Rational]) -> Point {
        let mut point = instance.clone();
        self.space
            .iter()
            .zip(parameters)
            .for_each(|(coordinate, value)| point[coordinate.variable] = value.clone());
        point
    }

    pub fn run(&self, instance: &Point, parameters: &[Rational]) -> Step<Enclosure> {
        let result = match self.program.run_real(&self.point(instance, parameters))? {
            Value::Boolean(truth) => Enclosure::point(u8::from(truth).into()),
            other => other.as_scalar().cloned().ok_or_else(|| self.not_a_loss(&other.describe()))?,
        };
        let result = shortened(result);
        Ok(match self.mirror {
            Some(mirror) => Enclosure::point(mirror.clone()) - result,
            None => result,
        })
    }

    fn not_a_loss(&self, result: &str) -> Box<Fault> {
        let main = &self.program.program.main;
        Fault::not_an_answer(result).at(main.body.last().map_or(main.span, |last| last.span))
    }

    pub fn runs(&self, parameters: &[Rational]) -> Result<Runs> {
        let run = |instance| match self.run(instance, parameters) {
            Err(fault) if !is_failure(&fault) => Err(self.program.error(&fault)),
            run => Ok(run),
        };
        Ok(Runs(self.instances.par_iter().map(run).collect::<std::result::Result<_, Refusal>>()?))
    }
}

fn shortened(Enclosure { low, high }: Enclosure) -> Enclosure {
    if low == high || [&low, &high].iter().all(|end| end.denominator_ref().significant_bits() <= MOST_PLACES)
    {
        return Enclosure { low, high };
    }
    let [low, high] = [(low << MOST_PLACES).floor(), (high << MOST_PLACES).ceiling()];
    Enclosure { low: Rational::from(low) >> MOST_PLACES, high: Rational::from(high) >> MOST_PLACES }
}

impl Runs {
    /// Each failure, with the position of its instance.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &Fault)> {
        self.0.iter().enumerate().filter_map(|(at, run)| Some((at, &**run.as_ref().err()?)))
    }

    /// The runs that break an assumption, and those that fail otherwise.
    pub fn mishaps(&self) -> [usize; 2] {
        let broken = self.failures().filter(|(_, fault)| fault.cause == Cause::BrokenAssumption).count();
        [broken, self.failures().count() - broken]
    }

    /// Less is better. The true score is at least the first, and at most the second.
    pub fn score_bounds(&self) -> [([usize; 2], Rational); 2] {
        let losses = || self.0.iter().flatten();
        [losses().map(|loss| &loss.low).sum(), losses().map(|loss| &loss.high).sum()]
            .map(|total| (self.mishaps(), total))
    }

    /// Nearly the same, and quicker where the losses have many denominators.
    pub fn rough_score(&self) -> ([usize; 2], f64) {
        (self.mishaps(), self.mean(&Rational::default()))
    }

    /// Nothing below each loss, where a run that failed counts as `high`.
    pub fn upper_losses(&self, high: &Rational) -> Vec<Rational> {
        self.0.iter().map(|run| run.as_ref().map_or(high, |loss| &loss.high).clone()).collect()
    }

    /// Nothing above each loss. A run that failed counts as `high`, but one that was not settled as `low`.
    pub fn lower_losses(&self, low: &Rational, high: &Rational) -> Vec<Rational> {
        let least = |run: &Step<Enclosure>| match run {
            Ok(loss) => loss.low.clone(),
            Err(fault) => if fault.cause.is_unsettled() { low } else { high }.clone(),
        };
        self.0.iter().map(least).collect()
    }

    /// The exact mean of the losses' nearest floats.
    pub fn mean(&self, failed: &Rational) -> f64 {
        let rounded = |loss: &Rational| Rational::try_from(to_float(loss)).unwrap_or_else(|_| loss.clone());
        let total: Rational =
            self.0.iter().map(|run| rounded(run.as_ref().map_or(failed, |loss| &loss.high))).sum();
        to_float(&(total / Rational::from(self.0.len())))
    }
}

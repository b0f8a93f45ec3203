//! What the optimisers evaluate. It counts their passes, and keeps the best place that any of them has seen.

use super::sample::{Measurement, Sample};
use super::space::Axis;
use crate::hooks::Stage;
use crate::refusal::Refusal;
use std::cell::{Ref, RefCell};

/// Why an optimiser ends before it has converged.
pub enum Stop {
    /// No pass is left, or no run could be better.
    Finished,
    /// This one attempt makes no progress.
    Stalled,
    Refused(Refusal),
}

/// A place on the axes, and what was measured there.
#[derive(Clone)]
pub struct Visit {
    pub place: Vec<f64>,
    pub measured: Measurement,
}

impl Visit {
    pub fn is_better_than(&self, other: &Self) -> bool {
        self.measured.score() < other.measured.score()
    }
}

pub struct Record {
    pub best: Visit,
    pub passes: u64,
    /// Each pass that lowered the loss while every assumption held, with that loss.
    pub curve: Vec<(u64, f64)>,
}

pub struct Objective<'a> {
    pub sample: &'a Sample<'a>,
    pub axes: Vec<Axis>,
    pub start: Visit,
    pub most_passes: u64,
    record: RefCell<Record>,
    stage: Stage,
}

impl<'a> Objective<'a> {
    pub fn new(sample: &'a Sample, axes: Vec<Axis>, start: Visit, most_passes: u64) -> Self {
        let curve = Vec::from_iter((start.measured.mishaps[0] == 0).then_some((0, start.measured.loss)));
        let record = RefCell::new(Record { best: start.clone(), passes: 0, curve });
        let stage = sample.task.program.hooks.stage("Tuning", Some(most_passes));
        Self { sample, axes, start, most_passes, record, stage }
    }

    pub fn record(&self) -> Ref<'_, Record> {
        self.record.borrow()
    }

    pub fn values(&self, place: &[f64]) -> Vec<f64> {
        self.axes.iter().zip(place).map(|(axis, &place)| axis.value(place)).collect()
    }

    /// A place outside the axes is folded back first.
    pub fn visit(&self, place: &[f64], wants_gradient: bool) -> Result<Visit, Stop> {
        let mut record = self.record.borrow_mut();
        if record.passes >= self.most_passes || record.best.measured.perfect == self.sample.points.len() {
            return Err(Stop::Finished);
        }
        record.passes += 1;
        let place: Vec<f64> = self.axes.iter().zip(place).map(|(axis, &place)| axis.folded(place)).collect();
        if !place.iter().all(|x| x.is_finite()) {
            return Err(Stop::Stalled);
        }
        self.stage.advance(1).map_err(Stop::Refused)?;
        let measured = self.sample.measure(&self.values(&place), wants_gradient).map_err(Stop::Refused)?;
        let visit = Visit { place, measured };
        if visit.is_better_than(&record.best) {
            let passes = record.passes;
            record.curve.extend((visit.measured.mishaps[0] == 0).then_some((passes, visit.measured.loss)));
            record.best = visit.clone();
        }
        Ok(visit)
    }
}

/// One run of an optimiser, which is stopped when it has long made no progress.
pub struct Attempt<'a> {
    pub objective: &'a Objective<'a>,
    /// The best score of this attempt, and the passes since it last fell notably.
    progress: RefCell<(([usize; 2], f64), u64)>,
    patience: u64,
}

impl<'a> Attempt<'a> {
    const NOTABLE: f64 = 1e-9;
    /// A descent creeps towards a jump by ever smaller gains, which are not worth their passes.
    const NOTABLE_PAST_TESTS: f64 = 1e-6;

    pub fn new(objective: &'a Objective, patience: u64) -> Self {
        Self { objective, progress: RefCell::new((([usize::MAX; 2], 0.0), 0)), patience }
    }

    pub fn visit(&self, place: &[f64], wants_gradient: bool) -> Result<Measurement, Stop> {
        let measured = self.objective.visit(place, wants_gradient)?.measured;
        let (best, idle) = &mut *self.progress.borrow_mut();
        let notable = if measured.has_branched { Self::NOTABLE_PAST_TESTS } else { Self::NOTABLE };
        (*best, *idle) = if is_notably_less(measured.score(), *best, notable) {
            (measured.score(), 0)
        } else {
            (*best, *idle + 1)
        };
        if *idle > self.patience { Err(Stop::Stalled) } else { Ok(measured) }
    }

    pub fn best_score(&self) -> ([usize; 2], f64) {
        self.progress.borrow().0
    }
}

pub fn is_notably_less(score: ([usize; 2], f64), other: ([usize; 2], f64), share: f64) -> bool {
    score < (other.0, other.1 - share * other.1.abs())
}

/// An attempt that has stalled has simply ended.
pub fn ended<T>(attempt: Result<T, Stop>) -> Result<(), Stop> {
    match attempt {
        Ok(_) | Err(Stop::Stalled) => Ok(()),
        Err(stop) => Err(stop),
    }
}

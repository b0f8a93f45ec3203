//! The sum of all instances' step functions, and where it is least.
//!
//! Exact sums of many losses have long denominators. So the sums are kept in fixed point, and only those that
//! come near the least are compared exactly.

use super::real::Real;
use super::walk::{Ending, Position};
use crate::numeric::{Integer, Rational, to_float};
use malachite::base::num::arithmetic::traits::{Floor, Sign};
use std::cmp::Ordering;

/// Bits after the point.
const PRECISION: u64 = 96;

/// What one instance adds to the sums at a position.
pub struct Change {
    position: Position,
    /// To the runs that break an assumption, and to those that fail otherwise.
    mishaps: [i64; 2],
    loss: Rational,
}

pub fn changes(endings: Vec<(Position, Ending)>) -> Vec<Change> {
    let mut before = ([0, 0], Rational::default());
    let change = |(position, ending)| {
        let now = match ending {
            Ending::BrokeAssumption => ([1, 0], Rational::default()),
            Ending::Failed => ([0, 1], Rational::default()),
            Ending::Loss(loss) => ([0, 0], loss),
        };
        let (mishaps, loss) = ([0, 1].map(|kind| now.0[kind] - before.0[kind]), &now.1 - &before.1);
        before = now;
        Change { position, mishaps, loss }
    };
    endings.into_iter().map(change).collect()
}

/// A single point or an interval, on which no instance changes.
struct Stretch {
    /// The changes before this index have been made.
    made: usize,
    mishaps: [i64; 2],
    /// The total loss, short by less than a unit for each change.
    fixed: Integer,
}

pub struct Landscape {
    changes: Vec<Change>,
    stretches: Vec<Stretch>,
    high: Real,
}

impl Landscape {
    /// Each instance has its first change where the parameter's range starts. That range ends at `high`.
    pub fn new(mut changes: Vec<Change>, high: Real) -> Self {
        changes.sort_by(|a, b| a.position.cmp(&b.position));
        let (mut made, mut mishaps, mut fixed) = (0, [0, 0], Integer::default());
        let stretch = |together: &[Change]| {
            for change in together {
                mishaps = [0, 1].map(|kind| mishaps[kind] + change.mishaps[kind]);
                fixed += (&change.loss << PRECISION).floor();
            }
            made += together.len();
            Stretch { made, mishaps, fixed: fixed.clone() }
        };
        let stretches = changes.chunk_by(|a, b| a.position == b.position).map(stretch).collect();
        Self { changes, stretches, high }
    }

    pub fn stretches(&self) -> std::ops::Range<usize> {
        0..self.stretches.len()
    }

    /// They are equal for a single point.
    pub fn ends(&self, stretch: usize) -> (&Real, &Real) {
        let made = self.stretches[stretch].made;
        (
            &self.changes[made - 1].position.at,
            self.changes.get(made).map_or(&self.high, |next| &next.position.at),
        )
    }

    /// Nearly the mean loss, if every one of the `count` runs finishes.
    pub fn mean_loss(&self, stretch: usize, count: usize) -> Option<f64> {
        let Stretch { mishaps, fixed, .. } = &self.stretches[stretch];
        (*mishaps == [0, 0]).then(|| to_float(&(Rational::from(fixed) >> PRECISION)) / count as f64)
    }

    /// Those of the `candidates`, which ascend, that may be as good as all of `rivals`.
    pub fn near_best(&self, candidates: &[usize], rivals: &[usize]) -> Vec<usize> {
        let key = |at: usize| (self.stretches[at].mishaps, &self.stretches[at].fixed);
        let Some((mishaps, fixed)) = rivals.iter().map(|&at| key(at)).min() else {
            return candidates.to_vec();
        };
        let ceiling = fixed + Integer::from(self.changes.len());
        candidates.iter().copied().filter(|&at| key(at) <= (mishaps, &ceiling)).collect()
    }

    /// All that are best among the `candidates`, which ascend: the fewest broken assumptions, then the fewest
    /// failures, and then exactly the least loss.
    pub fn best(&self, candidates: &[usize]) -> Vec<usize> {
        let near = self.near_best(candidates, candidates);
        let (mut best, mut above_best) = (Vec::from_iter(near.first().copied()), Rational::default());
        for pair in near.windows(2) {
            let passed = &self.changes[self.stretches[pair[0]].made..self.stretches[pair[1]].made];
            above_best += passed.iter().map(|change| &change.loss).sum::<Rational>();
            match above_best.sign() {
                Ordering::Less => (best, above_best) = (vec![pair[1]], Rational::default()),
                Ordering::Equal => best.push(pair[1]),
                Ordering::Greater => {}
            }
        }
        best
    }
}

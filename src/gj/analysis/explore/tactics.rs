//! How an exploration pools its states, and what to try next if that goes badly.
//!
//! Pooling is sound however it is done, so these choices decide only how sharp the counts are, and how soon.

use crate::gj::analysis::sets::Setback;
use crate::gj::interp::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pooling {
    /// Pools past the limit on states, but gives up once an operation has very many combinations.
    Wary,
    /// Keeps many more states apart, and never pools what depends on a parameter.
    Patient,
    /// Pools past the limit on states, whatever that costs.
    Resolute,
}

#[derive(Clone, Copy, Debug)]
pub struct Tactics {
    pub pooling: Pooling,
    /// A loop's counters are pooled early, in the hope that no predicate rests on them.
    pub pools_counters: bool,
    /// A test of a pooled integer tries each member, so that a guard such as `best == -1` is learned from.
    pub splits_at_tests: bool,
}

/// What an exploration had done when it failed.
pub struct Failed<'f> {
    pub cause: &'f Cause,
    pub setback: Option<Setback>,
    pub pooled_counters: bool,
    pub pooled_integers: bool,
}

impl Tactics {
    pub const FIRST: Self = Self { pooling: Pooling::Wary, pools_counters: true, splits_at_tests: false };

    /// Each change is made at most once, so there are at most five attempts.
    pub fn after(self, failed: &Failed) -> Option<Self> {
        let without_counters = Self { pools_counters: false, ..self };
        match (failed.cause, failed.setback) {
            (Cause::Cancelled, _) => None,
            (_, Some(Setback::CounterMatters)) => Some(without_counters),
            (_, Some(Setback::ManyCombinations)) => Some(Self { pooling: Pooling::Patient, ..self }),
            (Cause::Limit(_), _) if self.pooling == Pooling::Patient => {
                Some(Self { pooling: Pooling::Resolute, ..self })
            }
            (Cause::Invalid(_), _) if failed.pooled_counters => Some(without_counters),
            (Cause::Invalid(_), _) if failed.pooled_integers && !self.splits_at_tests => {
                Some(Self { splits_at_tests: true, ..self })
            }
            _ => None,
        }
    }
}

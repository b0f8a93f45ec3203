//! The values that cross-validation chooses from, and when it may stop.

use super::split::FOLDS;
use crate::ideals::Settings;
use crate::io::EntryLimit;
use crate::numeric::{Rational, to_float};
use crate::refusal::{Refusal, Result, message, setting};

/// A matrix of features that has fewer entries is always cheap enough to try.
const CHEAP_ENTRIES: usize = 1_000_000;

/// What cross-validation may leave out.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Whether it stops lowering ψ once that costs much and gains nothing.
    pub may_stop_early: bool,
    /// Whether it runs even if there is nothing to choose, for the sake of its error.
    pub always_validates: bool,
}

pub struct Search {
    /// By descending ψ.
    pub(super) settings: Vec<Settings>,
    /// The values of C, ascending.
    pub(super) costs: Vec<Rational>,
    pub(super) entries: EntryLimit,
    pub(super) effort: Effort,
}

impl Search {
    pub fn new(
        mut settings: Vec<Settings>,
        mut costs: Vec<Rational>,
        entries: EntryLimit,
        effort: Effort,
    ) -> Result<Self> {
        if settings.is_empty() || costs.is_empty() {
            return Err(Refusal::input(message![
                setting("psi"),
                " and ",
                setting("cost"),
                " each need a value"
            ]));
        }
        if let Some(cost) = costs.iter().find(|cost| !(1e-6..=1e6).contains(&to_float(cost))) {
            let rule = format!(" must be between 1e-6 and 1e6, not {cost}");
            return Err(Refusal::input(message![setting("cost"), rule]));
        }
        costs.sort();
        costs.dedup();
        settings.sort_by(|a, b| b.psi.cmp(&a.psi));
        settings.dedup_by(|a, b| a.psi == b.psi);
        Ok(Self { settings, costs, entries, effort })
    }

    /// How often one training reports progress.
    pub fn steps(&self) -> u64 {
        (FOLDS * self.settings.len() + 1) as u64
    }

    pub(super) fn validates(&self) -> bool {
        self.effort.always_validates || self.settings.len() * self.costs.len() > 1
    }

    /// Whether the search may end at a ψ with this many generators, for a fold of this many rows.
    pub(super) fn may_stop_at(&self, generators: usize, rows: usize) -> bool {
        self.effort.may_stop_early && generators > 2 * rows && generators.saturating_mul(rows) > CHEAP_ENTRIES
    }
}

/// Whether the generators have grown by a quarter since the errors last fell by more than their standard deviation.
/// `path` has the generators and the least errors for each ψ so far.
pub(super) fn has_stalled(path: &[(usize, f64)]) -> bool {
    let gain =
        |last: (usize, f64), next: (usize, f64)| if next.1 < last.1 - last.1.sqrt() { next } else { last };
    path.iter()
        .copied()
        .reduce(gain)
        .zip(path.last())
        .is_some_and(|(gained, last)| 4 * last.0 >= 5 * gained.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_more_generators_without_fewer_errors_end_the_search() {
        assert!(has_stalled(&[(600, 34.0), (1000, 22.0), (5000, 20.0)]));
        assert!(!has_stalled(&[(600, 34.0), (1000, 22.0), (5000, 15.0)]));
        assert!(has_stalled(&[(1000, 30.0), (5000, 15.0), (7000, 19.0)]));
        assert!(!has_stalled(&[(5000, 100.0), (5000, 100.0), (6000, 101.0)]));
    }
}

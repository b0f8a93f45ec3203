//! The limits of one analysis.

use crate::hooks::Hooks;
use crate::refusal::{Refusal, Result};
use std::cell::Cell;

const MAX_STEPS: u64 = 30_000_000;
/// The longest chain of values that is followed, which the stack must hold.
const MAX_DEPTH: usize = 4_000;
const STEPS_BETWEEN_POLLS: u64 = 1 << 12;

/// Once it has run out, every question is answered "unbounded", and [`Work::check`] says why.
pub struct Work {
    hooks: Hooks,
    steps: Cell<u64>,
    depth: Cell<usize>,
    has_run_out: Cell<bool>,
}

impl Work {
    pub fn new(hooks: &Hooks) -> Self {
        Self { hooks: hooks.clone(), steps: Cell::new(0), depth: Cell::new(0), has_run_out: Cell::new(false) }
    }

    /// Whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        let before = self.steps.get();
        let after = before.saturating_add(steps as u64);
        self.steps.set(after);
        let is_due = before / STEPS_BETWEEN_POLLS != after / STEPS_BETWEEN_POLLS;
        if after > MAX_STEPS || (is_due && self.hooks.check().is_err()) {
            self.has_run_out.set(true);
        }
        !self.has_run_out.get()
    }

    /// Whether a quarter of the steps is spent, after which no search should begin that can be done without.
    pub fn is_scarce(&self) -> bool {
        self.steps.get() > MAX_STEPS / 4
    }

    /// Does `work`, which costs `steps`, one level deeper.
    pub fn deeper<T>(&self, steps: usize, work: impl FnOnce() -> T) -> Option<T> {
        if self.depth.get() >= MAX_DEPTH {
            self.has_run_out.set(true);
        }
        self.spend(steps).then(|| {
            self.depth.set(self.depth.get() + 1);
            let result = work();
            self.depth.set(self.depth.get() - 1);
            result
        })
    }

    pub fn check(&self) -> Result<()> {
        self.hooks.check()?;
        if self.has_run_out.get() { Err(too_large()) } else { Ok(()) }
    }
}

pub fn too_large() -> Refusal {
    Refusal::limit("with its calls written out, the program is too long or too deep to bound for all sizes")
        .with_help("write repeated text as a loop")
}

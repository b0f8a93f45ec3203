//! Bounds the checker's time and memory. Each step is paid for before it is done.

use super::{Checked, unreadable};
use num_traits::AsPrimitive;
use std::cell::Cell;

/// What is left of each. They are floats, so that no estimate overflows.
#[derive(Default)]
pub struct Meter {
    work: Cell<f64>,
    words: Cell<f64>,
}

fn take(left: &Cell<f64>, amount: f64, what: &str) -> Checked<()> {
    left.set(left.get() - amount);
    if left.get() >= 0.0 { Ok(()) } else { unreadable(format!("it is past the checker's limit on {what}")) }
}

impl Meter {
    pub fn new(work: f64, words: f64) -> Self {
        Self { work: Cell::new(work), words: Cell::new(words) }
    }

    /// A unit is about one product of machine words.
    pub fn spend(&self, work: impl AsPrimitive<f64>) -> Checked<()> {
        take(&self.work, work.as_(), "work")
    }

    pub fn hold(&self, words: impl AsPrimitive<f64>) -> Checked<()> {
        take(&self.words, words.as_(), "memory")
    }

    /// Pays for working out this many words, which must fit in memory but are not kept.
    pub fn pass(&self, words: f64) -> Checked<()> {
        self.spend(2.0 * words).and(self.hold(words)).and(self.hold(-words))
    }
}

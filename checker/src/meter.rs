//! Bounds the checker's time, memory and precision. Each step is paid for before it is done.

use crate::{Checked, Failure, unreadable, wrong};
use num_traits::AsPrimitive;
use std::cell::Cell;
use std::sync::Arc;

/// The work between two questions to the watcher: a few milliseconds.
const WORK_BETWEEN_QUESTIONS: f64 = 1e6;

/// The bits that the bounds of an enclosure may keep.
const LEAST_PRECISION: u32 = 32;
pub const MOST_PRECISION: u32 = 4096;

/// Follows a check from outside.
pub trait Watcher: Send + Sync {
    /// Hears that more work was done, and says whether to go on.
    fn may_go_on(&self) -> bool;
}

/// What is left of a budget. The amounts are floats, so that no estimate overflows.
#[derive(Default)]
pub struct Meter {
    work: Cell<f64>,
    words: Cell<f64>,
    work_since_question: Cell<f64>,
    watcher: Option<Arc<dyn Watcher>>,
    precision: Option<u32>,
}

impl Meter {
    /// A unit of work is about one product of machine words. Memory is counted in words of 64 bits.
    pub fn new(work: f64, words: f64) -> Self {
        Self { work: Cell::new(work), words: Cell::new(words), ..Self::default() }
    }

    pub fn watched_by(self, watcher: Option<Arc<dyn Watcher>>) -> Self {
        Self { watcher, ..self }
    }

    /// Without a precision, every number must be rational.
    pub fn with_precision(self, precision: Option<u32>) -> Checked<Self> {
        if precision.is_some_and(|bits| !(LEAST_PRECISION..=MOST_PRECISION).contains(&bits)) {
            return unreadable(format!(
                "the precision must be from {LEAST_PRECISION} to {MOST_PRECISION} bits"
            ));
        }
        Ok(Self { precision, ..self })
    }

    pub fn precision(&self) -> Checked<u32> {
        self.precision.map_or_else(|| wrong("a number is not rational, and no precision is stated"), Ok)
    }

    pub fn spend(&self, work: impl AsPrimitive<f64>) -> Checked<()> {
        take(&self.work, work.as_(), "work")?;
        self.note(work.as_())
    }

    /// Refuses at once what is sure to take this much work. Its steps still pay as they go.
    pub fn afford(&self, work: f64) -> Checked<()> {
        take(&self.work.clone(), work, "work")
    }

    /// Asks the watcher now and then. A long step that was paid for in advance calls this as it goes.
    pub fn note(&self, work: f64) -> Checked<()> {
        let unreported = self.work_since_question.get() + work;
        let is_due = unreported >= WORK_BETWEEN_QUESTIONS;
        self.work_since_question.set(if is_due { 0.0 } else { unreported });
        match &self.watcher {
            Some(watcher) if is_due && !watcher.may_go_on() => Err(Failure::Cancelled),
            _ => Ok(()),
        }
    }

    /// Pays for memory that is kept.
    pub fn hold(&self, words: impl AsPrimitive<f64>) -> Checked<()> {
        take(&self.words, words.as_(), "memory")
    }

    /// Pays for working out this many words, which must fit in memory but are not kept.
    pub fn pass(&self, words: f64) -> Checked<()> {
        self.spend(2.0 * words)?;
        self.hold(words)?;
        self.hold(-words)
    }

    /// Does `work`, which keeps nothing, and takes back the memory that it held.
    pub fn passing<T>(&self, work: impl FnOnce() -> Checked<T>) -> Checked<T> {
        let words = self.words.get();
        let result = work()?;
        self.words.set(words);
        Ok(result)
    }
}

fn take(left: &Cell<f64>, amount: f64, what: &str) -> Checked<()> {
    left.set(left.get() - amount);
    if left.get() >= 0.0 { Ok(()) } else { unreadable(format!("it is past the checker's limit on {what}")) }
}

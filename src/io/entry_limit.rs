//! The limit on memory for matrices and tables.

use crate::refusal::{Refusal, Result, setting};

/// The most numbers that a job may hold in dense arrays.
#[derive(Clone, Copy, Debug)]
pub struct EntryLimit(pub u64);

impl EntryLimit {
    /// An exact number takes the room of this many floats, at least.
    const FLOATS_PER_EXACT: f64 = 12.0;

    pub fn allow(self, what: &str, entries: f64) -> Result<()> {
        if entries <= self.0 as f64 {
            return Ok(());
        }
        let reason = format!("{what} needs room for {entries:.0} floats, past the limit of {}", self.0);
        Err(Refusal::past(setting("max_entries"), reason))
    }

    pub fn allow_exact(self, what: &str, entries: f64) -> Result<()> {
        self.allow(&format!("{what}, in exact numbers,"), entries * Self::FLOATS_PER_EXACT)
    }
}

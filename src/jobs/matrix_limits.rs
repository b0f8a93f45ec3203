//! The limits of the jobs that work on matrices.

use crate::io::EntryLimit;
use crate::sketching::lra::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatrixLimits {
    /// In any one stage, in billions of operations.
    pub max_work: u64,
    /// Floats held in dense arrays.
    pub max_entries: u64,
}

impl Default for MatrixLimits {
    fn default() -> Self {
        Self { max_work: Budget::default().0, max_entries: 200_000_000 }
    }
}

impl MatrixLimits {
    pub fn work(&self) -> Budget {
        Budget(self.max_work)
    }

    pub fn entries(&self) -> EntryLimit {
        EntryLimit(self.max_entries)
    }
}

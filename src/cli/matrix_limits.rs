//! The flags that raise the limits of `project`, `lra` and `learn`.

use crate::io::EntryLimit;
use crate::sketching::lra::Budget;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct MatrixLimits {
    /// Most work in any one stage, in billions of operations (roughly seconds)
    #[arg(long, default_value_t = Budget::default().0, value_name = "BILLIONS")]
    max_work: u64,
    /// Most floats held in dense arrays
    #[arg(long, default_value_t = 200_000_000, value_name = "COUNT")]
    max_entries: u64,
}

impl MatrixLimits {
    pub fn work(&self) -> Budget {
        Budget(self.max_work)
    }

    pub fn entries(&self) -> EntryLimit {
        EntryLimit(self.max_entries)
    }
}

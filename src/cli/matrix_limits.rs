//! The flags that raise the limits of `project`, `lra` and `learn`.

use crate::jobs::matrix_limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct MatrixLimits {
    /// Most work in any one stage, in billions of operations (roughly seconds)
    #[arg(long, default_value_t = matrix_limits::MatrixLimits::default().max_work, value_name = "BILLIONS")]
    max_work: u64,
    /// Most floats held in dense arrays
    #[arg(long, default_value_t = matrix_limits::MatrixLimits::default().max_entries, value_name = "COUNT")]
    max_entries: u64,
}

impl MatrixLimits {
    pub fn options(&self) -> matrix_limits::MatrixLimits {
        matrix_limits::MatrixLimits { max_work: self.max_work, max_entries: self.max_entries }
    }
}

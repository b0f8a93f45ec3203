//! Sign patterns, dimensions and sample counts, as pure functions. Reals round to their safe side.

mod dimension;
mod held_out;
mod samples;

pub use dimension::{Complexity, classic_pdim_upper};
pub use held_out::{HeldOut, HeldOutMethod, error_rate_upper};
pub use samples::{Accuracy, Samples};

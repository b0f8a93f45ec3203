//! Patterns, dimensions and sample counts, as pure functions. Reals round to their safe side.

mod accuracy;
mod arrangement;
mod cuts;
mod exponential;
mod held_out;
mod patterns;
mod samples;
mod search;
mod signs;
#[cfg(test)]
mod tests;

pub use accuracy::Accuracy;
pub use arrangement::Arrangement;
pub use cuts::Cuts;
pub use exponential::Chain;
pub use held_out::{HeldOut, HeldOutMethod, error_rate_upper};
pub use patterns::Patterns;
pub use samples::{SampleClaim, Samples};
pub use signs::{Complexity, classic_pdim_upper};

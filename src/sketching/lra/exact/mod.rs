//! The losses without rounding. The work is done in integers, in the few dimensions that the sketch keeps.

mod candidates;
pub(super) mod integers;
mod interval;
mod loss;
mod pencil;
mod proxy;
mod reduced;
pub(super) mod row_space;
mod screen;
mod spectral;

pub use loss::two_sided_loss_interval;
pub use pencil::Pencil;
pub use reduced::Reduced;
pub use row_space::rank;
pub use spectral::loss_reaches;

use super::Budget;
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;

/// The ends of an interval, at most 10^-30 wide, that holds the loss.
pub fn loss_interval(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize) -> Result<(Rational, Rational)> {
    Reduced::new(a, s, Budget::default())?.loss_interval(k)
}

/// The proxy loss after q power steps.
pub fn proxy_loss(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize, q: u64) -> Result<Rational> {
    Reduced::new(a, s, Budget::default())?.proxy_loss(k, q, Budget::default())
}

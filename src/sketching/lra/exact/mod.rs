//! The losses without rounding. The work is done in integers, in the few dimensions that the sketch keeps.

pub(super) mod integers;
mod interval;
mod loss;
mod pencil;
mod proxy;
mod reduced;
mod screen;
mod spectral;

pub use loss::two_sided_loss_interval;
pub use pencil::Pencil;
pub use reduced::Reduced;
pub use spectral::loss_reaches;

use super::Budget;
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;

/// The ends of an interval, at most 10^-30 wide, that holds the loss.
pub fn loss_interval(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize) -> Result<(Rational, Rational)> {
    Ok(Reduced::new(a, s, Budget::default())?.loss_interval(k))
}

/// The proxy loss after q power steps.
pub fn proxy_loss(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize, q: u64) -> Result<Rational> {
    Reduced::new(a, s, Budget::default())?.proxy_loss(k, q, Budget::default())
}

/// The exact rank.
pub fn rank(z: &Matrix<Rational>, budget: Budget) -> Result<usize> {
    let z = integers::integer_rows(&if z.rows() > z.cols() { z.transpose() } else { z.clone() });
    let (m, d, bits) = (z.rows() as f64, z.cols() as f64, 2.0 * integers::most_bits(&z));
    let cost = super::budget::product_cost;
    budget.allow("the exact rank", m * m * d * cost(bits) + 3.0 * m.powi(3) * cost(m * bits))?;
    Ok(integers::solve(&z.product(&z.transpose()), &Matrix::zeros(z.rows(), 0)).kept.len())
}

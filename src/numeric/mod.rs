//! Exact, float and modular scalars, and small matrices of them.

mod binomial;
mod common_denominator;
pub mod eigen;
mod grid;
pub mod interval;
pub mod logarithm;
mod matrix;
mod modular;
mod operation;
mod parse;
mod random;
mod root;
pub mod serial;
mod solve;
mod sparse;
mod vector;
pub mod wide;

pub use binomial::binomial_sum;
pub use common_denominator::over_common_denominator;
pub use grid::Grid;
pub use malachite::{Integer, Natural, Rational};
pub use matrix::{Matrix, Ring};
pub use modular::PrimeField;
pub use operation::{Operation, exact_operation, operation_bits, steps_for_bits};
pub use parse::parse_exact;
pub use random::{Random, seeded};
pub use root::sqrt_above;
pub use solve::solve;
pub use sparse::Sparse;
pub use vector::{add_multiple, dot};

use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;

/// The float nearest to `x`, or an infinity past their range.
pub fn to_float(x: &Rational) -> f64 {
    f64::rounding_from(x, RoundingMode::Nearest).0
}

/// The float nearest to `x`, unless `x` is past the largest one.
pub fn to_finite_float(x: &Rational) -> Option<f64> {
    Some(to_float(x)).filter(|rounded| rounded.is_finite())
}

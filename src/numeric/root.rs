//! Square roots, rounded to the safe side.

use malachite::Rational;
use malachite::base::num::arithmetic::traits::{Ceiling, CeilingSqrt, UnsignedAbs};
use malachite::base::num::logic::traits::SignificantBits;

/// At least √x, and right to 128 bits, for x ≥ 0.
pub fn sqrt_above(x: Rational) -> Rational {
    let shift =
        128 + x.denominator_ref().significant_bits().saturating_sub(x.numerator_ref().significant_bits());
    Rational::from((x << (2 * shift)).ceiling().unsigned_abs().ceiling_sqrt()) >> shift
}

//! Roots, exponentials and logarithms of intervals.
//!
//! The series are summed in interval arithmetic, so only their tails need a bound of their own.

use super::{Interval, LARGEST_MAGNITUDE};
use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::{CeilingRoot, CheckedRoot, FloorRoot};
use malachite::base::num::logic::traits::SignificantBits;

/// A higher root goes by a logarithm, as its radicand would need too many digits.
const HIGHEST_DIRECT_ROOT: u64 = 16;
/// They take up the rounding of a series.
const SPARE_BITS: u64 = 16;

/// The root of a number that is not negative, if it is rational. The index is at least 1.
pub fn exact_root(radicand: &Rational, index: u64) -> Option<Rational> {
    let whole_root = |number: &Natural| match number.significant_bits() {
        0 | 1 => Some(number.clone()),
        length if length <= index => None,
        _ => number.checked_root(index),
    };
    Some(Rational::from_naturals(
        whole_root(radicand.numerator_ref())?,
        whole_root(radicand.denominator_ref())?,
    ))
}

/// A series is summed at an argument below 2^-this, which balances its terms against the steps to get there.
fn smallness(bits: u64) -> i64 {
    2 + bits.isqrt() as i64 / 2
}

impl Interval {
    /// Of positive numbers. The index is at least 1.
    pub fn root(&self, index: u64, bits: u64) -> Option<Self> {
        if index > HIGHEST_DIRECT_ROOT {
            let fine = bits + 64;
            return self.log(fine)?.over_positive(&Self::whole(index), fine).exp(bits);
        }
        (self.low > 0).then(|| self.direct_root(index, bits))
    }

    fn direct_root(&self, index: u64, bits: u64) -> Self {
        let exponent = self.magnitude().div_euclid(index as i64) - bits as i64;
        let Self { low, high, .. } = self.in_units(exponent * index as i64);
        Self { low: low.floor_root(index), high: high.ceiling_root(index), exponent }
    }

    /// `None` if the result's magnitude might be past the largest.
    ///
    /// It sums the series at y = x / 2^h, and squares h times. As |y| ≤ 1/2, the terms after any one are
    /// together no larger than it.
    pub fn exp(&self, bits: u64) -> Option<Self> {
        if self.magnitude() >= i64::from(LARGEST_MAGNITUDE.ilog2()) {
            return None;
        }
        let halvings = (self.magnitude() + smallness(bits)).max(0);
        let (small, fine) = (self.clone().doubled(-halvings), bits + halvings as u64 + SPARE_BITS);
        let (mut sum, mut term, mut order) = (Self::whole(1), Self::whole(1), 0u64);
        while term.magnitude() > -(fine as i64) {
            order += 1;
            term = term.times(&small, fine).over_positive(&Self::whole(order), fine);
            sum = sum.plus(&term, fine);
        }
        let root = sum.plus(&term.either_way(), fine);
        Some((0..halvings).fold(root, |power, _| power.times(&power, fine)).rounded(bits))
    }

    /// Of positive numbers.
    ///
    /// It takes h square roots, to a y near 1. Then log x = 2^(h+1) Σ z^(2i+1) / (2i + 1) for
    /// z = (y − 1) / (y + 1). As |z| ≤ 1/2, the terms after z^k / k are together no larger than z^k.
    pub fn log(&self, bits: u64) -> Option<Self> {
        if self.low <= 0 {
            return None;
        }
        let (one, smallness) = (Self::whole(1), smallness(bits));
        let fine = bits.max(self.length()) + smallness as u64 + SPARE_BITS;
        let (mut near_one, mut roots) = (self.clone(), 0);
        while near_one.minus(&one, fine).magnitude() > -smallness {
            (near_one, roots) = (near_one.direct_root(2, fine), roots + 1);
        }
        let ratio = near_one.minus(&one, fine).over_positive(&near_one.plus(&one, fine), fine);
        let (square, terms) = (ratio.times(&ratio, fine), fine / (2 * smallness as u64) + 1);
        let (mut sum, mut power) = (ratio.clone(), ratio);
        for order in 1..=terms {
            power = power.times(&square, fine);
            sum = sum.plus(&power.over_positive(&Self::whole(2 * order + 1), fine), fine);
            if power.magnitude() < sum.magnitude() - fine as i64 {
                break;
            }
        }
        Some(sum.plus(&power.either_way(), fine).doubled(roots + 1).rounded(bits))
    }
}

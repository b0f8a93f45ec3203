//! Intervals with binary ends, rounded outwards. No float, and so no system library, is trusted.
//!
//! Each operation holds every result that numbers of its operands give. It keeps `bits` binary digits.

mod eigenvalue;
mod functions;

pub use eigenvalue::{Eigenvalue, eigenvalue_of_intervals, eigenvalue_of_rationals};
pub use functions::exact_root;

use super::logarithm::Enclosure;
use super::{Integer, Rational};
use malachite::base::num::arithmetic::traits::{DivRound, ShrRound};
use malachite::base::num::logic::traits::SignificantBits;
use malachite::base::rounding_modes::RoundingMode::{Ceiling, Floor};
use malachite::rational::rational::arithmetic::traits::SimplestRationalInInterval;
use std::cmp::Ordering;

/// Operands must have a [`Interval::magnitude`] within ± this, so that no exponent overflows.
pub const LARGEST_MAGNITUDE: i64 = 1 << 48;

/// The numbers from `low` · 2^`exponent` to `high` · 2^`exponent`.
#[derive(Clone, Debug)]
pub struct Interval {
    low: Integer,
    high: Integer,
    exponent: i64,
}

impl Interval {
    pub fn whole(number: impl Into<Integer>) -> Self {
        let number = number.into();
        Self { low: number.clone(), high: number, exponent: 0 }
    }

    pub fn around(number: &Rational, bits: u64) -> Self {
        let above = Self::whole(Integer::from_sign_and_abs_ref(*number >= 0, number.numerator_ref()));
        match number.denominator_ref() {
            below if *below == 1 => above.rounded(bits),
            below => above.over_positive(&Self::whole(below), bits),
        }
    }

    /// Its ends have about as many bits as its magnitude is far from 0.
    fn enclosure(&self) -> Enclosure {
        let [low, high] = [&self.low, &self.high].map(|end| Rational::from(end) << self.exponent);
        Enclosure { low, high }
    }

    /// With ends that are multiples of 2^-`bits`, unless they pass 2^`bits`.
    pub fn enclosure_within(&self, bits: u64) -> Option<Enclosure> {
        let bits = i64::try_from(bits).unwrap_or(i64::MAX);
        (self.magnitude() <= bits).then(|| self.in_units(self.exponent.max(-bits)).enclosure())
    }

    /// A rational number in it that is far shorter than chance would give. That is a hint, and no proof.
    pub fn short_rational(&self) -> Option<Rational> {
        const LOOKED_AT: u64 = 256;
        const UNLIKELY: u64 = 24;
        let rough = self.clone().rounded(LOOKED_AT);
        let Enclosure { low, high } = rough.enclosure_within(2 * LOOKED_AT)?;
        let simplest = Rational::simplest_rational_in_closed_interval(&low, &high);
        (simplest != 0 && simplest.significant_bits() + UNLIKELY <= rough.accuracy()).then_some(simplest)
    }

    /// The sign of all its numbers, if they have one.
    pub fn sign(&self) -> Option<Ordering> {
        let sign = self.low.partial_cmp(&0);
        sign.filter(|_| sign == self.high.partial_cmp(&0))
    }

    /// All its numbers are below 2^this in size.
    pub fn magnitude(&self) -> i64 {
        match self.length() {
            0 => -LARGEST_MAGNITUDE,
            length => self.exponent + length as i64,
        }
    }

    /// About how many leading bits its ends share.
    pub fn accuracy(&self) -> u64 {
        self.length().saturating_sub((&self.high - &self.low).significant_bits())
    }

    fn length(&self) -> u64 {
        self.low.significant_bits().max(self.high.significant_bits())
    }

    /// The ends in units of 2^`exponent`.
    fn in_units(&self, exponent: i64) -> Self {
        let shift = exponent - self.exponent;
        let [low, high] =
            [(&self.low, Floor), (&self.high, Ceiling)].map(|(end, way)| end.shr_round(shift, way).0);
        Self { low, high, exponent }
    }

    fn rounded(self, bits: u64) -> Self {
        match self.length() {
            0 => Self::whole(0),
            length if length <= bits => self,
            length => self.in_units(self.exponent + (length - bits) as i64),
        }
    }

    /// Times 2^`times`, exactly.
    fn doubled(self, times: i64) -> Self {
        Self { exponent: self.exponent + times, ..self }
    }

    /// The numbers that are no larger in size than one of these.
    fn either_way(&self) -> Self {
        let high = Integer::from(self.low.unsigned_abs_ref().max(self.high.unsigned_abs_ref()));
        Self { low: -&high, high, exponent: self.exponent }
    }

    pub fn negated(&self) -> Self {
        Self { low: -&self.high, high: -&self.low, exponent: self.exponent }
    }

    pub fn plus(&self, other: &Self, bits: u64) -> Self {
        let finest_kept = self.magnitude().max(other.magnitude()) - bits as i64 - 2;
        let exponent = self.exponent.min(other.exponent).max(finest_kept);
        let (a, b) = (self.in_units(exponent), other.in_units(exponent));
        Self { low: a.low + b.low, high: a.high + b.high, exponent }.rounded(bits)
    }

    pub fn minus(&self, other: &Self, bits: u64) -> Self {
        self.plus(&other.negated(), bits)
    }

    pub fn times(&self, other: &Self, bits: u64) -> Self {
        let (low, high) = if self.low >= 0 && other.low >= 0 {
            (&self.low * &other.low, &self.high * &other.high)
        } else {
            let mut corners = [
                &self.low * &other.low,
                &self.low * &other.high,
                &self.high * &other.low,
                &self.high * &other.high,
            ];
            corners.sort_unstable();
            let [low, _, _, high] = corners;
            (low, high)
        };
        Self { low, high, exponent: self.exponent + other.exponent }.rounded(bits)
    }

    /// `None` if the divisor holds 0.
    pub fn over(&self, divisor: &Self, bits: u64) -> Option<Self> {
        match divisor.sign()? {
            Ordering::Greater => Some(self.over_positive(divisor, bits)),
            Ordering::Less => Some(self.negated().over_positive(&divisor.negated(), bits)),
            Ordering::Equal => None,
        }
    }

    fn over_positive(&self, divisor: &Self, bits: u64) -> Self {
        let shift = (bits + divisor.length() + 1).saturating_sub(self.length());
        let (for_low, for_high) = (
            if self.low < 0 { &divisor.low } else { &divisor.high },
            if self.high < 0 { &divisor.high } else { &divisor.low },
        );
        let low = (&self.low << shift).div_round(for_low, Floor).0;
        let high = (&self.high << shift).div_round(for_high, Ceiling).0;
        Self { low, high, exponent: self.exponent - divisor.exponent - shift as i64 }.rounded(bits)
    }

    /// `None` if the result's magnitude might be past the largest.
    pub fn power(&self, exponent: u64, bits: u64) -> Option<Self> {
        if (self.magnitude().unsigned_abs() + 1).checked_mul(exponent)? > LARGEST_MAGNITUDE as u64 {
            return None;
        }
        let length = exponent.significant_bits();
        let power = (0..length).rev().fold(Self::whole(1), |power, place| {
            let square = power.times(&power, bits + length);
            if exponent >> place & 1 == 1 { square.times(self, bits + length) } else { square }
        });
        Some(power.rounded(bits))
    }
}

/// The steps that a product of integers with these many bits counts as.
pub fn product_steps(longer: u64, shorter: u64) -> u64 {
    4 + (longer / 64 + 1).saturating_mul((shorter / 64).isqrt() + 1) / 2
}

/// The steps that a sum, a product or a quotient of intervals counts as.
pub fn operation_steps(bits: u64) -> u64 {
    4 * product_steps(bits, bits)
}

/// The steps that `exp`, `log` or a root counts as.
pub fn function_steps(bits: u64) -> u64 {
    (4 * bits.isqrt()).saturating_mul(operation_steps(bits))
}

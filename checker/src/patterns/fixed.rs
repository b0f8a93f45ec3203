//! Real numbers that are known only from above. Every operation rounds up.

use num_bigint::BigUint;
use num_traits::One;
use std::iter::Sum;
use std::ops::Add;

/// Bits after the point.
pub const PLACES: u64 = 256;

/// ln 2 · 10^21 lies between this number and the next.
const LN_2_BELOW: u128 = 693_147_180_559_945_309_417;
const LN_2_SCALE: u128 = 1_000_000_000_000_000_000_000;

/// An upper bound on a real number that is not negative, in units of 2^−`PLACES`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Above(BigUint);

fn quotient_above(above: BigUint, below: &BigUint) -> BigUint {
    (above + below - 1u8) / below
}

impl Above {
    pub fn ratio(above: &BigUint, below: &BigUint) -> Self {
        Self(quotient_above(above << PLACES, below))
    }

    /// log₂(above/below), for above ≥ below > 0.
    ///
    /// With k places found, the logarithm is at most their value plus 2^−k log₂ y, for a y in [1, 2].
    /// Squaring y, and halving it if it is then above 2, gives the next place.
    pub fn log2(above: &BigUint, below: &BigUint) -> Self {
        let (one, two) = (BigUint::one() << PLACES, BigUint::from(2u8) << PLACES);
        let length_gap = above.bits() - below.bits();
        let whole = if below << length_gap > *above { length_gap - 1 } else { length_gap };
        let mut y = Self::ratio(above, &(below << whole)).0;
        let mut found = BigUint::from(whole);
        for _ in 0..PLACES {
            y = (&y * &y + &one - 1u8) >> PLACES;
            found <<= 1;
            if y > two {
                y = (y + 1u8) >> 1;
                found += 1u8;
            }
        }
        Self(found + 1u8)
    }

    pub fn times(&self, factor: &BigUint) -> Self {
        Self(&self.0 * factor)
    }

    pub fn times_ratio(&self, above: impl Into<BigUint>, below: impl Into<BigUint>) -> Self {
        Self(quotient_above(&self.0 * above.into(), &below.into()))
    }

    pub fn times_ln_2(&self) -> Self {
        self.times_ratio(LN_2_BELOW + 1, LN_2_SCALE)
    }

    pub fn over_ln_2(&self) -> Self {
        self.times_ratio(LN_2_SCALE, LN_2_BELOW)
    }

    pub fn sqrt(&self) -> Self {
        Self((&self.0 << PLACES).sqrt() + 1u8)
    }

    pub fn square(&self) -> Self {
        Self(((&self.0 * &self.0) >> PLACES) + 1u8)
    }

    pub fn is_below(&self, whole: &BigUint) -> bool {
        self.0 < whole << PLACES
    }
}

impl Add for Above {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Above {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

//! The exponent of an atom: an integer of any size, in little room while it is short.

use crate::numeric::{Integer, Natural};
use malachite::base::num::arithmetic::traits::Parity;
use malachite::base::num::logic::traits::SignificantBits;
use std::cmp::Ordering;

/// Each integer has one form, so equal exponents have equal hashes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exponent(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Short(i32),
    Long(Box<Integer>),
}

impl Exponent {
    pub const ZERO: Self = Self(Form::Short(0));
    pub const ONE: Self = Self(Form::Short(1));

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        self.by(other, i32::checked_add, |a, b| a + b)
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Self {
        self.by(other, i32::checked_sub, |a, b| a - b)
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        self.by(other, i32::checked_mul, |a, b| a * b)
    }

    #[inline]
    fn by(
        &self,
        other: &Self,
        short: fn(i32, i32) -> Option<i32>,
        long: fn(Integer, Integer) -> Integer,
    ) -> Self {
        if let (Form::Short(a), Form::Short(b)) = (&self.0, &other.0)
            && let Some(result) = short(*a, *b)
        {
            return Self(Form::Short(result));
        }
        long(self.integer(), other.integer()).into()
    }

    pub fn integer(&self) -> Integer {
        match &self.0 {
            Form::Short(short) => (*short).into(),
            Form::Long(long) => (**long).clone(),
        }
    }

    /// The absolute value.
    #[inline]
    pub fn size(&self) -> Natural {
        match &self.0 {
            Form::Short(short) => short.unsigned_abs().into(),
            Form::Long(long) => long.unsigned_abs_ref().clone(),
        }
    }

    /// `None` if it is negative or long.
    pub fn as_short_power(&self) -> Option<u32> {
        if let Form::Short(short) = self.0 { short.try_into().ok() } else { None }
    }

    #[inline]
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Form::Short(short) => short.unsigned_abs().significant_bits(),
            Form::Long(long) => long.significant_bits(),
        }
    }

    pub fn is_odd(&self) -> bool {
        match &self.0 {
            Form::Short(short) => short.odd(),
            Form::Long(long) => long.odd(),
        }
    }
}

impl From<Integer> for Exponent {
    fn from(integer: Integer) -> Self {
        Self(i32::try_from(&integer).map_or_else(|_| Form::Long(Box::new(integer)), Form::Short))
    }
}

impl From<u32> for Exponent {
    fn from(power: u32) -> Self {
        Integer::from(power).into()
    }
}

impl Ord for Exponent {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Form::Short(a), Form::Short(b)) => a.cmp(b),
            _ => self.integer().cmp(&other.integer()),
        }
    }
}

impl PartialOrd for Exponent {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<u8> for Exponent {
    #[inline]
    fn eq(&self, other: &u8) -> bool {
        matches!(self.0, Form::Short(short) if short == i32::from(*other))
    }
}

impl PartialOrd<u8> for Exponent {
    #[inline]
    fn partial_cmp(&self, other: &u8) -> Option<Ordering> {
        match &self.0 {
            Form::Short(short) => short.partial_cmp(&i32::from(*other)),
            Form::Long(long) => (**long).partial_cmp(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;
    use malachite::base::num::arithmetic::traits::UnsignedAbs;
    use rand::RngExt;

    #[test]
    fn it_agrees_with_integers_on_both_sides_of_the_short_range() {
        let random = &mut seeded(0, 0);
        let mut draw = || {
            let near = Integer::from(random.random_range(-1..=1))
                << [0u8, 15, 16, 31, 32, 70][random.random_range(0..6)];
            near + Integer::from(random.random_range(-2..=2))
        };
        for _ in 0..5000 {
            let (a, b) = (draw(), draw());
            let [x, y] = [&a, &b].map(|integer| Exponent::from(integer.clone()));
            for (ours, plain) in [(x.plus(&y), &a + &b), (x.minus(&y), &a - &b), (x.times(&y), &a * &b)] {
                assert_eq!(ours.integer(), plain);
                assert_eq!(ours, Exponent::from(plain));
            }
            assert_eq!((x.cmp(&y), x == 1u8, x > 0u8), (a.cmp(&b), a == 1u8, a > 0u8));
            assert_eq!(
                (x.size(), x.bits(), x.is_odd()),
                ((&a).unsigned_abs(), a.significant_bits(), a.odd())
            );
        }
    }
}

//! Exact arithmetic. Each operation is paid for first.

use crate::number::{compare, product_cost, reduced, words};
use crate::{Checked, Meter, wrong};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

/// The work of one operation on machine integers.
const SMALL_COST: f64 = 8.0;

#[derive(Clone, Debug)]
pub struct Scalar {
    number: Number,
    /// No parameter or input went into it. Only such a number may be a size, an index or an exponent.
    is_known: bool,
}

/// A number is `Small` whenever it can be, since most of a run's numbers are counters and indices.
#[derive(Clone, Debug)]
enum Number {
    Small(i64),
    /// In lowest terms, with a positive denominator.
    Other(Rc<BigRational>),
}

impl Scalar {
    pub fn small(number: i64) -> Self {
        Self { number: Number::Small(number), is_known: true }
    }

    /// `fraction` is in lowest terms.
    pub fn known(fraction: BigRational) -> Self {
        match fraction.numer().to_i64().filter(|_| fraction.is_integer()) {
            Some(number) => Self::small(number),
            None => Self { number: Number::Other(Rc::new(fraction)), is_known: true },
        }
    }

    pub fn count(count: usize) -> Self {
        i64::try_from(count).map_or_else(|_| Self::known(BigInt::from(count).into()), Self::small)
    }

    pub fn is_known(&self) -> bool {
        self.is_known
    }

    pub fn known_if(self, is_known: bool) -> Self {
        Self { is_known, ..self }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.number, Number::Small(0))
    }

    fn fraction(&self) -> Cow<'_, BigRational> {
        match &self.number {
            Number::Small(number) => Cow::Owned(BigInt::from(*number).into()),
            Number::Other(fraction) => Cow::Borrowed(fraction),
        }
    }

    fn words(&self) -> f64 {
        match &self.number {
            Number::Small(_) => 1.0,
            Number::Other(fraction) => words(fraction.numer()) + words(fraction.denom()),
        }
    }

    /// Rule: a size, an index, a loop's bound or an exponent is a known integer.
    pub fn integer(&self, meter: &Meter) -> Checked<BigInt> {
        meter.spend(product_cost(self.words(), 1.0))?;
        let fraction = self.fraction();
        require!(self.is_known && fraction.is_integer(), "a known integer is needed");
        Ok(fraction.numer().clone())
    }

    /// A known integer that is not negative. One too large for memory is left for the meter to refuse.
    pub fn size(&self) -> Checked<usize> {
        match &self.number {
            Number::Small(size @ 0..) if self.is_known => Ok(usize::try_from(*size).unwrap_or(usize::MAX)),
            Number::Other(size) if self.is_known && size.is_integer() && size.is_positive() => Ok(usize::MAX),
            _ => wrong("a known integer that is not negative is needed"),
        }
    }

    pub fn plus(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        self.combine(other, meter, i64::checked_add, |x, y| {
            (x.numer() * y.denom() + y.numer() * x.denom(), x.denom() * y.denom())
        })
    }

    pub fn minus(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        self.combine(other, meter, i64::checked_sub, |x, y| {
            (x.numer() * y.denom() - y.numer() * x.denom(), x.denom() * y.denom())
        })
    }

    pub fn times(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        self.combine(other, meter, i64::checked_mul, |x, y| (x.numer() * y.numer(), x.denom() * y.denom()))
    }

    pub fn over(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        require!(!other.is_zero(), "it divides by zero");
        let exactly = |a: i64, b: i64| a.checked_div(b).filter(|quotient| quotient * b == a);
        self.combine(other, meter, exactly, |x, y| (x.numer() * y.denom(), x.denom() * y.numer()))
    }

    /// `small` is the operation on machine integers, where its result is one. `general` gives the
    /// numerator and the denominator in any case.
    fn combine(
        &self,
        other: &Self,
        meter: &Meter,
        small: impl Fn(i64, i64) -> Option<i64>,
        general: impl Fn(&BigRational, &BigRational) -> (BigInt, BigInt),
    ) -> Checked<Self> {
        let is_known = self.is_known && other.is_known;
        meter.spend(SMALL_COST)?;
        if let (Number::Small(a), Number::Small(b)) = (&self.number, &other.number)
            && let Some(result) = small(*a, *b)
        {
            return Ok(Self::small(result).known_if(is_known));
        }
        meter.spend(4.0 * product_cost(self.words(), other.words()))?;
        meter.hold(2.0 * (self.words() + other.words()))?;
        let (above, below) = general(&self.fraction(), &other.fraction());
        Ok(Self::known(reduced(above, below, meter)?).known_if(is_known))
    }

    /// Rule: x^0 is 1, even for x = 0, and a negative exponent divides. It squares and multiplies.
    pub fn power(&self, exponent: &BigInt, meter: &Meter) -> Checked<Self> {
        let one = Self::small(1).known_if(self.is_known);
        let mut result = one.clone();
        for bit in (0..exponent.bits()).rev() {
            result = result.times(&result, meter)?;
            if exponent.magnitude().bit(bit) {
                result = result.times(self, meter)?;
            }
        }
        if exponent.is_negative() { one.over(&result, meter) } else { Ok(result) }
    }

    pub fn order(&self, other: &Self, meter: &Meter) -> Checked<Ordering> {
        if let (Number::Small(a), Number::Small(b)) = (&self.number, &other.number) {
            meter.spend(SMALL_COST)?;
            return Ok(a.cmp(b));
        }
        meter.spend(3.0 * product_cost(self.words(), other.words()))?;
        Ok(compare(&self.fraction(), &other.fraction()))
    }

    /// The work of spelling it in decimal.
    pub fn spelling_cost(&self) -> f64 {
        100.0 + 10.0 * self.words() * self.words()
    }
}

impl Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.fraction())
    }
}

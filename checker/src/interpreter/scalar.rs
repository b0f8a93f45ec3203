//! Arithmetic that is exact on rational numbers, and encloses the others. Each operation is paid for first.

use super::enclosure::Enclosure;
use crate::meter::MOST_PRECISION;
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
pub(super) const SMALL_COST: f64 = 8.0;
/// The most that the bounds of an enclosure take.
const ENCLOSURE_WORDS: f64 = MOST_PRECISION as f64 / 32.0;

#[derive(Clone, Debug)]
pub struct Scalar {
    number: Number,
    /// No parameter or input went into it. Only such a number may be a size or an index.
    is_known: bool,
}

/// A number is `Small` whenever it can be, since most of a run's numbers are counters and indices.
#[derive(Clone, Debug)]
enum Number {
    Small(i64),
    /// In lowest terms, with a positive denominator.
    Other(Rc<BigRational>),
    /// Copies share it, and so are known to be equal.
    Enclosed(Rc<Enclosure>),
}

impl From<Enclosure> for Scalar {
    fn from(enclosure: Enclosure) -> Self {
        Self { number: Number::Enclosed(Rc::new(enclosure)), is_known: false }
    }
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

    /// Whether it is exactly this number.
    pub fn is(&self, whole: i64) -> bool {
        matches!(self.number, Number::Small(number) if number == whole)
    }

    /// Whether its sign cannot be told.
    pub fn is_in_doubt(&self) -> bool {
        matches!(&self.number, Number::Enclosed(enclosure) if enclosure.sign().is_err())
    }

    /// `None` if it is only enclosed.
    pub(super) fn fraction(&self) -> Option<Cow<'_, BigRational>> {
        match &self.number {
            Number::Small(number) => Some(Cow::Owned(BigInt::from(*number).into())),
            Number::Other(fraction) => Some(Cow::Borrowed(fraction)),
            Number::Enclosed(_) => None,
        }
    }

    pub(super) fn enclosure(&self, meter: &Meter) -> Checked<Cow<'_, Enclosure>> {
        match &self.number {
            Number::Small(number) => Enclosure::of(&BigInt::from(*number).into(), meter).map(Cow::Owned),
            Number::Other(fraction) => Enclosure::of(fraction, meter).map(Cow::Owned),
            Number::Enclosed(enclosure) => Ok(Cow::Borrowed(enclosure)),
        }
    }

    fn words(&self) -> f64 {
        match &self.number {
            Number::Small(_) => 1.0,
            Number::Other(fraction) => words(fraction.numer()) + words(fraction.denom()),
            Number::Enclosed(_) => ENCLOSURE_WORDS,
        }
    }

    /// Rule: a size, an index or a loop's bound is a known integer.
    pub fn integer(&self, meter: &Meter) -> Checked<BigInt> {
        meter.spend(product_cost(self.words(), 1.0))?;
        let whole = self.fraction().filter(|fraction| self.is_known && fraction.is_integer());
        whole.map_or_else(|| wrong("a known integer is needed"), |whole| Ok(whole.numer().clone()))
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
        self.combine(other, meter, i64::checked_add, Self::enclosed_sum, |x, y| {
            (x.numer() * y.denom() + y.numer() * x.denom(), x.denom() * y.denom())
        })
    }

    pub fn minus(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        self.combine(other, meter, i64::checked_sub, Self::enclosed_difference, |x, y| {
            (x.numer() * y.denom() - y.numer() * x.denom(), x.denom() * y.denom())
        })
    }

    pub fn times(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        self.combine(other, meter, i64::checked_mul, Self::enclosed_product, |x, y| {
            (x.numer() * y.numer(), x.denom() * y.denom())
        })
    }

    pub fn over(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        require!(!other.is(0), "it divides by zero");
        let exactly = |a: i64, b: i64| a.checked_div(b).filter(|quotient| quotient * b == a);
        self.combine(other, meter, exactly, Self::enclosed_quotient, |x, y| {
            (x.numer() * y.denom(), x.denom() * y.numer())
        })
    }

    /// `small` is the operation on machine integers, where its result is one. `general` gives the
    /// numerator and the denominator for any rational numbers, and `enclosed` the result for the rest.
    fn combine(
        &self,
        other: &Self,
        meter: &Meter,
        small: impl Fn(i64, i64) -> Option<i64>,
        enclosed: fn(&Self, &Self, &Meter) -> Checked<Self>,
        general: impl Fn(&BigRational, &BigRational) -> (BigInt, BigInt),
    ) -> Checked<Self> {
        let is_known = self.is_known && other.is_known;
        meter.spend(SMALL_COST)?;
        if let (Number::Small(a), Number::Small(b)) = (&self.number, &other.number)
            && let Some(result) = small(*a, *b)
        {
            return Ok(Self::small(result).known_if(is_known));
        }
        let (Some(x), Some(y)) = (self.fraction(), other.fraction()) else {
            return Ok(enclosed(self, other, meter)?.known_if(false));
        };
        meter.spend(4.0 * product_cost(self.words(), other.words()))?;
        meter.hold(2.0 * (self.words() + other.words()))?;
        let (above, below) = general(&x, &y);
        Ok(Self::known(reduced(above, below, meter)?).known_if(is_known))
    }

    /// Rule: adding 0, and multiplying or dividing by 1, makes a copy. A number less its copy is 0, and so is
    /// any multiple of 0.
    fn enclosed_sum(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        match (self.is(0), other.is(0)) {
            (true, _) => Ok(other.clone()),
            (_, true) => Ok(self.clone()),
            _ => Ok(self.enclosure(meter)?.plus(&*other.enclosure(meter)?, meter)?.into()),
        }
    }

    fn enclosed_difference(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        match (&self.number, &other.number) {
            (Number::Enclosed(a), Number::Enclosed(b)) if Rc::ptr_eq(a, b) => Ok(Self::small(0)),
            _ if other.is(0) => Ok(self.clone()),
            _ => Ok(self.enclosure(meter)?.minus(&*other.enclosure(meter)?, meter)?.into()),
        }
    }

    fn enclosed_product(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        match (self.is(0) || other.is(1), self.is(1) || other.is(0)) {
            (true, _) => Ok(self.clone()),
            (_, true) => Ok(other.clone()),
            _ => Ok(self.enclosure(meter)?.times(&*other.enclosure(meter)?, meter)?.into()),
        }
    }

    fn enclosed_quotient(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        let quotient = self.enclosure(meter)?.over(&*other.enclosure(meter)?, meter)?;
        Ok(if self.is(0) || other.is(1) { self.clone() } else { quotient.into() })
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
        let (Some(x), Some(y)) = (self.fraction(), other.fraction()) else {
            let difference = self.minus(other, meter)?;
            return if difference.is(0) { Ok(Ordering::Equal) } else { difference.enclosure(meter)?.sign() };
        };
        meter.spend(3.0 * product_cost(self.words(), other.words()))?;
        Ok(compare(&x, &y))
    }

    /// The work of spelling it in decimal.
    pub fn spelling_cost(&self) -> f64 {
        100.0 + 10.0 * self.words() * self.words()
    }
}

impl Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.number {
            Number::Small(number) => number.fmt(out),
            Number::Other(fraction) => fraction.fmt(out),
            Number::Enclosed(enclosure) => enclosure.fmt(out),
        }
    }
}

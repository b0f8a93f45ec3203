//! Binary fractions, and operations that round in a stated direction. Each is paid for first.

use crate::number::{quotient_cost, words};
use crate::{Checked, Meter, unreadable};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use std::cmp::Ordering;

/// Every result lies between 2^-this and 2^this in size, or is 0. So no exponent overflows.
const RANGE: i64 = 1 << 50;
/// A series is summed at an argument below 2^-this.
const SMALL: i64 = 8;

/// `digits` · 2^`exponent`.
#[derive(Clone, Debug)]
pub struct Binary {
    pub digits: BigInt,
    pub exponent: i64,
}

impl Binary {
    pub fn whole(number: impl Into<BigInt>) -> Self {
        Self { digits: number.into(), exponent: 0 }
    }

    /// Its size is below 2^this and, unless it is 0, at least half of that.
    pub fn top(&self) -> i64 {
        if self.digits.is_zero() { -RANGE } else { self.exponent + self.digits.bits() as i64 }
    }

    pub fn negated(&self) -> Self {
        Self { digits: -&self.digits, exponent: self.exponent }
    }

    fn doubled(&self, times: i64) -> Self {
        Self { digits: self.digits.clone(), exponent: self.exponent + times }
    }

    pub fn order(&self, other: &Self) -> Ordering {
        let by_size = self.top().cmp(&other.top()).then_with(|| {
            let unit = self.exponent.min(other.exponent);
            let size = |number: &Self| number.digits.magnitude() << (number.exponent - unit);
            size(self).cmp(&size(other))
        });
        let by_sign = self.digits.sign().cmp(&other.digits.sign());
        by_sign.then(if self.digits.is_negative() { by_size.reverse() } else { by_size })
    }
}

/// Each result is at least the true one if `is_up`, and otherwise at most.
#[derive(Clone, Copy)]
pub struct Rounding<'m> {
    pub is_up: bool,
    pub bits: i64,
    pub meter: &'m Meter,
}

impl Rounding<'_> {
    fn opposite(self) -> Self {
        Self { is_up: !self.is_up, ..self }
    }

    /// The number in units of 2^`unit`.
    pub fn in_units(self, number: &Binary, unit: i64) -> BigInt {
        match unit - number.exponent {
            shift if shift <= 0 => &number.digits << -shift,
            shift if self.is_up => -(-&number.digits >> shift),
            shift => &number.digits >> shift,
        }
    }

    /// Pays for this many operations on `number`, each as dear as a division.
    fn pay(self, operations: f64, number: &Binary) -> Checked<()> {
        let length = 1.0 + self.bits as f64 / 64.0;
        self.meter.spend(operations * quotient_cost(length + words(&number.digits).max(length), length))
    }

    fn rounded(self, digits: BigInt, exponent: i64) -> Checked<Binary> {
        if digits.is_zero() {
            return Ok(Binary::whole(0));
        }
        let exact = Binary { digits, exponent };
        if exact.top().abs() >= RANGE {
            return out_of_range();
        }
        let unit = exponent.max(exact.top() - self.bits);
        Ok(Binary { digits: self.in_units(&exact, unit), exponent: unit })
    }

    pub fn sum(self, a: &Binary, b: &Binary) -> Checked<Binary> {
        self.pay(1.0, a)?;
        let unit = a.top().max(b.top()) - self.bits - 2;
        self.rounded(self.in_units(a, unit) + self.in_units(b, unit), unit)
    }

    pub fn product(self, a: &Binary, b: &Binary) -> Checked<Binary> {
        self.pay(1.0, a)?;
        self.rounded(&a.digits * &b.digits, a.exponent + b.exponent)
    }

    /// The divisor is not 0.
    pub fn quotient(self, a: &Binary, b: &Binary) -> Checked<Binary> {
        let shift = (self.bits + b.digits.bits() as i64 - a.digits.bits() as i64).max(0);
        let above = &a.digits << shift;
        self.meter.spend(2.0 * quotient_cost(words(&above), words(&b.digits)))?;
        let digits = if self.is_up { above.div_ceil(&b.digits) } else { above.div_floor(&b.digits) };
        self.rounded(digits, a.exponent - b.exponent - shift)
    }

    /// Of a positive number, for a small index.
    pub fn root(self, number: &Binary, index: u32) -> Checked<Binary> {
        self.pay(4.0 * f64::from(index * index), number)?;
        let unit = number.top().div_euclid(index.into()) - self.bits;
        let below = self.in_units(number, unit * i64::from(index)).nth_root(index);
        self.rounded(below + u8::from(self.is_up), unit)
    }

    /// For x ≥ 0, eˣ is the 2^h-th power of Σ yⁿ/n!, with y = x/2^h small. Every step rises with its
    /// operands, so all round the same way. The terms left out are positive, and together below the last.
    pub fn exp(self, x: &Binary) -> Checked<Binary> {
        let one = Binary::whole(1);
        if x.digits.is_negative() {
            return self.quotient(&one, &self.opposite().exp(&x.negated())?);
        }
        if x.top() > RANGE.ilog2().into() {
            return out_of_range();
        }
        let halvings = (x.top() + SMALL).max(0);
        let (small, mut sum, mut term, mut order) = (x.doubled(-halvings), one.clone(), one, 0);
        while term.top() > -self.bits {
            order += 1;
            term = self.quotient(&self.product(&term, &small)?, &Binary::whole(order))?;
            sum = self.sum(&sum, &term)?;
        }
        let root = if self.is_up { self.sum(&sum, &term)? } else { sum };
        (0..halvings).try_fold(root, |power, _| self.product(&power, &power))
    }

    /// For x > 0. If x ≥ 1, log x is 2^(h+1) Σ zⁿ/n over odd n, where z = 1 − 2/(y + 1) and y is the
    /// 2^h-th root of x, near 1. Here z rises with y. The terms left out are positive, and together below the
    /// last power.
    pub fn log(self, x: &Binary) -> Checked<Binary> {
        let (one, two) = (Binary::whole(1), Binary::whole(2));
        if x.order(&one).is_lt() {
            return Ok(self.opposite().log(&self.opposite().quotient(&one, x)?)?.negated());
        }
        let (mut near_one, mut roots) = (x.clone(), 0);
        while self.sum(&near_one, &one.negated())?.top() > -SMALL {
            (near_one, roots) = (self.root(&near_one, 2)?, roots + 1);
        }
        let taken = self.opposite().quotient(&two, &self.sum(&near_one, &one)?)?;
        let z = self.sum(&one, &taken.negated())?;
        let (square, mut sum, mut power, mut order) = (self.product(&z, &z)?, z.clone(), z, 1);
        while power.top() > -self.bits {
            (power, order) = (self.product(&power, &square)?, order + 2);
            sum = self.sum(&sum, &self.quotient(&power, &Binary::whole(order))?)?;
        }
        Ok(if self.is_up { self.sum(&sum, &power)? } else { sum }.doubled(roots + 1))
    }
}

fn out_of_range<T>() -> Checked<T> {
    unreadable("the exponent of a number is past the checker's limit")
}

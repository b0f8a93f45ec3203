//! Two bounds on a real number. The lower is rounded down and the upper up, to the stated precision.

mod eigenvalue;
mod rounding;

pub use eigenvalue::{Spectrum, eigenvalue_of_enclosures};

use crate::{Checked, Meter, wrong};
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use rounding::{Binary, Rounding};
use std::cmp::Ordering;
use std::fmt::{self, Display};

/// A higher root goes by a logarithm, as its radicand would need too many digits.
const HIGHEST_DIRECT_ROOT: u32 = 8;

#[derive(Clone, Debug)]
pub struct Enclosure {
    low: Binary,
    high: Binary,
}

/// Down, and up.
fn roundings(meter: &Meter) -> Checked<[Rounding<'_>; 2]> {
    let bits = meter.precision()?.into();
    Ok([false, true].map(|is_up| Rounding { is_up, bits, meter }))
}

impl Enclosure {
    /// `end` is given a rounding, and works out the bound on that side.
    fn build(meter: &Meter, end: impl Fn(Rounding) -> Checked<Binary>) -> Checked<Self> {
        let [down, up] = roundings(meter)?;
        meter.hold(20 + down.bits / 32)?;
        Ok(Self { low: end(down)?, high: end(up)? })
    }

    pub fn of(number: &BigRational, meter: &Meter) -> Checked<Self> {
        let [above, below] = [number.numer(), number.denom()].map(|part| Binary::whole(part.clone()));
        Self::build(meter, |rounding| rounding.quotient(&above, &below))
    }

    /// From `low` · 2^`exponent` to `high` · 2^`exponent`.
    fn between([low, high]: [BigInt; 2], exponent: i64) -> Self {
        Self { low: Binary { digits: low, exponent }, high: Binary { digits: high, exponent } }
    }

    fn end(&self, rounding: Rounding) -> &Binary {
        if rounding.is_up { &self.high } else { &self.low }
    }

    /// Rule: a sign is read only from bounds that both have it. A small number is never taken for 0.
    pub fn sign(&self) -> Checked<Ordering> {
        match (self.low.digits.sign(), self.high.digits.sign()) {
            (Sign::Plus, _) => Ok(Ordering::Greater),
            (_, Sign::Minus) => Ok(Ordering::Less),
            _ => wrong("the stated precision does not tell two numbers apart"),
        }
    }

    pub fn plus(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        Self::build(meter, |rounding| rounding.sum(self.end(rounding), other.end(rounding)))
    }

    pub fn minus(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        self.plus(&Self { low: other.high.negated(), high: other.low.negated() }, meter)
    }

    pub fn times(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        Self::build(meter, |rounding| self.extreme(other, rounding, Rounding::product))
    }

    pub fn over(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        other.sign()?;
        Self::build(meter, |rounding| self.extreme(other, rounding, Rounding::quotient))
    }

    /// A product or a quotient is least, and greatest, at some pair of ends.
    fn extreme<'m>(
        &self,
        other: &Self,
        rounding: Rounding<'m>,
        operation: fn(Rounding<'m>, &Binary, &Binary) -> Checked<Binary>,
    ) -> Checked<Binary> {
        let pick = if rounding.is_up { std::cmp::max_by } else { std::cmp::min_by };
        let with = |own| -> Checked<Binary> {
            Ok(pick(
                operation(rounding, own, &other.low)?,
                operation(rounding, own, &other.high)?,
                Binary::order,
            ))
        };
        Ok(pick(with(&self.low)?, with(&self.high)?, Binary::order))
    }

    pub fn exp(&self, meter: &Meter) -> Checked<Self> {
        Self::build(meter, |rounding| rounding.exp(self.end(rounding)))
    }

    /// The lower bound is positive.
    pub fn log(&self, meter: &Meter) -> Checked<Self> {
        Self::build(meter, |rounding| rounding.log(self.end(rounding)))
    }

    /// The lower bound is positive.
    pub fn root(&self, index: u32, meter: &Meter) -> Checked<Self> {
        if index > HIGHEST_DIRECT_ROOT {
            return self.log(meter)?.over(&Self::of(&BigInt::from(index).into(), meter)?, meter)?.exp(meter);
        }
        Self::build(meter, |rounding| rounding.root(self.end(rounding), index))
    }
}

impl Display for Enclosure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { low, high } = self;
        write!(out, "[{} * 2^{} .. {} * 2^{}]", low.digits, low.exponent, high.digits, high.exponent)
    }
}

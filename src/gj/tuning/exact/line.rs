//! Functions of degree at most 1 whose coefficients fit a machine word. Most scalars of most runs are such.

use super::real::Real;
use crate::numeric::Operation;
use malachite::base::num::arithmetic::traits::Gcd;

/// (slope · x + offset) / below, where `below` is positive. It need not be in lowest terms.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub slope: i64,
    pub offset: i64,
    pub below: i64,
}

impl Line {
    pub const PARAMETER: Self = Self { slope: 1, offset: 0, below: 1 };

    #[inline]
    pub fn whole(offset: i64) -> Self {
        Self { slope: 0, offset, below: 1 }
    }

    /// `None` if the result is no such line, or the operation divides by zero or by the parameter.
    #[inline]
    pub fn apply(self, operation: Operation, other: Self) -> Option<Self> {
        let [a, b, c] = [self.slope, self.offset, self.below].map(i128::from);
        let [d, e, f] = [other.slope, other.offset, other.below].map(i128::from);
        Self::fitted(match operation {
            Operation::Add if c == f => [a + d, b + e, c],
            Operation::Subtract if c == f => [a - d, b - e, c],
            Operation::Add => [a * f + d * c, b * f + e * c, c * f],
            Operation::Subtract => [a * f - d * c, b * f - e * c, c * f],
            Operation::Multiply if a == 0 || d == 0 => [a * e + b * d, b * e, c * f],
            Operation::Divide if d == 0 && e != 0 => [a * f, b * f, c * e].map(|part| part * e.signum()),
            _ => return None,
        })
    }

    #[inline]
    fn fitted(parts: [i128; 3]) -> Option<Self> {
        let narrow = |[slope, offset, below]: [i128; 3]| {
            Some(Self {
                slope: slope.try_into().ok()?,
                offset: offset.try_into().ok()?,
                below: below.try_into().ok()?,
            })
        };
        narrow(parts).or_else(|| {
            let common = parts.iter().fold(0, |common: u128, part| common.gcd(part.unsigned_abs()));
            narrow(parts.map(|part| part / common as i128))
        })
    }

    /// `None` if there is no slope, or the root does not fit.
    #[inline]
    pub fn root(self) -> Option<Real> {
        match self.slope {
            0 => None,
            1.. => Some(Real::Short { above: self.offset.checked_neg()?, below: self.slope }),
            _ => Some(Real::Short { above: self.offset, below: self.slope.checked_neg()? }),
        }
    }
}

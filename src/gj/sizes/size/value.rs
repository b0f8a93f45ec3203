//! The values of sizes: exact, bounded from above where that is too long, and roughly, to steer a search.

use super::{Letter, Size};
use crate::numeric::Natural;
use malachite::base::num::arithmetic::traits::{CeilingLogBase2, Pow};
use malachite::base::num::logic::traits::SignificantBits;
use std::collections::BTreeMap;

/// No longer number is worked out.
const MAX_BITS: u64 = 1_000_000;
/// The most bit operations that one sum of binomial coefficients may take.
const MAX_BINOM_WORK: u64 = 1 << 33;
/// Rough values are cut off at 2 to this power, so that towers stay finite.
const MAX_ROUGH_BITS: f64 = 300.0;

/// A value for each letter.
pub type Sizes = BTreeMap<String, Natural>;

/// log₂ of each letter, at the sizes for which a search looks for the least bound.
pub type Probe = BTreeMap<String, f64>;

/// What to do about the logarithm of a number that is too long.
#[derive(Clone, Copy, PartialEq)]
enum LongLogarithm {
    GiveUp,
    Bound,
}

fn short(number: Natural) -> Option<Natural> {
    (number.significant_bits() <= MAX_BITS).then_some(number)
}

/// About log₂ of the larger of `number` and 1.
pub fn rough_log2(number: &Natural) -> f64 {
    let dropped = number.significant_bits().saturating_sub(64);
    (u64::try_from(&(number >> dropped)).unwrap_or(u64::MAX).max(1) as f64).log2() + dropped as f64
}

fn short_power(base: Natural, exponent: &Natural) -> Option<Natural> {
    if base == 1 {
        return Some(base);
    }
    let exponent = u64::try_from(exponent).ok()?;
    ((base.significant_bits() - 1).checked_mul(exponent)? <= MAX_BITS)
        .then(|| base.pow(exponent))
        .and_then(short)
}

fn binom_sum(n: &Natural, k: &Natural) -> Option<Natural> {
    if k >= n {
        return short_power(2u8.into(), n);
    }
    let k = u64::try_from(k).ok().filter(|&k| k <= MAX_BITS)?;
    let (mut sum, mut term) = (Natural::from(1u8), Natural::from(1u8));
    for j in 0..k {
        term = term * (n - Natural::from(j)) / Natural::from(j + 1);
        sum = short(sum + &term).filter(|sum| sum.significant_bits() * k <= MAX_BINOM_WORK)?;
    }
    Some(sum)
}

impl Size {
    /// Its exact value. `None` if it is unbounded, has a letter without a value, or is too long.
    pub fn value(&self, at: &Sizes) -> Option<Natural> {
        self.evaluate(at, LongLogarithm::GiveUp)
    }

    /// At least its value, and exact unless it holds the logarithm of a number that is too long.
    pub fn value_or_above(&self, at: &Sizes) -> Option<Natural> {
        self.evaluate(at, LongLogarithm::Bound)
    }

    fn evaluate(&self, at: &Sizes, long: LongLogarithm) -> Option<Natural> {
        let mut sum = self.is_bounded().then(Natural::default)?;
        for term in self.terms() {
            let mut product = term.coefficient.clone();
            for (letter, exponent) in &term.factors {
                product = short(product * short_power(letter.evaluate(at, long)?, &(*exponent).into())?)?;
            }
            sum += product;
        }
        short(sum)
    }

    /// A whole number that is at least its log₂, found without its value.
    fn log2_above(&self, at: &Sizes) -> Option<Natural> {
        let mut most = self.is_bounded().then(Natural::default)?;
        for term in self.terms() {
            let mut sum = Natural::from(term.coefficient.ceiling_log_base_2());
            for (letter, exponent) in &term.factors {
                sum += letter.log2_above(at)? * Natural::from(*exponent);
            }
            most = most.max(sum);
        }
        short(most + Natural::from(self.terms().len().max(1).ceiling_log_base_2()))
    }

    /// About its log₂. It only steers choices between sound bounds.
    pub fn rough_bits(&self, at: &Probe) -> f64 {
        if !self.is_bounded() {
            return f64::INFINITY;
        }
        let bits = self.terms().iter().map(|term| {
            let letters = term.factors.iter().map(|(letter, k)| f64::from(*k) * letter.rough_bits(at));
            rough_log2(&term.coefficient) + letters.sum::<f64>()
        });
        bits.reduce(|a: f64, b: f64| a.max(b) + (1.0 + (-(a - b).abs()).exp2()).log2()).unwrap_or(0.0)
    }

    /// About its value, cut off far above any size in use.
    pub fn rough_value(&self, at: &Probe) -> f64 {
        match self.0 {
            None => f64::INFINITY,
            _ if self.is_zero() => 0.0,
            _ => self.rough_bits(at).min(MAX_ROUGH_BITS).exp2(),
        }
    }
}

impl Letter {
    fn evaluate(&self, at: &Sizes, long: LongLogarithm) -> Option<Natural> {
        let value = match self {
            Self::Constant(name) => at.get(&**name)?.clone(),
            Self::Bracket(sum) => sum.evaluate(at, long)?,
            Self::Log(a) => match a.evaluate(at, long) {
                Some(value) => value.significant_bits().saturating_sub(1).into(),
                None => a.log2_above(at).filter(|_| long == LongLogarithm::Bound)?,
            },
            Self::BinomSum(n, k) => binom_sum(&n.evaluate(at, long)?, &k.evaluate(at, long)?)?,
            Self::Power(a, b) => short_power(a.evaluate(at, long)?.max(1u8.into()), &b.evaluate(at, long)?)?,
            Self::Unknown(_) => return None,
        };
        Some(value.max(1u8.into()))
    }

    fn log2_above(&self, at: &Sizes) -> Option<Natural> {
        match self {
            Self::Bracket(sum) => sum.log2_above(at),
            Self::Power(a, b) => Some(a.log2_above(at)? * b.value_or_above(at)?),
            // It is at most (n + 1)^k, and at most 2^n.
            Self::BinomSum(n, k) => {
                let by_factors = k
                    .value_or_above(at)
                    .zip(n.log2_above(at))
                    .map(|(k, bits)| k * (bits + Natural::from(1u8)));
                by_factors.into_iter().chain(n.value_or_above(at)).min()
            }
            _ => Some(self.evaluate(at, LongLogarithm::Bound)?.ceiling_log_base_2().into()),
        }
    }

    fn rough_bits(&self, at: &Probe) -> f64 {
        match self {
            Self::Constant(name) => at.get(&**name).copied().unwrap_or(0.0),
            Self::Bracket(sum) => sum.rough_bits(at),
            Self::Log(a) => a.rough_bits(at).max(1.0).log2(),
            Self::BinomSum(n, k) => {
                let (n, k) = (n.rough_value(at), k.rough_value(at));
                if 2.0 * k >= n {
                    n
                } else {
                    k * (n / k).log2() - (n - k) * (-k / n).ln_1p() / std::f64::consts::LN_2
                }
            }
            Self::Power(a, b) => a.rough_bits(at).min(MAX_ROUGH_BITS.exp2()) * b.rough_value(at),
            Self::Unknown(_) => 0.0,
        }
    }
}

//! The real algebraic numbers and the two infinities, in their exact order.

use super::polynomial::Polynomial;
use crate::numeric::{Rational, to_float};
use malachite::base::num::arithmetic::traits::{Abs, Ceiling};
use malachite::base::num::basic::traits::One;
use malachite::rational::rational::arithmetic::traits::SimplestRationalInInterval;
use std::cmp::Ordering;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Real {
    Least,
    /// `below` is positive.
    Short {
        above: i64,
        below: i64,
    },
    Long(Arc<Rational>),
    /// It may be rational too.
    Isolated(Arc<Isolated>),
    Greatest,
}

/// The only root that a primitive, square-free polynomial has in `low..=high`. It is at neither end.
#[derive(Clone, Debug)]
pub struct Isolated {
    pub polynomial: Arc<Polynomial>,
    pub low: Rational,
    pub high: Rational,
    /// The polynomial's sign at `low`.
    pub sign_before: Ordering,
}

impl Isolated {
    fn against(&self, x: &Rational) -> Ordering {
        if *x <= self.low || *x >= self.high {
            return if *x <= self.low { Ordering::Greater } else { Ordering::Less };
        }
        match self.polynomial.sign_at(x) {
            Ordering::Equal => Ordering::Equal,
            sign if sign == self.sign_before => Ordering::Greater,
            _ => Ordering::Less,
        }
    }

    /// The two are equal just if a common factor has a root where their intervals meet. That root is simple.
    fn is(&self, other: &Self) -> bool {
        let (low, high) = ((&self.low).max(&other.low), (&self.high).min(&other.high));
        low < high && {
            let common = self.polynomial.gcd(&other.polynomial);
            common.sign_at(low) != common.sign_at(high)
        }
    }
}

impl From<Rational> for Real {
    fn from(x: Rational) -> Self {
        let (above, below) = super::polynomial::split(&x);
        match (i64::try_from(&above), i64::try_from(&below)) {
            (Ok(above), Ok(below)) => Self::Short { above, below },
            _ => Self::Long(Arc::new(x)),
        }
    }
}

impl Real {
    pub fn is_finite(&self) -> bool {
        !matches!(self, Self::Least | Self::Greatest)
    }

    /// Rationals on either side, which are equal where the number is held as one. `None` for an infinity.
    pub fn enclosure(&self) -> Option<(Rational, Rational)> {
        let point = match self {
            Self::Least | Self::Greatest => return None,
            Self::Isolated(root) => return Some((root.low.clone(), root.high.clone())),
            Self::Short { above, below } => Rational::from_signeds(*above, *below),
            Self::Long(x) => (**x).clone(),
        };
        Some((point.clone(), point))
    }

    /// The same number, with an enclosure at most half as wide.
    pub fn narrowed(&self) -> Self {
        let Self::Isolated(root) = self else { return self.clone() };
        let (middle, mut root) = ((&root.low + &root.high) >> 1u8, (**root).clone());
        match root.against(&middle) {
            Ordering::Equal => return middle.into(),
            Ordering::Greater => root.low = middle,
            Ordering::Less => root.high = middle,
        }
        Self::Isolated(Arc::new(root))
    }

    pub fn narrowed_below(&self, width: &Rational) -> Self {
        let mut narrow = self.clone();
        while narrow.enclosure().is_some_and(|(low, high)| high - low >= *width) {
            narrow = narrow.narrowed();
        }
        narrow
    }

    /// Its value, if that is rational. The denominator of a rational root divides the leading coefficient.
    pub fn rational(&self) -> Option<Rational> {
        let Self::Isolated(root) = self else { return Some(self.enclosure()?.0) };
        let grid = Rational::from(root.polynomial.leading()).abs();
        let (low, _) = self.narrowed_below(&(Rational::ONE / &grid)).enclosure()?;
        Some(Rational::from((low * &grid).ceiling()) / grid).filter(|x| root.against(x).is_eq())
    }

    /// To a few digits.
    pub fn roughly(&self) -> f64 {
        match self {
            Self::Short { above, below } => *above as f64 / *below as f64,
            Self::Least => f64::NEG_INFINITY,
            _ => self.enclosure().map_or(f64::INFINITY, |(low, _)| to_float(&low)),
        }
    }

    /// For numbers that are not both short.
    fn slow_cmp(&self, other: &Self) -> Ordering {
        let tier = |x: &Self| i8::from(matches!(x, Self::Greatest)) - i8::from(matches!(x, Self::Least));
        match (self, other) {
            _ if !self.is_finite() || !other.is_finite() => tier(self).cmp(&tier(other)),
            (Self::Isolated(a), Self::Isolated(b)) if Arc::ptr_eq(a, b) || a.is(b) => Ordering::Equal,
            _ => {
                let mut pair = [self.clone(), other.clone()];
                loop {
                    match &pair {
                        [Self::Isolated(a), Self::Isolated(b)] if a.high <= b.low => return Ordering::Less,
                        [Self::Isolated(a), Self::Isolated(b)] if b.high <= a.low => {
                            return Ordering::Greater;
                        }
                        [Self::Isolated(_), Self::Isolated(_)] => pair = pair.each_ref().map(Self::narrowed),
                        [Self::Isolated(a), b] => return a.against(&b.rational().unwrap_or_default()),
                        [a, Self::Isolated(b)] => {
                            return b.against(&a.rational().unwrap_or_default()).reverse();
                        }
                        [a, b] => return a.rational().cmp(&b.rational()),
                    }
                }
            }
        }
    }
}

impl Ord for Real {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (&Self::Short { above: a, below: b }, &Self::Short { above: c, below: d }) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.slow_cmp(other),
        }
    }
}

impl PartialOrd for Real {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}

/// An open interval with rational ends, where `None` is no end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub low: Option<Rational>,
    pub high: Option<Rational>,
}

impl Gap {
    /// Most of the interval between `low` < `high`, and all of it where they are held as rationals.
    pub fn between(low: &Real, high: &Real) -> Self {
        let mut ends = [low.clone(), high.clone()];
        loop {
            match ends.each_ref().map(Real::enclosure) {
                [Some((a, b)), Some((c, d))] if &c - &b <= (&b - &a) + (&d - &c) => {
                    ends = ends.each_ref().map(Real::narrowed)
                }
                [low, high] => return Self { low: low.map(|ends| ends.1), high: high.map(|ends| ends.0) },
            }
        }
    }

    /// The simplest rational that is well away from both ends.
    pub fn centre(&self) -> Rational {
        let reach = |end: &Rational| end.abs().max(Rational::ONE) << 1u8;
        let (low, high) = match (&self.low, &self.high) {
            (Some(low), Some(high)) => (low.clone(), high.clone()),
            (Some(low), None) => (low.clone(), low + reach(low)),
            (None, Some(high)) => (high - reach(high), high.clone()),
            (None, None) => return Rational::default(),
        };
        let margin = (&high - &low) / Rational::from(3u8);
        Rational::simplest_rational_in_closed_interval(&(low + &margin), &(high - margin))
    }
}

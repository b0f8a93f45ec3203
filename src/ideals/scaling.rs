//! The affine map that scales each feature.

use crate::numeric::{Rational, parse_exact};
use std::fmt;
use std::str::FromStr;

/// The rule that gives a `Scaling`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Each feature's range on the points maps to [0, 1].
    MinMax,
    None,
    /// This range, which is not empty, maps to [0, 1].
    Fixed(Rational, Rational),
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.to_lowercase().as_str(), text.split_once("..")) {
            ("minmax", _) => Ok(Self::MinMax),
            ("none", _) => Ok(Self::None),
            // `0...5` could end at .5 or at 5.
            (_, Some((low, high))) if !text.contains("...") => {
                let (low, high) = (parse_exact(low)?, parse_exact(high)?);
                if low < high {
                    Ok(Self::Fixed(low, high))
                } else {
                    Err("the range must end above its start".into())
                }
            }
            _ => Err("expected minmax, none or LOW..HIGH".into()),
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MinMax => write!(out, "minmax"),
            Self::None => write!(out, "none"),
            Self::Fixed(low, high) => write!(out, "{low}..{high}"),
        }
    }
}

/// For each feature, the map x ↦ (x − low) / (high − low). It is x ↦ 0 where the two are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scaling {
    pub ranges: Vec<(Rational, Rational)>,
}

/// One feature's map, rounded to floats.
#[derive(Clone, Copy, Debug)]
pub struct FloatMap {
    pub low: f64,
    pub factor: f64,
}

impl FloatMap {
    #[inline(always)]
    pub fn scaled(self, x: f64) -> f64 {
        (x - self.low) * self.factor
    }
}

impl Scaling {
    /// For points whose features have these ranges.
    pub fn fit(scale: &Scale, ranges: &[(Rational, Rational)]) -> Self {
        let ranges = match scale {
            Scale::MinMax => ranges.to_vec(),
            Scale::None => vec![(0.into(), 1.into()); ranges.len()],
            Scale::Fixed(low, high) => vec![(low.clone(), high.clone()); ranges.len()],
        };
        Self { ranges }
    }

    /// The number that maps to 0, and the factor by which the map stretches.
    pub fn affine(&self, feature: usize) -> (&Rational, Rational) {
        let (low, high) = &self.ranges[feature];
        (low, if low == high { 0.into() } else { Rational::from(1) / (high - low) })
    }

    pub fn apply(&self, feature: usize, x: &Rational) -> Rational {
        let (low, factor) = self.affine(feature);
        (x - low) * factor
    }

    pub(super) fn maps_into_unit_cube(&self, ranges: &[(Rational, Rational)]) -> bool {
        let mut ranges = ranges.iter().enumerate();
        ranges.all(|(feature, (low, high))| self.apply(feature, low) >= 0 && self.apply(feature, high) <= 1)
    }
}

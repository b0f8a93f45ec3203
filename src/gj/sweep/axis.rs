//! The sizes that a sweep visits.

use crate::numeric::parse_exact;
use crate::refusal::{Refusal, Result, message, setting};
use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A size, and the values that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub name: String,
    pub values: Vec<RangeInclusive<i64>>,
}

/// A value for each axis.
pub type GridPoint = Vec<i64>;

/// Reads `n=2..8`, `n=10,30,100`, or both at once.
impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let whole = |text: &str| i64::try_from(&parse_exact(text).ok()?).ok();
        let range = |text: &str| {
            // `0...5` could end at .5 or at 5.
            let (first, last) =
                text.split_once("..").filter(|_| !text.contains("...")).unwrap_or((text, text));
            Some(whole(first)?..=whole(last)?).filter(|values| !values.is_empty())
        };
        let axis = text.split_once('=').and_then(|(name, values)| {
            Some(Self {
                name: name.trim().into(),
                values: values.split(',').map(range).collect::<Option<_>>()?,
            })
        });
        axis.ok_or_else(|| "it must read NAME=A..B, for whole numbers A ≤ B, or NAME=A,B,C".into())
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let written = |range: &RangeInclusive<i64>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        };
        write!(out, "{} = {}", self.name, self.values.iter().map(written).collect::<Vec<_>>().join(", "))
    }
}

impl Axis {
    pub fn contains(&self, value: i64) -> bool {
        self.values.iter().any(|range| range.contains(&value))
    }

    /// Its values in ascending order, or more than `most` of them.
    fn listed(&self, most: usize) -> Vec<i64> {
        let mut values = BTreeSet::new();
        for range in &self.values {
            if values.len() <= most {
                values.extend(range.clone().take(most.saturating_add(1)));
            }
        }
        values.into_iter().collect()
    }
}

/// Reads `n = 3, k = 2`.
pub fn describe(axes: &[Axis], point: &[i64]) -> String {
    axes.iter()
        .zip(point)
        .map(|(axis, value)| format!("{} = {value}", axis.name))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Every combination of values, with the last axis changing fastest. `only` may name those of an axis's
/// values that are possible.
pub fn grid(axes: &[Axis], most: usize, only: impl Fn(&Axis) -> Option<Vec<i64>>) -> Result<Vec<GridPoint>> {
    axes.iter().try_fold(vec![Vec::new()], |points: Vec<GridPoint>, axis| {
        let values = only(axis).unwrap_or_else(|| axis.listed(most));
        if points.len().saturating_mul(values.len()) > most {
            let reason = message![setting("vary"), format!(" gives more sizes than the limit of {most}")];
            return Err(Refusal::past(setting("max_sizes"), reason));
        }
        Ok(points
            .iter()
            .flat_map(|point| values.iter().map(|&value| [&point[..], &[value]].concat()))
            .collect())
    })
}

//! The questions that decide an algorithm's answer on one instance.

use num_bigint::BigUint;
use num_traits::Zero;
use std::collections::{BTreeMap, BTreeSet};

/// How many cuts there are of each degree. A cut is one question, "h ≥ 0" or "h > 0", about a polynomial h
/// in the parameters. A cut of degree 0 has one answer for all parameters, and is not kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cuts(BTreeMap<BigUint, BigUint>);

impl Cuts {
    pub fn of(degree: impl Into<BigUint>, count: impl Into<BigUint>) -> Self {
        let mut cuts = Self::default();
        cuts.add(degree, count);
        cuts
    }

    pub fn add(&mut self, degree: impl Into<BigUint>, count: impl Into<BigUint>) {
        let (degree, count) = (degree.into(), count.into());
        if !degree.is_zero() && !count.is_zero() {
            *self.0.entry(degree).or_default() += count;
        }
    }

    /// Each degree with its count, the largest degree first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&BigUint, &BigUint)> {
        self.0.iter().rev()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> BigUint {
        self.0.values().sum()
    }

    /// The largest degree.
    pub fn degree(&self) -> BigUint {
        self.0.keys().next_back().cloned().unwrap_or_default()
    }

    pub fn total_degree(&self) -> BigUint {
        self.iter().map(|(degree, count)| degree * count).sum()
    }

    /// Rule: cuts that serve an instance of either kind. For every d, they have as many cuts of degree at
    /// least d as either list has. The pattern count rises with each degree and each cut.
    pub fn covering(&self, other: &Self) -> Self {
        let degrees: BTreeSet<&BigUint> = self.0.keys().chain(other.0.keys()).collect();
        let (mut ours, mut theirs, mut placed) = (BigUint::zero(), BigUint::zero(), BigUint::zero());
        let mut cover = Self::default();
        for degree in degrees.into_iter().rev() {
            ours += self.0.get(degree).unwrap_or(&BigUint::ZERO);
            theirs += other.0.get(degree).unwrap_or(&BigUint::ZERO);
            let reached = (&ours).max(&theirs).clone();
            cover.add(degree.clone(), &reached - placed);
            placed = reached;
        }
        cover
    }
}

//! The questions that decide an algorithm's answer on one instance.

use crate::numeric::{Natural, serial};
use malachite::base::num::basic::traits::Zero;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// How many cuts there are of each degree. A cut is one question, "h ≥ 0" or "h > 0", about a polynomial h
/// in the parameters. A cut of degree 0 has one answer for all parameters, and is not kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cuts(BTreeMap<Natural, Natural>);

impl Cuts {
    pub fn of(degree: impl Into<Natural>, count: impl Into<Natural>) -> Self {
        let mut cuts = Self::default();
        cuts.add(degree, count);
        cuts
    }

    pub fn add(&mut self, degree: impl Into<Natural>, count: impl Into<Natural>) {
        let (degree, count) = (degree.into(), count.into());
        if degree != 0 && count != 0 {
            *self.0.entry(degree).or_default() += count;
        }
    }

    /// Each degree with its count, the largest degree first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Natural, &Natural)> {
        self.0.iter().rev()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> Natural {
        self.0.values().sum()
    }

    /// The largest degree.
    pub fn degree(&self) -> Natural {
        self.0.keys().next_back().cloned().unwrap_or_default()
    }

    pub fn total_degree(&self) -> Natural {
        self.iter().map(|(degree, count)| degree * count).sum()
    }

    /// The least cuts that serve an instance of either kind: with both lists sorted by degree, the larger
    /// degree at each place. It is sound since the pattern count rises with each degree and each cut.
    pub fn covering(&self, other: &Self) -> Self {
        let mut degrees: Vec<&Natural> = self.0.keys().chain(other.0.keys()).collect();
        degrees.sort_unstable();
        degrees.dedup();
        let (mut ours, mut theirs, mut placed) = (Natural::ZERO, Natural::ZERO, Natural::ZERO);
        let mut cover = Self::default();
        for degree in degrees.into_iter().rev() {
            ours += self.0.get(degree).unwrap_or(&Natural::ZERO);
            theirs += other.0.get(degree).unwrap_or(&Natural::ZERO);
            let reached = (&ours).max(&theirs).clone();
            cover.add(degree.clone(), &reached - placed);
            placed = reached;
        }
        cover
    }
}

/// From degrees and counts.
impl<D: Into<Natural>, C: Into<Natural>> FromIterator<(D, C)> for Cuts {
    fn from_iter<I: IntoIterator<Item = (D, C)>>(groups: I) -> Self {
        let mut cuts = Self::default();
        for (degree, count) in groups {
            cuts.add(degree, count);
        }
        cuts
    }
}

impl Serialize for Cuts {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Group<'a> {
            #[serde(serialize_with = "serial::count")]
            degree: &'a Natural,
            #[serde(serialize_with = "serial::count")]
            count: &'a Natural,
        }
        out.collect_seq(self.iter().map(|(degree, count)| Group { degree, count }))
    }
}

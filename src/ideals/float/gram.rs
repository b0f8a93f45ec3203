//! The float Gram matrix of the terms met so far, each entry summed when it is first needed.

use super::kernel::Kernel;
use super::rounding::{Axis, gamma, term_error};
use crate::ideals::{Scaling, Subset, Term};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(u32);

pub struct Gram<'a> {
    points: &'a Subset<'a>,
    axes: Vec<Axis>,
    terms: IndexSet<Term, FxBuildHasher>,
    /// Means of products, by the smaller and the larger term.
    entries: FxHashMap<(TermId, TermId), f64>,
    remember: bool,
    roundings: usize,
}

/// A border term against O.
pub struct Column {
    /// The mean of its product with each term of O.
    pub cross: Vec<f64>,
    /// The mean of its square.
    pub own: f64,
    /// At every point, its float value is within this of its true value.
    pub error: f64,
    /// The most roundings between a product of two float values and its mean.
    pub roundings: usize,
}

fn key(s: TermId, t: TermId) -> (TermId, TermId) {
    (s.min(t), s.max(t))
}

impl<'a> Gram<'a> {
    pub fn new(points: &'a Subset<'a>, scaling: &Scaling, remember: bool) -> Self {
        let axis = |(feature, range)| Axis::new(scaling.affine(feature), range);
        Self {
            points,
            axes: points.ranges().iter().enumerate().map(axis).collect(),
            terms: IndexSet::default(),
            entries: FxHashMap::default(),
            remember,
            // One more for the division by the number of points.
            roundings: Kernel::roundings(points.count()) + 1,
        }
    }

    pub fn id(&mut self, term: &Term) -> TermId {
        TermId(self.terms.insert_full(term.clone()).0 as u32)
    }

    fn term(&self, id: TermId) -> &Term {
        &self.terms[id.0 as usize]
    }

    /// Makes known each entry of a term of `batch` with itself, an earlier one, or one of `known`.
    pub fn sum_missing(&mut self, known: &[TermId], batch: &[TermId]) {
        if !self.remember {
            self.entries.clear();
        }
        let lacks =
            |s: TermId, others: &[TermId]| others.iter().any(|&t| !self.entries.contains_key(&key(s, t)));
        let is_fresh = |&j: &usize| lacks(batch[j], known) || lacks(batch[j], &batch[..=j]);
        let fresh: Vec<TermId> = (0..batch.len()).filter(is_fresh).map(|j| batch[j]).collect();
        if fresh.is_empty() {
            return;
        }
        let others = known.iter().chain(batch.iter().filter(|id| !fresh.contains(id)));
        let rows: Vec<TermId> = others.copied().filter(|&s| lacks(s, &fresh)).collect();
        let terms = |ids: &[TermId]| ids.iter().map(|&id| self.term(id)).collect::<Vec<_>>();
        let sums = Kernel::new(self.points, &self.axes, &terms(&rows), &terms(&fresh)).sums();
        let count = self.points.count() as f64;
        for (j, sums) in sums.chunks(rows.len() + fresh.len()).enumerate() {
            let entries = rows.iter().chain(&fresh[..=j]).zip(sums);
            self.entries.extend(entries.map(|(&s, sum)| (key(s, fresh[j]), sum / count)));
        }
    }

    /// The entries must be known.
    pub fn column(&self, known: &[TermId], id: TermId) -> Column {
        Column {
            cross: known.iter().map(|&s| self.entries[&key(s, id)]).collect(),
            own: self.entries[&key(id, id)],
            error: term_error(self.term(id), &self.axes),
            roundings: self.roundings,
        }
    }

    /// The relative error of an entry from its summation, after `more` further roundings.
    pub fn rounding(&self, more: usize) -> f64 {
        gamma(self.roundings + more)
    }
}

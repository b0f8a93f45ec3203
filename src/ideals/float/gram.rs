//! The float Gram matrix of the terms met so far, each entry summed when it is first needed.

use super::column::Column;
use super::rounding::{Axis, gamma, term_error};
use crate::ideals::scaling::FloatMap;
use crate::ideals::{Cloud, Scaling, Term};
use crate::refusal::Result;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(u32);

pub struct Gram<'a> {
    points: &'a dyn Cloud,
    axes: Vec<Axis>,
    terms: IndexSet<Term, FxBuildHasher>,
    /// Means of products, by the smaller and the larger term.
    entries: FxHashMap<(TermId, TermId), f64>,
    remember: bool,
    roundings: usize,
}

fn key(s: TermId, t: TermId) -> (TermId, TermId) {
    (s.min(t), s.max(t))
}

impl<'a> Gram<'a> {
    pub fn new(points: &'a dyn Cloud, scaling: &Scaling, remember: bool) -> Self {
        let axis = |(feature, range)| Axis::new(scaling.affine(feature), range);
        Self {
            points,
            axes: points.ranges().iter().enumerate().map(axis).collect(),
            terms: IndexSet::default(),
            entries: FxHashMap::default(),
            remember,
            // One more for the division by the number of points.
            roundings: points.roundings() + 1,
        }
    }

    pub fn id(&mut self, term: &Term) -> TermId {
        TermId(self.terms.insert_full(term.clone()).0 as u32)
    }

    fn term(&self, id: TermId) -> &Term {
        &self.terms[id.0 as usize]
    }

    /// Makes known each entry of a term of `batch` with itself, an earlier one, or one of `known`.
    pub fn sum_missing(&mut self, known: &[TermId], batch: &[TermId]) -> Result<()> {
        if !self.remember {
            self.entries.clear();
        }
        let lacks =
            |s: TermId, others: &[TermId]| others.iter().any(|&t| !self.entries.contains_key(&key(s, t)));
        let is_fresh = |&j: &usize| lacks(batch[j], known) || lacks(batch[j], &batch[..=j]);
        let fresh: Vec<TermId> = (0..batch.len()).filter(is_fresh).map(|j| batch[j]).collect();
        if fresh.is_empty() {
            return Ok(());
        }
        let others = known.iter().chain(batch.iter().filter(|id| !fresh.contains(id)));
        let rows: Vec<TermId> = others.copied().filter(|&s| lacks(s, &fresh)).collect();
        let terms = |ids: &[TermId]| ids.iter().map(|&id| self.term(id)).collect::<Vec<_>>();
        let means = self.means(&terms(&rows), &terms(&fresh))?;
        for (j, means) in means.chunks(rows.len() + fresh.len()).enumerate() {
            let entries = rows.iter().chain(&fresh[..=j]).zip(means);
            self.entries.extend(entries.map(|(&s, &mean)| (key(s, fresh[j]), mean)));
        }
        Ok(())
    }

    /// Entries that are not kept, laid out as by [`Cloud::float_sums`].
    pub fn means(&self, known: &[&Term], fresh: &[&Term]) -> Result<Vec<f64>> {
        let maps: Vec<FloatMap> = self.axes.iter().map(|axis| axis.map).collect();
        let count = self.points.count() as f64;
        Ok(self.points.float_sums(&maps, known, fresh)?.into_iter().map(|sum| sum / count).collect())
    }

    /// At every point, the term's float value is within this of its true value.
    pub fn term_error(&self, term: &Term) -> f64 {
        term_error(term, &self.axes)
    }

    /// The entries must be known.
    pub fn column(&self, known: &[TermId], id: TermId) -> Column {
        Column {
            cross: known.iter().map(|&s| self.entries[&key(s, id)]).collect(),
            own: self.entries[&key(id, id)],
            error: self.term_error(self.term(id)),
            roundings: self.roundings,
        }
    }

    /// The relative error of an entry from its summation, after `more` further roundings.
    pub fn rounding(&self, more: usize) -> f64 {
        gamma(self.roundings + more)
    }
}

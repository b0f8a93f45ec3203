//! Sums over the points of products of two terms. Equal products are summed once.

use super::border::Term;
use super::points::Sample;
use crate::number::product_cost;
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_traits::Zero;
use std::collections::BTreeMap;
use std::ops::Index;

#[derive(Clone, Copy)]
pub struct TermId(usize);

#[derive(Clone, Copy)]
pub struct MomentId(usize);

/// The sums that are wanted.
pub struct Moments {
    terms: Vec<Term>,
    /// For each moment, two terms whose product it sums.
    pairs: Vec<(TermId, TermId)>,
    known: BTreeMap<Term, MomentId>,
    distinct_points: f64,
    /// The length of each coordinate's longest numerator.
    bits: Vec<u64>,
}

/// Each moment's sum over the points, of their numerators.
pub struct Sums(Vec<BigInt>);

impl Index<MomentId> for Sums {
    type Output = BigInt;

    fn index(&self, moment: MomentId) -> &BigInt {
        &self.0[moment.0]
    }
}

impl Moments {
    pub fn new(sample: &Sample) -> Self {
        let mut bits = Vec::new();
        for point in sample.0.keys() {
            bits.resize(point.len(), 0);
            bits.iter_mut().zip(point).for_each(|(most, coordinate)| *most = coordinate.bits().max(*most));
        }
        let (terms, pairs, known) = Default::default();
        Self { terms, pairs, known, distinct_points: sample.0.len() as f64, bits }
    }

    /// A bound on the length in words of the term's numerator at any point.
    pub fn words(&self, term: &Term) -> f64 {
        1.0 + term.factors().iter().map(|&variable| self.bits[variable] as f64).sum::<f64>() / 64.0
    }

    /// Pays for working the term out at every point.
    pub fn term(&mut self, term: &Term, meter: &Meter) -> Checked<TermId> {
        let (length, degree) = (self.words(term), term.factors().len() as f64);
        meter
            .spend(self.distinct_points * (degree + 1.0) * product_cost(length, length / degree.max(1.0)))?;
        meter.hold(2.0 * length + degree)?;
        self.terms.push(term.clone());
        Ok(TermId(self.terms.len() - 1))
    }

    /// Pays for the sum of the two terms' product, unless it is wanted already.
    pub fn product(&mut self, left: TermId, right: TermId, meter: &Meter) -> Checked<MomentId> {
        let (a, b) = (&self.terms[left.0], &self.terms[right.0]);
        let product = a.times(b);
        meter.spend(200 + 20 * product.factors().len())?;
        if let Some(moment) = self.known.get(&product) {
            return Ok(*moment);
        }
        meter.spend(self.distinct_points * product_cost(self.words(a), self.words(b)))?;
        meter.hold(self.words(&product) + product.factors().len() as f64 + 12.0)?;
        let moment = MomentId(self.pairs.len());
        self.pairs.push((left, right));
        self.known.insert(product, moment);
        Ok(moment)
    }

    pub fn sums(&self, sample: &Sample, meter: &Meter) -> Checked<Sums> {
        let mut sums = vec![BigInt::zero(); self.pairs.len()];
        for (point, &count) in &sample.0 {
            let values: Vec<BigInt> = self.terms.iter().map(|term| term.at(point)).collect();
            let weighted: Vec<BigInt> = values.iter().map(|value| value * count).collect();
            for (sum, (left, right)) in sums.iter_mut().zip(&self.pairs) {
                meter.note(40.0 + values[right.0].bits() as f64)?;
                *sum += &weighted[left.0] * &values[right.0];
            }
        }
        Ok(Sums(sums))
    }
}

//! Exact sums of monomials over the scaled points. Every Gram entry is one of them.

use crate::ideals::{Scaling, Subset, Term};
use crate::numeric::{Integer, Rational, over_common_denominator};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A scaled feature: an integer for each point, over one positive denominator.
struct Feature {
    numerators: Vec<Integer>,
    denominator: Integer,
}

pub struct Moments<'a> {
    points: &'a Subset<'a>,
    scaling: &'a Scaling,
    /// Empty until the first sum is asked for.
    features: Vec<Feature>,
    known: FxHashMap<Term, Integer>,
}

impl<'a> Moments<'a> {
    pub fn new(points: &'a Subset<'a>, scaling: &'a Scaling) -> Self {
        Self { points, scaling, features: Vec::new(), known: FxHashMap::default() }
    }

    pub fn count(&self) -> usize {
        self.points.count()
    }

    /// For each of `terms`, the sum of its product with `term`, times the denominators of both.
    pub fn sums(&mut self, terms: &[Term], term: &Term) -> Vec<Integer> {
        self.scale_features();
        let products: Vec<Term> = terms.iter().map(|other| other.times(term)).collect();
        let missing = products.par_iter().filter(|product| !self.known.contains_key(product));
        let summed: Vec<_> = missing.map(|product| (product.clone(), self.sum(product))).collect();
        self.known.extend(summed);
        products.iter().map(|product| self.known[product].clone()).collect()
    }

    /// The term's value at each point is an integer over this.
    pub fn denominator(&mut self, term: &Term) -> Integer {
        self.scale_features();
        term.factors().map(|feature| &self.features[feature].denominator).product()
    }

    fn scale_features(&mut self) {
        if self.features.is_empty() {
            self.features =
                (0..self.points.features()).into_par_iter().map(|feature| self.scaled(feature)).collect();
        }
    }

    fn scaled(&self, feature: usize) -> Feature {
        let (low, factor) = self.scaling.affine(feature);
        let values = (0..self.count()).map(|point| self.points.exact(point, feature));
        let (mut numerators, common) =
            over_common_denominator(&values.chain([low.clone()]).collect::<Vec<_>>());
        let shift = numerators.pop().unwrap_or_default();
        let (stretch, denominator) = (factor / Rational::from(common)).into_numerator_and_denominator();
        let stretch = Integer::from(stretch);
        numerators.iter_mut().for_each(|x| *x = (&*x - &shift) * &stretch);
        Feature { numerators, denominator: denominator.into() }
    }

    /// Stays in machine words for as long as they hold the products.
    fn sum(&self, term: &Term) -> Integer {
        let factors: Vec<&[Integer]> =
            term.factors().map(|feature| &self.features[feature].numerators[..]).collect();
        let (mut total, mut small_total) = (Integer::from(0), 0i128);
        for point in 0..self.count() {
            let (mut small, mut large) = (1i128, None::<Integer>);
            for factor in factors.iter().map(|values| &values[point]) {
                match i64::try_from(factor).ok().and_then(|factor| small.checked_mul(factor.into())) {
                    Some(product) => small = product,
                    None => {
                        let part = Integer::from(std::mem::replace(&mut small, 1)) * factor;
                        large = Some(if let Some(large) = large { large * part } else { part });
                    }
                }
            }
            match (large, small_total.checked_add(small)) {
                (Some(large), _) => total += large * Integer::from(small),
                (None, Some(sum)) => small_total = sum,
                (None, None) => total += Integer::from(std::mem::replace(&mut small_total, small)),
            }
        }
        total + Integer::from(small_total)
    }
}

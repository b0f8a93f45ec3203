//! Scaled points in memory, as integers.

use crate::ideals::cloud::IntegerCloud;
use crate::ideals::{Scaling, Subset, Term};
use crate::numeric::{Integer, Rational, over_common_denominator};
use crate::refusal::Result;
use rayon::prelude::*;

/// A scaled feature: an integer for each point, over one positive denominator.
struct Feature {
    numerators: Vec<Integer>,
    denominator: Integer,
}

pub struct IntegerPoints {
    count: usize,
    features: Vec<Feature>,
}

impl IntegerCloud for IntegerPoints {
    fn denominator(&self, feature: usize) -> &Integer {
        &self.features[feature].denominator
    }

    fn sums(&self, terms: &[Term]) -> Result<Vec<Integer>> {
        Ok(terms.par_iter().map(|term| self.sum(term)).collect())
    }
}

impl IntegerPoints {
    pub fn new(points: &Subset, scaling: &Scaling) -> Self {
        let features = (0..points.features()).into_par_iter().map(|j| Self::scaled(points, scaling, j));
        Self { count: points.count(), features: features.collect() }
    }

    fn scaled(points: &Subset, scaling: &Scaling, feature: usize) -> Feature {
        let (low, factor) = scaling.affine(feature);
        let values = (0..points.count()).map(|point| points.exact(point, feature));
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
        for point in 0..self.count {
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

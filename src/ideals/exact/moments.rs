//! Exact sums of monomials over the scaled points. Every Gram entry is one of them.

use crate::ideals::cloud::IntegerCloud;
use crate::ideals::{Cloud, Scaling, Term};
use crate::numeric::Integer;
use crate::refusal::Result;
use rustc_hash::FxHashMap;

pub struct Moments<'a> {
    points: &'a dyn Cloud,
    scaling: &'a Scaling,
    /// Made when the first sum is asked for.
    integers: Option<Box<dyn IntegerCloud + 'a>>,
    known: FxHashMap<Term, Integer>,
}

impl<'a> Moments<'a> {
    pub fn new(points: &'a dyn Cloud, scaling: &'a Scaling) -> Self {
        Self { points, scaling, integers: None, known: FxHashMap::default() }
    }

    pub fn count(&self) -> usize {
        self.points.count()
    }

    /// For each of `terms`, the sum of its product with `term`, times the denominators of both.
    pub fn sums(&mut self, terms: &[Term], term: &Term) -> Result<Vec<Integer>> {
        let products: Vec<Term> = terms.iter().map(|other| other.times(term)).collect();
        let missing: Vec<Term> =
            products.iter().filter(|term| !self.known.contains_key(term)).cloned().collect();
        if !missing.is_empty() {
            let sums = self.integers()?.sums(&missing)?;
            self.known.extend(missing.into_iter().zip(sums));
        }
        Ok(products.iter().map(|product| self.known[product].clone()).collect())
    }

    /// The term's value at each point is an integer over this.
    pub fn denominator(&mut self, term: &Term) -> Result<Integer> {
        Ok(self.integers()?.term_denominator(term))
    }

    fn integers(&mut self) -> Result<&(dyn IntegerCloud + 'a)> {
        let integers = self.integers.take().map_or_else(|| self.points.in_integers(self.scaling), Ok)?;
        Ok(&**self.integers.insert(integers))
    }
}

//! Products of atoms, and their degrees.

use super::{AtomId, Exponent, Graph, Heading, ProductId};
use crate::numeric::Natural;
use malachite::base::num::arithmetic::traits::AddMulAssign;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::ops::Range;

/// An atom and its non-zero exponent. Lists of them ascend by atom.
pub type Factor = (AtomId, Exponent);
pub type Factors = SmallVec<[Factor; 6]>;

/// Bounds on the degrees, in the parameters, of a numerator and a denominator. Lowest terms only cancel,
/// so they bound the degrees there too.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    pub above: Natural,
    pub below: Natural,
}

pub(super) struct Product {
    /// Places in the graph's list of factors.
    factors: Range<usize>,
    weights: Weights,
}

fn heading(factors: &[Factor]) -> Heading {
    Heading::of(factors, factors.last().map_or(0, |newest| newest.0.index()))
}

/// The product whose exponent of each atom is `rule` of its exponents in `left` and `right`.
#[inline]
pub fn combine(
    mut left: &[Factor],
    mut right: &[Factor],
    rule: impl Fn(&Exponent, &Exponent) -> Exponent,
) -> Factors {
    let mut combined = Factors::new();
    loop {
        let order = match (left.first(), right.first()) {
            (Some(a), Some(b)) => a.0.cmp(&b.0),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => return combined,
        };
        let (atom, exponent) = match order {
            Ordering::Less => (left[0].0, rule(&left[0].1, &Exponent::ZERO)),
            Ordering::Equal => (left[0].0, rule(&left[0].1, &right[0].1)),
            Ordering::Greater => (right[0].0, rule(&Exponent::ZERO, &right[0].1)),
        };
        (left, right) = (&left[usize::from(order.is_le())..], &right[usize::from(order.is_ge())..]);
        if exponent != 0u8 {
            combined.push((atom, exponent));
        }
    }
}

impl Graph {
    pub(super) fn product(&mut self, factors: &[Factor]) -> ProductId {
        self.work += factors.len() as u64;
        let heading = heading(factors);
        if let Some(known) = self.known_product(heading, factors) {
            return known;
        }
        let mut weights = Weights::default();
        for (atom, exponent) in factors {
            let side = if *exponent > 0u8 { &mut weights.above } else { &mut weights.below };
            side.add_mul_assign(&self.atoms[atom.index()].degree, &exponent.size());
        }
        let words = factors.iter().map(|factor| factor.1.bits().div_ceil(64));
        let words = words.chain([weights.above.limb_count(), weights.below.limb_count()]);
        self.stored_factors += factors.len() + words.map(|words| words / 4).sum::<u64>() as usize;
        self.catalogues.products.file(heading, self.products.len());
        let start = self.factors.len();
        self.factors.extend_from_slice(factors);
        self.products.push(Product { factors: start..self.factors.len(), weights });
        ProductId(self.products.len() as u32 - 1)
    }

    fn known_product(&self, heading: Heading, factors: &[Factor]) -> Option<ProductId> {
        let product = |place: usize| ProductId(place as u32);
        self.catalogues.products.find(heading, |place| self.factors(product(place)) == factors).map(product)
    }

    /// The product that is `atom` alone, if there is one yet.
    pub fn product_of_atom(&self, atom: AtomId) -> Option<ProductId> {
        let alone = [(atom, Exponent::ONE)];
        self.known_product(heading(&alone), &alone)
    }

    pub fn factors(&self, product: ProductId) -> &[Factor] {
        &self.factors[self.products[product.index()].factors.clone()]
    }

    pub fn weights(&self, product: ProductId) -> &Weights {
        &self.products[product.index()].weights
    }

    /// The true degree in the parameters is no larger.
    pub fn degree(&self, product: ProductId) -> &Natural {
        let Weights { above, below } = self.weights(product);
        above.max(below)
    }

    pub fn may_depend_on_parameters(&self, product: ProductId) -> bool {
        *self.degree(product) != 0u8
    }

    /// Wherever a run computes `product`, it has the sign of a polynomial of at most this degree. An odd
    /// power has the sign of its atom, an even one that of its square, and an even one below the line is positive.
    pub fn sign_degree(&self, product: ProductId) -> Natural {
        self.weighted(product, |exponent| match exponent {
            odd if odd.is_odd() => 1,
            even if *even > 0u8 => 2,
            _ => 0,
        })
    }

    /// Wherever a run computes `product`, it is 0 exactly where a polynomial of at most this degree is.
    pub fn zero_degree(&self, product: ProductId) -> Natural {
        self.weighted(product, |exponent| u8::from(*exponent > 0u8))
    }

    fn weighted(&self, product: ProductId, weight: impl Fn(&Exponent) -> u8) -> Natural {
        let term =
            |(atom, exponent): &Factor| &self.atoms[atom.index()].degree * Natural::from(weight(exponent));
        self.factors(product).iter().map(term).sum()
    }

    /// How many polynomials' signs fix a predicate's: its numerator, and its denominator if that may vary.
    pub fn polynomials(&self, predicate: ProductId) -> usize {
        1 + usize::from(self.weights(predicate).below != 0u8)
    }
}

//! Products of atoms, and their degrees.

use super::{AtomId, Graph, ProductId};
use crate::numeric::{Integer, Natural};
use malachite::base::num::arithmetic::traits::{AddMulAssign, Parity};
use smallvec::SmallVec;

/// An atom and its non-zero exponent. Lists of them ascend by atom.
pub type Factor = (AtomId, Integer);
pub type Factors = SmallVec<[Factor; 6]>;

/// Bounds on the degrees, in the parameters, of a numerator and a denominator. Lowest terms only cancel,
/// so they bound the degrees there too.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    pub above: Natural,
    pub below: Natural,
}

/// The product whose exponent of each atom is `rule` of its exponents in `left` and `right`.
pub fn combine(left: &[Factor], right: &[Factor], rule: impl Fn(&Integer, &Integer) -> Integer) -> Factors {
    let (mut left, mut right) = (left.iter().peekable(), right.iter().peekable());
    let (zero, mut combined) = (Integer::from(0), Factors::new());
    while let Some(atom) = [left.peek(), right.peek()].into_iter().flatten().map(|factor| factor.0).min() {
        let [a, b] = [&mut left, &mut right]
            .map(|side| side.next_if(|factor| factor.0 == atom).map_or(&zero, |factor| &factor.1));
        let exponent = rule(a, b);
        if exponent != 0u8 {
            combined.push((atom, exponent));
        }
    }
    combined
}

impl Graph {
    pub(super) fn product(&mut self, factors: &[Factor]) -> ProductId {
        self.work += factors.len() as u64;
        if let Some(index) = self.products.get_index_of(factors) {
            return ProductId(index as u32);
        }
        let mut weights = Weights::default();
        for (atom, exponent) in factors {
            let side = if *exponent > 0u8 { &mut weights.above } else { &mut weights.below };
            side.add_mul_assign(&self.atoms[atom.index()].degree, exponent.unsigned_abs_ref());
        }
        let long_numbers =
            factors.iter().map(|factor| factor.1.unsigned_abs_ref()).chain([&weights.above, &weights.below]);
        let extra_words: u64 = long_numbers.map(|number| number.limb_count() / 4).sum();
        self.stored_factors += factors.len() + extra_words as usize;
        ProductId(self.products.insert_full(factors.into(), weights).0 as u32)
    }

    /// The product that is `atom` alone, if there is one yet.
    pub fn product_of_atom(&self, atom: AtomId) -> Option<ProductId> {
        self.products.get_index_of(&[(atom, Integer::from(1))][..]).map(|index| ProductId(index as u32))
    }

    pub fn factors(&self, product: ProductId) -> &[Factor] {
        self.products.get_index(product.index()).map_or(&[], |(factors, _)| factors)
    }

    pub fn weights(&self, product: ProductId) -> &Weights {
        &self.products[product.index()]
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
            odd if odd.odd() => 1,
            even if *even > 0u8 => 2,
            _ => 0,
        })
    }

    /// Wherever a run computes `product`, it is 0 exactly where a polynomial of at most this degree is.
    pub fn zero_degree(&self, product: ProductId) -> Natural {
        self.weighted(product, |exponent| u8::from(*exponent > 0u8))
    }

    fn weighted(&self, product: ProductId, weight: impl Fn(&Integer) -> u8) -> Natural {
        let term =
            |(atom, exponent): &Factor| &self.atoms[atom.index()].degree * Natural::from(weight(exponent));
        self.factors(product).iter().map(term).sum()
    }

    /// How many polynomials' signs fix a predicate's: its numerator, and its denominator if that may vary.
    pub fn polynomials(&self, predicate: ProductId) -> usize {
        1 + usize::from(self.weights(predicate).below != 0u8)
    }
}

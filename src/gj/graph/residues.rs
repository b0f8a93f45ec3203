//! The values of atoms at many points at once, modulo a prime.

use super::{AtomId, Factor, Graph, ProductId};
use crate::numeric::{Integer, PrimeField};
use malachite::base::num::logic::traits::SignificantBits;
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

/// Every atom of a predicate is taken at three points, and only some at more.
type Values = SmallVec<[u64; 3]>;

pub struct Residues<'g, V> {
    graph: &'g Graph,
    field: PrimeField,
    /// From a variable and the number of a point to its value there.
    variable: V,
    /// For each atom, its values at the first few points.
    values: Vec<Values>,
    /// Multiplications so far.
    pub work: u64,
    /// Residues held.
    pub stored: usize,
}

impl<'g, V: Fn(usize, usize) -> u64> Residues<'g, V> {
    pub fn new(graph: &'g Graph, field: PrimeField, variable: V) -> Self {
        Self { graph, field, variable, values: vec![Values::new(); graph.atoms.len()], work: 0, stored: 0 }
    }

    /// The numerator and the denominator of `product`, as they stand, at the first `points` points.
    /// `None` if that would hold more than `most_stored` residues in all.
    pub fn fraction(
        &mut self,
        product: ProductId,
        points: usize,
        most_stored: usize,
    ) -> Option<[Vec<u64>; 2]> {
        let factors = self.graph.factors(product);
        let mut pending: Vec<AtomId> = factors.iter().map(|factor| factor.0).collect();
        while let Some(&atom) = pending.last() {
            let (have, waiting) = (self.values[atom.index()].len(), pending.len());
            if have < points {
                self.graph.for_each_part(atom, |part| {
                    pending.extend((self.values[part.index()].len() < points).then_some(part))
                });
                if pending.len() > waiting {
                    continue;
                }
                if self.stored + points - have > most_stored {
                    return None;
                }
                self.stored += points - have;
                let more = self.evaluate(atom, have..points);
                match &mut self.values[atom.index()] {
                    values if values.is_empty() => *values = more,
                    values => values.extend_from_slice(&more),
                }
            }
            pending.pop();
        }
        let one = Integer::from(1);
        Some([true, false].map(|above| {
            let side = factors.iter().filter(|factor| (factor.1 > 0u8) == above);
            self.term(&one, side, 0..points).into_vec()
        }))
    }

    fn evaluate(&mut self, atom: AtomId, points: Range<usize>) -> Values {
        let (graph, field) = (self.graph, self.field);
        if let Some(variable) = graph.as_variable(atom) {
            return points.map(|point| (self.variable)(variable, point)).collect();
        }
        let add = |mut total: Values, term: Values| {
            total.iter_mut().zip(term.iter()).for_each(|(total, &term)| *total = field.add(*total, term));
            total
        };
        let total = match graph.sum(atom) {
            Some(sum) => (sum.terms.iter())
                .map(|(coefficient, product)| {
                    self.term(coefficient, graph.factors(*product).iter(), points.clone())
                })
                .reduce(add),
            None => (graph.polynomial(atom).into_iter().flat_map(|polynomial| polynomial.terms()))
                .map(|(monomial, coefficient)| {
                    let powers: Vec<Factor> =
                        monomial.iter().map(|&(variable, power)| (AtomId(variable), power.into())).collect();
                    self.term(coefficient, powers.iter(), points.clone())
                })
                .reduce(add),
        };
        total.unwrap_or_else(|| smallvec![0; points.len()])
    }

    fn term<'f>(
        &mut self,
        coefficient: &Integer,
        powers: impl Iterator<Item = &'f Factor>,
        points: Range<usize>,
    ) -> Values {
        let mut powers = powers.peekable();
        let mut product = match powers.next_if(|(_, exponent)| *coefficient == 1u8 && exponent.bits() == 1) {
            Some((atom, _)) => Values::from_slice(&self.values[atom.index()][points.clone()]),
            None => smallvec![self.field.reduce(coefficient); points.len()],
        };
        self.work += points.len() as u64 + 16;
        for (atom, exponent) in powers {
            self.field.multiply_by_powers(
                &mut product,
                &self.values[atom.index()][points.clone()],
                &exponent.size(),
            );
            self.work += points.len() as u64 * (2 * exponent.bits() - 1);
        }
        product
    }
}

/// Bounds on a polynomial's total degree in all variables, and on log₂ of its coefficients' ℓ1 norm.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub degree: f64,
    pub bits: f64,
}

impl Graph {
    /// The atoms that a sum or a written polynomial is made of.
    pub fn for_each_part(&self, atom: AtomId, mut visit: impl FnMut(AtomId)) {
        if let Some(sum) = self.sum(atom) {
            sum.terms
                .iter()
                .flat_map(|(_, product)| self.factors(*product))
                .for_each(|factor| visit(factor.0));
        } else if let (None, Some(polynomial)) = (self.as_variable(atom), self.polynomial(atom)) {
            polynomial.terms().iter().flat_map(|term| &term.0).for_each(|power| visit(AtomId(power.0)));
        }
    }

    /// The extent of each atom.
    pub fn extents(&self) -> Vec<Extent> {
        let mut extents: Vec<Extent> = Vec::with_capacity(self.atoms.len());
        for atom in (0..self.atoms.len() as u32).map(AtomId) {
            let mut extent = Extent::default();
            if let Some(polynomial) = self.polynomial(atom) {
                let bits = polynomial.bits() + u64::from(polynomial.terms().len().max(1).ilog2()) + 1;
                extent = Extent { degree: polynomial.degree(|_| true) as f64, bits: bits as f64 };
            }
            for (coefficient, product) in self.sum(atom).into_iter().flat_map(|sum| &sum.terms) {
                let term = self.extent(*product, &extents);
                extent.degree = extent.degree.max(term.degree);
                extent.bits = extent.bits.max(term.bits + coefficient.significant_bits() as f64 + 1.0);
            }
            extents.push(extent);
        }
        extents
    }

    /// The extent of a product's numerator times its denominator. It may be infinite.
    pub fn extent(&self, product: ProductId, atoms: &[Extent]) -> Extent {
        self.factors(product).iter().fold(Extent::default(), |all, (atom, exponent)| {
            let times = u64::try_from(&exponent.size()).map_or(f64::MAX, |times| times as f64);
            let Extent { degree, bits } = atoms[atom.index()];
            Extent { degree: all.degree + times * degree, bits: all.bits + times * bits }
        })
    }
}

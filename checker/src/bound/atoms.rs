//! Atoms and their products. An atom is a polynomial, with a bound on its degree in the parameters.

use super::ids::{AtomId, Id, List, ProductId};
use super::polynomial::{Factors, Polynomial};
use crate::number::words;
use crate::{Checked, Meter, wrong};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub enum Body {
    /// One of the program's, or the result of a call.
    Variable,
    Written(Polynomial),
    /// The first product plus this multiple of the second. They have no negative exponent.
    Sum([ProductId; 2], BigRational),
}

struct Atom {
    degree: BigInt,
    body: Body,
}

/// Bounds on the degrees of a product's numerator and denominator.
#[derive(Default)]
pub struct Weights {
    pub above: BigInt,
    pub below: BigInt,
}

struct Product {
    factors: Rc<Factors>,
    weights: Weights,
}

#[derive(Default)]
pub struct Atoms {
    variables: usize,
    atoms: List<AtomId, Atom>,
    products: List<ProductId, Product>,
    product_ids: HashMap<Rc<Factors>, ProductId>,
}

impl Atoms {
    /// Rule: a parameter has degree 1, and an input has degree 0. So have a call on parameters and a free call.
    pub fn new(is_parameter: impl Iterator<Item = bool>, meter: &Meter) -> Checked<Self> {
        let mut atoms = Self::default();
        for is_parameter in is_parameter {
            meter.hold(8)?;
            atoms.atoms.push(Atom { degree: u8::from(is_parameter).into(), body: Body::Variable });
        }
        atoms.variables = atoms.atoms.len();
        atoms.product(Factors::default(), meter)?;
        Ok(atoms)
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Rule: a written polynomial has the largest degree of its terms.
    pub fn add_written(&mut self, polynomial: Polynomial) {
        let degree = polynomial.monomials().map(|monomial| self.weigh(monomial).above).max();
        self.atoms.push(Atom { degree: degree.unwrap_or_default(), body: Body::Written(polynomial) });
    }

    /// Rule: a sum of two polynomials has at most the larger of their degrees.
    pub fn add_sum(
        &mut self,
        u: ProductId,
        ratio: BigRational,
        v: ProductId,
        meter: &Meter,
    ) -> Checked<AtomId> {
        meter.hold(words(self.degree(u)) + words(self.degree(v)))?;
        let degree = self.degree(u).max(self.degree(v)).clone();
        Ok(self.atoms.push(Atom { degree, body: Body::Sum([u, v], ratio) }))
    }

    /// Equal products get one id.
    pub fn product(&mut self, factors: Factors, meter: &Meter) -> Checked<ProductId> {
        if let Some(&known) = self.product_ids.get(&factors) {
            return Ok(known);
        }
        meter.spend(
            factors.iter().map(|(atom, power)| words(power) * words(&self.atoms[*atom].degree)).sum::<f64>(),
        )?;
        let weights = self.weigh(&factors);
        meter.hold(factors.size() + words(&weights.above) + words(&weights.below))?;
        // A copy has no spare capacity.
        let factors = Rc::new(factors.clone());
        let id = self.products.push(Product { factors: factors.clone(), weights });
        self.product_ids.insert(factors, id);
        Ok(id)
    }

    /// Rule: the degree above the line, or below it, is at most its atoms' degrees times their exponents.
    fn weigh(&self, factors: &Factors) -> Weights {
        let mut weights = Weights::default();
        for (atom, exponent) in factors.iter() {
            let side = if exponent.is_positive() { &mut weights.above } else { &mut weights.below };
            *side += exponent.abs() * &self.atoms[*atom].degree;
        }
        weights
    }

    pub fn factors(&self, product: ProductId) -> &Factors {
        &self.products[product].factors
    }

    pub fn weights(&self, product: ProductId) -> &Weights {
        &self.products[product].weights
    }

    pub fn body(&self, atom: AtomId) -> &Body {
        &self.atoms[atom].body
    }

    pub fn atom_degree(&self, atom: AtomId) -> &BigInt {
        &self.atoms[atom].degree
    }

    pub fn degree(&self, product: ProductId) -> &BigInt {
        let Weights { above, below } = self.weights(product);
        above.max(below)
    }

    /// Whether it surely depends on no parameter.
    pub fn is_free(&self, product: ProductId) -> bool {
        self.degree(product).is_zero()
    }

    /// `scale` times `factors`, multiplied out. `scale` is not zero, and the exponents are positive.
    pub fn expanded(&self, scale: &BigInt, factors: &Factors, meter: &Meter) -> Checked<Polynomial> {
        let mut product = Polynomial::term(factors.monomial(self.variables), scale.clone());
        for (atom, exponent) in factors.iter().filter(|(atom, _)| atom.place() >= self.variables) {
            let Ok(Atom { body: Body::Written(base), .. }) = self.atoms.get(*atom) else {
                return wrong(format!("atom {atom} is no written polynomial"));
            };
            // The product grows with each step, so a hopeless power is refused before the first.
            let steps = exponent.to_u64().unwrap_or(u64::MAX);
            meter.spend((steps as f64).powi(2))?;
            for _ in 0..steps {
                product = product.times(base, meter)?;
            }
        }
        Ok(product)
    }

    /// Rule: a product depends only on the variables of degree 1 that occur in its atoms. Each atom is visited once.
    pub fn parameters_in(&self, products: impl Iterator<Item = ProductId>) -> HashSet<AtomId> {
        let atoms_of = |factors: &Factors| factors.iter().map(|(atom, _)| *atom).collect::<Vec<_>>();
        let mut pending: Vec<AtomId> = products.flat_map(|product| atoms_of(self.factors(product))).collect();
        let (mut is_seen, mut parameters) = (self.atoms.each(false), HashSet::new());
        while let Some(id) = pending.pop() {
            if is_seen[id] || self.atoms[id].degree.is_zero() {
                continue;
            }
            is_seen[id] = true;
            match &self.atoms[id].body {
                Body::Variable => parameters.extend([id]),
                Body::Written(polynomial) => pending.extend(polynomial.monomials().flat_map(atoms_of)),
                Body::Sum(terms, _) => {
                    pending.extend(terms.iter().flat_map(|&term| atoms_of(self.factors(term))))
                }
            }
        }
        parameters
    }
}

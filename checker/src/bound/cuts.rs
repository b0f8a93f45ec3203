//! From the tests of a predicate to the cuts that decide them. docs/reference/bounds.md has the proof.

use super::atoms::Atoms;
use super::evidence::Domain;
use super::ids::{AtomId, ProductId};
use super::signs::Signs;
use crate::patterns::{Cuts, Patterns};
use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use std::collections::{BTreeMap, HashMap, HashSet};

/// What the tests of one predicate P ask.
#[derive(Clone, Copy, Default)]
pub struct Questions {
    /// P ≥ 0?
    at_least: bool,
    /// P > 0?
    above: bool,
    /// P = 0?
    zero: bool,
}

/// Bounds on the degrees of two polynomials, wherever a run computes the predicate.
pub struct Degrees {
    /// One that has the predicate's sign.
    sign: BigUint,
    /// One that is 0 exactly where the predicate is.
    zero: BigUint,
}

impl Degrees {
    /// Rule: for the sign, an atom counts once if its exponent is odd, twice if that is even and positive, and
    /// not at all if it is even and negative. For the zeros, each atom above the line counts once.
    pub fn of(predicate: ProductId, atoms: &Atoms) -> Self {
        let (mut sign, mut zero) = (BigInt::ZERO, BigInt::ZERO);
        for (atom, exponent) in atoms.factors(predicate).iter() {
            let (degree, is_odd) = (atoms.atom_degree(*atom), exponent.bit(0));
            if is_odd {
                sign += degree;
            } else if exponent.is_positive() {
                sign += degree * 2u8;
            }
            if exponent.is_positive() {
                zero += degree;
            }
        }
        Self { sign: sign.into_parts().1, zero: zero.into_parts().1 }
    }
}

impl Questions {
    /// Adds a test that holds at these signs of P, and fails at the others.
    pub fn ask(&mut self, passing: Signs) {
        if passing.negative == passing.positive {
            self.zero = true;
        } else if passing.zero == passing.positive {
            self.at_least = true;
        } else {
            self.above = true;
        }
    }

    /// Rule: one one-sided question is one cut. Anything else is decided by "h ≥ 0" and "h > 0" together.
    pub fn add_cuts(self, degrees: &Degrees, cuts: &mut Cuts) {
        match (self.at_least, self.above, self.zero) {
            (true, false, false) | (false, true, false) => cuts.add(degrees.sign.clone(), 1u8),
            (false, false, _) => cuts.add(degrees.zero.clone(), 2u8),
            _ => cuts.add(degrees.sign.clone(), 2u8),
        }
    }
}

/// The parameters that a predicate may depend on. No other changes an answer.
pub struct Space {
    pub parameters: usize,
    /// How many of them have a finite domain of each size.
    finite: BTreeMap<u64, usize>,
}

impl Space {
    pub fn new(tested: &HashSet<AtomId>, domains: &[Domain]) -> Self {
        let domains: HashMap<AtomId, u64> =
            domains.iter().map(|one| (one.parameter, one.values.get())).collect();
        let mut finite = BTreeMap::new();
        for values in tested.iter().filter_map(|parameter| domains.get(parameter)) {
            *finite.entry(*values).or_default() += 1;
        }
        Self { parameters: tested.len(), finite }
    }

    /// Rule: a parameter with a finite domain may be taken as real, or be fixed at each of its values in turn.
    pub fn patterns(&self, cuts: &Cuts) -> Patterns {
        let as_real = Patterns::of(self.parameters, cuts.clone());
        if self.finite.is_empty() {
            return as_real;
        }
        let others = Patterns::of(self.parameters - self.finite.values().sum::<usize>(), cuts.clone());
        let values = self.finite.iter().map(|(&values, &count)| Patterns::constant(values, count));
        as_real.or(values.fold(others, Patterns::times))
    }
}

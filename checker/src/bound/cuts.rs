//! From the tests of a predicate to the cuts that decide them. docs/reference/bounds.md has the proof.

use super::atoms::Atoms;
use super::calls::Counting;
use super::evidence::Domain;
use super::ids::{AtomId, ProductId};
use super::signs::Signs;
use crate::patterns::{Chain, Cuts, Patterns};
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
    pub fn count(self) -> u8 {
        match (self.at_least, self.above, self.zero) {
            (true, false, false) | (false, true, false) => 1,
            _ => 2,
        }
    }

    /// Rule: if only "P = 0" is asked, h need only have the zeros of P.
    pub fn add_cuts(self, degrees: &Degrees, cuts: &mut Cuts) {
        let degree = if self.at_least || self.above { &degrees.sign } else { &degrees.zero };
        cuts.add(degree.clone(), self.count());
    }
}

/// The parameters that a predicate may depend on. No other changes an answer.
pub struct Space {
    pub parameters: usize,
    /// How many of them have a finite domain of each size.
    finite: BTreeMap<u64, usize>,
    /// If the predicates hold calls on parameters. `parameters` then counts new ones too.
    pub counting: Option<Counting>,
}

impl Space {
    pub fn new(tested: &HashSet<AtomId>, domains: &[Domain]) -> Self {
        let domains: HashMap<AtomId, u64> =
            domains.iter().map(|one| (one.parameter, one.values.get())).collect();
        let mut finite = BTreeMap::new();
        for values in tested.iter().filter_map(|parameter| domains.get(parameter)) {
            *finite.entry(*values).or_default() += 1;
        }
        Self { parameters: tested.len(), finite, counting: None }
    }

    /// For cuts that hold calls, in these parameters and `new` more.
    pub fn counted_by(self, counting: Counting, new: usize) -> Self {
        Self { parameters: self.parameters + new, counting: Some(counting), ..self }
    }

    /// Rule: a parameter with a finite domain may be taken as real, or be fixed at each of its values in turn.
    pub fn patterns(&self, cuts: &Cuts) -> Patterns {
        let as_real = self.in_reals(self.parameters, cuts);
        if self.finite.is_empty() {
            return as_real;
        }
        let others = self.in_reals(self.parameters - self.finite.values().sum::<usize>(), cuts);
        let values = self.finite.iter().map(|(&values, &count)| Patterns::constant(values, count));
        as_real.or(values.fold(others, Patterns::times))
    }

    fn in_reals(&self, parameters: usize, cuts: &Cuts) -> Patterns {
        match self.counting {
            Some(Counting::Zeros) if parameters == 1 => Patterns::of_zeros(cuts.total_degree()),
            Some(Counting::Chain { exponentials, roots }) => {
                let (exponentials, roots) = (exponentials.into(), roots.into());
                Patterns::of_chain(
                    parameters,
                    &Chain { cuts: cuts.count(), degree: cuts.degree(), exponentials, roots },
                )
            }
            _ => Patterns::of(parameters, cuts.clone()),
        }
    }
}

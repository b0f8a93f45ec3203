//! Which variables a product may depend on.

use super::{Atom, AtomId, Graph, ProductId};
use rustc_hash::FxHashSet;
use std::ops::{BitOr, BitOrAssign};

/// The kinds of variable that something may depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reads {
    pub parameters: bool,
    pub inputs: bool,
}

impl Reads {
    pub fn is_both(self) -> bool {
        self.parameters && self.inputs
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { parameters: self.parameters || other.parameters, inputs: self.inputs || other.inputs }
    }
}

impl BitOrAssign for Reads {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Atom {
    pub(super) fn reads(&self) -> Reads {
        Reads { parameters: self.degree != 0u8, inputs: self.has_inputs }
    }
}

impl Graph {
    pub fn atom_reads(&self, atom: AtomId) -> Reads {
        self.atoms[atom.index()].reads()
    }

    pub fn reads(&self, product: ProductId) -> Reads {
        self.factors(product)
            .iter()
            .map(|factor| self.atom_reads(factor.0))
            .fold(Reads::default(), BitOr::bitor)
    }

    /// The parameters that occur in any of `products`, which hold no call on parameters. None depends on another.
    pub fn parameters_in(&self, products: impl Iterator<Item = ProductId>) -> FxHashSet<usize> {
        let atoms_of = |product: ProductId| self.factors(product).iter().map(|factor| factor.0);
        let mut pending: Vec<AtomId> = products.flat_map(atoms_of).collect();
        let (mut is_seen, mut parameters) = (vec![false; self.atoms.len()], FxHashSet::default());
        let declared = self.is_parameter.iter().filter(|&&learned| learned).count();
        while let Some(atom) = pending.pop().filter(|_| parameters.len() < declared) {
            if std::mem::replace(&mut is_seen[atom.index()], true) || !self.atom_reads(atom).parameters {
                continue;
            }
            if let Some(sum) = self.sum(atom) {
                pending.extend(sum.terms.iter().flat_map(|term| atoms_of(term.1)));
            }
            let terms = self.polynomial(atom).into_iter().flat_map(|polynomial| polynomial.terms());
            let variables = terms.flat_map(|(monomial, _)| monomial).map(|power| power.0 as usize);
            parameters.extend(variables.filter(|&variable| self.is_parameter.get(variable) == Some(&true)));
        }
        parameters
    }
}

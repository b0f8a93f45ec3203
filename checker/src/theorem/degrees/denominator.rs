//! Denominators: products of atoms, with sizes as exponents.
//!
//! Fix an instance and a run. An *atom* is a polynomial in the parameters, not 0, with a *weight* that is at least
//! its degree. A node *has* the denominator D if each of its entries times D is a polynomial whose degree is at
//! most the weight of D. It then has every multiple of D too, and that weight bounds the degree of its entries.

use crate::theorem::graph::{Id, LoopId};
use crate::theorem::size::Size;
use num_bigint::BigUint;
use std::collections::BTreeMap;

/// Which polynomial an atom is. One that the run does not define is 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Polynomial {
    One,
    /// A divisor times its denominator. For a matrix, the product of these over its entries.
    Numerator(Id),
    /// The determinant of a matrix times its denominator.
    Determinant(Id),
    /// What the denominator of the side that a `choose` took has, beyond what both sides have.
    TakenSide(Id),
    /// What the passes so far have given to the group whose first member this is.
    Accumulated(Id),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Atom {
    pub polynomial: Polynomial,
    pub weight: Size,
    /// It may be another polynomial on each pass of this loop, and of those around it.
    pub home: Option<LoopId>,
}

/// No exponent and no weight is 0: an atom of weight 0 is a constant, and changes no degree.
#[derive(Clone, Default, PartialEq)]
pub struct Denominator(BTreeMap<Atom, Size>);

impl FromIterator<(Atom, Size)> for Denominator {
    fn from_iter<Powers: IntoIterator<Item = (Atom, Size)>>(powers: Powers) -> Self {
        Self(
            powers
                .into_iter()
                .filter(|(atom, exponent)| !atom.weight.is_zero() && !exponent.is_zero())
                .collect(),
        )
    }
}

impl From<Atom> for Denominator {
    fn from(atom: Atom) -> Self {
        [(atom, Size::one())].into_iter().collect()
    }
}

impl Denominator {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn symbols(&self) -> u64 {
        self.0.iter().map(|(atom, exponent)| atom.weight.symbols() + exponent.symbols()).sum()
    }

    pub fn weight(&self) -> Size {
        self.0.iter().fold(Size::zero(), |sum, (atom, exponent)| sum + atom.weight.clone() * exponent.clone())
    }

    pub fn exponent(&self, atom: &Atom) -> Size {
        self.0.get(atom).cloned().unwrap_or_else(Size::zero)
    }

    /// The product of those of its atoms that are `wanted`.
    pub fn only(&self, wanted: impl Fn(&Atom) -> bool) -> Self {
        self.0.clone().into_iter().filter(|(atom, _)| wanted(atom)).collect()
    }

    fn atom_by_atom(&self, other: &Self, exponent: impl Fn(Size, Size) -> Size) -> Self {
        let atoms = self.0.keys().chain(other.0.keys());
        atoms.map(|atom| (atom.clone(), exponent(self.exponent(atom), other.exponent(atom)))).collect()
    }

    pub fn times(&self, other: &Self) -> Self {
        self.atom_by_atom(other, |a, b| a + b)
    }

    pub fn power(&self, exponent: &Size) -> Self {
        self.0.iter().map(|(atom, own)| (atom.clone(), own.clone() * exponent.clone())).collect()
    }

    pub fn unbounded() -> Self {
        Atom { polynomial: Polynomial::One, weight: Size::Unbounded, home: None }.into()
    }

    pub fn common_multiple(&self, other: &Self) -> Self {
        self.atom_by_atom(other, Size::join)
    }

    /// Rule: a - (a - b) is at most a and at most b, coefficient by coefficient.
    pub fn common_divisor(&self, other: &Self) -> Self {
        self.atom_by_atom(other, |a, b| if a.is_bounded() { a.less(&a.less(&b)) } else { Size::zero() })
    }

    /// Something whose k-th power is a multiple of it.
    pub fn root(&self, k: &BigUint) -> Self {
        self.0.iter().map(|(atom, exponent)| (atom.clone(), exponent.divided_upwards(k))).collect()
    }

    /// Something that `other` can be multiplied by to become a multiple of it.
    pub fn beyond(&self, other: &Self) -> Self {
        self.atom_by_atom(
            other,
            |a, b| if b.is_bounded() && a.is_at_most(&b) { Size::zero() } else { a.less(&b) },
        )
    }
}

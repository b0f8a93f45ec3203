//! Products of atoms, with sizes as exponents.
//!
//! A node *has* a denominator if each entry times it is a polynomial of degree at most its weight.

use crate::gj::sizes::graph::{LoopId, NodeId};
use crate::gj::sizes::size::Size;
use crate::numeric::Natural;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The polynomial 1, of weight 1.
    One,
    /// A divisor times its denominator; for a matrix, the product of these over its entries.
    Divisor(NodeId),
    /// The determinant of a matrix times its denominator.
    Determinant(NodeId),
    /// What the side that a `choose` took does not share with the other.
    Side(NodeId),
    /// What the passes so far have added to the group of this carried value.
    Passes(NodeId),
}

/// A polynomial in the parameters, which is another on each pass of the loops that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Atom {
    pub origin: Origin,
    /// At least its degree.
    pub weight: Size,
    pub home: Option<LoopId>,
}

/// No exponent is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Denominator(BTreeMap<Atom, Size>);

impl Denominator {
    pub fn atom(origin: Origin, weight: Size, home: Option<LoopId>) -> Self {
        Self::of([(Atom { origin, weight, home }, Size::of(1))])
    }

    fn of(powers: impl IntoIterator<Item = (Atom, Size)>) -> Self {
        Self(
            powers
                .into_iter()
                .filter(|(atom, exponent)| !atom.weight.is_zero() && !exponent.is_zero())
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn weight(&self) -> Size {
        Size::sum(self.0.iter().map(|(atom, exponent)| atom.weight.times(exponent)))
    }

    pub fn exponent(&self, atom: &Atom) -> Size {
        self.0.get(atom).cloned().unwrap_or_else(|| Size::of(0))
    }

    pub fn part(&self, keep: impl Fn(&Atom) -> bool) -> Self {
        Self::of(
            self.0
                .iter()
                .filter(|(atom, _)| keep(atom))
                .map(|(atom, exponent)| (atom.clone(), exponent.clone())),
        )
    }

    fn combined(&self, other: &Self, combine: impl Fn(&Size, &Size) -> Size) -> Self {
        let atoms = self.0.keys().chain(other.0.keys().filter(|atom| !self.0.contains_key(atom)));
        Self::of(atoms.map(|atom| (atom.clone(), combine(&self.exponent(atom), &other.exponent(atom)))))
    }

    /// A multiple of both.
    pub fn join(&self, other: &Self) -> Self {
        self.combined(other, Size::join)
    }

    pub fn join_all(denominators: &[Self]) -> Self {
        denominators.iter().fold(Self::default(), |joined, next| joined.join(next))
    }

    pub fn times(&self, other: &Self) -> Self {
        self.combined(other, Size::plus)
    }

    pub fn power(&self, exponent: &Size) -> Self {
        Self::of(self.0.iter().map(|(atom, own)| (atom.clone(), own.times(exponent))))
    }

    /// One whose k-th power is a multiple of it.
    pub fn root(&self, k: &Natural) -> Self {
        Self::of(self.0.iter().map(|(atom, own)| (atom.clone(), own.share(k))))
    }

    /// What `other` must be multiplied by to be a multiple of it.
    pub fn beyond(&self, other: &Self) -> Self {
        self.combined(other, |own, theirs| {
            if theirs.is_bounded() && own.is_at_most(theirs) { Size::of(0) } else { own.less(theirs) }
        })
    }

    /// A divisor of both.
    pub fn shared_with(&self, other: &Self) -> Self {
        self.combined(
            other,
            |own, theirs| if own.is_bounded() { own.less(&own.less(theirs)) } else { Size::of(0) },
        )
    }
}

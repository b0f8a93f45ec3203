//! Products of atoms, and polynomials with integer coefficients. Equal ones are equal as lists.

use super::evidence::{Power, Term};
use super::ids::{AtomId, Id};
use crate::number::{integer, words};
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// Atoms in ascending order, each with a non-zero exponent. A monomial is one whose atoms are variables.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Factors<A = AtomId>(Vec<(A, BigInt)>);

/// Monomials in ascending order, each with a non-zero coefficient.
#[derive(PartialEq, Eq)]
pub struct Polynomial(Vec<(Factors, BigInt)>);

/// Sorts by key, adds the numbers of equal keys, and drops the zeros.
fn collected<K: Ord>(pairs: impl IntoIterator<Item = (K, BigInt)>) -> Vec<(K, BigInt)> {
    let mut pairs: Vec<_> = pairs.into_iter().collect();
    pairs.sort_by(|a, b| a.0.cmp(&b.0));
    pairs.dedup_by(|(key, number), (kept_key, kept)| {
        let is_repeat = key == kept_key;
        if is_repeat {
            *kept += &*number;
        }
        is_repeat
    });
    pairs.retain(|(_, number)| !number.is_zero());
    pairs
}

impl<A> Default for Factors<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The product of any powers.
impl<A: Ord> FromIterator<(A, BigInt)> for Factors<A> {
    fn from_iter<I: IntoIterator<Item = (A, BigInt)>>(powers: I) -> Self {
        Self(collected(powers))
    }
}

impl<A: Ord + Copy> Factors<A> {
    pub fn atom(atom: A) -> Self {
        Self(vec![(atom, BigInt::one())])
    }

    pub fn iter(&self) -> impl Iterator<Item = &(A, BigInt)> {
        self.0.iter()
    }

    pub fn atoms(&self) -> impl Iterator<Item = A> {
        self.iter().map(|(atom, _)| *atom)
    }

    /// The atom that it is, if it is one atom to the power 1.
    pub fn as_atom(&self) -> Option<A> {
        match &self.0[..] {
            [(atom, exponent)] if exponent.is_one() => Some(*atom),
            _ => None,
        }
    }

    pub fn is_below(&self, atom: A) -> bool {
        self.0.binary_search_by_key(&atom, |power| power.0).is_ok_and(|at| self.0[at].1.is_negative())
    }

    pub fn only(&self, is_kept: impl Fn(A) -> bool) -> Self {
        Self(self.iter().filter(|(atom, _)| is_kept(*atom)).cloned().collect())
    }

    /// About how many words it takes.
    pub fn size(&self) -> f64 {
        self.iter().map(|(_, exponent)| 4.0 + words(exponent)).sum()
    }

    /// Rule: a product adds exponents, and a power scales them. This is `self` times a power of `other`.
    pub fn times_power(&self, other: &Self, power: impl Into<BigInt>, meter: &Meter) -> Checked<Self> {
        let power = power.into();
        meter.pass(self.size() + other.size() * words(&power))?;
        let raised = other.iter().map(|(atom, exponent)| (*atom, exponent * &power));
        Ok(Self(collected(self.iter().cloned().chain(raised))))
    }

    /// The factors above the line.
    pub fn numerator(mut self) -> Self {
        self.0.retain(|(_, exponent)| exponent.is_positive());
        self
    }

    /// The factors below the line, with positive exponents.
    pub fn denominator(&self) -> Self {
        Self(self.iter().map(|(atom, exponent)| (*atom, -exponent)).collect()).numerator()
    }
}

impl Factors {
    pub fn read(powers: &[Power]) -> Self {
        powers.iter().map(|&(atom, exponent)| (atom, exponent.into())).collect()
    }

    /// The factors among the first `variables` atoms.
    pub fn monomial(&self, variables: usize) -> Self {
        Self(self.iter().take_while(|(atom, _)| atom.place() < variables).cloned().collect())
    }
}

impl Polynomial {
    /// The coefficient is not zero.
    pub fn term(monomial: Factors, coefficient: BigInt) -> Self {
        Self(vec![(monomial, coefficient)])
    }

    pub fn read(terms: &[Term], variables: usize) -> Checked<Self> {
        let mut powers = terms.iter().flat_map(|term| &term.powers);
        require!(powers.all(|(atom, _)| atom.place() < variables), "a variable is unknown");
        let read = |term: &Term| Ok((Factors::read(&term.powers), integer(&term.coefficient)?));
        Ok(Self(collected(terms.iter().map(read).collect::<Checked<Vec<_>>>()?)))
    }

    pub fn terms(&self) -> &[(Factors, BigInt)] {
        &self.0
    }

    pub fn monomials(&self) -> impl Iterator<Item = &Factors> {
        self.0.iter().map(|(monomial, _)| monomial)
    }

    /// `None` for the polynomial 0.
    pub fn first_coefficient(&self) -> Option<&BigInt> {
        self.0.first().map(|(_, coefficient)| coefficient)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(collected(self.0.into_iter().chain(other.0)))
    }

    pub fn times(&self, other: &Self, meter: &Meter) -> Checked<Self> {
        let pairs = || self.0.iter().flat_map(|first| other.0.iter().map(move |second| (first, second)));
        meter.pass(32.0 * (1 + self.0.len()) as f64 * (1 + other.0.len()) as f64)?;
        meter.pass(pairs().map(|((a, x), (b, y))| a.size() + b.size() + words(x) * words(y)).sum())?;
        let terms =
            pairs().map(|((a, x), (b, y))| (Factors(collected(a.iter().chain(b.iter()).cloned())), x * y));
        Ok(Self(collected(terms)))
    }

    /// The factor is not zero.
    pub fn scaled(&self, factor: &BigInt, meter: &Meter) -> Checked<Self> {
        Self::term(Factors::default(), factor.clone()).times(self, meter)
    }
}

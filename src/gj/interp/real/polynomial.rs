//! Short sums of products of atoms. An operation gives `None` where its result would not be short.

use crate::numeric::{Operation, Rational, exact_operation, operation_bits};
use malachite::base::num::logic::traits::SignificantBits;
use std::collections::BTreeMap;

pub const MOST_MONOMIALS: usize = 128;
const MOST_PRODUCTS: usize = 1024;
const MOST_BITS: u64 = 1 << 15;
/// The memory of a monomial, apart from its numbers.
const MONOMIAL_WORDS: u64 = 40;

/// A real number that is not looked into, by its place in a list.
pub type Atom = usize;

/// A rational power of e, times whole powers of atoms. No exponent of an atom is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial {
    pub power_of_e: Rational,
    pub atoms: BTreeMap<Atom, i32>,
}

impl Monomial {
    pub fn power_of(atom: Atom, exponent: i32) -> Self {
        Self { atoms: (exponent != 0).then_some((atom, exponent)).into_iter().collect(), ..Self::default() }
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut atoms = self.atoms.clone();
        for (&atom, &more) in &other.atoms {
            let exponent = atoms.remove(&atom).unwrap_or(0).checked_add(more)?;
            atoms.extend((exponent != 0).then_some((atom, exponent)));
        }
        Some(Self { power_of_e: short(&self.power_of_e + &other.power_of_e)?, atoms })
    }

    /// The exponent is not 0.
    fn power(&self, exponent: i32) -> Option<Self> {
        let atoms = self.atoms.iter().map(|(&atom, own)| Some((atom, own.checked_mul(exponent)?)));
        Some(Self {
            power_of_e: &self.power_of_e * Rational::from(exponent),
            atoms: atoms.collect::<Option<_>>()?,
        })
    }
}

/// No coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(BTreeMap<Monomial, Rational>);

impl From<Monomial> for Polynomial {
    fn from(monomial: Monomial) -> Self {
        Self([(monomial, 1.into())].into())
    }
}

/// The steps that their product counts as.
pub fn product_steps(a: &Polynomial, b: &Polynomial) -> u64 {
    a.words() * b.words() / MONOMIAL_WORDS
}

fn short(number: Rational) -> Option<Rational> {
    (number.significant_bits() <= MOST_BITS).then_some(number)
}

impl Polynomial {
    pub fn constant(number: &Rational) -> Option<Self> {
        Self::default().with(Monomial::default(), number.clone())
    }

    pub fn monomials(&self) -> impl ExactSizeIterator<Item = (&Monomial, &Rational)> {
        self.0.iter()
    }

    /// Its monomial and the coefficient, if it has just one.
    pub fn single(&self) -> Option<(&Monomial, &Rational)> {
        self.0.first_key_value().filter(|_| self.0.len() == 1)
    }

    /// Plus a multiple of one monomial.
    pub fn with(mut self, monomial: Monomial, coefficient: Rational) -> Option<Self> {
        let sum = short(self.0.remove(&monomial).unwrap_or_default() + coefficient)?;
        self.0.extend((sum != 0).then_some((monomial, sum)));
        (self.0.len() <= MOST_MONOMIALS).then_some(self)
    }

    pub fn plus_multiple(self, factor: i32, other: &Self) -> Option<Self> {
        let factor = Rational::from(factor);
        other.monomials().try_fold(self, |sum, (monomial, own)| sum.with(monomial.clone(), own * &factor))
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        if self.0.len() * other.0.len() > MOST_PRODUCTS {
            return None;
        }
        let mut pairs = self.monomials().flat_map(|own| other.monomials().map(move |theirs| (own, theirs)));
        pairs.try_fold(Self::default(), |sum, ((a, x), (b, y))| sum.with(a.times(b)?, x * y))
    }

    /// Only a single monomial has negative powers.
    pub fn power(&self, exponent: i32) -> Option<Self> {
        if let Some((monomial, coefficient)) = self.single().filter(|_| exponent != 0) {
            if operation_bits(Operation::Power, coefficient, &exponent.into()) > MOST_BITS {
                return None;
            }
            let coefficient = exact_operation(Operation::Power, coefficient, &exponent.into())?;
            return Self::default().with(monomial.power(exponent)?, coefficient);
        }
        let times = usize::try_from(exponent).ok().filter(|&times| times < MOST_MONOMIALS)?;
        (0..times).try_fold(Self::from(Monomial::default()), |power, _| power.times(self))
    }

    /// About the words of memory that it takes.
    pub fn words(&self) -> u64 {
        let bits = |(monomial, coefficient): (&Monomial, &Rational)| {
            monomial.power_of_e.significant_bits()
                + coefficient.significant_bits()
                + 128 * monomial.atoms.len() as u64
        };
        self.monomials().map(|term| MONOMIAL_WORDS + bits(term) / 64).sum()
    }
}

//! Sizes: polynomials with natural coefficients, or "unbounded".
//!
//! Every letter stands for a number that is at least 1. So a size other than 0 is at least 1, a term is at
//! most any multiple of it, and a size grows with each of its arguments.

mod text;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Add, Mul};
use std::rc::Rc;

/// Rule: a size of more symbols becomes "unbounded", which is at least anything.
const MAX_SYMBOLS: u64 = 4000;
/// A larger whole exponent stays inside a [`Letter::Power`].
const MAX_SPELT_OUT_EXPONENT: usize = 64;

/// The order of the variants fixes the order in which a formula is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Letter {
    /// The larger of a `const` and 1.
    Constant(String),
    /// A sum of several terms.
    Bracket(Size),
    /// The larger of ⌊log₂ a⌋ and 1.
    Log(Size),
    /// Σ C(n, j) over j ≤ k.
    BinomSum(Size, Size),
    Power(Size, Size),
    /// The unknown of an induction, numbered by the hypotheses around it.
    Unknown(usize),
}

/// Letters in ascending order, with their positive exponents.
type Monomial = Vec<(Letter, u32)>;

/// A monomial and its positive coefficient.
type Term = (Monomial, BigUint);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Unbounded,
    /// Its terms have distinct monomials, highest degree first.
    Sum {
        terms: Rc<[Term]>,
        symbols: u64,
    },
}

impl Letter {
    fn arguments(&self) -> Vec<&Size> {
        match self {
            Self::Constant(_) | Self::Unknown(_) => vec![],
            Self::Bracket(a) | Self::Log(a) => vec![a],
            Self::BinomSum(a, b) | Self::Power(a, b) => vec![a, b],
        }
    }

    fn mentions(&self, letter: &Letter) -> bool {
        self == letter || self.arguments().into_iter().any(|argument| argument.mentions(letter))
    }
}

fn divides(small: &Monomial, large: &Monomial) -> bool {
    small.iter().all(|(letter, k)| large.iter().any(|(other, j)| other == letter && k <= j))
}

/// `None` if an exponent overflows.
fn product_of_terms((a, c): &Term, (b, d): &Term) -> Option<Term> {
    let mut exponents: BTreeMap<&Letter, u32> = BTreeMap::new();
    for (letter, k) in a.iter().chain(b) {
        let exponent = exponents.entry(letter).or_default();
        *exponent = exponent.checked_add(*k)?;
    }
    Some((exponents.into_iter().map(|(letter, k)| (letter.clone(), k)).collect(), c * d))
}

fn symbols_in((monomial, coefficient): &Term) -> u64 {
    let arguments = monomial.iter().flat_map(|(letter, _)| letter.arguments());
    1 + coefficient.bits() / 64 + monomial.len() as u64 + arguments.map(Size::symbols).sum::<u64>()
}

impl Size {
    pub fn number(value: impl Into<BigUint>) -> Self {
        Self::from_terms([(vec![], value.into())])
    }

    pub fn zero() -> Self {
        Self::number(0u8)
    }

    pub fn one() -> Self {
        Self::number(1u8)
    }

    pub fn letter(letter: Letter) -> Self {
        if letter.arguments().contains(&&Self::Unbounded) {
            return Self::Unbounded;
        }
        Self::from_terms([(vec![(letter, 1)], BigUint::one())])
    }

    fn from_terms(terms: impl IntoIterator<Item = Term>) -> Self {
        let mut collected: BTreeMap<(Reverse<u64>, Monomial), BigUint> = BTreeMap::new();
        for (monomial, coefficient) in terms.into_iter().filter(|(_, coefficient)| !coefficient.is_zero()) {
            let degree = monomial.iter().map(|(_, k)| u64::from(*k)).sum();
            *collected.entry((Reverse(degree), monomial)).or_default() += coefficient;
        }
        let terms: Rc<[Term]> =
            collected.into_iter().map(|((_, monomial), coefficient)| (monomial, coefficient)).collect();
        let symbols = terms.iter().map(symbols_in).sum();
        if symbols > MAX_SYMBOLS { Self::Unbounded } else { Self::Sum { terms, symbols } }
    }

    fn terms(&self) -> &[Term] {
        match self {
            Self::Unbounded => &[],
            Self::Sum { terms, .. } => terms,
        }
    }

    pub fn symbols(&self) -> u64 {
        match self {
            Self::Unbounded => 0,
            Self::Sum { symbols, .. } => *symbols,
        }
    }

    pub fn is_bounded(&self) -> bool {
        *self != Self::Unbounded
    }

    pub fn is_zero(&self) -> bool {
        self.is_bounded() && self.terms().is_empty()
    }

    fn is_number(&self) -> bool {
        self.is_bounded() && self.terms().iter().all(|(monomial, _)| monomial.is_empty())
    }

    pub fn mentions(&self, letter: &Letter) -> bool {
        self.terms().iter().flat_map(|(monomial, _)| monomial).any(|(own, _)| own.mentions(letter))
    }

    /// Rule: each coefficient falls by the other's, but not below 0. That is at least the difference.
    pub fn less(&self, other: &Self) -> Self {
        let reduced = self.terms().iter().map(|(monomial, own)| {
            let theirs = other.terms().iter().find(|(same, _)| same == monomial);
            (monomial.clone(), theirs.map_or(own.clone(), |(_, theirs)| own - theirs.min(own)))
        });
        if self.is_bounded() { Self::from_terms(reduced) } else { Self::Unbounded }
    }

    /// Each coefficient over `divisor`, which is positive, rounded up.
    pub fn divided_upwards(&self, divisor: &BigUint) -> Self {
        let divided =
            self.terms().iter().map(|(monomial, own)| (monomial.clone(), (own + divisor - 1u8) / divisor));
        if self.is_bounded() { Self::from_terms(divided) } else { Self::Unbounded }
    }

    /// Rule: a ≤ b if each term of a can be paid for with terms of b that are multiples of it, and no part
    /// of b is spent twice. The lowest terms of b are spent first.
    pub fn is_at_most(&self, other: &Self) -> bool {
        let mut purse: Vec<Term> = other.terms().iter().rev().cloned().collect();
        let mut pay = |(monomial, price): &Term| {
            let mut owed = price.clone();
            for (_, left) in purse.iter_mut().filter(|(multiple, _)| divides(monomial, multiple)) {
                let paid = (&owed).min(left).clone();
                *left -= &paid;
                owed -= paid;
            }
            owed.is_zero()
        };
        !other.is_bounded() || (self.is_bounded() && self.terms().iter().all(&mut pay))
    }

    /// Rule: an upper bound of two sizes is one of them, or else has the larger of each coefficient.
    pub fn join(self, other: Self) -> Self {
        if other.is_at_most(&self) {
            self
        } else if self.is_at_most(&other) {
            other
        } else {
            other.less(&self) + self
        }
    }

    fn product(sizes: impl IntoIterator<Item = Self>) -> Self {
        sizes.into_iter().fold(Self::one(), Mul::mul)
    }

    /// The same value, as at most one term.
    pub fn bracketed(self) -> Self {
        if self.terms().len() > 1 { Self::letter(Letter::Bracket(self)) } else { self }
    }

    /// Rule: b^(x + y) = b^x b^y, and b^(c m) = (b^m)^c. A base of 0 is raised to 1.
    pub fn power(&self, exponent: &Self) -> Self {
        if exponent.is_zero() || self.is_at_most(&Self::one()) {
            return Self::one();
        }
        let raised = |term: Term| Self::letter(Letter::Power(self.clone(), Self::from_terms([term])));
        let factors = exponent.terms().iter().map(|(monomial, c)| {
            let (base, copies) = match c.to_usize().filter(|&c| c <= MAX_SPELT_OUT_EXPONENT) {
                None => (raised((monomial.clone(), c.clone())), 1),
                Some(1) if monomial.is_empty() => (self.clone(), 1),
                Some(c) if monomial.is_empty() => (self.clone().bracketed(), c),
                Some(c) => (raised((monomial.clone(), BigUint::one())), c),
            };
            Self::product(vec![base; copies])
        });
        if exponent.is_bounded() { Self::product(factors) } else { Self::Unbounded }
    }

    /// Rule: n things have at most 2^n subsets, and at most (n + 1)^k of up to k members.
    pub fn binom_sum(n: Self, k: Self) -> Self {
        if n.is_zero() || k.is_zero() {
            Self::one()
        } else if n.is_bounded() && n.is_at_most(&k) {
            Self::number(2u8).power(&n)
        } else if k.is_number() && !n.is_number() {
            (n + Self::one()).power(&k)
        } else {
            Self::letter(Letter::BinomSum(n, k))
        }
    }

    /// At least ⌊log₂⌋ of any number from 1 up to it.
    pub fn log2(self) -> Self {
        if !self.is_number() {
            return Self::letter(Letter::Log(self));
        }
        Self::number(self.terms().first().map_or(0, |(_, number)| number.bits() - 1))
    }

    /// The a and c, both free of `unknown`, for which it is a · `unknown` + c.
    pub fn linear_in(&self, unknown: &Letter) -> Option<(Self, Self)> {
        let factor = (unknown.clone(), 1);
        let (mut with, without): (Vec<Term>, Vec<Term>) =
            self.terms().iter().cloned().partition(|(monomial, _)| monomial.contains(&factor));
        with.iter_mut().for_each(|(monomial, _)| monomial.retain(|other| *other != factor));
        let (a, c) = (Self::from_terms(with), Self::from_terms(without));
        (self.is_bounded() && !a.mentions(unknown) && !c.mentions(unknown)).then_some((a, c))
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if !self.is_bounded() || !other.is_bounded() {
            return Self::Unbounded;
        }
        Self::from_terms(self.terms().iter().chain(other.terms()).cloned())
    }
}

impl Mul for Size {
    type Output = Self;

    /// Rule: "unbounded" stands for some finite number, so 0 times it is 0.
    fn mul(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::zero();
        }
        let pairs = (self.terms().len() * other.terms().len()) as u64;
        if !self.is_bounded() || !other.is_bounded() || pairs > MAX_SYMBOLS {
            return Self::Unbounded;
        }
        let products =
            self.terms().iter().flat_map(|a| other.terms().iter().map(move |b| product_of_terms(a, b)));
        products.collect::<Option<Vec<Term>>>().map_or(Self::Unbounded, Self::from_terms)
    }
}

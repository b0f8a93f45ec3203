//! Size expressions: polynomials with natural coefficients, in letters that are all at least 1.
//!
//! So a size grows with each of its arguments, and any of them may be replaced by a bound.

mod print;
mod value;

pub use value::{Probe, Sizes, rough_log2};

use crate::numeric::Natural;
use malachite::base::num::logic::traits::SignificantBits;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A size with more symbols than this is given up as unbounded, which is always sound.
const MAX_LENGTH: u64 = 4000;
/// A larger numeric exponent is not multiplied out.
const MAX_EXPANDED_EXPONENT: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Letter {
    /// The larger of a `const` and 1.
    Constant(Arc<str>),
    /// A sum that is not multiplied out.
    Bracket(Size),
    /// The larger of ⌊log₂ a⌋ and 1.
    Log(Size),
    /// Σ C(a, j) over j ≤ b. Unlike C(a, b), it grows with both.
    BinomSum(Size, Size),
    /// a^b, where b is one term.
    Power(Size, Size),
    /// The unknown of an induction. No finished formula holds one.
    Unknown(usize),
}

/// Distinct letters in ascending order, each with a positive exponent.
pub type Factors = Vec<(Letter, u32)>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    pub factors: Factors,
    /// Positive.
    pub coefficient: Natural,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Polynomial {
    terms: Vec<Term>,
    length: u64,
}

/// A polynomial, or "unbounded".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(Option<Arc<Polynomial>>);

impl Letter {
    pub fn arguments(&self) -> Vec<&Size> {
        match self {
            Self::Constant(_) | Self::Unknown(_) => Vec::new(),
            Self::Bracket(a) | Self::Log(a) => vec![a],
            Self::BinomSum(a, b) | Self::Power(a, b) => vec![a, b],
        }
    }

    fn mentions(&self, other: &Letter) -> bool {
        self == other || self.arguments().iter().any(|size| size.mentions(other))
    }
}

impl Term {
    /// Whether its letters divide those of `other`.
    pub fn divides(&self, other: &Term) -> bool {
        self.factors.iter().all(|(letter, k)| other.factors.iter().any(|(l, j)| l == letter && j >= k))
    }

    fn times(&self, other: &Term) -> Option<Term> {
        let mut factors: BTreeMap<Letter, u32> = self.factors.iter().cloned().collect();
        for (letter, more) in &other.factors {
            let exponent = factors.entry(letter.clone()).or_default();
            *exponent = exponent.checked_add(*more)?;
        }
        Some(Term {
            factors: factors.into_iter().collect(),
            coefficient: &self.coefficient * &other.coefficient,
        })
    }

    fn length(&self) -> u64 {
        let inner = self.factors.iter().flat_map(|(letter, _)| letter.arguments()).map(Size::length);
        1 + self.coefficient.significant_bits() / 64 + self.factors.len() as u64 + inner.sum::<u64>()
    }
}

impl From<Natural> for Size {
    fn from(coefficient: Natural) -> Self {
        Self::of_terms([Term { factors: Vec::new(), coefficient }])
    }
}

impl From<Letter> for Size {
    fn from(letter: Letter) -> Self {
        if !letter.arguments().iter().all(|size| size.is_bounded()) {
            return Self::UNBOUNDED;
        }
        Self::of_terms([Term { factors: vec![(letter, 1)], coefficient: Natural::from(1u8) }])
    }
}

impl Size {
    pub const UNBOUNDED: Self = Self(None);

    pub fn of(number: usize) -> Self {
        Natural::from(number).into()
    }

    pub fn constant(name: &str) -> Self {
        Letter::Constant(name.into()).into()
    }

    /// The sum of `terms`.
    pub fn of_terms(terms: impl IntoIterator<Item = Term>) -> Self {
        let mut sums: BTreeMap<(Reverse<u64>, Factors), Natural> = BTreeMap::new();
        for Term { factors, coefficient } in terms.into_iter().filter(|term| term.coefficient != 0) {
            let degree = factors.iter().map(|&(_, exponent)| u64::from(exponent)).sum();
            *sums.entry((Reverse(degree), factors)).or_default() += coefficient;
        }
        let terms: Vec<Term> =
            sums.into_iter().map(|((_, factors), coefficient)| Term { factors, coefficient }).collect();
        let length = terms.iter().map(Term::length).sum();
        Self((length <= MAX_LENGTH).then(|| Arc::new(Polynomial { terms, length })))
    }

    pub fn is_bounded(&self) -> bool {
        self.0.is_some()
    }

    /// Highest degree first. An unbounded size has none.
    pub fn terms(&self) -> &[Term] {
        self.0.as_ref().map_or(&[], |polynomial| &polynomial.terms)
    }

    fn length(&self) -> u64 {
        self.0.as_ref().map_or(0, |polynomial| polynomial.length)
    }

    pub fn is_zero(&self) -> bool {
        self.is_bounded() && self.terms().is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.number().is_some_and(|number| number == 1)
    }

    /// Its value, if it holds no letter.
    pub fn number(&self) -> Option<Natural> {
        match self.terms() {
            [] => self.is_bounded().then(Natural::default),
            [term] if term.factors.is_empty() => Some(term.coefficient.clone()),
            _ => None,
        }
    }

    pub fn mentions(&self, letter: &Letter) -> bool {
        self.terms().iter().flat_map(|term| &term.factors).any(|(factor, _)| factor.mentions(letter))
    }

    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self(None), _) | (_, Self(None)) => Self::UNBOUNDED,
            (zero, size) | (size, zero) if zero.is_zero() => size.clone(),
            _ => Self::of_terms(self.terms().iter().chain(other.terms()).cloned()),
        }
    }

    /// What is bounded is finite, so 0 times "unbounded" is 0.
    pub fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (zero, _) | (_, zero) if zero.is_zero() => zero.clone(),
            (Self(None), _) | (_, Self(None)) => Self::UNBOUNDED,
            (one, size) | (size, one) if one.is_one() => size.clone(),
            _ if (self.terms().len() * other.terms().len()) as u64 > MAX_LENGTH => Self::UNBOUNDED,
            _ => {
                let products = self.terms().iter().flat_map(|a| other.terms().iter().map(|b| a.times(b)));
                products.collect::<Option<Vec<_>>>().map_or(Self::UNBOUNDED, Self::of_terms)
            }
        }
    }

    pub fn sum(sizes: impl IntoIterator<Item = Self>) -> Self {
        sizes.into_iter().fold(Self::of(0), |sum, size| sum.plus(&size))
    }

    pub fn product(sizes: impl IntoIterator<Item = Self>) -> Self {
        sizes.into_iter().fold(Self::of(1), |product, size| product.times(&size))
    }

    /// Takes away, term by term, what it shares with `other`. The result is at least `self - other`.
    pub fn less(&self, other: &Self) -> Self {
        if !self.is_bounded() {
            return Self::UNBOUNDED;
        }
        Self::of_terms(self.terms().iter().map(|term| {
            let same = other.terms().iter().find(|theirs| theirs.factors == term.factors);
            let shared =
                same.map_or_else(Natural::default, |same| (&same.coefficient).min(&term.coefficient).clone());
            Term { factors: term.factors.clone(), coefficient: &term.coefficient - shared }
        }))
    }

    /// Divides each coefficient by `parts`, which is not 0, and rounds it up.
    pub fn share(&self, parts: &Natural) -> Self {
        let share = |term: &Term| Term {
            factors: term.factors.clone(),
            coefficient: (&term.coefficient + parts - Natural::from(1u8)) / parts,
        };
        if self.is_bounded() { Self::of_terms(self.terms().iter().map(share)) } else { Self::UNBOUNDED }
    }

    /// Pays for each term with terms of `other` that are multiples of it. It never errs, and may fail.
    pub fn is_at_most(&self, other: &Self) -> bool {
        if !other.is_bounded() || !self.is_bounded() {
            return !other.is_bounded();
        }
        let mut funds: Vec<Natural> = other.terms().iter().map(|term| term.coefficient.clone()).collect();
        self.terms().iter().all(|term| {
            let mut debt = term.coefficient.clone();
            for (_, fund) in
                other.terms().iter().zip(&mut funds).rev().filter(|(payer, _)| term.divides(payer))
            {
                let paid = (&debt).min(fund).clone();
                debt -= &paid;
                *fund -= paid;
            }
            debt == 0
        })
    }

    /// At least both: one of them if that can be shown, and else the larger of each coefficient.
    pub fn join(&self, other: &Self) -> Self {
        if other.is_at_most(self) {
            self.clone()
        } else if self.is_at_most(other) {
            other.clone()
        } else {
            self.plus(&other.less(self))
        }
    }

    pub fn join_all(sizes: impl IntoIterator<Item = Self>) -> Self {
        sizes.into_iter().fold(Self::of(0), |most, size| most.join(&size))
    }

    /// The same value as one term, so that products of it stay short.
    pub fn bracketed(&self) -> Self {
        if self.terms().len() <= 1 { self.clone() } else { Letter::Bracket(self.clone()).into() }
    }

    /// The larger of itself and 1, to the power `exponent`.
    pub fn power(&self, exponent: &Self) -> Self {
        if exponent.is_zero() || self.is_zero() || self.is_one() {
            return Self::of(1);
        }
        if !exponent.is_bounded() {
            return Self::UNBOUNDED;
        }
        Self::product(exponent.terms().iter().map(|term| {
            let raised = |coefficient: Natural| {
                let exponent = Self::of_terms([Term { factors: term.factors.clone(), coefficient }]);
                Self::from(Letter::Power(self.clone(), exponent))
            };
            match u32::try_from(&term.coefficient).ok().filter(|&times| times <= MAX_EXPANDED_EXPONENT) {
                None => raised(term.coefficient.clone()),
                Some(1) if term.factors.is_empty() => self.clone(),
                Some(times) => {
                    let base = if term.factors.is_empty() { self.bracketed() } else { raised(1u8.into()) };
                    Self::product(std::iter::repeat_n(base, times as usize))
                }
            }
        }))
    }

    /// At least the number of subsets of at most `k` among `self` things.
    pub fn binom_sum(&self, k: &Self) -> Self {
        if self.is_zero() || k.is_zero() {
            Self::of(1)
        } else if self.is_at_most(k) && self.is_bounded() {
            Self::of(2).power(self)
        } else if k.number().is_some() && self.number().is_none() {
            self.plus(&Self::of(1)).power(k)
        } else {
            Letter::BinomSum(self.clone(), k.clone()).into()
        }
    }

    /// At least ⌊log₂⌋ of anything from 1 to itself.
    pub fn log2(&self) -> Self {
        match self.number() {
            Some(number) => Natural::from(number.significant_bits().saturating_sub(1)).into(),
            None => Letter::Log(self.clone()).into(),
        }
    }

    /// (a, c), both free of `unknown`, such that it is a · `unknown` + c.
    pub fn linear_in(&self, unknown: &Letter) -> Option<(Self, Self)> {
        let (mut slope, mut rest) = (Vec::new(), Vec::new());
        for term in self.terms() {
            let mut without = term.clone();
            without.factors.retain(|(letter, exponent)| letter != unknown || *exponent > 1);
            if without.factors.iter().any(|(letter, _)| letter.mentions(unknown)) {
                return None;
            }
            if without.factors.len() < term.factors.len() { &mut slope } else { &mut rest }.push(without);
        }
        self.is_bounded().then(|| (Self::of_terms(slope), Self::of_terms(rest)))
    }

    /// The same value with its brackets multiplied out, or unbounded if that is too long.
    pub fn expanded(&self) -> Self {
        if !self.is_bounded() {
            return Self::UNBOUNDED;
        }
        Self::sum(self.terms().iter().map(|term| {
            let factors = term.factors.iter().map(|(letter, exponent)| match letter {
                Letter::Bracket(sum) if *exponent <= MAX_EXPANDED_EXPONENT => {
                    Self::product(std::iter::repeat_n(sum.expanded(), *exponent as usize))
                }
                _ => Self::of_terms([Term {
                    factors: vec![(letter.clone(), *exponent)],
                    coefficient: 1u8.into(),
                }]),
            });
            Self::product(factors).times(&term.coefficient.clone().into())
        }))
    }
}

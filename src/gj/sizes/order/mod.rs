//! Orders of growth: a size up to a constant factor, as a paper writes it.
//!
//! Every letter and every logarithm counts as at least 1. A size is at most a constant times its order, at
//! all values of the letters at once, so no letter is taken to outgrow another.

#[cfg(test)]
mod tests;
mod write;

use super::notation::Plain;
use super::{Letter, Size, Term, Theorem};
use crate::numeric::Natural;
use malachite::base::num::arithmetic::traits::SaturatingSub;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A bracket is not multiplied out if that gives more terms than this.
const MOST_TERMS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Factor {
    Constant(Arc<str>),
    /// A constant factor inside one of these would change its order, so it stays as it is.
    Verbatim(Letter),
    Log(Box<Factor>),
    /// log(e n / k), for (n, k).
    LogRatio(Order, Order),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Product(BTreeMap<Factor, Natural>);

/// A sum, none of whose terms is seen to be within a constant factor of another.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order(Vec<Product>);

impl Product {
    fn of(factor: Factor) -> Self {
        Self([(factor, 1u8.into())].into())
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = self.clone();
        for (factor, exponent) in &other.0 {
            *product.0.entry(factor.clone()).or_default() += exponent;
        }
        product
    }

    /// What is left when the factors that it shares with `other` are taken away.
    fn without(&self, other: &Self) -> Self {
        let left = |(factor, exponent): (&Factor, &Natural)| {
            let left = exponent.saturating_sub(other.0.get(factor).cloned().unwrap_or_default());
            (left > 0).then(|| (factor.clone(), left))
        };
        Self(self.0.iter().filter_map(left).collect())
    }

    fn divides(&self, other: &Self) -> bool {
        self.without(other).0.is_empty()
    }

    /// Whether it is O(`other`). It never errs, and may fail.
    fn is_within(&self, other: &Self) -> bool {
        let (owed, spare) = (self.without(other), other.without(self));
        let unpaid: Vec<_> =
            owed.0.iter().filter(|(factor, _)| !spare.outgrows_every_power_of(factor)).collect();
        match unpaid[..] {
            [] => true,
            // The spare factors pay for this one alone.
            [(factor, exponent)] if *exponent == 1 && owed.0.len() == 1 => spare.outgrows(factor),
            _ => false,
        }
    }

    /// Any product of powers of logarithms of x is O(x).
    fn outgrows_every_power_of(&self, factor: &Factor) -> bool {
        let has = |factor: &Factor| self.0.contains_key(factor) || self.outgrows_every_power_of(factor);
        match factor {
            Factor::Log(inner) => has(inner),
            Factor::LogRatio(n, _) => n.factors().all(has),
            Factor::Constant(_) | Factor::Verbatim(_) => false,
        }
    }

    fn outgrows(&self, factor: &Factor) -> bool {
        let pays = |held: &Factor| match (factor, held) {
            // k log(e n / k) grows with k, and is log(e n) at k = 1.
            (Factor::Log(x), Factor::LogRatio(n, k)) => {
                n.factors().any(|factor| factor == &**x) && k.0.iter().all(|term| term.divides(self))
            }
            (Factor::LogRatio(n, _), Factor::Log(x)) => n.factors().all(|factor| factor == &**x),
            _ => false,
        };
        self.0.keys().any(pays)
    }
}

impl Order {
    pub fn of(size: &Size) -> Self {
        Self::sum(size.terms().iter().flat_map(|term| Self::of_term(term).0))
    }

    fn one() -> Self {
        Self(vec![Product::default()])
    }

    fn single(factor: Factor) -> Self {
        Self(vec![Product::of(factor)])
    }

    fn factors(&self) -> impl Iterator<Item = &Factor> {
        self.0.iter().flat_map(|term| term.0.keys())
    }

    fn sum(terms: impl IntoIterator<Item = Product>) -> Self {
        let mut kept: Vec<Product> = Vec::new();
        for term in terms {
            if !kept.iter().any(|other| term.is_within(other)) {
                kept.retain(|other| !other.is_within(&term));
                kept.push(term);
            }
        }
        kept.sort();
        Self(kept)
    }

    fn times(&self, other: &Self) -> Self {
        Self::sum(self.0.iter().flat_map(|a| other.0.iter().map(|b| a.times(b))))
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0.iter().all(|term| other.0.iter().any(|theirs| term.is_within(theirs)))
    }

    fn of_term(term: &Term) -> Self {
        term.factors.iter().fold(Self::one(), |product, (letter, exponent)| {
            let mut order = Self::of_letter(letter);
            if product.0.len() > 1 && order.0.len() > 1 && product.0.len() * order.0.len() > MOST_TERMS {
                order = Self::single(Factor::Verbatim(letter.clone()));
            }
            // (a + b)^j is within 2^j of a^j + b^j.
            let raised = |term: &Product| {
                Product(
                    term.0.iter().map(|(factor, k)| (factor.clone(), k * Natural::from(*exponent))).collect(),
                )
            };
            product.times(&Self::sum(order.0.iter().map(raised)))
        })
    }

    fn of_letter(letter: &Letter) -> Self {
        match letter {
            _ if is_number(letter) => Self::one(),
            Letter::Constant(name) => Self::single(Factor::Constant(name.clone())),
            Letter::Bracket(sum) => Self::of(sum),
            Letter::Log(argument) => Self::log_of(argument),
            _ => Self::single(Factor::Verbatim(letter.clone())),
        }
    }

    /// The logarithm of a sum or of a product is within a constant factor of the sum of the logarithms.
    fn log_of(size: &Size) -> Self {
        let letters = size.terms().iter().flat_map(|term| &term.factors);
        Self::sum(letters.flat_map(|(letter, _)| Self::log_of_letter(letter).0).chain(Self::one().0))
    }

    fn log_of_letter(letter: &Letter) -> Self {
        match letter {
            _ if is_number(letter) => Self::one(),
            Letter::Bracket(sum) => Self::log_of(sum),
            Letter::Power(base, exponent) => Self::of(exponent).times(&Self::log_of(base)),
            // The sum of C(n, j) over j ≤ k is at most (e n / k)^k for k ≤ n, and else 2^n < 2^k.
            Letter::BinomSum(n, k) => match (Self::of(n), Self::of(k)) {
                (n, k) if n.is_within(&k) => n,
                (_, k) if k == Self::one() => Self::log_of(n),
                (n, k) => k.times(&Self::log_of_ratio(&n, &k)),
            },
            Letter::Constant(_) | Letter::Log(_) | Letter::Unknown(_) => {
                let inner = Self::of_letter(letter);
                Self::sum(inner.factors().map(|factor| Product::of(Factor::Log(Box::new(factor.clone())))))
            }
        }
    }

    /// log(e n / k), without the factors that all terms of both share.
    fn log_of_ratio(n: &Self, k: &Self) -> Self {
        let terms = n.0.iter().chain(&k.0).cloned();
        let shared = terms.reduce(|shared, term| shared.without(&shared.without(&term))).unwrap_or_default();
        let [n, k] = [n, k].map(|order| Self::sum(order.0.iter().map(|term| term.without(&shared))));
        if k == Self::one() {
            Self::sum(n.factors().map(|factor| Product::of(Factor::Log(Box::new(factor.clone())))))
        } else {
            Self::single(Factor::LogRatio(n, k))
        }
    }

    /// An order q for which q · `divisor` is this one, if one is found.
    fn over(&self, divisor: &Self) -> Option<Self> {
        let shares = self.0.iter().flat_map(|term| {
            divisor.0.iter().filter(|part| part.divides(term)).map(|part| Self(vec![term.without(part)]))
        });
        let quotient =
            Self::sum(shares.filter(|share| share.times(divisor).is_within(self)).flat_map(|share| share.0));
        self.is_within(&quotient.times(divisor)).then_some(quotient)
    }
}

fn is_number(letter: &Letter) -> bool {
    let mut inner = letter.arguments().into_iter().flat_map(Size::terms).flat_map(|term| &term.factors);
    !matches!(letter, Letter::Constant(_) | Letter::Unknown(_)) && inner.all(|(letter, _)| is_number(letter))
}

/// The order of a dimension, with the count of parameters taken out as a factor where it is one.
#[derive(Clone, Debug)]
pub struct Growth {
    pub parameters: Order,
    pub rest: Order,
}

impl Theorem {
    pub fn growth(&self) -> Growth {
        let (whole, parameters) = (Order::of(&self.dimension), Order::of(&self.parameters));
        match whole.over(&parameters).filter(|rest| !rest.0.is_empty()) {
            Some(rest) => Growth { parameters, rest },
            None => Growth { parameters: Order::one(), rest: whole },
        }
    }
}

/// Reads `O(k n log(e m / k))`.
pub fn order(theorem: &Theorem) -> String {
    theorem.growth().written(&Plain)
}

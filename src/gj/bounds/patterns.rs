//! A bound on the patterns of answers, and from it the dimension.

use super::search::least_solution;
use super::{Arrangement, Cuts};
use crate::numeric::logarithm::{Enclosure, ln};
use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::Pow;
use malachite::base::num::basic::traits::One;
use malachite::base::num::conversion::traits::SaturatingFrom;

/// Up to this much work, arrangements are counted exactly. The checker's limit is higher, so its count is
/// never the larger.
const EXACT_WORK: u64 = 1 << 22;

/// A bound on how many patterns the answers on s instances form, as the parameters vary. It is the least
/// of some products, each of which is such a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patterns(Vec<Product>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Product(Vec<Power>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Power {
    base: Base,
    exponent: Natural,
}

/// Each is above 1.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Base {
    Constant(Natural),
    Arrangement(Arrangement),
}

impl Patterns {
    /// The answer on each instance is fixed by these cuts, in this many real parameters.
    pub fn of(parameters: impl Into<Natural>, cuts: Cuts) -> Self {
        let parameters = parameters.into();
        if parameters == 0 || cuts.is_empty() {
            return Self::one();
        }
        Self::single(Base::Arrangement(Arrangement { parameters, cuts }))
    }

    /// base^exponent, for any number of instances: the values of parameters with finite domains, say.
    pub fn constant(base: impl Into<Natural>, exponent: impl Into<Natural>) -> Self {
        let base = base.into();
        if base <= 1 { Self::one() } else { Self::single(Base::Constant(base)).power(exponent) }
    }

    /// The answers do not depend on the parameters.
    pub fn one() -> Self {
        Self(vec![Product::default()])
    }

    fn single(base: Base) -> Self {
        Self(vec![Product(vec![Power { base, exponent: Natural::ONE }])])
    }

    /// For answers that, once a pattern of `self` is fixed, form at most `other` patterns.
    pub fn times(mut self, other: Self) -> Self {
        if let ([ours], [theirs]) = (&mut self.0[..], &other.0[..]) {
            ours.0.extend_from_slice(&theirs.0);
            return self;
        }
        let joined = |ours: &Product, theirs: &Product| Product([&ours.0[..], &theirs.0[..]].concat());
        Self(self.0.iter().flat_map(|ours| other.0.iter().map(move |theirs| joined(ours, theirs))).collect())
    }

    /// For this many rounds.
    pub fn power(mut self, exponent: impl Into<Natural>) -> Self {
        let exponent = exponent.into();
        if exponent == 0 {
            return Self::one();
        }
        for power in self.0.iter_mut().flat_map(|product| &mut product.0) {
            power.exponent *= &exponent;
        }
        self
    }

    /// The lesser of two bounds on the same answers.
    pub fn or(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// One less than an s with 2^s > B(s). Subsets of a shattered set are shattered, so no larger set is.
    pub fn pdim_upper(&self) -> Natural {
        self.0.iter().map(Product::pdim_upper).min().unwrap_or_default()
    }

    /// B(s) itself, for small sizes only.
    pub fn exactly(&self, instances: &Natural) -> Natural {
        let value = |Power { base, exponent }: &Power| {
            let base = match base {
                Base::Constant(constant) => constant.clone(),
                Base::Arrangement(arrangement) => arrangement.patterns(instances),
            };
            base.pow(u64::saturating_from(exponent))
        };
        self.0.iter().map(|product| product.0.iter().map(value).product()).min().unwrap_or_default()
    }

    /// At least ln B(s). Arrangements are counted exactly if that takes at most `exact_work`.
    pub(super) fn ln_above(&self, instances: &Natural, exact_work: u64) -> Rational {
        self.0.iter().map(|product| product.ln_above(instances, exact_work)).min().unwrap_or_default()
    }
}

impl Product {
    fn arrangements(&self) -> impl Iterator<Item = &Arrangement> {
        self.0.iter().filter_map(|power| match &power.base {
            Base::Arrangement(arrangement) => Some(arrangement),
            Base::Constant(_) => None,
        })
    }

    fn pdim_upper(&self) -> Natural {
        // One hyperplane for each instance gives 2^s − 1 at s = n + 1, which no logarithm tells from 2^s.
        if let [Power { base: Base::Arrangement(only), exponent }] = &self.0[..]
            && *exponent == 1
            && only.cuts.total_degree() == 1
        {
            return only.parameters.clone();
        }
        // B(s) ≥ 2^s up to s = n.
        let most_parameters = self.arrangements().map(|arrangement| &arrangement.parameters).max();
        let start = most_parameters.cloned().unwrap_or_default() + Natural::ONE;
        let bits =
            |instances: &Natural| Enclosure::point(self.ln_above(instances, EXACT_WORK)).bit_length().1;
        least_solution(start, bits) - Natural::ONE
    }

    fn ln_above(&self, instances: &Natural, exact_work: u64) -> Rational {
        let work = self.arrangements().map(|arrangement| arrangement.work(instances));
        let is_exact = work.fold(0, u64::saturating_add) <= exact_work.min(EXACT_WORK);
        let ln_of = |base: &Base| match base {
            Base::Constant(constant) => ln(constant).high,
            Base::Arrangement(arrangement) if is_exact => ln(&arrangement.patterns(instances)).high,
            Base::Arrangement(arrangement) => arrangement.ln_estimate(instances),
        };
        with_margin(self.0.iter().map(|power| ln_of(&power.base) * Rational::from(&power.exponent)).sum())
    }
}

/// A little more than a logarithm, and so also more than the checker's own rounding of it.
pub(super) fn with_margin(logarithm: Rational) -> Rational {
    (&logarithm >> 48u8) + logarithm + (Rational::ONE >> 100u8)
}

//! Small polynomials with integer coefficients, written out.

use crate::numeric::{Integer, Natural};
use malachite::base::num::arithmetic::traits::{DivExactAssign, DivRem, GcdAssign};
use malachite::base::num::logic::traits::SignificantBits;
use smallvec::{SmallVec, smallvec};

/// Pairs of a variable and its positive exponent, the largest variable first. So the derived order
/// is the lexicographic monomial order.
pub type Monomial = SmallVec<[(u32, u32); 4]>;

/// Terms with non-zero coefficients, the largest monomial first. Callers keep degrees below 2³¹.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(Vec<(Monomial, Integer)>);

fn times(a: &[(u32, u32)], b: &[(u32, u32)]) -> Monomial {
    let mut product = Monomial::from_slice(a);
    for &(variable, exponent) in b {
        match product.binary_search_by(|other| variable.cmp(&other.0)) {
            Ok(at) => product[at].1 += exponent,
            Err(at) => product.insert(at, (variable, exponent)),
        }
    }
    product
}

fn exponent_in(monomial: &[(u32, u32)], variable: u32) -> u32 {
    monomial.iter().find(|power| power.0 == variable).map_or(0, |power| power.1)
}

fn over(a: &[(u32, u32)], b: &[(u32, u32)]) -> Option<Monomial> {
    let divides = b.iter().all(|&(variable, exponent)| exponent <= exponent_in(a, variable));
    let lowered = a.iter().map(|&(variable, exponent)| (variable, exponent - exponent_in(b, variable)));
    divides.then(|| lowered.filter(|power| power.1 > 0).collect())
}

impl Polynomial {
    pub fn term(monomial: Monomial, coefficient: Integer) -> Self {
        Self(vec![(monomial, coefficient)])
    }

    pub fn variable(variable: usize) -> Self {
        Self::term(smallvec![(variable as u32, 1)], 1.into())
    }

    fn collected(mut terms: Vec<(Monomial, Integer)>) -> Self {
        terms.sort_by(|a, b| b.0.cmp(&a.0));
        terms.dedup_by(|later, kept| {
            let alike = later.0 == kept.0;
            if alike {
                kept.1 += &later.1;
            }
            alike
        });
        terms.retain(|(_, coefficient)| *coefficient != 0u8);
        Self(terms)
    }

    pub fn terms(&self) -> &[(Monomial, Integer)] {
        &self.0
    }

    /// The total degree in the variables that `counts`.
    pub fn degree(&self, counts: impl Fn(usize) -> bool) -> u64 {
        let degree = |monomial: &Monomial| {
            monomial.iter().filter(|power| counts(power.0 as usize)).map(|power| u64::from(power.1)).sum()
        };
        self.0.iter().map(|(monomial, _)| degree(monomial)).max().unwrap_or(0)
    }

    /// The bits of its longest coefficient.
    pub fn bits(&self) -> u64 {
        self.0.iter().map(|(_, coefficient)| coefficient.significant_bits()).max().unwrap_or(0)
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        Self::collected(self.0)
    }

    pub fn times(&self, other: &Self) -> Self {
        let terms = self.0.iter().flat_map(|(a, x)| other.0.iter().map(move |(b, y)| (times(b, a), x * y)));
        Self::collected(terms.collect())
    }

    /// Divides by the content, signed so that the first coefficient becomes positive, and returns it.
    pub fn make_primitive(&mut self) -> Integer {
        let mut gcd = Natural::from(0u8);
        for (_, coefficient) in &self.0 {
            if gcd != 1u8 {
                gcd.gcd_assign(coefficient.unsigned_abs_ref());
            }
        }
        let content = Integer::from_sign_and_abs(self.0.first().is_none_or(|first| first.1 > 0u8), gcd);
        if content != 1u8 {
            self.0.iter_mut().for_each(|(_, coefficient)| coefficient.div_exact_assign(&content));
        }
        content
    }

    /// The largest monomial that divides every term.
    pub fn common_monomial(&self) -> Monomial {
        let mut common = self.0.last().map(|last| last.0.clone()).unwrap_or_default();
        for (monomial, _) in &self.0 {
            common.retain(|power| {
                power.1 = power.1.min(exponent_in(monomial, power.0));
                power.1 > 0
            });
        }
        common
    }

    /// The exact quotient, if there is one of at most `most_terms` terms. Adds its cost to `work`.
    pub fn divided_by(&self, divisor: &Self, most_terms: usize, work: &mut u64) -> Option<Self> {
        let quotient_of = |(a, x): &(Monomial, Integer), (b, y): &(Monomial, Integer)| {
            let (monomial, (quotient, remainder)) = (over(a, b)?, x.div_rem(y));
            (remainder == 0u8).then_some((monomial, quotient))
        };
        // The last terms divide too, which rules out most candidates at once.
        quotient_of(self.0.last()?, divisor.0.last()?)?;
        quotient_of(self.0.first()?, divisor.0.first()?)?;
        let (mut rest, mut quotient, degree) = (self.clone(), Vec::new(), self.degree(|_| true));
        let room = degree.checked_sub(divisor.degree(|_| true))?;
        while let Some(leading) = rest.0.first() {
            let (monomial, coefficient) = quotient_of(leading, &divisor.0[0])?;
            let step = Self::term(monomial.clone(), -&coefficient);
            *work += (rest.0.len() + divisor.0.len()) as u64 * (1 + step.bits() / 64);
            if quotient.len() == most_terms || step.degree(|_| true) > room {
                return None;
            }
            rest = rest.plus(step.times(divisor));
            quotient.push((monomial, coefficient));
        }
        Some(Self(quotient))
    }
}

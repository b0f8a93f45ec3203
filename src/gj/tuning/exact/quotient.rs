//! Rational functions of one variable.

use super::line::Line;
use super::polynomial::{Polynomial, split};
use crate::gj::interp::{Budget, Fault, Step};
use crate::numeric::{Integer, Natural, Rational, steps_for_bits};

/// Past this, finding the roots of one test takes seconds.
const HIGHEST_DEGREE: usize = 200;

/// `below` has a positive leading coefficient.
#[derive(Clone, Debug)]
pub struct Quotient {
    pub above: Polynomial,
    pub below: Polynomial,
}

impl From<Line> for Quotient {
    fn from(Line { slope, offset, below }: Line) -> Self {
        Self { above: Polynomial::new([offset, slope]), below: Polynomial::new([below]) }
    }
}

impl From<&Rational> for Quotient {
    fn from(x: &Rational) -> Self {
        let (above, below) = split(x);
        Self { above: Polynomial::new([above]), below: Polynomial::new([below]) }
    }
}

impl Quotient {
    /// In lowest terms. `below` is not zero.
    fn new(mut above: Polynomial, mut below: Polynomial) -> Self {
        let common = above.gcd(&below);
        let content = Integer::from(above.content(below.content(Natural::default())));
        let sign = (*below.leading() > 0) == (*common.leading() > 0);
        if common.degree() > 0 || content != 1 || *below.leading() < 0 {
            let divisor = common.times(&Polynomial::new([if sign { content } else { -content }]));
            (above, below) = (above.over(&divisor), below.over(&divisor));
        }
        Self { above, below }
    }

    pub fn line(&self) -> Option<Line> {
        let short = |x: &Integer| i64::try_from(x).ok();
        (self.above.degree() <= 1 && self.below.degree() == 0).then_some(())?;
        let (slope, offset) = (short(self.above.coefficient(1))?, short(self.above.coefficient(0))?);
        Some(Line { slope, offset, below: short(self.below.leading())? })
    }

    /// Its value, if it does not depend on the variable.
    pub fn constant(&self) -> Option<Rational> {
        (self.degree() == 0).then(|| Rational::from_integers_ref(self.above.leading(), self.below.leading()))
    }

    /// `x` is no root of the denominator.
    pub fn value_at(&self, x: &Rational) -> Rational {
        self.above.value_at(x) / self.below.value_at(x)
    }

    pub fn negated(&self) -> Self {
        Self { above: self.above.negated(), below: self.below.clone() }
    }

    /// It is not zero.
    pub fn inverse(&self) -> Self {
        Self::new(self.below.clone(), self.above.clone())
    }

    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Step<Self> {
        self.pay(other, budget)?;
        if self.below == other.below {
            return Self::new(self.above.plus(&other.above), self.below.clone()).within_limit();
        }
        let above = self.above.times(&other.below).plus(&other.above.times(&self.below));
        Self::new(above, self.below.times(&other.below)).within_limit()
    }

    pub fn times(&self, other: &Self, budget: &mut Budget) -> Step<Self> {
        self.pay(other, budget)?;
        Self::new(self.above.times(&other.above), self.below.times(&other.below)).within_limit()
    }

    fn degree(&self) -> usize {
        self.above.degree().max(self.below.degree())
    }

    fn pay(&self, other: &Self, budget: &mut Budget) -> Step<()> {
        let bits = [self, other].iter().map(|given| given.above.bits().max(given.below.bits())).sum();
        budget.compute(bits)?;
        budget.spend(((self.degree() + 1) * (other.degree() + 1)) as u64 * steps_for_bits(bits))
    }

    fn within_limit(self) -> Step<Self> {
        if self.degree() > HIGHEST_DEGREE {
            return Err(Fault::beyond(format!(
                "the degree in the parameter is past the limit of {HIGHEST_DEGREE}"
            )));
        }
        Ok(self)
    }
}

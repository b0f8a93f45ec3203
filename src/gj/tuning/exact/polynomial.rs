//! Polynomials in one variable, with whole coefficients.

use crate::numeric::{Integer, Natural, Rational};
use malachite::base::num::arithmetic::traits::{DivExact, Gcd, Mod, Sign};
use malachite::base::num::basic::traits::{One, Zero};
use malachite::base::num::logic::traits::SignificantBits;
use std::cmp::Ordering;

/// The constant term is first, and the last coefficient is not zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polynomial(Vec<Integer>);

impl Polynomial {
    pub fn new(coefficients: impl IntoIterator<Item = impl Into<Integer>>) -> Self {
        let mut coefficients: Vec<Integer> = coefficients.into_iter().map(Into::into).collect();
        while coefficients.pop_if(|last| *last == 0).is_some() {}
        Self(coefficients)
    }

    /// The primitive polynomial whose only root is `root`.
    pub fn vanishing_at(root: &Rational) -> Self {
        let (above, below) = split(root);
        Self::new([-above, below])
    }

    pub fn coefficients(&self) -> &[Integer] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> &Integer {
        static ZERO: Integer = Integer::ZERO;
        self.0.get(power).unwrap_or(&ZERO)
    }

    pub fn leading(&self) -> &Integer {
        self.coefficient(self.degree())
    }

    /// It is 0 for the zero polynomial too.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Of the longest coefficient.
    pub fn bits(&self) -> u64 {
        self.0.iter().map(SignificantBits::significant_bits).max().unwrap_or(0)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::new((0..self.0.len().max(other.0.len())).map(|at| self.coefficient(at) + other.coefficient(at)))
    }

    pub fn negated(&self) -> Self {
        Self::new(self.0.iter().map(|coefficient| -coefficient))
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = vec![Integer::ZERO; self.degree() + other.degree() + 1];
        for (i, ours) in self.0.iter().enumerate() {
            product[i..].iter_mut().zip(&other.0).for_each(|(sum, theirs)| *sum += ours * theirs);
        }
        Self::new(product)
    }

    pub fn sign_at(&self, x: &Rational) -> Ordering {
        let ((above, below), mut value, mut scale) = (split(x), Integer::ZERO, Integer::ONE);
        for coefficient in self.0.iter().rev() {
            value = value * &above + coefficient * &scale;
            scale *= &below;
        }
        value.sign()
    }

    pub fn value_at(&self, x: &Rational) -> Rational {
        self.0.iter().rev().fold(Rational::ZERO, |value, coefficient| value * x + Rational::from(coefficient))
    }

    /// The greatest common divisor of `with` and all coefficients.
    pub fn content(&self, with: Natural) -> Natural {
        self.0.iter().fold(with, |gcd, next| if gcd == 1 { gcd } else { gcd.gcd(next.unsigned_abs_ref()) })
    }

    pub fn primitive(&self) -> Self {
        let content = Integer::from(self.content(Natural::ZERO));
        Self::new(self.0.iter().map(|coefficient| coefficient.div_exact(&content)))
    }

    /// The quotient by a divisor, which must have whole coefficients.
    pub fn over(&self, divisor: &Self) -> Self {
        let mut rest = self.0.clone();
        let mut quotient = vec![Integer::ZERO; rest.len().saturating_sub(divisor.degree())];
        for (shift, term) in quotient.iter_mut().enumerate().rev() {
            *term = (&rest[shift + divisor.degree()]).div_exact(divisor.leading());
            rest[shift..].iter_mut().zip(&divisor.0).for_each(|(rest, theirs)| *rest -= &*term * theirs);
        }
        Self::new(quotient)
    }

    /// A primitive greatest common divisor. `other` is not zero.
    pub fn gcd(&self, other: &Self) -> Self {
        if other.degree() == 0 || self.is_plainly_coprime_to(other) {
            return Self::new([1]);
        }
        let (mut larger, mut smaller) = (self.primitive(), other.primitive());
        while !smaller.is_zero() {
            (smaller, larger) = (larger.remainder(&smaller).primitive(), smaller);
        }
        larger
    }

    /// A primitive polynomial with the same roots, each once. The degree is at least 1.
    pub fn square_free(&self) -> Self {
        let derivative =
            Self::new(self.0.iter().enumerate().skip(1).map(|(power, x)| x * Integer::from(power)));
        self.over(&self.gcd(&derivative)).primitive()
    }

    /// Up to a constant factor.
    fn remainder(self, divisor: &Self) -> Self {
        let mut rest = self.0;
        while let Some(shift) = rest.len().checked_sub(divisor.0.len()) {
            let top = rest.pop().unwrap_or_default();
            rest.iter_mut().for_each(|coefficient| *coefficient *= divisor.leading());
            rest[shift..].iter_mut().zip(&divisor.0).for_each(|(rest, theirs)| *rest -= &top * theirs);
        }
        Self::new(rest)
    }

    /// A common factor stays one modulo a prime that does not divide `other`'s leading coefficient.
    fn is_plainly_coprime_to(&self, other: &Self) -> bool {
        const PRIME: u64 = (1 << 31) - 1;
        let residue = |x: &Integer| u64::try_from(&x.mod_op(Integer::from(PRIME))).unwrap_or_default();
        let [mut rest, mut divisor] = [self, other].map(|given| Vec::from_iter(given.0.iter().map(residue)));
        if divisor.last() == Some(&0) {
            return false;
        }
        while let Some(&leading) = divisor.last() {
            while let Some(shift) = rest.len().checked_sub(divisor.len()) {
                let top = PRIME - rest.pop().unwrap_or_default();
                rest.iter_mut().for_each(|x| *x = *x * leading % PRIME);
                rest[shift..]
                    .iter_mut()
                    .zip(&divisor)
                    .for_each(|(x, theirs)| *x = (*x + top * theirs) % PRIME);
            }
            while rest.pop_if(|last| *last == 0).is_some() {}
            std::mem::swap(&mut rest, &mut divisor);
        }
        rest.len() == 1
    }
}

/// The signed numerator, and the denominator.
pub fn split(x: &Rational) -> (Integer, Integer) {
    (Integer::from_sign_and_abs_ref(*x >= 0u8, x.numerator_ref()), x.denominator_ref().into())
}

//! The result of a fit.

use super::Term;
use crate::numeric::{Rational, to_float};
use std::sync::LazyLock;

#[derive(Clone, Debug, PartialEq)]
pub struct Ideal {
    pub points: usize,
    /// Whether all scaled points lie in [0, 1]ⁿ.
    pub in_unit_cube: bool,
    /// O, in order.
    pub terms: Vec<Term>,
    /// Every border term, in order.
    pub steps: Vec<Decision>,
    /// False if the fit stopped at a degree after which the border is not empty.
    pub is_complete: bool,
}

impl Ideal {
    pub fn generators(&self) -> impl Iterator<Item = &Decision> {
        self.steps.iter().filter(|step| step.witness.accepted)
    }

    /// How many border terms this solver settled.
    pub fn settled(&self, by: SettledBy) -> usize {
        self.steps.iter().filter(|step| step.witness.settled_by == by).count()
    }

    /// |O| + |G|.
    pub fn size(&self) -> usize {
        self.steps.len() + 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub term: Term,
    pub witness: Witness,
}

/// A vector c, one entry for each term that O had at the time. Let f(c) be the mean square of the
/// border term plus Σ cᵢtᵢ. Either ‖c‖₁ ≤ τ − 1 and f(c) ≤ ψ, or `mse_lower` > ψ.
#[derive(Clone, Debug, PartialEq)]
pub struct Witness {
    pub accepted: bool,
    pub coefficients: Coefficients,
    /// f(c). It is rounded unless exact arithmetic checked the witness.
    pub mse: Rational,
    /// At most f on the whole ball ‖c‖₁ ≤ τ − 1.
    pub mse_lower: Rational,
    pub settled_by: SettledBy,
}

/// The solver that found a witness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettledBy {
    /// One of the first-order oracles.
    Oracle,
    Float,
    Exact,
}

/// Exact numbers either way: a float stands for the binary fraction that it stores.
#[derive(Clone, Debug, PartialEq)]
pub enum Coefficients {
    /// All finite.
    Binary(Vec<f64>),
    Rational(Vec<Rational>),
}

impl Coefficients {
    pub fn exact(&self) -> Vec<Rational> {
        match self {
            Self::Binary(floats) => floats.iter().map(|&x| binary_fraction(x)).collect(),
            Self::Rational(exact) => exact.clone(),
        }
    }

    /// How many are not zero.
    pub fn in_use(&self) -> usize {
        match self {
            Self::Binary(floats) => floats.iter().filter(|&&x| x != 0.0).count(),
            Self::Rational(exact) => exact.iter().filter(|&x| *x != 0).count(),
        }
    }

    pub fn rounded(&self) -> Vec<f64> {
        match self {
            Self::Binary(floats) => floats.clone(),
            Self::Rational(exact) => exact.iter().map(to_float).collect(),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Binary(floats) => floats.len(),
            Self::Rational(exact) => exact.len(),
        }
    }

    /// Appends one as a fraction in lowest terms.
    pub fn spell(&self, at: usize, text: &mut String) {
        match self {
            Self::Binary(floats) => spell_binary(floats[at], text),
            Self::Rational(exact) => *text += &exact[at].to_string(),
        }
    }

    pub fn spelt(&self) -> Vec<String> {
        let mut texts = vec![String::new(); self.len()];
        texts.iter_mut().enumerate().for_each(|(at, text)| self.spell(at, text));
        texts
    }
}

pub(super) fn binary_fraction(x: f64) -> Rational {
    Rational::try_from(x).expect("a witness is finite")
}

/// A large fit prints many thousands of these, and nearly all fit machine words.
fn spell_binary(x: f64, text: &mut String) {
    static DENOMINATORS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..128).map(|bits| format!("/{}", 1u128 << bits)).collect());
    let (odd, exponent) = {
        let mantissa = x.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let zeros = mantissa.trailing_zeros();
        (mantissa >> zeros, (x.to_bits() >> 52 & 0x7ff) as i32 - 1075 + zeros as i32)
    };
    if x == 0.0 {
        text.push('0');
    } else if (-127..0).contains(&exponent) {
        let sign = if x < 0.0 { "-" } else { "" };
        text.extend([sign, itoa::Buffer::new().format(odd), &DENOMINATORS[-exponent as usize]]);
    } else {
        *text += &binary_fraction(x).to_string();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_spelt_as_their_fractions() {
        let sizes = (-1074..1000)
            .step_by(7)
            .map(|exponent| 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2));
        for x in sizes.flat_map(|size| [size, -0.1 * size, 3.0 * size]).chain([0.0, -0.0, 1.0, -0.75]) {
            assert_eq!(Coefficients::Binary(vec![x]).spelt(), [binary_fraction(x).to_string()]);
        }
    }
}

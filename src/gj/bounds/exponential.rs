//! Formulas B and C, for cuts that hold exponentials and logarithms. docs/reference/roots-and-exponentials.md
//! has the proofs.

use super::{Cuts, Patterns};
use crate::numeric::{Natural, serial};
use malachite::base::num::arithmetic::traits::Square;
use malachite::base::num::basic::traits::One;
use serde::Serialize;

/// What formula C measures of the cuts of one instance. The bound rises with each measure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Chain {
    /// c: the cuts, with guards.
    #[serde(serialize_with = "serial::count")]
    pub cuts: Natural,
    /// d: the largest degree of a cut, or of a node's equation.
    #[serde(serialize_with = "serial::count")]
    pub degree: Natural,
    /// q: the most `exp` and `log` nodes under one cut.
    #[serde(serialize_with = "serial::count")]
    pub exponentials: Natural,
    /// ρ: the most roots under one cut.
    #[serde(serialize_with = "serial::count")]
    pub roots: Natural,
}

impl Patterns {
    /// Formula B, 1 + s · `zeros`. There is one parameter, and the cuts of an instance have at most this many
    /// zeros together, with multiplicity.
    pub fn of_zeros(zeros: impl Into<Natural>) -> Self {
        Self::of(1u8, Cuts::of(zeros, 1u8))
    }

    /// Formula C. With L = n (2 + 2q + 2ρ) and r = nq, it is
    /// Σ_{j ≤ n} C(sc, j) · 2^(r(r − 1)/2) · (d + 1)^L · (1 + L (d + 1))^r.
    pub fn of_chain(parameters: impl Into<Natural>, chain: &Chain) -> Self {
        let parameters = parameters.into();
        if parameters == 0 || chain.cuts == 0 {
            return Self::one();
        }
        let unknowns = (&parameters * (Natural::ONE + &chain.exponentials + &chain.roots)) << 1u8;
        let (length, degree) = (&parameters * &chain.exponentials, &chain.degree + Natural::ONE);
        Self::of(parameters, Cuts::of(1u8, chain.cuts.clone()))
            .times(Self::constant(2u8, ((&length).square() - &length) >> 1u8))
            .times(Self::constant(Natural::ONE + &unknowns * &degree, length))
            .times(Self::constant(degree, unknowns))
    }
}

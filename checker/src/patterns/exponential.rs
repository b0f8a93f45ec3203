//! Formulas B and C, for cuts that hold exponentials and logarithms. docs/reference/roots-and-exponentials.md
//! has the proofs.

use super::{Cuts, Patterns};
use num_bigint::BigUint;
use num_traits::Zero;

/// What formula A rests on besides, where a cut holds a root or an eigenvalue.
pub const SHEET_THEOREM: &str = "The degree of a cut that holds roots or eigenvalues, by weights and sheets, from \
    docs/reference/roots-and-exponentials.md.";

/// What [`Patterns::of_zeros`] rests on.
pub const ZERO_THEOREM: &str = "The count of the zeros of a sum of exponentials, by Rolle's theorem, from \
    docs/reference/roots-and-exponentials.md.";

/// What [`Patterns::of_chain`] rests on.
pub const CHAIN_THEOREM: &str = "The count of the patterns that cuts with exponentials make, from \
    docs/reference/roots-and-exponentials.md. It rests on Khovanskii's bound on the solutions of a Pfaffian system.";

/// What formula C measures of the cuts of one instance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    /// c: the cuts, with guards.
    pub cuts: BigUint,
    /// d: the largest degree of a cut, or of a node's equation.
    pub degree: BigUint,
    /// q: the most `exp` and `log` nodes under one cut.
    pub exponentials: BigUint,
    /// ρ: the most roots under one cut.
    pub roots: BigUint,
}

impl Patterns {
    /// Rule (formula B): with one parameter, and cuts that have at most this many zeros on one instance, with
    /// multiplicity, B(s) = 1 + s · `zeros`. That is also the count for one polynomial of that degree.
    pub fn of_zeros(zeros: impl Into<BigUint>) -> Self {
        Self::of(1u8, Cuts::of(zeros, 1u8))
    }

    /// Rule (formula C): a pattern is told by at most n tight cuts, and a solution of their Lagrange equations.
    /// These have at most L = n (2 + 2q + 2ρ) unknowns, r = nq exponentials and the degree d + 1, so
    ///
    /// B(s) = Σ_{j ≤ n} C(sc, j) · 2^(r(r − 1)/2) · (d + 1)^L · (1 + L (d + 1))^r.
    pub fn of_chain(parameters: impl Into<BigUint>, chain: &Chain) -> Self {
        let n = parameters.into();
        if n.is_zero() || chain.cuts.is_zero() {
            return Self::one();
        }
        let unknowns = &n * 2u8 * (&chain.exponentials + &chain.roots + 1u8);
        let (r, degree) = (&n * &chain.exponentials, &chain.degree + 1u8);
        // The sum of binomials is the count for c hyperplanes.
        let choices_of_cuts = Self::of(n, Cuts::of(1u8, chain.cuts.clone()));
        choices_of_cuts
            .times(Self::constant(2u8, (&r * &r - &r) / 2u8))
            .times(Self::constant(&unknowns * &degree + 1u8, r))
            .times(Self::constant(degree, unknowns))
    }
}

//! Cuts that hold every point at which SCW's loss can cross a threshold. No program stands behind them.
//!
//! With G = SAAᵀSᵀ and H = S(AAᵀ)²Sᵀ, the loss is 1 less the k largest eigenvalues of G†H over ‖A‖². Finitely
//! many sketches keep their answers when G is replaced by G + ηI for a small η. The eigenvalues are then
//! continuous in the weights, and det(G + ηI) clears the denominator of each of their symmetric functions.

use super::{ClosedForm, Sizes};
use crate::gj::bounds::{Complexity, Cuts};
use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::{BinomialCoefficient, Floor, SaturatingSub, UnsignedAbs};
use malachite::base::num::basic::traits::One;

/// How the sketches depend on the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One sparse sketch, whose weights have fixed positions in exactly this many of its rows.
    Sparse {
        filled_rows: u64,
    },
    Butterfly,
    /// The matrix that multisketch returns, from two sparse sketches with a weight in every row.
    TwoSided,
}

impl Layout {
    /// The number of eigenvalues. Rows of zeros can be left out.
    fn rows(self, sizes: &Sizes) -> u64 {
        if let Self::Sparse { filled_rows } = self { filled_rows.clamp(1, sizes.m) } else { sizes.m }
    }

    /// `count` cuts, each of which has degree `power` in the symmetric functions of the eigenvalues.
    fn form(self, sizes: &Sizes, power: Natural, count: Natural) -> ClosedForm {
        let rows = self.rows(sizes);
        let (parameters, degree_of_row, scaled_rows) = match self {
            Self::Sparse { .. } => (sizes.parameters(), 2, rows),
            Self::Butterfly => (sizes.butterfly_parameters(), 2 * sizes.n.ilog2(), 0),
            Self::TwoSided => (
                sizes.parameters().saturating_add(sizes.transposed().parameters()),
                4,
                rows.saturating_mul(2),
            ),
        };
        let degree = power * Natural::from(rows) * Natural::from(degree_of_row);
        let cuts = Cuts::of(degree.clone(), count.clone());
        let complexity = Complexity { parameters, degree, polynomials: count.clone() };
        ClosedForm { predicates: count, complexity, cuts, scaled_rows }
    }
}

/// The loss itself, by one cut: the product of t − Σλ over the k-subsets of the eigenvalues. Each eigenvalue is
/// in C(m − 1, k − 1) of its factors.
pub fn eigenvalue_sum(sizes: &Sizes, layout: Layout) -> ClosedForm {
    let rows = layout.rows(sizes);
    let [m, k] = [rows, sizes.k.min(rows)].map(|size| Natural::from(size.saturating_sub(1)));
    layout.form(sizes, Natural::binomial_coefficient(m, k), Natural::ONE)
}

/// The proxy that rounds each non-zero eigenvalue down, strictly, to a multiple of ‖A‖² / `levels`. It changes only
/// where an eigenvalue is one of those multiples.
pub fn inertia(sizes: &Sizes, layout: Layout, levels: &Natural) -> ClosedForm {
    layout.form(sizes, Natural::ONE, levels.saturating_sub(Natural::ONE))
}

/// That proxy is no less than the loss, and exceeds it by at most this. `levels` is not 0.
pub fn inertia_error(k: u64, levels: &Natural) -> Rational {
    Rational::from(k) / Rational::from(levels)
}

/// The fewest levels whose error is below 2 · `scale`. The proxy then shatters every set that the loss shatters
/// with that margin.
pub fn levels_for_scale(k: u64, scale: &Rational) -> Natural {
    (Rational::from(k) / (scale << 1u8)).floor().unsigned_abs() + Natural::ONE
}

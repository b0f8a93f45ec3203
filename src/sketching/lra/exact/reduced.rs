//! An instance, brought down to the row space of SA.

use super::integers::{integer_multiple, integer_rows, most_bits, solve_heeding};
use crate::hooks::Hooks;
use crate::numeric::{Integer, Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::lra::budget::{Budget, product_cost};
use crate::sketching::lra::{check_sketch_fits, zero_matrix};

/// With Y a basis of the rows of SA and C = AYᵀ, let G = YYᵀ and H = CᵀC. Then B = C G⁻¹ Y, and the
/// eigenvalues of G⁻¹H are the squared singular values of B. A is scaled to integers, which changes no loss.
pub struct Reduced {
    /// Y.
    pub(super) basis: Matrix<Integer>,
    /// det G.
    pub(super) determinant: Integer,
    /// det G · G⁻¹.
    pub(super) adjugate: Matrix<Integer>,
    /// H.
    pub(super) image_gram: Matrix<Integer>,
    /// ‖A‖².
    pub(super) total: Integer,
    pub(super) hooks: Hooks,
}

impl Reduced {
    /// Refuses A = 0, and an instance whose loss would cost more than the budget.
    pub fn new(a: &Matrix<Rational>, s: &Matrix<Rational>, budget: Budget) -> Result<Self> {
        Self::heeding(a, s, None, budget, &Hooks::default())
    }

    /// This and its losses can be cancelled. With a right sketch R, which has a row for each column of A, B is
    /// (AR)(AR)† A (SA)†(SA).
    pub fn heeding(
        a: &Matrix<Rational>,
        s: &Matrix<Rational>,
        right: Option<&Matrix<Rational>>,
        budget: Budget,
        hooks: &Hooks,
    ) -> Result<Self> {
        check_sketch_fits(a.rows(), s.cols())?;
        let (a, s) = (integer_multiple(a), integer_rows(s));
        let right = right.map(|right| integer_rows(&right.transpose()));
        let mut total = a.sumsq();
        if total == 0 {
            return Err(zero_matrix());
        }
        budget.allow("the exact loss", operations(&a, &s, right.as_ref()))?;

        let solve =
            |gram: &Matrix<Integer>, right: &Matrix<Integer>| solve_heeding(gram, right, || hooks.check());
        let sketched = s.product(&a);
        let solved = solve(&sketched.product(&sketched.transpose()), &Matrix::identity(s.rows()))?;
        let basis = sketched.select_rows(&solved.kept);
        let adjugate = solved.solution.transpose().select_rows(&solved.kept);
        let image = a.product(&basis.transpose());
        let image_gram = match right {
            None => image.transpose().product(&image),
            Some(right) => {
                // Cᵀ (AR)(AR)† C has a denominator, by which ‖A‖² is scaled too.
                let columns = right.product(&a.transpose());
                let overlap = columns.product(&image);
                let inner = solve(&columns.product(&columns.transpose()), &overlap)?;
                total *= inner.determinant;
                overlap.select_rows(&inner.kept).transpose().product(&inner.solution)
            }
        };
        Ok(Self { basis, determinant: solved.determinant, adjugate, image_gram, total, hooks: hooks.clone() })
    }

    /// The rank of SA.
    pub fn rank(&self) -> usize {
        self.basis.rows()
    }

    /// det G · G⁻¹H.
    pub(super) fn operator(&self) -> Matrix<Integer> {
        self.adjugate.product(&self.image_gram)
    }

    /// ‖A − B‖² / ‖A‖², which is every loss when B has rank at most k.
    pub(super) fn untruncated_loss(&self) -> Rational {
        let whole = &self.determinant * &self.total;
        Rational::from_integers(&whole - self.operator().trace(), whole)
    }
}

/// The products with A, the eliminations, and the characteristic polynomial that the loss needs.
fn operations(a: &Matrix<Integer>, s: &Matrix<Integer>, right: Option<&Matrix<Integer>>) -> f64 {
    let (n, d) = (a.rows() as f64, a.cols() as f64);
    let sketches = || std::iter::once(s).chain(right);
    let gram_bits = |sketch: &Matrix<Integer>| 2.0 * (most_bits(a) + most_bits(sketch)) + (n * d).log2();
    let rank = |sketch: &Matrix<Integer>| (sketch.rows() as f64).min(n).min(d);
    let reduce = |sketch: &Matrix<Integer>| {
        let (m, bits) = (sketch.rows() as f64, gram_bits(sketch));
        m * (2.0 * n * d + m * (n + d)) * product_cost(bits / 2.0)
            + 4.0 * m * m * rank(sketch) * product_cost(rank(sketch) * bits)
    };
    let image_bits =
        gram_bits(s) + 2.0 * most_bits(a) + right.map_or(0.0, |right| rank(right) * gram_bits(right));
    sketches().map(reduce).sum::<f64>()
        + (rank(s) + 8.0).powi(2) * rank(s).powi(2) * product_cost(rank(s) * image_bits / 2.0)
}

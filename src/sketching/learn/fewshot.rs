//! The few-shot surrogate ‖U_kᵀSᵀSU − [I_k 0]‖², and its gradient in the sketch.

use super::training::Instance;
use crate::sketching::lra::float::{Basis, descending_eigen};
use nalgebra::DMatrix;

pub struct Surrogate {
    /// U: the left singular vectors whose singular value is not zero, the largest first.
    vectors: DMatrix<f64>,
    /// At most the matrix's rank.
    k: usize,
}

impl Surrogate {
    /// `a` has unit Frobenius norm. The rank is judged on A itself, since AAᵀ would lose half the digits.
    pub fn new(a: &DMatrix<f64>, k: usize) -> Self {
        let range = Basis::of_columns(a.clone(), &vec![1.0; a.ncols()]).vectors;
        let inside = range.transpose() * a;
        let vectors = range * descending_eigen(&inside * inside.transpose()).1;
        Self { k: k.min(vectors.ncols()), vectors }
    }

    /// SU, and the matrix whose squared norm is the loss.
    fn error(&self, sketch: &DMatrix<f64>) -> (DMatrix<f64>, DMatrix<f64>) {
        let sketched = sketch * &self.vectors;
        let error =
            sketched.columns(0, self.k).transpose() * &sketched - DMatrix::identity(self.k, sketched.ncols());
        (sketched, error)
    }
}

impl Instance for Surrogate {
    fn loss(&self, sketch: &DMatrix<f64>) -> f64 {
        self.error(sketch).1.norm_squared()
    }

    fn gradient(&self, sketch: &DMatrix<f64>) -> DMatrix<f64> {
        let (sketched, error) = self.error(sketch);
        let mut in_sketched = sketched.columns(0, self.k) * &error;
        in_sketched.columns_mut(0, self.k).gemm(1.0, &sketched, &error.transpose(), 1.0);
        (&self.vectors * in_sketched.transpose()).transpose() * 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::super::pattern::Pattern;
    use super::super::training::tests::{assert_gradient, random_matrix};
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn the_loss_uses_the_singular_vectors_of_non_zero_values() {
        let a = (random_matrix(8, 3, 1) * random_matrix(3, 6, 2)).normalize();
        let (u, sketch) = (a.clone().svd(true, false).u.unwrap(), random_matrix(4, 8, 3));
        let plain = (u.columns(0, 2).transpose() * sketch.transpose() * &sketch * u.columns(0, 3)
            - DMatrix::identity(2, 3))
        .norm_squared();
        assert!((Surrogate::new(&a, 2).loss(&sketch) - plain).abs() < 1e-10);
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        for (d, k) in [(6, 2), (12, 3), (1, 2)] {
            let surrogate = Surrogate::new(&random_matrix(8, d, 7).normalize(), k);
            assert_gradient(&Pattern::sketch(3, 8, 2, &mut seeded(0, 0)).0, 16, &surrogate);
        }
    }
}

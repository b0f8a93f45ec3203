//! The loss of sketched low-rank approximation, and its gradient in the sketch.

use super::training::Instance;
use crate::sketching::lra::float::{Basis, descending_eigen};
use nalgebra::{DMatrix, DVector};

pub struct Scw<'a> {
    /// Of unit Frobenius norm.
    pub a: &'a DMatrix<f64>,
    pub k: usize,
}

/// For B = A (SA)†(SA): a basis V of the rows of SA, AV, and the k leading eigenpairs of (AV)ᵀAV.
struct Leading {
    basis: Basis,
    image: DMatrix<f64>,
    values: DVector<f64>,
    rotation: DMatrix<f64>,
}

impl Scw<'_> {
    fn leading(&self, sketch: &DMatrix<f64>) -> Leading {
        let scales: Vec<f64> = sketch.row_iter().map(|row| row.norm()).collect();
        let basis = Basis::of_columns((sketch * self.a).transpose(), &scales);
        let image = self.a * &basis.vectors;
        let (values, rotation) = descending_eigen(image.transpose() * &image);
        let k = self.k.min(values.len());
        Leading { basis, image, values: values.rows(0, k).into(), rotation: rotation.columns(0, k).into() }
    }
}

impl Instance for Scw<'_> {
    fn loss(&self, sketch: &DMatrix<f64>) -> f64 {
        // Unlike `max`, this keeps a NaN, so training never takes one for the least loss.
        (1.0 - self.leading(sketch).values.sum()).clamp(0.0, 1.0)
    }

    /// −2 Σ v (A (AᵀAx − μx))ᵀ over B's leading right singular vectors x = (SA)ᵀv, where μ = ‖Ax‖².
    fn gradient(&self, sketch: &DMatrix<f64>) -> DMatrix<f64> {
        let Leading { basis, image, values, rotation } = self.leading(sketch);
        let mut residuals = ((image * &rotation).transpose() * self.a).transpose();
        residuals -= basis.vectors * (&rotation * DMatrix::from_diagonal(&values));
        (basis.weights * rotation * -2.0) * (self.a * residuals).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::super::pattern::Pattern;
    use super::super::training::tests::{assert_gradient, random_matrix};
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn the_gradient_matches_finite_differences() {
        for (n, d, m, k, sparsity) in [(8, 6, 3, 2, 1), (7, 9, 4, 1, 2), (9, 7, 3, 3, 3)] {
            let a = random_matrix(n, d, 7).normalize();
            assert_gradient(
                &Pattern::sketch(m, n, sparsity, &mut seeded(0, 0)).0,
                n * sparsity,
                &Scw { a: &a, k },
            );
        }
    }

    #[test]
    fn a_loss_that_is_not_finite_is_not_hidden() {
        let a = DMatrix::repeat(1, 1, f64::NAN);
        assert!(Scw { a: &a, k: 1 }.loss(&DMatrix::identity(1, 1)).is_nan());
    }

    #[test]
    fn a_sketch_that_misses_the_matrix_loses_everything() {
        let (a, sketch) = (DMatrix::from_vec(2, 1, vec![1.0, 0.0]), DMatrix::from_vec(1, 2, vec![0.0, 1.0]));
        let instance = Scw { a: &a, k: 1 };
        assert_eq!((instance.loss(&sketch), instance.gradient(&sketch)), (1.0, DMatrix::zeros(1, 2)));
    }
}

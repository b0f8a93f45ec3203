//! The leading left singular vectors of many matrices set side by side, by subspace iteration.

use crate::hooks::Hooks;
use crate::numeric::Random;
use crate::refusal::Result;
use crate::sketching::lra::float::descending_eigen;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rayon::prelude::*;

const ROUNDS: usize = 8;
/// Vectors beyond those that are wanted, which speed their convergence.
const SPARE: usize = 8;
/// The sum over the matrices is taken in this many parts, whatever the number of threads.
const PARTS: usize = 16;

pub struct Subspace {
    /// Orthonormal columns, the leading one first.
    pub vectors: DMatrix<f64>,
    /// The squared singular values.
    values: DVector<f64>,
}

impl Subspace {
    /// It has at least m vectors, for m at most the rows of a matrix.
    pub fn of(matrices: &[DMatrix<f64>], m: usize, random: &mut Random, hooks: &Hooks) -> Result<Self> {
        let n = matrices[0].nrows();
        let mut image = DMatrix::from_fn(n, n.min(2 * m + SPARE), |_, _| random.random_range(-1.0..1.0));
        let mut basis = image.clone();
        // A basis of the whole space needs no iteration.
        for _ in 0..if image.is_square() { 1 } else { ROUNDS } {
            hooks.check()?;
            basis = image.qr().q();
            image = times_gram(matrices, &basis);
        }
        let (values, rotation) = descending_eigen(basis.transpose() * image);
        Ok(Self { vectors: basis * rotation, values })
    }

    /// A short column for each row of the matrices, with about the rows' inner products.
    pub fn embedding(&self) -> DMatrix<f64> {
        DMatrix::from_fn(self.values.len(), self.vectors.nrows(), |at, row| {
            self.vectors[(row, at)] * self.values[at].abs().sqrt()
        })
    }
}

/// Σ AAᵀ times `basis`.
fn times_gram(matrices: &[DMatrix<f64>], basis: &DMatrix<f64>) -> DMatrix<f64> {
    let (zero, across) = (basis * 0.0, basis.transpose());
    let part =
        |part: &[DMatrix<f64>]| part.iter().fold(zero.clone(), |sum, a| sum + a * (&across * a).transpose());
    let parts: Vec<_> = matrices.par_chunks(matrices.len().div_ceil(PARTS)).map(part).collect();
    parts.iter().fold(zero.clone(), |sum, part| sum + part)
}

#[cfg(test)]
mod tests {
    use super::super::training::tests::random_matrix;
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn the_vectors_are_the_leading_ones_of_the_whole_gram_matrix() {
        for n in [5, 40] {
            let decay = DMatrix::from_diagonal(&DVector::from_fn(n, |i, _| 0.8f64.powi(i as i32)));
            let mixing = random_matrix(n, n, 99).qr().q() * decay;
            let matrices: Vec<_> = (0..20).map(|seed| &mixing * random_matrix(n, 3, seed)).collect();
            let gram = matrices.iter().fold(DMatrix::zeros(n, n), |sum, a| sum + a * a.transpose());
            let found = Subspace::of(&matrices, 3, &mut seeded(0, 0), &Hooks::default()).unwrap();
            let overlap = descending_eigen(gram).1.columns(0, 3).transpose() * found.vectors.columns(0, 3);
            assert!((overlap.abs() - DMatrix::identity(3, 3)).norm() < 1e-6);
        }
    }
}

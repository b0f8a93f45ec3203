//! The eigenvalues of a symmetric matrix of floats.

use super::Matrix;
use nalgebra::{DMatrix, DVector};

/// The QR algorithm needs two or three iterations for an eigenvalue.
const ITERATIONS_EACH: usize = 60;
/// Jacobi's method converges quadratically, in about ten sweeps.
const MOST_SWEEPS: usize = 60;
/// Of the largest entry. A smaller one changes no eigenvalue by as much as rounding does.
const NEGLIGIBLE: f64 = 1e-40;

type Eigen = (DVector<f64>, DMatrix<f64>);

/// All eigenvalues, from the least, and a unit eigenvector for one of them.
pub struct Spectrum {
    pub values: Vec<f64>,
    pub vector: Vec<f64>,
}

impl Spectrum {
    pub fn of(symmetric: &Matrix<f64>, index: usize) -> Self {
        let size = symmetric.rows();
        let (values, vectors) = decomposed(DMatrix::from_row_slice(size, size, symmetric.entries()));
        let vector = vectors.column(size - 1 - index).iter().copied().collect();
        Self { values: values.iter().rev().copied().collect(), vector }
    }
}

/// The eigenvalues of a positive semidefinite matrix, largest first, and its eigenvectors as columns. Only
/// the lower triangle is read. If an entry there is not finite, nor is any eigenvalue.
pub fn descending_eigen(gram: DMatrix<f64>) -> Eigen {
    let (values, vectors) = decomposed(gram);
    (values.map(|value| if value < 0.0 { 0.0 } else { value }), vectors)
}

/// The same for any symmetric matrix.
fn decomposed(mut gram: DMatrix<f64>) -> Eigen {
    let size = gram.nrows();
    gram.fill_upper_triangle_with_lower_triangle();
    let largest = gram.iter().map(|x| x.abs()).max_by(f64::total_cmp).unwrap_or(0.0);
    if largest == 0.0 || !largest.is_finite() {
        return (DVector::repeat(size, largest), DMatrix::identity(size, size));
    }
    gram.apply(|x| *x = if (*x / largest).abs() < NEGLIGIBLE { 0.0 } else { *x / largest });
    let (values, vectors) = by_qr(&gram).unwrap_or_else(|| by_jacobi(gram));
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&i, &j| values[j].total_cmp(&values[i]));
    (values.select_rows(&order) * largest, vectors.select_columns(&order))
}

/// nalgebra's routine is quick, but underflow can make it return NaN or run on, so its answer is checked.
fn by_qr(gram: &DMatrix<f64>) -> Option<Eigen> {
    let size = gram.nrows();
    let eigen = gram.clone().try_symmetric_eigen(f64::EPSILON, ITERATIONS_EACH * size)?;
    let mut residual = gram * &eigen.eigenvectors;
    for (j, mut column) in residual.column_iter_mut().enumerate() {
        column.axpy(-eigen.eigenvalues[j], &eigen.eigenvectors.column(j), 1.0);
    }
    (residual.norm() <= 1e-13 * size as f64 * gram.norm()).then_some((eigen.eigenvalues, eigen.eigenvectors))
}

/// Rotates each entry off the diagonal to zero in turn. The largest entry is 1.
fn by_jacobi(mut gram: DMatrix<f64>) -> Eigen {
    let size = gram.nrows();
    let mut vectors = DMatrix::identity(size, size);
    for _ in 0..MOST_SWEEPS {
        let mut is_diagonal = true;
        for (p, q) in (0..size).flat_map(|q| (0..q).map(move |p| (p, q))) {
            if gram[(p, q)].abs() <= NEGLIGIBLE + f64::EPSILON * (gram[(p, p)] * gram[(q, q)]).abs().sqrt() {
                continue;
            }
            is_diagonal = false;
            let (sin, cos) = (0.5 * (2.0 * gram[(p, q)] / (gram[(q, q)] - gram[(p, p)])).atan()).sin_cos();
            let rotated = |a: f64, b: f64| (cos * a - sin * b, sin * a + cos * b);
            for i in 0..size {
                (gram[(i, p)], gram[(i, q)]) = rotated(gram[(i, p)], gram[(i, q)]);
                (vectors[(i, p)], vectors[(i, q)]) = rotated(vectors[(i, p)], vectors[(i, q)]);
            }
            for j in 0..size {
                (gram[(p, j)], gram[(q, j)]) = rotated(gram[(p, j)], gram[(q, j)]);
            }
            (gram[(p, q)], gram[(q, p)]) = (0.0, 0.0);
        }
        if is_diagonal {
            break;
        }
    }
    (gram.diagonal(), vectors)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;
    use rand::RngExt;

    #[test]
    fn both_methods_decompose_matrices_with_rows_of_any_size() {
        let mut random = seeded(0, 0);
        for case in 0..400 {
            let size = 1 + case % 7;
            let scales: Vec<f64> =
                (0..size).map(|_| [1.0, 1.0, 1e-9, 1e-19, 1e-80][random.random_range(0..5)]).collect();
            let rows = DMatrix::from_fn(size, 5, |i, _| scales[i] * f64::from(random.random_range(-2..=2)));
            let gram = &rows * rows.transpose();
            let unit = &gram / gram.amax().max(f64::MIN_POSITIVE);
            for (matrix, (values, vectors)) in
                [(&gram, descending_eigen(gram.clone())), (&unit, by_jacobi(unit.clone()))]
            {
                let rebuilt = &vectors * DMatrix::from_diagonal(&values) * vectors.transpose();
                assert!((rebuilt - matrix).iter().all(|x| x.abs() <= 1e-11 * matrix.amax()), "{matrix}");
                assert!((vectors.transpose() * &vectors).is_identity(1e-11), "{matrix}");
            }
        }
    }

    #[test]
    fn what_is_not_finite_is_not_hidden() {
        assert!(
            descending_eigen(DMatrix::from_diagonal(&vec![1.0, f64::NAN].into()))
                .0
                .iter()
                .all(|x| x.is_nan())
        );
    }
}

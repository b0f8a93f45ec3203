//! The definitions, written the slow and obvious way, and instances to try them on.

use super::subsets::subsets;
use crate::numeric::{Matrix, Rational, to_float};
use nalgebra::DMatrix;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() }
}

/// Often of low rank, and often with zeros and ties.
pub fn degenerate(rows: usize, cols: usize) -> impl Strategy<Value = Matrix<Rational>> {
    let dense = |rows: usize, cols: usize, reach: i32| {
        let entry = (-reach..=reach, 1..=reach.min(3))
            .prop_map(|(above, below)| Rational::from_signeds(above, below));
        prop::collection::vec(entry, rows * cols).prop_map(move |entries| Matrix::new(rows, cols, entries))
    };
    let low_rank = (1..=rows.min(cols))
        .prop_flat_map(move |rank| (dense(rows, rank, 1), dense(rank, cols, 3)))
        .prop_map(|(left, right)| left.product(&right));
    prop_oneof![2 => dense(rows, cols, 9), 1 => dense(rows, cols, 1), 1 => low_rank]
}

/// A non-zero matrix, a sketch of it, and a rank.
pub fn instance() -> impl Strategy<Value = (Matrix<Rational>, Matrix<Rational>, usize)> {
    (2..7usize, 2..7usize, 1..5usize)
        .prop_flat_map(|(n, d, m)| (degenerate(n, d), degenerate(m, n), 1..=m.min(d)))
        .prop_filter("A is not zero", |(a, ..)| a.sumsq() != 0)
}

/// By Gram–Schmidt.
pub fn plain_projector(z: &Matrix<Rational>) -> Matrix<Rational> {
    (0..z.rows()).fold(Matrix::zeros(z.cols(), z.cols()), |projector, i| {
        let row = z.select_rows(&[i]);
        let rest = row.difference(&row.product(&projector));
        let size = rest.sumsq();
        if size == 0 {
            projector
        } else {
            projector.difference(&rest.transpose().product(&rest).map(|x| -x / &size))
        }
    })
}

pub fn plain_proxy_loss(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize, q: u64) -> Rational {
    let b = a.product(&plain_projector(&s.product(a)));
    let powered = (0..q).fold(b.clone(), |z, _| b.product(&b.transpose().product(&z))).transpose();
    let loss =
        |start: Vec<usize>| a.difference(&plain_projector(&powered.select_rows(&start)).product(&b)).sumsq();
    subsets(a.cols(), k).map(loss).min().unwrap() / a.sumsq()
}

pub fn rounded(matrix: &Matrix<Rational>) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.rows(), matrix.cols(), |i, j| to_float(&matrix[(i, j)]))
}

/// ‖A − [B]_k‖² / ‖A‖², by a singular value decomposition of B.
pub fn plain_loss(a: &Matrix<Rational>, b: &Matrix<Rational>, k: usize) -> f64 {
    let kept: f64 = rounded(b).singular_values().iter().take(k).map(|value| value * value).sum();
    1.0 - kept / to_float(&a.sumsq())
}

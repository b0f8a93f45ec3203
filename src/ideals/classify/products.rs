//! Products of a float matrix with vectors, on all cores. The sizes alone fix the order of every sum.

use crate::numeric::{Matrix, add_multiple, dot};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

/// About how many entries of a matrix make one task.
const ENTRIES_AT_A_TIME: usize = 1 << 16;

fn rows_at_a_time(cols: usize) -> usize {
    ENTRIES_AT_A_TIME.div_ceil(cols).max(64)
}

/// The matrix whose row i is what `fill` writes over zeros. `cols` is at least 1.
pub fn from_rows(rows: usize, cols: usize, fill: impl Fn(usize, &mut [f64]) + Sync) -> Matrix<f64> {
    let mut entries = vec![0.0; rows * cols];
    let parts = entries.par_chunks_mut(cols).enumerate().with_min_len(rows_at_a_time(cols));
    parts.for_each(|(i, row)| fill(i, row));
    Matrix::new(rows, cols, entries)
}

/// Ax.
pub fn times(a: &Matrix<f64>, x: &[f64]) -> Vec<f64> {
    a.entries().par_chunks(a.cols()).with_min_len(rows_at_a_time(a.cols())).map(|row| dot(row, x)).collect()
}

/// Aᵀy. A row whose factor is zero is not read.
pub fn transposed_times(a: &Matrix<f64>, y: &[f64]) -> Vec<f64> {
    let rows = rows_at_a_time(a.cols());
    let part = |(block, factors): (&[f64], &[f64])| {
        let mut sum = vec![0.0; a.cols()];
        let rows: Vec<(&[f64], f64)> =
            block.chunks(a.cols()).zip(factors.iter().copied()).filter(|row| row.1 != 0.0).collect();
        let (fours, rest) = rows.as_chunks();
        dispatch!(Level::new(), _ => add_by_fours(&mut sum, fours));
        rest.iter().for_each(|&(row, factor)| add_multiple(&mut sum, factor, row));
        sum
    };
    let parts: Vec<_> = a.entries().par_chunks(rows * a.cols()).zip(y.par_chunks(rows)).map(part).collect();
    let mut sum = vec![0.0; a.cols()];
    parts.iter().for_each(|part| add_multiple(&mut sum, 1.0, part));
    sum
}

/// Reading four rows at once keeps the memory busy. It is inlined, to be compiled for the instruction set in use.
#[inline(always)]
fn add_by_fours(sum: &mut [f64], fours: &[[(&[f64], f64); 4]]) {
    for &[(a, p), (b, q), (c, r), (d, s)] in fours {
        for (sum, ((a, b), (c, d))) in sum.iter_mut().zip(a.iter().zip(b).zip(c.iter().zip(d))) {
            *sum += (p * a + q * b) + (r * c + s * d);
        }
    }
}

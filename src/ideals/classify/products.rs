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

/// Ax, for a matrix with these columns, of which there is at least one. One whose factor is zero is not read.
pub fn combination(columns: &[&[f64]], x: &[f64]) -> Vec<f64> {
    let (mut sum, rows) = (vec![0.0; columns[0].len()], rows_at_a_time(columns.len()).max(1024));
    sum.par_chunks_mut(rows).enumerate().for_each(|(index, sum)| {
        add_multiples(sum, columns.iter().map(|column| &column[index * rows..]), x);
    });
    sum
}

/// Aᵀy, for a matrix with these columns.
pub fn column_dots(columns: &[&[f64]], y: &[f64]) -> Vec<f64> {
    let part = |columns: &[&[f64]]| {
        let mut dots = vec![0.0; columns.len()];
        dispatch!(Level::new(), _ => write_dots(&mut dots, columns, y));
        dots
    };
    columns.par_chunks(4 * ENTRIES_AT_A_TIME.div_ceil(y.len())).flat_map_iter(part).collect()
}

/// As `dot`, with enough partial sums for the widest registers. It is inlined as `add_by_fours` is.
#[inline(always)]
fn write_dots(dots: &mut [f64], columns: &[&[f64]], y: &[f64]) {
    const LANES: usize = 16;
    let (y, y_rest) = y.as_chunks::<LANES>();
    for (result, column) in dots.iter_mut().zip(columns) {
        let (column, rest) = column.as_chunks::<LANES>();
        let mut sums = [0.0; LANES];
        for (a, b) in column.iter().zip(y) {
            for lane in 0..LANES {
                sums[lane] += a[lane] * b[lane];
            }
        }
        *result = sums.iter().sum::<f64>() + dot(rest, y_rest);
    }
}

/// Aᵀy. A row whose factor is zero is not read.
pub fn transposed_times(a: &Matrix<f64>, y: &[f64]) -> Vec<f64> {
    let rows = rows_at_a_time(a.cols());
    let part = |(block, factors): (&[f64], &[f64])| {
        let mut sum = vec![0.0; a.cols()];
        add_multiples(&mut sum, block.chunks(a.cols()), factors);
        sum
    };
    let parts: Vec<_> = a.entries().par_chunks(rows * a.cols()).zip(y.par_chunks(rows)).map(part).collect();
    let mut sum = vec![0.0; a.cols()];
    parts.iter().for_each(|part| add_multiple(&mut sum, 1.0, part));
    sum
}

fn add_multiples<'a>(sum: &mut [f64], vectors: impl Iterator<Item = &'a [f64]>, factors: &[f64]) {
    let terms: Vec<(&[f64], f64)> =
        vectors.zip(factors.iter().copied()).filter(|term| term.1 != 0.0).collect();
    let (fours, rest) = terms.as_chunks();
    dispatch!(Level::new(), _ => add_by_fours(sum, fours));
    rest.iter().for_each(|&(vector, factor)| add_multiple(sum, factor, vector));
}

/// Reading four vectors at once keeps the memory busy. It is inlined, to be compiled for the instruction set in use.
#[inline(always)]
fn add_by_fours(sum: &mut [f64], fours: &[[(&[f64], f64); 4]]) {
    for &[(a, p), (b, q), (c, r), (d, s)] in fours {
        for (sum, ((a, b), (c, d))) in sum.iter_mut().zip(a.iter().zip(b).zip(c.iter().zip(d))) {
            *sum += (p * a + q * b) + (r * c + s * d);
        }
    }
}

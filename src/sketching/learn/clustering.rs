//! Chooses a sketch's positions: rows of the data that are nearly parallel share a row of the sketch.
//!
//! Lloyd's iteration fits m lines through the origin to the rows. It raises the share of the data that the
//! sketch's rows span.

use super::pattern::with_unit_rows;
use crate::numeric::{Random, Sparse};
use nalgebra::{DMatrix, DVector};
use rand::RngExt;

const ROUNDS: usize = 20;
const ATTEMPTS: usize = 4;

/// An m × n sketch with `sparsity` entries stored in each column. `points` has a column for each of the n rows.
pub fn clustered(points: &DMatrix<f64>, m: usize, sparsity: usize, random: &mut Random) -> Sparse<f64> {
    let attempts = (0..ATTEMPTS).map(|_| refined(points, spread_lines(points, m, random)) * points);
    let spanned = |along: &DMatrix<f64>| along.column_iter().map(|point| point.amax().powi(2)).sum::<f64>();
    let along = attempts.max_by(|a, b| spanned(a).total_cmp(&spanned(b))).unwrap_or_default();
    let mut entries = Vec::new();
    for (j, point) in along.column_iter().enumerate() {
        let mut nearest: Vec<usize> = (0..m).collect();
        nearest.sort_by(|&a, &b| point[b].abs().total_cmp(&point[a].abs()));
        entries.push((nearest[0], j, point[nearest[0]]));
        entries.extend(nearest[1..sparsity].iter().map(|&i| (i, j, 0.0)));
    }
    with_unit_rows(&Sparse::new(m, points.ncols(), entries))
}

/// A row for each line. Each passes through a point drawn by its squared distance from the lines before.
fn spread_lines(points: &DMatrix<f64>, m: usize, random: &mut Random) -> DMatrix<f64> {
    let lengths = DVector::from_fn(points.ncols(), |j, _| points.column(j).norm_squared());
    let (mut lines, mut distances) = (DMatrix::zeros(m, points.nrows()), lengths.clone());
    for i in 0..m {
        // The largest weight over an exponential variable is a draw in proportion to the weights.
        let drawn = distances.map(|distance| distance / -random.random::<f64>().ln()).imax();
        let line = points.column(drawn).try_normalize(0.0).unwrap_or_else(|| points.column(drawn).into());
        distances = distances.inf(&(&lengths - points.tr_mul(&line).map(|along| along * along)));
        lines.set_row(i, &line.transpose());
    }
    lines
}

/// Each round gives each point to its nearest line, and turns each line by one step of the power method.
fn refined(points: &DMatrix<f64>, mut lines: DMatrix<f64>) -> DMatrix<f64> {
    for _ in 0..ROUNDS {
        let mut sums = DMatrix::zeros(points.nrows(), lines.nrows());
        for (point, along) in points.column_iter().zip((&lines * points).column_iter()) {
            let nearest = along.iamax();
            sums.column_mut(nearest).axpy(along[nearest], &point, 1.0);
        }
        for (i, sum) in sums.column_iter().enumerate() {
            if let Some(line) = sum.try_normalize(0.0) {
                lines.set_row(i, &line.transpose());
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::super::training::tests::random_matrix;
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn parallel_rows_share_a_row_of_the_sketch() {
        let (lines, lengths) = (random_matrix(5, 3, 1), random_matrix(12, 1, 2));
        let points = DMatrix::from_fn(5, 12, |at, j| lines[(at, j % 3)] * lengths[j]);
        let sketch = clustered(&points, 3, 2, &mut seeded(0, 0));
        assert_eq!(sketch.entries().len(), 24);
        let weights = Vec::from_iter(sketch.entries().iter().filter(|entry| entry.2 != 0.0));
        assert!(weights.iter().all(|a| weights.iter().all(|b| (a.0 == b.0) == (a.1 % 3 == b.1 % 3))));
    }
}

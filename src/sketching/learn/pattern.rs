//! A sparse matrix whose weights are its non-zeros.

use super::training::Model;
use crate::numeric::{Random, Sparse};
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand::seq::{SliceRandom, index};

pub struct Pattern {
    shape: (usize, usize),
    positions: Vec<(usize, usize)>,
}

impl Pattern {
    /// An m × n sketch with `sparsity` random rows in each column, and starting weights that give each row
    /// about unit length. The columns' first rows are dealt out evenly, so that no row stays empty.
    pub fn sketch(m: usize, n: usize, sparsity: usize, random: &mut Random) -> (Self, DVector<f64>) {
        let mut first_rows: Vec<usize> = (0..n).map(|j| j % m).collect();
        first_rows.shuffle(random);
        let mut positions = Vec::new();
        for (j, first) in first_rows.into_iter().enumerate() {
            positions.push((first, j));
            positions.extend(
                index::sample(random, m - 1, sparsity - 1).iter().map(|offset| ((first + 1 + offset) % m, j)),
            );
        }
        let size = (m as f64 / positions.len() as f64).sqrt();
        let start = DVector::from_fn(positions.len(), |_, _| if random.random() { size } else { -size });
        (Self { shape: (m, n), positions }, start)
    }

    /// The stored entries, zero or not, are the positions and the starting weights.
    pub fn of(start: &Sparse<f64>) -> (Self, DVector<f64>) {
        let (positions, weights): (_, Vec<f64>) =
            start.entries().iter().map(|&(i, j, x)| ((i, j), x)).unzip();
        (Self { shape: (start.rows(), start.cols()), positions }, weights.into())
    }

    pub fn positions(&self) -> &[(usize, usize)] {
        &self.positions
    }

    pub fn with_weights(&self, weights: &[f64]) -> Sparse<f64> {
        let entries = self.positions.iter().zip(weights).map(|(&(i, j), &weight)| (i, j, weight));
        Sparse::new(self.shape.0, self.shape.1, entries.collect())
    }
}

/// The m × n sketch whose rows average runs of adjacent rows. Each column also has `sparsity` − 1 zeros
/// stored, in the rows nearest to its own.
pub fn row_means(m: usize, n: usize, sparsity: usize) -> Sparse<f64> {
    let column = |j: usize| {
        let (own, doubled_centre) = (j * m / n, (2 * j + 1) * m / n);
        let around_centre = (doubled_centre + 1).saturating_sub(sparsity) / 2;
        let first = around_centre.min(own).min(m - sparsity);
        (first..first + sparsity).map(move |i| (i, j, f64::from(i == own)))
    };
    with_unit_rows(&Sparse::new(m, n, (0..n).flat_map(column).collect()))
}

/// A row of zeros stays as it is.
pub fn with_unit_rows(sketch: &Sparse<f64>) -> Sparse<f64> {
    let mut lengths = vec![0.0f64; sketch.rows()];
    sketch.entries().iter().for_each(|&(i, _, x)| lengths[i] = lengths[i].hypot(x));
    let scaled = |&(i, j, x): &(usize, usize, f64)| (i, j, if x == 0.0 { x } else { x / lengths[i] });
    Sparse::new(sketch.rows(), sketch.cols(), sketch.entries().iter().map(scaled).collect())
}

/// The n × m prolongation of plain aggregation: row i has a 1 in column ⌊im/n⌋, and `sparsity` − 1 zeros
/// stored after it.
pub fn aggregation(n: usize, m: usize, sparsity: usize) -> Sparse<f64> {
    let row =
        |i: usize| (0..sparsity).map(move |offset| (i, (i * m / n + offset) % m, f64::from(offset == 0)));
    Sparse::new(n, m, (0..n).flat_map(row).collect())
}

/// Starting weights at the non-zeros of `pattern`, in its proportions. The sizes in each row sum to 1.
pub fn weights_for_pattern(pattern: &Sparse<f64>) -> Sparse<f64> {
    let row = |row: &[(usize, usize, f64)]| {
        let size: f64 = row.iter().map(|entry| entry.2.abs()).sum();
        Vec::from_iter(row.iter().map(|&(i, j, x)| (i, j, x / size)))
    };
    Sparse::new(
        pattern.rows(),
        pattern.cols(),
        pattern.entries().chunk_by(|a, b| a.0 == b.0).flat_map(row).collect(),
    )
}

/// The most entries that are stored in one row.
pub fn fullest_row(matrix: &Sparse<f64>) -> usize {
    matrix.entries().chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0)
}

impl Model for Pattern {
    fn matrix(&self, weights: &DVector<f64>) -> DMatrix<f64> {
        let mut matrix = DMatrix::zeros(self.shape.0, self.shape.1);
        self.positions.iter().zip(weights).for_each(|(&position, &weight)| matrix[position] = weight);
        matrix
    }

    fn pull_back(&self, weights: &DVector<f64>, gradient: DMatrix<f64>) -> DVector<f64> {
        DVector::from_fn(weights.len(), |at, _| gradient[self.positions[at]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn each_column_of_a_sketch_has_its_weights_and_no_row_is_empty() {
        for (m, n, sparsity) in [(1, 3, 1), (5, 5, 1), (4, 9, 3), (4, 9, 4)] {
            let (pattern, start) = Pattern::sketch(m, n, sparsity, &mut seeded(0, 0));
            let filled = pattern.matrix(&start).map(|x| usize::from(x != 0.0));
            assert!(filled.row_sum().iter().all(|&count| count == sparsity) && filled.column_sum().min() > 0);
        }
    }

    #[test]
    fn row_means_average_runs_whatever_the_sparsity() {
        for (m, n, sparsity) in [(1, 3, 1), (5, 5, 2), (4, 9, 3), (4, 9, 4), (3, 64, 2)] {
            let (sketch, plain) = (row_means(m, n, sparsity), row_means(m, n, 1));
            assert_eq!((sketch.entries().len(), sketch.to_dense()), (n * sparsity, plain.to_dense()));
            assert!(plain.entries().iter().all(|&(i, j, x)| i == j * m / n && x > 0.0));
        }
    }

    #[test]
    fn a_prolongation_starts_at_aggregation_and_wraps_round() {
        let (pattern, start) = Pattern::of(&aggregation(4, 3, 2));
        assert_eq!(pattern.positions, [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1), (2, 2), (3, 0), (3, 2)]);
        assert_eq!(start.as_slice(), [1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    }
}

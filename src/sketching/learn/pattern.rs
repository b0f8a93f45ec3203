//! A sparse matrix whose weights are its non-zeros, at positions fixed before any data is seen.

use super::training::Model;
use crate::numeric::Random;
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

    /// An n × m prolongation whose row i has `sparsity` weights from column ⌊im/n⌋ on, and the starting
    /// weights of plain aggregation.
    pub fn prolongation(n: usize, m: usize, sparsity: usize) -> (Self, DVector<f64>) {
        let positions =
            (0..n).flat_map(|i| (0..sparsity).map(move |offset| (i, (i * m / n + offset) % m))).collect();
        (
            Self { shape: (n, m), positions },
            DVector::from_fn(n * sparsity, |at, _| f64::from(at % sparsity == 0)),
        )
    }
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
    fn a_prolongation_starts_at_aggregation_and_wraps_round() {
        let (pattern, start) = Pattern::prolongation(4, 3, 2);
        assert_eq!(pattern.positions, [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 0)]);
        assert_eq!(start.as_slice(), [1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0]);
    }
}

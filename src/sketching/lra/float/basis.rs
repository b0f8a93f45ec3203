//! An orthonormal basis that leaves out the directions which rounding alone put there.

use crate::numeric::wide::{add_multiple, dot};
use nalgebra::{DMatrix, DVector};

/// A column is dependent once what is left of it falls below this share of its scale.
const TOLERANCE: f64 = 64.0 * f64::EPSILON;

/// A column that keeps this share of its scale has a direction that is right to about eight digits.
const FIRM: f64 = 1e-7;

/// A column of a smaller scale has lost digits to underflow, and is left out.
pub const LEAST_SCALE: f64 = 1e-290;

pub struct Basis {
    /// Orthonormal columns.
    pub vectors: DMatrix<f64>,
    /// The given columns times `weights` are `vectors`.
    pub weights: DMatrix<f64>,
    /// This many of the first vectors are well determined by the columns.
    pub firm: usize,
}

impl Basis {
    /// Gram–Schmidt with pivoting and a second orthogonalisation. A column's scale is the summed size of the
    /// terms that it was computed from, so a short column counts unless cancellation made it short.
    pub fn of_columns(mut columns: DMatrix<f64>, scales: &[f64]) -> Self {
        let (length, count) = columns.shape();
        let shrink =
            DVector::from_fn(count, |j, _| if scales[j] > LEAST_SCALE { 1.0 / scales[j] } else { 0.0 });
        columns.column_iter_mut().zip(&shrink).for_each(|(mut column, shrink)| column *= *shrink);
        let mut weights = DMatrix::from_diagonal(&shrink);
        let mut sizes: Vec<f64> = (0..count).map(|j| overlap(&columns, j, j)).collect();
        let (mut rank, mut firm) = (0, 0);
        while rank < count.min(length) {
            let longest = (rank..count).max_by(|&i, &j| sizes[i].total_cmp(&sizes[j])).unwrap_or(rank);
            if sizes[longest] <= TOLERANCE * TOLERANCE {
                break;
            }
            firm += usize::from(sizes[longest] >= FIRM * FIRM);
            columns.swap_columns(rank, longest);
            weights.swap_columns(rank, longest);
            sizes.swap(rank, longest);
            (0..rank).for_each(|earlier| remove_component(&mut columns, &mut weights, rank, earlier));
            let shrink = 1.0 / columns.column(rank).norm();
            columns.column_mut(rank).scale_mut(shrink);
            weights.column_mut(rank).scale_mut(shrink);
            for (later, size) in sizes.iter_mut().enumerate().skip(rank + 1) {
                remove_component(&mut columns, &mut weights, later, rank);
                *size = overlap(&columns, later, later);
            }
            rank += 1;
        }
        Self {
            vectors: columns.resize_horizontally(rank, 0.0),
            weights: weights.resize_horizontally(rank, 0.0),
            firm,
        }
    }
}

fn overlap(columns: &DMatrix<f64>, i: usize, j: usize) -> f64 {
    dot(columns.column(i).as_slice(), columns.column(j).as_slice())
}

fn remove_component(columns: &mut DMatrix<f64>, weights: &mut DMatrix<f64>, from: usize, unit: usize) {
    let overlap = overlap(columns, from, unit);
    for matrix in [columns, weights] {
        let (mut changed, unit) = matrix.columns_range_pair_mut(from, unit);
        add_multiple(changed.as_mut_slice(), -overlap, unit.as_slice());
    }
}

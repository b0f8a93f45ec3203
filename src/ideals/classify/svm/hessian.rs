//! The second derivative of the loss: Σ zzᵀ over the rows z that fall short of the margin.

use super::features::Signed;
use nalgebra::{DMatrixView, DMatrixViewMut};
use rayon::prelude::*;

const ROWS_AT_A_TIME: usize = 1024;
/// Rows of the Hessian that make one task.
const PANEL: usize = 96;
/// This share of a column's squared length is added on the diagonal. It outweighs the rounding of the
/// updates, and so keeps the matrix positive definite when columns depend on each other.
const DAMPING: f64 = 1e-11;

pub(super) struct Hessian<'a> {
    rows: &'a Signed<'a>,
    is_counted: Vec<bool>,
    entries: Vec<f64>,
}

impl<'a> Hessian<'a> {
    /// With no row counted yet.
    pub fn new(rows: &'a Signed<'a>) -> Self {
        let size = rows.cols();
        let mut entries = vec![0.0; size * size];
        for (entry, square) in entries.iter_mut().step_by(size + 1).zip(rows.squared_lengths_above()) {
            *entry = DAMPING * (square + f64::EPSILON);
        }
        Self { rows, is_counted: vec![false; rows.rows()], entries }
    }

    pub fn row(&self, j: usize) -> &[f64] {
        &self.entries[j * self.rows.cols()..][..self.rows.cols()]
    }

    /// Costs time only for the rows that have crossed the margin since the last call.
    pub fn update(&mut self, shortfalls: &[f64]) {
        let (mut entered, mut left) = (Vec::new(), Vec::new());
        for (i, (is_counted, &shortfall)) in self.is_counted.iter_mut().zip(shortfalls).enumerate() {
            if *is_counted != (shortfall > 0.0) {
                *is_counted = !*is_counted;
                if *is_counted { entered.push(i) } else { left.push(i) }
            }
        }
        entered.chunks(ROWS_AT_A_TIME).for_each(|rows| self.add_to_lower_half(1.0, rows));
        left.chunks(ROWS_AT_A_TIME).for_each(|rows| self.add_to_lower_half(-1.0, rows));
        let size = self.rows.cols();
        for i in 0..size {
            (0..i).for_each(|j| self.entries[j * size + i] = self.entries[i * size + j]);
        }
    }

    fn add_to_lower_half(&mut self, sign: f64, rows: &[usize]) {
        let (size, count) = (self.rows.cols(), rows.len());
        let block = self.rows.select_rows(rows);
        let points = DMatrixView::from_slice(&block, count, size);
        let transposed = points.transpose();
        self.entries.par_chunks_mut(PANEL * size).enumerate().for_each(|(index, panel)| {
            let (first, height) = (index * PANEL, panel.len() / size);
            // nalgebra stores by columns, so it sees the panel transposed.
            let mut panel = DMatrixViewMut::from_slice(panel, size, height);
            let (left, right) = (transposed.rows(0, first + height), points.columns(first, height));
            panel.rows_mut(0, first + height).gemm(sign, &left, &right, 1.0);
        });
    }
}

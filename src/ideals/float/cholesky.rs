//! A Cholesky factor that grows a row at a time.

use crate::numeric::{add_multiple, dot};

/// A pivot below this share of its diagonal entry is rounding noise.
const LEAST_PIVOT: f64 = 16.0 * f64::EPSILON;

/// A = LLᵀ, with L stored both ways, so that each substitution runs along memory.
#[derive(Default)]
pub struct Cholesky {
    /// Up to the diagonal.
    rows: Vec<Vec<f64>>,
    /// From the diagonal down.
    columns: Vec<Vec<f64>>,
}

impl Cholesky {
    /// Borders A, or returns false if that leaves it singular as far as floats can tell.
    pub fn push(&mut self, mut row: Vec<f64>, diagonal: f64) -> bool {
        self.forward(&mut row);
        let pivot = diagonal - dot(&row, &row);
        let is_independent = pivot > LEAST_PIVOT * diagonal;
        if is_independent {
            row.push(pivot.sqrt());
            self.columns.push(Vec::new());
            self.columns.iter_mut().zip(&row).for_each(|(column, &entry)| column.push(entry));
            self.rows.push(row);
        }
        is_independent
    }

    pub fn truncate(&mut self, size: usize) {
        self.rows.truncate(size);
        self.columns.truncate(size);
        self.columns.iter_mut().enumerate().for_each(|(j, column)| column.truncate(size - j));
    }

    /// Deletes a row and a column of A. Rotations fold that column of L into the later ones.
    pub fn remove(&mut self, index: usize) {
        self.rows.remove(index);
        let mut spare = self.columns.remove(index);
        self.columns[..index].iter_mut().enumerate().for_each(|(j, column)| _ = column.remove(index - j));
        self.rows[index..].iter_mut().for_each(|row| row.truncate(index));
        for (j, column) in self.columns.iter_mut().enumerate().skip(index) {
            let spare = &mut spare[j - index + 1..];
            let length = column[0].hypot(spare[0]);
            let (cos, sin) = (column[0] / length, spare[0] / length);
            for (x, y) in column.iter_mut().zip(spare) {
                (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x);
            }
            self.rows[j..].iter_mut().zip(column).for_each(|(row, entry)| row.push(*entry));
        }
    }

    /// A⁻¹b.
    pub fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        self.forward(&mut b);
        for (i, row) in self.rows.iter().enumerate().rev() {
            let x = b[i] / row[i];
            b[i] = x;
            add_multiple(&mut b[..i], -x, row);
        }
        b
    }

    /// Entry (i, i) of A⁻¹.
    pub fn inverse_diagonal(&self, i: usize) -> f64 {
        let mut unit = vec![0.0; self.rows.len()];
        unit[i] = 1.0;
        self.forward(&mut unit);
        dot(&unit, &unit)
    }

    fn forward(&self, b: &mut [f64]) {
        for (j, column) in self.columns.iter().enumerate() {
            let x = b[j] / column[0];
            b[j] = x;
            add_multiple(&mut b[j + 1..], -x, &column[1..]);
        }
    }
}

//! The features of the training points, read by rows and by columns.

use crate::ideals::classify::products::{column_dots, combination};
use crate::numeric::{Matrix, dot};
use std::sync::OnceLock;

pub struct Features {
    pub rows: Matrix<f64>,
    /// Each entry of a column is a cache miss in `rows`, so a column that was needed once is kept.
    columns: Vec<OnceLock<Column>>,
    ones: Column,
}

#[derive(Clone)]
struct Column {
    entries: Vec<f64>,
    squared_length: f64,
}

impl Column {
    fn new(entries: Vec<f64>) -> Self {
        Self { squared_length: dot(&entries, &entries), entries }
    }
}

impl Features {
    pub fn new(rows: Matrix<f64>) -> Self {
        let (columns, ones) = (vec![OnceLock::new(); rows.cols()], Column::new(vec![1.0; rows.rows()]));
        Self { rows, columns, ones }
    }

    pub(super) fn signed<'a>(&'a self, signs: &'a [f64], chosen: &[usize]) -> Signed<'a> {
        let gathered = |j: usize| Column::new((0..signs.len()).map(|i| self.rows[(i, j)]).collect());
        let kept = chosen.iter().map(|&j| self.columns[j].get_or_init(|| gathered(j)));
        let (columns, squared_lengths) =
            [&self.ones].into_iter().chain(kept).map(|kept| (&kept.entries[..], kept.squared_length)).unzip();
        Signed { signs, columns, squared_lengths }
    }
}

/// The matrix Z with a row for each point: its sign times 1 and times each chosen feature. It is never
/// written out, since the chosen features change in every round.
pub(super) struct Signed<'a> {
    signs: &'a [f64],
    columns: Vec<&'a [f64]>,
    /// Without the signs.
    squared_lengths: Vec<f64>,
}

impl Signed<'_> {
    pub fn rows(&self) -> usize {
        self.signs.len()
    }

    pub fn cols(&self) -> usize {
        self.columns.len()
    }

    /// Zx.
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        self.with_signs(&combination(&self.columns, x))
    }

    /// Zᵀy.
    pub fn transposed_times(&self, y: &[f64]) -> Vec<f64> {
        column_dots(&self.columns, &self.with_signs(y))
    }

    /// These rows, column after column.
    pub fn select_rows(&self, rows: &[usize]) -> Vec<f64> {
        let signs: Vec<f64> = rows.iter().map(|&i| self.signs[i]).collect();
        let mut entries = Vec::with_capacity(rows.len() * self.cols());
        for column in &self.columns {
            entries.extend(rows.iter().zip(&signs).map(|(&i, sign)| sign * column[i]));
        }
        entries
    }

    /// At least the squared length of each column.
    pub fn squared_lengths_above(&self) -> impl Iterator<Item = f64> {
        let heaviest = self.signs.iter().fold(0.0, |most, sign| f64::max(most, sign * sign));
        self.squared_lengths.iter().map(move |length| heaviest * length)
    }

    fn with_signs(&self, values: &[f64]) -> Vec<f64> {
        values.iter().zip(self.signs).map(|(value, sign)| value * sign).collect()
    }
}

//! The features of the training points, read by rows and by columns.

use crate::ideals::classify::products::from_rows;
use crate::numeric::Matrix;
use std::sync::OnceLock;

pub struct Features {
    pub rows: Matrix<f64>,
    /// In a wide matrix each entry of a column is a cache miss, so a column that was needed once is kept.
    columns: Vec<OnceLock<Vec<f64>>>,
}

impl Features {
    pub fn new(rows: Matrix<f64>) -> Self {
        let kept = if rows.cols() > rows.rows() { rows.cols() } else { 0 };
        Self { rows, columns: vec![OnceLock::new(); kept] }
    }

    /// For each point, its sign times 1 and times each chosen feature.
    pub fn signed(&self, signs: &[f64], chosen: &[usize]) -> Matrix<f64> {
        let whole = |j: usize| (0..signs.len()).map(|i| self.rows[(i, j)]).collect();
        let kept = chosen.iter().map(|&j| Some(&self.columns.get(j)?.get_or_init(|| whole(j))[..]));
        let kept: Option<Vec<&[f64]>> = kept.collect();
        from_rows(signs.len(), 1 + chosen.len(), |i, row| {
            let (sign, all) = (signs[i], self.rows.row(i));
            row[0] = sign;
            match &kept {
                Some(kept) => {
                    row[1..].iter_mut().zip(kept).for_each(|(entry, column)| *entry = sign * column[i])
                }
                None => row[1..].iter_mut().zip(chosen).for_each(|(entry, &j)| *entry = sign * all[j]),
            }
        })
    }
}

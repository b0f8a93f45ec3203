//! Reads a matrix in any format.

use super::content::Content;
use super::table::TextTable;
use super::{EntryLimit, Input, Npy, sketch_version};
use crate::numeric::{Grid, Matrix, Rational, Sparse};
use crate::refusal::{Refusal, Remark, Result};

/// A file of one matrix, whose entries are yet to be read.
pub struct MatrixFile {
    input: Input,
    content: Content,
}

impl MatrixFile {
    pub fn open(input: impl Into<Input>) -> Result<Self> {
        let input = input.into();
        let content = Content::open(&input)?;
        Self::new(input, content)
    }

    pub(super) fn new(input: Input, content: Content) -> Result<Self> {
        let cause = match &content {
            Content::Npy(npy) if npy.shape().len() == 3 => {
                Some(format!("a stack of {} matrices, not one matrix", npy.rows()))
            }
            other => other.text().and_then(sketch_version::refusal),
        };
        match cause {
            Some(cause) => Err(input.refusal(cause)),
            None => Ok(Self { input, content }),
        }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// A remark for each kind of thing that is left out of the matrix, and for a column that perhaps should be.
    pub fn omissions(&self) -> Vec<Remark> {
        let mut remarks = self.content.omissions();
        if let Content::Text(table) = &self.content {
            remarks.extend(table.possible_index(&table.columns()));
        }
        remarks
    }

    pub fn into_exact(self, limit: EntryLimit) -> Result<Matrix<Rational>> {
        let allow = |rows: usize, cols: usize| {
            let allowed = limit.allow_exact("the matrix", rows as f64 * cols as f64);
            allowed.map_err(|refusal| refusal.at(self.input.place()))
        };
        match &self.content {
            Content::Npy(npy) => {
                allow(npy.rows(), npy.cols()).and_then(|()| npy.read_exact_rows(0..npy.rows()))
            }
            Content::Sparse(file) => {
                let sparse = file.exact()?;
                allow(sparse.rows(), sparse.cols()).map(|()| sparse.to_dense())
            }
            Content::Text(table) => {
                let grid = all_columns(table)?;
                allow(grid.rows(), grid.cols()).map(|()| grid.to_exact())
            }
        }
    }

    /// Refuses a number that would become infinite, or zero.
    pub fn into_floats(self) -> Result<FloatMatrix> {
        match self.content {
            Content::Npy(npy) => Ok(FloatMatrix::Stored(npy)),
            Content::Sparse(file) => {
                // Entries at one position add up, and so may overflow.
                let sparse = file.floats()?;
                match sparse.entries().iter().find(|entry| !entry.2.is_finite()) {
                    Some(&(i, j, x)) => Err(out_of_range(&self.input, i, j, x)),
                    None => Ok(FloatMatrix::Sparse(sparse)),
                }
            }
            Content::Text(table) => {
                let grid = all_columns(&table)?;
                let (cols, floats) = (grid.cols(), grid.floats());
                let is_lost = |&at: &usize| {
                    let x = floats[at];
                    !x.is_finite()
                        || x == 0.0 && !grid.floats_are_distinct() && grid.exact(at / cols, at % cols) != 0
                };
                match (0..floats.len()).find(is_lost) {
                    Some(at) => Err(out_of_range(&self.input, at / cols, at % cols, floats[at])),
                    None => Ok(FloatMatrix::Dense(Matrix::new(grid.rows(), cols, floats.to_vec()))),
                }
            }
        }
    }
}

/// The entry at these indices, counted from 0, has been rounded to zero or is not finite.
pub fn out_of_range(input: &Input, i: usize, j: usize, rounded: f64) -> Refusal {
    let size = if rounded == 0.0 { "small" } else { "large" };
    input.refusal(format!("row {}, column {}: too {size} for a 64-bit float", i + 1, j + 1))
}

fn all_columns(table: &TextTable) -> Result<Grid> {
    Ok(table.read(&table.columns(), None)?.points)
}

/// A matrix of finite floats, in the form that its file suits.
pub enum FloatMatrix {
    /// Still in its file.
    Stored(Npy),
    Sparse(Sparse<f64>),
    Dense(Matrix<f64>),
}

impl FloatMatrix {
    /// The rows and the columns.
    pub fn shape(&self) -> (usize, usize) {
        match self {
            Self::Stored(npy) => (npy.rows(), npy.cols()),
            Self::Sparse(matrix) => (matrix.rows(), matrix.cols()),
            Self::Dense(matrix) => (matrix.rows(), matrix.cols()),
        }
    }

    pub fn into_dense(self) -> Result<Matrix<f64>> {
        match self {
            Self::Stored(npy) => Ok(Matrix::new(npy.rows(), npy.cols(), npy.read_all()?)),
            Self::Sparse(matrix) => Ok(matrix.to_dense()),
            Self::Dense(matrix) => Ok(matrix),
        }
    }

    pub fn into_sparse(self) -> Result<Sparse<f64>> {
        match self {
            Self::Sparse(matrix) => Ok(matrix),
            dense => Ok(Sparse::from_dense(&dense.into_dense()?)),
        }
    }
}

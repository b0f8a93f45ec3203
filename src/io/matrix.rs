//! Reads a matrix in the format that a file's extension names.

use super::table::TextTable;
use super::{EntryLimit, Input, Npy, has_extension, parse_mtx_exact, parse_mtx_float, sketch_version};
use crate::numeric::{Grid, Matrix, Rational, Sparse};
use crate::refusal::{Refusal, Remark, Result};
use std::path::Path;

/// A file of one matrix, whose entries are yet to be read.
pub struct MatrixFile {
    input: Input,
    content: Content,
}

enum Content {
    Npy(Npy),
    Mtx(String),
    Text(TextTable),
}

impl MatrixFile {
    pub fn open(input: impl Into<Input>) -> Result<Self> {
        let input = &input.into();
        let content = if Npy::is_in(input)? {
            Content::Npy(Npy::open(input)?)
        } else if has_extension(Path::new(input.name()), "mtx") {
            Content::Mtx(input.read_text()?)
        } else {
            Content::Text(TextTable::open(input)?)
        };
        let refusal = match &content {
            Content::Npy(npy) => (npy.shape().len() == 3)
                .then(|| format!("a stack of {} matrices, not one matrix", npy.rows())),
            Content::Mtx(text) => sketch_version::refusal(text),
            Content::Text(table) => sketch_version::refusal(table.text()),
        };
        match refusal {
            Some(cause) => Err(input.refusal(cause)),
            None => Ok(Self { input: input.clone(), content }),
        }
    }

    /// A sentence for each kind of column that is left out of the matrix.
    pub fn omissions(&self) -> Vec<Remark> {
        let Content::Text(table) = &self.content else { return Vec::new() };
        table.omissions()
    }

    pub fn into_exact(self, limit: EntryLimit) -> Result<Matrix<Rational>> {
        let allow =
            |rows: usize, cols: usize| limit.allow_exact(self.input.name(), rows as f64 * cols as f64);
        match &self.content {
            Content::Npy(npy) => {
                allow(npy.rows(), npy.cols()).and_then(|()| npy.read_exact_rows(0..npy.rows()))
            }
            Content::Mtx(text) => {
                let sparse = parse_mtx_exact(Path::new(self.input.name()), text)?;
                allow(sparse.rows(), sparse.cols()).map(|()| sparse.to_dense())
            }
            Content::Text(table) => {
                let grid = all_columns(table)?;
                allow(grid.rows(), grid.cols()).map(|()| grid.to_exact())
            }
        }
    }

    pub fn into_floats(self) -> Result<FloatMatrix> {
        let too_large = |i: usize, j: usize| {
            let (path, row, column) = (&self.input, i + 1, j + 1);
            Refusal::input(format!("{path}: row {row}, column {column}: too large for a 64-bit float"))
        };
        match self.content {
            Content::Npy(npy) => Ok(FloatMatrix::Stored(npy)),
            Content::Mtx(text) => {
                // Entries at one position add up, and so may overflow.
                let sparse = parse_mtx_float(Path::new(self.input.name()), &text)?;
                match sparse.entries().iter().find(|entry| !entry.2.is_finite()) {
                    Some(&(i, j, _)) => Err(too_large(i, j)),
                    None => Ok(FloatMatrix::Sparse(sparse)),
                }
            }
            Content::Text(table) => {
                let grid = all_columns(&table)?;
                match grid.floats().iter().position(|x| !x.is_finite()) {
                    Some(at) => Err(too_large(at / grid.cols(), at % grid.cols())),
                    None => {
                        Ok(FloatMatrix::Dense(Matrix::new(grid.rows(), grid.cols(), grid.floats().to_vec())))
                    }
                }
            }
        }
    }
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
            Self::Stored(npy) => {
                let mut entries = Vec::new();
                npy.read_rows(0..npy.rows(), &mut entries)?;
                Ok(Matrix::new(npy.rows(), npy.cols(), entries))
            }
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

//! The products with a large matrix A. A dense one is read block by block, and a sparse one stays sparse.
//!
//! The blocks and the order of every sum depend on the sizes alone, never on the number of threads.

use super::basis::LEAST_SCALE;
use super::kernel::Narrow;
use crate::hooks::Hooks;
use crate::numeric::{Matrix, Sparse, add_multiple, wide};
use crate::refusal::{Refusal, Result};
use crate::sketching::lra::zero_matrix;
use nalgebra::{DMatrix, DMatrixView, DVector};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// A block of about this many entries stays in the cache.
const BLOCK_ENTRIES: usize = 1 << 15;
/// A matrix product reaches its full rate only on this many rows at once.
const PRODUCT_ROWS: usize = 128;
/// The same for a product with a [`Narrow`] matrix.
const NARROW_ROWS: usize = 32;
const MAX_SLABS: usize = 16;

/// Fills the buffer with these rows, one after another. They need not be finite.
type ReadRows = dyn Fn(Range<usize>, &mut Vec<f64>) -> Result<()> + Sync;

enum Storage {
    Dense { read: Box<ReadRows>, least_rows: usize },
    Sparse(Sparse<f64>),
}

/// A times `scale`.
pub struct Operand {
    rows: usize,
    cols: usize,
    storage: Storage,
    scale: f64,
    hooks: Hooks,
}

/// Sums of rows or of columns of A, as columns, with the length of each row or column of A.
pub struct Sketched {
    pub sums: DMatrix<f64>,
    pub lengths: DVector<f64>,
}

impl Operand {
    /// A dense matrix that `read` supplies, at best in blocks of `least_rows` or more.
    pub fn streamed(rows: usize, cols: usize, least_rows: usize, read: Box<ReadRows>) -> Self {
        Self { rows, cols, storage: Storage::Dense { read, least_rows }, scale: 1.0, hooks: Hooks::default() }
    }

    pub fn dense(matrix: Matrix<f64>) -> Self {
        let (rows, cols) = (matrix.rows(), matrix.cols());
        let copy = move |rows: Range<usize>, block: &mut Vec<f64>| {
            matrix.entries()[rows.start * cols..rows.end * cols].clone_into(block);
            Ok(())
        };
        Self::streamed(rows, cols, 1, Box::new(copy))
    }

    pub fn sparse(matrix: Sparse<f64>) -> Self {
        Self {
            rows: matrix.rows(),
            cols: matrix.cols(),
            storage: Storage::Sparse(matrix),
            scale: 1.0,
            hooks: Hooks::default(),
        }
    }

    /// Every product can then be cancelled.
    pub fn heeding(self, hooks: &Hooks) -> Self {
        Self { hooks: hooks.clone(), ..self }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub(super) fn scale(&self) -> f64 {
        self.scale
    }

    /// About the operations in a product with one vector.
    pub(super) fn product_cost(&self) -> f64 {
        match &self.storage {
            Storage::Dense { .. } => self.rows as f64 * self.cols as f64 / 8.0,
            Storage::Sparse(matrix) => 2.0 * matrix.entries().len() as f64,
        }
    }

    /// Brings the largest entry near 1 by a power of 2, so that squares neither overflow nor vanish. Returns
    /// whether the smallest stay clear of underflow. An entry that is not finite is refused.
    pub(super) fn rescale(&mut self) -> Result<bool> {
        self.scale = 1.0;
        let none = (f64::INFINITY, 0.0f64);
        let widened = |(least, most): (f64, f64), x: f64| {
            if x == 0.0 { (least, most) } else { (least.min(x.abs()), most.max(x.abs())) }
        };
        let (least, most) = match &self.storage {
            Storage::Sparse(matrix) => matrix.entries().iter().map(|entry| entry.2).fold(none, widened),
            Storage::Dense { .. } => {
                let visit = |found: &mut Result<(f64, f64)>, rows: Range<usize>, block: &[f64]| {
                    if let Ok(range) = *found {
                        *found = self
                            .check_finite(rows.start, block)
                            .map(|()| block.iter().copied().fold(range, widened));
                    }
                };
                let mut ranges = self.fold_slabs(1, 1, |_| Ok(none), visit)?.into_iter();
                ranges.try_fold(none, |all, part| part.map(|part| (all.0.min(part.0), all.1.max(part.1))))?
            }
        };
        if most == 0.0 {
            return Err(zero_matrix());
        }
        self.scale = 2f64.powi(-(most.log2() as i32).clamp(-1000, 1000));
        Ok(least * self.scale > LEAST_SCALE)
    }

    fn check_finite(&self, first_row: usize, block: &[f64]) -> Result<()> {
        let Some(at) = block.iter().position(|x| !x.is_finite()) else { return Ok(()) };
        let (row, column) = (first_row + at / self.cols + 1, at % self.cols + 1);
        Err(Refusal::input(format!("row {row}, column {column}: {} is not a finite number", block[at])))
    }

    fn transposed<'b>(&self, block: &'b [f64]) -> DMatrixView<'b, f64> {
        DMatrixView::from_slice(block, self.cols, block.len() / self.cols)
    }

    /// Cuts a dense matrix into slabs of about `slab_rows` rows or more, and folds each one's blocks in
    /// order. `visit` gets a block's rows and their entries.
    fn fold_slabs<T: Send>(
        &self,
        slab_rows: usize,
        block_rows: usize,
        start: impl Fn(Range<usize>) -> T + Sync,
        visit: impl Fn(&mut T, Range<usize>, &[f64]) + Sync,
    ) -> Result<Vec<T>> {
        let Storage::Dense { read, least_rows } = &self.storage else { return Ok(Vec::new()) };
        let block_rows = (BLOCK_ENTRIES / self.cols).max(block_rows).max(*least_rows);
        let slabs = (self.rows / slab_rows.max(block_rows)).clamp(1, MAX_SLABS);
        // Fresh memory costs more than filling it, so slabs pass their buffers on.
        let spare: Mutex<Vec<Vec<f64>>> = Mutex::default();
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        let fold = |slab: usize| {
            let rows = self.rows * slab / slabs..self.rows * (slab + 1) / slabs;
            let mut block = spare().pop().unwrap_or_default();
            let mut state = start(rows.clone());
            for first in rows.clone().step_by(block_rows) {
                let part = first..rows.end.min(first + block_rows);
                self.hooks.check()?;
                read(part.clone(), &mut block)?;
                if self.scale != 1.0 {
                    block.iter_mut().for_each(|x| *x *= self.scale);
                }
                visit(&mut state, part.clone(), &block);
            }
            spare().push(block);
            Ok(state)
        };
        // Collected first, so that the error is that of the earliest row.
        (0..slabs).into_par_iter().map(fold).collect::<Vec<_>>().into_iter().collect()
    }

    /// (SA)ᵀ, given Sᵀ. It takes one pass over A for each non-zero in a column of S.
    pub(super) fn sketch_rows(&self, transposed: &Sparse<f64>) -> Result<Sketched> {
        let m = transposed.cols();
        let (mut sums, mut lengths) = (DMatrix::zeros(self.cols, m), Vec::new());
        if let Storage::Sparse(matrix) = &self.storage {
            lengths.resize(self.rows, 0.0);
            for row in matrix.entries().chunk_by(|x, y| x.0 == y.0) {
                let i = row[0].0;
                let scaled = || row.iter().map(|entry| entry.2 * self.scale);
                lengths[i] = wide::length_from(scaled().map(|x| x * x).sum(), scaled());
                for &(_, target, weight) in transposed.in_rows(i..i + 1) {
                    row.iter().for_each(|&(_, j, x)| sums[(j, target)] += weight * (x * self.scale));
                }
            }
        }
        let full = mostly_full(transposed);
        let visit = |(sums, lengths): &mut (DMatrix<f64>, Vec<f64>), rows: Range<usize>, block: &[f64]| {
            let block = self.transposed(block);
            lengths.extend(block.column_iter().map(|row| wide::length(row.as_slice())));
            match &full {
                Some(full) => sums.gemm(1.0, &block, &full.rows(rows.start, rows.len()), 1.0),
                None => transposed.in_rows(rows.clone()).iter().for_each(|&(i, target, weight)| {
                    wide::add_multiple(
                        sums.column_mut(target).as_mut_slice(),
                        weight,
                        block.column(i - rows.start).as_slice(),
                    );
                }),
            }
        };
        let (block_rows, start) =
            (if full.is_some() { PRODUCT_ROWS } else { 1 }, |_| (DMatrix::zeros(self.cols, m), Vec::new()));
        for (part, more) in self.fold_slabs(24 * m, block_rows, start, visit)? {
            sums += part;
            lengths.extend(more);
        }
        Ok(Sketched { sums, lengths: lengths.into() })
    }

    /// AR. It takes one pass over A for each non-zero in a row of R.
    pub(super) fn sketch_columns(&self, right: &Sparse<f64>) -> Result<Sketched> {
        let m = right.cols();
        let (mut sums, mut lengths) = (DMatrix::zeros(self.rows, m), DVector::<f64>::zeros(self.cols));
        if let Storage::Sparse(matrix) = &self.storage {
            for &(i, j, x) in matrix.entries() {
                lengths[j] = joined(lengths[j], x * self.scale);
                right
                    .in_rows(j..j + 1)
                    .iter()
                    .for_each(|&(_, target, weight)| sums[(i, target)] += weight * (x * self.scale));
            }
        }
        let full = mostly_full(right).map(|full| full.transpose());
        let visit = |(sums, lengths): &mut (Vec<f64>, DVector<f64>), _, block: &[f64]| {
            let block = self.transposed(block);
            if let Some(full) = &full {
                sums.extend((full * block).as_slice());
            }
            for row in block.column_iter() {
                lengths.zip_apply(&row, |length, x| *length = joined(*length, x));
                if full.is_none() {
                    let first = sums.len();
                    sums.resize(first + m, 0.0);
                    right
                        .entries()
                        .iter()
                        .for_each(|&(j, target, weight)| sums[first + target] += weight * row[j]);
                }
            }
        };
        let mut done = 0;
        for (part, more) in
            self.fold_slabs(1, PRODUCT_ROWS, |_| (Vec::new(), DVector::zeros(self.cols)), visit)?
        {
            let part = DMatrix::from_row_slice(part.len() / m, m, &part);
            sums.rows_mut(done, part.nrows()).copy_from(&part);
            done += part.nrows();
            lengths.zip_apply(&more, |length, more| *length = joined(*length, more));
        }
        Ok(Sketched { sums, lengths })
    }

    /// (AX)ᵀ, given Xᵀ.
    pub(super) fn times(&self, transposed: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        let width = transposed.nrows();
        self.hooks.check()?;
        if let Storage::Sparse(matrix) = &self.storage {
            let mut product = DMatrix::zeros(width, self.rows);
            let parts = product.as_mut_slice().par_chunks_mut(width.max(1) * 1024);
            parts.enumerate().for_each(|(part, out)| {
                for &(i, j, x) in matrix.in_rows(part * 1024..(part + 1) * 1024) {
                    add_multiple(
                        &mut out[i % 1024 * width..][..width],
                        x * self.scale,
                        transposed.column(j).as_slice(),
                    );
                }
            });
            return Ok(product);
        }
        let narrow = (width >= Narrow::FEWEST_COLS).then(|| Narrow::new(transposed));
        let visit = |out: &mut Vec<f64>, _, block: &[f64]| match &narrow {
            Some(narrow) => narrow.append_product(block, out),
            None => out.extend((transposed * self.transposed(block)).as_slice()),
        };
        let slabs = self.fold_slabs(1, NARROW_ROWS, |rows| Vec::with_capacity(rows.len() * width), visit)?;
        Ok(DMatrix::from_vec(width, self.rows, slabs.concat()))
    }

    /// AᵀAX, given Xᵀ.
    pub(super) fn gram_times(&self, transposed: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        let width = transposed.nrows();
        if let Storage::Sparse(matrix) = &self.storage {
            let (image, mut back) = (self.times(transposed)?, DMatrix::zeros(width, self.cols));
            for &(i, j, x) in matrix.entries() {
                add_multiple(back.column_mut(j).as_mut_slice(), x * self.scale, image.column(i).as_slice());
            }
            return Ok(back.transpose());
        }
        let visit = |sum: &mut DMatrix<f64>, _, block: &[f64]| {
            let block = self.transposed(block);
            sum.gemm(1.0, &block, &(transposed * block).transpose(), 1.0)
        };
        let zeros = || DMatrix::zeros(self.cols, width);
        Ok(self
            .fold_slabs(24 * width, PRODUCT_ROWS, |_| zeros(), visit)?
            .into_iter()
            .fold(zeros(), |sum, part| sum + part))
    }
}

/// The length of a vector that has grown by one entry.
fn joined(length: f64, entry: f64) -> f64 {
    wide::length_from(length * length + entry * entry, [length, entry].into_iter())
}

/// The sketch as a dense matrix, if so much of it is non-zero that a matrix product is quicker.
fn mostly_full(sketch: &Sparse<f64>) -> Option<DMatrix<f64>> {
    let (rows, cols, stored) = (sketch.rows(), sketch.cols(), sketch.entries().len());
    (stored > 2 * rows && stored / rows > cols / 8)
        .then(|| DMatrix::from_row_slice(rows, cols, sketch.to_dense().entries()))
}

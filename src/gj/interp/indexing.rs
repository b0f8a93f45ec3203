//! Reads and writes parts of matrices.

use super::arithmetic::Arithmetic;
use super::builtins::line_up;
use super::evaluate::Evaluator;
use super::fault::{Fault, Step};
use super::value::Value;
use crate::gj::lang::program::{Expr, Index, Slot};
use crate::numeric::Matrix;
use smallvec::{SmallVec, smallvec};

type Positions = SmallVec<[usize; 2]>;

/// The entries that one or two indices pick.
struct Selection {
    rows: Positions,
    cols: Positions,
    /// Every index was a scalar, so the part is one too.
    is_scalar: bool,
    /// There was one index, so the part is a column even if it came from a row.
    is_vector: bool,
}

impl Selection {
    fn shape(&self) -> (usize, usize) {
        let (rows, cols) = (self.rows.len(), self.cols.len());
        if self.is_vector { (rows * cols, 1) } else { (rows, cols) }
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().flat_map(|&i| self.cols.iter().map(move |&j| (i, j)))
    }
}

impl<A: Arithmetic> Evaluator<A> {
    pub(super) fn select(
        &mut self,
        base: &Value<A::Scalar>,
        indices: &[Index<Expr>],
        locals: &[Value<A::Scalar>],
    ) -> Step<Value<A::Scalar>> {
        let (selection, matrix) = (self.selection(base, indices, locals)?, base.matrix()?);
        if selection.is_scalar {
            return Ok(Value::Scalar(matrix[(selection.rows[0], selection.cols[0])].clone()));
        }
        let (rows, cols) = selection.shape();
        Ok(Matrix::new(rows, cols, selection.places().map(|place| matrix[place].clone()).collect()).into())
    }

    /// One of the `layers` matrices that `stack` holds, each above the next.
    pub(super) fn layer(
        &mut self,
        stack: &Matrix<A::Scalar>,
        layers: usize,
        index: &A::Scalar,
    ) -> Step<Matrix<A::Scalar>> {
        let (index, height) = (self.position(index, layers, layers)?, stack.rows() / layers);
        self.arithmetic.budget().allocate(height, stack.cols())?;
        Ok(Matrix::from_fn(height, stack.cols(), |i, j| stack[(index * height + i, j)].clone()))
    }

    /// `slot[indices] = value`. On any fault but a limit, `locals` is as it was.
    pub fn store(
        &mut self,
        slot: Slot,
        indices: &[Index<Expr>],
        value: &Expr,
        locals: &mut [Value<A::Scalar>],
    ) -> Step<()> {
        let value = self.evaluate(value, locals)?;
        if let (Value::Scalar(entry), Value::Matrix(target)) = (&value, &locals[slot])
            && A::HAS_SHORTCUT
            && !target.is_shared()
            && let Some(place) = self.single_place(target, indices, locals)
            && let Value::Matrix(target) = &mut locals[slot]
        {
            target.make_mut()[place] = entry.clone();
            return Ok(());
        }
        let selection = self.selection(&locals[slot], indices, locals)?;
        let (rows, cols) = selection.shape();
        if !line_up((rows, cols), value.shape()?) {
            let wanted = if selection.is_scalar {
                "a scalar".to_string()
            } else {
                format!("the shape {rows} × {cols}")
            };
            return Err(value.mismatch(&wanted));
        }
        if let Value::Matrix(target) = &mut locals[slot] {
            if target.is_shared() {
                self.arithmetic.budget().spend(target.entries().len() as u64)?;
            }
            let target = target.make_mut();
            selection.places().zip(value.entries()).for_each(|(place, entry)| target[place] = entry.clone());
        }
        self.arithmetic.budget().keep(&locals[slot], A::ENTRY_BYTES)
    }

    fn selection(
        &mut self,
        base: &Value<A::Scalar>,
        indices: &[Index<Expr>],
        locals: &[Value<A::Scalar>],
    ) -> Step<Selection> {
        let (height, width) = base.matrix().and_then(|_| base.shape())?;
        let only = || (smallvec![0], true);
        let ((rows, one_row), (cols, one_col)) = match indices {
            [row, col] => (self.positions(row, height, locals)?, self.positions(col, width, locals)?),
            [row] if width == 1 => (self.positions(row, height, locals)?, only()),
            [col] if height == 1 => (only(), self.positions(col, width, locals)?),
            _ => {
                return Err(base
                    .mismatch("a vector")
                    .with_help("a matrix takes two indices: `M[i, j]`, or `M[i, ..]` for a row"));
            }
        };
        self.arithmetic.budget().allocate(rows.len(), cols.len())?;
        Ok(Selection { rows, cols, is_scalar: one_row && one_col, is_vector: indices.len() == 1 })
    }

    /// The positions below `size` that an index picks, and whether it is a scalar.
    fn positions(
        &mut self,
        index: &Index<Expr>,
        size: usize,
        locals: &[Value<A::Scalar>],
    ) -> Step<(Positions, bool)> {
        match index {
            Index::At(at) => {
                let value = self.evaluate(at, locals)?;
                if !matches!(value.shape(), Ok((1, _) | (_, 1))) {
                    return Err(value.mismatch("an index, or a vector of them").at(at.span));
                }
                let positions: Step<_> =
                    value.entries().iter().map(|entry| self.position(entry, size, size)).collect();
                Ok((positions.map_err(|fault| fault.at(at.span))?, matches!(value, Value::Scalar(_))))
            }
            Index::Range(first, last) => {
                let mut end = |end: &Option<Expr>, default: usize| match end {
                    Some(end) => self
                        .evaluate(end, locals)
                        .and_then(|end| self.position(end.scalar()?, size + 1, size)),
                    None => Ok(default),
                };
                let range = end(first, 0)?..end(last, size)?;
                self.arithmetic.budget().spend(range.len() as u64)?;
                Ok((range.collect(), false))
            }
        }
    }

    pub(super) fn position(&mut self, scalar: &A::Scalar, bound: usize, size: usize) -> Step<usize> {
        let index = self.integer(scalar, "an index")?;
        usize::try_from(&index).ok().filter(|&position| position < bound).ok_or_else(|| {
            Fault::invalid(format!(
                "the index {:.40} is out of range for a size of {size}",
                index.to_string()
            ))
            .with_help("indices start at 0")
        })
    }
}

//! `det`, which makes no test, and `inverse`, which divides by the determinant alone.
//!
//! Small matrices go by minors, which never multiply an entry by itself, so that degree bounds stay
//! tight. Large ones go by elimination where the entries can be looked at, else by Csanky's recurrence.

use super::arithmetic::{Arithmetic, Operation};
use super::evaluate::Evaluator;
use super::fault::{Cause, Fault, Step};
use crate::numeric::Matrix;

/// Minors cost n·2ⁿ operations.
const LARGEST_BY_MINORS: usize = 10;

/// A determinant, and the adjugate or the inverse.
type WithMatrix<S> = (S, Matrix<S>);

impl<A: Arithmetic> Evaluator<A> {
    pub(super) fn determinant(&mut self, matrix: &Matrix<A::Scalar>) -> Step<A::Scalar> {
        let n = matrix.rows();
        if n <= LARGEST_BY_MINORS {
            Ok(self.minors(matrix, None)?[(1 << n) - 1].clone())
        } else if self.arithmetic.pivot_quality(&matrix[(0, 0)]).is_some() {
            self.eliminate(matrix)?.map_or_else(|| self.whole(0), |(determinant, _)| Ok(determinant))
        } else {
            Ok(self.csanky(matrix)?.0)
        }
    }

    pub(super) fn inverse(&mut self, matrix: &Matrix<A::Scalar>) -> Step<Matrix<A::Scalar>> {
        let n = matrix.rows();
        let (determinant, adjugate) = if n <= LARGEST_BY_MINORS {
            (self.determinant(matrix)?, self.adjugate(matrix)?)
        } else if self.arithmetic.pivot_quality(&matrix[(0, 0)]).is_some() {
            return Ok(self.eliminate(matrix)?.ok_or_else(|| Fault::new(Cause::DivisionByZero))?.1);
        } else {
            self.csanky(matrix)?
        };
        let entries = adjugate
            .entries()
            .iter()
            .map(|entry| self.arithmetic.apply(Operation::Divide, entry, &determinant));
        Ok(Matrix::new(n, n, entries.collect::<Step<_>>()?))
    }

    /// For each set of k columns, as a bit mask, its minor on the first k rows other than `skipped`.
    fn minors(&mut self, matrix: &Matrix<A::Scalar>, skipped: Option<usize>) -> Step<Vec<A::Scalar>> {
        let (n, zero) = (matrix.rows(), self.whole(0)?);
        let rows: Vec<usize> = (0..n).filter(|&row| Some(row) != skipped).collect();
        let mut minors = vec![self.whole(1)?];
        for columns in 1usize..1 << n {
            let mut minor = zero.clone();
            if let Some(&row) = rows.get(columns.count_ones() as usize - 1) {
                for (place, column) in (0..n).rev().filter(|column| columns >> column & 1 == 1).enumerate() {
                    let rest = &minors[columns ^ (1 << column)];
                    let term = self.arithmetic.apply(Operation::Multiply, &matrix[(row, column)], rest)?;
                    minor = if place == 0 {
                        term
                    } else {
                        self.arithmetic.apply(alternating(place), &minor, &term)?
                    };
                }
            }
            minors.push(minor);
        }
        Ok(minors)
    }

    fn adjugate(&mut self, matrix: &Matrix<A::Scalar>) -> Step<Matrix<A::Scalar>> {
        let (n, zero) = (matrix.rows(), self.whole(0)?);
        let mut adjugate = matrix.clone();
        for row in 0..n {
            let minors = self.minors(matrix, Some(row))?;
            for column in 0..n {
                let minor = &minors[((1 << n) - 1) ^ (1 << column)];
                adjugate[(column, row)] = self.arithmetic.apply(alternating(row + column), &zero, minor)?;
            }
        }
        Ok(adjugate)
    }

    /// The determinant and the adjugate.
    pub(super) fn csanky(&mut self, matrix: &Matrix<A::Scalar>) -> Step<WithMatrix<A::Scalar>> {
        let n = matrix.rows();
        self.arithmetic.budget().afford((n as u64).saturating_pow(4))?;
        let (mut determinant, mut adjugate) = (self.whole(1)?, self.identity(n)?);
        for step in 1..=n {
            let product = self.product(matrix, &adjugate)?;
            let (trace, divisor) = (self.trace(&product)?, self.whole(step)?);
            determinant = self.arithmetic.apply(Operation::Divide, &trace, &divisor)?;
            if step < n {
                let zero = self.whole(0)?;
                for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
                    let diagonal = if i == j { &determinant } else { &zero };
                    adjugate[(i, j)] =
                        self.arithmetic.apply(Operation::Subtract, diagonal, &product[(i, j)])?;
                }
            }
        }
        Ok((determinant, adjugate))
    }

    /// The determinant and the inverse by Gauss–Jordan elimination, or `None` if there is no inverse.
    pub(super) fn eliminate(&mut self, matrix: &Matrix<A::Scalar>) -> Step<Option<WithMatrix<A::Scalar>>> {
        let n = matrix.rows();
        self.arithmetic.budget().afford((n as u64).saturating_pow(3))?;
        let (identity, minus_one, mut determinant) = (self.identity(n)?, self.whole(-1)?, self.whole(1)?);
        let mut rows: Vec<Vec<A::Scalar>> =
            (0..n).map(|i| [matrix.row(i), identity.row(i)].concat()).collect();
        for column in 0..n {
            let quality = |row: usize| self.arithmetic.pivot_quality(&rows[row][column]).unwrap_or(0.0);
            let candidates = (column..n).rev().filter(|&row| quality(row) > 0.0);
            let Some(best) = candidates.max_by(|&a, &b| quality(a).total_cmp(&quality(b))) else {
                return Ok(None);
            };
            if best != column {
                rows.swap(best, column);
                determinant = self.arithmetic.apply(Operation::Multiply, &determinant, &minus_one)?;
            }
            let mut pivot_row = std::mem::take(&mut rows[column]);
            let pivot = pivot_row[column].clone();
            determinant = self.arithmetic.apply(Operation::Multiply, &determinant, &pivot)?;
            for entry in &mut pivot_row[column..] {
                *entry = self.arithmetic.apply(Operation::Divide, entry, &pivot)?;
            }
            for row in rows.iter_mut().filter(|row| !row.is_empty()) {
                let factor = row[column].clone();
                for (entry, along) in row.iter_mut().zip(&pivot_row).skip(column) {
                    let part = self.arithmetic.apply(Operation::Multiply, &factor, along)?;
                    *entry = self.arithmetic.apply(Operation::Subtract, entry, &part)?;
                }
            }
            rows[column] = pivot_row;
        }
        Ok(Some((determinant, Matrix::from_fn(n, n, |i, j| rows[i][n + j].clone()))))
    }
}

fn alternating(place: usize) -> Operation {
    if place.is_multiple_of(2) { Operation::Add } else { Operation::Subtract }
}

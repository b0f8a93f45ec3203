//! Indices, and reads of single entries, in machine integers and without copies.
//!
//! Each function gives `None` wherever the general evaluation has anything more to do, or a fault to report.

use super::arithmetic::Arithmetic;
use super::evaluate::Evaluator;
use super::value::Value;
use crate::gj::lang::Operator;
use crate::gj::lang::program::{Expr, ExprKind, Index};
use crate::numeric::Matrix;

impl<A: Arithmetic> Evaluator<A> {
    /// The value of a scalar name, of one entry of a named matrix, or of a sum of short integers.
    #[inline]
    pub(super) fn shortcut(&self, expr: &Expr, locals: &[Value<A::Scalar>]) -> Option<A::Scalar> {
        match &expr.kind {
            _ if !A::HAS_SHORTCUT => None,
            ExprKind::Number(_) | ExprKind::Chain(..) => A::from_short(self.short_integer(expr, locals)?),
            _ => self.stored_scalar(expr, locals).cloned(),
        }
    }

    /// The one entry of `matrix` that `indices` pick.
    #[inline]
    pub(super) fn single_place(
        &self,
        matrix: &Matrix<A::Scalar>,
        indices: &[Index<Expr>],
        locals: &[Value<A::Scalar>],
    ) -> Option<(usize, usize)> {
        let position = |at: &Expr, size: usize| {
            usize::try_from(self.short_integer(at, locals)?).ok().filter(|&position| position < size)
        };
        match indices {
            [Index::At(row)] if matrix.cols() == 1 => Some((position(row, matrix.rows())?, 0)),
            [Index::At(row), Index::At(col)] => {
                Some((position(row, matrix.rows())?, position(col, matrix.cols())?))
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn short_integer(&self, expr: &Expr, locals: &[Value<A::Scalar>]) -> Option<i64> {
        match &expr.kind {
            ExprKind::Number(number) => i64::try_from(number).ok(),
            ExprKind::Local(slot) => match &locals[*slot] {
                Value::Scalar(scalar) => A::as_short(scalar),
                _ => None,
            },
            _ => self.computed_integer(expr, locals),
        }
    }

    fn computed_integer(&self, expr: &Expr, locals: &[Value<A::Scalar>]) -> Option<i64> {
        let ExprKind::Chain(first, rest) = &expr.kind else {
            return A::as_short(self.stored_scalar(expr, locals)?);
        };
        rest.iter().try_fold(self.short_integer(first, locals)?, |left, (operator, right)| {
            let right = self.short_integer(right, locals)?;
            match operator {
                Operator::Add => left.checked_add(right),
                Operator::Subtract => left.checked_sub(right),
                Operator::Multiply => left.checked_mul(right),
                _ => None,
            }
        })
    }

    #[inline]
    fn stored_scalar<'v>(&'v self, expr: &Expr, locals: &'v [Value<A::Scalar>]) -> Option<&'v A::Scalar> {
        let named = |expr: &Expr| match expr.kind {
            ExprKind::Local(slot) => Some(&locals[slot]),
            ExprKind::Global(index) => Some(&self.globals[index]),
            _ => None,
        };
        match &expr.kind {
            ExprKind::Index(base, indices) => match named(base)? {
                Value::Matrix(matrix) => Some(&matrix[self.single_place(matrix, indices, locals)?]),
                _ => None,
            },
            _ => match named(expr)? {
                Value::Scalar(scalar) => Some(scalar),
                _ => None,
            },
        }
    }
}

//! The binary operators, on scalars and matrices.

use super::arithmetic::{Arithmetic, Operation};
use super::entrywise::EQUAL_SHAPES;
use super::evaluate::Evaluator;
use super::fault::{Cause, Fault, Step};
use super::value::Value;
use crate::gj::lang::Operator;
use crate::numeric::{Integer, Matrix};
use malachite::base::num::arithmetic::traits::DivMod;
use malachite::base::num::logic::traits::SignificantBits;

impl<A: Arithmetic> Evaluator<A> {
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        left: &Value<A::Scalar>,
        right: &Value<A::Scalar>,
    ) -> Step<Value<A::Scalar>> {
        let misfit = |help: &str| {
            let (symbol, left, right) = (operator.symbol(), left.describe(), right.describe());
            Err(Fault::invalid(format!("`{symbol}` cannot combine {left} with {right}")).with_help(help))
        };
        if left.shape().is_err() || right.shape().is_err() {
            return misfit("to count a test, write `if test { count += 1 }`");
        }
        match (operator, left.as_scalar(), right.as_scalar()) {
            (Operator::Add | Operator::Subtract, None, None) if left.shape()? != right.shape()? => {
                misfit(EQUAL_SHAPES)
            }
            (Operator::Add, ..) => self.entrywise(left, Operation::Add, right),
            (Operator::Subtract, ..) => self.entrywise(left, Operation::Subtract, right),
            (Operator::Multiply, Some(factor), _) if matches!(left, Value::Scalar(_)) => {
                self.scale(right, Operation::Multiply, factor)
            }
            (Operator::Multiply, _, Some(factor)) => self.scale(left, Operation::Multiply, factor),
            (Operator::Multiply, Some(factor), _) => self.scale(right, Operation::Multiply, factor),
            (Operator::Multiply, ..) => misfit(
                "`*` scales by a scalar; `.*` multiplies entry by entry, and `@` is the matrix product",
            ),
            (Operator::Divide, _, Some(divisor)) => self.scale(left, Operation::Divide, divisor),
            (Operator::Divide, ..) => {
                misfit("`/` divides by a scalar, and `./` entry by entry; or multiply by `inverse(M)`")
            }
            (Operator::Product, ..) => match (left, right) {
                (Value::Matrix(a), Value::Matrix(b)) if a.cols() == b.rows() => {
                    Ok(self.product(a, b)?.into())
                }
                (Value::Matrix(a), Value::Scalar(b)) if a.cols() == 1 => {
                    self.scale(left, Operation::Multiply, b)
                }
                (Value::Scalar(a), Value::Matrix(b)) if b.rows() == 1 => {
                    self.scale(right, Operation::Multiply, a)
                }
                _ => misfit("it takes two matrices, the left with as many columns as the right has rows"),
            },
            (Operator::Power, Some(base), Some(exponent)) => self.power(base, exponent).map(Value::Scalar),
            (Operator::Quotient | Operator::Remainder, Some(a), Some(b)) => {
                let [a, b] = self.integers([a, b], &format!("an operand of `{}`", operator.symbol()))?;
                if b == 0 {
                    return Err(Fault::new(Cause::DivisionByZero));
                }
                let (quotient, remainder) = a.div_mod(b);
                Ok(Value::Scalar(self.whole(if operator == Operator::Quotient {
                    quotient
                } else {
                    remainder
                })?))
            }
            (Operator::Power, ..) => {
                misfit("`.^` raises each entry; for a power of a matrix, repeat `@` in a loop")
            }
            (Operator::Quotient | Operator::Remainder, ..) => misfit("it takes two known integers"),
        }
    }

    pub(super) fn integers(&mut self, [a, b]: [&A::Scalar; 2], what: &str) -> Step<[Integer; 2]> {
        let (a, b) = (self.integer(a, what)?, self.integer(b, what)?);
        self.arithmetic.budget().compute(a.significant_bits().max(b.significant_bits()))?;
        Ok([a, b])
    }

    fn entrywise(
        &mut self,
        left: &Value<A::Scalar>,
        operation: Operation,
        right: &Value<A::Scalar>,
    ) -> Step<Value<A::Scalar>> {
        if let Some(right) = right.as_scalar() {
            return self.scale(left, operation, right);
        }
        if let Some(left) = left.as_scalar() {
            return right.try_map(|entry| self.arithmetic.apply(operation, left, entry));
        }
        let mut at = 0;
        left.try_map(|entry| {
            at += 1;
            self.arithmetic.apply(operation, entry, &right.entries()[at - 1])
        })
    }

    pub(super) fn scale(
        &mut self,
        value: &Value<A::Scalar>,
        operation: Operation,
        by: &A::Scalar,
    ) -> Step<Value<A::Scalar>> {
        value.shape()?;
        value.try_map(|entry| self.arithmetic.apply(operation, entry, by))
    }

    pub(super) fn product(
        &mut self,
        left: &Matrix<A::Scalar>,
        right: &Matrix<A::Scalar>,
    ) -> Step<Matrix<A::Scalar>> {
        let (rows, cols) = (left.rows(), right.cols());
        self.arithmetic.budget().allocate(rows, cols)?;
        self.arithmetic.budget().afford(((rows * cols) as u64).saturating_mul(left.cols() as u64))?;
        let entries = (0..rows * cols).map(|at| {
            self.inner_product((0..left.cols()).map(|t| (&left[(at / cols, t)], &right[(t, at % cols)])))
        });
        Ok(Matrix::new(rows, cols, entries.collect::<Step<_>>()?))
    }

    pub(super) fn inner_product<'s>(
        &mut self,
        pairs: impl Iterator<Item = (&'s A::Scalar, &'s A::Scalar)>,
    ) -> Step<A::Scalar>
    where
        A::Scalar: 's,
    {
        self.arithmetic.sum_of_products(pairs)?.map_or_else(|| self.whole(0), Ok)
    }

    pub(super) fn total(&mut self, terms: impl Iterator<Item = A::Scalar>) -> Step<A::Scalar> {
        let mut total = None;
        for term in terms {
            total = Some(self.accumulate(total, term)?);
        }
        total.map_or_else(|| self.whole(0), Ok)
    }

    fn accumulate(&mut self, total: Option<A::Scalar>, term: A::Scalar) -> Step<A::Scalar> {
        match total {
            Some(total) => self.arithmetic.apply(Operation::Add, &total, &term),
            None => Ok(term),
        }
    }
}

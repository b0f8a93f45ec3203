//! The binary operators.

use super::functions::power;
use super::scalar::SMALL_COST;
use super::{Matrix, Scalar, Shape, Value};
use crate::language::syntax::{Comparison, Operator};
use crate::number::{quotient_cost, words};
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

pub fn apply(operator: Operator, left: &Value, right: &Value, meter: &Meter) -> Checked<Value> {
    match operator {
        Operator::Add => entrywise(left, right, meter, Scalar::plus),
        Operator::Subtract => entrywise(left, right, meter, Scalar::minus),
        Operator::Multiply => scaled(left, right, meter),
        Operator::Divide => {
            let divisor = right.scalar()?;
            left.map(meter, |entry, _| entry.over(divisor, meter))
        }
        Operator::MatrixProduct => match (left, right) {
            // Rule: beside a matrix, a scalar serves as a 1 × 1 matrix.
            (Value::Matrix(column), Value::Scalar(_)) if column.shape.cols == 1 => scaled(left, right, meter),
            (Value::Scalar(_), Value::Matrix(row)) if row.shape.rows == 1 => scaled(left, right, meter),
            _ => product(left.matrix()?, right.matrix()?, meter).map(Value::from),
        },
        Operator::Quotient => divided(left, right, meter, BigInt::div_floor),
        Operator::Remainder => divided(left, right, meter, BigInt::mod_floor),
        Operator::Power => power(left.scalar()?, right.scalar()?, meter).map(Value::Scalar),
    }
}

/// Rule: scalars are compared by their order, and booleans only for equality.
pub fn holds(comparison: Comparison, left: &Value, right: &Value, meter: &Meter) -> Checked<bool> {
    let order = match (comparison, left, right) {
        (Comparison::Equal | Comparison::Unequal, Value::Boolean(a), Value::Boolean(b)) => a.cmp(b),
        _ => left.scalar()?.order(right.scalar()?, meter)?,
    };
    Ok(comparison.holds(order))
}

/// Rule: `+` and `-` take equal shapes, or spread a scalar over the other operand. Of two operands with one
/// entry each, the result is a scalar if the left is.
fn entrywise(
    left: &Value,
    right: &Value,
    meter: &Meter,
    operation: impl Fn(&Scalar, &Scalar, &Meter) -> Checked<Scalar>,
) -> Checked<Value> {
    if let [only] = right.entries() {
        return left.map(meter, |entry, _| operation(entry, only, meter));
    }
    if let [only] = left.entries() {
        return right.map(meter, |entry, _| operation(only, entry, meter));
    }
    require!(left.shape()? == right.shape()?, "the shapes differ");
    left.map(meter, |entry, place| operation(entry, &right.entries()[place], meter))
}

/// Rule: `*` scales one operand by the other, which must serve as a scalar.
fn scaled(left: &Value, right: &Value, meter: &Meter) -> Checked<Value> {
    let left_is_factor = matches!(left, Value::Scalar(_)) || right.entries().len() != 1;
    let (factor, value) = if left_is_factor { (left.scalar()?, right) } else { (right.scalar()?, left) };
    value.map(meter, |entry, _| entry.times(factor, meter))
}

fn product(left: &Matrix, right: &Matrix, meter: &Meter) -> Checked<Matrix> {
    require!(left.shape.cols == right.shape.rows, "the shapes do not fit `@`");
    meter.afford(2.0 * SMALL_COST * left.entries.len() as f64 * right.shape.cols as f64)?;
    Matrix::build(Shape { rows: left.shape.rows, cols: right.shape.cols }, meter, |row, col| {
        inner_product((0..left.shape.cols).map(|t| (left.at(row, t), right.at(t, col))), meter)
    })
}

pub fn inner_product<'s>(
    mut pairs: impl Iterator<Item = (&'s Scalar, &'s Scalar)>,
    meter: &Meter,
) -> Checked<Scalar> {
    pairs.try_fold(Scalar::small(0), |sum, (a, b)| sum.plus(&a.times(b, meter)?, meter))
}

/// Rule: `//` rounds down, and `%` has the divisor's sign. Both take known integers.
fn divided(
    left: &Value,
    right: &Value,
    meter: &Meter,
    part: fn(&BigInt, &BigInt) -> BigInt,
) -> Checked<Value> {
    let (dividend, divisor) = (left.scalar()?.integer(meter)?, right.scalar()?.integer(meter)?);
    require!(!divisor.is_zero(), "it divides by zero");
    meter.spend(quotient_cost(words(&dividend), words(&divisor)))?;
    meter.hold(words(&dividend) + words(&divisor))?;
    Ok(Value::Scalar(Scalar::known(part(&dividend, &divisor).into())))
}

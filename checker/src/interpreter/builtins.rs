//! The built-in functions.

use super::counting::{binomial, binomial_sum};
use super::elimination::{determinant, inverse};
use super::functions::{eigenvalue, exp, log, root};
use super::operators::inner_product;
use super::{Matrix, Scalar, Shape, Value};
use crate::language::Builtin;
use crate::number::words;
use crate::{Checked, Meter, wrong};
use num_bigint::BigInt;
use num_traits::Signed;

pub fn call(builtin: Builtin, arguments: &[Value], meter: &Meter) -> Checked<Value> {
    let integer = |value: &Value| value.scalar()?.integer(meter);
    let size = |value: &Value| value.scalar()?.size();
    let whole = |number: BigInt| meter.hold(words(&number)).map(|()| Scalar::known(number.into()));
    Ok(match (builtin, arguments) {
        (Builtin::Rows, [m]) => Value::Scalar(Scalar::count(m.matrix()?.shape.rows)),
        (Builtin::Cols, [m]) => Value::Scalar(Scalar::count(m.matrix()?.shape.cols)),
        (Builtin::Zeros, sizes) => filled(0, sizes, meter)?.into(),
        (Builtin::Ones, sizes) => filled(1, sizes, meter)?.into(),
        (Builtin::Identity, [n]) => Matrix::identity(size(n)?, meter)?.into(),
        (Builtin::Transpose, [m]) => transpose(m.matrix()?, meter)?.into(),
        (Builtin::Trace, [m]) => Value::Scalar(trace(m.square()?, meter)?),
        (Builtin::Stack, parts) => stack(parts, meter)?.into(),
        (Builtin::Sum, [m]) => Value::Scalar(m.shape().and_then(|_| sum(m.entries().iter(), meter))?),
        (Builtin::Sumsq, [m]) => Value::Scalar(dot(m, m, meter)?),
        (Builtin::Dot, [a, b]) => Value::Scalar(dot(a, b, meter)?),
        (Builtin::Det, [m]) => Value::Scalar(determinant(m.square()?, meter)?),
        (Builtin::Inverse, [m]) => inverse(m.square()?, meter)?.into(),
        (Builtin::Binom, [n, k]) => Value::Scalar(whole(binomial(&integer(n)?, &integer(k)?, meter)?)?),
        (Builtin::BinomSum, [n, k]) => {
            Value::Scalar(whole(binomial_sum(&integer(n)?, &integer(k)?, meter)?)?)
        }
        (Builtin::Xor, [a, b]) => Value::Scalar(whole(integer(a)? ^ integer(b)?)?),
        (Builtin::Log2, [n]) => Value::Scalar(whole(log2(&integer(n)?)?)?),
        (Builtin::Sqrt, [x]) => roots(x, &2.into(), meter)?,
        (Builtin::Root, [x, k]) => roots(x, &integer(k)?, meter)?,
        (Builtin::Exp, [x]) => x.map(meter, |entry, _| exp(entry, meter))?,
        (Builtin::Log, [x]) => x.map(meter, |entry, _| log(entry, meter))?,
        (Builtin::Eigenvalue, [m, i]) => Value::Scalar(eigenvalue(m.square()?, size(i)?, meter)?),
        _ => return wrong("a wrong number of arguments"),
    })
}

/// One size gives a vector, and two a matrix.
fn filled(entry: i64, sizes: &[Value], meter: &Meter) -> Checked<Matrix> {
    let size = |place: usize| sizes.get(place).map_or(Ok(1), |size| size.scalar()?.size());
    Matrix::build(Shape { rows: size(0)?, cols: size(1)? }, meter, |_, _| Ok(Scalar::small(entry)))
}

fn roots(radicands: &Value, index: &BigInt, meter: &Meter) -> Checked<Value> {
    let Ok(index @ 1..) = u32::try_from(index) else { return wrong("the index of a root is out of range") };
    radicands.map(meter, |entry, _| root(entry, index, meter))
}

fn transpose(matrix: &Matrix, meter: &Meter) -> Checked<Matrix> {
    Matrix::build(matrix.shape.transposed(), meter, |row, col| Ok(matrix.at(col, row).clone()))
}

fn sum<'s>(mut terms: impl Iterator<Item = &'s Scalar>, meter: &Meter) -> Checked<Scalar> {
    terms.try_fold(Scalar::small(0), |sum, term| sum.plus(term, meter))
}

fn trace(matrix: &Matrix, meter: &Meter) -> Checked<Scalar> {
    sum((0..matrix.shape.rows).map(|i| matrix.at(i, i)), meter)
}

fn dot(a: &Value, b: &Value, meter: &Meter) -> Checked<Scalar> {
    require!(a.shape()?.pairs_with(b.shape()?), "`dot` needs equal sizes");
    inner_product(a.entries().iter().zip(b.entries()), meter)
}

fn log2(number: &BigInt) -> Checked<BigInt> {
    require!(number.is_positive(), "`log2` needs a positive number");
    Ok((number.bits() - 1).into())
}

/// Rule: the parts that have rows must be equally wide. If none has, the width is the first part's.
fn stack(parts: &[Value], meter: &Meter) -> Checked<Matrix> {
    let shapes = parts.iter().map(Value::shape).collect::<Checked<Vec<_>>>()?;
    let cols = shapes.iter().find(|shape| shape.rows > 0).or(shapes.first()).map_or(1, |shape| shape.cols);
    require!(shapes.iter().all(|shape| shape.rows == 0 || shape.cols == cols), "`stack` needs equal widths");
    let rows = shapes.iter().fold(0usize, |rows, shape| rows.saturating_add(shape.rows));
    joined(Shape { rows, cols }, parts, meter)
}

/// Rule: in `[a, b, …]`, scalars make a vector, and vectors of one length make the rows of a matrix.
pub fn list(items: &[Value], meter: &Meter) -> Checked<Matrix> {
    let cols = items.first().map_or(1, |first| first.entries().len());
    for item in items {
        require!(
            item.shape()?.is_line() && item.entries().len() == cols,
            "the items of a list differ in size"
        );
    }
    joined(Shape { rows: items.len(), cols }, items, meter)
}

/// The parts have as many entries in all as the shape has.
fn joined(shape: Shape, parts: &[Value], meter: &Meter) -> Checked<Matrix> {
    shape.pay(meter)?;
    Ok(Matrix { shape, entries: parts.iter().flat_map(Value::entries).cloned().collect() })
}

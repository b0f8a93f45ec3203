//! How numbers, matrices and a program's values are spelt in JSON, and from that on one line.

use crate::gj::interp::{Declaration, SizedProgram, Value};
use crate::numeric::{Matrix, Rational};
use serde_json::Value as Json;

/// An exact number is a string, such as `"3/4"`.
pub fn exact(x: &Rational) -> Json {
    Json::String(x.to_string())
}

/// A matrix is a list of rows.
pub fn matrix<T>(matrix: &Matrix<T>, entry: impl Fn(&T) -> Json) -> Json {
    (0..matrix.rows()).map(|i| matrix.row(i).iter().map(&entry).collect::<Json>()).collect()
}

pub fn value(value: &Value<Json>) -> Json {
    match value {
        Value::Unset => Json::Null,
        Value::Boolean(truth) => Json::Bool(*truth),
        Value::Scalar(number) => number.clone(),
        Value::Matrix(entries) => matrix(entries, Json::clone),
    }
}

/// On one line, as .gj would write it.
pub fn inline(value: &Value<Json>) -> String {
    plain(&self::value(value))
}

/// Without quotes, and with a blank after each comma.
pub fn plain(value: &Json) -> String {
    value.to_string().replace('"', "").replace(',', ", ")
}

/// The number, list, list of rows or list of matrices that `point` gives a declaration.
pub fn declared(declaration: &Declaration, point: &[Rational]) -> Json {
    let (rows, cols) = declaration.shape();
    let entry = |i: usize, j: usize| exact(&point[declaration.variable(i, j)]);
    let row = |i: usize| (0..cols).map(|j| entry(i, j)).collect::<Json>();
    match declaration.sizes[..] {
        [] => entry(0, 0),
        [_] => (0..rows).map(|i| entry(i, 0)).collect(),
        [layers, height, _] => {
            (0..layers).map(|l| (l * height..(l + 1) * height).map(row).collect::<Json>()).collect()
        }
        _ => (0..rows).map(row).collect(),
    }
}

/// The `--values` object of a point.
pub fn point_json(program: &SizedProgram, point: &[Rational]) -> Json {
    let values = program
        .declarations
        .iter()
        .map(|declaration| (declaration.name.clone(), declared(declaration, point)));
    Json::Object(values.collect())
}

/// Reads `x = 1, v = [2, 1/3]`.
pub fn point_text(program: &SizedProgram, point: &[Rational]) -> String {
    let one = |declaration: &Declaration| {
        format!("{} = {}", declaration.name, plain(&declared(declaration, point)))
    };
    program.declarations.iter().map(one).collect::<Vec<_>>().join(", ")
}

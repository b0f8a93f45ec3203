//! A program's result, its constants, and the parameters or the inputs of a point.

use super::table::aligned;
use crate::gj::interp::{Declaration, SizedProgram, Value};
use crate::gj::lang::Role;
use crate::io::json::{declared, inline, plain};
use crate::numeric::Rational;
use serde_json::Value as Json;

/// A matrix has a line for each row.
pub fn text(value: &Value<Json>) -> String {
    if let Value::Matrix(entries) = value { aligned(&entries.map(plain)) } else { inline(value) }
}

/// The declarations of one role, with `values` for their variables in order.
fn of_role(program: &SizedProgram, role: Role, values: &[Rational]) -> Vec<(String, Json)> {
    let mut first = 0;
    let one = |declaration: &Declaration| {
        let moved = Declaration { first, ..declaration.clone() };
        first = moved.variables().end;
        (declaration.name.clone(), declared(&moved, values))
    };
    program.declarations.iter().filter(|declaration| declaration.role == role).map(one).collect()
}

/// The part of a `--values` object that holds the parameters, or the inputs.
pub fn role_json(program: &SizedProgram, role: Role, values: &[Rational]) -> Json {
    Json::Object(of_role(program, role, values).into_iter().collect())
}

pub fn role_text(program: &SizedProgram, role: Role, values: &[Rational]) -> String {
    let named = of_role(program, role, values).into_iter();
    named.map(|(name, value)| format!("{name} = {}", plain(&value))).collect::<Vec<_>>().join(", ")
}

/// Reads `n = 6` for each constant that can be set.
pub fn settings(program: &SizedProgram) -> Vec<String> {
    scalar_constants(program).map(|(name, value)| format!("{name} = {value}")).collect()
}

/// The constants that are single numbers. Only these can be set, and the others follow from the source.
pub fn scalar_constants(program: &SizedProgram) -> impl Iterator<Item = (&str, &Rational)> {
    program.constants.iter().filter_map(|(name, value)| match value {
        Value::Scalar(number) => Some((name.as_str(), number)),
        _ => None,
    })
}

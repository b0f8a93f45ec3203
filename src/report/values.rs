//! A program's constants.

use crate::gj::interp::{SizedProgram, Value};
use crate::numeric::Rational;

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

//! Runs the library's .gj text, which is what the analyser measures, on an exact instance.

use crate::gj::interp::{Limits, SizedProgram, Value};
use crate::gj::lang::Source;
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;

/// The value of a .gj expression in these matrices and numbers, which it takes as inputs.
pub fn evaluate(
    expression: &str,
    matrices: &[(&str, &Matrix<Rational>)],
    numbers: &[(&str, &Rational)],
) -> Result<Value<Rational>> {
    let shaped =
        matrices.iter().map(|(name, matrix)| format!("{name}[{}, {}]", matrix.rows(), matrix.cols()));
    let names: Vec<String> = shaped.chain(numbers.iter().map(|(name, _)| name.to_string())).collect();
    let source = Source::new("library", &format!("input {}\nreturn {expression}", names.join(", ")));
    let program = SizedProgram::new(source, &[], Limits::default())?;
    let entries = matrices.iter().flat_map(|(_, matrix)| matrix.entries());
    let point: Vec<Rational> = entries.chain(numbers.iter().map(|(_, number)| *number)).cloned().collect();
    program.run_exact(&point).map_err(|fault| program.error(&fault))
}

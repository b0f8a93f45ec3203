//! Runs a program, one statement after another, as docs/reference/language.md says.
//!
//! Rational numbers are exact, and others are enclosed. A run that is undefined, breaks an assumption, misuses a
//! value or needs a sign that its enclosures do not show is [`Wrong`](crate::Failure::Wrong).

mod builtins;
mod counting;
mod elimination;
mod enclosure;
mod entrywise;
mod expressions;
mod functions;
mod indexing;
mod operators;
mod scalar;
mod sized;
mod statements;
mod value;

pub use scalar::Scalar;
pub use sized::{Binding, SizedProgram};
pub use value::{Matrix, Shape, Value};

use crate::Meter;
use crate::language::Program;

/// The work of going through one expression, statement or pass of a loop, apart from its arithmetic.
const STEP_COST: f64 = 25.0;

/// The state of one run.
struct Run<'r> {
    program: &'r Program,
    /// The value of each global, if it has one yet.
    globals: &'r [Option<Value>],
    meter: &'r Meter,
}

/// The value in each slot of the function that is running, if it has one yet.
type Locals = [Option<Value>];

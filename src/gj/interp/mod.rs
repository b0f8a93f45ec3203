//! Runs one path of a program, over any kind of scalar.

mod arithmetic;
mod budget;
mod builtins;
mod concrete;
mod declaration;
mod determinant;
mod entrywise;
mod evaluate;
mod fault;
mod forecast;
#[cfg(test)]
mod forms_tests;
mod indexing;
mod irrational;
mod lease;
mod machine;
mod operators;
mod real;
mod rounds;
mod shortcut;
mod sized;
mod stack;
#[cfg(test)]
mod tests;
mod tracked;
mod unreduced;
mod value;

pub use arithmetic::{Arithmetic, Decide, Elementary, Operation, Site, power_by_functions};
pub use budget::{Budget, Limits};
pub use concrete::{Exact, Tagged, float_function, float_power};
pub use declaration::{Declaration, Point, restriction};
pub use evaluate::{Evaluator, Operands};
pub use fault::{Cause, Domain, Fault, Limit, Step};
pub use machine::run;
pub use real::{FIRST_PRECISION, Real, Reals, Watch};
pub use sized::{Claim, SizedProgram};
pub use stack::{DEEPEST, STACK_BYTES, with_deep_stack};
pub use tracked::Doubt;
pub use unreduced::{Unreduced, run_unreduced};
pub use value::Value;

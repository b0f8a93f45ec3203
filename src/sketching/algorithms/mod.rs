//! The five learned algorithms, with their bounds and checks.

mod argument;
mod bounds;
pub mod checks;
mod cost;
pub mod family;
mod loss_program;
mod method_bound;
mod problem;
#[cfg(test)]
mod tests;

pub use crate::sketching::closed_form::Cycles;
pub use argument::{Argument, Positions, Reasoning};
pub use bounds::{Bounds, Effort, LossBounds, bounds};
pub use loss_program::{Algorithm, LossProgram, Method, Side};
pub use method_bound::{Counting, MethodBound};
pub use problem::{Methods, Problem};

//! The five learned algorithms, with their bounds and checks.

mod bound;
pub mod checks;
mod cost;
mod decider;
mod problem;
#[cfg(test)]
mod tests;

pub use crate::sketching::closed_form::Cycles;
pub use bound::{Bounds, Effort, MethodBound, SideBound, Source, bounds};
pub use decider::{Algorithm, Decider, Method, Side};
pub use problem::{Methods, Problem};

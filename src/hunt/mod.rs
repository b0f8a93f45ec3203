//! Hunts for counterexamples. The command, the property tests and the fuzz targets share these statements.
//!
//! A statement draws an instance from a tape of choices and judges it in exact arithmetic.

mod case;
mod draw;
mod generate;
mod lemma;
mod search;
mod shrink;
mod statements;
#[cfg(test)]
mod tests;
mod twin;

pub use lemma::hunt_lemma;
pub use search::{Effort, Instance, Tally};
pub use statements::{STATEMENTS, Statement};

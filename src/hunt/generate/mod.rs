//! Generators. They aim at where theorems break: zeros, ties, low rank, and huge and tiny entries.

mod arrangements;
mod expressions;
pub mod irrational;
mod matrices;
mod numbers;
mod programs;
mod sized;
mod trees;

pub use arrangements::arrangement;
pub use matrices::{entries, matrix, non_zero_matrix, reflection, singular_values};
pub use numbers::{Palette, nudged, ratio};
pub use programs::{Answer, program};
pub use sized::sized_program;
pub use trees::{tree, tree_points};

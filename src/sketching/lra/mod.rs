//! Projection and sketched low-rank approximation, exact and in floats.
//!
//! For a matrix A and a sketch S, B = A (SA)†(SA), and the loss is ‖A − [B]_k‖² / ‖A‖².

mod budget;
mod csanky;
pub mod exact;
pub mod float;
mod projection;
mod sketch;
mod subsets;
#[cfg(test)]
mod testing;

pub use budget::Budget;
pub use projection::{Factored, Projector, project_exact, project_float};
pub use sketch::count_sketch;

use crate::refusal::{Refusal, Result, message, setting};

fn zero_matrix() -> Refusal {
    Refusal::input("the matrix is zero, so its relative loss is undefined")
}

/// No float is clamped before this has passed it, since that would hide a NaN.
fn finite(number: f64) -> Result<f64> {
    let broken = || {
        Refusal::limit("a number is past the limit of floating point")
            .with_help(message!["use ", setting("mode").to("exact")])
    };
    if number.is_finite() { Ok(number) } else { Err(broken()) }
}

fn check_sketch_fits(matrix_rows: usize, sketch_cols: usize) -> Result<()> {
    if matrix_rows == sketch_cols {
        return Ok(());
    }
    Err(Refusal::input(format!(
        "the sketch has {sketch_cols} columns, but the matrix has {matrix_rows} rows"
    )))
}

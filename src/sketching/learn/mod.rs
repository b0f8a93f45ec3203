//! Learns a sketch, or a multigrid prolongation, from example matrices, and tries it on others.

mod butterfly;
mod fewshot;
mod guarantee;
mod multigrid;
mod pattern;
mod plan;
mod scw;
mod sketches;
mod training;

pub use guarantee::Guarantee;
pub use plan::{Example, Plan, Schedule};
pub use training::Curve;

use crate::numeric::Matrix;
use crate::sketching::closed_form::Cycles;

/// How many CountSketches the unlearned loss is a mean over.
pub const UNLEARNED_DRAWS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Sketch { kind: SketchKind, k: usize, safeguard: bool },
    Multigrid(Cycles),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SketchKind {
    Ivy,
    Butterfly,
    Multisketch,
    Fewshot,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub algorithm: Algorithm,
    pub m: usize,
    pub sparsity: usize,
    pub seed: u64,
}

/// The losses are means over the matrices held out, and are those of what the algorithm returns.
pub struct Learned {
    /// The m × n sketch, with its safeguard under it, or the n × m prolongation.
    pub matrix: Matrix<f64>,
    /// Multisketch's d × m right sketch.
    pub right: Option<Matrix<f64>>,
    /// One for each matrix that was trained.
    pub curves: Vec<Curve>,
    pub test_loss: f64,
    pub oblivious_loss: f64,
    pub optimal_loss: f64,
}

/// Each random choice has its own stream, so that no flag changes an unrelated choice.
#[derive(Clone, Copy)]
enum Stream {
    Split,
    Left,
    Right,
    Safeguard,
    Unlearned,
    RightHandSides,
}

impl Settings {
    fn random(&self, stream: Stream) -> crate::numeric::Random {
        crate::numeric::seeded(self.seed, stream as u64)
    }
}

fn by_rows(matrix: &nalgebra::DMatrix<f64>) -> Matrix<f64> {
    Matrix::from_fn(matrix.nrows(), matrix.ncols(), |i, j| matrix[(i, j)])
}

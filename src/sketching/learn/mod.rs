//! Learns a sketch, or a multigrid prolongation, from example matrices, and tries it on others.

mod butterfly;
mod clustering;
mod fewshot;
mod guarantee;
mod multigrid;
mod pattern;
mod schedule;
mod scw;
mod sketches;
mod subspace;
mod training;

pub use guarantee::Class;
pub use multigrid::Multigrid;
pub use pattern::weights_for_pattern;
pub use schedule::Training;
pub use sketches::{SketchKind, Sketching, UNLEARNED_DRAWS};
pub use training::{Curve, mean};

use crate::numeric::Sparse;
use crate::refusal::Place;
use serde::Serialize;

pub struct Example<M> {
    /// Where it came from, for messages.
    pub place: Place,
    pub matrix: M,
}

/// Where the weights of a sparse matrix stand, and what they start from.
#[derive(Clone, Debug)]
pub enum Layout {
    /// Found on the training matrices.
    Chosen,
    Random,
    Adjacent,
    /// The stored entries are the positions and the starting weights. Only multisketch has a `right` matrix.
    Given {
        matrix: Sparse<f64>,
        right: Option<Sparse<f64>>,
    },
}

/// The positions that a trained matrix has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Positions {
    Random,
    Adjacent,
    Clustered,
    Graph,
    Butterfly,
    Given,
}

/// What can be had without training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Baseline {
    CountSketch,
    RowMeans,
    StackedSvd,
    Aggregation,
    DirectInterpolation,
    /// The matrix that the user gave.
    Start,
}

/// Each list of losses has one for each matrix held out, and they are those of what the algorithm returns.
pub struct Learned {
    /// The m × n sketch, with its safeguard under it, or the n × m prolongation.
    pub matrix: Sparse<f64>,
    /// Multisketch's d × m right sketch.
    pub right: Option<Sparse<f64>>,
    /// One for each matrix that was trained.
    pub curves: Vec<Curve>,
    pub positions: Vec<Positions>,
    pub m: usize,
    pub parameters: usize,
    /// The rows and columns of each example.
    pub shape: (usize, usize),
    pub training_count: usize,
    pub losses: Vec<f64>,
    /// The first does not look at the data at all.
    pub baselines: Vec<(Baseline, Vec<f64>)>,
    /// The mean of the least possible losses.
    pub optimal_loss: f64,
    /// The mean share of the residual that a late two-grid cycle leaves.
    pub convergence_factor: Option<f64>,
    /// Everything that training could have returned.
    pub class: Class,
}

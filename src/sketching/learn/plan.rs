//! Checks the examples and the settings, holds out a fifth, and sizes the training.

use super::sketches::Sketching;
use super::training::{BATCH, Split};
use super::{Algorithm, Guarantee, Learned, Settings, SketchKind, Stream, UNLEARNED_DRAWS, multigrid};
use crate::gj::bounds::Accuracy;
use crate::numeric::Matrix;
use crate::refusal::{Refusal, Result};
use crate::sketching::closed_form::Sizes;
use crate::sketching::lra::Budget;
use nalgebra::DMatrix;
use rand::seq::SliceRandom;

/// Unless told otherwise, training takes about this many steps, or fewer once they cost this many operations.
const USUAL_STEPS: usize = 3000;
const USUAL_OPERATIONS: f64 = 3e10;
const FEWEST_EPOCHS: usize = 10;

pub struct Example {
    /// Where it came from, for messages.
    pub name: String,
    pub matrix: Matrix<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub epochs: usize,
    /// The size of the first steps, which each model scales to its weights.
    pub rate: f64,
}

pub struct Plan {
    pub settings: Settings,
    pub schedule: Schedule,
    /// The rows and columns of each matrix.
    pub shape: (usize, usize),
    /// Each of unit Frobenius norm, which changes no loss.
    matrices: Split<DMatrix<f64>>,
    budget: Budget,
}

impl Plan {
    /// The examples are at least two, of one shape, with finite entries.
    pub fn new(
        examples: Vec<Example>,
        settings: Settings,
        epochs: Option<usize>,
        rate: f64,
        budget: Budget,
    ) -> Result<Self> {
        let shape = (examples[0].matrix.rows(), examples[0].matrix.cols());
        check_sizes(&settings, shape)?;
        let mut training =
            examples.into_iter().map(|example| normalised(example, &settings)).collect::<Result<Vec<_>>>()?;
        training.shuffle(&mut settings.random(Stream::Split));
        let held_out = training.split_off(training.len() - (training.len() / 5).max(1));

        let each = loss_cost(&settings, shape);
        let epoch = each * (3 * training.len() + held_out.len()) as f64;
        let usual = (USUAL_STEPS / training.len().div_ceil(BATCH)).min((USUAL_OPERATIONS / epoch) as usize);
        let epochs = epochs.unwrap_or(usual.max(FEWEST_EPOCHS));
        budget.allow(&format!("training with --epochs {epochs}"), epoch * (epochs as f64 + 1.0))?;
        if matches!(settings.algorithm, Algorithm::Sketch { .. }) {
            budget.allow(
                "trying the unlearned sketches",
                each * UNLEARNED_DRAWS as f64 * held_out.len() as f64,
            )?;
        }
        Ok(Self {
            settings,
            schedule: Schedule { epochs, rate },
            shape,
            matrices: Split { training, held_out },
            budget,
        })
    }

    pub fn training_count(&self) -> usize {
        self.matrices.training.len()
    }

    pub fn held_out_count(&self) -> usize {
        self.matrices.held_out.len()
    }

    /// How often [`Self::run`] calls its `tick`.
    pub fn ticks(&self) -> u64 {
        self.schedule.epochs as u64 * (1 + u64::from(self.settings.is(SketchKind::Multisketch)))
    }

    pub fn guarantee(&self, accuracy: &Accuracy) -> Result<Guarantee> {
        Guarantee::new(&self.settings, self.shape, self.training_count(), accuracy)
    }

    pub fn run(&self, tick: &(dyn Fn() + Sync)) -> Result<Learned> {
        let Self { settings, schedule, budget, matrices, .. } = self;
        // Inside the pool, the many short parallel steps need no hand-over between threads.
        rayon::scope(|_| match settings.algorithm {
            Algorithm::Multigrid(cycles) => multigrid::learn(matrices, settings, cycles, *schedule, tick),
            Algorithm::Sketch { kind, k, safeguard } => {
                Sketching { settings, kind, k, safeguard, schedule: *schedule, budget: *budget }
                    .learn(matrices, tick)
            }
        })
    }
}

impl Settings {
    pub fn is(&self, wanted: SketchKind) -> bool {
        matches!(self.algorithm, Algorithm::Sketch { kind, .. } if kind == wanted)
    }

    /// For a sketch of the rows of an n × d matrix.
    pub(super) fn sizes(&self, (n, d): (usize, usize), k: usize) -> Sizes {
        Sizes { n: n as u64, d: d as u64, m: self.m as u64, k: k as u64, sparsity: self.sparsity as u64 }
    }
}

fn check_sizes(settings: &Settings, (n, d): (usize, usize)) -> Result<()> {
    let m = settings.m;
    let cause = match settings.algorithm {
        _ if m == 0 => "--m must be at least 1".into(),
        Algorithm::Multigrid(_) if n != d => format!("amg needs square matrices, but these are {n} × {d}"),
        Algorithm::Multigrid(_) if m > n => format!("--m is {m}, but the fine grid has only {n} points"),
        Algorithm::Multigrid(cycles) if cycles.q == 0 => "--q must be at least 1".into(),
        Algorithm::Multigrid(_) => return settings.sizes((n, d), 1).validated().map(drop),
        _ if settings.is(SketchKind::Butterfly) && (n < 2 || !n.is_power_of_two()) => {
            format!(
                "butterfly needs 2, 4, 8 or another power of 2 as the number of rows, not {n}; pad the matrices with zero rows"
            )
        }
        _ if settings.is(SketchKind::Multisketch) && m > d => {
            format!("--m is {m}, but the right sketch has only d = {d} columns to sketch")
        }
        Algorithm::Sketch { k, .. } => return settings.sizes((n, d), k).validated().map(drop),
    };
    Err(Refusal::input(cause))
}

fn normalised(Example { name, matrix }: Example, settings: &Settings) -> Result<DMatrix<f64>> {
    let matrix = DMatrix::from_row_slice(matrix.rows(), matrix.cols(), matrix.entries());
    if let Algorithm::Multigrid(_) = settings.algorithm
        && let Some(row) = matrix.diagonal().iter().position(|x| *x == 0.0)
    {
        return Err(Refusal::input(format!(
            "{name}: row {} has a zero on the diagonal, by which Gauss–Seidel divides",
            row + 1
        )));
    }
    let largest = matrix.amax();
    if largest == 0.0 {
        return Err(Refusal::input(format!("{name}: the matrix is zero, so its relative loss is undefined")));
    }
    Ok((matrix / largest).normalize())
}

/// About the operations in the loss of one instance. Its gradient takes twice as many.
fn loss_cost(settings: &Settings, (n, d): (usize, usize)) -> f64 {
    let (n, d, m) = (n as f64, d as f64, settings.m as f64);
    let products = 3000.0 + n * d * (m + 8.0) / 8.0 + 2.0 * m * m * (n + d + 5.0 * m);
    match settings.algorithm {
        Algorithm::Multigrid(cycles) => {
            products + cycles.q as f64 * (1.0 + cycles.pre as f64 + cycles.post as f64) * (n * n + 200.0)
        }
        Algorithm::Sketch { kind: SketchKind::Multisketch, .. } => 2.0 * products,
        Algorithm::Sketch { .. } => products,
    }
}

//! Trains the four kinds of sketch, and measures them with the code that `lra` runs.

use super::butterfly::Butterfly;
use super::clustering::clustered;
use super::fewshot::Surrogate;
use super::pattern::{Pattern, fullest_row, row_means};
use super::schedule::{Schedule, Stream};
use super::scw::Scw;
use super::subspace::Subspace;
use super::training::{AnyLoss, Curve, Split, mean, mean_loss, train};
use super::{Baseline, Class, Example, Layout, Learned, Positions, Training};
use crate::hooks::{Hooks, Stage};
use crate::numeric::{Matrix, Random, Sparse};
use crate::refusal::{Message, Refusal, Result, message, setting};
use crate::sketching::closed_form::Sizes;
use crate::sketching::lra::count_sketch;
use crate::sketching::lra::float::{Approximation, Operand, optimal_loss};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

/// How many CountSketches the unlearned loss is a mean over.
pub const UNLEARNED_DRAWS: u64 = 100;
const BATCH: usize = 16;
/// Each candidate for the positions is tried for one in this many of the epochs.
const TRIAL: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SketchKind {
    Ivy,
    Butterfly,
    Multisketch,
    Fewshot,
}

#[derive(Clone, Debug)]
pub struct Sketching {
    pub kind: SketchKind,
    pub m: usize,
    pub k: usize,
    pub sparsity: usize,
    pub safeguard: bool,
    pub layout: Layout,
    pub training: Training,
}

/// A trained sketch of the rows of the examples, or of their transposes.
struct Side {
    sketch: Sparse<f64>,
    positions: Positions,
    parameters: usize,
    curve: Curve,
    /// Each stands for the mean loss of its sketches.
    baselines: Vec<(Baseline, Vec<Sparse<f64>>)>,
}

type Start = (Positions, (Pattern, DVector<f64>));

impl Sketching {
    /// The examples are at least two, of one shape, with finite entries. A given sketch has m rows.
    pub fn learn(&self, examples: Vec<Example<Matrix<f64>>>, hooks: &Hooks) -> Result<Learned> {
        let shape = (examples[0].matrix.rows(), examples[0].matrix.cols());
        let (sizes, count) = (self.sizes(shape)?, examples.len() as f64);
        let matrices = self.training.split(examples.into_iter().map(normalised).collect::<Result<_>>()?);
        let schedule = self.training.schedule(&matrices, BATCH, self.loss_cost(shape))?;
        let trying = self.loss_cost(shape) * UNLEARNED_DRAWS as f64 * matrices.held_out.len() as f64;
        self.training.budget.allow("trying the unlearned sketches", trying)?;
        self.training.budget.allow("finding the singular vectors", self.preparation_cost(shape) * count)?;
        // Inside the pool, the many short parallel steps need no hand-over between threads.
        let sides = rayon::scope(|_| self.sides(&matrices, schedule, hooks))?;

        let stage = hooks.stage("Testing", Some(matrices.held_out.len() as u64));
        let measured = |a| self.measure(a, &sides).and_then(|losses| stage.advance(1).map(|()| losses));
        let rows: Vec<_> = matrices.held_out.par_iter().map(measured).collect();
        let rows = rows.into_iter().collect::<Result<Vec<Vec<f64>>>>()?;
        let column = |at: usize| rows.iter().map(|row| row[at]).collect::<Vec<f64>>();
        Ok(Learned {
            matrix: sides[0].sketch.clone(),
            right: sides.get(1).map(|side| side.sketch.transpose()),
            curves: sides.iter().map(|side| side.curve.clone()).collect(),
            positions: sides.iter().map(|side| side.positions).collect(),
            m: self.m,
            parameters: sides.iter().map(|side| side.parameters).sum(),
            shape,
            training_count: matrices.training.len(),
            losses: column(0),
            optimal_loss: mean(&column(1)),
            baselines: sides[0]
                .baselines
                .iter()
                .zip(2..)
                .map(|((name, _), at)| (*name, column(at)))
                .collect(),
            convergence_factor: None,
            class: Class::of_sketch(self.kind, sizes, &self.layout),
        })
    }

    fn sizes(&self, (n, d): (usize, usize)) -> Result<Sizes> {
        let refuse = |reason: Message| Err(Refusal::input(reason));
        if self.kind == SketchKind::Butterfly && (n < 2 || !n.is_power_of_two()) {
            let reason =
                format!("butterfly needs 2, 4, 8 or another power of 2 as the number of rows, not {n}");
            return Err(Refusal::input(reason).with_help("pad the matrices with zero rows"));
        }
        if self.kind == SketchKind::Multisketch && self.m > d {
            let reason = format!(" is {}, but the right sketch has only d = {d} columns to sketch", self.m);
            return refuse(message![setting("m"), reason]);
        }
        let sparsity = match &self.layout {
            Layout::Given { matrix, right } => {
                fullest_row(&matrix.transpose()).max(right.as_ref().map_or(1, fullest_row))
            }
            _ => self.sparsity,
        };
        let [n, d, m, k, sparsity] = [n, d, self.m, self.k, sparsity].map(|size| size as u64);
        Sizes { n, d, m, k, sparsity }.validated()
    }

    /// About the operations in the loss of one instance.
    fn loss_cost(&self, (n, d): (usize, usize)) -> f64 {
        let (n, d, m) = (n as f64, d as f64, self.m as f64);
        let products = 3000.0 + n * d * (m + 8.0) / 8.0 + 2.0 * m * m * (n + d + 5.0 * m);
        if self.kind == SketchKind::Multisketch { 2.0 * products } else { products }
    }

    /// About the operations that one example takes before the training.
    fn preparation_cost(&self, (n, d): (usize, usize)) -> f64 {
        let (n, d, rank) = (n as f64, d as f64, n.min(d) as f64);
        if self.kind == SketchKind::Fewshot { rank * (n * d + 5.0 * rank * rank) } else { 0.0 }
    }

    /// About the floats that [`Self::learn`] holds for `count` examples of this shape, those included.
    pub fn floats_held(&self, (n, d): (usize, usize), count: usize) -> f64 {
        let (m, at_once) = (self.m.min(n) as f64, count.min(BATCH) as f64 + 3.0);
        let (n, d, count) = (n as f64, d as f64, count as f64);
        // Transposes, or singular vectors, are kept beside the examples.
        let (beside, sketched) = match self.kind {
            SketchKind::Multisketch => (n * d, n + d),
            SketchKind::Fewshot => (n * n.min(d), n),
            SketchKind::Ivy | SketchKind::Butterfly => (0.0, n),
        };
        // For each row that is sketched: an entry of each CountSketch, and one of each vector of the subspace.
        let for_each_row = 3.0 * UNLEARNED_DRAWS as f64 + at_once * (2.0 * m + 8.0);
        (count + 1.0) * (n * d + beside) + sketched * for_each_row + at_once * m * d
    }

    fn sides(&self, matrices: &Split<DMatrix<f64>>, schedule: Schedule, hooks: &Hooks) -> Result<Vec<Side>> {
        let (left, right) = match &self.layout {
            Layout::Given { matrix, right } => (Some(matrix), right.as_ref().map(Sparse::transpose)),
            _ => (None, None),
        };
        let mut sides = vec![self.side(matrices, left, Stream::Left, schedule, hooks)?];
        if self.kind == SketchKind::Multisketch {
            let transposes = matrices.map(DMatrix::transpose);
            sides.push(self.side(&transposes, right.as_ref(), Stream::Right, schedule, hooks)?);
        }
        let [mut guards, mut unlearned] =
            [Stream::Safeguard, Stream::Unlearned].map(|stream| self.training.random(stream));
        for side in &mut sides {
            let n = side.sketch.cols();
            let draws = (0..UNLEARNED_DRAWS).map(|_| count_sketch(self.m, n, &mut unlearned)).collect();
            side.baselines.insert(0, (Baseline::CountSketch, draws));
            if self.safeguard {
                let guard = count_sketch(self.m, n, &mut guards).to_dense();
                side.sketch = Sparse::from_dense(&side.sketch.to_dense().stack(&guard));
            }
        }
        Ok(sides)
    }

    fn side(
        &self,
        matrices: &Split<DMatrix<f64>>,
        given: Option<&Sparse<f64>>,
        stream: Stream,
        schedule: Schedule,
        hooks: &Hooks,
    ) -> Result<Side> {
        let (m, (n, d), random) = (self.m, matrices.training[0].shape(), &mut self.training.random(stream));
        let subspace =
            Subspace::of(&matrices.training, m, &mut self.training.random(Stream::Subspace), hooks)?;
        let training = || hooks.stage("Training", Some(schedule.epochs as u64));
        let (positions, parameters, (sketch, curve)) = if self.kind == SketchKind::Butterfly {
            let ((butterfly, start), losses) = (Butterfly::new(m, n, random), matrices.map(|a| self.loss(a)));
            let trained = train(&butterfly, start, &losses, schedule, random, &training())?;
            (Positions::Butterfly, self.sizes((n, d))?.butterfly_parameters() as usize, trained)
        } else {
            let (starts, losses) =
                (self.starts(given, &subspace, random), self.trained_losses(matrices, hooks));
            let (positions, start) =
                self.most_promising(&starts, matrices, &losses, schedule, random, hooks)?;
            (*positions, start.1.len(), train_sparse(start, &losses, schedule, random, &training())?)
        };
        let mut baselines = vec![
            (Baseline::RowMeans, vec![row_means(m, n, 1)]),
            (Baseline::StackedSvd, vec![sparse(&subspace.vectors.columns(0, m).transpose())]),
        ];
        baselines.extend(given.map(|start| (Baseline::Start, vec![start.clone()])));
        Ok(Side { sketch: sparse(&sketch), positions, parameters, curve, baselines })
    }

    fn starts(&self, given: Option<&Sparse<f64>>, subspace: &Subspace, random: &mut Random) -> Vec<Start> {
        let (m, n, sparsity) = (self.m, subspace.vectors.nrows(), self.sparsity);
        if let Some(start) = given {
            return vec![(Positions::Given, Pattern::of(start))];
        }
        let scattered = (Positions::Random, Pattern::sketch(m, n, sparsity, random));
        let adjacent = (Positions::Adjacent, Pattern::of(&row_means(m, n, sparsity)));
        match self.layout {
            Layout::Random => vec![scattered],
            Layout::Adjacent => vec![adjacent],
            _ => {
                let clusters = Pattern::of(&clustered(&subspace.embedding(), m, sparsity, random));
                vec![adjacent, (Positions::Clustered, clusters), scattered]
            }
        }
    }

    /// The start that has the least loss on the training matrices after a short training.
    fn most_promising<'s>(
        &self,
        starts: &'s [Start],
        matrices: &Split<DMatrix<f64>>,
        losses: &Split<AnyLoss>,
        schedule: Schedule,
        random: &mut Random,
        hooks: &Hooks,
    ) -> Result<&'s Start> {
        let mut best = (f64::INFINITY, &starts[0]);
        if starts.len() > 1 {
            let trial = Schedule { epochs: schedule.epochs.div_ceil(TRIAL), ..schedule };
            let stage = hooks.stage("Choosing positions", Some((starts.len() * trial.epochs) as u64));
            for start in starts {
                let (sketch, _) = train_sparse(&start.1, losses, trial, random, &stage)?;
                let loss = mean_loss(&matrices.map(|a| self.loss(a)).training, &sketch);
                if loss < best.0 {
                    best = (loss, start);
                }
            }
        }
        Ok(best.1)
    }

    fn trained_losses<'a>(&self, matrices: &'a Split<DMatrix<f64>>, hooks: &Hooks) -> Split<AnyLoss<'a>> {
        if self.kind != SketchKind::Fewshot {
            return matrices.map(|a| Box::new(self.loss(a)) as AnyLoss);
        }
        let _stage = hooks.stage("Finding the singular vectors", None);
        matrices.map(|a| Box::new(Surrogate::new(a, self.k)) as AnyLoss)
    }

    fn loss<'a>(&self, a: &'a DMatrix<f64>) -> Scw<'a> {
        Scw { a, k: self.k }
    }

    /// On one matrix: the learned loss, the optimal one, and then that of each baseline.
    fn measure(&self, a: &DMatrix<f64>, sides: &[Side]) -> Result<Vec<f64>> {
        let (mut a, budget) = (Operand::dense(by_rows(a)), self.training.budget);
        let mut approximate = |left: &Sparse<f64>, right: Option<&Sparse<f64>>| {
            Approximation::new(&mut a, left, right.map(Sparse::transpose).as_ref(), budget)
        };
        let (left, right) = (&sides[0], sides.get(1));
        let found = approximate(&left.sketch, right.map(|side| &side.sketch))?;
        let mut baselines = Vec::new();
        for (at, (_, sketches)) in left.baselines.iter().enumerate() {
            let loss = |(draw, sketch)| {
                let partners = right.map(|side| side.baselines[at].1.as_slice());
                Ok(approximate(sketch, partners.and_then(|all| all.get::<usize>(draw)))?.loss(self.k))
            };
            baselines.push(mean(&sketches.iter().enumerate().map(loss).collect::<Result<Vec<f64>>>()?));
        }
        let optimal = optimal_loss(&a, &found, self.k, budget)?;
        // Only rounding can put a loss below the optimal one.
        let baselines = baselines.into_iter().map(|loss| loss.max(optimal));
        Ok([found.loss(self.k), optimal].into_iter().chain(baselines).collect())
    }
}

/// Steps are in proportion to the starting weights.
fn train_sparse(
    (pattern, start): &(Pattern, DVector<f64>),
    losses: &Split<AnyLoss>,
    schedule: Schedule,
    random: &mut Random,
    stage: &Stage,
) -> Result<(DMatrix<f64>, Curve)> {
    let rate = schedule.rate * start.norm() / (start.len() as f64).sqrt();
    train(pattern, start.clone(), losses, Schedule { rate, ..schedule }, random, stage)
}

/// With unit Frobenius norm, which changes no loss.
fn normalised(Example { place, matrix }: Example<Matrix<f64>>) -> Result<DMatrix<f64>> {
    let mut matrix = DMatrix::from_row_slice(matrix.rows(), matrix.cols(), matrix.entries());
    let largest = matrix.amax();
    if largest == 0.0 {
        return Err(Refusal::input("the matrix is zero, so its relative loss is undefined").at(place));
    }
    matrix /= largest;
    matrix.normalize_mut();
    Ok(matrix)
}

fn by_rows(matrix: &DMatrix<f64>) -> Matrix<f64> {
    Matrix::from_fn(matrix.nrows(), matrix.ncols(), |i, j| matrix[(i, j)])
}

fn sparse(matrix: &DMatrix<f64>) -> Sparse<f64> {
    Sparse::from_dense(&by_rows(matrix))
}

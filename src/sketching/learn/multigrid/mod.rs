//! Trains one sparse prolongation for a family of sparse systems.

mod coarse;
mod coarsening;
mod cycles;

use super::pattern::{Pattern, aggregation, fullest_row};
use super::schedule::{Schedule, Stream};
use super::training::{Bare, Instance, Split, mean, train};
use super::{Baseline, Class, Example, Layout, Learned, Positions, Training};
use crate::hooks::Hooks;
use crate::numeric::{Random, Sparse, dot, seeded};
use crate::refusal::{Refusal, Result, message, setting};
use crate::sketching::closed_form::Cycles;
use coarse::Elimination;
use coarsening::{MOST_WEIGHTS, prolongation};
use cycles::{SETTLING_CYCLES, TwoGrid};
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// Full steps make the columns of P overshoot each other, and training then ends in a poorer minimum.
const RATE_SHARE: f64 = 0.2;
/// Each instance costs a factorisation, so small batches give more steps for the work.
const BATCH: usize = 4;

#[derive(Clone, Debug)]
pub struct Multigrid {
    /// By default, what the graph gives.
    pub m: Option<usize>,
    pub sparsity: Option<usize>,
    pub cycles: Cycles,
    pub layout: Layout,
    pub training: Training,
}

/// What all systems share while P is trained.
struct Solver {
    pattern: Pattern,
    elimination: Elimination,
    cycles: Cycles,
}

struct System<'a> {
    a: &'a Sparse<f64>,
    b: Vec<f64>,
    solver: &'a Solver,
    /// Seeds a new right-hand side for each gradient, since P has enough weights to learn a fixed one by heart.
    next_seed: AtomicU64,
}

impl System<'_> {
    fn solved<T>(&self, weights: &DMatrix<f64>, task: impl FnOnce(TwoGrid) -> T) -> T {
        let Solver { pattern, elimination, cycles } = self.solver;
        task(TwoGrid::new(self.a, &pattern.with_weights(weights.as_slice()), elimination, *cycles))
    }
}

impl Instance for System<'_> {
    fn loss(&self, weights: &DMatrix<f64>) -> f64 {
        self.solved(weights, |grid| grid.loss(&self.b))
    }

    fn gradient(&self, weights: &DMatrix<f64>) -> DMatrix<f64> {
        let b = unit_vector(self.b.len(), &mut seeded(self.next_seed.fetch_add(1, Ordering::Relaxed), 0));
        DMatrix::from_vec(weights.len(), 1, self.solved(weights, |grid| grid.gradient(&b)))
    }
}

impl Multigrid {
    /// The examples are at least two, of one shape, with finite entries. A given prolongation has their rows.
    pub fn learn(&self, examples: Vec<Example<Sparse<f64>>>, hooks: &Hooks) -> Result<Learned> {
        let n = examples[0].matrix.rows();
        self.check_sizes(n, examples[0].matrix.cols())?;
        let matrices = self.training.split(examples.into_iter().map(with_diagonal).collect::<Result<_>>()?);
        let typical = mean_matrix(&matrices.training);
        let (positions, start) = self.start(&typical)?;
        let ((pattern, weights), elimination) = (Pattern::of(&start), Elimination::new(&typical, &start));
        let schedule = self.schedule(&matrices, &start, &elimination)?;
        let solver = Solver { pattern, elimination, cycles: self.cycles };
        let systems = self.systems(&matrices, &solver);

        let held_out = |p: &Sparse<f64>| self.losses(&systems.held_out, p, &typical, hooks);
        let mut baselines = vec![(Baseline::Aggregation, held_out(&aggregation(n, start.cols(), 1))?)];
        match positions {
            Positions::Graph => baselines.push((Baseline::DirectInterpolation, held_out(&start)?)),
            Positions::Given => baselines.push((Baseline::Start, held_out(&start)?)),
            _ => {}
        }
        // No gradient leads away from an overflow, so it is refused before the training.
        self.losses(&systems.training, &start, &typical, hooks)?;
        let (weights, curve) = self.train(weights, &systems, schedule, hooks)?;
        let factor = |system: &System| system.solved(&weights, |grid| grid.convergence_factor(&system.b));
        let matrix = solver.pattern.with_weights(weights.as_slice());
        Ok(Learned {
            losses: held_out(&matrix)?,
            convergence_factor: Some(mean(&systems.held_out.par_iter().map(factor).collect::<Vec<f64>>())),
            class: self.class(&start),
            matrix,
            right: None,
            curves: vec![curve],
            positions: vec![positions],
            m: start.cols(),
            parameters: solver.pattern.positions().len(),
            shape: (n, n),
            training_count: matrices.training.len(),
            baselines,
            optimal_loss: 0.0,
        })
    }

    fn check_sizes(&self, n: usize, d: usize) -> Result<()> {
        let most = self.m.unwrap_or(n);
        let reason = match self.sparsity {
            _ if n != d => format!("amg needs square matrices, but these are {n} × {d}").into(),
            _ if most == 0 => message![setting("m"), " must be at least 1"],
            _ if most > n => {
                message![setting("m"), format!(" is {most}, but the fine grid has only {n} points")]
            }
            _ if self.cycles.q == 0 => message![setting("q"), " must be at least 1"],
            Some(sparsity) if !(1..=most).contains(&sparsity) => {
                let reason = format!(" is {sparsity}, but must be from 1 to the {most} columns");
                message![setting("sparsity"), reason]
            }
            Some(sparsity) => {
                return self
                    .training
                    .budget
                    .allow("laying out the weights", 1e3 * n as f64 * sparsity as f64);
            }
            None => return Ok(()),
        };
        Err(Refusal::input(reason))
    }

    fn start(&self, typical: &Sparse<f64>) -> Result<(Positions, Sparse<f64>)> {
        match (&self.layout, self.m) {
            (Layout::Chosen, m) => Ok((Positions::Graph, prolongation(typical, m, self.sparsity))),
            (Layout::Given { matrix, .. }, _) => Ok((Positions::Given, matrix.clone())),
            (Layout::Adjacent, Some(m)) => {
                Ok((Positions::Adjacent, aggregation(typical.rows(), m, self.sparsity.unwrap_or(1))))
            }
            (Layout::Adjacent, None) => {
                Err(Refusal::input(message![setting("pattern").to("adjacent"), " needs ", setting("m")]))
            }
            (Layout::Random, _) => {
                Err(Refusal::input(message![setting("pattern").to("random"), " does not apply to amg"]))
            }
        }
    }

    fn schedule(
        &self,
        matrices: &Split<Sparse<f64>>,
        p: &Sparse<f64>,
        order: &Elimination,
    ) -> Result<Schedule> {
        let Cycles { q, pre, post } = self.cycles;
        let cost = |systems: &[Sparse<f64>], cycles: f64| {
            let entries = systems.iter().map(|a| a.entries().len()).max().unwrap_or(0) as f64 + 50.0;
            let cycle =
                5.0 * (entries * (1.0 + pre as f64 + post as f64) + order.entries + p.entries().len() as f64);
            let forming = 30.0 * entries * (1.0 + p.entries().len() as f64 / p.rows() as f64);
            forming + 2.0 * order.products + 30.0 * order.entries + cycles * cycle
        };
        let settling = cost(&matrices.held_out, q as f64 + SETTLING_CYCLES as f64);
        self.training.budget.allow("measuring the convergence", settling * matrices.held_out.len() as f64)?;
        // The cost sets the number of epochs, which the systems held out must not choose.
        let schedule = self.training.schedule(matrices, BATCH, cost(&matrices.training, q as f64))?;
        Ok(Schedule { rate: schedule.rate * RATE_SHARE, ..schedule })
    }

    fn systems<'a>(&self, matrices: &'a Split<Sparse<f64>>, solver: &'a Solver) -> Split<System<'a>> {
        let mut random = self.training.random(Stream::RightHandSides);
        let mut systems = |part: &'a [Sparse<f64>]| {
            let system = |a: &'a Sparse<f64>| {
                let b = unit_vector(a.rows(), &mut random);
                System { a, b, solver, next_seed: AtomicU64::new(random.random()) }
            };
            part.iter().map(system).collect()
        };
        Split { training: systems(&matrices.training), held_out: systems(&matrices.held_out) }
    }

    fn train(
        &self,
        start: DVector<f64>,
        systems: &Split<System>,
        schedule: Schedule,
        hooks: &Hooks,
    ) -> Result<(DMatrix<f64>, super::Curve)> {
        let stage = hooks.stage("Training", Some(schedule.epochs as u64));
        // Inside the pool, the many short parallel steps need no hand-over between threads.
        rayon::scope(|_| {
            train(&Bare, start, systems, schedule, &mut self.training.random(Stream::Left), &stage)
        })
    }

    fn losses(
        &self,
        systems: &[System],
        p: &Sparse<f64>,
        typical: &Sparse<f64>,
        hooks: &Hooks,
    ) -> Result<Vec<f64>> {
        let elimination = Elimination::new(typical, p);
        // Aggregation ignores the graph, so its factors may fill in where those of the trained P do not.
        self.training
            .budget
            .allow("factoring the coarse matrices", 2.0 * elimination.products * systems.len() as f64)?;
        let loss = |system: &System| {
            hooks.check()?;
            let loss = TwoGrid::new(system.a, p, &elimination, self.cycles).loss(&system.b);
            Some(loss).filter(|loss| (loss * systems.len() as f64).is_finite()).ok_or_else(|| {
                Refusal::input("the two-grid cycles diverge on these matrices until the residual overflows")
                    .with_help("they suit positive definite or diagonally dominant ones")
            })
        };
        systems.par_iter().map(loss).collect()
    }

    fn class(&self, start: &Sparse<f64>) -> Class {
        let (n, q) = (start.rows(), self.cycles.q);
        match self.layout {
            Layout::Chosen => Class::of_any_prolongation(n, self.m, self.sparsity.unwrap_or(MOST_WEIGHTS), q),
            _ => Class::of_prolongation(n, start.cols(), fullest_row(start), q),
        }
    }
}

fn with_diagonal(Example { place, matrix }: Example<Sparse<f64>>) -> Result<Sparse<f64>> {
    let mut diagonal = matrix.entries().iter().filter(|(i, j, x)| i == j && *x != 0.0).map(|entry| entry.0);
    match (0..matrix.rows()).find(|&row| diagonal.next() != Some(row)) {
        Some(row) => {
            let reason = format!("row {} has a zero on the diagonal, by which Gauss–Seidel divides", row + 1);
            Err(Refusal::input(reason).at(place))
        }
        None => Ok(matrix),
    }
}

/// Up to a factor. A matrix's own scale and sign change no residual, and are taken out first.
fn mean_matrix(matrices: &[Sparse<f64>]) -> Sparse<f64> {
    let n = matrices[0].rows();
    matrices.iter().fold(Sparse::new(n, n, Vec::new()), |sum, a| {
        let diagonal = a.entries().iter().filter(|(i, j, _)| i == j).map(|entry| entry.2);
        let scale = diagonal.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(1.0);
        let scaled = a.entries().iter().map(|&(i, j, x)| (i, j, x / scale));
        Sparse::new(n, n, sum.entries().iter().copied().chain(scaled).collect())
    })
}

fn unit_vector(length: usize, random: &mut Random) -> Vec<f64> {
    let entries: Vec<f64> = (0..length).map(|_| random.sample(StandardNormal)).collect();
    let size = dot(&entries, &entries).sqrt();
    entries.into_iter().map(|entry| entry / size).collect()
}

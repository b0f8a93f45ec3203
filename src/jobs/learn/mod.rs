//! Trains on example matrices, and says what the result is worth on others.

mod layout;
mod options;

pub use options::{Learner, Options, Pattern, USUAL_RATE};

use super::Outcome;
use crate::gj::bounds::{Accuracy, HeldOut, HeldOutMethod, Patterns, Samples};
use crate::hooks::Hooks;
use crate::io::{MatrixOut, check_distinct, read_sparse_stack, read_stack};
use crate::numeric::{Natural, Rational, Sparse, serial};
use crate::refusal::{Place, Result};
use crate::sketching::closed_form::Cycles;
use crate::sketching::learn::{Baseline, Curve, Example, Learned, Multigrid, Positions, Sketching, mean};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use std::path::{Path, PathBuf};

/// Each loss is a mean over the matrices held out.
#[derive(Serialize)]
pub struct Learning {
    /// It and the gain hold together with probability 1 − δ, for the loss clipped to the range.
    pub expected_loss_upper: f64,
    /// Over the baseline `gain_over`, if a gain is certified.
    pub expected_gain_lower: Option<f64>,
    pub gain_over: Baseline,
    pub test_excess: f64,
    pub oblivious_excess: f64,
    pub test_loss: f64,
    pub oblivious_loss: f64,
    pub optimal_loss: f64,
    #[serde(serialize_with = "as_object")]
    pub baselines: IndexMap<Baseline, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub convergence_factor: Option<f64>,
    pub matrices: Counts,
    pub m: usize,
    pub parameters: usize,
    pub positions: Vec<Positions>,
    pub samples: Samples,
    pub guarantee: UniformGuarantee,
    pub curves: Vec<Curve>,
    /// The sketch or the prolongation.
    #[serde(skip)]
    pub matrix: Sparse<f64>,
    #[serde(skip)]
    pub right: Option<Sparse<f64>>,
    #[serde(skip)]
    pub shape: (usize, usize),
    #[serde(skip)]
    pub options: Options,
}

#[derive(Serialize)]
pub struct Counts {
    pub training: usize,
    pub held_out: usize,
}

/// What holds for everything that training could have returned.
#[derive(Serialize)]
pub struct UniformGuarantee {
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper: Natural,
    /// 2u, for the training set.
    pub excess_risk: f64,
    pub vacuous: bool,
    /// The loss that it speaks of.
    pub loss: String,
    #[serde(skip)]
    pub patterns: Patterns,
    #[serde(skip)]
    pub accuracy: Accuracy,
}

impl Outcome for Learning {}

fn as_object<S: Serializer>(
    losses: &IndexMap<Baseline, f64>,
    out: S,
) -> std::result::Result<S::Ok, S::Error> {
    out.collect_map(losses)
}

pub fn learn(options: &Options, hooks: &Hooks) -> Result<Learning> {
    options.validate()?;
    let paths = options.outputs();
    let outs = paths.iter().map(|path| MatrixOut::new(path)).collect::<Result<Vec<_>>>()?;
    check_distinct(options.file.path(), &Vec::from_iter(paths.iter().map(|path| Some(path.as_path()))))?;
    let learned = train(options, &outs, hooks)?;
    let matrices = std::iter::once(&learned.matrix).chain(&learned.right);
    MatrixOut::write_sketches(&Vec::from_iter(outs.iter().zip(matrices)))?;
    Ok(judged(learned, options))
}

/// `sketch.csv` gives `sketch.right.csv`.
fn right_path(left: &Path) -> PathBuf {
    left.with_extension(format!("right.{}", left.extension().unwrap_or_default().display()))
}

fn examples<M>(stack: Vec<(String, M)>) -> Vec<Example<M>> {
    stack.into_iter().map(|(name, matrix)| Example { place: Place::file(name), matrix }).collect()
}

/// The options are valid, so each that the algorithm needs is there.
fn train(options: &Options, outs: &[MatrixOut], hooks: &Hooks) -> Result<Learned> {
    let Options { file, sparsity, safeguard, .. } = options.clone();
    let max_entries = options.limits.entries();
    let Some(kind) = options.algorithm.sketch() else {
        let systems = examples(read_sparse_stack(&file, max_entries, hooks)?);
        let shape = (systems[0].matrix.rows(), systems[0].matrix.cols());
        let (layout, m) = layout::layout(options, shape, hooks)?;
        if outs.iter().any(|out| !out.is_sparse()) {
            max_entries
                .allow(
                    "the prolongation, in a format that lists its zeros,",
                    shape.0 as f64 * m.unwrap_or(shape.0) as f64,
                )
                .map_err(|refusal| refusal.with_help("an .mtx file does not"))?;
        }
        let [q, pre, post] = [options.q, options.pre, options.post].map(|count| count.unwrap_or(1));
        let cycles = Cycles { q, pre, post };
        return Multigrid { m, sparsity, cycles, layout, training: options.training() }.learn(systems, hooks);
    };
    let matrices = examples(read_stack(&file, max_entries, hooks)?);
    let shape = (matrices[0].matrix.rows(), matrices[0].matrix.cols());
    let (layout, m) = layout::layout(options, shape, hooks)?;
    let [m, k, sparsity] = [m, options.k, sparsity].map(|size| size.unwrap_or(1));
    let sketching = Sketching { kind, m, k, sparsity, safeguard, layout, training: options.training() };
    max_entries.allow("training", sketching.floats_held(shape, matrices.len()))?;
    sketching.learn(matrices, hooks)
}

fn judged(learned: Learned, options: &Options) -> Learning {
    let Accuracy { delta, low, high, .. } = options.accuracy.clone();
    let exact = |losses: &[f64]| -> Vec<Rational> {
        losses.iter().map(|&loss| Rational::try_from(loss).unwrap_or_else(|_| high.clone())).collect()
    };
    let start = learned.baselines.iter().find(|(name, _)| *name == Baseline::Start);
    let (gain_over, rival) = start.unwrap_or(&learned.baselines[0]);
    let (losses, rival) = (exact(&learned.losses), exact(rival));
    let held_out = HeldOut { delta, low, high }.shared_by(2);
    let guarantee = learned.class.guarantee(learned.training_count, &options.accuracy);
    let (test_loss, oblivious_loss) = (mean(&learned.losses), mean(&learned.baselines[0].1));
    Learning {
        expected_loss_upper: held_out.loss_upper(HeldOutMethod::Betting, &losses),
        expected_gain_lower: Some(held_out.gain_lower(losses.iter().zip(&rival))).filter(|gain| *gain > 0.0),
        gain_over: *gain_over,
        test_excess: test_loss - learned.optimal_loss,
        oblivious_excess: oblivious_loss - learned.optimal_loss,
        test_loss,
        oblivious_loss,
        optimal_loss: learned.optimal_loss,
        baselines: learned.baselines.iter().map(|(name, losses)| (*name, mean(losses))).collect(),
        convergence_factor: learned.convergence_factor,
        matrices: Counts { training: learned.training_count, held_out: losses.len() },
        m: learned.m,
        parameters: learned.parameters,
        positions: learned.positions,
        guarantee: UniformGuarantee {
            vacuous: guarantee.is_vacuous(),
            pdim_upper: guarantee.pdim_upper,
            excess_risk: guarantee.excess_risk,
            loss: bounded_loss(options),
            patterns: learned.class.patterns,
            accuracy: guarantee.accuracy,
        },
        samples: guarantee.needed,
        curves: learned.curves,
        matrix: learned.matrix,
        right: learned.right,
        shape: learned.shape,
        options: options.clone(),
    }
}

fn bounded_loss(options: &Options) -> String {
    let clipped = format!("clipped to [{}, {}]", options.accuracy.low, options.accuracy.high);
    match options.algorithm {
        Learner::Amg => format!("the squared residual, {clipped}"),
        Learner::Fewshot => format!("the surrogate, {clipped}, not the approximation's loss"),
        Learner::Multisketch => "each sketch's own loss, not that of the returned matrix".into(),
        _ if options.safeguard => {
            "the approximation's loss without the safeguard, which cannot raise it".into()
        }
        _ => "the approximation's loss".into(),
    }
}

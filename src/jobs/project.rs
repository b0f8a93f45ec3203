//! The rank of a matrix, and the projector onto its row space.

use super::matrix_limits::MatrixLimits;
use super::{Mode, Outcome};
use crate::hooks::Hooks;
use crate::io::{Input, MatrixFile};
use crate::numeric::{Matrix, Rational, to_float};
use crate::refusal::{Remark, Result, message, setting};
use crate::sketching::closed_form::Projection;
use crate::sketching::lra::{Factored, Projector, exact, project_float};
use serde::{Serialize, Serializer};

/// A projector in floats is spoilt if it differs from its square by this much.
const MOST_DEFECT: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Options {
    pub file: Input,
    pub projection: Projection,
    pub mode: Mode,
    pub limits: MatrixLimits,
}

impl Options {
    pub fn new(file: Input) -> Self {
        Self { file, projection: Projection::default(), mode: Mode::Exact, limits: MatrixLimits::default() }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Projected {
    Exact {
        rank: usize,
        #[serde(serialize_with = "exact_rows")]
        projector: Matrix<Rational>,
    },
    Float {
        rank: usize,
        exact_rank: usize,
        #[serde(serialize_with = "float_rows")]
        projector: Matrix<f64>,
        #[serde(skip)]
        flaw: Option<Flaw>,
    },
}

/// Why a matrix that was computed in floats is not the projector.
#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    Rank,
    /// About ‖P² − P‖.
    Defect(f64),
}

impl Outcome for Projected {}

pub fn project(options: &Options, hooks: &Hooks) -> Result<Projected> {
    let file = MatrixFile::open(&options.file)?;
    file.omissions().into_iter().for_each(|omission| hooks.warn(omission));
    let _stage = hooks.stage("Projecting", None);
    let z = file.into_exact(options.limits.entries())?;
    options.limits.entries().allow_exact("the projector", (z.cols() as f64).powi(2))?;
    match options.mode {
        Mode::Exact => exactly(z, options, hooks),
        Mode::Float => in_floats(&z, options, hooks),
    }
}

fn exactly(z: Matrix<Rational>, options: &Options, hooks: &Hooks) -> Result<Projected> {
    let (entries, budget) = ((z.cols() as f64).powi(2), options.limits.work());
    let factored = Factored::quickest(&z, options.projection, budget, hooks)?;
    drop(z);
    // A number that is past one word moves to the heap, and its digits take room again when they are printed.
    let growth = if factored.bits() > 64 { 1.0 + factored.bits() as f64 / 64.0 } else { 1.0 };
    options.limits.entries().allow_exact("the projector", entries * growth)?;
    let Projector { rank, matrix } = factored.expanded(budget, hooks)?;
    Ok(Projected::Exact { rank, projector: matrix })
}

fn in_floats(z: &Matrix<Rational>, options: &Options, hooks: &Hooks) -> Result<Projected> {
    let (budget, remedy) = (options.limits.work(), message!["use ", setting("mode").to("exact")]);
    let exact_rank = exact::rank(z, budget)?;
    hooks.check()?;
    let found = project_float(&z.map(to_float), options.projection, budget)?;
    if !found.matrix.entries().iter().all(|entry| entry.is_finite()) {
        return Err(options.file.refusal("Csanky's recurrence overflows in floats").with_help(remedy));
    }
    let defect = found.defect();
    let flaw = match (found.rank == exact_rank, defect < MOST_DEFECT) {
        (false, _) => Some(Flaw::Rank),
        (true, false) => Some(Flaw::Defect(defect)),
        (true, true) => None,
    };
    if flaw.is_some() {
        hooks.warn(
            Remark::new("rounding has spoilt the projector").with_help(remedy).at(options.file.place()),
        );
    }
    Ok(Projected::Float { rank: found.rank, exact_rank, projector: found.matrix, flaw })
}

fn exact_rows<S: Serializer>(matrix: &Matrix<Rational>, out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq(
        (0..matrix.rows()).map(|i| matrix.row(i).iter().map(Rational::to_string).collect::<Vec<_>>()),
    )
}

fn float_rows<S: Serializer>(matrix: &Matrix<f64>, out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq((0..matrix.rows()).map(|i| matrix.row(i)))
}

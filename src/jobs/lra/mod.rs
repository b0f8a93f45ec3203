//! Sketched low-rank approximation of one matrix, or of each in a stack.

mod losses;
mod sketches;

pub use losses::{Losses, Proxy};

use super::matrix_limits::MatrixLimits;
use super::{Mode, Outcome};
use crate::hooks::Hooks;
use crate::io::{Input, Matrices, MatrixFile, MatrixOut, Stack, check_distinct};
use crate::numeric::Matrix;
use crate::refusal::{Refusal, Remark, Result, message, setting};
use losses::Measured;
use serde::Serialize;
use sketches::{Loaded, Sketches};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Options {
    /// A matrix, or a stack of them.
    pub file: Input,
    pub k: usize,
    /// An m × n sketch. Without it, `m` is needed.
    pub sketch: Option<Input>,
    /// The rows of a CountSketch, which is drawn from `seed`.
    pub m: Option<usize>,
    pub right_sketch: Option<Input>,
    /// The power steps of the proxy loss.
    pub q: Option<u64>,
    pub mode: Mode,
    /// Whether to give the optimal loss at any size.
    pub optimal: bool,
    /// Where to write the factors.
    pub out: Option<PathBuf>,
    pub limits: MatrixLimits,
    pub seed: u64,
}

impl Options {
    pub fn new(file: Input, k: usize) -> Self {
        let (mode, limits) = (Mode::Float, MatrixLimits::default());
        Self {
            file,
            k,
            sketch: None,
            m: None,
            right_sketch: None,
            q: None,
            mode,
            optimal: false,
            out: None,
            limits,
            seed: 0,
        }
    }

    fn check(&self) -> Result<()> {
        if self.sketch.is_some() == self.m.is_some() {
            return Err(Refusal::input(message!["give either ", setting("sketch"), " or ", setting("m")]));
        }
        if self.q.is_some() && self.right_sketch.is_some() {
            return Err(Refusal::input(message![
                setting("q"),
                " cannot be used with ",
                setting("right_sketch")
            ]));
        }
        let mut inputs = std::iter::once(&self.file).chain(&self.sketch).chain(&self.right_sketch);
        inputs.try_for_each(|input| check_distinct(input.path(), &[self.out.as_deref()]))
    }
}

#[derive(Serialize)]
pub struct LowRank {
    /// For a stack, the means.
    #[serde(flatten)]
    pub losses: Losses,
    /// For a stack, those of each matrix.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<Losses>,
    /// The rows and columns of a matrix.
    #[serde(skip)]
    pub shape: (usize, usize),
    #[serde(skip)]
    pub sketch_rows: usize,
    #[serde(skip)]
    pub options: Options,
}

impl Outcome for LowRank {}

pub fn lra(options: &Options, hooks: &Hooks) -> Result<LowRank> {
    let out = options.out.as_deref().map(MatrixOut::new).transpose()?;
    options.check()?;
    let mut job = Job { options, hooks, sketches: None, factors: Vec::new(), doubted: Vec::new() };
    let (losses, results) = match Matrices::open(&options.file)? {
        Matrices::One(file) => {
            file.omissions().into_iter().for_each(|omission| hooks.warn(omission));
            let _stage = hooks.stage("Approximating", None);
            (job.measure(file, 1)?, Vec::new())
        }
        Matrices::Many(stack) => job.measure_each(&stack).map(|each| (Losses::mean(&each), each))?,
    };
    job.warn();
    let sketches = job.sketches.ok_or_else(|| options.file.refusal("it holds no matrix"))?;
    if let Some(out) = out {
        out.write(&Matrix::new(job.factors.len() / options.k, options.k, job.factors))?;
    }
    Ok(LowRank {
        losses,
        results,
        shape: sketches.shape,
        sketch_rows: sketches.left.floats.rows(),
        options: options.clone(),
    })
}

struct Job<'j> {
    options: &'j Options,
    hooks: &'j Hooks,
    /// Made for the first matrix, and used for all.
    sketches: Option<Sketches>,
    /// The rows of all factors so far, if they are to be written.
    factors: Vec<f64>,
    /// The matrices whose floats cannot be trusted.
    doubted: Vec<Input>,
}

impl Job<'_> {
    fn measure_each(&mut self, stack: &Stack) -> Result<Vec<Losses>> {
        let hooks = self.hooks;
        let stage = hooks.stage("Approximating", Some(stack.len() as u64));
        let measure = |file: Result<MatrixFile>| {
            let losses = self.measure(file?, stack.len())?;
            stage.advance(1).map(|()| losses)
        };
        stack.matrices(hooks).map(measure).collect()
    }

    /// `file` is one of `count`.
    fn measure(&mut self, file: MatrixFile, count: usize) -> Result<Losses> {
        let input = file.input().clone();
        let matrix = Loaded::read(file, self.options)?;
        let shape = matrix.floats.shape();
        let sketches = match &mut self.sketches {
            Some(sketches) => sketches,
            none => none.insert(Sketches::new(self.options, shape, count, self.hooks)?),
        };
        if shape != sketches.shape {
            let (rows, cols) = sketches.shape;
            let reason =
                format!("its shape is {} × {}, but the first matrix is {rows} × {cols}", shape.0, shape.1);
            return Err(input.refusal(reason).with_help("all must be of one size"));
        }
        let placed = |refusal: Refusal| if refusal.is_input() { refusal.at(input.place()) } else { refusal };
        let Measured { losses, factors, is_doubtful } =
            losses::measure(matrix, sketches, self.options, self.hooks).map_err(placed)?;
        self.factors.extend(factors.into_iter().flat_map(Matrix::into_entries));
        self.doubted.extend(is_doubtful.then_some(input));
        Ok(losses)
    }

    fn warn(&self) {
        let Some(first) = self.doubted.first() else { return };
        let others = if self.doubted.len() > 1 {
            format!(" ({} matrices are in doubt)", self.doubted.len())
        } else {
            String::new()
        };
        let cause = "floats cannot tell whether the sketched rows or columns are dependent";
        let remark = match self.options.mode {
            Mode::Float => Remark::new(format!("the loss may be wrong, since {cause}{others}"))
                .with_help(message!["use ", setting("mode").to("exact")]),
            Mode::Exact if self.options.out.is_some() => {
                Remark::new(format!("the factors may be wrong, since {cause}{others}"))
            }
            Mode::Exact => return,
        };
        self.hooks.warn(remark.at(first.place()));
    }
}

//! `gjcheck learn`: trains on example matrices, and sets the guarantee beside the result.

use super::accuracy::AccuracyArgs;
use super::matrix_limits::MatrixLimits;
use super::page::PageArgs;
use super::{Outcome, Status};
use crate::cli::progress::progress_bar;
use crate::io::{MatrixOut, read_stack};
use crate::numeric::{parse_exact, to_float};
use crate::refusal::{Refusal, Result};
use crate::report::html;
use crate::report::learning::Learning;
use crate::sketching::closed_form::Cycles;
use crate::sketching::learn::{Algorithm, Example, Plan, Settings, SketchKind};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Name {
    /// A sparse sketch, trained on the approximation's loss
    Ivy,
    /// A butterfly network as the sketch
    Butterfly,
    /// A sparse sketch on each side
    Multisketch,
    /// A sparse sketch, trained on a surrogate loss
    Fewshot,
    /// The prolongation of a two-grid solver
    Amg,
}

/// Learn a sketch or a multigrid prolongation from example matrices
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck learn frames --algorithm ivy --m 6 --k 3 --out sketch.csv")]
pub struct Args {
    /// A 3-D .npy file, or a folder with a file for each matrix
    file: PathBuf,
    /// What is learned
    #[arg(long, value_enum, ignore_case = true)]
    algorithm: Name,
    /// Rows of the sketch, or columns of the prolongation
    #[arg(long)]
    m: usize,
    /// Rank of the approximation (not amg)
    #[arg(long)]
    k: Option<usize>,
    /// Weights in each column of the sketch, or each row of the prolongation (not butterfly) [default: 1]
    #[arg(long)]
    sparsity: Option<usize>,
    /// Two-grid cycles (amg)
    #[arg(long)]
    q: Option<u64>,
    /// Smoothing steps before each coarse correction (amg) [default: 1]
    #[arg(long)]
    pre: Option<u64>,
    /// Smoothing steps after it (amg) [default: 1]
    #[arg(long)]
    post: Option<u64>,
    /// Stack an unlearned sketch under the learned one (not amg)
    #[arg(long)]
    safeguard: bool,
    /// Passes over the training matrices [default: about 3000 steps, and fewer on large data]
    #[arg(long)]
    epochs: Option<usize>,
    /// Size of the first training steps
    #[arg(long, default_value = "0.1", value_parser = rate)]
    rate: f64,
    /// Write what is learned (.npy, .mtx, .csv, .tsv or .txt); multisketch adds NAME.right.EXT
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    #[command(flatten)]
    limits: MatrixLimits,
}

fn rate(text: &str) -> std::result::Result<f64, String> {
    let rate = to_float(&parse_exact(text)?);
    if rate > 0.0 && rate <= 10.0 { Ok(rate) } else { Err("must be above 0 and at most 10".into()) }
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let (settings, accuracy) = (settings(&args, seed)?, args.accuracy.validated()?);
    let right_path = args.out.as_deref().filter(|_| args.algorithm == Name::Multisketch).map(right_path);
    let outs =
        args.out.iter().chain(&right_path).map(|path| MatrixOut::new(path)).collect::<Result<Vec<_>>>()?;
    args.page.check(Some(&args.file), &[args.out.as_deref(), right_path.as_deref()])?;
    let examples = read_stack(&args.file, args.limits.entries(), &super::terminal::hooks())?;
    let examples = examples.into_iter().map(|(name, matrix)| Example { name, matrix }).collect();
    let plan = Plan::new(examples, settings, args.epochs, args.rate, args.limits.work())?;
    let guarantee = plan.guarantee(&accuracy)?;

    let bar = progress_bar("Training", plan.ticks());
    let learned = plan.run(&|| bar.inc(1))?;
    let matrices = std::iter::once(&learned.matrix).chain(&learned.right);
    outs.iter().zip(matrices).try_for_each(|(out, matrix)| out.write_sketch(matrix))?;

    let saved: Vec<&Path> = outs.iter().map(MatrixOut::path).collect();
    let report = Learning { plan: &plan, learned: &learned, guarantee: &guarantee, saved: &saved };
    args.page.write(|| html::learning(&report, &args.file))?;
    Ok(Outcome { json: report.json(), text: report.text(), status: Status::Done })
}

/// `sketch.csv` gives `sketch.right.csv`.
fn right_path(out: &Path) -> PathBuf {
    out.with_extension(format!("right.{}", out.extension().unwrap_or_default().display()))
}

/// A flag that the algorithm has no use for is refused, so that nobody believes it took effect.
fn settings(args: &Args, seed: u64) -> Result<Settings> {
    let is_amg = args.algorithm == Name::Amg;
    let misplaced = [
        (is_amg && args.k.is_some(), "--k does not apply to amg"),
        (is_amg && args.safeguard, "--safeguard does not apply to amg"),
        (!is_amg && args.q.or(args.pre).or(args.post).is_some(), "--q, --pre and --post apply to amg only"),
        (
            args.algorithm == Name::Butterfly && args.sparsity.is_some(),
            "--sparsity does not apply to butterfly",
        ),
    ];
    if let Some((_, cause)) = misplaced.into_iter().find(|(is_misplaced, _)| *is_misplaced) {
        return Err(Refusal::input(cause));
    }
    let sketch = |kind: SketchKind| {
        let k = args.k.ok_or_else(|| Refusal::input("a sketch needs --k, the rank of the approximation"))?;
        Ok(Algorithm::Sketch { kind, k, safeguard: args.safeguard })
    };
    let algorithm = match args.algorithm {
        Name::Ivy => sketch(SketchKind::Ivy)?,
        Name::Butterfly => sketch(SketchKind::Butterfly)?,
        Name::Multisketch => sketch(SketchKind::Multisketch)?,
        Name::Fewshot => sketch(SketchKind::Fewshot)?,
        Name::Amg => {
            let q = args.q.ok_or_else(|| Refusal::input("amg needs --q, the number of cycles"))?;
            Algorithm::Multigrid(Cycles { q, pre: args.pre.unwrap_or(1), post: args.post.unwrap_or(1) })
        }
    };
    Ok(Settings { algorithm, m: args.m, sparsity: args.sparsity.unwrap_or(1), seed })
}

//! `gjcheck learn`: trains on example matrices, and sets the guarantee beside the result.

use super::accuracy::AccuracyArgs;
use super::choice::choice;
use super::matrix_limits::MatrixLimits;
use super::page::PageArgs;
use super::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::learn::{Learner, Options, Pattern, USUAL_RATE, learn};
use crate::numeric::{parse_exact, to_float};
use crate::refusal::Result;
use std::path::PathBuf;

/// Learn a sketch or a multigrid prolongation from example matrices
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck learn frames --algorithm ivy --m 6 --k 3 --out sketch.csv")]
pub struct Args {
    /// A 3-D .npy file, or a folder with a file for each matrix
    file: Input,
    /// What is learned
    #[arg(long, value_parser = choice::<Learner>(), ignore_case = true)]
    algorithm: Learner,
    /// Rows of the sketch, or columns of the prolongation [default for amg: what the graph gives]
    #[arg(long)]
    m: Option<usize>,
    /// Rank of the approximation (not amg)
    #[arg(long)]
    k: Option<usize>,
    /// Weights in each column of the sketch, or each row of the prolongation (not butterfly) [default: 1; for amg, what the graph gives]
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
    /// Where the weights stand: chosen, random, adjacent, or the non-zeros of a file (not butterfly) [default: chosen]
    #[arg(long, value_name = "NAME|FILE")]
    pattern: Option<Pattern>,
    /// A sketch or a prolongation to start from (not butterfly)
    #[arg(long, value_name = "FILE")]
    start: Option<Input>,
    /// Passes over the training matrices [default: until the training loss is flat]
    #[arg(long)]
    epochs: Option<usize>,
    /// Size of the first training steps
    #[arg(long, default_value_t = USUAL_RATE, value_parser = rate)]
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
    Ok(to_float(&parse_exact(text)?))
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args {
        file,
        algorithm,
        m,
        k,
        sparsity,
        q,
        pre,
        post,
        safeguard,
        pattern,
        start,
        epochs,
        rate,
        out,
        ..
    } = args;
    let (accuracy, limits) = (args.accuracy.validated()?, args.limits.options());
    let options = Options {
        file,
        algorithm,
        m,
        k,
        sparsity,
        q,
        pre,
        post,
        safeguard,
        pattern,
        start,
        epochs,
        rate,
        out,
        accuracy,
        limits,
        seed,
    };
    let outputs = options.outputs();
    args.page.check(options.file.path(), &Vec::from_iter(outputs.iter().map(|path| Some(path.as_path()))))?;
    let learning = learn(&options, &terminal::hooks())?;
    args.page.write_report(&learning)?;
    Outcome::of(&learning)
}

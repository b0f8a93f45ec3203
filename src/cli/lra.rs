//! `gjcheck lra`: sketched low-rank approximation.

use super::choice::choice;
use super::matrix_limits::MatrixLimits;
use super::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::Mode;
use crate::jobs::lra::{Options, lra};
use crate::refusal::Result;
use std::path::PathBuf;

/// Approximate a matrix at rank k from a sketch of its rows
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck lra matrix.csv --k 2 --m 4 --out factors.npy")]
#[command(group(clap::ArgGroup::new("left").required(true).args(["sketch", "m"])))]
pub struct Args {
    /// The n × d matrix: a text table, .npy, .npz or .mtx; or many, as a 3-D array or a folder
    file: Input,
    /// Rank of the approximation
    #[arg(long)]
    k: usize,
    /// An m × n sketch
    #[arg(long, value_name = "FILE")]
    sketch: Option<Input>,
    /// Draw a CountSketch with this many rows
    #[arg(long)]
    m: Option<usize>,
    /// A d × m sketch of the columns, to project on both sides
    #[arg(long, value_name = "FILE", conflicts_with = "q")]
    right_sketch: Option<Input>,
    /// Also give the proxy loss after this many power steps
    #[arg(long)]
    q: Option<u64>,
    /// The arithmetic; exact encloses the loss in an interval
    #[arg(long, value_parser = choice::<Mode>(), default_value_t = Mode::Float)]
    mode: Mode,
    /// Give the optimal loss even past 500 × 500
    #[arg(long)]
    optimal: bool,
    /// Write the factors L above R, where A ≈ LRᵀ (.npy, .mtx, .csv, .tsv or .txt)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: MatrixLimits,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args { file, k, sketch, m, right_sketch, q, mode, optimal, out, limits } = args;
    let limits = limits.options();
    let options =
        Options { sketch, m, right_sketch, q, mode, optimal, out, limits, seed, ..Options::new(file, k) };
    Outcome::of(&lra(&options, &terminal::hooks())?)
}

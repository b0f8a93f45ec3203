//! `gjcheck oavi`: approximate vanishing ideals.

mod classify;
mod fit;
mod laws;
mod predict;
mod transform;

use super::Outcome;
use crate::ideals::FitLimits;
use crate::io::Input;
use crate::jobs::oavi::points::PointOptions;
use crate::refusal::Result;

/// Find the polynomials that nearly vanish on a set of points
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi fit points.csv --psi 0.001")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Fit(Box<fit::Args>),
    Laws(laws::Args),
    Classify(Box<classify::Args>),
    Transform(transform::Args),
    Predict(predict::Args),
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    match args.command {
        Command::Fit(args) => fit::run(*args, seed),
        Command::Classify(args) => classify::run(*args, seed),
        Command::Laws(args) => laws::run(args, seed),
        Command::Transform(args) => transform::run(args, seed),
        Command::Predict(args) => predict::run(args, seed),
    }
}

/// A file of points, and the flags that choose its columns.
#[derive(clap::Args)]
struct TableArgs {
    /// The points, one in each row: a text table, .npy or .mtx
    file: Input,
    /// The column of labels; numbers count from 1
    #[arg(long, value_name = "last|NAME|NUMBER")]
    label: Option<String>,
    /// A column to leave out; may be repeated
    #[arg(long, value_name = "NAME|NUMBER")]
    drop: Vec<String>,
}

impl TableArgs {
    fn options(self) -> PointOptions {
        PointOptions { file: self.file, label: self.label, drop: self.drop }
    }
}

#[derive(clap::Args)]
struct LimitArgs {
    /// Stop if the border is not empty past this degree
    #[arg(long, default_value_t = FitLimits::default().max_degree)]
    max_degree: usize,
    /// Stop if an ideal needs more terms and generators than this
    #[arg(long, default_value_t = FitLimits::default().max_terms)]
    max_terms: usize,
    /// Stop if exact elimination needs more than this many billion products of machine words
    #[arg(long, default_value_t = FitLimits::default().max_work)]
    max_work: u64,
}

impl LimitArgs {
    fn limits(&self) -> FitLimits {
        FitLimits { max_degree: self.max_degree, max_terms: self.max_terms, max_work: self.max_work }
    }
}

/// What `oavi transform` and `oavi predict` share.
#[derive(clap::Args)]
struct ApplyArgs {
    /// A model that --out saved
    model: Input,
    /// The points, with or without the label column: a text table, .npy or .mtx
    file: Input,
    #[arg(from_global)]
    json: bool,
}

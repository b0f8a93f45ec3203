//! `gjcheck oavi`: approximate vanishing ideals.

mod apply;
mod classify;
mod fit;
mod predict;
mod transform;

use super::Outcome;
use crate::cli::warning::warn;
use crate::io::{Columns, Labels, PointFile, Table};
use crate::refusal::Result;
use std::path::PathBuf;

/// The default of `--max-entries`: 1.6 GB of floats.
const MAX_ENTRIES: u64 = 200_000_000;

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
    Classify(classify::Args),
    Transform(transform::Args),
    Predict(predict::Args),
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    match args.command {
        Command::Fit(args) => fit::run(*args, seed),
        Command::Classify(args) => classify::run(args, seed),
        Command::Transform(args) => transform::run(args, seed),
        Command::Predict(args) => predict::run(args, seed),
    }
}

/// A file of points, and the flags that choose its columns.
#[derive(clap::Args)]
struct TableArgs {
    /// The points, one in each row: a text table, .npy or .mtx
    file: PathBuf,
    /// The column of labels; numbers count from 1
    #[arg(long, value_name = "last|NAME|NUMBER")]
    label: Option<String>,
    /// A column to leave out; may be repeated
    #[arg(long, value_name = "NAME|NUMBER")]
    drop: Vec<String>,
}

struct Loaded {
    table: Table,
    columns: Columns,
    /// The header's name for each column of the file.
    names: Vec<Option<String>>,
}

impl TableArgs {
    fn load(&self) -> Result<Loaded> {
        let file = PointFile::open(&self.file)?;
        let columns = file.choose(self.label.as_deref(), &self.drop)?;
        let width = file.columns().last().map_or(0, |last| last + 1);
        let names = (0..width).map(|column| file.name(column).map(str::to_owned)).collect();
        let table = file.read(&columns)?;
        warn(
            &self.file,
            file.omissions()
                .into_iter()
                .map(|remark| remark.reason.to_string())
                .chain(table.labels.as_ref().and_then(Labels::doubt)),
        );
        Ok(Loaded { table, columns, names })
    }
}

//! `gjcheck oavi transform`: the size of each generator at each new point.

use super::ApplyArgs;
use crate::cli::{Outcome, terminal};
use crate::jobs::oavi::MAX_ENTRIES;
use crate::jobs::oavi::transform::{Options, transform};
use crate::refusal::Result;
use std::path::PathBuf;

/// Map each point x to |g(x)|, for all generators g of a saved model
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi transform model.json new.csv --out features.csv")]
pub struct Args {
    #[command(flatten)]
    input: ApplyArgs,
    /// Write the features to a .csv, .tsv, .txt, .npy or .mtx file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Most floats held in memory
    #[arg(long, default_value_t = MAX_ENTRIES, value_name = "COUNT")]
    max_entries: u64,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let Args { input: ApplyArgs { model, file, json }, out, max_entries } = args;
    let options = Options { will_print: json || out.is_none(), model, file, out, max_entries };
    Ok(Outcome::in_one_form(transform(&options, &terminal::hooks())?, json))
}

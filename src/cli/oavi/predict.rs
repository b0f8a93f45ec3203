//! `gjcheck oavi predict`: a label for each new point.

use super::ApplyArgs;
use crate::cli::{Outcome, terminal};
use crate::jobs::oavi::predict::{Options, predict};
use crate::refusal::Result;
use std::path::PathBuf;

/// Label each point, with a model that `oavi classify` saved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi predict model.json new.csv --out labels.csv")]
pub struct Args {
    #[command(flatten)]
    input: ApplyArgs,
    /// Write the labels to a file that a spreadsheet opens safely
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Print each class's score beside the label, separated by tabs
    #[arg(long)]
    scores: bool,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let Args { input: ApplyArgs { model, file, json }, out, scores } = args;
    Ok(Outcome::in_one_form(predict(&Options { model, file, out, scores }, &terminal::hooks())?, json))
}

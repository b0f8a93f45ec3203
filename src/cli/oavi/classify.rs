//! `gjcheck oavi classify`: the test error of the whole pipeline, and a model for `predict`.

use super::{LimitArgs, TableArgs};
use crate::cli::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::oavi::classify::{Options, classify};
use crate::jobs::oavi::{DEFAULT_TAU, MAX_ENTRIES, default_delta};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Result;
use std::path::PathBuf;

/// Train a classifier on the generators of each class's ideal, and measure its test error
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi classify points.csv --label last --out model.json")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Train on all points, and test on the labelled points of this file
    #[arg(long, value_name = "FILE")]
    test: Option<Input>,
    /// How many random 60/40 splits to train and test on; 0 only trains, on all points [default: 10]
    #[arg(long)]
    runs: Option<u32>,
    /// A value of psi to cross-validate; may be repeated [default: from 0.1 down to 0.0001, while that pays]
    #[arg(long, value_parser = parse_exact, allow_hyphen_values = true)]
    psi: Vec<Rational>,
    /// A value of C, the weight of the loss against the l1 penalty, to cross-validate; may be repeated
    #[arg(long, default_values_t = Options::default_costs(), value_parser = parse_exact, allow_hyphen_values = true)]
    cost: Vec<Rational>,
    /// The largest l1 norm of a generator, its leading 1 included
    #[arg(long, default_value_t = DEFAULT_TAU.into(), value_parser = parse_exact, allow_hyphen_values = true)]
    tau: Rational,
    /// The weight of a class in training and cross-validation, in place of 1; may be repeated
    #[arg(long, value_name = "LABEL=WEIGHT", value_parser = class_weight, allow_hyphen_values = true)]
    class_weight: Vec<(String, Rational)>,
    /// Probability that the bound on the expected error fails
    #[arg(long, default_value_t = default_delta(), value_parser = parse_exact, allow_hyphen_values = true)]
    delta: Rational,
    /// Save a model that is cross-validated and trained on all rows
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Stop if the training points times the generators exceed this
    #[arg(long, default_value_t = MAX_ENTRIES, value_name = "COUNT")]
    max_entries: u64,
}

fn class_weight(text: &str) -> std::result::Result<(String, Rational), String> {
    let (label, weight) = text.rsplit_once('=').ok_or("expected LABEL=WEIGHT")?;
    Ok((label.to_owned(), parse_exact(weight)?))
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args { table, test, runs, psi, cost, tau, class_weight, delta, out, limits, max_entries } = args;
    let (points, limits) = (table.options(), limits.limits());
    let options =
        Options { points, test, runs, psi, cost, tau, class_weight, delta, out, limits, max_entries, seed };
    Outcome::of(&classify(&options, &terminal::hooks())?)
}

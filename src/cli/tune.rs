//! `gjcheck tune`: the best parameters of a program on data, with a bound on their expected loss.

use super::accuracy::AccuracyArgs;
use super::choice::choice;
use super::page::PageArgs;
use super::program::ProgramArgs;
use super::{Outcome, terminal};
use crate::gj::tuning::{Method, Within};
use crate::io::Input;
use crate::jobs::tune::{Options, Start, USUAL_MAX_PIECES, tune};
use crate::refusal::Result;
use std::path::PathBuf;

/// Tune the parameters of a .gj program on data, and bound their expected loss
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gjcheck tune examples/knapsack_price.gj --data examples/knapsack.jsonl --maximize"
)]
pub struct Args {
    /// The .gj program; its result is the loss, and true counts as 1
    file: Input,
    /// The instances: JSON Lines, an .npz file with an array for each input, or a table
    #[arg(long, value_name = "FILE")]
    data: Input,
    /// The instances to hold out [default: a random fifth of the data]
    #[arg(long, value_name = "FILE")]
    test: Option<Input>,
    /// JSON with inputs that all instances share, and parameters to hold fixed
    #[arg(long, value_name = "FILE")]
    values: Option<Input>,
    /// Keep a parameter in a range, of which either end may be left out; may be repeated
    #[arg(long, value_name = "NAME=LOW..HIGH")]
    within: Vec<Within>,
    /// The parameters to start from, and to measure the gain against; may be repeated
    #[arg(long, value_name = "FILE|NAME=VALUE")]
    start: Vec<Start>,
    /// Make the result large: the loss is then LOW + HIGH less the result, for the ends of --range
    #[arg(long)]
    maximize: bool,
    /// How to tune [default: the first that applies]
    #[arg(long, value_parser = choice::<Method>(), ignore_case = true)]
    method: Option<Method>,
    /// Most passes over the data, for gradient and search [default: by the cost of a pass]
    #[arg(long, value_name = "N")]
    passes: Option<u64>,
    /// Write the best parameters, as JSON that `run --values` and --start read
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    #[command(flatten)]
    program: ProgramArgs,
    /// Most pieces that the exact method follows, over all instances
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = USUAL_MAX_PIECES)]
    max_pieces: u64,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args { file, data, test, values, within, start, maximize, method, passes, out, max_pieces, .. } =
        args;
    let (program, accuracy) = (args.program.options(file), args.accuracy.validated()?);
    let options = Options {
        program,
        data,
        test,
        values,
        within,
        start,
        maximize,
        method,
        passes,
        max_pieces,
        out,
        accuracy,
        seed,
    };
    options.protected().try_for_each(|input| args.page.check(input, &[options.out.as_deref()]))?;
    let tuning = tune(&options, &terminal::hooks())?;
    args.page.write_report(&tuning)?;
    Outcome::of(&tuning)
}

//! `gjcheck run`: runs a program on given values.

use super::choice::choice;
use super::program::ProgramArgs;
use super::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::{self, Mode};
use crate::refusal::Result;

/// Run a .gj program on given values, or on each of many instances
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck run examples/interval.gj --values values.json\n\n\
                        where values.json holds {\"low\": 0, \"high\": \"1/2\", \"x\": 0.3}")]
pub struct Args {
    /// The .gj program
    file: Input,
    /// JSON that maps each parameter and input to a number, a list, or a list of rows
    #[arg(long, value_name = "FILE")]
    values: Option<Input>,
    /// Many instances: JSON Lines of such objects, a .npz file, or a table
    #[arg(long, value_name = "FILE")]
    data: Option<Input>,
    /// The arithmetic; float warns when rounding has spoilt the result
    #[arg(long, value_parser = choice::<Mode>(), default_value_t = Mode::Exact, ignore_case = true)]
    mode: Mode,
    #[command(flatten)]
    program: ProgramArgs,
    #[arg(from_global)]
    json: bool,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let Args { file, values, data, mode, program, json } = args;
    let options = jobs::run::Options { values, data, mode, ..jobs::run::Options::new(program.options(file)) };
    Ok(Outcome::in_one_form(jobs::run::run(&options, &terminal::hooks())?, json))
}

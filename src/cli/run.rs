//! `gjcheck run`: one run of a program on given values.

use super::program::ProgramArgs;
use super::{Mode, Outcome, Status};
use crate::io::json;
use crate::io::{parse_point, read_text};
use crate::refusal::Result;
use crate::report::values;
use std::path::PathBuf;

/// Run a .gj program on given values
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck run examples/interval.gj --values values.json\n\n\
                        where values.json holds {\"low\": 0, \"high\": \"1/2\", \"x\": 0.3}")]
pub struct Args {
    /// The .gj program
    file: PathBuf,
    /// JSON that maps each parameter and input to a number, a list, or a list of rows
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// The arithmetic
    #[arg(long, value_enum, default_value = "exact", ignore_case = true)]
    mode: Mode,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let program = args.program.load(&args.file)?;
    let point = match &args.values {
        Some(path) => parse_point(&path.display().to_string(), &read_text(path)?, &program)?,
        None => parse_point("--values", "{}", &program)?,
    };
    let result = match args.mode {
        Mode::Exact => program.run_exact(&point).map(|result| result.map(json::exact)),
        Mode::Float => program.run_float(&point).map(|result| result.map(|&entry| entry.into())),
    };
    let result = result.map_err(|fault| program.error(&fault))?;
    let json =
        serde_json::json!({ "result": json::value(&result), "assumptions": program.program.assumptions });
    Ok(Outcome { json, text: values::text(&result), status: Status::Done })
}

//! `gjcheck project`: the projector onto a matrix's row space.

use super::choice::choice;
use super::matrix_limits::MatrixLimits;
use super::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::Mode;
use crate::jobs::project::{Options, project};
use crate::refusal::Result;
use crate::sketching::closed_form::Projection;

/// Compute the rank of a matrix, and the projector onto its row space
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck project matrix.csv --mode float")]
pub struct Args {
    /// A matrix: a text table, .npy, .npz or .mtx
    file: Input,
    /// How the projector is computed
    #[arg(long, value_parser = choice::<Projection>(), default_value_t)]
    projection: Projection,
    /// The arithmetic; float shows where rounding misjudges the rank
    #[arg(long, value_parser = choice::<Mode>(), default_value_t = Mode::Exact)]
    mode: Mode,
    #[command(flatten)]
    limits: MatrixLimits,
    #[arg(from_global)]
    json: bool,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let Args { file, projection, mode, limits, json } = args;
    let options = Options { projection, mode, limits: limits.options(), ..Options::new(file) };
    Ok(Outcome::in_one_form(project(&options, &terminal::hooks())?, json))
}

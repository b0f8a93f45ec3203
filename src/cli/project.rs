//! `gjcheck project`: the projector onto a matrix's row space.

use super::choice::choice;
use super::matrix_limits::MatrixLimits;
use super::{Mode, Outcome, Status};
use crate::cli::progress::spinner;
use crate::cli::warning::warn;
use crate::io::MatrixFile;
use crate::numeric::to_float;
use crate::refusal::{Refusal, Result};
use crate::report::projector;
use crate::sketching::closed_form::Projection;
use crate::sketching::lra::{exact, project_exact, project_float};
use std::path::PathBuf;

/// Compute the rank of a matrix, and the projector onto its row space
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck project matrix.csv --mode float")]
pub struct Args {
    /// A matrix: a text table, .npy or .mtx
    file: PathBuf,
    /// How the projector is computed
    #[arg(long, value_parser = choice::<Projection>(), default_value_t)]
    projection: Projection,
    /// The arithmetic; float shows where rounding misjudges the rank
    #[arg(long, value_enum, default_value_t = Mode::Exact)]
    mode: Mode,
    #[command(flatten)]
    limits: MatrixLimits,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let file = MatrixFile::open(&args.file)?;
    warn(&args.file, file.omissions().into_iter().map(|remark| remark.reason));
    let _spinner = spinner("Projecting");
    let (z, budget) = (file.into_exact(args.limits.entries())?, args.limits.work());
    args.limits.entries().allow_exact("the projector", (z.cols() as f64).powi(2))?;
    let (json, text) = match args.mode {
        Mode::Exact => projector::exact(&project_exact(&z, args.projection, budget)?),
        Mode::Float => {
            let found = project_float(&z.map(to_float), args.projection, budget)?;
            if !found.matrix.entries().iter().all(|entry| entry.is_finite()) {
                let cause = "Csanky's recurrence overflows in floats; use --mode exact";
                return Err(Refusal::input(format!("{}: {cause}", args.file.display())));
            }
            projector::float(&found, exact::rank(&z, budget)?)
        }
    };
    Ok(Outcome { json, text, status: Status::Done })
}

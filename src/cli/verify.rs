//! `gjcheck verify`: judges a certificate.

use super::program::LimitArgs;
use super::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::verify::{Options, verify};
use crate::refusal::Result;
use std::path::PathBuf;

/// Check a certificate with the small independent checker
#[derive(clap::Args)]
#[command(after_help = "\
A bound's source is unrolled again, under the limits that its certificate records unless others are given.

Example:
  gjcheck verify ideal.json --data points.csv")]
pub struct Args {
    /// A file written by --certificate
    certificate: PathBuf,
    /// The points that an ideal was fitted to
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let options = Options {
        certificate: args.certificate.as_path().into(),
        data: args.data.as_deref().map(Input::from),
        limits: args.limits.given(),
    };
    Outcome::of(&verify(&options, &terminal::hooks())?)
}

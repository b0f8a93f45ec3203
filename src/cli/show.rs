//! `gjcheck show`: the library's text.

use super::Outcome;
use crate::jobs::show::{Options, show};
use crate::refusal::Result;

/// List the .gj library, or print one of its files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck show projection")]
pub struct Args {
    /// A file of the library, or a function in one
    name: Option<String>,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    Outcome::of(&show(&Options { name: args.name })?)
}

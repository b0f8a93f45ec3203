//! `gjcheck hunt`: searches for counterexamples to the built-in statements, or to a user's own.

use super::program::ProgramArgs;
use super::{Outcome, terminal};
use crate::jobs::hunt::{Options, Target, hunt, list};
use crate::numeric::{parse_exact, to_float};
use crate::refusal::Result;

/// Search for counterexamples to the built-in statements, or to a .gj program that should answer true
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gjcheck hunt --cases 20\n  gjcheck hunt radius-tau\n  gjcheck hunt examples/cauchy_schwarz.gj"
)]
pub struct Args {
    /// Built-in statements or .gj files; with none, every true built-in statement
    #[arg(value_name = "STATEMENT|FILE")]
    targets: Vec<String>,
    /// Cases for each statement [default: 1000, or 10000 for a file; with --seconds, as many as fit]
    #[arg(long, value_name = "N", value_parser = cases)]
    cases: Option<u64>,
    /// Stop after this long in all; the statements share the time
    #[arg(long, value_name = "S", value_parser = |text: &str| parse_exact(text).map(|seconds| to_float(&seconds)))]
    seconds: Option<f64>,
    /// List the built-in statements
    #[arg(long, conflicts_with_all = ["targets", "cases", "seconds"])]
    list: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

fn cases(text: &str) -> std::result::Result<u64, String> {
    u64::try_from(&parse_exact(text)?).map_err(|_| "it must be a whole number, at least 1".into())
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    if args.list {
        return Outcome::of(&list());
    }
    let options = Options {
        targets: args.targets.iter().map(|name| Target::named(name)).collect::<Result<_>>()?,
        cases: args.cases,
        seconds: args.seconds,
        limits: args.program.limits.given(),
        settings: args.program.settings,
        seed,
    };
    Outcome::of(&hunt(&options, &terminal::hooks())?)
}

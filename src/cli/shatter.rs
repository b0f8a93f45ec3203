//! `gjcheck shatter`: a lower bound on the dimension, by a shattered set.

use super::program::ProgramArgs;
use super::sizes::{SizeArgs, whole};
use super::{Outcome, terminal};
use crate::jobs::shatter::{DEFAULT_EFFORT, Options, Subject, shatter};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Result;
use std::ffi::OsString;
use std::path::PathBuf;

/// Find a set of instances that the parameters shatter: a lower bound on the dimension
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gjcheck shatter scw --n 8 --m 3 --k 2 --sparsity 3\n  gjcheck shatter examples/interval.gj --certificate set.json",
    mut_arg("method", |flag| flag.hide(true)),
    mut_arg("projection", |flag| flag.hide(true))
)]
pub struct Args {
    /// A .gj program, or one of scw, butterfly, multisketch, fewshot and amg
    #[arg(value_name = "FILE|ALGORITHM")]
    subject: OsString,
    /// Stop at a set of this size; exit with 3 if none is found
    #[arg(long, value_name = "S", value_parser = whole)]
    size: Option<u64>,
    /// For a FILE: millions of steps that each search may take without finding a larger set
    #[arg(long, value_name = "N", value_parser = whole, default_value_t = DEFAULT_EFFORT)]
    effort: u64,
    /// Write the instances and a parameter point for each pattern, for `gjcheck verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// For an algorithm: the margin that the set must have [default: 0.1]
    #[arg(long, value_parser = parse_exact, allow_hyphen_values = true)]
    eps: Option<Rational>,
    #[command(flatten)]
    sizes: SizeArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args { subject, size, effort, certificate, eps, sizes, program } = args;
    let algorithm = subject.to_str().and_then(|name| name.parse().ok());
    let subject = algorithm.map_or_else(|| Subject::Program(subject.into()), Subject::Algorithm);
    let (sizes, limits, settings) = (sizes.options(), program.limits.given(), program.settings);
    let options = Options { subject, size, effort, certificate, eps, sizes, settings, limits, seed };
    Outcome::of(&shatter(&options, &terminal::hooks())?)
}

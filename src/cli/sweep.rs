//! `gjcheck sweep`: the measures and bounds as sizes vary.

use super::Outcome;
use super::accuracy::AccuracyArgs;
use super::choice::choice;
use super::page::PageArgs;
use super::program::ProgramArgs;
use super::sizes::SizeArgs;
use super::terminal::hooks;
use crate::gj::sweep::Axis;
use crate::io::Input;
use crate::jobs::sweep::{DEFAULT_MAX_SIZES, Options, sweep};
use crate::refusal::Result;
use crate::sketching::algorithms::Counting;

/// Measure a program or an algorithm over a range of sizes, and fit formulas to the counts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gjcheck sweep examples/minimum.gj --vary t=2..8\n  gjcheck sweep amg --n 6 --vary m=1..3 --vary q=1..3"
)]
pub struct Args {
    /// A .gj program, or one of scw, butterfly, multisketch, fewshot and amg
    #[arg(value_name = "FILE|ALGORITHM")]
    subject: Input,
    /// A constant or a size, and its values: a range with both ends included, or a list such as n=10,30,100; repeat it for a grid
    #[arg(long, required = true, value_name = "NAME=A..B")]
    vary: Vec<Axis>,
    /// Exit with 0 when a claim is likely, though not proved
    #[arg(long)]
    accept_likely: bool,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    #[command(flatten)]
    sizes: SizeArgs,
    /// For an algorithm: where the degree and the count of predicates come from
    #[arg(long, value_parser = choice::<Counting>(), default_value_t)]
    source: Counting,
    #[command(flatten)]
    program: ProgramArgs,
    /// Most sizes in the grid
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = DEFAULT_MAX_SIZES)]
    max_sizes: u64,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args { subject, vary, accept_likely, page, accuracy, sizes, source, program, max_sizes } = args;
    page.check(subject.path(), &[])?;
    let options = Options {
        settings: program.settings,
        sizes: sizes.options(),
        source,
        accuracy: accuracy.validated()?,
        accept_likely,
        limits: program.limits.given(),
        max_sizes,
        seed,
        ..Options::new(subject, vary)
    };
    let swept = sweep(&options, &hooks())?;
    page.write_report(&swept)?;
    Outcome::of(&swept)
}

//! `gjcheck scw`, `butterfly`, `multisketch`, `fewshot` and `amg`.

use super::accuracy::AccuracyArgs;
use super::choice::choice;
use super::page::PageArgs;
use super::program::LimitArgs;
use super::sizes::{SizeArgs, hide_foreign, whole};
use super::{Outcome, terminal};
use crate::jobs::algorithm::{self as job, DEFAULT_INSTANCES, Options};
use crate::refusal::Result;
use crate::report::Report;
use crate::sketching::algorithms::{Algorithm, Counting};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Bound the dimension and the sample count of low-rank approximation with a learned sparse sketch
    #[command(after_help = "Example:\n  gjcheck scw --n 8 --m 3 --k 2", mut_args = hide_foreign(Algorithm::Scw))]
    Scw(Args),
    /// The same for a learned butterfly sketch
    #[command(after_help = "Example:\n  gjcheck butterfly --n 8 --m 3 --k 2", mut_args = hide_foreign(Algorithm::Butterfly))]
    Butterfly(Args),
    /// The same for two learned sketches, one on each side
    #[command(after_help = "Example:\n  gjcheck multisketch --n 8 --d 6 --m 3 --k 2", mut_args = hide_foreign(Algorithm::Multisketch))]
    Multisketch(Args),
    /// The same for a sketch learned on the few-shot surrogate loss
    #[command(after_help = "Example:\n  gjcheck fewshot --n 8 --m 3 --k 2", mut_args = hide_foreign(Algorithm::Fewshot))]
    Fewshot(Args),
    /// The same for algebraic multigrid with a learned prolongation
    #[command(after_help = "Example:\n  gjcheck amg --n 8 --m 3 --q 2", mut_args = hide_foreign(Algorithm::Amg))]
    Amg(Args),
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    /// Where the degree and the count of predicates come from
    #[arg(long, value_parser = choice::<Counting>(), default_value_t)]
    source: Counting,
    /// Instances to try each lemma on
    #[arg(long, value_name = "COUNT", value_parser = whole, default_value_t = DEFAULT_INSTANCES)]
    instances: u64,
    /// Write the evidence for the best bound, for `gjcheck verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
    /// Print the proved bound as a LaTeX proposition, in place of the report
    #[arg(long)]
    latex: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(command: Command, seed: u64) -> Result<Outcome> {
    let (algorithm, args) = match command {
        Command::Scw(args) => (Algorithm::Scw, args),
        Command::Butterfly(args) => (Algorithm::Butterfly, args),
        Command::Multisketch(args) => (Algorithm::Multisketch, args),
        Command::Fewshot(args) => (Algorithm::Fewshot, args),
        Command::Amg(args) => (Algorithm::Amg, args),
    };
    let options = Options {
        algorithm,
        sizes: args.sizes.options(),
        accuracy: args.accuracy.validated()?,
        source: args.source,
        instances: args.instances,
        certificate: args.certificate,
        limits: args.limits.given(),
        seed,
    };
    args.page.check(None, &[options.certificate.as_deref()])?;
    let bounded = job::algorithm(&options, &terminal::hooks())?;
    args.page.write_report(&bounded)?;
    let document = args.latex.then(|| bounded.latex()).flatten();
    let outcome = Outcome::of(&bounded)?.with_latex(document);
    // The process is about to end, and freeing the analyser's graphs piece by piece would delay that.
    std::mem::forget(bounded);
    Ok(outcome)
}

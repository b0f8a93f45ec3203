//! `gjcheck bound`: the bounds that follow from measures counted by hand.

use super::Outcome;
use super::accuracy::AccuracyArgs;
use super::terminal::hooks;
use crate::jobs::bound::{Options, bound};
use crate::numeric::{Natural, parse_exact};
use crate::refusal::Result;
use crate::report::Report;

/// Bound the pseudo-dimension and the sample count from counts made by hand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck bound --parameters 8 --degree 18 --predicates 8")]
pub struct Args {
    /// How many real numbers are learned
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    parameters: Natural,
    /// Largest degree, in the parameters, of a predicate's numerator or denominator
    #[arg(long, value_name = "D", value_parser = count, allow_hyphen_values = true)]
    degree: Natural,
    /// Most distinct predicates on one instance
    #[arg(long, value_name = "P", value_parser = count, allow_hyphen_values = true)]
    predicates: Natural,
    /// No denominator depends on a parameter
    #[arg(long)]
    polynomial: bool,
    /// Each predicate is tested only with >= and <, or only with > and <=
    #[arg(long)]
    one_sided: bool,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    /// Print the bound as a LaTeX proposition, in place of the report
    #[arg(long)]
    latex: bool,
}

fn count(text: &str) -> std::result::Result<Natural, String> {
    Natural::try_from(parse_exact(text)?).map_err(|_| "it must be a whole number, and not negative".into())
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let options = Options {
        polynomial: args.polynomial,
        one_sided: args.one_sided,
        accuracy: args.accuracy.validated()?,
        ..Options::new(args.parameters, args.degree, args.predicates)
    };
    let bounded = bound(&options, &hooks())?;
    Ok(Outcome::of(&bounded)?.with_latex(args.latex.then(|| bounded.latex()).flatten()))
}

//! `gjcheck oavi laws`: the relations among a table's columns.

use super::TableArgs;
use crate::cli::page::PageArgs;
use crate::cli::{Outcome, terminal};
use crate::jobs::oavi::laws::{Options, laws};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Result;

/// Find the short polynomial laws that the columns obey, in the file's own units
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi laws points.csv --html laws.html")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The highest degree of a law [default: 4 for up to 6 columns, and less for more]
    #[arg(long, value_name = "D")]
    up_to_degree: Option<usize>,
    /// The least score of a law: its mean square with the columns shuffled, over that on the points
    #[arg(long, default_value_t = Options::MIN_SCORE.into(), value_parser = parse_exact, allow_hyphen_values = true)]
    min_score: Rational,
    #[command(flatten)]
    page: PageArgs,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let Args { table, up_to_degree, min_score, page } = args;
    page.check(table.file.path(), &[])?;
    let found =
        laws(&Options { points: table.options(), up_to_degree, min_score, seed }, &terminal::hooks())?;
    page.write_report(&found)?;
    Outcome::of(&found)
}

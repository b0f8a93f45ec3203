//! `gjcheck oavi fit`: an ideal for each label.

use super::{LimitArgs, TableArgs};
use crate::cli::choice::choice;
use crate::cli::page::PageArgs;
use crate::cli::{Outcome, terminal};
use crate::ideals::{Oracle, Order, Scale};
use crate::jobs::Mode;
use crate::jobs::oavi::fit::{Method, Options, fit};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Result;
use crate::report::Report;
use std::path::PathBuf;

/// Fit an approximate vanishing ideal to each class, and prove that it misses no generator
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gjcheck oavi fit points.csv --label last --psi 0.001 --certificate ideal.json"
)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The largest mean square of a generator; 0 gives the exact vanishing ideal
    #[arg(long, default_value_t = Method::default().psi, value_parser = parse_exact, allow_hyphen_values = true)]
    psi: Rational,
    /// The largest l1 norm of a generator, its leading 1 included
    #[arg(long, default_value_t = Method::default().tau, value_parser = parse_exact, allow_hyphen_values = true)]
    tau: Rational,
    /// The range of each feature that maps to [0, 1]
    #[arg(long, default_value_t = Method::default().scale, value_name = "minmax|none|LOW..HIGH", allow_hyphen_values = true)]
    scale: Scale,
    /// The arithmetic; both give the same terms and leading terms
    #[arg(long, default_value_t = Method::default().mode, value_parser = choice::<Mode>())]
    mode: Mode,
    /// The solver that is tried first; all give the same terms and leading terms
    #[arg(long, default_value_t = Method::default().oracle, value_parser = choice::<Oracle>())]
    oracle: Oracle,
    /// The order of the features
    #[arg(long, default_value_t = Method::default().order, value_parser = choice::<Order>())]
    order: Order,
    /// Prefer generators with few terms to those with the least mean square
    #[arg(long)]
    sparse: bool,
    /// Stop after the border of this degree, and report what has been found
    #[arg(long, value_name = "D")]
    up_to_degree: Option<usize>,
    /// Probability that Theorem 12's bound fails
    #[arg(long, default_value_t = Method::default().delta, value_parser = parse_exact, allow_hyphen_values = true)]
    delta: Rational,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print every generator and term, however many
    #[arg(long)]
    full: bool,
    /// Save the model
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    /// Write a certificate for `gjcheck verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
    /// Print the generators as LaTeX equations, in place of the report
    #[arg(long)]
    latex: bool,
    #[arg(from_global)]
    json: bool,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let Args {
        psi,
        tau,
        scale,
        mode,
        oracle,
        order,
        sparse,
        up_to_degree,
        delta,
        full,
        out,
        certificate,
        ..
    } = args;
    args.page.check(args.table.file.path(), &[out.as_deref(), certificate.as_deref()])?;
    let limits = args.limits.limits();
    let method = Method { psi, tau, scale, mode, oracle, order, sparse, up_to_degree, delta, limits };
    let ideals =
        fit(&Options { points: args.table.options(), method, full, out, certificate }, &terminal::hooks())?;
    args.page.write_report(&ideals)?;
    match args.latex {
        true => Ok(Outcome::of(&ideals)?.with_latex(ideals.latex())),
        false => Ok(Outcome::in_one_form(ideals, args.json)),
    }
}

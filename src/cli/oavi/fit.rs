//! `gjcheck oavi fit`: an ideal for each label.

use super::{Loaded, TableArgs};
use crate::certificate;
use crate::cli::page::PageArgs;
use crate::cli::{Mode, Outcome, Status};
use crate::ideals::{Limits, Model, Oracle, Order, Scale, Settings, fit_table};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Refusal, Result};
use crate::report::ideals::IdealsReport;
use crate::report::{html, latex};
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
    #[arg(long, default_value = "0.005", value_parser = parse_exact, allow_hyphen_values = true)]
    psi: Rational,
    /// The largest l1 norm of a generator, its leading 1 included
    #[arg(long, default_value = "1000", value_parser = parse_exact, allow_hyphen_values = true)]
    tau: Rational,
    /// The range of each feature that maps to [0, 1]
    #[arg(long, default_value = "minmax", value_name = "minmax|none|LOW..HIGH", allow_hyphen_values = true)]
    scale: Scale,
    /// The arithmetic; both give the same terms and leading terms
    #[arg(long, default_value = "float")]
    mode: Mode,
    /// The solver that is tried first; all give the same terms and leading terms
    #[arg(long, default_value = "auto")]
    oracle: Oracle,
    /// The order of the features
    #[arg(long, default_value = "natural")]
    order: Order,
    /// Probability that Theorem 12's bound fails
    #[arg(long, default_value = "0.05", value_parser = parse_exact, allow_hyphen_values = true)]
    delta: Rational,
    #[command(flatten)]
    limits: Limits,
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
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let exact = args.mode == Mode::Exact;
    let settings =
        Settings { exact, oracle: args.oracle, limits: args.limits, ..Settings::new(args.psi, args.tau)? };
    if args.delta <= 0 || args.delta >= 1 {
        return Err(Refusal::input(format!("--delta must be above 0 and below 1, not {}", args.delta)));
    }
    args.page.check(Some(&args.table.file), &[args.out.as_deref(), args.certificate.as_deref()])?;
    let Loaded { table, columns, names } = args.table.load()?;
    let fitted = fit_table(&table, &args.scale, args.order, &settings)?;
    if let Some(path) = &args.out {
        Model::new(&fitted, &columns, &names).write(path)?;
    }
    if let Some(path) = &args.certificate {
        certificate::of_ideals(&fitted, &columns).write_for(&table, path, &crate::cli::terminal::hooks())?;
    }
    let names = columns.features.iter().map(|&column| names[column].clone()).collect();
    let report = IdealsReport { fitted: &fitted, names, delta: args.delta };
    args.page.write(|| html::ideals(&report, &table, &args.table.file))?;
    let document = args.latex.then(|| latex::ideals(&report, &args.table.file, args.full));
    Ok(Outcome { json: report.json(), text: report.text(args.full), status: Status::Done }
        .with_latex(document))
}

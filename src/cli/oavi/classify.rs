//! `gjcheck oavi classify`: the test error of the whole pipeline, and a model for `predict`.

use super::{Loaded, TableArgs};
use crate::cli::progress::progress_bar;
use crate::cli::{Outcome, Status};
use crate::ideals::{Choice, Limits, Protocol, Search};
use crate::io::{EntryLimit, check_distinct};
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Refusal, Result};
use crate::report::classification::ClassificationReport;
use std::path::PathBuf;

/// Train a classifier on the generators of each class's ideal, and measure its test error
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck oavi classify points.csv --label last --out model.json")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// How many random 60/40 splits to train and test on
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// A value of psi to cross-validate; may be repeated
    #[arg(long, value_parser = parse_exact, allow_hyphen_values = true)]
    #[arg(default_values = ["0.1", "0.05", "0.01", "0.005", "0.001", "0.0005", "0.0001"])]
    psi: Vec<Rational>,
    /// A value of C, the weight of the loss against the l1 penalty, to cross-validate; may be repeated
    #[arg(long, default_values = ["0.1", "1", "10"], value_parser = parse_exact, allow_hyphen_values = true)]
    cost: Vec<Rational>,
    /// The largest l1 norm of a generator, its leading 1 included
    #[arg(long, default_value = "1000", value_parser = parse_exact, allow_hyphen_values = true)]
    tau: Rational,
    /// Save a model that is cross-validated and trained on all rows
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Stop if the training points times the generators exceed this
    #[arg(long, default_value_t = super::MAX_ENTRIES, value_name = "COUNT")]
    max_entries: u64,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let search = Search::new(args.psi, args.cost, &args.tau, args.limits, EntryLimit(args.max_entries))?;
    check_distinct(args.table.file.as_path(), &[args.out.as_deref()])?;
    let unlabelled = || Refusal::input("give --label, the column that holds each point's class");
    args.table.label.as_ref().ok_or_else(unlabelled)?;
    let Loaded { table, columns, names } = args.table.load()?;
    let protocol = Protocol::new(&table.points, table.labels.as_ref().ok_or_else(unlabelled)?, &search, seed)
        .map_err(|cause| Refusal::input(format!("{}: {cause}", args.table.file.display())))?;
    let bar =
        progress_bar("training", (u64::from(args.runs) + u64::from(args.out.is_some())) * search.steps());
    bar.tick();
    let step = || bar.inc(1);
    let runs = (1..=args.runs).map(|number| protocol.run(number, &step)).collect::<Result<_>>()?;
    let mut model = None;
    if let Some(path) = &args.out {
        let trained = protocol.train_on_all_rows(&step)?;
        trained.model(&columns, &names).write(path)?;
        model = Some(Choice::of(&trained));
    }
    let report =
        ClassificationReport { classes: protocol.class_sizes(), features: table.points.cols(), runs, model };
    Ok(Outcome { json: report.json(), text: report.text(), status: Status::Done })
}

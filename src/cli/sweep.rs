//! `gjcheck sweep`: the measures and bounds as sizes vary.

use super::accuracy::AccuracyArgs;
use super::choice::choice;
use super::page::PageArgs;
use super::program::{ProgramArgs, read_source};
use super::sizes::SizeArgs;
use super::{Outcome, Status};
use crate::cli::progress::progress_bar;
use crate::gj::analysis::{Verdict, analyze};
use crate::gj::bounds::Accuracy;
use crate::gj::interp::SizedProgram;
use crate::gj::sweep::{Axis, Finding, Size, Sweep, grid};
use crate::numeric::parse_exact;
use crate::refusal::{Refusal, Result};
use crate::report::{html, sweep as report};
use crate::sketching::algorithms::{Algorithm, Counting, Effort, bounds};
use std::path::PathBuf;

/// Measure a program or an algorithm over a range of sizes, and fit formulas to the counts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gjcheck sweep examples/minimum.gj --vary t=2..8\n  gjcheck sweep amg --n 6 --vary m=1..3 --vary q=1..3"
)]
pub struct Args {
    /// A .gj program, or one of scw, butterfly, multisketch, fewshot and amg
    #[arg(value_name = "FILE|ALGORITHM")]
    subject: PathBuf,
    /// A constant or a size, and its values with both ends included; repeat it for a grid
    #[arg(long, required = true, value_name = "NAME=A..B", value_parser = axis)]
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
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000), default_value_t = 1000)]
    max_sizes: u64,
}

fn axis(text: &str) -> std::result::Result<Axis, String> {
    const FORM: &str = "it must read NAME=A..B, for whole numbers A ≤ B";
    let (name, range) = text.split_once('=').ok_or(FORM)?;
    let (first, last) = range.split_once("..").filter(|_| !range.contains("...")).ok_or(FORM)?;
    let [first, last] =
        [first, last].map(|end| parse_exact(end).ok().and_then(|end| i64::try_from(&end).ok()));
    let values = first.ok_or(FORM)?..=last.ok_or(FORM)?;
    if values.is_empty() { Err(FORM.into()) } else { Ok(Axis { name: name.trim().into(), values }) }
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let accuracy = args.accuracy.validated()?;
    args.page.check(Some(&args.subject), &[])?;
    let mut names = args.sizes.options().given();
    names.extend(args.program.settings.iter().map(|(name, _)| name.as_str()));
    for Axis { name, .. } in &args.vary {
        if names.contains(&name.as_str()) {
            return Err(Refusal::input(format!("--vary: `{name}` is given twice")));
        }
        names.push(name);
    }
    let sweep = match args.subject.to_str().and_then(|name| name.parse().ok()) {
        Some(algorithm) => of_algorithm(&args, algorithm, &accuracy, seed)?,
        None => of_file(&args, seed)?,
    };
    args.page.write(|| html::sweep(&sweep, &accuracy))?;
    let is_undecided = sweep.has(Verdict::Open) || (sweep.has(Verdict::Likely) && !args.accept_likely);
    let status = if sweep.has(Verdict::Refuted) {
        Status::Refuted
    } else if is_undecided || sweep.reached_a_limit() || sweep.rows.iter().any(|row| row.may_be_empty()) {
        Status::Undecided
    } else {
        Status::Done
    };
    Ok(Outcome { json: report::json(&sweep, &accuracy), text: report::text(&sweep, &accuracy), status })
}

fn with_progress(
    args: &Args,
    sizes: Vec<Size>,
    measure: impl Fn(&[i64]) -> Result<Finding>,
) -> Result<Sweep> {
    let bar = progress_bar("sizes", sizes.len() as u64);
    Sweep::run(args.vary.clone(), sizes, |size| {
        let finding = measure(size);
        bar.inc(1);
        finding
    })
}

fn of_algorithm(args: &Args, algorithm: Algorithm, accuracy: &Accuracy, seed: u64) -> Result<Sweep> {
    if !args.program.settings.is_empty() {
        return Err(Refusal::input("--set is for a FILE; an algorithm takes its own flags, such as --n"));
    }
    let effort =
        Effort { counting: args.source, limits: args.program.limits.given().limits()?, instances: 0, seed };
    let values = |axis: &Axis| -> Option<Vec<i64>> {
        let powers = (1..63).map(|bits| 1 << bits).filter(|n| axis.values.contains(n));
        (algorithm == Algorithm::Butterfly && axis.name == "n").then(|| powers.collect())
    };
    with_progress(args, grid(&args.vary, args.max_sizes, values)?, |size| {
        let mut sizes = args.sizes.options();
        args.vary.iter().zip(size).try_for_each(|(axis, &value)| sizes.set(&axis.name, value))?;
        let bounds = bounds(&sizes.problem(algorithm)?, accuracy, &effort, &super::terminal::hooks())?;
        Ok(Finding::Algorithm(Box::new(bounds.without_proofs())))
    })
}

fn of_file(args: &Args, seed: u64) -> Result<Sweep> {
    if let Some(flag) = args
        .sizes
        .options()
        .given()
        .into_iter()
        .chain((args.source != Counting::Auto).then_some("source"))
        .next()
    {
        return Err(Refusal::input(format!(
            "--{flag} is for an algorithm; a FILE takes its constants from --set NAME=VALUE"
        )));
    }
    let source = read_source(&args.subject)?;
    with_progress(args, grid(&args.vary, args.max_sizes, |_| None)?, |size| {
        let mut settings = args.program.settings.clone();
        settings.extend(args.vary.iter().zip(size).map(|(axis, &value)| (axis.name.clone(), value.into())));
        let program = SizedProgram::new(source.clone(), &settings, args.program.limits.given().limits()?)?;
        let analysis = analyze(&program, seed)?;
        Ok(Finding::Program {
            program: Box::new(program),
            summary: Box::new(analysis.summary),
            claims: analysis.claims,
        })
    })
}

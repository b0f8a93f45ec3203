//! `gjcheck analyze`: the measures of a program, and the bounds that follow.

use super::accuracy::AccuracyArgs;
use super::page::PageArgs;
use super::program::ProgramArgs;
use super::{Outcome, Status};
use crate::certificate;
use crate::cli::warning::warn;
use crate::gj::analysis::{Analysis, Verdict, analyze};
use crate::gj::interp::SizedProgram;
use crate::gj::shatter::{Goal, search};
use crate::io::write_whole;
use crate::refusal::Result;
use crate::report::{analysis as report, dot, html, latex};
use std::path::PathBuf;

/// Bound the pseudo-dimension and the sample count of a .gj program
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck analyze examples/minimum.gj --set t=60 --explain")]
pub struct Args {
    /// The .gj program
    file: PathBuf,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    /// Exit with 0 when a claim is likely, though not proved
    #[arg(long)]
    accept_likely: bool,
    /// Group the predicates by line, and write a few of them out
    #[arg(long)]
    explain: bool,
    /// Write a certificate of the proved bound, for `gjcheck verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Draw the tests and the paths between them, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
    /// Print the proved bound as a LaTeX proposition, in place of the report
    #[arg(long)]
    latex: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    let accuracy = args.accuracy.validated()?;
    args.page.check(Some(&args.file), &[args.certificate.as_deref(), args.dot.as_deref()])?;
    let program = args.program.load(&args.file)?;
    let analysis = analyze(&program, seed)?;
    if let Some(path) = &args.certificate {
        certificate::bound(&program, &analysis.proof).write(path, &crate::cli::terminal::hooks())?;
    }
    if let Some(path) = &args.dot {
        write_whole(path, |out| dot::write(out, &program, &analysis.proof))?;
    }
    args.page
        .write(|| html::analysis(&program, &analysis, &accuracy, shattered(&program, &analysis, seed)))?;
    let summary = &analysis.summary;
    warn(&args.file, report::emptiness(summary));
    let has = |verdict: Verdict| analysis.claims.iter().any(|claim| claim.verdict == verdict);
    let may_be_empty = summary.some_run_finished == Some(false) && !summary.assumptions.is_empty();
    let status = if has(Verdict::Refuted) {
        Status::Refuted
    } else if has(Verdict::Open) || (has(Verdict::Likely) && !args.accept_likely) || may_be_empty {
        Status::Undecided
    } else {
        Status::Done
    };
    let mut json = report::json(summary, &accuracy);
    json.insert("claims".into(), report::claims_json(&program, &analysis.claims));
    json.insert("blame".into(), report::blame_json(&program, &analysis, args.explain));
    json.insert("some_run_finished".into(), summary.some_run_finished.into());
    let text = report::text(&program, &analysis, &accuracy, args.explain);
    let document = args.latex.then(|| latex::analysis(&program, &analysis, &accuracy));
    Ok(Outcome { json: json.into(), text, status }.with_latex(document))
}

/// The page's lower bound. A search that passes a limit gives none, and leaves the upper bounds as they are.
fn shattered(program: &SizedProgram, analysis: &Analysis, seed: u64) -> u64 {
    const STEPS: u64 = 1_000_000;
    let size = u64::try_from(&analysis.summary.per_instance_complexity().pdim_upper()).unwrap_or(u64::MAX);
    search(program, Goal { size, effort: STEPS }, seed)
        .map_or(0, |searched| searched.set.instances.len() as u64)
}

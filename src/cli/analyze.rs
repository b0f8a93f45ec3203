//! `gjcheck analyze`: the measures of a program, and the bounds that follow.

use super::Outcome;
use super::accuracy::AccuracyArgs;
use super::page::PageArgs;
use super::program::ProgramArgs;
use super::terminal::hooks;
use crate::io::{Input, write_whole};
use crate::jobs::analyze::{Options, analyze};
use crate::refusal::Result;
use crate::report::{Report, dot};
use std::path::PathBuf;

/// Bound the pseudo-dimension and the sample count of a .gj program
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck analyze examples/minimum.gj --set t=60 --explain")]
pub struct Args {
    /// The .gj program
    file: Input,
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
    args.page.check(args.file.path(), &[args.certificate.as_deref(), args.dot.as_deref()])?;
    let options = Options {
        program: args.program.options(args.file),
        accuracy: args.accuracy.validated()?,
        accept_likely: args.accept_likely,
        explain: args.explain,
        needs_listing: args.dot.is_some(),
        certificate: args.certificate,
        seed,
    };
    let analysed = analyze(&options, &hooks())?;
    if let (Some(path), Some(listed)) = (&args.dot, analysed.listed()) {
        write_whole(path, |out| dot::write(out, &listed.program, &listed.analysis.proof))?;
    }
    args.page.write_report(&analysed)?;
    Ok(Outcome::of(&analysed)?.with_latex(args.latex.then(|| analysed.latex()).flatten()))
}

//! `gjcheck prove`: a theorem for all sizes.

use super::accuracy::AccuracyArgs;
use super::page::PageArgs;
use super::program::{ProgramArgs, setting};
use super::{Outcome, terminal};
use crate::io::Input;
use crate::jobs::prove::{Options, prove};
use crate::numeric::Rational;
use crate::refusal::Result;
use crate::report::Report;
use std::path::PathBuf;

/// Prove a bound on the dimension that holds for all sizes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gjcheck prove scw --at n=1024 --at m=20 --at k=10")]
pub struct Args {
    /// A .gj program, or one of scw, butterfly, multisketch, fewshot and amg
    #[arg(value_name = "FILE|ALGORITHM")]
    file: Input,
    /// Also evaluate the theorem at this size; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    at: Vec<(String, Rational)>,
    #[command(flatten)]
    accuracy: AccuracyArgs,
    /// Write the theorem and its evidence, for `gjcheck verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print the theorem and its proof as a LaTeX document
    #[arg(long)]
    latex: bool,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, _seed: u64) -> Result<Outcome> {
    let Args { file, at, accuracy, certificate, latex, page, program } = args;
    page.check(file.path(), &[certificate.as_deref()])?;
    let (settings, limits, accuracy) = (program.settings, program.limits.given(), accuracy.validated()?);
    let proved = prove(&Options { file, settings, at, limits, accuracy, certificate }, &terminal::hooks())?;
    page.write_report(&proved)?;
    Ok(Outcome::of(&proved)?.with_latex(latex.then(|| proved.latex()).flatten()))
}

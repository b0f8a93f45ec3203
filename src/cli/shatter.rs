//! `gjcheck shatter`: a lower bound on the dimension, by a shattered set.

use super::program::ProgramArgs;
<<<<<<< HEAD
use super::sizes::{SizeArgs, whole};
use super::{Outcome, terminal};
use crate::jobs::shatter::{DEFAULT_EFFORT, Options, Subject, shatter};
=======
use super::sizes::{SizeArgs, hide_foreign, whole};
use super::{Outcome, Status};
use crate::certificate::{self, Margin};
use crate::cli::progress::spinner;
use crate::gj::analysis::prove;
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::shatter::{Goal, LARGEST_SET, search};
use crate::io::check_distinct;
>>>>>>> bfc8daa (Make a valid certificate be about its source)
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Result;
use std::ffi::OsString;
use std::path::PathBuf;

/// Find a set of instances that the parameters shatter: a lower bound on the dimension
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gjcheck shatter scw --n 8 --m 3 --k 2 --sparsity 3\n  gjcheck shatter examples/interval.gj --certificate set.json",
    mut_arg("method", |flag| flag.hide(true)),
    mut_arg("projection", |flag| flag.hide(true))
)]
pub struct Args {
    /// A .gj program, or one of scw, butterfly, multisketch, fewshot and amg
    #[arg(value_name = "FILE|ALGORITHM")]
    subject: OsString,
    /// Stop at a set of this size; exit with 3 if none is found
    #[arg(long, value_name = "S", value_parser = whole)]
    size: Option<u64>,
    /// For a FILE: millions of steps that each search may take without finding a larger set
    #[arg(long, value_name = "N", value_parser = whole, default_value_t = DEFAULT_EFFORT)]
    effort: u64,
    /// Write the instances and a parameter point for each pattern, for `gjcheck verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// For an algorithm: the margin that the set must have [default: 0.1]
    #[arg(long, value_parser = parse_exact, allow_hyphen_values = true)]
    eps: Option<Rational>,
    #[command(flatten)]
    sizes: SizeArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
<<<<<<< HEAD
    let Args { subject, size, effort, certificate, eps, sizes, program } = args;
    let algorithm = subject.to_str().and_then(|name| name.parse().ok());
    let subject = algorithm.map_or_else(|| Subject::Program(subject.into()), Subject::Algorithm);
    let (sizes, limits, settings) = (sizes.options(), program.limits.given(), program.settings);
    let options = Options { subject, size, effort, certificate, eps, sizes, settings, limits, seed };
    Outcome::of(&shatter(&options, &terminal::hooks())?)
=======
    if let Some((flag, _)) =
        [("--size", args.size), ("--effort", Some(args.effort))].iter().find(|(_, value)| *value == Some(0))
    {
        return Err(Refusal::input(format!("{flag} must be at least 1")));
    }
    let _spinner = spinner("shattering");
    match args.subject.to_str().and_then(|name| clap::ValueEnum::from_str(name, false).ok()) {
        Some(Algorithm::Scw) => scw(&args),
        Some(other) => Err(Refusal::input(format!(
            "only scw has a constructed family; to search, save `gjcheck show {}` to a file and shatter that",
            other.name()
        ))),
        None => file(&args, seed),
    }
}

fn scw(args: &Args) -> Result<Outcome> {
    let sizes = args.sizes.problem(Algorithm::Scw)?.sizes();
    let eps = args.eps.clone().unwrap_or_else(|| Rational::from_unsigneds(1u8, 10));
    if eps <= 0 {
        return Err(Refusal::input(format!("--eps must be above 0, not {eps}")));
    }
    if !args.program.settings.is_empty() {
        return Err(Refusal::input("--set is for a FILE; scw takes --n, --m and --k"));
    }
    let family = Family::largest(sizes, &eps, args.size.unwrap_or(u64::MAX));
    let verification = family.map(|family| family.verify()).transpose()?.unwrap_or_default();
    let violations = verification.violations;
    if let Some(path) = args.certificate.as_ref().filter(|_| violations == 0) {
        let family = family.ok_or_else(|| {
            Refusal::input("--certificate: nothing is shattered at an --eps of 1/2 or more")
        })?;
        let margin = Margin { shift: (&eps + family.margin()) >> 1u8, eps: eps.clone() };
        let (program, set, _) = family.written_out(&margin.shift)?;
        certificate::shattering(&program, &set, Some(margin)).write(path, &crate::cli::terminal::hooks())?;
    }
    let report = Constructed { sizes, eps, family, verification, wanted: args.size };
    let status = if violations > 0 { Status::Refuted } else { reached(report.shattered(), args.size) };
    Ok(Outcome { json: report.json(), text: report.text(), status })
}

fn file(args: &Args, seed: u64) -> Result<Outcome> {
    if let Some(flag) = args.sizes.given().into_iter().chain(args.eps.as_ref().map(|_| "eps")).next() {
        return Err(Refusal::input(format!(
            "--{flag} is for `shatter scw`; a FILE takes its constants from --set NAME=VALUE"
        )));
    }
    if args.size > Some(LARGEST_SET) {
        return Err(Refusal::limit(format!(
            "--size is past the limit of {LARGEST_SET}: each pattern needs a point of its own"
        )));
    }
    check_distinct(args.subject.as_path(), &[args.certificate.as_deref()])?;
    let program = args.program.load(&args.subject)?;
    let pdim_upper = upper_bound(&program);
    let size = args.size.unwrap_or(LARGEST_SET).min(pdim_upper.unwrap_or(u64::MAX));
    let searched = search(&program, Goal { size, effort: args.effort.saturating_mul(1_000_000) }, seed)?;
    if let Some(path) = &args.certificate {
        certificate::shattering(&program, &searched.set, None).write(path, &crate::cli::terminal::hooks())?;
    }
    let status = if searched.was_defined {
        reached(searched.set.instances.len() as u64, args.size)
    } else {
        Status::Undecided
    };
    let report = Found { program: &program, searched: &searched, pdim_upper, wanted: args.size };
    Ok(Outcome { json: report.json(), text: report.text(), status })
}

fn upper_bound(program: &SizedProgram) -> Option<u64> {
    let limits = Limits { steps: program.limits.steps.min(MOST_ANALYSER_STEPS), ..program.limits };
    let proof = prove(&SizedProgram { limits, ..program.clone() }).ok()?;
    u64::try_from(&proof.summary(program).per_instance_complexity().pdim_upper()).ok()
}

fn reached(shattered: u64, wanted: Option<u64>) -> Status {
    if Some(shattered) < wanted { Status::Undecided } else { Status::Done }
>>>>>>> bfc8daa (Make a valid certificate be about its source)
}

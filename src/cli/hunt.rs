//! `gjcheck hunt`: searches for counterexamples to the built-in statements, or to a user's own.

use super::program::ProgramArgs;
use super::{Outcome, Status};
use crate::cli::progress::{progress_bar, spinner};
use crate::gj::interp::{STACK_BYTES, SizedProgram};
use crate::hunt::{Effort, STATEMENTS, Statement, hunt_lemma};
use crate::numeric::{parse_exact, to_float};
use crate::refusal::{Refusal, Result};
use crate::report::hunting::{self, Hunted};
use std::path::Path;
use std::time::{Duration, Instant};

const BUILT_IN_CASES: u64 = 1_000;
const PROGRAM_CASES: u64 = 10_000;
const MOST_SECONDS: u64 = 1_000_000_000;

/// Search for counterexamples to the built-in statements, or to a .gj program that should answer true
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gjcheck hunt --cases 20\n  gjcheck hunt radius-tau\n  gjcheck hunt examples/cauchy_schwarz.gj"
)]
pub struct Args {
    /// Built-in statements or .gj files; with none, every true built-in statement
    #[arg(value_name = "STATEMENT|FILE")]
    targets: Vec<String>,
    /// Cases for each statement [default: 1000, or 10000 for a file; with --seconds, as many as fit]
    #[arg(long, value_name = "N", value_parser = cases)]
    cases: Option<u64>,
    /// Stop after this long in all; the statements share the time
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// List the built-in statements
    #[arg(long, conflicts_with_all = ["targets", "cases", "seconds"])]
    list: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

fn cases(text: &str) -> std::result::Result<u64, String> {
    let count = u64::try_from(&parse_exact(text)?).ok().filter(|&count| count > 0);
    count.ok_or_else(|| "it must be a whole number, at least 1".into())
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = Some(parse_exact(text)?).filter(|seconds| *seconds > 0 && *seconds <= MOST_SECONDS);
    let duration = seconds.map(|seconds| Duration::from_secs_f64(to_float(&seconds)));
    duration.ok_or_else(|| format!("it must be above 0 and at most {MOST_SECONDS}"))
}

enum Target {
    BuiltIn(&'static Statement),
    Lemma(Box<SizedProgram>),
}

impl Args {
    /// Every file is read before the first search, so that a mistake in one shows at once.
    fn targets(&self) -> Result<Vec<Target>> {
        let target = |name: &String| match Statement::named(name) {
            Some(statement) => Ok(Target::BuiltIn(statement)),
            None if Path::new(name).exists() || name.contains(['.', '/']) => {
                Ok(Target::Lemma(Box::new(self.program.load(Path::new(name))?)))
            }
            None => {
                let ids: Vec<&str> = STATEMENTS.iter().map(|statement| statement.id).collect();
                Err(Refusal::input(format!(
                    "`{name}` is no file, and none of the statements {}",
                    ids.join(", ")
                )))
            }
        };
        let mut targets: Vec<Target> = self.targets.iter().map(target).collect::<Result<_>>()?;
        if targets.is_empty() {
            targets.extend(STATEMENTS.iter().filter(|statement| statement.is_true).map(Target::BuiltIn));
        }
        if !self.program.settings.is_empty()
            && !targets.iter().any(|target| matches!(target, Target::Lemma(_)))
        {
            return Err(Refusal::input("--set changes a constant of a .gj file, and none is given"));
        }
        Ok(targets)
    }

    fn hunt(&self, target: &Target, seed: u64, deadline: Option<Instant>) -> Result<Hunted> {
        let usual = if matches!(target, Target::Lemma(_)) { PROGRAM_CASES } else { BUILT_IN_CASES };
        let cases = self.cases.or(deadline.is_none().then_some(usual));
        let label = if let Target::BuiltIn(statement) = target { statement.id } else { "hunting" };
        let bar = cases.map_or_else(|| spinner(label), |cases| progress_bar(label, cases));
        let (effort, tried) =
            (Effort { seed, cases: cases.unwrap_or(u64::MAX), deadline }, |count| bar.inc(count));
        Ok(match target {
            Target::BuiltIn(statement) => Hunted::built_in(statement, statement.hunt(&effort, &tried)?, seed),
            Target::Lemma(program) => {
                Hunted::lemma(program, &self.program.settings, hunt_lemma(program, &effort, &tried)?, seed)
            }
        })
    }
}

pub fn run(args: Args, seed: u64) -> Result<Outcome> {
    if args.list {
        return Ok(Outcome { json: hunting::list_json(), text: hunting::list_text(), status: Status::Done });
    }
    let (end, targets) = (args.seconds.map(|seconds| Instant::now() + seconds), args.targets()?);
    // The workers run programs too, so they need the main thread's room for nesting.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|cause| Refusal::limit(format!("cannot start threads: {cause}")))?;
    let one = |(done, target): (usize, &Target)| {
        let (now, left) = (Instant::now(), (targets.len() - done) as u32);
        let deadline = end.map(|end| now + end.saturating_duration_since(now) / left);
        pool.install(|| args.hunt(target, seed, deadline))
    };
    let hunted: Vec<Hunted> = targets.iter().enumerate().map(one).collect::<Result<_>>()?;
    let status = if hunted.iter().any(|one| one.finding.violation.is_some()) {
        Status::Refuted
    } else if hunted.iter().any(|one| one.finding.judged() == 0) {
        Status::Undecided
    } else {
        Status::Done
    };
    Ok(Outcome { json: hunting::json(&hunted), text: hunting::text(&hunted), status })
}

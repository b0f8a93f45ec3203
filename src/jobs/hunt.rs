//! Searches for counterexamples to the built-in statements, or to a user's own.

use super::program::{self, GivenLimits};
use super::shell::shell_word;
use super::{Outcome, Status};
use crate::gj::interp::{STACK_BYTES, SizedProgram};
use crate::hooks::Hooks;
use crate::hunt::{Effort, Instance, STATEMENTS, Statement, Tally, hunt_lemma};
use crate::io::Input;
use crate::numeric::Rational;
use crate::refusal::{Place, Refusal, Result, message, setting};
use serde::Serialize;
use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

const BUILT_IN_CASES: u64 = 1_000;
const PROGRAM_CASES: u64 = 10_000;
const MOST_SECONDS: f64 = 1e9;

#[derive(Clone, Debug)]
pub enum Target {
    BuiltIn(&'static Statement),
    /// A .gj program that should always answer true.
    Lemma(Input),
}

impl Target {
    /// A built-in statement, or else a file.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(statement) = Statement::named(name) {
            return Ok(Self::BuiltIn(statement));
        }
        if name == "-" || Path::new(name).exists() || name.contains(['.', '/']) {
            return Ok(Self::Lemma(OsString::from(name).into()));
        }
        let ids: Vec<&str> = STATEMENTS.iter().map(|statement| statement.id).collect();
        Err(Refusal::input(format!("`{name}` is no file, and none of the statements {}", ids.join(", "))))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// With none, every true built-in statement.
    pub targets: Vec<Target>,
    /// For each target. Without it there is a usual number, or as many as fit in `seconds`.
    pub cases: Option<u64>,
    /// For all targets together.
    pub seconds: Option<f64>,
    pub settings: Vec<(String, Rational)>,
    pub limits: GivenLimits,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Hunt {
    pub statements: Vec<Hunted>,
}

#[derive(Serialize)]
pub struct Hunted {
    pub id: String,
    pub cases: u64,
    pub violated: bool,
    pub counterexample: Option<Instance>,
    pub reason: Option<String>,
    /// The shell command that ends at the violating case.
    pub replay: Option<String>,
    pub divisions_by_zero: u64,
    pub outside_domain: u64,
    pub undecided: u64,
    pub broken_assumptions: u64,
    pub past_limit: u64,
    pub equalities: u64,
    pub closest: Option<Closest>,
    pub assumptions: Vec<String>,
    /// The cases that the statement speaks of.
    #[serde(skip)]
    pub judged: u64,
    /// The first limit that a user's program passed.
    #[serde(skip)]
    pub limit: Option<Refusal>,
    /// None for a user's program.
    #[serde(skip)]
    pub statement: Option<&'static Statement>,
}

/// Where an inequality was tightest.
#[derive(Serialize)]
pub struct Closest {
    #[serde(serialize_with = "crate::numeric::serial::exact")]
    pub left: Rational,
    #[serde(serialize_with = "crate::numeric::serial::exact")]
    pub right: Rational,
    pub slack: f64,
    pub case: Instance,
}

impl Outcome for Hunt {
    fn status(&self) -> Status {
        if self.statements.iter().any(|hunted| hunted.violated) {
            Status::Refuted
        } else if self.statements.iter().any(|hunted| hunted.judged == 0) {
            Status::Undecided
        } else {
            Status::Done
        }
    }
}

enum Quarry {
    BuiltIn(&'static Statement),
    Lemma(Box<SizedProgram>),
}

pub fn hunt(options: &Options, hooks: &Hooks) -> Result<Hunt> {
    let end = options.time()?.map(|time| Instant::now() + time);
    let quarries = options.quarries(hooks)?;
    // The workers run programs too, so they need the main thread's room for nesting.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|cause| Refusal::limit(format!("cannot start threads: {cause}")))?;
    let one = |(done, quarry): (usize, &Quarry)| {
        let (now, left) = (Instant::now(), (quarries.len() - done) as u32);
        let deadline = end.map(|end| now + end.saturating_duration_since(now) / left);
        pool.install(|| options.pursue(quarry, deadline, hooks))
    };
    Ok(Hunt { statements: quarries.iter().enumerate().map(one).collect::<Result<_>>()? })
}

impl Options {
    fn time(&self) -> Result<Option<Duration>> {
        let refused = |name, rule: String| Err(Refusal::input(rule).at(Place::Argument(setting(name))));
        match self.seconds {
            _ if self.cases == Some(0) => refused("cases", "it must be a whole number, at least 1".into()),
            Some(seconds) if !(seconds > 0.0 && seconds <= MOST_SECONDS) => {
                refused("seconds", format!("it must be above 0 and at most {MOST_SECONDS}"))
            }
            seconds => Ok(seconds.map(Duration::from_secs_f64)),
        }
    }

    /// Every file is read before the first search, so that a mistake in one shows at once.
    fn quarries(&self, hooks: &Hooks) -> Result<Vec<Quarry>> {
        if !self.settings.is_empty() && !self.targets.iter().any(|target| matches!(target, Target::Lemma(_)))
        {
            let reason = message![setting("set"), " changes a constant of a .gj file, and none is given"];
            return Err(Refusal::input(reason));
        }
        if self.targets.is_empty() {
            return Ok(STATEMENTS
                .iter()
                .filter(|statement| statement.is_true)
                .map(Quarry::BuiltIn)
                .collect());
        }
        let loaded = |target: &Target| match target {
            Target::BuiltIn(statement) => Ok(Quarry::BuiltIn(statement)),
            Target::Lemma(file) => {
                let (file, settings, limits) = (file.clone(), self.settings.clone(), self.limits);
                Ok(Quarry::Lemma(Box::new(program::Options { file, settings, limits }.load(hooks)?)))
            }
        };
        self.targets.iter().map(loaded).collect()
    }

    fn pursue(&self, quarry: &Quarry, deadline: Option<Instant>, hooks: &Hooks) -> Result<Hunted> {
        let (label, usual) = match quarry {
            Quarry::BuiltIn(statement) => (statement.id, BUILT_IN_CASES),
            Quarry::Lemma(_) => ("hunting", PROGRAM_CASES),
        };
        let cases = self.cases.or(deadline.is_none().then_some(usual));
        let stage = hooks.stage(label, cases);
        let tried = |count| stage.advance(count);
        let effort = Effort { seed: self.seed, cases: cases.unwrap_or(u64::MAX), deadline };
        Ok(match quarry {
            Quarry::BuiltIn(statement) => Hunted {
                statement: Some(statement),
                ..self.hunted(statement.id, &[], statement.hunt(&effort, &tried)?)
            },
            Quarry::Lemma(lemma) => Hunted {
                assumptions: lemma.program.assumptions.clone(),
                ..self.hunted(&lemma.program.source.name, &self.settings, hunt_lemma(lemma, &effort, &tried)?)
            },
        })
    }

    fn hunted(&self, id: &str, settings: &[(String, Rational)], tally: Tally) -> Hunted {
        let settings: String =
            settings.iter().map(|(name, value)| format!(" --set {name}={value}")).collect();
        let replay =
            format!("gjcheck hunt {}{settings} --seed {} --cases {}", shell_word(id), self.seed, tally.cases);
        let judged = tally.judged();
        let (reason, counterexample) =
            tally.violation.map(|found| (found.reason, found.counterexample)).unzip();
        Hunted {
            id: id.into(),
            cases: tally.cases,
            violated: reason.is_some(),
            replay: reason.is_some().then_some(replay),
            counterexample,
            reason,
            divisions_by_zero: tally.divisions_by_zero,
            outside_domain: tally.outside_domain,
            undecided: tally.undecided,
            broken_assumptions: tally.broken_assumptions,
            past_limit: tally.past_limit,
            equalities: tally.equalities,
            closest: tally.closest.map(|(sides, case)| Closest {
                slack: sides.slack().0,
                left: sides.left,
                right: sides.right,
                case,
            }),
            assumptions: Vec::new(),
            judged,
            limit: tally.limit,
            statement: None,
        }
    }
}

#[derive(Serialize)]
pub struct Catalogue {
    pub statements: &'static [Statement],
}

impl Outcome for Catalogue {}

pub fn list() -> Catalogue {
    Catalogue { statements: STATEMENTS }
}

//! A lower bound on the dimension, by a shattered set: constructed for an algorithm, or searched for in a program.

use super::program::{self, GivenLimits};
use super::sizes::SizeOptions;
use super::{Outcome, Status};
use crate::certificate::{self, Margin};
use crate::gj::analysis::prove;
use crate::gj::interp::{Declaration, Limits, SizedProgram};
use crate::gj::lang::Role;
use crate::gj::shatter::{Goal, LARGEST_SET, Searched, search};
use crate::hooks::Hooks;
use crate::io::json::declared;
use crate::io::{Input, check_distinct};
use crate::numeric::{Rational, serial};
use crate::refusal::{Place, Refusal, Result, message, setting};
use crate::sketching::algorithms::family::{Construction, Coverage, Family};
use crate::sketching::algorithms::{Algorithm, Problem};
use serde::Serialize;
use serde_json::{Map, Value};
use std::path::PathBuf;

pub const DEFAULT_EFFORT: u64 = 10;

/// The upper bound is only a side note here, so the analyser gets no more steps than this.
const MOST_ANALYSER_STEPS: u64 = 30_000_000;

#[derive(Clone, Debug)]
pub enum Subject {
    Algorithm(Algorithm),
    Program(Input),
}

#[derive(Clone, Debug)]
pub struct Options {
    pub subject: Subject,
    /// Stop at a set of this size. Falling short of it is undecided.
    pub size: Option<u64>,
    /// For a program: millions of steps that each search may take without finding a larger set.
    pub effort: u64,
    pub certificate: Option<PathBuf>,
    /// For an algorithm: the margin that the set must have; by default 1/10.
    pub eps: Option<Rational>,
    /// For an algorithm.
    pub sizes: SizeOptions,
    /// For a program: other values for the constants that they name.
    pub settings: Vec<(String, Rational)>,
    pub limits: GivenLimits,
    pub seed: u64,
}

impl Options {
    pub fn new(subject: Subject) -> Self {
        let (size, certificate, eps, sizes, settings, limits, seed) = Default::default();
        Self { subject, size, effort: DEFAULT_EFFORT, certificate, eps, sizes, settings, limits, seed }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Shattered {
    Constructed(Box<Constructed>),
    Found(Box<Found>),
}

/// One of the algorithms' families.
#[derive(Serialize)]
pub struct Constructed {
    /// 0 if a loss was not as constructed.
    pub shattered: u64,
    #[serde(serialize_with = "serial::exact")]
    pub margin: Rational,
    #[serde(serialize_with = "serial::exact")]
    pub eps: Rational,
    #[serde(rename = "family")]
    pub construction: Option<Construction>,
    pub losses: u64,
    pub violations: u64,
    #[serde(skip)]
    pub coverage: Coverage,
    #[serde(skip)]
    pub problem: Problem,
    #[serde(skip)]
    pub family: Option<Family>,
    #[serde(skip)]
    pub wanted: Option<u64>,
}

/// What the search found for a program.
#[derive(Serialize)]
pub struct Found {
    pub shattered: u64,
    /// If the analyser was quick to prove one.
    pub pdim_upper: Option<u64>,
    /// With a point, each is the values of a run.
    pub instances: Vec<Map<String, Value>>,
    pub thresholds: Option<Vec<String>>,
    pub points: Vec<Map<String, Value>>,
    pub runs: u64,
    pub some_run_finished: bool,
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub wanted: Option<u64>,
}

impl Outcome for Shattered {
    fn status(&self) -> Status {
        match self {
            Self::Constructed(family) if family.violations > 0 => Status::Refuted,
            Self::Constructed(family) if Some(family.shattered) < family.wanted => Status::Undecided,
            Self::Found(set) if !set.some_run_finished || Some(set.shattered) < set.wanted => {
                Status::Undecided
            }
            _ => Status::Done,
        }
    }
}

pub fn shatter(options: &Options, hooks: &Hooks) -> Result<Shattered> {
    let counts = [("size", options.size), ("effort", Some(options.effort))];
    if let Some((name, _)) = counts.into_iter().find(|(_, count)| *count == Some(0)) {
        return Err(Refusal::input(message![setting(name), " must be at least 1"]));
    }
    let _stage = hooks.stage("shattering", None);
    Ok(match &options.subject {
        Subject::Algorithm(algorithm) => {
            Shattered::Constructed(constructed(*algorithm, options, hooks)?.into())
        }
        Subject::Program(file) => Shattered::Found(found(file, options, hooks)?.into()),
    })
}

fn constructed(algorithm: Algorithm, options: &Options, hooks: &Hooks) -> Result<Constructed> {
    let problem = options.sizes.problem(algorithm)?;
    let eps = options.eps.clone().unwrap_or_else(|| Rational::from_unsigneds(1u8, 10));
    if eps <= 0 {
        return Err(Refusal::input(message![setting("eps"), format!(" must be above 0, not {eps}")]));
    }
    if !options.settings.is_empty() {
        let cause = format!(" is for a file; {algorithm} takes its sizes from options such as ");
        return Err(Refusal::input(message![setting("set"), cause, setting("n")]));
    }
    check_distinct(None, &[options.certificate.as_deref()])?;
    let family = Family::largest(&problem, &eps, options.size.unwrap_or(u64::MAX));
    let verification = family.map(|family| family.verify(hooks)).transpose()?.unwrap_or_default();
    let has_held = verification.violations == 0;
    if let Some(path) = options.certificate.as_ref().filter(|_| has_held) {
        let nothing =
            Refusal::input(message!["no family is shattered at these sizes and this ", setting("eps")]);
        let family = family.ok_or(nothing.at(Place::Argument(setting("certificate"))))?;
        let margin = Margin { shift: (&eps + family.margin()) >> 1u8, eps: eps.clone() };
        let (program, set) = family.written_out(hooks)?;
        certificate::shattering(&program, &set, Some(margin)).write(path, hooks)?;
    }
    Ok(Constructed {
        shattered: family.filter(|_| has_held).map_or(0, |family| family.count),
        margin: family.map(|family| family.margin()).unwrap_or_default(),
        eps,
        construction: family.map(|family| family.construction),
        losses: verification.losses,
        violations: verification.violations,
        coverage: verification.coverage,
        problem,
        family,
        wanted: options.size,
    })
}

fn found(file: &Input, options: &Options, hooks: &Hooks) -> Result<Found> {
    if let Some(name) = options.sizes.given().into_iter().chain(options.eps.as_ref().map(|_| "eps")).next() {
        let cause = " is for an algorithm; a file takes its constants from ";
        return Err(Refusal::input(message![setting(name), cause, setting("set")]));
    }
    if options.size > Some(LARGEST_SET) {
        let cause = format!(" is past the limit of {LARGEST_SET}: each pattern needs a point of its own");
        return Err(Refusal::limit(message![setting("size"), cause]));
    }
    check_distinct(file.path(), &[options.certificate.as_deref()])?;
    let program =
        program::Options { file: file.clone(), settings: options.settings.clone(), limits: options.limits };
    let program = program.load(hooks)?;
    let pdim_upper = upper_bound(&program);
    hooks.check()?;
    let size = options.size.unwrap_or(LARGEST_SET).min(pdim_upper.unwrap_or(u64::MAX));
    let goal = Goal { size, effort: options.effort.saturating_mul(1_000_000) };
    let Searched { set, runs, was_defined } = search(&program, goal, options.seed)?;
    if let Some(path) = &options.certificate {
        certificate::shattering(&program, &set, None).write(path, hooks)?;
    }
    let objects =
        |role, lists: &[Vec<Rational>]| lists.iter().map(|list| by_name(&program, role, list)).collect();
    let thresholds = set.instances.iter().filter_map(|instance| instance.last()).map(Rational::to_string);
    Ok(Found {
        shattered: set.instances.len() as u64,
        pdim_upper,
        instances: objects(Role::Input, &set.instances),
        thresholds: set.has_thresholds.then(|| thresholds.collect()),
        points: objects(Role::Parameter, &set.points),
        runs,
        some_run_finished: was_defined,
        name: file.name().into(),
        wanted: options.size,
    })
}

fn upper_bound(program: &SizedProgram) -> Option<u64> {
    let limits = Limits { steps: program.limits.steps.min(MOST_ANALYSER_STEPS), ..program.limits };
    let proof = prove(&SizedProgram { limits, ..program.clone() }).ok()?;
    u64::try_from(&proof.summary(program).pdim_upper()).ok()
}

/// `values` starts with one number for each variable of this role.
fn by_name(program: &SizedProgram, role: Role, values: &[Rational]) -> Map<String, Value> {
    let mut first = 0;
    let of_role = program.declarations.iter().filter(|declaration| declaration.role == role);
    let entry = |declaration: &Declaration| {
        let alone = Declaration { first, ..declaration.clone() };
        first = alone.variables().end;
        (alone.name.clone(), declared(&alone, values))
    };
    of_role.map(entry).collect()
}

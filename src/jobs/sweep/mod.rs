//! The measures and bounds of a file or of an algorithm as its sizes vary, beside its theorem for all sizes.

mod keys;

use super::analyze::{check_outlook, theorem_if_any};
use super::program::{self, GivenLimits};
use super::prove::{self, Proved};
use super::sizes::SizeOptions;
use super::{Outcome, Status};
use crate::gj::analysis::{Summary, Verdict, analyze};
use crate::gj::bounds::Accuracy;
use crate::gj::interp::SizedProgram;
use crate::gj::sizes::{Numbers, Request};
use crate::gj::sweep::{self, Axis, GridPoint, Measurement, grid};
use crate::hooks::Hooks;
use crate::io::Input;
use crate::numeric::Rational;
use crate::refusal::{Place, Refusal, Result, message, setting};
use crate::sketching::algorithms::{Algorithm, Bounds, Counting, Effort, bounds};
use std::collections::BTreeMap;

pub const DEFAULT_MAX_SIZES: u64 = 1000;
const MOST_MAX_SIZES: u64 = 10_000_000;

pub type Sweep = sweep::Sweep<Bounds>;
pub type Row = sweep::Row<Bounds>;

/// An algorithm's row shows its best method.
impl AsRef<Summary> for Bounds {
    fn as_ref(&self) -> &Summary {
        &self.best().summary
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// A program. The paths `scw`, `butterfly`, `multisketch`, `fewshot` and `amg` stand for those algorithms.
    pub file: Input,
    pub vary: Vec<Axis>,
    /// For a file: other values for its constants.
    pub settings: Vec<(String, Rational)>,
    /// For an algorithm: the sizes that do not vary.
    pub sizes: SizeOptions,
    /// For an algorithm: where its measures come from.
    pub source: Counting,
    pub accuracy: Accuracy,
    /// A claim that is likely, though not proved, leaves the job done.
    pub accept_likely: bool,
    pub limits: GivenLimits,
    pub max_sizes: u64,
    pub seed: u64,
}

pub struct Swept {
    /// It has no row if every size is too large to list. There is a theorem then.
    pub sweep: Sweep,
    pub theorem: Option<Proved>,
    /// The theorem's numbers, wherever it has some.
    pub by_theorem: BTreeMap<GridPoint, Numbers>,
    pub accuracy: Accuracy,
    status: Status,
}

impl Outcome for Swept {
    fn status(&self) -> Status {
        self.status
    }
}

pub fn sweep(options: &Options, hooks: &Hooks) -> Result<Swept> {
    options.validate()?;
    let algorithm = options.file.path().and_then(|path| path.to_str()?.parse().ok());
    let Found { sweep, theorem, by_theorem } = match algorithm {
        Some(algorithm) => of_algorithm(algorithm, options, hooks)?,
        None => of_file(options, hooks)?,
    };
    // A limit that the user gave is not passed over, and the theorem does not judge every claim.
    let may_answer = !options.limits.any()
        && theorem
            .as_ref()
            .is_some_and(|proved| proved.proof.theorem.claims.iter().all(|claim| claim.is_proved));
    let is_answered = |point: &GridPoint| by_theorem.contains_key(point) && !options.limits.any();
    if sweep.rows.is_empty() && !sweep.past_a_limit().any(is_answered) {
        return Err(sweep.first_refusal());
    }
    let is_open = sweep.has(Verdict::Open) || (sweep.has(Verdict::Likely) && !options.accept_likely);
    let has_gap = sweep.past_a_limit().any(|point| !(may_answer && is_answered(point)));
    let status = if sweep.has(Verdict::Refuted) {
        Status::Refuted
    } else if is_open || has_gap || sweep.rows.iter().any(|row| row.may_be_empty()) {
        Status::Undecided
    } else {
        Status::Done
    };
    Ok(Swept { sweep, theorem, by_theorem, accuracy: options.accuracy.clone(), status })
}

struct Found {
    sweep: Sweep,
    theorem: Option<Proved>,
    by_theorem: BTreeMap<GridPoint, Numbers>,
}

fn of_algorithm(algorithm: Algorithm, options: &Options, hooks: &Hooks) -> Result<Found> {
    if !options.settings.is_empty() {
        let reason = message![
            setting("set"),
            " is for a FILE; an algorithm takes its own sizes, such as ",
            setting("n")
        ];
        return Err(Refusal::input(reason));
    }
    let effort = Effort {
        counting: options.source,
        limits: options.limits.limits()?,
        instances: 0,
        seed: options.seed,
    };
    let points = options.grid(|axis| {
        let powers = (1..63).map(|bits| 1 << bits).filter(|&n| axis.contains(n));
        (algorithm == Algorithm::Butterfly && axis.name == "n").then(|| powers.collect())
    })?;
    let sweep = options.run(points, hooks, |point| {
        let mut sizes = options.sizes;
        options.vary.iter().zip(point).try_for_each(|(axis, &value)| sizes.set(&axis.name, value))?;
        let bounds = bounds(&sizes.problem(algorithm)?, &options.accuracy, &effort, hooks)?;
        Ok(Measurement::Algorithm(Box::new(bounds.without_proofs())))
    })?;
    let possible: Vec<GridPoint> = sweep.rows.iter().map(|row| row.point.clone()).collect();
    let given = options.sizes.values().map(|(name, value)| (name.to_string(), value.into()));
    let at = given.chain(possible.last().into_iter().flat_map(|last| options.named(last))).collect();
    let theorem = prove::Options {
        at,
        accuracy: options.accuracy.clone(),
        ..prove::Options::new(options.file.clone())
    };
    let theorem = prove::prove(&theorem, hooks).ok();
    let by_theorem = options.numbers(theorem.as_ref(), &possible, hooks)?;
    Ok(Found { sweep, theorem, by_theorem })
}

fn of_file(options: &Options, hooks: &Hooks) -> Result<Found> {
    if let Some(name) =
        options.sizes.given().into_iter().chain((options.source != Counting::Auto).then_some("source")).next()
    {
        let reason =
            message![setting(name), " is for an algorithm; a FILE takes its constants from ", setting("set")];
        return Err(Refusal::input(reason));
    }
    let (source, limits) = (program::Options::new(options.file.clone()).source()?, options.limits.limits()?);
    let points = options.grid(|_| None)?;
    let settings = |point: &[i64]| [options.settings.clone(), options.named(point)].concat();
    let largest = Request::of_settings(&settings(points.last().map_or(&[], Vec::as_slice)), limits);
    let theorem = theorem_if_any(&source, &largest, &options.accuracy, hooks)?;
    let by_theorem = options.numbers(theorem.as_ref(), &points, hooks)?;
    let sweep = options.run(points, hooks, |point| {
        if let (Some(proved), Some(at), false) = (&theorem, by_theorem.get(point), options.limits.any()) {
            check_outlook(&proved.proof, at, &settings(point), hooks)?;
        }
        let program = SizedProgram::with_hooks(source.clone(), &settings(point), limits, hooks)?;
        let analysis = analyze(&program, options.seed)?;
        Ok(Measurement::Program {
            program: Box::new(program),
            summary: Box::new(analysis.summary),
            claims: analysis.claims,
        })
    })?;
    Ok(Found { sweep, theorem: theorem.filter(|_| !by_theorem.is_empty()), by_theorem })
}

impl Options {
    pub fn new(file: Input, vary: Vec<Axis>) -> Self {
        let (settings, sizes, source, accuracy, accept_likely, limits, seed) = Default::default();
        Self {
            file,
            vary,
            settings,
            sizes,
            source,
            accuracy,
            accept_likely,
            limits,
            max_sizes: DEFAULT_MAX_SIZES,
            seed,
        }
    }

    fn validate(&self) -> Result<()> {
        let refused = |name: &'static str, reason: String| {
            Err(Refusal::input(reason).at(Place::Argument(setting(name))))
        };
        self.accuracy.validate()?;
        if !(1..=MOST_MAX_SIZES).contains(&self.max_sizes) {
            return refused("max_sizes", format!("it must be a whole number from 1 to {MOST_MAX_SIZES}"));
        }
        if self.vary.is_empty() {
            return refused("vary", "it must name a size".into());
        }
        let mut names = self.sizes.given();
        names.extend(self.settings.iter().map(|(name, _)| name.as_str()));
        for Axis { name, .. } in &self.vary {
            if names.contains(&name.as_str()) {
                return refused("vary", format!("`{name}` is given twice"));
            }
            names.push(name);
        }
        Ok(())
    }

    fn grid(&self, only: impl Fn(&Axis) -> Option<Vec<i64>>) -> Result<Vec<GridPoint>> {
        grid(&self.vary, self.max_sizes as usize, only)
    }

    fn named(&self, point: &[i64]) -> Vec<(String, Rational)> {
        self.vary.iter().zip(point).map(|(axis, &value)| (axis.name.clone(), value.into())).collect()
    }

    fn run(
        &self,
        points: Vec<GridPoint>,
        hooks: &Hooks,
        measure: impl Fn(&[i64]) -> Result<Measurement<Bounds>>,
    ) -> Result<Sweep> {
        let stage = hooks.stage("sizes", Some(points.len() as u64));
        Sweep::run(self.vary.clone(), points, |point| stage.advance(1).and_then(|()| measure(point)))
    }

    fn numbers(
        &self,
        theorem: Option<&Proved>,
        points: &[GridPoint],
        hooks: &Hooks,
    ) -> Result<BTreeMap<GridPoint, Numbers>> {
        let at = |point: &GridPoint| {
            Some((point.clone(), theorem?.proof.numbers_at(&self.named(point), hooks).ok()?))
        };
        let numbers = points.iter().filter_map(at).collect();
        hooks.check().map(|()| numbers)
    }
}

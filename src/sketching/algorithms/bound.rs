//! An algorithm's bounds: by each method, from the analyser or from a closed form.

use super::checks::{self, Check};
use super::{Algorithm, Decider, Method, Methods, Problem, Side};
use crate::gj::analysis::{Proof, Summary, analyze};
use crate::gj::bounds::{Accuracy, Samples};
use crate::gj::interp::{Limits, SizedProgram};
use crate::numeric::{Natural, Rational};
use crate::refusal::{Refusal, Result};
use crate::sketching::family::Family;
use crate::sketching::power::power_iterations;
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use rayon::prelude::*;

/// The [`Decider::work`] up to which the analyser is tried: a few seconds' worth at most.
const ANALYSER_BUDGET: u64 = 3_000_000;

/// Zeros and shared values spare the analyser much of [`Decider::work`], but not this factor of it.
const MOST_SPARED: u64 = 1000;

/// Each takes some milliseconds.
const MOST_INSTANCES: u64 = 100_000;

/// Where the measures are to come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Source {
    /// The analyser where the size promises that it is quick, and otherwise the closed form
    #[default]
    Auto,
    /// The analyser, until it reaches one of its limits
    Analyser,
    /// The closed form, which holds for any positions of the weights
    ClosedForm,
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub source: Source,
    pub limits: Limits,
    /// How many instances each statement is tried on.
    pub instances: u64,
    pub seed: u64,
}

pub struct MethodBound {
    pub decider: Decider,
    pub summary: Summary,
    pub is_closed_form: bool,
    /// The analyser's work, for a certificate.
    pub proof: Option<Box<(SizedProgram, Proof)>>,
    /// For the power method, how far the proxy loss may lie above the loss. It is at most ε, so the
    /// proxy's pseudo-dimension bounds the ε-fat-shattering dimension of the loss.
    pub proxy_error: Option<Rational>,
    pub pdim_upper: Natural,
    /// The excess risk is that of the loss itself, and so includes any proxy error.
    pub samples: Samples,
}

/// The bounds for one sketch or prolongation.
pub struct SideBound {
    /// The one with the least dimension; the spectral test's if they tie.
    pub best: MethodBound,
    pub other: Option<MethodBound>,
    /// Why a method gave no bound.
    pub refused: Option<(&'static str, Refusal)>,
}

pub struct Bounds {
    /// All that are learned.
    pub parameters: u64,
    /// For multisketch, δ is halved.
    pub accuracy: Accuracy,
    /// For multisketch, the sketch with the larger bound.
    pub side: SideBound,
    pub other_side: Option<SideBound>,
    /// For scw, the largest family that is ε-fat shattered.
    pub lower: Option<Family>,
    pub checks: Vec<Check>,
}

impl SideBound {
    /// The power method comes first.
    pub fn methods(&self) -> Vec<&MethodBound> {
        let mut methods: Vec<_> = std::iter::once(&self.best).chain(&self.other).collect();
        methods.sort_by_key(|bound| bound.proxy_error.is_none());
        methods
    }
}

impl Bounds {
    pub fn best(&self) -> &MethodBound {
        &self.side.best
    }

    /// Enough for each sketch.
    pub fn samples(&self) -> Samples {
        self.other_side
            .iter()
            .fold(self.best().samples.clone(), |ours, other| ours.covering(&other.best.samples))
    }

    pub fn is_contradicted(&self) -> bool {
        self.checks.iter().any(|check| !check.violations.is_empty())
    }

    /// Frees the analyser's graphs.
    pub fn without_proofs(mut self) -> Self {
        for side in std::iter::once(&mut self.side).chain(&mut self.other_side) {
            std::iter::once(&mut side.best).chain(&mut side.other).for_each(|bound| bound.proof = None);
        }
        self
    }
}

/// A method with its proxy error, or why it cannot be used.
struct Attempt {
    name: &'static str,
    planned: Result<(Decider, Option<Rational>)>,
}

pub fn bounds(problem: &Problem, accuracy: &Accuracy, effort: &Effort) -> Result<Bounds> {
    if effort.instances > MOST_INSTANCES {
        let cause =
            format!("--instances is past the limit of {MOST_INSTANCES}; `gjcheck hunt` tries any number");
        return Err(Refusal::limit(cause));
    }
    let accuracy = if problem.sides().len() == 2 { accuracy.with_half_delta() } else { accuracy.clone() };
    let attempts: Vec<Vec<Attempt>> =
        problem.sides().iter().map(|&side| attempts(problem, side, &accuracy.eps)).collect();
    let planned = attempts.iter().flatten().filter_map(|attempt| attempt.planned.as_ref().ok());
    let deciders: Vec<&Decider> =
        planned.map(|(decider, _)| decider).filter(|_| effort.instances > 0).collect();
    let (sides, checks): (Vec<_>, Vec<_>) = rayon::join(
        || attempts.par_iter().map(|attempts| side_bound(attempts, &accuracy, effort)).collect(),
        || deciders.par_iter().map(|decider| checks::run(decider, effort.instances, effort.seed)).collect(),
    );
    let mut sides = sides.into_iter().collect::<Result<Vec<SideBound>>>()?;
    let parameters = sides.iter().map(|side| side.best.summary.parameters).sum();
    sides.sort_by(|a, b| b.best.pdim_upper.cmp(&a.best.pdim_upper));
    let (side, other_side) = (sides.remove(0), sides.pop());
    let lower = match problem.algorithm {
        Algorithm::Scw => Family::largest(problem.sizes, &accuracy.eps, u64::MAX),
        _ => None,
    };
    let checks = checks.into_iter().collect::<Result<Vec<_>>>()?.concat();
    Ok(Bounds { parameters, accuracy, side, other_side, lower, checks })
}

/// There is at least one.
fn attempts(problem: &Problem, side: Side, eps: &Rational) -> Vec<Attempt> {
    let exact =
        |method: Method| Attempt { name: method.name(), planned: Ok((problem.decider(method, side), None)) };
    let power = || {
        let sizes = problem.decider(Method::Spectral, side).sketch_sizes();
        let planned = power_iterations(sizes.d, sizes.k, eps).map(|found| {
            let method = Method::Power { q: found.q, projection: problem.projection };
            (problem.decider(method, side), Some(found.proxy_error))
        });
        Attempt { name: "power", planned }
    };
    match (problem.direct, problem.methods) {
        (Some(method), _) => vec![exact(method)],
        (None, Methods::Power) => vec![power()],
        (None, Methods::Spectral) => vec![exact(Method::Spectral)],
        (None, Methods::All) => vec![power(), exact(Method::Spectral)],
    }
}

fn side_bound(attempts: &[Attempt], accuracy: &Accuracy, effort: &Effort) -> Result<SideBound> {
    let one = |attempt: &Attempt| {
        let bound = attempt
            .planned
            .clone()
            .and_then(|(decider, error)| method_bound(decider, error, accuracy, effort));
        bound.map_err(|error| (attempt.name, error))
    };
    let (mut found, mut refused) = (Vec::new(), None);
    for result in attempts.par_iter().map(one).collect::<Vec<_>>() {
        match result {
            Ok(bound) => found.push(bound),
            Err(limit) if limit.1.is_limit() => refused = Some(limit),
            Err((_, error)) => return Err(error),
        }
    }
    found.sort_by_key(|bound| (bound.pdim_upper.clone(), bound.proxy_error.is_some()));
    match refused {
        Some((_, error)) if found.is_empty() => Err(error),
        _ => Ok(SideBound { best: found.remove(0), other: found.pop(), refused }),
    }
}

fn method_bound(
    decider: Decider,
    proxy_error: Option<Rational>,
    accuracy: &Accuracy,
    effort: &Effort,
) -> Result<MethodBound> {
    let analysed = || {
        let program = decider.program(effort.limits)?;
        analyze(&program, effort.seed)
            .map(|analysis| (analysis.summary, Some(Box::new((program, analysis.proof)))))
    };
    let (summary, proof) = match effort.source {
        Source::Analyser if decider.work() > effort.limits.steps.saturating_mul(MOST_SPARED) => {
            let cause =
                "this size is far past the analyser's limit; raise --max-steps, or use --source closed-form";
            return Err(Refusal::limit(cause));
        }
        Source::Analyser => analysed()?,
        Source::Auto if decider.work() <= ANALYSER_BUDGET => match analysed() {
            Err(refusal) if refusal.is_limit() => (decider.closed_form_summary(), None),
            result => result?,
        },
        Source::Auto | Source::ClosedForm => (decider.closed_form_summary(), None),
    };
    let complexity = summary.complexity();
    let mut samples = complexity.samples(accuracy);
    if let Some(error) = proxy_error.as_ref().filter(|error| **error > 0) {
        samples.excess_risk =
            (samples.excess_risk + f64::rounding_from(error, RoundingMode::Ceiling).0).next_up();
    }
    let (pdim_upper, is_closed_form) = (complexity.pdim_upper(), proof.is_none());
    Ok(MethodBound { decider, summary, is_closed_form, proof, proxy_error, pdim_upper, samples })
}

impl Decider {
    /// In each program, no value has a higher degree than the closed form allows a predicate.
    pub(super) fn closed_form_summary(&self) -> Summary {
        let form = self.closed_form();
        Summary::closed_form(&form.complexity, form.complexity.degree.clone(), form.predicates, self.steps())
    }
}

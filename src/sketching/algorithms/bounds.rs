//! An algorithm's bounds: for each of its losses, by each method.

use super::checks::{self, Check, Trials};
use super::family::Family;
use super::{Algorithm, Counting, LossProgram, Method, MethodBound, Methods, Problem, Reasoning, Side};
use crate::gj::bounds::{Accuracy, Samples};
use crate::gj::interp::Limits;
use crate::hooks::Hooks;
use crate::numeric::Rational;
use crate::refusal::{Refusal, Result, message, setting};
use crate::sketching::closed_form::levels_for_scale;

use crate::sketching::power::power_iterations;
use rayon::prelude::*;

/// Each takes some milliseconds.
const MOST_INSTANCES: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub counting: Counting,
    pub limits: Limits,
    /// How many instances each lemma is tried on.
    pub instances: u64,
    pub seed: u64,
}

/// The bounds for one loss.
pub struct LossBounds {
    /// There is at least one. The programs come first, and of those the power method.
    pub methods: Vec<MethodBound>,
    /// Why a method gave no bound.
    pub refused: Vec<(&'static str, Refusal)>,
    /// For each of multisketch's two sketches, δ is halved.
    pub accuracy: Accuracy,
}

pub struct Bounds {
    pub problem: Problem,
    /// For the loss that is trained. For multisketch, that of the sketch with the larger bound.
    pub side: LossBounds,
    pub other_side: Option<LossBounds>,
    /// For the matrix that multisketch returns.
    pub returned: Option<LossBounds>,
    /// The largest family that is ε-fat shattered.
    pub lower: Option<Family>,
    pub checks: Vec<Check>,
}

impl LossBounds {
    fn least_by<K: Ord>(&self, key: impl Fn(&MethodBound) -> K) -> &MethodBound {
        self.methods
            .iter()
            .fold(&self.methods[0], |least, next| if key(next) < key(least) { next } else { least })
    }

    /// The method with the least dimension. A tie goes to one without a proxy, and then to the analyser.
    pub fn best(&self) -> &MethodBound {
        self.least_by(|bound| {
            (bound.pdim_upper.clone(), bound.reasoning.proxy_error.is_some(), bound.is_closed_form())
        })
    }

    /// The analyser's least dimension.
    pub fn best_analysed(&self) -> Option<&MethodBound> {
        let analysed = self.methods.iter().filter(|bound| !bound.is_closed_form());
        analysed.min_by_key(|bound| (&bound.pdim_upper, bound.reasoning.proxy_error.is_some()))
    }

    /// The method that needs the fewest samples to reach the accuracy.
    pub fn best_for_samples(&self) -> &MethodBound {
        self.least_by(|bound| {
            (!bound.reaches_accuracy(), bound.samples.count.clone(), bound.is_closed_form())
        })
    }
}

impl Bounds {
    pub fn best(&self) -> &MethodBound {
        self.side.best()
    }

    pub fn accuracy(&self) -> &Accuracy {
        &self.side.accuracy
    }

    /// The trained loss of each sketch, or of the prolongation.
    pub fn sides(&self) -> impl Iterator<Item = &LossBounds> {
        std::iter::once(&self.side).chain(&self.other_side)
    }

    /// All that are learned.
    pub fn parameters(&self) -> u64 {
        self.sides().map(|side| side.best().summary.parameters).fold(0, u64::saturating_add)
    }

    /// Enough for each sketch.
    pub fn samples(&self) -> Samples {
        let ours = self.side.best_for_samples().samples.clone();
        self.other_side.iter().fold(ours, |ours, other| ours.covering(&other.best_for_samples().samples))
    }

    pub fn is_contradicted(&self) -> bool {
        self.checks.iter().any(|check| !check.violations.is_empty())
    }

    /// Frees the analyser's graphs.
    pub fn without_proofs(mut self) -> Self {
        for side in std::iter::once(&mut self.side).chain(&mut self.other_side) {
            side.methods.iter_mut().for_each(|bound| bound.proof = None);
        }
        self
    }
}

/// The methods to try on one loss.
struct Plan {
    reasonings: Vec<Reasoning>,
    refused: Vec<(&'static str, Refusal)>,
    accuracy: Accuracy,
}

pub fn bounds(problem: &Problem, accuracy: &Accuracy, effort: &Effort, hooks: &Hooks) -> Result<Bounds> {
    if effort.instances > MOST_INSTANCES {
        let cause = format!(" is past the limit of {MOST_INSTANCES}; `hunt` tries any number");
        return Err(Refusal::limit(message![setting("instances"), cause]));
    }
    let plans = plans(problem, accuracy, effort.counting)?;
    let trials = Trials { instances: effort.instances, seed: effort.seed, hooks };
    let tried: Vec<&Reasoning> =
        plans.iter().flat_map(|plan| &plan.reasonings).filter(|_| trials.instances > 0).collect();
    let try_out = |by: &&Reasoning| checks::run(&by.program, &by.argument, by.is_of_returned, trials);
    let (losses, checks): (Vec<_>, Vec<_>) = rayon::join(
        || plans.par_iter().map(|plan| plan.carried_out(effort, hooks)).collect(),
        || tried.par_iter().map(try_out).collect(),
    );
    let mut sides = losses.into_iter().collect::<Result<Vec<LossBounds>>>()?;
    let returned = sides.pop_if(|last| last.best().reasoning.is_of_returned);
    sides.sort_by(|a, b| b.best().pdim_upper.cmp(&a.best().pdim_upper));
    let (side, other_side) = (sides.remove(0), sides.pop());
    let lower = Family::largest(problem, &accuracy.eps, u64::MAX);
    let checks = checks.into_iter().collect::<Result<Vec<_>>>()?.concat();
    Ok(Bounds { problem: *problem, side, other_side, returned, lower, checks })
}

/// One for each sketch, and then one for the returned matrix if a method applies to it.
fn plans(problem: &Problem, accuracy: &Accuracy, counting: Counting) -> Result<Vec<Plan>> {
    if counting == Counting::Analyser && matches!(problem.methods, Methods::EigenvalueSum | Methods::Inertia)
    {
        let cause = format!(" {} has no program for ", problem.methods);
        return Err(Refusal::input(message![
            setting("method"),
            cause,
            setting("source").to("analyser"),
            " to count"
        ]));
    }
    let by_regions = |exact: Reasoning| {
        let levels = levels_for_scale(problem.sizes.k, &accuracy.eps);
        let both =
            [(Methods::EigenvalueSum, exact.by_one_cut()), (Methods::Inertia, exact.by_inertia(levels))];
        let is_wanted = |method| problem.has(method) && counting != Counting::Analyser;
        both.into_iter().filter(move |(method, _)| is_wanted(*method)).map(|(_, reasoning)| reasoning)
    };
    let is_two_sided = problem.algorithm == Algorithm::Multisketch;
    let mut plans = Vec::new();
    for exact in problem.programs().map(Reasoning::of) {
        let accuracy = if is_two_sided { accuracy.with_half_delta() } else { accuracy.clone() };
        let mut plan = Plan { reasonings: Vec::new(), refused: Vec::new(), accuracy };
        match problem.has(Methods::Power).then(|| by_power(problem, exact.program, &plan.accuracy.eps)) {
            Some(Ok(reasoning)) => plan.reasonings.push(reasoning),
            Some(Err(refusal)) => plan.refused.push(("power", refusal)),
            None => {}
        }
        if problem.has(Methods::Spectral) || !problem.algorithm.has_scw_loss() {
            plan.reasonings.push(exact.clone());
        }
        plan.reasonings.extend(by_regions(exact));
        plans.push(plan);
    }
    let returned = Reasoning { is_of_returned: true, ..Reasoning::of(problem.program(Side::Left)) };
    let reasonings: Vec<Reasoning> = by_regions(returned).filter(|_| is_two_sided).collect();
    plans.extend((!reasonings.is_empty()).then(|| Plan {
        reasonings,
        refused: Vec::new(),
        accuracy: accuracy.clone(),
    }));
    Ok(plans)
}

fn by_power(problem: &Problem, exact: LossProgram, eps: &Rational) -> Result<Reasoning> {
    let found = power_iterations(exact.sketch_sizes().d, exact.sizes.k, eps)?;
    let method = Method::Power { q: found.q, projection: problem.projection };
    Ok(Reasoning { proxy_error: Some(found.proxy_error), ..Reasoning::of(LossProgram { method, ..exact }) })
}

impl Plan {
    /// A method that reaches a limit is left out, unless no other remains.
    fn carried_out(&self, effort: &Effort, hooks: &Hooks) -> Result<LossBounds> {
        let bound = |reasoning| MethodBound::new(reasoning, &self.accuracy, effort, hooks);
        let results: Vec<Result<MethodBound>> = self.reasonings.par_iter().map(bound).collect();
        let (mut methods, mut refused) = (Vec::new(), self.refused.clone());
        for (reasoning, result) in self.reasonings.iter().zip(results) {
            match result {
                Ok(bound) => methods.push(bound),
                Err(limit) if limit.is_limit() => refused.push((reasoning.argument.name(), limit)),
                Err(error) => return Err(error),
            }
        }
        match refused.pop_if(|_| methods.is_empty()) {
            Some((_, limit)) => Err(limit),
            None => Ok(LossBounds { methods, refused, accuracy: self.accuracy.clone() }),
        }
    }
}

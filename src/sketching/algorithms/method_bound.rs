//! The bound that one argument gives, from the analyser or from a closed form.

use super::{Algorithm, Argument, Effort, LossProgram, Method, Positions, Reasoning, Side};
use crate::choice::choices;
use crate::gj::analysis::{CutBound, Fractions, Proof, Summary, examine, prove};
use crate::gj::bounds::{Accuracy, Cuts, Patterns, Samples};
use crate::gj::interp::SizedProgram;
use crate::hooks::Hooks;
use crate::numeric::{Natural, Rational};
use crate::refusal::{Refusal, Result, message, setting};
use crate::sketching::closed_form::Sizes;
use malachite::base::num::arithmetic::traits::{Ceiling, UnsignedAbs};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;

/// The [`LossProgram::work`] up to which the analyser is tried: a few seconds' worth at most.
const ANALYSER_BUDGET: u64 = 3_000_000;

/// Steps to find what the power method's runs reach, unless the analyser was asked for by name. Its runs are long,
/// and no bound rests on them.
const BRIEF_SEARCH: u64 = 1_000_000;

/// Zeros and shared values spare the analyser much of [`LossProgram::work`], but not this factor of it.
const MOST_SPARED: u64 = 1000;

/// The inertia proxy for a sample count has an error of ε over this. Finer levels cost only their logarithm.
const INERTIA_SHARE: u32 = 50;

/// Where a program's measures are to come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counting {
    #[default]
    Auto,
    Analyser,
    ClosedForm,
}

choices!(Counting {
    Auto = "auto": "The analyser where the size promises that it is quick, and otherwise the closed form",
    Analyser = "analyser": "The analyser, until it reaches one of its limits; no method that it cannot check",
    ClosedForm = "closed-form": "The closed forms alone",
});

pub struct MethodBound {
    /// The error of its proxy, if it has one, is small enough for the proxy's pseudo-dimension to bound the
    /// ε-fat-shattering dimension of the loss.
    pub reasoning: Reasoning,
    pub summary: Summary,
    /// `Analyser` or `ClosedForm`.
    pub counted_by: Counting,
    /// The analyser's work, for a certificate.
    pub proof: Option<Box<(SizedProgram, Proof)>>,
    pub cuts: Cuts,
    pub pdim_upper: Natural,
    /// What `samples` rests on. Only inertia's differs from `reasoning`: it has more levels.
    pub sample_reasoning: Reasoning,
    pub sample_patterns: Patterns,
    /// The excess risk is that of the loss itself, and so includes any proxy error.
    pub samples: Samples,
}

impl MethodBound {
    pub(super) fn new(
        reasoning: &Reasoning,
        accuracy: &Accuracy,
        effort: &Effort,
        hooks: &Hooks,
    ) -> Result<Self> {
        let analysis =
            if reasoning.has_program() { analysed(&reasoning.program, effort, hooks)? } else { None };
        let (summary, proof) =
            analysis.map_or_else(|| (reasoning.summary(), None), |(summary, proof)| (summary, Some(proof)));
        let CutBound { cuts, patterns } = summary.overall.clone();
        let pdim_upper = patterns.pdim_upper();
        let (sample_reasoning, sample_patterns) = match reasoning.argument {
            Argument::Inertia { .. } => {
                let levels =
                    Rational::from(reasoning.program.sizes.k) * Rational::from(INERTIA_SHARE) / &accuracy.eps;
                let finer = reasoning.by_inertia(levels.ceiling().unsigned_abs());
                let patterns = finer.closed_form().patterns();
                (finer, patterns)
            }
            _ => (reasoning.clone(), patterns),
        };
        let samples = sample_reasoning.samples(&sample_patterns, accuracy);
        let counted_by = if proof.is_some() { Counting::Analyser } else { Counting::ClosedForm };
        let reasoning = reasoning.clone();
        Ok(Self {
            reasoning,
            summary,
            counted_by,
            proof,
            cuts,
            pdim_upper,
            sample_reasoning,
            sample_patterns,
            samples,
        })
    }

    pub fn name(&self) -> &'static str {
        self.reasoning.argument.name()
    }

    pub fn is_closed_form(&self) -> bool {
        self.counted_by == Counting::ClosedForm
    }

    /// Whether `samples.count` brings the loss itself within ε. The power method's does so only for its proxy.
    pub fn reaches_accuracy(&self) -> bool {
        !self.reasoning.has_program() || self.reasoning.proxy_error.as_ref().is_none_or(|error| *error == 0)
    }

    /// `None` for a butterfly, which has no positions to choose.
    pub fn positions(&self) -> Option<Positions> {
        (self.reasoning.program.algorithm != Algorithm::Butterfly).then(|| match self.counted_by {
            Counting::Analyser => Positions::Cyclic,
            _ if self.reasoning.has_program() => Positions::Any,
            _ => Positions::NoEmptyRow,
        })
    }
}

type Analysed = (Summary, Box<(SizedProgram, Proof)>);

/// `None` where the closed form is to serve.
fn analysed(program: &LossProgram, effort: &Effort, hooks: &Hooks) -> Result<Option<Analysed>> {
    let analysis = || -> Result<Option<Analysed>> {
        let text = program.text(effort.limits, hooks)?;
        let mut for_runs = text.clone();
        let is_power = matches!(program.method, Method::Power { .. });
        if effort.counting == Counting::Auto && is_power {
            for_runs.limits.steps = for_runs.limits.steps.min(BRIEF_SEARCH);
        }
        // A sketch that keeps all of A's rank makes the projector cancel, and then reducing pays.
        let Sizes { n, d, m, .. } = program.sizes;
        let fractions = if is_power && m < n.min(d) { Fractions::Unreduced } else { Fractions::Reduced };
        let analysis = examine(&for_runs, prove(&text)?, fractions, effort.seed)?;
        Ok(Some((analysis.summary, Box::new((text, analysis.proof)))))
    };
    match effort.counting {
        Counting::Analyser if program.work() > effort.limits.steps.saturating_mul(MOST_SPARED) => {
            let help = message![setting("source").to("closed-form"), " has no such limit"];
            Err(Refusal::past(setting("max_steps"), "this size is far past the analyser's limit")
                .with_help(help))
        }
        Counting::Analyser => analysis(),
        Counting::Auto if program.work() <= ANALYSER_BUDGET => match analysis() {
            Err(refusal) if refusal.is_limit() => Ok(None),
            result => result,
        },
        Counting::Auto | Counting::ClosedForm => Ok(None),
    }
}

impl Reasoning {
    /// In each program, no value has a higher degree than the closed form allows a predicate. The steps are those
    /// of a program that decides the same loss: for the returned matrix, at most a spectral test on each side.
    pub(super) fn summary(&self) -> Summary {
        let form = self.closed_form();
        let other_side =
            self.is_of_returned.then(|| LossProgram { side: Side::Right, ..self.program }.steps());
        let steps = self.program.steps() + other_side.unwrap_or_default();
        Summary::closed_form(&form.complexity, form.complexity.degree.clone(), form.predicates.clone(), steps)
            .with_patterns(form.cuts.clone(), form.patterns())
    }

    /// A proxy that is above the loss by at most e adds e to the excess risk, and e to the gap between a mean loss
    /// and its expectation. Inertia's counts leave room for that; the power method's e may take all of ε.
    fn samples(&self, patterns: &Patterns, accuracy: &Accuracy) -> Samples {
        let Some(error) = &self.proxy_error else { return patterns.samples(accuracy) };
        let leaving =
            |room: Rational| patterns.samples(&Accuracy { eps: &accuracy.eps - room, ..accuracy.clone() });
        let mut samples = if self.has_program() {
            patterns.samples(accuracy)
        } else {
            let uniform_count = leaving(error << 1u8).uniform_count;
            Samples { uniform_count, eps: accuracy.eps.clone(), ..leaving(error.clone()) }
        };
        if let Ok(risk) = Rational::try_from(samples.excess_risk) {
            samples.excess_risk = f64::rounding_from(risk + error, RoundingMode::Ceiling).0;
        }
        samples
    }
}

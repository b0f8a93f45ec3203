//! The parts of an analysis in JSON. `sweep` and the five algorithms have them too.

use crate::gj::analysis::{Analysis, Blame, JudgedClaim, Measured, Reading, SourceLine, Summary};
use crate::gj::bounds::{Accuracy, Cuts, Samples};
use crate::gj::interp::SizedProgram;
use crate::io::json::point_json;
use crate::jobs::prove::Proved;
use crate::numeric::{Natural, Rational, serial};
use serde::Serialize;

const PREDICATES_WRITTEN_OUT: usize = 3;

/// The measures of a program, and the bounds that follow.
#[derive(Clone, Debug, Serialize)]
pub struct AnalysisKeys {
    /// All that are declared.
    pub parameters: u64,
    /// Those that a predicate may depend on.
    pub tested_parameters: u64,
    pub degree: MeasureKeys,
    pub predicate_degree: MeasureKeys,
    pub predicates: MeasureKeys,
    #[serde(serialize_with = "serial::count")]
    pub polynomials: Natural,
    pub cuts: Cuts,
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper: Natural,
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper_likely: Natural,
    pub failure_probability: f64,
    /// It is only for predicates that are rational in the parameters.
    pub classic: Option<ClassicKeys>,
    /// It is only for those that are not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<FormulaKeys>,
    pub samples: SampleKeys,
    pub per_instance: PerInstanceKeys,
    pub assumptions: Vec<String>,
    pub restrictions: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MeasureKeys {
    #[serde(serialize_with = "serial::count")]
    pub lower: Natural,
    #[serde(serialize_with = "serial::count")]
    pub likely: Natural,
    #[serde(serialize_with = "serial::count")]
    pub upper: Natural,
}

/// How the listing bounds predicates that hold roots, exponentials, logarithms or eigenvalues of parameters.
#[derive(Clone, Debug, Serialize)]
pub struct FormulaKeys {
    #[serde(flatten)]
    pub reading: Reading,
    pub cites: &'static str,
}

/// Goldberg and Jerrum's bound.
#[derive(Clone, Debug, Serialize)]
pub struct ClassicKeys {
    #[serde(serialize_with = "serial::count")]
    pub steps: Natural,
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper: Natural,
}

#[derive(Clone, Debug, Serialize)]
pub struct SampleKeys {
    #[serde(flatten)]
    pub samples: Samples,
    /// Lines that may tie parameters to inputs. The counts are false if one does.
    pub unchecked: Vec<SourceLine>,
}

/// The worst single instance. Reports lead with its bounds.
#[derive(Clone, Debug, Serialize)]
pub struct PerInstanceKeys {
    #[serde(serialize_with = "serial::count")]
    pub predicates: Natural,
    #[serde(serialize_with = "serial::count")]
    pub polynomials: Natural,
    pub cuts: Cuts,
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper: Natural,
    pub samples: SampleKeys,
}

impl PerInstanceKeys {
    /// Takes the theorem's dimension if that is less, and then also its sample counts if they are.
    pub fn take_if_lesser(&mut self, theorem: &Proved) -> bool {
        let is_lesser = theorem.proof.at.pdim_upper < self.pdim_upper;
        if is_lesser {
            self.pdim_upper.clone_from(&theorem.proof.at.pdim_upper);
            if let Some(keys) =
                theorem.samples.as_ref().filter(|keys| keys.samples.count < self.samples.samples.count)
            {
                self.samples.samples = keys.samples.clone();
            }
        }
        is_lesser
    }
}

impl From<&Measured> for MeasureKeys {
    fn from(Measured { lower, likely, upper }: &Measured) -> Self {
        Self { lower: lower.0.clone(), likely: likely.0.clone(), upper: upper.0.clone() }
    }
}

impl AnalysisKeys {
    pub fn new(summary: &Summary, accuracy: &Accuracy) -> Self {
        let (overall, worst) = (&summary.overall, &summary.per_instance);
        let bounds = |patterns: &crate::gj::bounds::Patterns| {
            let samples =
                SampleKeys { samples: patterns.samples(accuracy), unchecked: summary.hazards.ties.clone() };
            (patterns.pdim_upper(), samples)
        };
        let (pdim_upper, samples) = bounds(&overall.patterns);
        let (worst_pdim_upper, worst_samples) = if worst.bound == *overall {
            (pdim_upper.clone(), samples.clone())
        } else {
            bounds(summary.patterns())
        };
        Self {
            parameters: summary.parameters,
            tested_parameters: summary.space.parameters,
            degree: (&summary.degree).into(),
            predicate_degree: (&summary.predicate_degree).into(),
            predicates: (&summary.predicates).into(),
            polynomials: summary.polynomials.clone(),
            cuts: overall.cuts.clone(),
            pdim_upper,
            pdim_upper_likely: summary.likely_pdim_upper().0,
            failure_probability: summary.failure_probability,
            classic: (summary.classic_pdim_upper())
                .map(|pdim_upper| ClassicKeys { steps: summary.steps.clone(), pdim_upper }),
            formula: (summary.space.reading.clone())
                .map(|reading| FormulaKeys { cites: reading.formula.source(), reading }),
            samples,
            per_instance: PerInstanceKeys {
                predicates: worst.predicates.clone(),
                polynomials: worst.polynomials.clone(),
                cuts: worst.bound.cuts.clone(),
                pdim_upper: worst_pdim_upper,
                samples: worst_samples,
            },
            assumptions: summary.assumptions.clone(),
            restrictions: summary.restrictions.clone(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ClaimKeys {
    pub line: usize,
    pub per_instance: bool,
    pub measure: &'static str,
    #[serde(serialize_with = "serial::exact")]
    pub bound: Rational,
    pub verdict: &'static str,
    /// Each is an object that `run` takes as its values.
    pub witnesses: Vec<serde_json::Value>,
}

impl ClaimKeys {
    pub fn of(program: &SizedProgram, claims: &[JudgedClaim]) -> Vec<Self> {
        let one = |JudgedClaim { claim, verdict, witnesses, .. }: &JudgedClaim| Self {
            line: claim.line,
            per_instance: claim.per_instance,
            measure: claim.measure.name(),
            bound: claim.bound.clone(),
            verdict: verdict.name(),
            witnesses: witnesses.iter().map(|point| point_json(program, point)).collect(),
        };
        claims.iter().map(one).collect()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct BlameKeys {
    pub line: usize,
    #[serde(serialize_with = "serial::count")]
    pub degree: Natural,
    #[serde(serialize_with = "serial::count")]
    pub predicate_degree: Natural,
    pub predicates: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub examples: Option<Vec<String>>,
}

impl BlameKeys {
    /// With `explain`, each line has a few of its predicates written out.
    pub fn of(program: &SizedProgram, analysis: &Analysis, explain: bool) -> Vec<Self> {
        let one = |Blame { line, degree, predicate_degree, predicates }: Blame| Self {
            line,
            degree,
            predicate_degree,
            predicates,
            examples: explain.then(|| examples(program, analysis, line)),
        };
        analysis.summary.blame.iter().cloned().map(one).collect()
    }
}

/// The first few predicates of a line.
pub fn examples(program: &SizedProgram, Analysis { proof, .. }: &Analysis, line: usize) -> Vec<String> {
    let speller = proof.speller(program);
    let first = proof.census.predicates_on(line).take(PREDICATES_WRITTEN_OUT);
    first.map(|predicate| speller.product(predicate)).collect()
}

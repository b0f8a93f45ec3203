//! The JSON object of an algorithm's bounds. docs/reference/algorithms.md lists its keys.

use crate::gj::bounds::{Accuracy, Samples};
use crate::jobs::analyze::AnalysisKeys;
use crate::numeric::serial::Named;
use crate::numeric::{Matrix, Natural, Rational, serial};
use crate::refusal::Setting;
use crate::sketching::algorithms::checks::{Check, Instance};
use crate::sketching::algorithms::{
    Algorithm, Argument, Bounds, Counting, LossBounds, Method, MethodBound, Side,
};
use rayon::prelude::*;
use serde::Serialize;

const RETURNED_LOSS: &str = "‖A − [(AR)(AR)† A (SA)†(SA)]_k‖² / ‖A‖²";

/// The loss that is trained.
pub fn loss(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Scw | Algorithm::Butterfly => "‖A − [A(SA)†(SA)]_k‖² / ‖A‖²",
        Algorithm::Multisketch => {
            "each sketch's own SCW loss, on A for S and on Aᵀ for R, and not that of the returned matrix"
        }
        Algorithm::Fewshot => "the surrogate ‖U_kᵀSᵀSU − [I_k 0]‖², and not SCW's loss",
        Algorithm::Amg => "‖Ax − b‖² after q two-grid cycles, where A has no zero on its diagonal",
    }
}

#[derive(Serialize)]
pub(super) struct AlgorithmKeys<'b> {
    algorithm: Algorithm,
    sizes: Named<'static, u64>,
    parameters: u64,
    loss: &'static str,
    #[serde(flatten)]
    bound: LossKeys<'b>,
    fat_lower: u64,
    checks: Vec<CheckKeys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_sketch: Option<LossKeys<'b>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    returned: Option<ReturnedKeys<'b>>,
}

impl<'b> AlgorithmKeys<'b> {
    pub(super) fn new(bounds: &'b Bounds) -> Self {
        let algorithm = bounds.problem.algorithm();
        let returned = |bounds: &'b LossBounds| ReturnedKeys {
            parameters: bounds.best().summary.parameters,
            loss: RETURNED_LOSS,
            bound: LossKeys::new(bounds),
        };
        Self {
            algorithm,
            sizes: Named(bounds.problem.program(Side::Left).named_sizes()),
            parameters: bounds.parameters(),
            loss: loss(algorithm),
            bound: LossKeys { samples: bounds.samples(), ..LossKeys::new(&bounds.side) },
            fat_lower: bounds.lower.map_or(0, |family| family.count),
            checks: bounds.checks.iter().map(CheckKeys::new).collect(),
            other_sketch: bounds.other_side.as_ref().map(LossKeys::new),
            returned: bounds.returned.as_ref().map(returned),
        }
    }
}

#[derive(Serialize)]
struct ReturnedKeys<'b> {
    parameters: u64,
    loss: &'static str,
    #[serde(flatten)]
    bound: LossKeys<'b>,
}

#[derive(Serialize)]
struct LossKeys<'b> {
    #[serde(skip_serializing_if = "Option::is_none")]
    sketch: Option<&'static str>,
    #[serde(serialize_with = "serial::count")]
    fat_upper: &'b Natural,
    method: &'static str,
    samples: Samples,
    samples_method: &'static str,
    methods: Named<'static, MethodKeys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<Named<'static, String>>,
}

impl<'b> LossKeys<'b> {
    fn new(bounds: &'b LossBounds) -> Self {
        let (best, for_samples) = (bounds.best(), bounds.best_for_samples());
        let program = &best.reasoning.program;
        let is_one_of_two = program.algorithm == Algorithm::Multisketch && !best.reasoning.is_of_returned;
        let entry = |bound: &'b MethodBound| (bound.name(), MethodKeys::new(bound, &bounds.accuracy));
        let refused = bounds.refused.iter().map(|(name, refusal)| (*name, refusal.spelt(Setting::flag)));
        Self {
            sketch: is_one_of_two.then(|| program.side.sketch_name()),
            fat_upper: &best.pdim_upper,
            method: best.name(),
            samples: for_samples.samples.clone(),
            samples_method: for_samples.name(),
            methods: Named(bounds.methods.par_iter().map(entry).collect()),
            refused: (!bounds.refused.is_empty()).then(|| Named(refused.collect())),
        }
    }
}

/// The analysis keys of one method, and where they come from.
#[derive(Serialize)]
pub struct MethodKeys {
    #[serde(flatten)]
    pub analysis: AnalysisKeys,
    source: Counting,
    #[serde(skip_serializing_if = "Option::is_none")]
    q: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serial::optional_count")]
    levels: Option<Natural>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serial::optional_count")]
    sample_levels: Option<Natural>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proxy_error: Option<String>,
}

impl MethodKeys {
    pub fn new(bound: &MethodBound, accuracy: &Accuracy) -> Self {
        let mut analysis = AnalysisKeys::new(&bound.summary, accuracy);
        analysis.samples.samples = bound.samples.clone();
        Self {
            analysis,
            source: bound.counted_by,
            q: if let Argument::Program(Method::Power { q, .. }) = bound.reasoning.argument {
                Some(q)
            } else {
                None
            },
            levels: bound.reasoning.argument.levels().cloned(),
            sample_levels: bound.sample_reasoning.argument.levels().cloned(),
            proxy_error: bound.reasoning.proxy_error.as_ref().map(Rational::to_string),
        }
    }
}

#[derive(Serialize)]
struct CheckKeys {
    name: &'static str,
    instances: u64,
    violations: usize,
    sizes: Named<'static, u64>,
    counterexample: Option<Named<'static, Vec<Vec<String>>>>,
}

impl CheckKeys {
    fn new(check: &Check) -> Self {
        let rows = |matrix: &Matrix<Rational>| {
            (0..matrix.rows()).map(|i| matrix.row(i).iter().map(Rational::to_string).collect()).collect()
        };
        let parts = |Instance { weights, matrix, vectors }: &Instance| {
            Named(vec![("weights", rows(weights)), ("matrix", rows(matrix)), ("vectors", rows(vectors))])
        };
        Self {
            name: check.name(),
            instances: check.instances,
            violations: check.violations.len(),
            sizes: Named(check.program.named_sizes()),
            counterexample: check.violations.first().map(parts),
        }
    }
}

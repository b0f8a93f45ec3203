//! What the closed forms promise for a training set of the size at hand.
//!
//! They hold for any positions of the non-zeros, and those are drawn without looking at the data.

use super::{Algorithm, Settings, SketchKind};
use crate::gj::bounds::{Accuracy, Complexity, Samples};
use crate::numeric::Natural;
use crate::refusal::{Refusal, Result};
use crate::sketching::closed_form;

/// For multisketch, each figure but `parameters` is that of the sketch with more parameters, at δ/2.
pub struct Guarantee {
    pub parameters: u64,
    pub complexity: Complexity,
    pub pdim_upper: Natural,
    pub accuracy: Accuracy,
    /// What it would take to reach the accuracy.
    pub needed: Samples,
    /// 2u for the training set. Half of it bounds the gap between any training loss and its expectation.
    pub excess_risk: f64,
}

impl Guarantee {
    pub(super) fn new(
        settings: &Settings,
        (n, d): (usize, usize),
        count: usize,
        accuracy: &Accuracy,
    ) -> Result<Self> {
        let (form, accuracy) = match settings.algorithm {
            Algorithm::Multigrid(cycles) => {
                let [n, m, sparsity] = [n, settings.m, settings.sparsity].map(|size| size as u64);
                (closed_form::amg(n, m, sparsity, cycles.q), accuracy.clone())
            }
            Algorithm::Sketch { kind, k, .. } => {
                if kind != SketchKind::Fewshot && (accuracy.low > 0 || accuracy.high < 1) {
                    return Err(Refusal::input(
                        "--range must include 0..1, where this algorithm's loss lies",
                    ));
                }
                let sizes = settings.sizes((n, d), k);
                match kind {
                    SketchKind::Ivy => (closed_form::spectral(&sizes), accuracy.clone()),
                    SketchKind::Butterfly => {
                        (closed_form::butterfly(&sizes, closed_form::spectral(&sizes)), accuracy.clone())
                    }
                    SketchKind::Fewshot => (closed_form::fewshot(&sizes), accuracy.clone()),
                    SketchKind::Multisketch => (
                        closed_form::spectral(&settings.sizes((n.max(d), n.min(d)), k)),
                        accuracy.with_half_delta(),
                    ),
                }
            }
        };
        let other_sketch =
            if settings.is(SketchKind::Multisketch) { n.min(d) * settings.sparsity } else { 0 };
        Ok(Self {
            parameters: form.complexity.parameters + other_sketch as u64,
            pdim_upper: form.complexity.pdim_upper(),
            needed: form.complexity.samples(&accuracy),
            excess_risk: form.complexity.by_cuts().uniform_excess_risk(&count.into(), &accuracy),
            complexity: form.complexity,
            accuracy,
        })
    }

    /// No two losses in the range differ by more than its width anyway.
    pub fn is_vacuous(&self) -> bool {
        self.excess_risk >= self.accuracy.width()
    }
}

//! What was learned and what is guaranteed, as JSON and as text.

use super::digits::rounded_up;
use crate::io::json;
use crate::sketching::learn::{Algorithm, Curve, Guarantee, Learned, Plan, SketchKind, UNLEARNED_DRAWS};
use serde_json::{Value, json};
use std::path::Path;

pub struct Learning<'a> {
    pub plan: &'a Plan,
    pub learned: &'a Learned,
    pub guarantee: &'a Guarantee,
    /// The files written: the sketch or prolongation, and then any right sketch.
    pub saved: &'a [&'a Path],
}

impl Learning<'_> {
    pub fn test_excess(&self) -> f64 {
        self.learned.test_loss - self.learned.optimal_loss
    }

    pub fn oblivious_excess(&self) -> f64 {
        self.learned.oblivious_loss - self.learned.optimal_loss
    }

    pub fn json(&self) -> Value {
        let Self { plan, learned, guarantee, .. } = self;
        let curve = |curve: &Curve| json!({ "training": curve.training, "held_out": curve.held_out, "kept": curve.kept });
        json!({
            "test_excess": self.test_excess(),
            "oblivious_excess": self.oblivious_excess(),
            "test_loss": learned.test_loss,
            "oblivious_loss": learned.oblivious_loss,
            "optimal_loss": learned.optimal_loss,
            "matrices": { "training": plan.training_count(), "held_out": plan.held_out_count() },
            "parameters": guarantee.parameters,
            "samples": super::analysis::samples_json(&guarantee.needed, &guarantee.accuracy),
            "guarantee": {
                "pdim_upper": json::count(&guarantee.pdim_upper),
                "excess_risk": guarantee.excess_risk,
                "vacuous": guarantee.is_vacuous(),
                "loss": self.bounded_loss(),
            },
            "curves": learned.curves.iter().map(curve).collect::<Value>(),
        })
    }

    pub fn text(&self) -> String {
        [self.results(), self.guarantee_text(), self.files()].join("\n")
    }

    fn results(&self) -> String {
        let learned = self.learned;
        format!(
            "Mean over the {} matrices held out:\n\
             \x20             loss        above optimal\n\
             \x20 learned     {:<11.4e} {:.4e}\n\
             \x20 unlearned   {:<11.4e} {:.4e}\n\
             \x20 optimal     {:.4e}\n\n{}",
            self.plan.held_out_count(),
            learned.test_loss,
            self.test_excess(),
            learned.oblivious_loss,
            self.oblivious_excess(),
            learned.optimal_loss,
            self.setup(),
        )
    }

    /// What was measured, and what was trained.
    pub(super) fn setup(&self) -> String {
        let plan = self.plan;
        let (m, (n, d)) = (plan.settings.m, plan.shape);
        let (loss, unlearned) = match plan.settings.algorithm {
            Algorithm::Multigrid(cycles) => (
                format!(
                    "‖Ax − b‖² after q = {} two-grid cycles from x = 0, for a random b of unit length",
                    cycles.q
                ),
                "plain aggregation".into(),
            ),
            Algorithm::Sketch { k, safeguard, .. } => {
                let guarded = if safeguard {
                    format!("; the learned sketch has {} with its safeguard", 2 * m)
                } else {
                    String::new()
                };
                (
                    format!("‖A − X‖² / ‖A‖² for the returned X of rank {k}"),
                    format!("the mean of {UNLEARNED_DRAWS} draws of CountSketch with {m} rows{guarded}"),
                )
            }
        };
        format!(
            "The loss is {loss}.\n\
             Unlearned is {unlearned}.\n\
             {} weights were trained for {} epochs on the other {} matrices, each {n} × {d}.\n",
            self.guarantee.parameters,
            plan.schedule.epochs,
            plan.training_count(),
        )
    }

    /// The loss that the guarantee speaks of.
    pub fn bounded_loss(&self) -> String {
        let clipped =
            format!("clipped to [{}, {}]", self.guarantee.accuracy.low, self.guarantee.accuracy.high);
        match self.plan.settings.algorithm {
            Algorithm::Multigrid(_) => format!("the squared residual, {clipped}"),
            Algorithm::Sketch { kind: SketchKind::Fewshot, .. } => {
                format!("the surrogate, {clipped}, not the approximation's loss")
            }
            Algorithm::Sketch { kind: SketchKind::Multisketch, .. } => {
                "each sketch's own loss, not that of the returned matrix".into()
            }
            Algorithm::Sketch { safeguard: true, .. } => {
                "the approximation's loss without the safeguard, which cannot raise it".into()
            }
            Algorithm::Sketch { .. } => "the approximation's loss".into(),
        }
    }

    pub(super) fn guarantee_text(&self) -> String {
        let Guarantee { pdim_upper, accuracy, needed, excess_risk, .. } = self.guarantee;
        let (count, risk) = (self.plan.training_count(), rounded_up(*excess_risk));
        let verdict = if self.guarantee.is_vacuous() {
            format!(
                "Guarantee for {count} samples: vacuous. It allows an excess risk of {risk}, in a range {} wide.",
                accuracy.width()
            )
        } else {
            format!(
                "Guarantee for {count} samples: the expected loss is within {} of the training loss.\n\
                 The best weights on the sample have an excess risk of at most {risk}; training may miss them.",
                rounded_up(excess_risk / 2.0)
            )
        };
        let each = if self.plan.settings.is(SketchKind::Multisketch) { " for each sketch" } else { "" };
        format!(
            "{verdict}\n\
             For an excess risk of {}, {} samples suffice. The pseudo-dimension is at most {pdim_upper} (closed form).\n\
             This is for {}.\n\
             It assumes independent draws from one distribution, and fails with probability at most {}{each}.\n",
            accuracy.eps,
            needed.count,
            self.bounded_loss(),
            accuracy.delta,
        )
    }

    fn files(&self) -> String {
        let first = if matches!(self.plan.settings.algorithm, Algorithm::Multigrid(_)) {
            "prolongation"
        } else {
            "sketch"
        };
        let line = |(what, path): (&str, &&Path)| format!("The {what} is in {}.\n", path.display());
        [first, "right sketch"].into_iter().zip(self.saved).map(line).collect()
    }
}

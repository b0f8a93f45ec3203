//! The answer for a program that is too large to list: its theorem, at its sizes.

use super::{Options, SampleKeys};
use crate::gj::analysis::Verdict;
use crate::hooks::Hooks;
use crate::jobs::prove::Proved;
use crate::jobs::{Outcome, Status};
use crate::numeric::{Natural, serial};
use crate::refusal::{Message, Refusal, Result};
use serde::Serialize;

#[derive(Serialize)]
pub struct Unlisted {
    /// All that are declared.
    #[serde(serialize_with = "serial::count")]
    pub parameters: Natural,
    #[serde(flatten)]
    bounds: BoundKeys,
    per_instance: PerInstanceKeys,
    claims: Vec<ClaimKeys>,
    pub theorem: Proved,
    /// Why there is no listing.
    #[serde(skip)]
    pub obstacle: Message,
}

#[derive(Clone, Serialize)]
struct BoundKeys {
    #[serde(serialize_with = "serial::count")]
    pdim_upper: Natural,
    samples: Option<SampleKeys>,
}

#[derive(Serialize)]
struct PerInstanceKeys {
    #[serde(serialize_with = "serial::optional_count")]
    predicates: Option<Natural>,
    #[serde(flatten)]
    bounds: BoundKeys,
}

#[derive(Serialize)]
struct ClaimKeys {
    line: usize,
    measure: &'static str,
    verdict: &'static str,
}

impl Unlisted {
    pub(super) fn new(
        mut theorem: Proved,
        obstacle: &Refusal,
        options: &Options,
        hooks: &Hooks,
    ) -> Result<Self> {
        theorem.publish(options.certificate.as_deref(), options.program.file.place(), hooks)?;
        let at = &theorem.proof.at;
        let has_no_zero = at.sizes.values().all(|size| *size > 0);
        let claims = theorem.proof.theorem.claims.iter().map(|claim| {
            let verdict = if claim.is_proved && has_no_zero { Verdict::Proved } else { Verdict::Open };
            ClaimKeys { line: claim.line, measure: claim.measure.name(), verdict: verdict.name() }
        });
        let bounds = BoundKeys { pdim_upper: at.pdim_upper.clone(), samples: theorem.samples.clone() };
        Ok(Self {
            parameters: at.declared_parameters.as_ref().unwrap_or(&at.parameters).clone(),
            per_instance: PerInstanceKeys { predicates: at.predicates.clone(), bounds: bounds.clone() },
            bounds,
            claims: claims.collect(),
            obstacle: obstacle.remark().reason.clone(),
            theorem,
        })
    }
}

impl Outcome for Unlisted {
    fn status(&self) -> Status {
        let is_proved = |claim: &ClaimKeys| claim.verdict == Verdict::Proved.name();
        if self.claims.iter().all(is_proved) { Status::Done } else { Status::Undecided }
    }
}

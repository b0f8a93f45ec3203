//! The bound that holds for all parameters at once, from the theorem for all sizes.

use super::Options;
use super::result::{Counts, Uniform, UniformBound};
use crate::gj::bounds::Accuracy;
use crate::gj::sizes::{Request, prove};
use crate::hooks::Hooks;
use crate::refusal::{Kind, Remark, Result};

/// For `count` training instances. A program that has no such theorem is still tuned.
pub fn bound(options: &Options, count: usize, failed: Counts, hooks: &Hooks) -> Result<Uniform> {
    let missing = |unavailable: Remark| Ok(Uniform::Missing { unavailable });
    if failed.training + failed.held_out > 0 {
        return missing(Remark::new("it needs every run to finish"));
    }
    let program = &options.program;
    let request = Request::of_settings(&program.settings, program.limits.limits()?);
    let proof = match prove(&program.source()?, &request, hooks) {
        Ok(proof) => proof,
        Err(refusal) if refusal.kind() == Kind::Cancelled => return Err(refusal),
        Err(refusal) => return missing(refusal.remark().clone()),
    };
    let Some(patterns) = proof.at.patterns() else {
        return missing(Remark::new("the theorem's counts are too large at these sizes"));
    };
    let accuracy = Accuracy { samples: Some(count as u64), ..options.accuracy.clone() };
    let samples = patterns.samples(&accuracy);
    Ok(Uniform::Bound(Box::new(UniformBound {
        pdim_upper: proof.at.pdim_upper.clone(),
        excess_risk: samples.excess_risk,
        deviation: patterns.uniform_excess_risk(&count.into(), &accuracy) / 2.0,
        vacuous: samples.excess_risk >= accuracy.width(),
        samples,
        hazards: proof.hazards.clone(),
    })))
}

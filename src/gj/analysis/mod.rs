//! Measures a program over all its paths at once.
//!
//! [`prove`] gives the upper bounds, by exact rules alone. [`analyze`] adds the likely values, the
//! witnessed lower bounds and the verdicts on claims.

mod census;
mod estimate;
mod explore;
mod facts;
mod instances;
mod interpolation;
mod merge;
mod paths;
mod proof;
mod sampling;
mod sets;
mod summary;
mod symbolic;
#[cfg(test)]
mod tests;
mod trace;
mod witness;

pub use paths::PathStep;
pub use proof::{Proof, prove};
pub use sets::{Origin, Scalar};
pub use summary::{Blame, Likely, Measured, Summary, Witnessed};

use crate::gj::graph::ProductId;
use crate::gj::interp::{Claim, Point, SizedProgram};
use crate::gj::lang::Measure;
use crate::numeric::{Natural, seeded};
use crate::refusal::Result;
use estimate::Estimator;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The proven bound meets the claim.
    Proved,
    /// Only the likely value meets it.
    Likely,
    /// Nothing meets it, and no point was found that breaks it.
    Open,
    /// Exact runs break it.
    Refuted,
}

#[derive(Clone, Debug)]
pub struct JudgedClaim {
    pub claim: Claim,
    pub verdict: Verdict,
    /// For a refuted claim, the points whose runs break it between them.
    pub witnesses: Vec<Point>,
}

pub struct Analysis {
    pub summary: Summary,
    pub claims: Vec<JudgedClaim>,
    pub proof: Proof,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Proved => "proved",
            Verdict::Likely => "likely",
            Verdict::Open => "open",
            Verdict::Refuted => "refuted",
        }
    }

    fn of(claim: &Claim, Measured { lower, likely, upper }: &Measured) -> Self {
        match &claim.bound {
            bound if upper.0 <= *bound => Verdict::Proved,
            bound if lower.0 > *bound => Verdict::Refuted,
            bound if likely.0 <= *bound => Verdict::Likely,
            _ => Verdict::Open,
        }
    }
}

pub fn analyze(program: &SizedProgram, seed: u64) -> Result<Analysis> {
    let mut proof = prove(program)?;
    // The text is part of the seed, so that no program is written against one fixed prime.
    let mut random = seeded(seed, FxBuildHasher.hash_one(&program.program.source.text));
    let found = witness::search(program, &mut proof, &mut random);

    let mut estimator = Estimator::new(&proof.graph, &mut random);
    let predicates: Vec<ProductId> = proof.census.predicates().collect();
    let (likely_count, likely_polynomials) = estimator.likely_count(&predicates);
    let likely_predicate_degree = estimator.likely_degree(predicates, 0u8.into());
    let distinct = estimator.surely_distinct(&found.predicates.keys().copied().collect::<Vec<_>>());
    let steepest_predicate = estimator.surely_steepest(found.predicates.keys().copied().collect(), None);
    let likely_degree =
        estimator.likely_degree(proof.census.results().collect(), likely_predicate_degree.clone());
    let steepest = estimator.surely_steepest(found.results.keys().copied().collect(), steepest_predicate);

    let mut summary = proof.summary(program);
    let degree_of =
        |steepest: Option<(ProductId, usize)>| Natural::from(steepest.map_or(0, |(_, degree)| degree));
    for (measured, lower, likely) in [
        (&mut summary.degree, degree_of(steepest), likely_degree),
        (&mut summary.predicate_degree, degree_of(steepest_predicate), likely_predicate_degree),
        (&mut summary.predicates, distinct.len().into(), likely_count.into()),
    ] {
        (measured.lower, measured.likely) = (Witnessed(lower), Likely(likely));
    }
    summary.likely_polynomials = Likely(likely_polynomials.into());
    summary.failure_probability = estimator.failure_probability();
    summary.some_run_finished = Some(!found.points.is_empty());

    let judge = |claim: &Claim| {
        let verdict = Verdict::of(claim, summary.measure(claim.measure));
        let products: Vec<ProductId> = match claim.measure {
            _ if verdict != Verdict::Refuted => Vec::new(),
            Measure::Degree => steepest.iter().map(|found| found.0).collect(),
            Measure::PredicateDegree => steepest_predicate.iter().map(|found| found.0).collect(),
            Measure::Predicates => distinct
                .iter()
                .zip(0u64..)
                .take_while(|(_, before)| claim.bound >= *before)
                .map(|(&p, _)| p)
                .collect(),
        };
        JudgedClaim { claim: claim.clone(), verdict, witnesses: found.points_of(&products) }
    };
    let claims = program.claims.iter().map(judge).collect();
    Ok(Analysis { summary, claims, proof })
}

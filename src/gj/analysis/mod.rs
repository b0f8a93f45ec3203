//! Measures a program over all its paths at once.
//!
//! [`prove`] gives the upper bounds, by exact rules alone. [`analyze`] adds the likely values, the
//! witnessed lower bounds and the verdicts on claims.

mod calls;
mod census;
mod cuts;
mod estimate;
mod explore;
mod facts;
mod hazards;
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

pub use calls::{Change, Formula, Reading, Rewrite};
pub use cuts::{CutBound, finite_domains};
pub use hazards::{Hazards, SourceLine};
pub use paths::PathStep;
pub use proof::{Proof, prove};
pub use sampling::fresh_point;
pub use sets::{Origin, Scalar};
pub use summary::{Blame, Likely, Measured, Summary, Witnessed};
pub use trace::Fractions;

use crate::gj::graph::{Holds, ProductId};
use crate::gj::interp::{Claim, Point, SizedProgram};
use crate::gj::lang::Measure;
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Natural, seeded};
use crate::refusal::Result;
use estimate::Estimator;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use witness::Found;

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
    /// What is known of the measure that it bounds.
    pub measured: Measured,
    /// Whether it bounds the degree of a value that holds a call on parameters, and so has none.
    pub is_of_no_degree: bool,
    /// For a refuted claim, the points whose runs break it between them.
    pub witnesses: Vec<Point>,
}

pub struct Analysis {
    pub summary: Summary,
    pub claims: Vec<JudgedClaim>,
    pub proof: Proof,
    /// The least and the greatest loss that a run returned, if the program returns a scalar.
    pub losses: Option<[Enclosure; 2]>,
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
    examine(program, prove(program)?, Fractions::Reduced, seed)
}

/// Adds to a proof what runs and random points show.
pub fn examine(
    program: &SizedProgram,
    mut proof: Proof,
    fractions: Fractions,
    seed: u64,
) -> Result<Analysis> {
    // The text is part of the seed, so that no program is written against one fixed prime.
    let mut random = seeded(seed, FxBuildHasher.hash_one(&program.program.source.text));
    let found = witness::search(program, &mut proof, fractions, &mut random)?;
    let mut estimator = Estimator::new(&proof.graph, &mut random);
    let mut summary = proof.summary(program);
    let reached = estimate(&mut summary, &proof, &found, &mut estimator, program.limits.steps);
    program.hooks.check()?;
    let mut judge = |claim: &Claim| {
        if claim.per_instance {
            return judge_per_instance(claim, &summary, &found, &mut estimator);
        }
        let products = match claim.measure {
            Measure::Degree => reached.steepest.as_slice(),
            Measure::PredicateDegree => reached.steepest_predicate.as_slice(),
            Measure::Predicates => enough_to_break(claim, &reached.distinct),
        };
        let judged =
            JudgedClaim::new(claim, summary.measure(claim.measure).clone(), || found.points_of(products));
        if judged.verdict != Verdict::Refuted && has_no_degree(claim.measure, &proof) {
            return JudgedClaim { verdict: Verdict::Open, is_of_no_degree: true, ..judged };
        }
        judged
    };
    let claims = program.claims.iter().map(&mut judge).collect();
    Ok(Analysis { summary, claims, proof, losses: found.losses })
}

fn has_no_degree(measure: Measure, Proof { census, graph, .. }: &Proof) -> bool {
    let has_node = |product: ProductId| graph.holds(product) == Holds::CallsOnParameters;
    match measure {
        Measure::Degree => census.results().chain(census.predicates()).any(has_node),
        Measure::PredicateDegree => census.predicates().any(has_node),
        Measure::Predicates => false,
    }
}

/// The products that the witnessed values rest on.
struct Reached {
    steepest: Option<ProductId>,
    steepest_predicate: Option<ProductId>,
    distinct: Vec<ProductId>,
}

/// Enters the likely and the witnessed values in `summary`.
fn estimate(
    summary: &mut Summary,
    proof: &Proof,
    found: &Found,
    estimator: &mut Estimator,
    patience: u64,
) -> Reached {
    let predicates: Vec<ProductId> = proof.census.predicates().collect();
    let (likely_count, likely_polynomials) = estimator.likely_count(&predicates);
    let likely_predicate_degree = estimator.likely_degree(predicates, 0u8.into());
    let distinct = estimator.surely_distinct(&found.predicates.keys().copied().collect::<Vec<_>>());
    let steepest_predicate =
        estimator.surely_steepest(found.predicates.keys().copied().collect(), None, patience);
    let likely_degree =
        estimator.likely_degree(proof.census.results().collect(), likely_predicate_degree.clone());
    let steepest =
        estimator.surely_steepest(found.results.keys().copied().collect(), steepest_predicate, patience);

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
    let [steepest, steepest_predicate] =
        [steepest, steepest_predicate].map(|found| found.map(|found| found.0));
    Reached { steepest, steepest_predicate, distinct }
}

/// Only runs that share their inputs can break a claim about one instance.
fn judge_per_instance(
    claim: &Claim,
    summary: &Summary,
    found: &Found,
    estimator: &mut Estimator,
) -> JudgedClaim {
    let none = Found::default();
    let busiest = found.instances.values().max_by_key(|runs| runs.predicates.len()).unwrap_or(&none);
    let distinct = estimator.surely_distinct(&busiest.predicates.keys().copied().collect::<Vec<_>>());
    let upper = &summary.per_instance.predicates;
    let measured = Measured {
        lower: Witnessed(distinct.len().into()),
        likely: Likely(upper.min(&summary.predicates.likely.0).clone()),
        ..Measured::at_most(upper.clone())
    };
    JudgedClaim::new(claim, measured, || busiest.points_of(enough_to_break(claim, &distinct)))
}

fn enough_to_break<'p>(claim: &Claim, predicates: &'p [ProductId]) -> &'p [ProductId] {
    &predicates[..(0..predicates.len()).take_while(|before| claim.bound >= *before).count()]
}

impl JudgedClaim {
    fn new(claim: &Claim, measured: Measured, witnesses: impl FnOnce() -> Vec<Point>) -> Self {
        let verdict = Verdict::of(claim, &measured);
        let witnesses = if verdict == Verdict::Refuted { witnesses() } else { Vec::new() };
        Self { claim: claim.clone(), verdict, measured, is_of_no_degree: false, witnesses }
    }
}

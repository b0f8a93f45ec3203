//! The measures of a program. A proven number, a likely one and a witnessed one are different types.

use super::cuts::{CutBound, Space};
use super::hazards::Hazards;
use crate::gj::bounds::{Complexity, Cuts, Patterns, classic_pdim_upper};
use crate::gj::lang::Measure;
use crate::numeric::Natural;

/// The true value is no larger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proven(pub Natural);

/// The true value is no larger, except with the summary's `failure_probability`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Likely(pub Natural);

/// The true value is no smaller, by exact runs that finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witnessed(pub Natural);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measured {
    pub lower: Witnessed,
    pub likely: Likely,
    pub upper: Proven,
}

/// Proven bounds for the worst single instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerInstance {
    pub predicates: Natural,
    pub polynomials: Natural,
    pub bound: CutBound,
}

/// Proven bounds for one line, with the library code that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    pub line: usize,
    pub degree: Natural,
    pub predicate_degree: Natural,
    pub predicates: usize,
}

#[derive(Clone, Debug)]
pub struct Summary {
    /// All that are declared.
    pub parameters: u64,
    pub space: Space,
    pub degree: Measured,
    pub predicate_degree: Measured,
    pub predicates: Measured,
    pub polynomials: Natural,
    pub likely_polynomials: Likely,
    /// The classic bound's T: operations and tests on the longest path, but for those on constants alone.
    pub steps: Natural,
    /// From the cuts of all instances together.
    pub overall: CutBound,
    pub per_instance: PerInstance,
    pub failure_probability: f64,
    /// The text of each `assume` condition.
    pub assumptions: Vec<String>,
    /// The `symmetric` and `in {…}` declarations.
    pub restrictions: Vec<String>,
    /// Whether a point was found that meets the assumptions and divides by no zero, if any was sought.
    pub some_run_finished: Option<bool>,
    pub hazards: Hazards,
    pub blame: Vec<Blame>,
}

impl Measured {
    /// Nothing but the proven bound is known.
    pub fn at_most(upper: Natural) -> Self {
        Self { lower: Witnessed(0u8.into()), likely: Likely(upper.clone()), upper: Proven(upper) }
    }
}

impl Summary {
    /// A summary of upper bounds alone. Two cuts decide the sign of each polynomial.
    pub fn closed_form(
        complexity: &Complexity,
        degree: Natural,
        predicates: Natural,
        steps: Natural,
    ) -> Self {
        let polynomials = complexity.polynomials.clone();
        let space = Space { parameters: complexity.parameters, ..Space::default() };
        let bound = space.bound(Cuts::of(complexity.degree.clone(), &polynomials << 1u8));
        Self {
            parameters: complexity.parameters,
            space,
            overall: bound.clone(),
            degree: Measured::at_most(degree),
            predicate_degree: Measured::at_most(complexity.degree.clone()),
            predicates: Measured::at_most(predicates.clone()),
            likely_polynomials: Likely(polynomials.clone()),
            per_instance: PerInstance { predicates, polynomials: polynomials.clone(), bound },
            polynomials,
            steps,
            failure_probability: 0.0,
            assumptions: Vec::new(),
            restrictions: Vec::new(),
            some_run_finished: None,
            hazards: Hazards::default(),
            blame: Vec::new(),
        }
    }

    /// For a closed form that knows its own cuts.
    pub fn with_patterns(mut self, cuts: Cuts, patterns: Patterns) -> Self {
        self.overall = CutBound { cuts, patterns };
        self.per_instance.bound = self.overall.clone();
        self
    }

    /// The sharpest proven bound, which is that of the worst single instance.
    pub fn patterns(&self) -> &Patterns {
        &self.per_instance.bound.patterns
    }

    pub fn pdim_upper(&self) -> Natural {
        self.patterns().pdim_upper()
    }

    pub fn measure(&self, measure: Measure) -> &Measured {
        match measure {
            Measure::Degree => &self.degree,
            Measure::PredicateDegree => &self.predicate_degree,
            Measure::Predicates => &self.predicates,
        }
    }

    /// It bounds the dimension only if the space has no `reading`.
    pub fn complexity(&self) -> Complexity {
        let degree = self.predicate_degree.upper.0.clone();
        Complexity { parameters: self.parameters, degree, polynomials: self.polynomials.clone() }
    }

    /// Goldberg and Jerrum's bound, which is only for predicates that are rational in the parameters.
    pub fn classic_pdim_upper(&self) -> Option<Natural> {
        self.space.reading.is_none().then(|| classic_pdim_upper(self.parameters, &self.steps))
    }

    /// Over all instances together.
    pub fn likely_pdim_upper(&self) -> Likely {
        if self.space.reading.is_some() {
            return Likely(self.overall.patterns.pdim_upper());
        }
        let cuts = Cuts::of(self.predicate_degree.likely.0.clone(), &self.likely_polynomials.0 << 1u8);
        Likely(self.space.bound(cuts).patterns.or(self.overall.patterns.clone()).pdim_upper())
    }
}

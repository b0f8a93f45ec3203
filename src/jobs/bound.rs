//! A dimension and a sample count from measures that were counted by hand.

use super::Outcome;
use crate::gj::bounds::{Accuracy, Cuts, Patterns, Samples};
use crate::hooks::Hooks;
use crate::numeric::{Natural, serial};
use crate::refusal::Result;
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Options {
    pub parameters: Natural,
    /// The largest degree of a predicate's numerator or denominator.
    pub degree: Natural,
    /// The distinct predicates on any one instance.
    pub predicates: Natural,
    /// No denominator depends on a parameter.
    pub polynomial: bool,
    /// Each predicate is tested only with `>=` and `<`, or only with `>` and `<=`.
    pub one_sided: bool,
    pub accuracy: Accuracy,
}

impl Options {
    pub fn new(parameters: Natural, degree: Natural, predicates: Natural) -> Self {
        Self {
            parameters,
            degree,
            predicates,
            polynomial: false,
            one_sided: false,
            accuracy: Accuracy::default(),
        }
    }

    /// The sign of N/D is that of N · D. It is also fixed by N ≥ 0, N > 0 and D > 0, as D is not 0.
    fn cuts(&self) -> Cuts {
        let (degrees, cuts_each) = match (self.polynomial, self.one_sided) {
            (true, true) => (1u8, 1u8),
            (true, false) => (1, 2),
            (false, true) => (2, 1),
            (false, false) => (1, 3),
        };
        Cuts::of(&self.degree * Natural::from(degrees), &self.predicates * Natural::from(cuts_each))
    }
}

#[derive(Serialize)]
pub struct Bounded {
    #[serde(serialize_with = "serial::count")]
    pub parameters: Natural,
    #[serde(serialize_with = "serial::count")]
    pub degree: Natural,
    #[serde(serialize_with = "serial::count")]
    pub predicates: Natural,
    pub polynomial: bool,
    pub one_sided: bool,
    pub cuts: Cuts,
    #[serde(serialize_with = "serial::count")]
    pub pdim_upper: Natural,
    pub samples: Samples,
}

impl Outcome for Bounded {}

pub fn bound(options: &Options, hooks: &Hooks) -> Result<Bounded> {
    options.accuracy.validate()?;
    hooks.check()?;
    let Options { parameters, degree, predicates, polynomial, one_sided, accuracy } = options.clone();
    let cuts = options.cuts();
    let patterns = Patterns::of(parameters.clone(), cuts.clone());
    let (pdim_upper, samples) = (patterns.pdim_upper(), patterns.samples(&accuracy));
    Ok(Bounded { parameters, degree, predicates, polynomial, one_sided, cuts, pdim_upper, samples })
}

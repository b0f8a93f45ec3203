//! From patterns to sample counts. docs/reference/bounds.md has the proof.
//!
//! For a loss in a range of width w, let g = (1 + 1/K) √(ln B((K + 1) s) / (2s)). Over s samples, each of
//! these fails with a chance of at most δ:
//! - the parameters that are best on the sample are within w (g + √(2 ln(1/δ) / s)) of the best possible;
//! - every mean loss is within u = w (g + √(ln(2/δ) / (2s))) of its expectation.

use super::patterns::with_margin;
use super::search::least_solution;
use super::{Accuracy, Patterns};
use crate::numeric::logarithm::ln_rational;
use crate::numeric::{Natural, Rational, serial, sqrt_above};
use malachite::base::num::arithmetic::traits::{Ceiling, Square, UnsignedAbs};
use malachite::base::num::basic::traits::{One, Two};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use serde::ser::{Serialize, Serializer};

/// K, the ghost instances for each real one. Any K is sound, and the count is nearly flat around this one.
const GHOSTS: u32 = 30;

/// Past this much work the estimate of ln B is within a third of a percent, and much quicker.
const EXACT_WORK: u64 = 1 << 14;

/// How many samples suffice. It serialises to the JSON key `samples`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Samples {
    /// With this many, the parameters that are best on the sample are within `eps` of the best possible.
    #[serde(serialize_with = "serial::count")]
    pub count: Natural,
    /// With this many, every mean loss is within `eps`/2 of its expectation.
    #[serde(serialize_with = "serial::count")]
    pub uniform_count: Natural,
    #[serde(serialize_with = "serial::exact")]
    pub eps: Rational,
    #[serde(serialize_with = "serial::exact")]
    pub delta: Rational,
    #[serde(serialize_with = "ends")]
    pub range: [Rational; 2],
    /// The size of the user's sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<u64>,
    /// At the size `given`, or else at `count`. It is rounded up.
    pub excess_risk: f64,
}

/// What a certificate claims of [`Samples`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct SampleClaim {
    #[serde(serialize_with = "serial::count")]
    count: Natural,
    #[serde(serialize_with = "serial::count")]
    uniform_count: Natural,
    #[serde(serialize_with = "serial::exact")]
    eps: Rational,
    #[serde(serialize_with = "serial::exact")]
    delta: Rational,
    #[serde(serialize_with = "ends")]
    range: [Rational; 2],
}

fn ends<S: Serializer>(range: &[Rational; 2], out: S) -> Result<S::Ok, S::Error> {
    range.each_ref().map(Rational::to_string).serialize(out)
}

impl Samples {
    pub fn claim(&self) -> SampleClaim {
        let Self { count, uniform_count, eps, delta, range, .. } = self.clone();
        SampleClaim { count, uniform_count, eps, delta, range }
    }

    /// What suffices for both of two bounds that were made for one accuracy.
    pub fn covering(&self, other: &Self) -> Self {
        Self {
            count: (&self.count).max(&other.count).clone(),
            uniform_count: (&self.uniform_count).max(&other.uniform_count).clone(),
            excess_risk: self.excess_risk.max(other.excess_risk),
            ..self.clone()
        }
    }
}

impl Patterns {
    /// The least counts that reach the accuracy, for risks that are rounded up.
    pub fn samples(&self, accuracy: &Accuracy) -> Samples {
        let (of_best, uniform) = (Risk::of_best(self, accuracy), Risk::uniform(self, accuracy));
        let count = of_best.least_count(Natural::ONE, &accuracy.eps);
        let excess_risk = of_best.at(&accuracy.samples.map_or_else(|| count.clone(), Natural::from));
        Samples {
            uniform_count: uniform.least_count(count.clone(), &accuracy.eps),
            count,
            eps: accuracy.eps.clone(),
            delta: accuracy.delta.clone(),
            range: [accuracy.low.clone(), accuracy.high.clone()],
            given: accuracy.samples,
            excess_risk,
        }
    }

    /// How far the parameters that are best on a sample of this size may be from the best possible. It is
    /// rounded up, and infinite without samples.
    pub fn excess_risk(&self, samples: &Natural, accuracy: &Accuracy) -> f64 {
        Risk::of_best(self, accuracy).at(samples)
    }

    /// 2u, rounded up. Half of it bounds the gap between every mean loss and its expectation.
    pub fn uniform_excess_risk(&self, samples: &Natural, accuracy: &Accuracy) -> f64 {
        Risk::uniform(self, accuracy).at(samples)
    }
}

/// factor · (g + tail/√s), as a function of s.
struct Risk<'a> {
    patterns: &'a Patterns,
    factor: Rational,
    tail: Rational,
}

impl<'a> Risk<'a> {
    fn of_best(patterns: &'a Patterns, accuracy: &Accuracy) -> Self {
        let confidence = with_margin(ln_rational(&(Rational::ONE / &accuracy.delta)).high);
        Self { patterns, factor: accuracy.width(), tail: sqrt_above(confidence << 1u8) }
    }

    fn uniform(patterns: &'a Patterns, accuracy: &Accuracy) -> Self {
        let confidence = with_margin(ln_rational(&(Rational::TWO / &accuracy.delta)).high);
        Self { patterns, factor: accuracy.width() << 1u8, tail: sqrt_above(confidence >> 1u8) }
    }

    /// At least the risk times √s.
    fn times_root(&self, samples: &Natural) -> Rational {
        let capacity = self.patterns.ln_above(&(samples * Natural::from(GHOSTS + 1)), EXACT_WORK);
        let spread = Rational::from_unsigneds(GHOSTS + 1, GHOSTS) * sqrt_above(capacity >> 1u8);
        &self.factor * (spread + &self.tail)
    }

    fn at(&self, samples: &Natural) -> f64 {
        if *samples == 0 {
            return f64::INFINITY;
        }
        let risk = self.times_root(samples) * sqrt_above(Rational::ONE / Rational::from(samples));
        f64::rounding_from(risk, RoundingMode::Ceiling).0
    }

    fn least_count(&self, start: Natural, eps: &Rational) -> Natural {
        least_solution(start, |samples| (self.times_root(samples) / eps).square().ceiling().unsigned_abs())
    }
}

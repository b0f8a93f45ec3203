//! From sign patterns to uniform convergence.
//!
//! With probability 1 − δ over s samples, every parameter's mean loss is within
//! u(s) = w (√(2 ln B(s) / s) + √(ln(2/δ) / (2s))) of its expectation, for a loss in a range of width w.
//! The empirical risk minimiser is then within 2u(s) of the best.

use super::Complexity;
use crate::numeric::logarithm::ln_rational;
use crate::numeric::{Natural, Rational, sqrt_above};
use malachite::base::num::arithmetic::traits::{Ceiling, Square};
use malachite::base::num::basic::traits::{One, Two};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;

/// An excess risk of `eps` with probability 1 − `delta`, for a loss in `low..=high`.
/// It needs `eps` > 0, 0 < `delta` < 1 and `low` < `high`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accuracy {
    pub eps: Rational,
    pub delta: Rational,
    pub low: Rational,
    pub high: Rational,
}

impl Accuracy {
    pub fn width(&self) -> Rational {
        &self.high - &self.low
    }

    /// For each of two bounds that must hold together.
    pub fn with_half_delta(&self) -> Self {
        Self { delta: &self.delta >> 1u8, ..self.clone() }
    }
}

impl Default for Accuracy {
    fn default() -> Self {
        let over = |below: u32| Rational::from_unsigneds(1, below);
        Self { eps: over(10), delta: over(20), low: 0.into(), high: 1.into() }
    }
}

/// How many samples suffice, and the excess risk 2u that they leave.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples {
    pub count: Natural,
    pub excess_risk: f64,
}

impl Complexity {
    /// The least s with 2u(s) ≤ ε, for u rounded up.
    pub fn samples(&self, accuracy: &Accuracy) -> Samples {
        // The condition reads s ≥ needed(s), and needed never falls, so no step passes the least solution.
        let mut count = Natural::ONE;
        loop {
            let needed = ceiling((self.risk_times_root(&count, accuracy) / &accuracy.eps).square());
            if needed <= count {
                return Samples { excess_risk: self.excess_risk(&count, accuracy), count };
            }
            count = needed;
        }
    }

    /// 2u(s), rounded up. It is infinite without samples.
    pub fn excess_risk(&self, samples: &Natural, accuracy: &Accuracy) -> f64 {
        if *samples == 0 {
            return f64::INFINITY;
        }
        let risk =
            self.risk_times_root(samples, accuracy) * sqrt_above(Rational::ONE / Rational::from(samples));
        f64::rounding_from(risk, RoundingMode::Ceiling).0
    }

    /// At least 2u(s) · √s.
    fn risk_times_root(&self, samples: &Natural, accuracy: &Accuracy) -> Rational {
        let capacity = self.ln_patterns(samples).high << 1u8;
        let confidence = ln_rational(&(Rational::TWO / &accuracy.delta)).high >> 1u8;
        (accuracy.width() * (sqrt_above(capacity) + sqrt_above(confidence))) << 1u8
    }
}

fn ceiling(x: Rational) -> Natural {
    Natural::try_from(x.ceiling()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{parse_exact, to_float};
    use malachite::base::num::conversion::traits::SciMantissaAndExponent;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn plain_risk(c: &Complexity, s: u64, accuracy: &Accuracy) -> f64 {
        let (mantissa, exponent): (f64, u64) = (&c.patterns(&s.into())).sci_mantissa_and_exponent();
        let (ln_patterns, s) = (mantissa.ln() + exponent as f64 * 2f64.ln(), s as f64);
        let confidence = (2.0 / to_float(&accuracy.delta)).ln() / (2.0 * s);
        2.0 * to_float(&accuracy.width()) * ((2.0 * ln_patterns / s).sqrt() + confidence.sqrt())
    }

    #[test]
    fn without_predicates_only_the_confidence_term_is_left() {
        let constant = Complexity { parameters: 3, degree: 0u8.into(), polynomials: 0u8.into() };
        // 2 ln 40 / 0.01 = 737.8
        assert_eq!(constant.samples(&Accuracy::default()).count, 738);
        assert_eq!(constant.excess_risk(&0u8.into(), &Accuracy::default()), f64::INFINITY);
    }

    #[test]
    fn extreme_sizes_end() {
        let c = Complexity { parameters: 1 << 40, degree: Natural::ONE << 130u8, polynomials: 9u8.into() };
        let accuracy = Accuracy { eps: parse_exact("1e-100").unwrap(), ..Accuracy::default() };
        assert!((c.samples(&accuracy).excess_risk / 1e-100 - 1.0).abs() < 1e-12);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(2), ..Default::default() })]

        #[test]
        fn the_count_is_the_least_that_suffices(
            parameters in 1..700u64, degree in 1..999u32, polynomials in 0..99u32, tenths in 1..60u32, high in 1..4u32
        ) {
            let c = Complexity { parameters, degree: degree.into(), polynomials: polynomials.into() };
            let eps = Rational::from_unsigneds(tenths, 10);
            let accuracy = Accuracy { eps, high: high.into(), ..Accuracy::default() };
            let samples = c.samples(&accuracy);
            let count = u64::try_from(&samples.count).unwrap();
            prop_assert!((samples.excess_risk / plain_risk(&c, count, &accuracy) - 1.0).abs() < 1e-12);
            prop_assert!(samples.excess_risk <= accuracy.eps);
            prop_assert!(count == 1 || plain_risk(&c, count - 1, &accuracy) > accuracy.eps);
        }
    }
}

//! The size of an approximate vanishing ideal, and how well its generators generalise.
//!
//! These are Theorems 10 and 12 of Wirth, Kera and Pokutta's slides, for points in [0, 1]ⁿ.

use crate::numeric::logarithm::{ln, ln_rational};
use crate::numeric::sqrt_above;
use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::{BinomialCoefficient, CeilingLogBase2, Pow, Square};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;

/// For points in the unit cube and τ ≥ (3/2)^D, |G| + |O| ≤ C(D + n, D).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdealSize {
    /// D, the least integer with 4^(−D) ≤ ψ.
    pub degree: u64,
    pub bound: Natural,
    features: u64,
}

/// How far a generator's expected square may exceed its mean square on the sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneralisationGap {
    /// Rounded up.
    pub bound: f64,
    /// Whether it is at least τ², which no generator's square exceeds on the cube anyway.
    pub vacuous: bool,
}

impl IdealSize {
    /// The theorem speaks only of 0 < ψ < 1.
    pub fn new(psi: &Rational, features: u64) -> Option<Self> {
        (*psi > 0 && *psi < 1).then(|| {
            let degree = (Rational::from(1) / psi).ceiling_log_base_2().unsigned_abs().div_ceil(2);
            let bound = Natural::binomial_coefficient(
                Natural::from(degree + features),
                Natural::from(degree.min(features)),
            );
            Self { degree, bound, features }
        })
    }

    pub fn allows(&self, tau: &Rational) -> bool {
        *tau >= Rational::from_unsigneds(3u8, 2).pow(self.degree)
    }

    /// 4τ² √(2k ln(2(n + 1)k) / m) + 12τ² √(ln(2/δ) / (2m)), for k = `bound`, m ≥ 1 and 0 < δ < 1.
    pub fn generalisation_gap(&self, tau: &Rational, points: usize, delta: &Rational) -> GeneralisationGap {
        let points = Rational::from(points);
        let capacity =
            ln(&(Natural::from(2 * (self.features + 1)) * &self.bound)).high * Rational::from(&self.bound);
        let confidence = ln_rational(&(Rational::from(2) / delta)).high;
        let share = Rational::from(4) * sqrt_above((capacity << 1u8) / &points)
            + Rational::from(12) * sqrt_above((confidence >> 1u8) / points);
        GeneralisationGap {
            vacuous: share >= 1,
            bound: f64::rounding_from(share * tau.square(), RoundingMode::Ceiling).0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::parse_exact;

    fn size(psi: &str, features: u64) -> Option<IdealSize> {
        IdealSize::new(&parse_exact(psi).unwrap(), features)
    }

    #[test]
    fn the_degree_changes_exactly_at_powers_of_four() {
        for (psi, degree, bound) in
            [("0.99", 1, 4u8), ("1/4", 1, 4), ("0.2499", 2, 10), ("1/16", 2, 10), ("1/17", 3, 20)]
        {
            let size = size(psi, 3).unwrap();
            assert_eq!((size.degree, size.bound), (degree, bound.into()), "{psi}");
        }
        assert_eq!((size("0", 3), size("1", 3)), (None, None));
        assert!(size("1/16", 3).unwrap().allows(&parse_exact("9/4").unwrap()));
        assert!(!size("1/16", 3).unwrap().allows(&parse_exact("2.2499").unwrap()));
    }

    #[test]
    fn the_gap_follows_its_formula() {
        let (size, delta) = (size("1/16", 3).unwrap(), parse_exact("0.05").unwrap());
        for (m, vacuous) in [(1000, true), (100_000, false)] {
            let gap = size.generalisation_gap(&3.into(), m, &delta);
            let plain =
                36.0 * (20.0 * 80f64.ln() / m as f64).sqrt() + 108.0 * (40f64.ln() / (2.0 * m as f64)).sqrt();
            assert!((gap.bound / plain - 1.0).abs() < 1e-14);
            assert_eq!(gap.vacuous, vacuous);
        }
    }
}

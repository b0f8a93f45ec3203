//! The patterns that cuts make in one space of parameters. docs/reference/bounds.md has the proofs.

use super::Cuts;
use crate::numeric::logarithm::ln;
use crate::numeric::{Integer, Natural, Rational};
use malachite::base::num::arithmetic::traits::{DivExact, DivRound, UnsignedAbs};
use malachite::base::num::basic::traits::{One, Zero};
use malachite::base::num::logic::traits::SignificantBits;
use malachite::base::rounding_modes::RoundingMode::Ceiling;

/// Bits after the point.
const PRECISION: u64 = 128;

/// With n parameters and cuts of degrees dᵢ, the answers on s instances form at most B(s) patterns, where
/// B(s) is the coefficient of zⁿ in F(z) = 1/(1 − z) · Π ((1 + z) / (1 − (dᵢ − 1) z))^s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub parameters: Natural,
    pub cuts: Cuts,
}

impl Arrangement {
    /// B(s), exactly. The time is quadratic in n.
    ///
    /// Let G = (1 − z) F, with mᵢ cuts of degree dᵢ on all instances together. Its logarithmic derivative
    /// gives G′ = Σ mᵢ G/(1 + z) + Σ mᵢ (dᵢ − 1) G/(1 − (dᵢ − 1) z), and so each coefficient from the last.
    pub fn patterns(&self, instances: &Natural) -> Natural {
        let all_cuts = Integer::from(self.cuts.count() * instances);
        let mut curved: Vec<Curved> = (self.cuts.iter().filter(|(degree, _)| **degree > 1))
            .map(|(degree, count)| Curved {
                ratio: (degree - Natural::ONE).into(),
                count: (count * instances).into(),
                carried: Integer::ZERO,
            })
            .collect();
        let (mut coefficient, mut alternating, mut sum) = (Integer::ONE, Integer::ZERO, Integer::ONE);
        for power in (1u64..).take_while(|&power| self.parameters >= power) {
            alternating = &coefficient - alternating;
            let mut derivative = &all_cuts * &alternating;
            for Curved { ratio, count, carried } in &mut curved {
                *carried += &coefficient;
                *carried *= &*ratio;
                derivative += &*count * &*carried;
            }
            coefficient = derivative.div_exact(Integer::from(power));
            sum += &coefficient;
        }
        sum.unsigned_abs()
    }

    /// About the products of words that [`Self::patterns`] takes. One parameter is free, since the
    /// estimate would take as long.
    pub(super) fn work(&self, instances: &Natural) -> u64 {
        if self.parameters == 1 {
            return 0;
        }
        let words = 1 + (self.cuts.total_degree() * instances).significant_bits() / 64;
        let length = u64::try_from(&self.parameters).unwrap_or(u64::MAX).saturating_mul(words);
        length.saturating_mul(length).saturating_mul(self.cuts.iter().len() as u64)
    }

    /// At least ln B(s), in a time that does not grow with n. It needs n ≥ 1 and a cut.
    ///
    /// F has no negative coefficient, so B(s) ≤ F(z)/zⁿ wherever F converges. For the sum S of all degrees
    /// and the largest one d, z = n/D with D = max(S, 2n + 1) + n (d − 2) is such a point, near the best.
    pub(super) fn ln_estimate(&self, instances: &Natural) -> Rational {
        let (n, twice_n) = (&self.parameters, &self.parameters << 1u8);
        let total = (self.cuts.total_degree() * instances).max(&twice_n + Natural::ONE);
        let below = total + n * self.cuts.degree() - twice_n;
        let factors: Natural = (self.cuts.iter())
            .map(|(degree, count)| {
                // (1 + z) / (1 − (d − 1) z) is 1 + dn / (D − (d − 1) n).
                let rise = degree * n;
                times_ln_of_one_plus(&(count * instances), &rise, &(&below + n - &rise))
            })
            .sum();
        let ln_below = ln(&below);
        let ln_over = |part: &Natural| (ln_below.clone() - ln(part)).high;
        ln_over(n) * Rational::from(n) + ln_over(&(&below - n)) + (Rational::from(factors) >> PRECISION)
    }
}

/// The cuts of one degree d > 1.
struct Curved {
    /// d − 1.
    ratio: Integer,
    count: Integer,
    /// The latest coefficient of (d − 1) G/(1 − (d − 1) z).
    carried: Integer,
}

/// At least count · ln(1 + x) for x = above/below, in units of the last place.
///
/// ln(1 + x) ≤ x (6 + x)/(6 + 4x) for x ≥ 0. The last quotient falls with x, so x is rounded down in it.
fn times_ln_of_one_plus(count: &Natural, above: &Natural, below: &Natural) -> Natural {
    let linear = ((count * above) << PRECISION).div_round(below, Ceiling).0;
    let (x, six) = ((above << PRECISION) / below, Natural::from(6u8) << PRECISION);
    (linear * (&six + &x)).div_round(six + (x << 2u8), Ceiling).0
}

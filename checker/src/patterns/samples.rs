//! From a bound on the patterns to a sample count.

use super::fixed::Above;
use super::{Patterns, natural};
use crate::number::integer;
use crate::{Checked, unreadable};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};
use serde::Deserialize;
use serde_json::Number;

/// K in the rules below. Any whole number is sound.
const GHOSTS: u32 = 30;

/// Two sample counts, and what they reach. Each fraction reads `3` or `3/4`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SampleClaim {
    pub count: Number,
    pub uniform_count: Number,
    pub eps: String,
    pub delta: String,
    /// Where the loss lies.
    pub range: [String; 2],
}

/// It is not reduced, which would take quadratic time.
struct Fraction {
    above: BigInt,
    /// Positive.
    below: BigInt,
}

impl Fraction {
    fn read(text: &str) -> Checked<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let fraction = Self { above: integer(above)?, below: integer(below)? };
        if fraction.below.is_positive() {
            Ok(fraction)
        } else {
            unreadable(format!("`{text:.40}` is no fraction"))
        }
    }
}

impl SampleClaim {
    /// What a successful check shows.
    pub fn sentence(&self) -> String {
        let Self { count, uniform_count, eps, delta, range: [low, high] } = self;
        format!(
            "For a loss in [{low}, {high}], {count} samples give an excess risk of at most {eps} with probability \
             1 − {delta}, and {uniform_count} bring every mean loss within half of that of its expectation."
        )
    }

    /// w/ε for the width w of the range, as a numerator and a denominator.
    fn width_over_eps(&self) -> Checked<(BigUint, BigUint)> {
        let (low, high) = (Fraction::read(&self.range[0])?, Fraction::read(&self.range[1])?);
        let eps = Fraction::read(&self.eps)?;
        let width = high.above * &low.below - low.above * &high.below;
        require!(
            width.is_positive() && eps.above.is_positive(),
            "eps or the width of the range is not positive"
        );
        Ok(((width * eps.below).into_parts().1, (eps.above * low.below * high.below).into_parts().1))
    }

    /// ln(statements/δ).
    fn confidence(&self, statements: u8) -> Checked<Above> {
        let Fraction { above, below } = Fraction::read(&self.delta)?;
        require!(above.is_positive() && above < below, "delta is not between 0 and 1");
        Ok(Above::log2(&(below.magnitude() * statements), above.magnitude()).times_ln_2())
    }
}

impl Patterns {
    /// With g = (1 + 1/K) √(ln B((K + 1) s) / (2s)) and the width w of the range:
    ///
    /// Rule: w (g + √(2 ln(1/δ) / s)) ≤ ε at s = `count`.
    ///
    /// Rule: 2w (g + √(ln(2/δ) / (2s))) ≤ ε at s = `uniform_count`.
    pub fn check_samples(&self, claim: &SampleClaim) -> Checked<()> {
        let (width, eps) = claim.width_over_eps()?;
        let of_best = claim.confidence(1)?.times_ratio(2u8, 1u8).sqrt();
        self.check_count("the sample count", &claim.count, of_best, &width, &eps)?;
        let uniform = claim.confidence(2)?.times_ratio(1u8, 2u8).sqrt();
        self.check_count("the uniform sample count", &claim.uniform_count, uniform, &(width * 2u8), &eps)
    }

    /// factor · (g + tail/√s) ≤ ε, squared and multiplied by s.
    fn check_count(
        &self,
        name: &str,
        claimed: &Number,
        tail: Above,
        factor: &BigUint,
        eps: &BigUint,
    ) -> Checked<()> {
        let s = natural(name, claimed)?;
        require!(!s.is_zero(), "{name} is 0");
        let ln_patterns = self.log2(&(&s * (GHOSTS + 1)))?.times_ln_2();
        let spread = ln_patterns.times_ratio(1u8, 2u8).sqrt().times_ratio(GHOSTS + 1, GHOSTS);
        let suffices = (spread + tail).square().times(&(factor * factor)).is_below(&(s * eps * eps));
        require!(suffices, "{name} {claimed} is too small for the claimed accuracy");
        Ok(())
    }
}

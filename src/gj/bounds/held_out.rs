//! Bounds on an expected loss, from independent instances by which nothing was chosen.
//!
//! Each fails with probability at most δ. Fix the method before the instances are seen, and divide δ among
//! the statements that are made together.

use crate::numeric::Rational;
use crate::numeric::logarithm::ln_rational;
use malachite::base::num::basic::traits::{One, Zero};
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;

/// A bound on 0..1 is a multiple of 2^-HALVINGS, so that it and its distance from 1 are exact floats.
const HALVINGS: u32 = 44;

/// The bets stake 1, 1/2, 1/4, … of the wealth.
const BETS: i32 = 10;

/// Both hold for any losses in the range. They differ in where they are sharp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HeldOutMethod {
    /// For losses that lie at the two ends of the range.
    RelativeEntropy,
    Betting,
}

/// For the loss clipped to `low..=high`. It needs 0 < `delta` < 1 and `low` < `high`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeldOut {
    pub delta: Rational,
    pub low: Rational,
    pub high: Rational,
}

impl HeldOut {
    /// For each of this many statements that must hold together.
    pub fn shared_by(&self, statements: u32) -> Self {
        Self { delta: &self.delta / Rational::from(statements), ..self.clone() }
    }

    /// At least the expected loss. Without losses it is the top of the range.
    pub fn loss_upper(&self, method: HeldOutMethod, losses: &[Rational]) -> f64 {
        let shares = losses.iter().map(|loss| self.share(loss));
        let bound = match method {
            HeldOutMethod::Betting => by_betting(shares, &self.delta),
            HeldOutMethod::RelativeEntropy => {
                // Rounded shares have short denominators, so their sum stays short.
                let total = shares.map(|share| exactly(above(&share))).sum();
                by_relative_entropy(total, losses.len() as u64, &self.delta)
            }
        };
        above(&(&self.low + self.width() * exactly(bound)))
    }

    /// At most the expectation of the baseline's loss less the learned one. Each pair is the learned and the
    /// baseline's loss on one instance. A gain is certified where this is positive.
    pub fn gain_lower<'a>(&self, pairs: impl IntoIterator<Item = (&'a Rational, &'a Rational)>) -> f64 {
        let centred =
            |(learned, baseline)| (Rational::ONE + self.share(learned) - self.share(baseline)) >> 1u8;
        let bound = exactly(by_betting(pairs.into_iter().map(centred), &self.delta));
        -above(&(self.width() * ((bound << 1u8) - Rational::ONE)))
    }

    fn width(&self) -> Rational {
        &self.high - &self.low
    }

    /// Where the clipped loss lies, from 0 to 1.
    fn share(&self, loss: &Rational) -> Rational {
        (loss.clamp(&self.low, &self.high) - &self.low) / self.width()
    }
}

/// At least the chance of an error, after `errors` ≤ `count` of them on `count` instances.
pub fn error_rate_upper(errors: u64, count: u64, delta: &Rational) -> f64 {
    by_relative_entropy(errors.into(), count, delta)
}

/// By Chernoff's bound, a mean x̄ of h losses in 0..1 that is below their expectation u has a probability of
/// at most exp(−h KL(x̄, u)). The divergence rises with u, so this rules out every u from the result on.
fn by_relative_entropy(total: Rational, count: u64, delta: &Rational) -> f64 {
    if total >= count {
        return 1.0;
    }
    let (mean, needed) = (total / Rational::from(count), -ln_rational(delta).low / Rational::from(count));
    let part = |seen: Rational, expected: Rational| {
        if seen == 0 { seen } else { ln_rational(&(&seen / expected)).low * seen }
    };
    least_ruled_out(|u| {
        let u = exactly(u);
        u > mean && part(Rational::ONE - &mean, Rational::ONE - &u) + part(mean.clone(), u) >= needed
    })
}

/// The wealth Σ_j 2^(−j−1) Π_i (1 + 2^−j (u − x_i)/(1 − u)) has a mean of at most 1 where u is the expected
/// loss, so by Markov's inequality it reaches 1/δ there with probability at most δ. It rises with u, and
/// falls with each x_i, which may therefore be rounded up.
fn by_betting(shares: impl Iterator<Item = Rational>, delta: &Rational) -> f64 {
    let rooms: Vec<f64> = shares.map(|share| -above(&(share - Rational::ONE))).collect();
    least_ruled_out(|u| {
        let wealth = (0..BETS).map(|bet| winnings_below(&rooms, 0.5f64.powi(bet), u) >> (bet + 1));
        wealth.sum::<Rational>() * delta >= 1
    })
}

/// At most Π (1 − stake + stake · room/(1 − u)), for rooms 1 − x in 0..1 and a stake that is a power of 1/2.
///
/// No term is negative, so each of a factor's four roundings is relative. A factor is below 2^45, and one
/// below 2^-200 counts as 0, so the product is always a normal float or 0.
fn winnings_below(rooms: &[f64], stake: f64, u: f64) -> Rational {
    const SHIFT: i64 = 256;
    const LARGE: f64 = f64::from_bits((1023 + SHIFT as u64) << 52);
    const NEGLIGIBLE: f64 = 1e-60;
    /// Shifts past this would make long numbers. A lower one only weakens the bound.
    const FARTHEST: i64 = 1 << 16;
    let (odds, mut product, mut exponent) = (stake / (1.0 - u), 1.0, 0);
    for room in rooms {
        let factor = (1.0 - stake) + odds * room;
        if factor < NEGLIGIBLE {
            return Rational::ZERO;
        }
        product *= factor;
        if product > LARGE {
            (product, exponent) = (product / LARGE, exponent + SHIFT);
        } else if product < 1.0 / LARGE {
            (product, exponent) = (product * LARGE, exponent - SHIFT);
        }
    }
    if exponent < -FARTHEST {
        return Rational::ZERO;
    }
    let rounding = Rational::from(rooms.len()) * exactly(4.0 * f64::EPSILON);
    (exactly(product) * (Rational::ONE - rounding)) << exponent.min(FARTHEST)
}

/// A u in 0..1 that `is_ruled_out` has accepted, or else 1.
fn least_ruled_out(is_ruled_out: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if is_ruled_out(middle) { high = middle } else { low = middle }
    }
    high
}

fn above(x: &Rational) -> f64 {
    f64::rounding_from(x, RoundingMode::Ceiling).0
}

/// Every float here is finite.
fn exactly(x: f64) -> Rational {
    Rational::try_from(x).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{seeded, to_float};
    use rand::RngExt;

    fn fraction(above: i64, below: i64) -> Rational {
        Rational::from_signeds(above, below)
    }

    fn on_unit_range() -> HeldOut {
        HeldOut { delta: fraction(1, 20), low: Rational::ZERO, high: Rational::ONE }
    }

    fn exact_wealth(losses: &[Rational], u: &Rational) -> Rational {
        let factor = |x: &Rational, bet: i32| Rational::ONE + (((u - x) / (Rational::ONE - u)) >> bet);
        (0..BETS).map(|bet| losses.iter().map(|x| factor(x, bet)).product::<Rational>() >> (bet + 1)).sum()
    }

    #[test]
    fn betting_is_just_above_where_the_exact_wealth_crosses() {
        let (bounds, mut random) = (on_unit_range(), seeded(0, 0));
        for count in [1, 2, 7, 30] {
            for most in [0, 3, 9] {
                let losses: Vec<_> = (0..count).map(|_| fraction(random.random_range(0..=most), 9)).collect();
                let bound = exactly(bounds.loss_upper(HeldOutMethod::Betting, &losses));
                assert!(bound == 1 || exact_wealth(&losses, &bound) >= 20);
                assert!(exact_wealth(&losses, &(bound - fraction(1, 1 << 40))) < 20);
            }
        }
    }

    #[test]
    fn known_bounds() {
        let (delta, bounds) = (fraction(1, 20), on_unit_range());
        let steady: Vec<_> = (0..100).map(|i| fraction(4 + 2 * (i % 2), 100)).collect();
        assert!((bounds.loss_upper(HeldOutMethod::Betting, &steady) - 0.084).abs() < 1e-3);
        let none_wrong = 1.0 - 0.05f64.powf(0.01);
        assert!((0.0..1e-12).contains(&(error_rate_upper(0, 100, &delta) - none_wrong)));
        assert_eq!([error_rate_upper(5, 5, &delta), error_rate_upper(0, 0, &delta)], [1.0, 1.0]);
        assert_eq!(bounds.loss_upper(HeldOutMethod::Betting, &[]), 1.0);
        let many = vec![fraction(1, 2); 20_000];
        assert!((0.5..0.501).contains(&bounds.loss_upper(HeldOutMethod::Betting, &many)));
    }

    #[test]
    fn an_error_rate_is_understated_with_probability_at_most_delta() {
        const COUNT: u64 = 12;
        let delta = fraction(1, 10);
        let bounds: Vec<f64> = (0..=COUNT).map(|errors| error_rate_upper(errors, COUNT, &delta)).collect();
        for rate in (1..100).map(|percent| f64::from(percent) / 100.0) {
            let (mut chance, mut understated) = ((1.0 - rate).powi(COUNT as i32), 0.0);
            for (errors, bound) in (0..).zip(&bounds) {
                understated += if *bound < rate { chance } else { 0.0 };
                chance *= rate / (1.0 - rate) * (COUNT - errors) as f64 / (errors + 1) as f64;
            }
            assert!(understated <= to_float(&delta));
        }
    }

    #[test]
    fn losses_are_clipped_to_the_range_and_scaled_with_it() {
        let unit = on_unit_range();
        let wide = HeldOut { low: (-2).into(), high: 6.into(), ..unit.clone() };
        let repeated = |pair: [i32; 2]| Vec::from_iter(pair.repeat(20).into_iter().map(Rational::from));
        for method in [HeldOutMethod::Betting, HeldOutMethod::RelativeEntropy] {
            let expected = 8.0 * unit.loss_upper(method, &repeated([0, 1])) - 2.0;
            assert_eq!(wide.loss_upper(method, &repeated([-9, 99])), expected);
        }
    }

    #[test]
    fn a_gain_is_certified_only_from_enough_instances() {
        let (bounds, learned, baseline) = (on_unit_range(), fraction(1, 10), fraction(3, 10));
        let gain = |count| bounds.gain_lower(std::iter::repeat_n((&learned, &baseline), count));
        // No method can do with fewer than ln 20 / ln 1.2 = 16.4.
        assert!(gain(16) < 0.0 && gain(25) > 0.0 && (0.19..0.2).contains(&gain(1000)));
        assert!(bounds.gain_lower(std::iter::repeat_n((&learned, &learned), 1000)) < 0.0);
    }
}

//! Counts sign patterns (Basu, Pollack and Roy, 2005), and bounds the pseudo-dimension by them.

#[cfg(test)]
use super::{Cuts, Patterns};
use crate::numeric::logarithm::{Enclosure, ln, ln_binomial, ln_factorial, ln_power_of_2, ln_rational};
use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::{DivExact, Pow, PowerOf2};
use malachite::base::num::basic::traits::{One, Two, Zero};
use malachite::base::num::logic::traits::SignificantBits;

/// Up to about this many bits, the exact count is quicker than its logarithm.
const EXACT_BITS: u64 = 1 << 14;

/// The signs of `polynomials` polynomials of at most this `degree`, in this many `parameters`, fix an
/// algorithm's answer on any one instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Complexity {
    pub parameters: u64,
    pub degree: Natural,
    pub polynomials: Natural,
}

impl Complexity {
    /// Two cuts decide a sign. This is never the worse bound.
    #[cfg(test)]
    pub fn by_cuts(&self) -> Patterns {
        Patterns::of(self.parameters, Cuts::of(self.degree.clone(), &self.polynomials << 1u8))
    }

    fn is_constant(&self) -> bool {
        self.parameters == 0 || self.degree == 0 || self.polynomials == 0
    }

    /// B(s) = Δ (2Δ − 1)^(n−1) Σ_{j ≤ n} C(s · polynomials, j) 4^j, or 1 if nothing tested depends on a
    /// parameter. The answers on s instances form at most this many patterns. The time is quadratic in n.
    pub fn patterns(&self, instances: &Natural) -> Natural {
        if self.is_constant() {
            return Natural::ONE;
        }
        let signs = instances * &self.polynomials;
        let (mut term, mut sum) = (Natural::ONE, Natural::ONE);
        for j in (0..self.parameters).take_while(|&j| signs > j) {
            term = (term * ((&signs - Natural::from(j)) << 2u8)).div_exact(Natural::from(j + 1));
            sum += &term;
        }
        &self.degree * self.odd_degree().pow(self.parameters - 1) * sum
    }

    /// The smallest s with 2^s > B(s), less one: no larger set of instances is shattered.
    pub fn pdim_upper(&self) -> Natural {
        if self.is_constant() {
            return Natural::ZERO;
        }
        last_before_crossing(self.parameters, |instances| {
            if !self.is_small(instances) {
                let (least, most) = self.ln_patterns(instances).bit_length();
                if least == most {
                    return most;
                }
            }
            self.patterns(instances).significant_bits().into()
        })
    }

    /// ln B(s). The enclosure is under 10^-25 wide where s · polynomials ≥ 2n or n ≤ 4096.
    pub(super) fn ln_patterns(&self, instances: &Natural) -> Enclosure {
        if self.is_constant() || self.is_small(instances) {
            return ln(&self.patterns(instances));
        }
        let (n, signs) = (self.parameters, instances * &self.polynomials);
        let sum = if signs >= Natural::from(n) << 1u8 {
            ln_binomial(&signs, n) + ln_power_of_2(n).times(2) + ln_sum_over_last_term(&signs, n)
        } else if n <= 4096 {
            ln(&Self { degree: Natural::ONE, ..self.clone() }.patterns(instances))
        } else {
            // The sum over every j is 5^signs.
            Enclosure { low: Rational::ZERO, high: ln(&5u8.into()).times(signs).high }
        };
        ln(&self.degree) + ln(&self.odd_degree()).times(n - 1) + sum
    }

    fn odd_degree(&self) -> Natural {
        (&self.degree << 1u8) - Natural::ONE
    }

    fn is_small(&self, instances: &Natural) -> bool {
        let bits = [&self.degree, &self.polynomials, instances].map(SignificantBits::significant_bits);
        self.parameters.saturating_mul(bits.iter().sum()) <= EXACT_BITS
    }
}

/// ln of Σ_{j ≤ n} C(signs, j) 4^j over its last term, for signs ≥ 2n. Going down from j = n, each term is
/// at most a quarter of the one before, so those left out sum to less than the last one taken.
fn ln_sum_over_last_term(signs: &Natural, n: u64) -> Enclosure {
    // The term and the sum share a denominator, which spares a gcd at each step.
    let (mut term, mut sum, mut denominator) = (Natural::ONE, Natural::ONE, Natural::ONE);
    for j in (0..=n).rev() {
        let below = (signs + Natural::ONE - Natural::from(j)) << 2u8;
        term *= Natural::from(j);
        sum = sum * &below + &term;
        denominator *= below;
        if &term << 128u8 < denominator {
            break;
        }
    }
    Enclosure { low: ln(&sum).low, high: ln(&(sum + term)).high } - ln(&denominator)
}

/// The smallest s with `bits(s)` ≤ s, less one, where `bits(s)` is the bit length of B(s).
///
/// B(s) ≥ 2^s up to s = 2n, so the search starts there. B never falls, so s ← `bits(s)` cannot step over
/// the smallest solution. If `bits` is only an upper bound, the s that it stops at still has 2^s > B(s).
fn last_before_crossing(parameters: u64, bits: impl Fn(&Natural) -> Natural) -> Natural {
    let mut instances = Natural::from(parameters) << 1u8;
    loop {
        let next = bits(&instances);
        if next <= instances {
            return instances - Natural::ONE;
        }
        instances = next;
    }
}

/// Goldberg and Jerrum's O(nT) bound for T `steps`: [`Complexity::pdim_upper`] at degree 2^T with 2^(T+1)
/// polynomials. Past 256 steps those powers are never built, and the result is rounded up.
pub fn classic_pdim_upper(parameters: u64, steps: &Natural) -> Natural {
    match u64::try_from(steps) {
        _ if parameters == 0 => Natural::ZERO,
        Ok(steps @ ..=256) => {
            let (degree, polynomials) = (Natural::power_of_2(steps), Natural::power_of_2(steps + 1));
            Complexity { parameters, degree, polynomials }.pdim_upper()
        }
        _ => classic_by_logarithms(parameters, steps),
    }
}

/// With N = s · 2^(T+1): 2Δ − 1 < 2^(T+1), and the sum is at most (4N)^n / n! over 1 − n/(4N), where
/// n/(4N) < 2^-256 as s ≥ 2n. Together B(s) ≤ 2^(2n(T+2) − 1) s^n / n! over 1 − 2^-256.
fn classic_by_logarithms(parameters: u64, steps: &Natural) -> Natural {
    let n = Natural::from(parameters);
    let exponent = ((&n * (steps + Natural::TWO)) << 1u8) - Natural::ONE;
    let fixed = ln_factorial(&n) + ln_rational(&(Rational::ONE - Rational::power_of_2(-256i64)));
    last_before_crossing(parameters, |instances| {
        &exponent + (ln(instances).times(&n) - fixed.clone()).bit_length().1
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::logarithm::tests::assert_agree;
    use malachite::base::num::arithmetic::traits::BinomialCoefficient;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn complexity(
        parameters: u64,
        degree: impl Into<Natural>,
        polynomials: impl Into<Natural>,
    ) -> Complexity {
        Complexity { parameters, degree: degree.into(), polynomials: polynomials.into() }
    }

    fn plain_patterns(c: &Complexity, s: u64) -> Natural {
        let signs = Natural::from(s) * &c.polynomials;
        let term = |j: u64| Natural::binomial_coefficient(signs.clone(), j.into()) << (2 * j);
        &c.degree * c.odd_degree().pow(c.parameters - 1) * (0..=c.parameters).map(term).sum::<Natural>()
    }

    fn assert_crosses_at_its_bound(c: &Complexity, bound: &Natural) {
        assert!(c.patterns(bound).significant_bits() > *bound);
        let next = bound + Natural::ONE;
        assert!(c.patterns(&next).significant_bits() <= next);
    }

    #[test]
    fn known_dimensions() {
        for (degree, polynomials, bound) in [(216u32, 50_000u32, 258u32), (2000, 200_000, 302), (18, 24, 133)]
        {
            assert_eq!(complexity(8, degree, polynomials).pdim_upper(), bound);
        }
        for constant in [complexity(0, 3u8, 3u8), complexity(3, 0u8, 3u8), complexity(3, 3u8, 0u8)] {
            assert_eq!(constant.pdim_upper(), 0);
            assert_eq!(constant.patterns(&9u8.into()), 1);
        }
    }

    #[test]
    fn large_sizes_give_the_exact_crossing() {
        let huge = Natural::power_of_2;
        for c in [
            complexity(10_000, 3u8, 7u8),
            complexity(700, 1u8, 1u8),
            complexity(300, huge(130), huge(300)),
            complexity(2, huge(20_000), huge(20_001)),
        ] {
            assert_crosses_at_its_bound(&c, &c.pdim_upper());
        }
        assert!(complexity(u64::MAX, huge(130), 5u8).pdim_upper() > Natural::from(u64::MAX) * huge(7));
    }

    #[test]
    fn the_classic_bound_by_logarithms_is_the_exact_one() {
        for (parameters, steps) in [(1, 257u64), (2, 300), (8, 5000), (300, 1000)] {
            let exact = complexity(parameters, Natural::power_of_2(steps), Natural::power_of_2(steps + 1));
            assert_eq!(classic_pdim_upper(parameters, &steps.into()), exact.pdim_upper());
        }
        let bound = classic_pdim_upper(8, &1_000_000_000u64.into());
        assert!(bound > 16_000_000_000u64 && bound < 16_000_000_400u64);
        assert_eq!(classic_pdim_upper(0, &1000u32.into()), 0);
    }

    #[test]
    fn few_instances_of_many_parameters_are_bounded_above() {
        let (c, instances) = (complexity(5000, 4u8, 1u8), Natural::from(7000u32));
        assert!(c.ln_patterns(&instances).high >= ln(&c.patterns(&instances)).high);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_dimension_is_the_first_crossing(n in 1..7u64, degree in 1..50u32, polynomials in 1..50u32) {
            let c = complexity(n, degree, polynomials);
            let first = (0..).find(|&s| Natural::power_of_2(s) > plain_patterns(&c, s)).unwrap();
            prop_assert_eq!(c.pdim_upper(), first - 1);
            prop_assert_eq!(c.patterns(&first.into()), plain_patterns(&c, first));
        }

        #[test]
        fn the_logarithm_encloses_the_count(n in 1..600u64, bits in 0..200u64, polynomials in 1..4u8, s in 0..2000u32) {
            let c = complexity(n, Natural::from(3u8).pow(bits), polynomials);
            assert_agree(&c.ln_patterns(&s.into()), &ln(&c.patterns(&s.into())));
        }
    }
}

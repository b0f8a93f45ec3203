//! Natural logarithms between two rationals. No float, and so no system library, is trusted.

use crate::numeric::{Natural, Rational};
use malachite::base::num::arithmetic::traits::{Factorial, Floor, Pow, PowerOf2};
use malachite::base::num::logic::traits::SignificantBits;
use std::ops::{Add, Sub};
use std::sync::LazyLock;

/// Bits after the point.
const PRECISION: u64 = 384;

/// Stirling's series takes over from here, where its error is below 10^-29.
const STIRLING_FROM: u64 = 256;

static LN_2: LazyLock<Enclosure> = LazyLock::new(|| ln_mantissa(&Natural::power_of_2(PRECISION + 1)));

/// A real number in `low..=high`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enclosure {
    pub low: Rational,
    pub high: Rational,
}

impl Enclosure {
    pub fn point(x: Rational) -> Self {
        Self { low: x.clone(), high: x }
    }

    /// The factor must not be negative.
    pub fn times(&self, factor: impl Into<Rational>) -> Self {
        let factor = factor.into();
        Self { low: &self.low * &factor, high: &self.high * factor }
    }

    /// Where `self` holds ln x for some x ≥ 1: the least and the most that ⌊log₂ x⌋ + 1 may be.
    pub fn bit_length(&self) -> (Natural, Natural) {
        let bits = |log: Rational| Natural::try_from(log.floor()).unwrap_or_default() + Natural::from(1u8);
        (bits(&self.low / &LN_2.high), bits(&self.high / &LN_2.low))
    }
}

impl Add for Enclosure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }
}

impl Sub for Enclosure {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { low: self.low - other.high, high: self.high - other.low }
    }
}

/// ln 2^exponent.
pub fn ln_power_of_2(exponent: impl Into<Rational>) -> Enclosure {
    LN_2.times(exponent)
}

/// ln x, for x ≥ 1.
pub fn ln(x: &Natural) -> Enclosure {
    let exponent = x.significant_bits() - 1;
    let mantissa =
        if exponent > PRECISION { x >> (exponent - PRECISION) } else { x << (PRECISION - exponent) };
    ln_power_of_2(exponent) + ln_mantissa(&mantissa)
}

/// ln x, for x > 0.
pub fn ln_rational(x: &Rational) -> Enclosure {
    ln(x.numerator_ref()) - ln(x.denominator_ref())
}

/// ln y for every y in [1, 2] with ⌊y · 2^PRECISION⌋ = `mantissa`, as 2 Σ z^(2i+1) / (2i + 1) for
/// z = (y − 1) / (y + 1) ≤ 1/3.
///
/// Every step rounds down, so the sum is a lower bound. In units of the last place, z is short by under 2
/// and z² by under 3, so each power is short by under 3 and each term by under 4. The terms after a power
/// has reached 0 sum to under 4.
fn ln_mantissa(mantissa: &Natural) -> Enclosure {
    let one = Natural::power_of_2(PRECISION);
    let mut power = ((mantissa - &one) << PRECISION) / (mantissa + one);
    let square = (&power * &power) >> PRECISION;
    let (mut sum, mut terms) = (Natural::default(), 0u64);
    while power != 0 {
        sum += &power / Natural::from(2 * terms + 1);
        power = (power * &square) >> PRECISION;
        terms += 1;
    }
    let doubled = |units: Natural| Rational::from(units) >> (PRECISION - 1);
    Enclosure { high: doubled(&sum + Natural::from(4 * terms + 4)), low: doubled(sum) }
}

/// ln x!.
pub fn ln_factorial(x: &Natural) -> Enclosure {
    static CONSTANT: LazyLock<Enclosure> =
        LazyLock::new(|| ln(&Natural::factorial(STIRLING_FROM)) - stirling(&STIRLING_FROM.into()));
    match u64::try_from(x) {
        Ok(small) if small < STIRLING_FROM => ln(&Natural::factorial(small)),
        _ => stirling(x) + CONSTANT.clone(),
    }
}

/// ln x! − ln √(2π). For real x > 0 the value lies between any two successive sums of Stirling's series.
fn stirling(x: &Natural) -> Enclosure {
    let real = Rational::from(x);
    let term =
        |above: i64, below: i64, power: i64| Rational::from_signeds(above, below) * (&real).pow(-power);
    let high = term(1, 12, 1) + term(-1, 360, 3) + term(1, 1260, 5) + term(-1, 1680, 7) + term(1, 1188, 9);
    let series = Enclosure { low: &high + term(-691, 360_360, 11), high };
    ln(x).times(&real + Rational::from_signeds(1, 2)) - Enclosure::point(real) + series
}

/// ln C(top, chosen), for chosen ≤ top.
pub fn ln_binomial(top: &Natural, chosen: u64) -> Enclosure {
    let (chosen, rest) = (Natural::from(chosen), top - Natural::from(chosen));
    // Past 2^256 two factorials would cancel all their digits, and the factors are nearly equal anyway.
    let falling = if top.significant_bits() > 256 {
        Enclosure { low: ln(&rest).low, high: ln(top).high }.times(&chosen)
    } else {
        ln_factorial(top) - ln_factorial(&rest)
    };
    falling - ln_factorial(&chosen)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::numeric::parse_exact;
    use malachite::base::num::arithmetic::traits::BinomialCoefficient;

    /// `rough` is under 10^-25 wide, and meets `fine`.
    pub fn assert_agree(rough: &Enclosure, fine: &Enclosure) {
        assert!(rough.low <= fine.high && fine.low <= rough.high);
        assert!(&rough.high - &rough.low < parse_exact("1e-25").unwrap());
    }

    #[test]
    fn known_logarithms_are_enclosed() {
        for (x, digits) in [
            (1u32, "0"),
            (2, "0.69314718055994530941723212145817656807550013436025"),
            (10, "2.30258509299404568401799145468436420760110148862877"),
        ] {
            let low = parse_exact(digits).unwrap();
            assert_agree(&ln(&x.into()), &Enclosure { high: &low + parse_exact("1e-50").unwrap(), low });
        }
    }

    #[test]
    fn the_logarithm_of_a_power_is_a_multiple() {
        for (base, exponent) in [(3u32, 5u64), (7, 1000), (u32::MAX, 40), (255, 48)] {
            let base = Natural::from(base);
            assert_agree(&ln(&(&base).pow(exponent)), &ln(&base).times(exponent));
        }
    }

    #[test]
    fn stirling_encloses_exact_factorials_and_binomials() {
        for x in [0, 1, 255, 256, 257, 1000, 5000] {
            assert_agree(&ln_factorial(&x.into()), &ln(&Natural::factorial(x)));
        }
        for bits in [10, 64, 255, 256, 257, 900] {
            let top = Natural::power_of_2(bits) - Natural::from(3u8);
            for chosen in [0u64, 1, 300] {
                let exact = Natural::binomial_coefficient(top.clone(), chosen.into());
                assert_agree(&ln_binomial(&top, chosen), &ln(&exact));
            }
        }
    }
}

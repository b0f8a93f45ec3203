//! Exact numbers: how certificates and programs spell them, and what arithmetic on them costs.

use crate::{Checked, Meter, unreadable};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::cmp::Ordering;

const MAX_INTEGER_LENGTH: usize = 200_000;
const MAX_SHORT_FRACTION_LENGTH: f64 = 5_000.0;
/// The length in words up to which num-bigint multiplies digit by digit.
const SCHOOLBOOK_WORDS: f64 = 32.0;

/// Reads digits, perhaps after a minus sign.
pub fn integer(text: &str) -> Checked<BigInt> {
    let is_plain = text.strip_prefix('-').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit());
    match (is_plain && text.len() <= MAX_INTEGER_LENGTH).then(|| text.parse()) {
        Some(Ok(value)) => Ok(value),
        _ => unreadable(format!("`{text:.40}` is no integer of at most {MAX_INTEGER_LENGTH} characters")),
    }
}

/// Reads `-3`, `3/4` or `0.75`, of at most 5,000 characters.
pub fn rational(text: &str) -> Checked<BigRational> {
    long_rational(text, &Meter::new(reading_cost(MAX_SHORT_FRACTION_LENGTH), 0.0))
}

/// [`rational`], of any length that the meter can pay for.
pub fn long_rational(text: &str, meter: &Meter) -> Checked<BigRational> {
    let (above, below) = unreduced_rational(text, meter)?.into_raw();
    reduced(above, below, &Meter::new(f64::INFINITY, 0.0))
}

/// [`long_rational`] with a positive denominator, but not in lowest terms. Those take most of the time.
pub fn unreduced_rational(text: &str, meter: &Meter) -> Checked<BigRational> {
    pay_for_reading(text, text.len() as f64, meter)?;
    let (above, below) = match (text.split_once('/'), text.split_once('.')) {
        (Some((above, below)), _) => (integer(above)?, integer(below)?),
        (None, Some((whole, places))) if !places.starts_with('-') => {
            (integer(&[whole, places].concat())?, BigInt::from(10).pow(places.len() as u32))
        }
        _ => (integer(text)?, BigInt::one()),
    };
    if below.is_zero() {
        return unreadable(format!("`{text:.40}` divides by zero"));
    }
    Ok(BigRational::new_raw(above * below.signum(), below.abs()))
}

/// Reads a number as a program or a table spells it: `12`, `.5` or `-1.5e-3`.
pub fn decimal(text: &str, meter: &Meter) -> Checked<BigRational> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let Ok(exponent) = exponent.parse::<i32>() else {
        return unreadable(format!("`{text:.40}` is no number within the checker's limits"));
    };
    let digits = text.len() as f64 + f64::from(exponent.unsigned_abs());
    pay_for_reading(text, digits, meter)?;
    meter.hold(digits / 16.0)?;
    let (above, below) = long_rational(mantissa, meter)?.into_raw();
    let scale = BigInt::from(10).pow(exponent.unsigned_abs());
    if exponent < 0 { reduced(above, below * scale, meter) } else { reduced(above * scale, below, meter) }
}

/// Reading digits and reducing a fraction both take quadratic time.
fn reading_cost(digits: f64) -> f64 {
    digits * digits / 32.0
}

fn pay_for_reading(text: &str, digits: f64, meter: &Meter) -> Checked<()> {
    match meter.spend(reading_cost(digits)) {
        Err(crate::Failure::Unreadable(_)) => {
            unreadable(format!("the length of `{text:.40}` is past the checker's limit"))
        }
        paid => paid,
    }
}

/// The fraction in lowest terms, with a positive denominator. `below` is not zero.
pub fn reduced(above: BigInt, below: BigInt, meter: &Meter) -> Checked<BigRational> {
    if below.is_one() {
        return Ok(BigRational::new_raw(above, below));
    }
    let divisor = gcd(&above, &below, meter)? * below.signum();
    meter.spend(
        quotient_cost(words(&above), words(&divisor)) + quotient_cost(words(&below), words(&divisor)),
    )?;
    Ok(BigRational::new_raw(above / &divisor, below / &divisor))
}

/// The least common multiple of two positive numbers.
pub fn lcm(a: &BigInt, b: &BigInt, meter: &Meter) -> Checked<BigInt> {
    let divisor = gcd(a, b, meter)?;
    meter.spend(quotient_cost(words(b), words(&divisor)))?;
    let missing = b / divisor;
    meter.spend(product_cost(words(a), words(&missing)))?;
    Ok(a * missing)
}

/// num-bigint's own takes time quadratic in the longer number, even for 10^99999 and 1. A few of Euclid's
/// steps come first, and settle such cases.
fn gcd(a: &BigInt, b: &BigInt, meter: &Meter) -> Checked<BigInt> {
    let (mut a, mut b) = (a.abs(), b.abs());
    for _ in 0..3 {
        if b.is_zero() {
            return Ok(a);
        }
        meter.spend(quotient_cost(words(&a), words(&b)))?;
        let remainder = a % &b;
        (a, b) = (b, remainder);
    }
    if b.is_zero() {
        return Ok(a);
    }
    meter.spend(a.bits() as f64 * (16.0 + words(&a)))?;
    Ok(a.gcd(&b))
}

/// Denominators are positive. `Ord` and `Eq` on the fractions themselves recurse without a bound.
pub fn compare(a: &BigRational, b: &BigRational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

/// A number's length in machine words.
pub fn words(number: &BigInt) -> f64 {
    (1 + number.bits() / 64) as f64
}

/// The work of multiplying numbers of these lengths in words: Karatsuba's, for long ones.
pub fn product_cost(a: f64, b: f64) -> f64 {
    let (shorter, longer) = (a.min(b), a.max(b));
    let passes = if shorter <= SCHOOLBOOK_WORDS {
        shorter
    } else {
        2.0 * SCHOOLBOOK_WORDS * (shorter / SCHOOLBOOK_WORDS).powf(0.585)
    };
    40.0 + longer * passes
}

/// The work of long division, by the lengths in words.
pub fn quotient_cost(dividend: f64, divisor: f64) -> f64 {
    40.0 + 2.0 * (divisor + 4.0) * ((dividend - divisor).max(0.0) + 1.0)
}

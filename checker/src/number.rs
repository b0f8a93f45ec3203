//! Exact numbers as certificates spell them. Their length is bounded, so reading one is quick.

use super::{Checked, Meter, unreadable};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use std::cmp::Ordering;

const MAX_INTEGER_LENGTH: usize = 200_000;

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
    long_rational(text, &Meter::new(5_000.0 * 5_000.0 / 32.0, 0.0))
}

/// Reducing a fraction takes quadratic time, so its length is paid for.
pub fn long_rational(text: &str, meter: &Meter) -> Checked<BigRational> {
    let paid = meter.spend((text.len() as f64).powi(2) / 32.0);
    paid.or_else(|_| unreadable(format!("the length of `{text:.40}` is past the checker's limit")))?;
    let (above, below) = match (text.split_once('/'), text.split_once('.')) {
        (Some((above, below)), _) => (integer(above)?, integer(below)?),
        (None, Some((whole, places))) if !places.starts_with('-') => {
            (integer(&[whole, places].concat())?, BigInt::from(10).pow(places.len() as u32))
        }
        _ => (integer(text)?, BigInt::from(1)),
    };
    let fraction = (!below.is_zero()).then(|| BigRational::new(above, below));
    fraction.map_or_else(|| unreadable(format!("`{text:.40}` divides by zero")), Ok)
}

/// Reads a number as a program spells it: `12`, `.5` or `1.5e-3`.
pub fn literal(text: &str, meter: &Meter) -> Checked<BigRational> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let Ok(exponent) = exponent.parse::<i32>() else {
        return unreadable(format!("the exponent of `{text:.40}` is past the checker's limit"));
    };
    let digits = text.len() as f64 + f64::from(exponent.unsigned_abs());
    meter.spend(digits * digits / 32.0)?;
    meter.hold(digits / 16.0)?;
    Ok(long_rational(mantissa, meter)? * BigRational::from(BigInt::from(10)).pow(exponent))
}

/// Denominators are positive. `Ord` and `Eq` on the fractions themselves recurse without a bound.
pub fn compare(a: &BigRational, b: &BigRational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

/// The signs of a − b at which a comparison holds: bits 0, 1 and 2 are negative, zero and positive.
pub fn true_signs(comparison: &str) -> Option<u8> {
    (1..).zip(["<", "==", "<=", ">", "!=", ">="]).find(|known| known.1 == comparison).map(|known| known.0)
}

pub fn words(number: &BigInt) -> f64 {
    (1 + number.bits() / 64) as f64
}

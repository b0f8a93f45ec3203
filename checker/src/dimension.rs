//! From a count of polynomials to a bound on the dimension, as version 1 has it. Version 2 counts cuts, in
//! [`patterns`](crate::patterns).

use super::number::integer;
use super::{Checked, unreadable};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use serde_json::Number;
use std::ops::Range;

/// The longest B(s) that is computed.
const MAX_BITS: u64 = 20_000_000;

pub const SIGN_PATTERN_THEOREM: &str = "The bound on sign patterns (Basu, Pollack and Roy, Proc. AMS 2005).";

/// Rule: the claimed number is no smaller than the one that the evidence gives.
pub fn covers(name: &str, claimed: &Number, found: &BigInt) -> Checked<()> {
    let holds = integer(claimed.as_str())? >= *found;
    require!(holds, "{name} is claimed to be at most {claimed}, but the evidence gives {found}");
    Ok(())
}

/// Rule: 2^s > B(s) at s = `pdim_upper` + 1, where B(s) = Δ (2Δ − 1)^(n−1) Σ_{j ≤ n} C(s · polynomials, j) 4^j.
/// Neither `degree` nor `polynomials` is negative.
pub fn outgrows_patterns(n: u32, degree: &BigInt, polynomials: &BigInt, pdim_upper: &Number) -> Checked<()> {
    let s: BigInt = integer(pdim_upper.as_str())? + 1;
    require!(s.is_positive(), "pdim_upper is negative");
    if n == 0 || degree.is_zero() || polynomials.is_zero() {
        return Ok(());
    }
    // B(s) ≥ 2^s up to s = n, so nothing is lost. It keeps n! within the limit below.
    require!(s > n.into(), "pdim_upper = {pdim_upper} does not follow, as it is below the {n} parameters");
    let count = &s * polynomials;
    if u64::from(n).saturating_mul(degree.bits() + count.bits() + 3) > MAX_BITS {
        return unreadable(format!("B(s) is past the checker's limit of {MAX_BITS} bits"));
    }
    // Both sides are taken times the series' denominator, which keeps them whole. The term for j = 0 is 1.
    let Series { denominator, sum, .. } = Series::of(&count, 0..n);
    let patterns: BigInt = degree * (degree * 2u8 - 1u8).pow(n - 1) * (sum + &denominator);
    // A power of 2 that is longer than the right side exceeds it, and so does any higher one.
    let exponent = s.to_u64().unwrap_or(u64::MAX).min(patterns.bits());
    let outgrows = denominator << exponent > patterns;
    require!(outgrows, "2^s does not exceed B(s) at s = {s}, so pdim_upper = {pdim_upper} does not follow");
    Ok(())
}

/// A stretch of the ratios r(j) = 4 (count − j) / (j + 1) between successive terms C(count, j) 4^j.
struct Series {
    /// Their product, times `denominator`.
    product: BigInt,
    /// The sum of their running products, times `denominator`.
    sum: BigInt,
    denominator: BigInt,
}

impl Series {
    /// For at least one ratio. Halving keeps the factors of like length, so the time is less than quadratic.
    fn of(count: &BigInt, places: Range<u32>) -> Self {
        if places.len() == 1 {
            let product: BigInt = (count - places.start) * 4;
            return Self { sum: product.clone(), product, denominator: places.end.into() };
        }
        let middle = places.start.midpoint(places.end);
        let (first, second) = (Self::of(count, places.start..middle), Self::of(count, middle..places.end));
        Self {
            sum: first.sum * &second.denominator + &first.product * second.sum,
            product: first.product * second.product,
            denominator: first.denominator * second.denominator,
        }
    }
}

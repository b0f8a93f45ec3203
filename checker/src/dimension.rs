//! From a count of polynomials to a bound on the dimension.

use super::number::integer;
use super::{Checked, unreadable};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use serde_json::Number;

/// The longest B(s) that is computed.
const MAX_BITS: u64 = 20_000_000;

pub const SIGN_PATTERN_THEOREM: &str = "The bound on sign patterns (Basu, Pollack and Roy, Proc. AMS 2005).";

/// The claimed number is no smaller than the one that the evidence gives.
pub fn covers(name: &str, claimed: &Number, found: &BigInt) -> Checked<()> {
    let holds = integer(claimed.as_str())? >= *found;
    require!(holds, "{name} is claimed to be at most {claimed}, but the evidence gives {found}");
    Ok(())
}

/// 2^s > B(s) at s = `pdim_upper` + 1, where B(s) = Δ (2Δ − 1)^(n−1) Σ_{j ≤ n} C(s · polynomials, j) 4^j.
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
    let (_, below, sum) = binomial_series(&count, 0, n);
    let patterns_times_below: BigInt = degree * (degree * 2u8 - 1u8).pow(n - 1) * (sum + &below);
    let shift = s.to_u64().unwrap_or(u64::MAX).min(patterns_times_below.bits());
    let outgrows = below << shift > patterns_times_below;
    require!(outgrows, "2^s does not exceed B(s) at s = {s}, so pdim_upper = {pdim_upper} does not follow");
    Ok(())
}

/// With r(j) = 4 (count − j) / (j + 1) for j in `from..to`: the numerator and denominator of their product,
/// and over that denominator the sum of their running products.
fn binomial_series(count: &BigInt, from: u32, to: u32) -> (BigInt, BigInt, BigInt) {
    if to - from == 1 {
        let above: BigInt = (count - from) * 4;
        return (above.clone(), to.into(), above);
    }
    let middle = from + (to - from) / 2;
    let (left, right) = (binomial_series(count, from, middle), binomial_series(count, middle, to));
    (&left.0 * right.0, left.1 * &right.1, left.2 * right.1 + left.0 * right.2)
}

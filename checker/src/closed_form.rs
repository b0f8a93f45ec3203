//! Works a closed form out again from its sizes. That it bounds its algorithm is trusted.
//!
//! docs/formats/certificate-closed-form.md defines the format.

use super::dimension::{SIGN_PATTERN_THEOREM, covers, outgrows_patterns};
use super::{Case, Checked, Conclusion, number::integer, unreadable};
use num_bigint::BigInt;
use serde::Deserialize;
use serde_json::Number;

const MAX_ROWS: u64 = 20_000;

#[derive(Deserialize)]
pub struct Certificate {
    claims: Claims,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    algorithm: String,
    method: String,
    n: u64,
    d: u64,
    m: u64,
    k: u64,
    sparsity: u64,
    q: Option<u64>,
    parameters: u32,
    degree: Number,
    polynomials: Number,
    pdim_upper: Number,
}

/// C(n, 0), …, C(n, k), as their sum and their last.
fn binomials(n: u64, k: u64) -> (BigInt, BigInt) {
    (0..k).fold((1.into(), 1.into()), |(sum, last), j| {
        let next: BigInt = last * (n - j) / (j + 1);
        (sum + &next, next)
    })
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    let Certificate { claims } = &case.read()?;
    let &Claims { n, d, m, k, sparsity, ref pdim_upper, .. } = claims;
    let (algorithm, method) = (claims.algorithm.as_str(), claims.method.as_str());
    let is_possible = (1..=m.min(d)).contains(&k) && (1..=m).contains(&sparsity) && m <= n;
    require!(is_possible && (algorithm != "butterfly" || n.is_power_of_two()), "the sizes are impossible");
    if m > MAX_ROWS && method != "direct" {
        return unreadable(format!("m is past the checker's limit of {MAX_ROWS}"));
    }
    let (rows, is_scw) = (BigInt::from(m), ["scw", "butterfly", "multisketch"].contains(&algorithm));
    let power_degree = |q: u64| 4 * &rows * (k * (2 * BigInt::from(q) + 1) + 1);
    let (mut degree, polynomials): (BigInt, BigInt) = match (method, claims.q) {
        ("power", Some(q)) if is_scw => {
            (power_degree(q), 2 * ((BigInt::from(1) << m) - 1) * (2 * binomials(d, k).0 - 1))
        }
        ("power-decell", Some(q)) if is_scw => (power_degree(q), 2 * &rows * (1 + 2 * k * binomials(d, k).1)),
        ("spectral", None) if is_scw => (2 * &rows * binomials(m, k).1, 2 * &rows * (1 + binomials(m, k).1)),
        ("direct", None) if algorithm == "fewshot" => (4.into(), 1.into()),
        ("direct", Some(q @ 1..)) if algorithm == "amg" => (4 * &rows * q, 3.into()),
        _ => return unreadable(format!("no closed form fits `{algorithm:.40}`, `{method:.40}` and this q")),
    };
    let mut parameters = BigInt::from(n) * sparsity;
    if algorithm == "butterfly" {
        degree *= n.ilog2();
        parameters = (1..=n.ilog2()).map(|bits| 2 * BigInt::from(m.min(1 << bits)) * (n >> bits)).sum();
    }
    covers("the count of parameters", &claims.parameters.into(), &parameters)?;
    covers("the degree", &claims.degree, &degree)?;
    covers("the count of polynomials", &claims.polynomials, &polynomials)?;
    let (degree, polynomials) = (integer(claims.degree.as_str())?, integer(claims.polynomials.as_str())?);
    outgrows_patterns(claims.parameters, &degree, &polynomials, pdim_upper)?;
    let proved = format!("The measures are at least the closed form's, and give pdim_upper = {pdim_upper}.");
    let form =
        format!("The closed form for {algorithm} by the {method} method, from docs/reference/algorithms.md.");
    let mut conclusion = Conclusion::default();
    conclusion.prove(proved, &[]);
    conclusion.trust(form);
    conclusion.trust(SIGN_PATTERN_THEOREM);
    Ok(conclusion)
}

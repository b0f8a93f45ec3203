//! Works a closed form out again from its sizes, and from that the dimension and the sample count.
//!
//! That the closed form bounds its algorithm is a written proof, and is trusted.
//! docs/formats/certificate-closed-form.md defines the format.

mod claims;
mod formulas;
mod sentences;

use crate::dimension::{SIGN_PATTERN_THEOREM, covers, outgrows_patterns};
use crate::number::{integer, rational};
use crate::patterns::{PATTERN_THEOREM, SAMPLE_THEOREM, SampleClaim};
use crate::{Case, Checked, Conclusion, Version, unreadable};
use claims::{Argument, Claims, Subject};
use formulas::ClosedForm;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use serde::Deserialize;

/// Multisketch has three losses, and each may take its dimension and its sample count from different methods.
const MAX_FURTHER_CLAIMS: usize = 5;

/// The check has no meter. Its work grows only with m and with the length of the claimed numbers.
const MAX_BYTES: f64 = 2e6;

#[derive(Deserialize)]
struct Certificate {
    claims: Claims,
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    if case.bytes() > MAX_BYTES {
        return unreadable(format!("it is past the checker's limit of {MAX_BYTES} bytes for a closed form"));
    }
    let Certificate { claims } = case.read()?;
    let mut conclusion = Conclusion::default();
    if case.version == Version::One {
        check_by_signs(&claims, &mut conclusion)?;
        conclusion.trust(SIGN_PATTERN_THEOREM);
        return Ok(conclusion);
    }
    if claims.further.len() > MAX_FURTHER_CLAIMS || claims.further.iter().any(|more| !more.further.is_empty())
    {
        return unreadable(format!("`further` must be one flat list of at most {MAX_FURTHER_CLAIMS} claims"));
    }
    for claims in std::iter::once(&claims).chain(&claims.further) {
        check_by_cuts(claims, &mut conclusion)?;
    }
    conclusion.trust(PATTERN_THEOREM);
    conclusion.trust(SAMPLE_THEOREM);
    Ok(conclusion)
}

/// Rule: the claimed measures are no smaller than the closed form's.
fn check_measures(claims: &Claims, form: &ClosedForm) -> Checked<()> {
    covers("the count of parameters", &claims.parameters, &form.parameters.clone().into())?;
    covers("the degree", &claims.degree, &form.degree.clone().into())?;
    covers("the count of polynomials", &claims.polynomials, &form.polynomials.clone().into())
}

/// Version 1. Rule: `pdim_upper` follows from the claimed measures, by the count of their sign patterns.
fn check_by_signs(claims: &Claims, conclusion: &mut Conclusion) -> Checked<()> {
    let subject = claims.subject(Version::One)?;
    check_measures(claims, &subject.closed_form())?;
    let Ok(parameters) = u32::try_from(integer(claims.parameters.as_str())?) else {
        return unreadable("the count of parameters is past the checker's limit of 2^32");
    };
    let (degree, polynomials) = (integer(claims.degree.as_str())?, integer(claims.polynomials.as_str())?);
    outgrows_patterns(parameters, &degree, &polynomials, &claims.pdim_upper)?;
    sentences::conclude(&subject, claims, conclusion);
    Ok(())
}

/// Version 2. Rule: `pdim_upper` and the sample counts follow from the closed form's own cuts.
fn check_by_cuts(claims: &Claims, conclusion: &mut Conclusion) -> Checked<()> {
    let subject = claims.subject(Version::Two)?;
    let form = subject.closed_form();
    check_measures(claims, &form)?;
    form.patterns().check_dimension(&claims.pdim_upper)?;
    match (&claims.samples, claims.sample_levels()?) {
        (Some(samples), Some(levels)) => check_inertia_samples(&subject, levels, samples)?,
        (Some(samples), None) => form.patterns().check_samples(samples)?,
        (None, _) => return unreadable("the claims have no `samples`"),
    }
    sentences::conclude(&subject, claims, conclusion);
    Ok(())
}

/// The proxy with these levels is above the loss by at most e = k/levels. That adds e to the excess risk, and e to
/// the gap between a mean loss and its expectation, which is to be at most ε/2.
///
/// Rule: the proxy's `count` reaches ε − e, and its `uniform_count` reaches ε − 2e.
fn check_inertia_samples(subject: &Subject, levels: BigUint, claim: &SampleClaim) -> Checked<()> {
    let error = BigRational::new(subject.sizes.k.into(), BigInt::from(levels.clone()));
    let patterns = Subject { argument: Argument::Inertia { levels }, ..*subject }.closed_form().patterns();
    let left_once = rational(&claim.eps)? - &error;
    let left_twice = &left_once - &error;
    patterns.check_samples(&SampleClaim { eps: left_once.to_string(), ..claim.clone() })?;
    let count = claim.uniform_count.clone();
    patterns.check_samples(&SampleClaim { eps: left_twice.to_string(), count, ..claim.clone() })
}

//! A bound on a program's dimension. docs/formats/certificate-bound.md defines the format.

mod circuit;
mod count;
mod paths;
mod polynomial;
mod sets;

use super::dimension::{SIGN_PATTERN_THEOREM, covers, outgrows_patterns};
use super::{Case, Checked, Conclusion, Failure, wrong};
use serde::Deserialize;
use serde_json::Number;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Certificate {
    claims: Claims,
    program_digest: String,
    variables: String,
    polynomials: Vec<polynomial::Spelt>,
    factorings: Vec<(usize, Vec<(usize, u32)>)>,
    circuit: Vec<circuit::Entry>,
    sets: Vec<sets::Set>,
    steps: Vec<paths::Step>,
    cases: Vec<Option<(usize, usize)>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    parameters: u32,
    degree: Number,
    polynomials: Number,
    pdim_upper: Number,
    per_instance: PerInstance,
    source: String,
    constants: BTreeMap<String, String>,
    assumptions: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PerInstance {
    polynomials: Number,
    pdim_upper: Number,
}

/// Item `index` of a list that it must be in.
fn item<'l, T>(list: &'l [T], index: usize, what: &str) -> Checked<&'l T> {
    list.get(index).ok_or_else(|| Failure::Wrong(format!("there is no {what} {index} to refer to")))
}

/// Names the place of a failure.
fn at<T>(list: &str, index: usize, result: Checked<T>) -> Checked<T> {
    if let Err(Failure::Wrong(step)) = &result { wrong(format!("{list}[{index}]: {step}")) } else { result }
}

/// FNV-1a. It shows that the text was not edited after it was unrolled; it does not check the unrolling.
pub fn program_digest(source: &str, constants: &BTreeMap<String, String>, assumptions: &[String]) -> String {
    let constants = constants.iter().flat_map(|(name, value)| [name, value]);
    let texts = [source].into_iter().chain(constants.chain(assumptions).map(String::as_str));
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", texts.flat_map(|text| text.bytes().chain([0xff])).fold(0xcbf2_9ce4_8422_2325, mix))
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    let (certificate, bytes): (&Certificate, f64) = (&case.read()?, case.bytes());
    let Certificate { claims, variables, sets, steps, .. } = certificate;
    let digest = program_digest(&claims.source, &claims.constants, &claims.assumptions);
    require!(digest == certificate.program_digest, "the evidence is for another program or other constants");
    require!(variables.chars().all(|kind| "pi".contains(kind)), "a variable is neither `p` nor `i`");
    let (n, learned) = (claims.parameters, variables.matches('p').count());
    require!(learned == n as usize, "{n} parameters are claimed, and the evidence has {learned}");
    let assumes = steps.iter().any(|step| step.assumed);
    require!(!assumes || !claims.assumptions.is_empty(), "a step is assumed, but the claims assume nothing");

    let meter = case.meter((2e5 * bytes).min(2e9) + 200.0 * bytes, 1e8 + 4.0 * bytes.min(1e8));
    let paths = paths::link(steps, sets::cover(sets, circuit::replay(certificate, meter)?)?)?;
    paths.none_is_missed()?;
    paths.assumptions_rejoin(sets)?;
    let counter = count::Counter::new(&paths);
    let predicates = counter.predicates(&paths::Facts::new())?;
    let (all, worst) = (counter.polynomials(&predicates), counter.worst_case(&certificate.cases)?);
    let degrees = predicates.iter().map(|&predicate| paths.values.circuit.degree(predicate));
    let degree = degrees.max().cloned().unwrap_or_default();

    let (pdim, per_instance) = (&claims.pdim_upper, &claims.per_instance.pdim_upper);
    covers("the degree", &claims.degree, &degree)?;
    covers("the number of polynomials", &claims.polynomials, &all.into())?;
    covers("the number of polynomials per instance", &claims.per_instance.polynomials, &worst.into())?;
    outgrows_patterns(n, &degree, &all.into(), pdim)?;
    outgrows_patterns(n, &degree, &worst.into(), per_instance)?;
    let proved = [
        format!("The degrees of {} values, and each identity among them.", certificate.circuit.len()),
        format!("No path is missed: each outcome of {} steps is followed or impossible.", steps.len()),
        format!("The signs of {all} polynomials of degree at most {degree} fix the answer."),
        format!("On any one instance, the signs of {worst} of them do."),
        format!("So the pseudo-dimension is at most {pdim}; by the count per instance, {per_instance}."),
    ];
    let mut conclusion = Conclusion::default();
    let assumed: Vec<_> = claims.assumptions.iter().map(|text| conclusion.suppose(text)).collect();
    proved.into_iter().for_each(|statement| conclusion.prove(statement, &assumed));
    conclusion.trust_unrolling();
    conclusion.trust(SIGN_PATTERN_THEOREM);
    conclusion.trust("That the program decides the loss that you have in mind.");
    Ok(conclusion)
}

//! An approximate vanishing ideal. docs/formats/certificate-ideal.md defines the format.
//!
//! The whole check is laid out and paid for before any sum over the points is taken.

mod border;
mod moments;
mod points;
mod witness;

pub use points::{Points, ReadPoints};

use crate::number::unreduced_rational;
use crate::{Case, Checked, Conclusion, Failure, Meter, Version, unreadable, wrong};
use border::Decision;
use moments::Moments;
use num_rational::BigRational;
use num_traits::Signed;
use points::{Sample, Scale};
use serde::Deserialize;
use witness::{Bounds, Trial};

/// The budget of work grows with the certificate and the points, so that short ones are judged or refused
/// in seconds. An item is a byte of the certificate, or one of its numerators at one point.
const LEAST_WORK: f64 = 1e10;
const WORK_PER_ITEM: f64 = 1e4;
const MOST_WORK: f64 = 2e12;
const MOST_WORDS: f64 = 5e8;

#[derive(Deserialize)]
struct Certificate {
    claims: Claims,
    ideals: Vec<Ideal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claims {
    psi: String,
    tau: String,
    features: Vec<usize>,
    label: Option<usize>,
    scale: String,
    order: Vec<usize>,
    /// Since version 2. Nothing is claimed of terms of a higher degree.
    up_to_degree: Option<usize>,
}

#[derive(Deserialize)]
struct Ideal {
    label: String,
    steps: Vec<Step>,
}

/// One border term, and the coefficients that show what became of it.
#[derive(Deserialize)]
struct Step {
    term: String,
    accepted: bool,
    numerators: Vec<String>,
    denominator: String,
}

/// The check of one label's ideal, paid for and still to be done.
struct Plan {
    name: String,
    sample: Sample,
    moments: Moments,
    trials: Vec<Trial>,
}

pub fn check(case: &Case) -> Checked<Conclusion> {
    let certificate: Certificate = case.read()?;
    let claims = &certificate.claims;
    let bounds = check_claims(claims, case)?;
    let read = case.surroundings.data.ok_or(Failure::NoData)?;
    let points = read(&claims.features, claims.label).map_err(Failure::Unreadable)?;
    if points.rows() == 0 {
        return unreadable("the data has no points");
    }
    let meter = budget(case, &certificate, &*points);
    let mut conclusion = Conclusion::default();
    let scaled = conclusion.suppose(Scale::read(&claims.scale, &meter)?.sentence());
    for plan in plans(&certificate, &*points, &bounds, &meter)? {
        let sums = plan.moments.sums(&plan.sample, &meter)?;
        witness::check_all(&plan.trials, &sums, &bounds, &meter)
            .map_err(|failure| failure.within(&plan.name))?;
        conclusion.prove(statement(&plan, claims), &[scaled]);
    }
    conclusion.trust("The table reader, which gives the data file's numbers and labels.");
    Ok(conclusion)
}

/// All of [`check`] that takes little time.
pub fn rehearse(case: &Case, points: &dyn Points) -> Checked<()> {
    let certificate: Certificate = case.read()?;
    let bounds = check_claims(&certificate.claims, case)?;
    plans(&certificate, points, &bounds, &budget(case, &certificate, points)).map(drop)
}

fn budget(case: &Case, certificate: &Certificate, points: &dyn Points) -> Meter {
    let steps = certificate.ideals.iter().flat_map(|ideal| &ideal.steps);
    let numerators: usize = steps.map(|step| step.numerators.len()).sum();
    let items = case.bytes() + numerators as f64 * points.rows() as f64;
    case.meter((LEAST_WORK + WORK_PER_ITEM * items).min(MOST_WORK), MOST_WORDS)
}

/// Rule: ψ ≥ 0 and τ ≥ 2. The features ascend, the label is none of them, and `order` lists each variable once.
fn check_claims(claims: &Claims, case: &Case) -> Checked<Bounds> {
    let Claims { features, label, order, .. } = claims;
    if case.version == Version::One && claims.up_to_degree.is_some() {
        return unreadable("version 1 has no claim `up_to_degree`");
    }
    let meter = case.meter(LEAST_WORK, 0.0);
    let (psi, (above, below)) =
        (unreduced_rational(&claims.psi, &meter)?, unreduced_rational(&claims.tau, &meter)?.into_raw());
    let radius = BigRational::new_raw(above - &below, below);
    require!(!psi.is_negative() && radius.numer() >= radius.denom(), "psi must be ≥ 0 and tau ≥ 2");
    let ascend = features.first().is_some_and(|&first| first > 0) && features.is_sorted_by(|a, b| a < b);
    let label_is_apart = label.is_none_or(|label| label > 0 && !features.contains(&label));
    require!(ascend && label_is_apart, "the columns must be distinct, ascend and count from 1");
    let mut sorted = order.clone();
    sorted.sort_unstable();
    require!(sorted.into_iter().eq(1..=features.len()), "`order` must list each variable once");
    Ok(Bounds { psi, radius })
}

/// Rule: there is exactly one ideal for each label in the data.
fn plans(
    certificate: &Certificate,
    points: &dyn Points,
    bounds: &Bounds,
    meter: &Meter,
) -> Checked<Vec<Plan>> {
    let claims = &certificate.claims;
    let mut scaled = points::scaled(points, &claims.order, &Scale::read(&claims.scale, meter)?, meter)?;
    let mut plans = Vec::new();
    for Ideal { label, steps } in &certificate.ideals {
        let name = if claims.label.is_some() { format!("label {label:?}") } else { "all points".into() };
        let Some(sample) = scaled.samples.remove(label.as_str()) else {
            return wrong(format!("{name}: repeated, or not in the data"));
        };
        let decisions: Vec<Decision> = border::follow(steps, claims, meter).map_err(|f| f.within(&name))?;
        let mut moments = Moments::new(&sample);
        let trials = witness::trials(&decisions, &scaled.denominators, &mut moments, bounds, meter);
        plans.push(Plan { trials: trials.map_err(|failure| failure.within(&name))?, name, sample, moments });
    }
    let left: Vec<_> = scaled.samples.keys().take(5).collect();
    require!(left.is_empty(), "no ideal for the labels {left:?}");
    Ok(plans)
}

fn statement(Plan { name, sample, trials, .. }: &Plan, claims: &Claims) -> String {
    let generators = trials.iter().filter(|trial| trial.accepted).count();
    let degrees = claims.up_to_degree.map_or(String::new(), |most| format!(" of degree at most {most}"));
    format!(
        "{name} ({} points): the {generators} generators vanish approximately, with a mean square of at most psi \
         and an l1 norm of at most tau. For each of the {} other border terms{degrees}, no polynomial in the terms \
         of O before it does.",
        sample.count(),
        trials.len() - generators
    )
}

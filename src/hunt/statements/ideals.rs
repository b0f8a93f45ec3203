//! Statements on approximate vanishing ideals.

use crate::certificate::of_ideals;
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::draw::Draw;
use crate::hunt::generate::{nudged, ratio};
use crate::ideals::IdealSize;
use crate::ideals::{Decision, Ideal, Oracle, Order, Scale, Settings, Term, fit_points, fit_table, twin};
use crate::io::{Columns, Table};
use crate::numeric::{Grid, Matrix, Rational};
use crate::refusal::Result;
use gjcheck_checker::{self as checker, Points};
use malachite::base::num::arithmetic::traits::Pow;

/// No run on the unit cube gets this far at the values of ψ and τ that are drawn.
const MAX_DEGREE: usize = 8;
const MOST_FEATURES: usize = 3;

/// Points in [0, 1]ⁿ, or in [−1, 1]ⁿ if `signed`. Points and columns often repeat, exactly or nearly.
fn points(case: &mut Case, most_points: usize, signed: bool) -> Matrix<Rational> {
    let draw = &mut case.draw;
    let (count, features) = (draw.between(1, most_points), draw.pick(&[1, 2, 2, MOST_FEATURES]));
    let steps = draw.pick(&[1, 2, 4, 10, 7, 255]);
    // Every entry of every possible column takes four choices, so that shrinking can drop rows and columns.
    let mut points = Matrix::zeros(count, MOST_FEATURES);
    for (i, j) in (0..count * MOST_FEATURES).map(|at| (at / MOST_FEATURES, at % MOST_FEATURES)) {
        let start = draw.taken.len();
        let kind = draw.weighted(&[10, i.min(1), j.min(1), j.min(1)]);
        let sign = ratio(draw.pick(&[1, 1 - 2 * i64::from(signed)]), 1);
        let x = match kind {
            0 => {
                ratio(draw.below(steps + 1) as i64, steps as i64) / ratio(draw.pick(&[1, 1, 1, 1, 1, 10]), 1)
            }
            1 => nudged(draw, &points[(i - 1, j)]),
            2 => nudged(draw, &points[(i, j - 1)]),
            _ => nudged(draw, &(&points[(i, j - 1)] * &points[(i, 0)])),
        };
        points[(i, j)] = (x * sign).clamp((-i32::from(signed)).into(), 1.into());
        draw.end_part(start);
    }
    let points = Matrix::from_fn(count, features, |i, j| points[(i, j)].clone());
    case.show_matrix("points", &points);
    points
}

fn psi_and_tau(draw: &mut Draw) -> (Rational, Rational) {
    let psi = ratio(1, draw.pick(&[4, 10, 16, 20, 64, 100, 256, 1000]));
    (psi, ratio(draw.pick(&[4, 5, 6, 8, 24, 2000]), 2))
}

fn exact_settings(psi: Rational, tau: Rational) -> Result<Settings> {
    let mut settings = Settings { exact: true, ..Settings::new(psi, tau)? };
    settings.limits.max_degree = MAX_DEGREE;
    Ok(settings)
}

fn show(case: &mut Case, psi: &Rational, tau: &Rational) {
    case.show_number("psi", psi);
    case.show_number("tau", tau);
}

fn measured(points: &Matrix<Rational>, ideal: &Ideal, step: &Decision, tau: &Rational) -> twin::Measures {
    twin::measure(points, &ideal.terms, &step.term, &step.witness.coefficients.exact(), tau)
}

/// Often ψ is an error that a border term attains, or τ a norm that a witness attains.
fn settings_at_a_boundary(draw: &mut Draw, points: &Matrix<Rational>) -> Result<Settings> {
    let (psi, tau) = psi_and_tau(draw);
    let mut settings = exact_settings(psi, tau)?;
    let boundary = draw.below(3);
    if boundary > 0 {
        let ideal = fit_points(points, &settings)?;
        let attained = measured(points, &ideal, &ideal.steps[draw.below(ideal.steps.len())], &settings.tau);
        if boundary == 1 && attained.value >= ratio(1, 1000) {
            settings.psi = nudged(draw, &attained.value).max(ratio(1, 1000));
        } else {
            settings.tau = nudged(draw, &attained.norm).max(2.into());
        }
    }
    let oracles = [Oracle::Cg, Oracle::Pcg, Oracle::Bpcg, Oracle::Agd];
    let oracle = if draw.one_in(3) { draw.pick(&oracles) } else { Oracle::Auto };
    Ok(Settings { exact: draw.one_in(2), oracle, ..settings })
}

pub fn theorem_7(case: &mut Case) -> Verdict {
    let points = points(case, 6, false);
    let settings = settings_at_a_boundary(&mut case.draw, &points)?;
    let Settings { psi, tau, exact, oracle, .. } = &settings;
    show(case, psi, tau);
    case.show("mode", || if *exact { "exact" } else { "float" }.into());
    case.show("oracle", || format!("{oracle:?}").to_lowercase().into());

    let table = || Table { points: Grid::from_exact(&points), labels: None };
    let fitted = fit_table(&table(), &Scale::None, Order::Natural, &settings)?;
    let (ideal, mut largest_error) = (&fitted.ideals[0].1, ratio(0, 1));
    for step in &ideal.steps {
        let (term, found) = (&step.term, measured(&points, ideal, step, tau));
        if step.witness.accepted {
            require!(found.value <= *psi, "the generator led by {term} has the error {}", found.value);
            require!(found.norm <= *tau, "the generator led by {term} has the norm {}", found.norm);
            largest_error = largest_error.max(found.value);
        } else {
            require!(found.lower > *psi, "{term} is rejected on the lower bound {}", found.lower);
        }
    }
    let plain = twin::fit(&points, &fitted.order, psi, tau, MAX_DEGREE);
    let is_same = |plain: twin::PlainIdeal| {
        plain.terms == ideal.terms
            && plain.steps.iter().map(|(term, _)| term).eq(ideal.steps.iter().map(|step| &step.term))
    };
    require!(plain.is_some_and(is_same), "O or the border differs from that of the plain algorithm");

    let certificate = of_ideals(&fitted, &Columns { features: fitted.order.clone(), label: None });
    let read = |_: &[usize], _: Option<usize>| Ok(Box::new(table()) as Box<dyn Points>);
    let failure =
        checker::verify(&serde_json::to_string(&certificate).unwrap_or_default(), Some(&read)).err();
    require!(failure.is_none(), "the checker refuses the certificate: {failure:?}");
    case.compared(largest_error, psi.clone());
    Ok(())
}

fn size_is_bounded(case: &mut Case, signed: bool) -> Verdict {
    let points = points(case, 12, signed);
    // D is the least with 4^−D ≤ ψ, so these are the hardest ψ and τ for it.
    let degree = case.draw.between(1, 4) as u64;
    let psi = ratio(case.draw.pick(&[2, 2, 3, 7]), 2) >> (2 * degree);
    let tau = (ratio(3, 2).pow(degree) * ratio(case.draw.pick(&[1, 1, 2, 100]), 1)).max(2.into());
    show(case, &psi, &tau);
    let size =
        IdealSize::new(&psi, points.cols() as u64).filter(|size| size.degree == degree && size.allows(&tau));
    require!(size.is_some(), "the theorem is not applied with D = {degree}");
    let bound = size.map(|size| size.bound).unwrap_or_default();
    let found =
        fit_points(&points, &Settings { exact: case.draw.one_in(3), ..exact_settings(psi, tau)? })?.size();
    require!(found <= bound, "|G| + |O| is {found}, and the bound is {bound}");
    case.compared(found, bound);
    Ok(())
}

pub fn theorem_10(case: &mut Case) -> Verdict {
    size_is_bounded(case, false)
}

pub fn theorem_10_symmetric(case: &mut Case) -> Verdict {
    size_is_bounded(case, true)
}

pub fn radius_tau(case: &mut Case) -> Verdict {
    let points = points(case, 5, false);
    let (psi, tau) = psi_and_tau(&mut case.draw);
    show(case, &psi, &tau);
    // The fit's radius is its τ less 1.
    let ideal = fit_points(&points, &exact_settings(psi, &tau + ratio(1, 1))?)?;
    for step in ideal.generators() {
        let norm = measured(&points, &ideal, step, &tau).norm;
        require!(norm <= tau, "the generator led by {} has the norm {norm}", step.term);
    }
    Ok(())
}

/// Fits each term of O by least squares to 1 and one earlier term outside O.
pub fn theorem_7_any_terms(case: &mut Case) -> Verdict {
    let points = points(case, 5, false);
    let (psi, tau) = psi_and_tau(&mut case.draw);
    show(case, &psi, &tau);
    let ideal = fit_points(&points, &exact_settings(psi.clone(), tau.clone())?)?;
    let mean =
        |term: &Term| twin::values(&points, term).iter().sum::<Rational>() / Rational::from(points.rows());
    let covariance = |s: &Term, t: &Term| mean(&s.times(t)) - mean(s) * mean(t);
    for (at, Decision { term, .. }) in
        ideal.steps.iter().enumerate().filter(|(_, step)| !step.witness.accepted)
    {
        let outside = ideal.steps[..at].iter().filter(|step| step.witness.accepted).map(|step| &step.term);
        for other in outside.filter(|other| covariance(other, other) != 0) {
            let slope = -covariance(term, other) / covariance(other, other);
            let c = [-mean(term) - &slope * mean(other), slope];
            let found = twin::measure(&points, &[Term::default(), other.clone()], term, &c, &tau);
            let [constant, slope] = c.map(|x| if x < 0 { format!("− {}", -x) } else { format!("+ {x}") });
            let (error, polynomial) = (found.value, format!("{term} {slope}·{other} {constant}"));
            require!(
                error > psi || found.norm > tau,
                "{term} is in O, yet {polynomial} has the error {error}"
            );
        }
    }
    Ok(())
}

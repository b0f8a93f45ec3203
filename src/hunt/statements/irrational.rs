//! Holds runs, bounds and claims to account on programs with roots, exponentials, logarithms and eigenvalues.

use super::analyser::compiled;
use super::interpreters::{are_alike, is_beyond_the_checker, meter, run_by_the_checker};
use crate::certificate;
use crate::gj::analysis::{analyze, prove};
use crate::gj::bounds::Patterns;
use crate::gj::interp::{Cause, Fault, Limits, Point, SizedProgram, Value};
use crate::gj::lang::{Measure, Source};
use crate::gj::shatter::{Goal, search};
use crate::gj::sizes::{self, Request};
use crate::hunt::case::{Case, Stop, Verdict, require};
use crate::hunt::draw::Draw;
use crate::hunt::generate::irrational::{Levelled, expression, identity};
use crate::hunt::generate::ratio;
use crate::io::json::exact;
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Natural, Rational, seeded, to_float};
use gjcheck_checker::{self as checker, Failure};
use std::collections::BTreeSet;

const LEAVES: [&str; 6] = ["x", "y", "2", "x - y", "1/3", "x * y"];
const PARAMETER_POINTS: usize = 36;
/// The steps of a search for a shattered set.
const EFFORT: u64 = 60_000;

/// B(s), where there is one, and the dimension.
type Bound = (Option<Patterns>, Natural);

fn stop(fault: &Fault, program: &SizedProgram) -> Stop {
    match fault.cause {
        Cause::DivisionByZero => Stop::DivisionByZero,
        Cause::OutsideDomain(_) => Stop::OutsideDomain,
        Cause::Undecided => Stop::Undecided,
        _ => program.error(fault).into(),
    }
}

/// A program in `x` and `y` that may keep up to 512 bits, and a point for it.
fn with_point(case: &mut Case, body: &str) -> Result<(SizedProgram, Point), Stop> {
    let text = format!("param x\ninput y\n{body}\n");
    case.show("program", || text.as_str().into());
    let limits = Limits { steps: 2_000_000, bits: 1 << 13, ..Limits::default() };
    let program = SizedProgram::new(Source::new("program", &text), &[], limits)?;
    let point: Point = (0..2).map(|_| ratio(case.draw.signed(9), case.draw.pick(&[1, 1, 4, 7]))).collect();
    case.show("point", || point.iter().map(exact).collect());
    Ok((program, point))
}

/// Both enclose one number, so the checker can prove it outside ours only if one of them rounds wrongly. With
/// few bits that tries the checker, and with many gjcheck.
pub fn runs_agree(case: &mut Case) -> Verdict {
    let body = format!("return {}", expression(&mut case.draw, 3, &LEAVES));
    let (program, point) = with_point(case, &body)?;
    let ours = program.run_real(&point);
    for meter in [32, 400].map(meter) {
        match (&ours, run_by_the_checker(&program, &point, &meter)) {
            (Ok(ours), Ok(theirs)) => {
                require!(
                    are_alike(ours, &theirs, &meter),
                    "gjcheck gives {ours:?}, and the checker {theirs}"
                );
            }
            (Ok(_), Err(failure)) => {
                require!(is_beyond_the_checker(&failure), "only the checker finds {failure:?}")
            }
            (Err(fault), theirs) => {
                require!(
                    theirs.is_err() || !fault.cause.is_undefined(),
                    "only gjcheck finds the run undefined"
                );
                return Err(stop(fault, &program));
            }
        }
    }
    Ok(())
}

/// The two sides of an identity, with a hair added to one. A case that is decided must find the hair's sign.
pub fn ties_are_never_guessed(case: &mut Case) -> Verdict {
    let [left, right] = identity(&mut case.draw, &LEAVES);
    let (sign, hair) =
        (case.draw.signed(1), case.draw.pick(&["1e-30", "1e-100", "exp(-200)", "sqrt(2e-160)"]));
    let body = format!(
        "let gap = {left} + ({sign}) * {hair} - ({right})\nif gap == 0 {{ return 0 }}\nreturn gap / abs(gap)"
    );
    let (program, point) = with_point(case, &body)?;
    let found = program.run_real(&point).map_err(|fault| stop(&fault, &program))?;
    let Enclosure { low, high } = &found.entries()[0];
    require!(*low <= sign && *high >= sign, "the gap's sign is {sign}, and the run finds {}", to_float(low));
    Ok(())
}

/// Adding a multiple of a hidden 0 changes no function, so it can show no higher measure.
pub fn related_values_refute_nothing(case: &mut Case) -> Verdict {
    let leaves: &[&str] = if case.draw.one_in(2) { &LEAVES } else { &["y", "y + 1", "3"] };
    let [left, right] = identity(&mut case.draw, leaves);
    let test = case.draw.pick(&[
        "return x + zero * x^5 > y",
        "return (x - y) * (1 + zero * x^3) >= 0",
        "return x > y and x + zero > y and x + 2 * zero > y",
        "return x / (1 + zero * x^4)",
    ]);
    let text = |zero: &str| format!("param x\ninput y\nlet zero = {zero}\n{test}\n");
    // The plain program also works out both sides, since they may make tests of their own.
    let [hidden, plain] =
        ["", "0 * "].map(|factor| compiled(&text(&format!("{factor}({left} - ({right}))"))));
    let (hidden, plain) = (hidden?, plain?);
    case.show("program", || hidden.program.source.text.as_str().into());
    let (found, truth) = (analyze(&hidden, 0).ok(), prove(&plain).ok());
    let (found, truth) = found
        .zip(truth)
        .map(|(found, truth)| (found.summary, truth.summary(&plain)))
        .ok_or(Stop::TooLarge)?;
    // The degree is left out, as it also counts the values from which the 0 is made.
    for measure in [Measure::PredicateDegree, Measure::Predicates] {
        let (lower, upper) = (&found.measure(measure).lower.0, &truth.measure(measure).upper.0);
        require!(lower <= upper, "{measure:?} is said to be at least {lower}, and is at most {upper}");
    }
    Ok(())
}

pub fn within_the_listed_bound(case: &mut Case) -> Verdict {
    within_the_bound(case, |program| {
        let summary = prove(program).ok()?.summary(program);
        Some((Some(summary.patterns().clone()), summary.pdim_upper()))
    })
}

pub fn within_the_theorem(case: &mut Case) -> Verdict {
    within_the_bound(case, |program| {
        let proof =
            sizes::prove(&program.program.source, &Request::of_settings(&[], program.limits), &program.hooks);
        let numbers = proof.ok()?.at;
        Some((numbers.patterns().cloned(), numbers.pdim_upper))
    })
}

/// A program without a bound is counted apart.
fn within_the_bound(case: &mut Case, bound: fn(&SizedProgram) -> Option<Bound>) -> Verdict {
    let drawn = Levelled::drawn(&mut case.draw);
    let (instances, seed) = (case.draw.between(1, 6), case.draw.below(256) as u64);
    case.show("program", || drawn.text().into());
    case.show_count("instances", instances);
    let program = compiled(&drawn.text())?;
    let (patterns, dimension) = bound(&program).ok_or(Stop::TooLarge)?;
    if case.draw.one_in(6) {
        let size = shattered(&program, &dimension, seed)?;
        require!(size <= dimension, "{size} instances are shattered, past {dimension}");
    }
    let count = count_patterns(&program, &levelled_groups(&drawn, instances, seed)?);
    if count == 0 {
        return Err(Stop::OutsideDomain);
    }
    require!(
        count < 1 << instances || instances <= dimension,
        "{instances} instances are shattered, past {dimension}"
    );
    let allowed =
        patterns.map_or(Natural::from(1u8) << instances, |patterns| patterns.exactly(&instances.into()));
    require!(count <= allowed, "the answers form {count} patterns, and B({instances}) is {allowed}");
    if allowed > 1 {
        case.compared(count, allowed);
    }
    Ok(())
}

/// The size of a set that a short search finds, and that the checker then confirms.
fn shattered(program: &SizedProgram, dimension: &Natural, seed: u64) -> Result<usize, Stop> {
    let size = u64::try_from(dimension).map_or(u64::MAX, |dimension| dimension.saturating_add(1));
    let set = search(program, Goal { size, effort: EFFORT }, seed)?.set;
    let verdict = checker::verify(&certificate::shattering(program, &set, None).text(), None);
    if let Err(Failure::Wrong(step)) = verdict {
        return Err(Stop::Violated(format!("the checker rejects a shattered set: {step}")));
    }
    Ok(set.instances.len())
}

/// A group of points for each instance. Its levels lie among the values that it takes, so that its answer changes.
fn levelled_groups(drawn: &Levelled, instances: usize, seed: u64) -> Result<Vec<Vec<Point>>, Stop> {
    let (valued, mut draw) = (compiled(&drawn.value_text())?, Draw::fresh(seeded(seed, 1)));
    let side = if drawn.parameters == 1 { PARAMETER_POINTS } else { PARAMETER_POINTS.isqrt() };
    let coordinate = |step: usize| ratio(4 * (2 * (step % side) as i64 + 1), side as i64) - ratio(4, 1);
    let mut groups = Vec::new();
    for _ in 0..instances {
        let inputs: Point =
            (drawn.parameters..valued.variables()).map(|_| ratio(draw.signed(12), 4)).collect();
        let learned = |at: usize| [at, at / side].map(coordinate).into_iter().take(drawn.parameters);
        let mut group: Vec<Point> =
            (0..PARAMETER_POINTS).map(|at| learned(at).chain(inputs.clone()).collect()).collect();
        for level in valued.variables() - drawn.levels..valued.variables() {
            let value = valued.run_real(&group[draw.below(PARAMETER_POINTS)]).ok();
            let value = value.and_then(|value| Rational::try_from(to_float(&value.entries()[0].low)).ok());
            group.iter_mut().for_each(|point| point[level] = value.clone().unwrap_or_default());
        }
        groups.push(group);
    }
    Ok(groups)
}

/// Only points at which every run is decided count. A loss answers whether it reaches 0.
fn count_patterns(program: &SizedProgram, groups: &[Vec<Point>]) -> usize {
    let answer = |point: &Point| match program.run_real(point).ok()? {
        Value::Boolean(answer) => Some(answer),
        loss => loss.as_scalar().filter(|loss| loss.low >= 0 || loss.high < 0).map(|loss| loss.low >= 0),
    };
    let pattern = |at: usize| groups.iter().map(|group| answer(&group[at])).collect();
    (0..PARAMETER_POINTS).filter_map(pattern).collect::<BTreeSet<Vec<bool>>>().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A statement that skipped its cases, or whose patterns stayed far below the bound, would test nothing.
    #[test]
    fn most_bounds_are_compared_and_some_are_met() {
        for judge in [within_the_listed_bound, within_the_theorem] {
            let (mut compared, mut met) = (0, 0);
            for seed in 0..100 {
                let mut case = Case::new(Draw::fresh(seeded(seed, 0)));
                assert!(!matches!(judge(&mut case), Err(Stop::Violated(_))), "seed {seed}");
                compared += usize::from(case.sides.is_some());
                met +=
                    usize::from(case.sides.is_some_and(|sides| sides.left == sides.right && sides.left > 2));
            }
            assert!(compared >= 60 && met >= 1, "{compared} compared, and {met} met");
        }
    }
}

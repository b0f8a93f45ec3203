//! Holds the analyser against its slow twin, on random programs.

use super::patterns::{answer_patterns, cuts_allow};
use crate::certificate;
use crate::gj::analysis::{self, Analysis, Summary, analyze};
use crate::gj::interp::{Limits, Point, SizedProgram};
use crate::gj::lang::{Measure, Role, Source};
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::draw::Draw;
use crate::hunt::generate::{Answer, program, ratio, tree, tree_points};
use crate::hunt::twin::{Inner, Measures, Twin};
use crate::numeric::{Integer, Rational, seeded};
use crate::refusal::Result;
use gjcheck_checker::{self as checker, Failure};
use malachite::base::num::arithmetic::traits::CeilingLogBase2;
use serde_json::Value;
use std::collections::BTreeSet;

/// Enough for nearly every drawn program. It also cuts short the search for witnesses that do not exist.
const MOST_STEPS: u64 = 200_000;

pub fn compiled(text: &str) -> Result<SizedProgram> {
    SizedProgram::new(Source::new("program", text), &[], Limits { steps: MOST_STEPS, ..Limits::default() })
}

/// A group of points for each instance. Every group has the same parameter points, in one order.
pub fn grid(program: &SizedProgram, seed: u64, instances: usize, parameter_points: usize) -> Vec<Vec<Point>> {
    let mut draw = Draw::fresh(seeded(seed, 0));
    let mut point = || -> Point {
        // Few values make ties, and many reach narrow regions.
        let (reach, steps) = draw.pick(&[(1, 1), (2, 1), (2, 1), (4, 2), (5, 1), (40, 12), (127, 5)]);
        let declarations = program.declarations.iter();
        let domains = declarations.flat_map(|declared| declared.variables().map(|_| &declared.domain));
        domains
            .map(
                |domain| if domain.is_empty() { ratio(draw.signed(reach), steps) } else { draw.pick(domain) },
            )
            .collect()
    };
    let parameters: Vec<Point> = (0..parameter_points).map(|_| point()).collect();
    let is_learned =
        |at: usize| program.declaration_of(at).is_some_and(|declared| declared.role == Role::Parameter);
    let joined = |learned: &Point, given: &Point| -> Point {
        (0..given.len()).map(|at| if is_learned(at) { &learned[at] } else { &given[at] }).cloned().collect()
    };
    (0..instances)
        .map(|_| point())
        .map(|given| parameters.iter().map(|learned| joined(learned, &given)).collect())
        .collect()
}

pub fn agrees_with_its_twin(case: &mut Case) -> Verdict {
    if case.draw.one_in(6) { is_exact_on_a_tree(case) } else { is_bracketed_on_a_program(case) }
}

/// The bracket lets the analyser count too much, as it would by ignoring an assumption. This does not.
fn is_exact_on_a_tree(case: &mut Case) -> Verdict {
    let text = tree(&mut case.draw);
    case.show("program", || text.as_str().into());
    let program = compiled(&text)?;
    let inner = Twin::new(&program)?.inner(&tree_points())?;
    let analysis = analyze(&program, 0)?;
    let (summary, overall) = (&analysis.summary, &inner.overall);
    measures_are_bracketed(summary, &inner, overall)?;
    let worst = |count: fn(&Measures) -> usize| inner.groups.iter().map(count).max().unwrap_or(0);
    for (name, found, truth) in [
        ("predicate_degree", &summary.predicate_degree.upper.0, overall.predicate_degree),
        ("predicates", &summary.predicates.upper.0, overall.predicates),
        ("polynomials", &summary.polynomials, overall.polynomials),
        ("per_instance.predicates", &summary.per_instance.predicates, worst(|one| one.predicates)),
        ("per_instance.polynomials", &summary.per_instance.polynomials, worst(|one| one.polynomials)),
    ] {
        require!(*found == truth, "`{name}` is {found}, and the true value is {truth}");
    }
    let is_met = overall.finished > 0;
    require!(is_met || summary.some_run_finished == Some(false), "a run meets impossible assumptions");
    certificate_is_tight(&program, &analysis)
}

fn is_bracketed_on_a_program(case: &mut Case) -> Verdict {
    let answer = case.draw.pick(&[Answer::Boolean, Answer::Boolean, Answer::Loss]);
    let mut text = program(&mut case.draw, answer);
    for measure in ["degree", "predicate_degree", "predicates", "per_instance predicates"] {
        if case.draw.one_in(3) {
            text += &format!("claim {measure} <= {}\n", case.draw.below(6));
        }
    }
    // With so few states the analyser pools values into sets.
    let (few_states, seed) = (case.draw.pick(&[1, 2, 1, 4]), case.draw.below(256) as u64);
    case.show("program", || text.as_str().into());
    case.show_count("seed", seed as usize);

    let mut program = compiled(&text)?;
    let (reference, limits) = (program.clone(), program.limits);
    let mut twin = Twin::new(&reference)?;
    let groups = grid(&program, seed, 8, 14);
    let (inner, outer) = (twin.inner(&groups)?, twin.outer()?);
    let patterns = [1, 3].map(|instances| (instances, answer_patterns(&program, &groups[..instances])));
    let is_bracket = Measure::ALL.iter().all(|&measure| inner.overall.of(measure) <= outer.of(measure));
    require!(is_bracket, "the twin's own values cross: {:?} and {outer:?}", inner.overall);
    for states in [limits.states, few_states] {
        case.show_count("max-states", states);
        program.limits.states = states;
        let analysis = match analyze(&program, seed) {
            // A program that no path finishes may be refused.
            Err(refusal) if refusal.is_input() && inner.overall.finished == 0 => continue,
            Err(refusal) if refusal.is_limit() && states == few_states => continue,
            analysis => analysis?,
        };
        measures_are_bracketed(&analysis.summary, &inner, &outer)?;
        for (instances, count) in patterns {
            cuts_allow(count, instances, &analysis.summary)?;
        }
        claims_are_right(&program, &analysis, &mut twin, &inner)?;
        certificate_is_tight(&program, &analysis)?;
        if states == limits.states {
            case.compared(inner.overall.predicates, analysis.summary.predicates.upper.0);
        }
    }
    Ok(())
}

fn measures_are_bracketed(summary: &Summary, inner: &Inner, outer: &Measures) -> Verdict {
    for measure in Measure::ALL {
        let (found, least, most) = (summary.measure(measure), inner.overall.of(measure), outer.of(measure));
        let (lower, likely, upper) = (&found.lower.0, &found.likely.0, &found.upper.0);
        require!(*upper >= least, "{measure:?}: `upper` is {upper}, but points reach {least}");
        require!(*likely >= least, "{measure:?}: `likely` is {likely}, but points reach {least}");
        require!(*lower <= most, "{measure:?}: `lower` is {lower}, but all paths together give {most}");
        require!(
            lower <= likely && likely <= upper,
            "{measure:?}: {lower}, {likely} and {upper} do not ascend"
        );
    }
    let (polynomials, least) = (&summary.polynomials, inner.overall.polynomials);
    require!(*polynomials >= least, "`polynomials` is {polynomials}, but points reach {least}");
    let (predicates, polynomials) = (&summary.per_instance.predicates, &summary.per_instance.polynomials);
    for one in &inner.groups {
        let covers = *predicates >= one.predicates && *polynomials >= one.polynomials;
        require!(
            covers,
            "`per_instance` has {predicates} predicates and {polynomials} polynomials, below {one:?}"
        );
    }
    let by_signs = summary.complexity().pdim_upper();
    require!(
        summary.overall.patterns.pdim_upper() <= by_signs,
        "the cuts give more than {by_signs}, as signs do"
    );
    // The classic bound rests on these: a step at most doubles the degree, or the number of paths.
    let (steps, doublings) = (&summary.steps, |count: usize| count.max(1).ceiling_log_base_2());
    let Measures { predicate_degree, polynomials, .. } = inner.overall;
    let suffice = *steps >= doublings(predicate_degree) && *steps >= doublings(polynomials.div_ceil(2));
    require!(suffice, "{steps} steps cannot give {:?}", inner.overall);
    Ok(())
}

fn claims_are_right(program: &SizedProgram, analysis: &Analysis, twin: &mut Twin, inner: &Inner) -> Verdict {
    for judged in &analysis.claims {
        let (measure, bound) = (judged.claim.measure, &judged.claim.bound);
        let exceeds = |measures: &Measures| *bound < measures.of(measure);
        match judged.verdict {
            analysis::Verdict::Proved | analysis::Verdict::Likely => {
                let reached = if judged.claim.per_instance {
                    &inner.groups[..]
                } else {
                    std::slice::from_ref(&inner.overall)
                };
                require!(!reached.iter().any(exceeds), "the false claim {measure:?} <= {bound} passes");
            }
            analysis::Verdict::Refuted => {
                let shown = twin.inner(std::slice::from_ref(&judged.witnesses))?.overall;
                require!(exceeds(&shown), "the witnesses against {measure:?} <= {bound} show only {shown:?}");
                let instances: BTreeSet<_> =
                    judged.witnesses.iter().map(|point| inputs(program, point)).collect();
                require!(
                    !judged.claim.per_instance || instances.len() <= 1,
                    "the witnesses are of different instances"
                );
            }
            analysis::Verdict::Open => {}
        }
    }
    Ok(())
}

fn inputs<'p>(program: &SizedProgram, point: &'p Point) -> Vec<&'p [Rational]> {
    let given = program.declarations.iter().filter(|declared| declared.role != Role::Parameter);
    given.map(|declared| &point[declared.variables()]).collect()
}

/// The checker accepts the certificate, and rejects it with any one bound lowered by 1.
fn certificate_is_tight(program: &SizedProgram, analysis: &Analysis) -> Verdict {
    let whole = serde_json::to_value(certificate::bound(program, &analysis.proof)).unwrap_or_default();
    let text = whole.to_string();
    let failure = checker::verify(&text, None).err();
    require!(failure.is_none(), "the checker refuses the certificate: {failure:?}");
    for bound in [
        "pdim_upper",
        "degree",
        "polynomials",
        "per_instance/pdim_upper",
        "per_instance/polynomials",
        "samples/count",
        "samples/uniform_count",
    ] {
        let mut claims = whole["claims"].clone();
        if let Some(claim) = claims.pointer_mut(&format!("/{bound}")) {
            *claim = one_less(claim);
        }
        // The evidence is most of the text, so it is written only once.
        let lowered = text.replacen(&whole["claims"].to_string(), &claims.to_string(), 1);
        let verdict = checker::verify(&lowered, None).map(drop);
        require!(
            matches!(verdict, Err(Failure::Wrong(_))),
            "with `{bound}` lowered by 1, the checker answers {verdict:?}"
        );
    }
    Ok(())
}

fn one_less(count: &Value) -> Value {
    let less = count.to_string().parse::<Integer>().unwrap_or_default() - Integer::from(1);
    less.to_string().parse().unwrap_or_default()
}

//! The bounds of one of the five algorithms, in words.

mod json;

pub use json::{json, method_json, source};

use super::digits::{rounded_up, upper_bound};
use super::table::table;
use crate::gj::analysis::Measured;
use crate::gj::bounds::{Accuracy, classic_pdim_upper};
use crate::numeric::to_float;
use crate::sketching::algorithms::checks::{Check, Kind, Statement};
use crate::sketching::algorithms::{Algorithm, Bounds, Decider, Method, MethodBound, Side, SideBound};
use crate::sketching::closed_form::Projection;

pub(super) const CONTRADICTED: &str =
    "A CHECK FAILED, so none of these bounds can be trusted. --json has the instance.";

pub(super) const CYCLIC_POSITIONS: &str =
    "The analyser took the weights in cyclic positions; --source closed-form covers any positions.";

/// The loss that the bound is for.
pub fn loss(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Scw | Algorithm::Butterfly => "‖A − [A(SA)†(SA)]_k‖² / ‖A‖²",
        Algorithm::Multisketch => {
            "each sketch's own SCW loss, on A for S and on Aᵀ for R, and not that of the returned matrix"
        }
        Algorithm::Fewshot => "the surrogate ‖U_kᵀSᵀSU − [I_k 0]‖², and not SCW's loss",
        Algorithm::Amg => "‖Ax − b‖² after q two-grid cycles, where A has no zero on its diagonal",
    }
}

pub fn title(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Scw => "SCW low-rank approximation with a learned sparse sketch",
        Algorithm::Butterfly => "SCW low-rank approximation with a learned butterfly sketch",
        Algorithm::Multisketch => "Low-rank approximation with two learned sketches",
        Algorithm::Fewshot => "Few-shot low-rank approximation",
        Algorithm::Amg => "Algebraic multigrid with a learned prolongation",
    }
}

pub(super) fn sketch_name(side: Side) -> &'static str {
    if side == Side::Left { "S" } else { "R" }
}

/// The count of power steps belongs to a method, and not to the problem.
pub(super) fn without_power_steps(decider: &Decider) -> Decider {
    if decider.algorithm.has_scw_loss() { Decider { method: Method::Spectral, ..*decider } } else { *decider }
}

pub(super) fn sizes_text(decider: &Decider) -> String {
    decider.named_sizes().iter().map(|(name, size)| format!("{name} = {size}")).collect::<Vec<_>>().join(", ")
}

/// The bound of each sketch, or of the prolongation.
pub(super) fn best_of_each(bounds: &Bounds) -> impl Iterator<Item = &MethodBound> {
    std::iter::once(&bounds.side).chain(&bounds.other_side).map(|side| &side.best)
}

/// A bound that comes from a proxy loss holds at the given ε only.
pub(super) fn rests_on_a_proxy(bounds: &Bounds) -> bool {
    best_of_each(bounds).any(|bound| bound.proxy_error.is_some())
}

/// Whether the sample count is for a clipped loss, as the loss itself may leave the range.
pub(super) fn is_clipped(bounds: &Bounds) -> bool {
    !bounds.best().decider.algorithm.has_scw_loss() || bounds.accuracy.low > 0 || bounds.accuracy.high < 1
}

pub fn text(bounds: &Bounds) -> String {
    let sections = [answer(bounds), proved(bounds), taken_as_given(bounds), tried(&bounds.checks)];
    bounds
        .is_contradicted()
        .then(|| format!("{CONTRADICTED}\n"))
        .into_iter()
        .chain(sections)
        .collect::<Vec<_>>()
        .join("\n")
}

fn answer(bounds: &Bounds) -> String {
    let (dimension, samples) = (dimension_finding(bounds), sample_finding(bounds));
    let decider = without_power_steps(&bounds.best().decider);
    format!(
        "{}\n{}; parameters: {}\n\n  {dimension}\n  {samples}\n\n{}\n",
        title(decider.algorithm),
        sizes_text(&decider),
        bounds.parameters,
        loss_lines(bounds).join("\n"),
    )
}

pub(super) fn loss_lines(bounds: &Bounds) -> Vec<String> {
    let Accuracy { low, high, .. } = &bounds.accuracy;
    let mut lines = vec![format!("The loss is {}.", loss(bounds.best().decider.algorithm))];
    lines.extend(
        is_clipped(bounds).then(|| format!("For the sample count it is clipped to [{low}, {high}].")),
    );
    lines
}

/// SCW's lower bound leads its line.
fn dimension_finding(bounds: &Bounds) -> String {
    if bounds.best().decider.algorithm != Algorithm::Scw {
        return upper_finding(bounds);
    }
    let (lower, upper) = (bounds.lower.map_or(0, |family| family.count), &bounds.best().pdim_upper);
    let further = if rests_on_a_proxy(bounds) { "" } else { "; the upper bound holds at every ε" };
    format!("{lower} ≤ fat-shattering dimension ≤ {upper}, at ε = {}{further}", bounds.accuracy.eps)
}

pub(super) fn upper_finding(bounds: &Bounds) -> String {
    let scale =
        if rests_on_a_proxy(bounds) { format!("ε = {}", bounds.accuracy.eps) } else { "every ε".into() };
    format!("fat-shattering dimension ≤ {}, at {scale}{}", bounds.best().pdim_upper, for_each_sketch(bounds))
}

pub(super) fn sample_finding(bounds: &Bounds) -> String {
    let samples = bounds.samples();
    format!(
        "{} samples give an excess risk of at most {}, with probability 1 − {}{}",
        samples.count,
        rounded_up(samples.excess_risk),
        bounds.accuracy.delta,
        for_each_sketch(bounds),
    )
}

pub(super) fn for_each_sketch(bounds: &Bounds) -> &'static str {
    if bounds.other_side.is_some() { ", for each sketch" } else { "" }
}

fn indented(lines: &[impl AsRef<str>]) -> String {
    lines.iter().map(|line| format!("  {}\n", line.as_ref())).collect()
}

fn proved(bounds: &Bounds) -> String {
    let table = table(&method_rows(bounds), usize::MAX);
    format!("PROVED, {}\n{table}{}", scope(bounds), indented(&method_notes(bounds)))
}

pub(super) fn scope(bounds: &Bounds) -> String {
    let shown = bounds.other_side.as_ref().map(|_| {
        format!("; shown for {}, whose bound is no smaller", sketch_name(bounds.best().decider.side))
    });
    format!("for all matrices and weights{}", shown.unwrap_or_default())
}

/// Each row has its label, and then a cell for each method.
pub(super) fn method_rows(bounds: &Bounds) -> Vec<Vec<String>> {
    let methods = bounds.side.methods();
    let row = |label: &str, cell: &dyn Fn(&MethodBound) -> String| {
        std::iter::once(label.to_string()).chain(methods.iter().map(|bound| cell(bound))).collect()
    };
    let measured = |bound: &MethodBound, Measured { lower, upper, .. }: &Measured| match &lower.0 {
        _ if bound.is_closed_form => format!("≤ {}", upper_bound(&upper.0)),
        lower if *lower == upper.0 => format!("{lower}, exactly"),
        lower => format!("≤ {} (runs reach {lower})", upper.0),
    };
    vec![
        row("method", &|bound| match bound.decider.method {
            Method::Power { .. } => "power (the published proof)".into(),
            other => other.name().into(),
        }),
        row("decides", &|bound| match (bound.decider.method, &bound.proxy_error) {
            (Method::Power { q, .. }, Some(error)) => format!(
                "a proxy within {}, q = {q}",
                rounded_up(to_float(error).next_up() * f64::from(*error > 0))
            ),
            _ => "the loss itself".into(),
        }),
        row("counted by", &|bound| {
            if bound.is_closed_form {
                "closed-form".into()
            } else {
                format!("analyser, on {}", bound.decider.text_name())
            }
        }),
        row("degree Δ", &|bound| measured(bound, &bound.summary.predicate_degree)),
        row("predicates P", &|bound| measured(bound, &bound.summary.predicates)),
        row("dimension, O(n log ΔP)", &|bound| format!("≤ {}", bound.pdim_upper)),
        row("classic bound, O(nT)", &|bound| {
            format!("≤ {}", upper_bound(&classic_pdim_upper(bound.summary.parameters, &bound.summary.steps)))
        }),
        row("samples", &|bound| bound.samples.count.to_string()),
        row("excess risk", &|bound| format!("≤ {}", rounded_up(bound.samples.excess_risk))),
    ]
}

pub(super) fn method_notes(bounds: &Bounds) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some((name, error)) = &bounds.side.refused {
        notes.push(format!("No bound by the {name} method: {error}"));
    }
    if let Some(SideBound { best, .. }) = &bounds.other_side {
        notes.push(format!("For {}: dimension ≤ {}.", sketch_name(best.decider.side), best.pdim_upper));
    }
    if let Some(family) = bounds.lower {
        let (count, margin) = (family.count, family.margin());
        notes.push(format!(
            "Lower bound: {count} matrices are shattered at every ε < {margin}; run gjcheck shatter scw to verify them."
        ));
    }
    notes.extend(has_cyclic_positions(bounds).then(|| CYCLIC_POSITIONS.into()));
    notes
}

pub(super) fn has_cyclic_positions(bounds: &Bounds) -> bool {
    let mut methods = bounds.side.methods().into_iter().chain(best_of_each(bounds));
    bounds.best().decider.algorithm != Algorithm::Butterfly && methods.any(|bound| !bound.is_closed_form)
}

fn taken_as_given(bounds: &Bounds) -> String {
    format!("TAKEN AS GIVEN\n{}", indented(&premises(bounds)))
}

pub(super) fn premises(bounds: &Bounds) -> Vec<&'static str> {
    let methods = bounds.side.methods();
    let uses = |name: &str| methods.iter().any(|bound| bound.decider.method.name() == name);
    let is_scw = bounds.best().decider.algorithm == Algorithm::Scw;
    let lines = [
        (true, "the count of sign patterns by Basu, Pollack and Roy; samples drawn independently"),
        (uses("power"), "for the power method, Lemma 1 (projection) and Lemma 2 (derandomised power method)"),
        (
            uses("spectral"),
            "for the spectral method, the spectral test, which docs/reference/algorithms.md proves",
        ),
        (
            methods.iter().any(|bound| bound.is_closed_form),
            "the closed form, which docs/reference/algorithms.md derives; --source analyser measures the text",
        ),
        (
            is_scw,
            "published, with no constants: Ω(n/(kε²)) samples for risk minimisation, Ω(n + 1/ε) for any learner",
        ),
    ];
    lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line).collect()
}

fn tried(checks: &[Check]) -> String {
    if checks.is_empty() {
        return "Nothing was tried on instances.\n".into();
    }
    let mut text = "ONLY TRIED, in exact arithmetic\n".to_string();
    for group in checks.chunk_by(|a, b| a.decider == b.decider) {
        text += &format!("  at {}\n", tried_at(&group[0]));
        text.extend(group.iter().map(|check| format!("    {:<62} {}\n", statement(check), tally(check))));
    }
    text + &format!("  The instances: {}.\n", instance_kinds(checks))
}

pub(super) fn tried_at(Check { decider, is_smaller, .. }: &Check) -> String {
    let smaller = if *is_smaller { "a smaller size, " } else { "" };
    let side =
        (decider.algorithm == Algorithm::Multisketch).then(|| format!(", for {}", sketch_name(decider.side)));
    format!("{smaller}{}{}", sizes_text(decider), side.unwrap_or_default())
}

pub(super) fn tally(Check { instances, violations, .. }: &Check) -> String {
    let failed = if violations.is_empty() { "" } else { "  FAILED" };
    format!("held on {} of {instances}{failed}", instances - violations.len() as u64)
}

pub(super) fn instance_kinds(checks: &[Check]) -> String {
    let mut kinds: Vec<&str> = Vec::new();
    for kind in Kind::CYCLE.iter().take(checks.first().map_or(0, |check| check.instances as usize)) {
        kinds.extend((!kinds.contains(&kind.name())).then(|| kind.name()));
    }
    kinds.join(", ")
}

pub fn statement(check: &Check) -> &'static str {
    match (check.statement, check.decider.method) {
        (Statement::Projection(Projection::Subsets), _) => "Lemma 1: the text projects onto the rows of SA",
        (Statement::Projection(Projection::Decell), _) => {
            "Lemma 1, Decell's form: the text projects onto the rows of SA"
        }
        (Statement::PowerMethod { .. }, _) => "Lemma 2: 0 ≤ proxy − loss ≤ the proxy error, to within 1e-30",
        (Statement::Text, Method::Power { .. }) => "the text's answer flips at the directly computed proxy",
        (Statement::Text, Method::Spectral) => {
            "the spectral test's answer flips at the loss, to within 1e-30"
        }
        (Statement::Text, _) => "the text's answer flips at the directly computed loss",
    }
}

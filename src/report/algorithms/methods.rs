//! How each method's bound arises, and what it rests on.

use super::findings::clipping;
use crate::gj::analysis::Measured;
use crate::gj::bounds::classic_pdim_upper;
use crate::refusal::{Spelling, setting};
use crate::report::digits::{rounded, rounded_up, upper_bound};
use crate::report::finding::Standing;
use crate::sketching::algorithms::{Algorithm, Argument, Bounds, LossBounds, Method, MethodBound};
use malachite::base::rounding_modes::RoundingMode;

/// The methods of one standing, side by side.
pub struct MethodTable {
    pub standing: Standing,
    pub heading: String,
    /// Each has its label, and then a cell for each method.
    pub rows: Vec<Vec<String>>,
}

pub fn method_tables(bounds: &Bounds) -> Vec<MethodTable> {
    let shown = bounds.other_side.as_ref().map(|_| {
        format!(
            "; shown for {}, whose bound is no smaller",
            bounds.best().reasoning.program.side.sketch_name()
        )
    });
    let losses = [
        (Some(&bounds.side), shown.unwrap_or_default()),
        (bounds.returned.as_ref(), "; for the returned matrix".into()),
    ];
    let standings = [
        (Standing::Proved, "machine-checked, by the analyser on the program's text"),
        (Standing::ClosedForm, "rests on a written proof, in docs/reference/algorithms.md"),
    ];
    let mut tables = Vec::new();
    for (loss, scope) in losses {
        for (standing, how) in standings {
            let all = loss.iter().flat_map(|loss| &loss.methods);
            let methods: Vec<_> = all.filter(|bound| super::standing([*bound]) == standing).collect();
            let table = || MethodTable { standing, heading: format!("{how}{scope}"), rows: rows(&methods) };
            tables.extend((!methods.is_empty()).then(table));
        }
    }
    tables
}

fn rows(methods: &[&MethodBound]) -> Vec<Vec<String>> {
    let row = |label: &str, cell: &dyn Fn(&MethodBound) -> String| {
        std::iter::once(label.to_string()).chain(methods.iter().map(|bound| cell(bound))).collect()
    };
    let measured = |bound: &MethodBound, Measured { lower, upper, .. }: &Measured| match &lower.0 {
        _ if bound.is_closed_form() => format!("≤ {}", upper_bound(&upper.0)),
        lower if *lower == upper.0 => format!("{lower}, exactly"),
        lower => format!("≤ {} (runs reach {lower})", upper.0),
    };
    let at_given = methods[0].samples.given.map(|count| format!(" at {count}"));
    vec![
        row("method", &|bound| match bound.reasoning.argument {
            Argument::Program(Method::Power { .. }) => "power (the published proof)".into(),
            _ => bound.name().into(),
        }),
        row("decides", &decided),
        row("program", &|bound| {
            if bound.reasoning.has_program() { bound.reasoning.program.text_name() } else { "none" }.into()
        }),
        row("degree Δ", &|bound| measured(bound, &bound.summary.predicate_degree)),
        row("predicates P", &|bound| measured(bound, &bound.summary.predicates)),
        row("cuts", &|bound| format!("≤ {}", upper_bound(&bound.cuts.count()))),
        row("dimension, O(n log ΔP)", &|bound| format!("≤ {}", upper_bound(&bound.pdim_upper))),
        row("classic bound, O(nT)", &|bound| {
            format!("≤ {}", upper_bound(&classic_pdim_upper(bound.summary.parameters, &bound.summary.steps)))
        }),
        row("samples", &|bound| upper_bound(&bound.samples.count)),
        row(&format!("excess risk{}", at_given.unwrap_or_default()), &|bound| {
            format!("≤ {}", rounded_up(bound.samples.excess_risk))
        }),
    ]
}

fn decided(bound: &MethodBound) -> String {
    let Some(error) = &bound.reasoning.proxy_error else { return "the loss itself".into() };
    let fineness = match &bound.reasoning.argument {
        Argument::Program(Method::Power { q, .. }) => format!(", q = {q}"),
        Argument::Inertia { levels } => format!(", L = {}", upper_bound(levels)),
        _ => String::new(),
    };
    format!("a proxy within {}{fineness}", rounded(error, 4, RoundingMode::Ceiling))
}

pub fn method_notes(bounds: &Bounds, spelling: Spelling) -> Vec<String> {
    let refused = bounds.side.refused.iter();
    let mut notes: Vec<String> = refused
        .map(|(name, refusal)| format!("No bound by the {name} method: {}", refusal.spelt(spelling)))
        .collect();
    if let Some(other) = bounds.other_side.as_ref().map(LossBounds::best) {
        notes.push(format!(
            "For {}: dimension ≤ {}.",
            other.reasoning.program.side.sketch_name(),
            other.pdim_upper
        ));
    }
    let finer = bounds.side.methods.iter().filter_map(|bound| bound.sample_reasoning.argument.levels());
    notes.extend(finer.map(|levels| {
        format!("Inertia's sample count is for a finer proxy, with L = {}.", upper_bound(levels))
    }));
    if bounds.lower.is_some() {
        notes.push(format!(
            "`shatter {}` verifies the lower bound by exact losses.",
            bounds.problem.algorithm()
        ));
    }
    if bounds.side.best_analysed().is_some_and(|bound| bound.positions().is_some()) {
        let closed_form = spelling(setting("source").to("closed-form"));
        notes
            .push(format!("The analyser took the weights in cyclic positions; {closed_form} covers others."));
    }
    notes
}

/// What the bounds rest on, and no run checks.
pub fn premises(bounds: &Bounds) -> Vec<&'static str> {
    let uses = |name: &str| bounds.side.methods.iter().any(|bound| bound.name() == name);
    let lines = [
        (
            true,
            "the count of the regions that cuts make, and the step to a sample count, in docs/reference/bounds.md",
        ),
        (uses("power"), "for the power method, Lemma 1 (projection) and Lemma 2 (derandomised power method)"),
        (
            uses("spectral"),
            "for the spectral method, the spectral test, which docs/reference/algorithms.md proves",
        ),
        (
            uses("eigenvalue-sum") || uses("inertia"),
            "for eigenvalue-sum and inertia, written proofs of our own, which have had no outside referee",
        ),
        (
            bounds.problem.algorithm() == Algorithm::Scw,
            "published, with no constants: Ω(n/(kε²)) samples for risk minimisation, Ω(n + 1/ε) for any learner",
        ),
    ];
    lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line).collect()
}

/// The loss, and what a sample count for it assumes.
pub fn sample_premises(bounds: &Bounds) -> Vec<String> {
    let clipped = clipping(bounds).map(|clipped| format!("For the sample count, {}.", clipped.plain()));
    std::iter::once(super::loss_line(bounds)).chain(clipped).collect()
}

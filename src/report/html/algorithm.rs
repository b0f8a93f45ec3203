//! The page of each of the five algorithms.

use super::Page;
use super::bars::{self, Bar};
use super::chart::{BLUE, PINK, RED};
use super::listing::listing;
use super::parts::{Standing, answer, list, note, section, table, warning};
use super::risk::{self, Guarantee};
use crate::gj::bounds::classic_pdim_upper;
use crate::report::algorithms as text;
use crate::sketching::algorithms::{Algorithm, Bounds, MethodBound};
use maud::{Markup, html};

pub fn algorithm(bounds: &Bounds) -> Page {
    let decider = text::without_power_steps(&bounds.best().decider);
    let subtitle = format!("{}; parameters: {}", text::sizes_text(&decider), bounds.parameters);
    let tried = section("Lemmas, in exact arithmetic", Some(Standing::Tried), checks(bounds));
    let body = if bounds.is_contradicted() {
        html! { (warning(text::CONTRADICTED)) (tried) }
    } else {
        html! {
            (answer(findings(bounds)))
            p { (text::loss_lines(bounds).join(" ")) }
            div.figures { (dimensions(bounds)) (risks(bounds)) }
            (section("How the bound arises", Some(standing(bounds.side.methods())), html! {
                p { "It holds " (text::scope(bounds)) "." }
                (table(&text::method_rows(bounds), usize::MAX))
                (list(&text::method_notes(bounds)))
            }))
            @for bound in methods(bounds) {
                @if let Some((program, _)) = bound.proof.as_deref() {
                    @let title = format!("Measures of each line, for the {} method", bound.decider.method.name());
                    (section(&title, Some(Standing::Proved), html! {
                        p { "It ran with " (text::sizes_text(&bound.decider)) ", and with the constants that choose this method." }
                        (listing(&program.program.source, &bound.summary.blame))
                    }))
                }
            }
            (section("What it rests on", Some(Standing::Given), list(&text::premises(bounds))))
            (tried)
        }
    };
    Page { title: text::title(decider.algorithm).into(), subtitle, body }
}

/// The lower bound has a line of its own, as this run does not verify it.
fn findings(bounds: &Bounds) -> Vec<(Standing, String)> {
    let upper = standing(text::best_of_each(bounds));
    let mut findings = vec![(upper, text::upper_finding(bounds))];
    findings.extend(bounds.lower.map(|family| {
        (
            Standing::ClosedForm,
            format!("fat-shattering dimension ≥ {}, at every ε < {}", family.count, family.margin()),
        )
    }));
    findings.push((upper, text::sample_finding(bounds)));
    findings
}

/// A finding is only as firm as the least firm of the bounds behind it.
pub fn standing<'b>(bounds: impl IntoIterator<Item = &'b MethodBound>) -> Standing {
    if bounds.into_iter().any(|bound| bound.is_closed_form) { Standing::ClosedForm } else { Standing::Proved }
}

/// The best comes first.
fn methods(bounds: &Bounds) -> impl Iterator<Item = &MethodBound> {
    std::iter::once(&bounds.side.best).chain(&bounds.side.other)
}

fn dimensions(bounds: &Bounds) -> Markup {
    let mut bars = Vec::new();
    for bound in bounds.side.methods() {
        let classic = classic_pdim_upper(bound.summary.parameters, &bound.summary.steps);
        let label = format!("classic O(nT), {} method", bound.decider.method.name());
        bars.push(Bar::at_most(label, standing([bound]), &classic, RED));
    }
    for bound in bounds.side.methods() {
        let label = format!("refined O(n log ΔP), {} method", bound.decider.method.name());
        let colour = if bound.decider == bounds.best().decider { BLUE } else { PINK };
        bars.push(Bar::at_most(label, standing([bound]), &bound.pdim_upper, colour));
    }
    bars.extend(bounds.lower.map(|family| Bar::shattered(Standing::ClosedForm, family.count)));
    let lower = match (bounds.lower, bounds.best().decider.algorithm) {
        (Some(_), _) => "",
        (None, Algorithm::Scw) => " gjcheck has no lower bound at this ε.",
        (None, _) => " gjcheck has no lower bound for this algorithm.",
    };
    let has_proxy = methods(bounds).any(|bound| bound.proxy_error.is_some());
    let proxy = has_proxy.then(|| format!(" The power method's bounds are at ε = {}.", bounds.accuracy.eps));
    bars::figure(
        "Bounds on the fat-shattering dimension",
        &bars,
        &format!("The scale is logarithmic.{}{lower}", proxy.unwrap_or_default()),
    )
}

fn risks(bounds: &Bounds) -> Markup {
    let guarantee = |bound: &MethodBound| {
        let side =
            bounds.other_side.as_ref().map(|_| format!(", for {}", text::sketch_name(bound.decider.side)));
        let proxy = if bound.proxy_error.is_some() { ", with its proxy error" } else { "" };
        Guarantee::of_method(
            format!("{} method{proxy}{}", bound.decider.method.name(), side.unwrap_or_default()),
            bound,
        )
    };
    let guarantees: Vec<Guarantee> = methods(bounds).map(guarantee).collect();
    risk::figure(&guarantees, &bounds.accuracy, &bounds.best().samples.count, None)
}

fn checks(bounds: &Bounds) -> Markup {
    let mut rows = vec![["statement", "tried at", "outcome"].map(String::from).to_vec()];
    rows.extend(
        bounds
            .checks
            .iter()
            .map(|check| vec![text::statement(check).into(), text::tried_at(check), text::tally(check)]),
    );
    html! {
        @if !bounds.checks.is_empty() {
            (table(&rows, usize::MAX))
            (note(&format!("The instances: {}.", text::instance_kinds(&bounds.checks))))
        }
    }
}

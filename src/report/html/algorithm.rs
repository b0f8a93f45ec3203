//! The page of each of the five algorithms.

use super::Page;
use super::bars::{self, Bar};
use super::chart::{BLUE, PINK, RED};
use super::finding::findings;
use super::listing::listing;
use super::parts::{Standing, list, note, section, table, warning};
use super::risk::{self, Guarantee};
use crate::gj::bounds::classic_pdim_upper;
use crate::refusal::Spelling;
use crate::report::algorithms::{self as text, MethodTable, standing};
use crate::sketching::algorithms::{Bounds, MethodBound};
use maud::{Markup, html};

pub fn algorithm(bounds: &Bounds, spelling: Spelling) -> Page {
    let tried = section("Lemmas, in exact arithmetic", Some(Standing::Tried), checks(bounds));
    let body = if bounds.is_contradicted() {
        html! { (warning(&text::contradiction(spelling))) (tried) }
    } else {
        html! {
            (findings(&text::findings(bounds)))
            p { (text::loss_line(bounds)) }
            div.figures { (dimensions(bounds)) (risks(bounds)) }
            @for MethodTable { standing, heading, rows } in text::method_tables(bounds) {
                (section("How the bounds arise", Some(standing), html! {
                    p { "For all matrices and weights: " (heading) "." }
                    (table(&rows, usize::MAX))
                }))
            }
            (section("Notes", None, list(&text::method_notes(bounds, spelling))))
            @for bound in &bounds.side.methods { (lines(bound)) }
            (section("What it rests on", Some(Standing::Given), list(&text::premises(bounds))))
            (tried)
        }
    };
    Page { title: text::title(bounds.problem.algorithm()).into(), subtitle: text::subtitle(bounds), body }
}

fn lines(bound: &MethodBound) -> Markup {
    let Some((program, _)) = bound.proof.as_deref() else { return html! {} };
    let body = html! {
        p { "It ran with " (text::sizes_text(&bound.reasoning.program)) ", and with the constants that choose this method." }
        (listing(&program.program.source, &bound.summary.blame))
    };
    section(&format!("Measures of each line, for the {} method", bound.name()), Some(Standing::Proved), body)
}

fn dimensions(bounds: &Bounds) -> Markup {
    let (methods, mut bars) = (&bounds.side.methods, Vec::new());
    for bound in methods.iter().filter(|bound| bound.reasoning.has_program()) {
        let classic = classic_pdim_upper(bound.summary.parameters, &bound.summary.steps);
        bars.push(Bar::at_most(
            format!("classic O(nT), {} method", bound.name()),
            standing([bound]),
            &classic,
            RED,
        ));
    }
    for bound in methods {
        let colour = if bound.name() == bounds.best().name() { BLUE } else { PINK };
        bars.push(Bar::at_most(
            format!("by cuts, {} method", bound.name()),
            standing([bound]),
            &bound.pdim_upper,
            colour,
        ));
    }
    bars.extend(bounds.lower.map(|family| Bar::shattered(Standing::ClosedForm, family.count)));
    let lower =
        if bounds.lower.is_some() { "" } else { " gjcheck has no lower bound at these sizes and this ε." };
    let has_proxy = methods.iter().any(|bound| bound.reasoning.proxy_error.is_some());
    let proxy = has_proxy.then(|| format!(" The bounds from a proxy are at ε = {}.", bounds.accuracy().eps));
    let remark = format!("The scale is logarithmic.{}{lower}", proxy.unwrap_or_default());
    bars::figure("Bounds on the fat-shattering dimension", &bars, &remark)
}

/// The best method, beside the analyser's best.
fn risks(bounds: &Bounds) -> Markup {
    let guarantee = |bound: &MethodBound| {
        let side = bounds
            .other_side
            .as_ref()
            .map(|_| format!(", for {}", bound.reasoning.program.side.sketch_name()));
        let proxy = if bound.reasoning.proxy_error.is_some() { ", with its proxy error" } else { "" };
        Guarantee::of_method(format!("{} method{proxy}{}", bound.name(), side.unwrap_or_default()), bound)
    };
    let best = bounds.side.best_for_samples();
    let analysed = bounds.side.best_analysed().filter(|bound| bound.name() != best.name());
    let guarantees: Vec<Guarantee> = std::iter::once(best).chain(analysed).map(guarantee).collect();
    let at_hand = bounds.accuracy().samples.and_then(|count| count.try_into().ok());
    risk::figure(&guarantees, bounds.accuracy(), &best.samples.count, at_hand)
}

fn checks(bounds: &Bounds) -> Markup {
    let mut rows = vec![["statement", "tried at", "outcome"].map(String::from).to_vec()];
    let row = |check| vec![text::lemma(check).into(), text::tried_at(check), text::tally(check)];
    rows.extend(bounds.checks.iter().map(row));
    html! {
        @if !bounds.checks.is_empty() {
            (table(&rows, usize::MAX))
            (note(&format!("The instances: {}.", text::instance_kinds(&bounds.checks))))
        }
    }
}

//! The page of `oavi fit`.

use super::finding::findings;
use super::parts::{left_out, list, name, note, section, table};
use super::{Page, plane};
use crate::ideals::{Decision, Ideal, Term};
use crate::jobs::oavi::fit::FittedIdeals;
use crate::numeric::to_float;
use crate::refusal::Spelling;
use crate::report::digits::{counted, rounded, short, unrounded};
use malachite::base::rounding_modes::RoundingMode;
use maud::{Markup, html};

const MOST_LABELS: usize = 12;
const MOST_GENERATORS: usize = 20;
/// Of one generator, and of O.
const MOST_TERMS: usize = 40;
/// Of the overview and of the variables.
const MOST_ROWS: usize = 200;

pub fn ideals(report: &FittedIdeals, spelling: Spelling) -> Page {
    let (fitted, features) = (&report.fitted, report.names.len());
    let (psi, tau) = (unrounded(&fitted.settings.psi), unrounded(&fitted.settings.tau));
    let shown = &fitted.ideals[..fitted.ideals.len().min(MOST_LABELS)];
    let body = html! {
        (findings(&report.findings()))
        @if fitted.ideals.len() > 1 { (overview(report)) }
        @if let Some(points) = &report.plane {
            div.figures { @for class in 0..shown.len() { (plane::figure(report, points, class)) } }
        }
        @for (label, ideal) in shown {
            @let title = if report.layout.columns.label.is_some() { format!("Label {label}") } else { "Generators".into() };
            (section(&title, None, one_ideal(report, ideal, spelling)))
        }
        (left_out(fitted.ideals.len(), MOST_LABELS, "ideals"))
        (section("Variables", None, html! { (variables(report)) (list(&report.conventions(spelling))) }))
    };
    let subtitle = format!(
        "{}, {}; ψ = {psi}, τ = {tau}",
        counted(fitted.ideals.iter().map(|(_, ideal)| ideal.points).sum(), "point"),
        counted(features, "feature")
    );
    Page { title: format!("Approximate vanishing ideals of {}", report.layout.file), subtitle, body }
}

fn overview(report: &FittedIdeals) -> Markup {
    let ideals = &report.fitted.ideals;
    let mut rows = vec![["label", "points", "generators", "terms in O"].map(String::from).to_vec()];
    rows.extend(ideals.iter().take(MOST_ROWS).map(|(label, ideal)| {
        let counts = [ideal.points, ideal.generators().count(), ideal.terms.len()];
        std::iter::once(label.clone()).chain(counts.map(|count| count.to_string())).collect()
    }));
    html! { (table(&rows, 1)) (left_out(ideals.len(), MOST_ROWS, "labels")) }
}

fn one_ideal(report: &FittedIdeals, ideal: &Ideal, spelling: Spelling) -> Markup {
    let mut theorems = vec![format!("Theorem 7 holds: {}.", report.witnesses(ideal))];
    theorems.extend(report.theorem_lines(ideal, spelling));
    html! {
        div.scrolls {
            table {
                thead { tr { th {} th { "generator" } th.number { "mean square" } th.number { "least possible ≥" } } }
                tbody {
                    @for (number, step) in (1..=MOST_GENERATORS).zip(ideal.generators()) {
                        tr {
                            td.number { "g" sub { (number) } }
                            td.formula { (polynomial(step, &ideal.terms)) }
                            td.number { (short(to_float(&step.witness.mse))) }
                            td.number { (rounded(&step.witness.mse_lower, 5, RoundingMode::Floor)) }
                        }
                    }
                }
            }
        }
        (left_out(ideal.generators().count(), MOST_GENERATORS, "generators"))
        p.formula {
            "O = {"
            @for (at, member) in ideal.terms.iter().take(MOST_TERMS).enumerate() { @if at > 0 { ", " } (term(member)) }
            @if ideal.terms.len() > MOST_TERMS { ", and " (ideal.terms.len() - MOST_TERMS) " more" }
            "}"
        }
        (list(&theorems))
    }
}

fn polynomial(step: &Decision, terms: &[Term]) -> Markup {
    let summands: Vec<_> =
        step.witness.coefficients.rounded().into_iter().zip(terms).rev().filter(|(c, _)| *c != 0.0).collect();
    html! {
        (term(&step.term))
        @for (c, other) in summands.iter().take(MOST_TERMS) {
            @let size = short(c.abs());
            " " span {
                (if *c < 0.0 { "− " } else { "+ " })
                @if other.degree() == 0 { (size) } @else { @if size != "1" { (size) "\u{2009}" } (term(other)) }
            }
        }
        @if summands.len() > MOST_TERMS { " + … (" (counted(summands.len() - MOST_TERMS, "more term")) ")" }
    }
}

fn term(term: &Term) -> Markup {
    html! {
        @if term.degree() == 0 { "1" }
        @for (variable, exponent) in term.powers() {
            i { "x" } sub { (variable + 1) } @if exponent > 1 { sup { (exponent) } }
        }
    }
}

fn variables(report: &FittedIdeals) -> Markup {
    let features = report.names.iter().zip(&report.fitted.scaling.ranges);
    let has_names = report.names.iter().any(Option::is_some);
    html! {
        div.scrolls {
            table {
                thead { tr { th {} @if has_names { th { "column" } } th.number { "is 0 at" } th.number { "is 1 at" } } }
                tbody {
                    @for (feature, (column, (low, high))) in features.take(MOST_ROWS).enumerate() {
                        tr {
                            td { (term(&Term::of([feature]))) }
                            @if has_names { td { (name(column.as_deref().unwrap_or_default())) } }
                            td.number { (rounded(low, 15, RoundingMode::Nearest)) }
                            td.number { @if low == high { "never" } @else { (rounded(high, 15, RoundingMode::Nearest)) } }
                        }
                    }
                }
            }
        }
        @if report.names.len() > MOST_ROWS { (note(&format!("These are the first {MOST_ROWS} features."))) }
    }
}

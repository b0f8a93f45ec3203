//! The page of `analyze`.

use super::Page;
use super::bars::{self, Bar};
use super::chart::{AMBER, BLUE, RED, SKY};
use super::listing::listing;
use super::parts::{self, Standing, answer, list, note, section, table, verbatim, warning};
use super::risk::{self, Guarantee};
use crate::gj::analysis::{Analysis, Summary, Verdict};
use crate::gj::bounds::{Accuracy, classic_pdim_upper};
use crate::gj::interp::SizedProgram;
use crate::report::analysis as text;
use crate::report::digits::{counted, unrounded, upper_bound};
use crate::report::values::settings;
use maud::{Markup, html};

/// `shattered` is the size of a set that exact runs shatter, or 0.
pub fn analysis(program: &SizedProgram, analysis: &Analysis, accuracy: &Accuracy, shattered: u64) -> Page {
    let (summary, source) = (&analysis.summary, &program.program.source);
    let complexity = summary.per_instance_complexity();
    let samples = complexity.samples(accuracy).count;
    let mut findings = vec![
        (Standing::Proved, format!("pseudo-dimension ≤ {}", upper_bound(&complexity.pdim_upper()))),
        (
            Standing::Proved,
            format!(
                "{} samples give an excess risk of at most {}, with probability 1 − {}",
                upper_bound(&samples),
                unrounded(&accuracy.eps),
                unrounded(&accuracy.delta)
            ),
        ),
    ];
    for verdict in [Verdict::Refuted, Verdict::Open, Verdict::Likely, Verdict::Proved] {
        let count = analysis.claims.iter().filter(|claim| claim.verdict == verdict).count();
        findings.extend(
            (count > 0).then(|| (verdict.into(), format!("{} in the source", counted(count, "claim")))),
        );
    }
    let claims: String =
        analysis.claims.iter().map(|claim| text::claim_text(program, summary, claim)).collect();
    let claims: Vec<&str> = claims.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)).collect();
    let body = html! {
        @if let Some(cause) = text::emptiness(summary) { (warning(&format!("Warning: {cause}."))) }
        (answer(findings))
        div.figures {
            (dimensions(summary, shattered))
            (risk::figure(&[Guarantee::new("proved bound", complexity)], accuracy, &samples, None))
        }
        (section("Measures", None, measures(summary)))
        (section("Claims", None, verbatim(&claims)))
        (section("Measures of each line", Some(Standing::Proved), listing(source, &summary.blame)))
        (section("Predicates", None, predicates(program, analysis)))
        (section("Hypotheses", Some(Standing::Given), hypotheses(summary, accuracy)))
    };
    let sizes = [settings(program), vec![format!("parameters: {}", summary.parameters)]].concat();
    Page { title: source.name.clone(), subtitle: sizes.join(", "), body }
}

fn dimensions(summary: &Summary, shattered: u64) -> Markup {
    let (over_all, best) =
        (summary.complexity().pdim_upper(), summary.per_instance_complexity().pdim_upper());
    let (classic, likely) =
        (classic_pdim_upper(summary.parameters, &summary.steps), summary.likely_pdim_upper().0);
    let label = format!("classic O(nT), at T = {}", upper_bound(&summary.steps));
    let mut bars = vec![Bar::at_most(label, Standing::Proved, &classic, RED)];
    bars.extend(
        (best < over_all)
            .then(|| Bar::at_most("refined, over all instances together", Standing::Proved, &over_all, SKY)),
    );
    bars.push(Bar::at_most("refined O(n log ΔP)", Standing::Proved, &best, BLUE));
    bars.extend(
        (likely < best)
            .then(|| Bar::at_most("refined, from the likely measures", Standing::Likely, &likely, AMBER)),
    );
    bars.extend((shattered > 0).then(|| Bar::shattered(Standing::Proved, shattered)));
    let found = if shattered > 0 {
        "The lower bound is from a short search"
    } else {
        "A short search gave no lower bound"
    };
    let remark = format!("The scale is logarithmic. {found}; the shatter command searches for longer.");
    bars::figure("Bounds on the pseudo-dimension", &bars, &remark)
}

fn measures(summary: &Summary) -> Markup {
    let rows: Vec<_> = text::measure_rows(summary, upper_bound).into_iter().map(Vec::from).collect();
    let best = summary.per_instance_complexity();
    html! {
        (table(&rows, 1))
        (note(&text::footnote(summary)))
        p {
            "The bound is from: parameters " (best.parameters) ", degree " (upper_bound(&best.degree))
            ", polynomials " (upper_bound(&best.polynomials))
            @if best.polynomials < summary.polynomials { ", on the worst single instance" }
            ". A predicate counts as two polynomials if its denominator may depend on a parameter."
        }
    }
}

fn predicates(program: &SizedProgram, analysis: &Analysis) -> Markup {
    const MOST_TESTS: usize = 20;
    let tested: Vec<_> = analysis.summary.blame.iter().filter(|blame| blame.predicates > 0).collect();
    let mut lines = Vec::new();
    for blame in tested.iter().take(MOST_TESTS) {
        let examples = text::examples(program, analysis, blame.line);
        let (count, degree) = (counted(blame.predicates, "predicate"), upper_bound(&blame.predicate_degree));
        let some = if examples.len() < blame.predicates { ", such as" } else { "" };
        lines.push(format!("line {}: {count}, of degree ≤ {degree}{some}", blame.line));
        lines.extend(examples.iter().map(|example| format!("  {example}")));
    }
    html! {
        @if !lines.is_empty() {
            p { "The signs of these functions, each up to a constant factor, fix the answer." }
            (verbatim(&lines))
            (parts::left_out(tested.len(), MOST_TESTS, "lines with tests"))
        }
    }
}

fn hypotheses(summary: &Summary, accuracy: &Accuracy) -> Markup {
    html! {
        (list(&[
            "The dimension is the VC dimension of the answers. It is a loss's pseudo-dimension if the program returns \
             that loss, or decides whether it is at least a threshold.",
            &text::sample_assumptions(accuracy),
            "Samples are drawn independently, from one distribution.",
            "Sign patterns are counted by the theorem of Basu, Pollack and Roy.",
        ]))
        (assumed(summary))
    }
}

/// What the source itself assumes.
pub fn assumed(summary: &Summary) -> Markup {
    let lines: Vec<&String> = summary.assumptions.iter().chain(&summary.restrictions).collect();
    html! { @if !lines.is_empty() { p { "Every bound is for runs that meet what the source assumes:" } (verbatim(&lines)) } }
}

//! The page of `analyze`.

use super::Page;
use super::bars::{self, Bar};
use super::chart::{AMBER, BLUE, RED, SKY};
use super::finding::findings;
use super::listing::listing;
use super::parts::{self, Standing, list, note, section, table, verbatim, warning};
use super::risk::{self, Guarantee};
use crate::gj::analysis::Verdict;
use crate::jobs::analyze::{AnalysisKeys, Listed, examples};
use crate::report::analysis as text;
use crate::report::digits::{counted, upper_bound};
use crate::report::finding::Finding;
use crate::report::values::settings;
use maud::{Markup, html};

const COUNTING: &str = "The patterns that cuts make are counted by a proof in gjcheck's manual, from the count of \
    critical points by Catanese, Hoşten, Khetan and Sturmfels.";

pub fn analysis(listed: &Listed) -> Page {
    let Listed { program, analysis, keys, options, .. } = listed;
    let (summary, source) = (&analysis.summary, &program.program.source);
    let mut found = listed.findings();
    for verdict in [Verdict::Refuted, Verdict::Open, Verdict::Likely, Verdict::Proved] {
        let count = analysis.claims.iter().filter(|claim| claim.verdict == verdict).count();
        let statement = format!("{} in the source", counted(count, "claim"));
        found.extend((count > 0).then(|| Finding::new(verdict.into(), statement)));
    }
    let claims: String = analysis.claims.iter().map(|claim| text::claim_text(program, claim)).collect();
    let claims: Vec<&str> = claims.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)).collect();
    let guarantee = Guarantee::new("proved bound", listed.patterns().clone());
    let at_hand = options.accuracy.samples.and_then(|given| given.try_into().ok());
    let body = html! {
        @for caution in listed.cautions() { (warning(&format!("Warning: {caution}."))) }
        (findings(&found))
        div.figures {
            (dimensions(keys, listed.lesser.is_some(), listed.shattered()))
            (risk::figure(&[guarantee], &options.accuracy, &keys.per_instance.samples.samples.count, at_hand))
        }
        (section("Measures", None, measures(listed)))
        (section("Claims", None, verbatim(&claims)))
        (section("Measures of each line", Some(Standing::Proved), listing(source, &summary.blame)))
        (section("Predicates", None, predicates(listed)))
        (section("What the bounds rest on", Some(Standing::Given), foundations(listed)))
    };
    let sizes = [settings(program), vec![format!("parameters: {}", summary.parameters)]].concat();
    Page { title: source.name.clone(), subtitle: sizes.join(", "), body }
}

/// `shattered` is the size of a set that exact runs shatter, or 0.
fn dimensions(keys: &AnalysisKeys, is_from_theorem: bool, shattered: u64) -> Markup {
    let (over_all, best) = (&keys.pdim_upper, &keys.per_instance.pdim_upper);
    let (likely, mut bars) = (&keys.pdim_upper_likely, Vec::new());
    if let Some(classic) = &keys.classic {
        let label = format!("classic O(nT), at T = {}", upper_bound(&classic.steps));
        bars.push(Bar::at_most(label, Standing::Proved, &classic.pdim_upper, RED));
    }
    bars.extend(
        (best < over_all)
            .then(|| Bar::at_most("refined, over all instances together", Standing::Proved, over_all, SKY)),
    );
    let label = match &keys.formula {
        _ if is_from_theorem => "the theorem for all sizes".into(),
        Some(keys) => format!("formula {}", keys.reading.formula.name()),
        None => "refined O(n log ΔP)".into(),
    };
    bars.push(Bar::at_most(label, Standing::Proved, best, BLUE));
    bars.extend(
        (likely < best)
            .then(|| Bar::at_most("refined, from the likely measures", Standing::Likely, likely, AMBER)),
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

fn measures(listed: &Listed) -> Markup {
    let summary = &listed.analysis.summary;
    let rows: Vec<_> = text::measure_rows(summary, upper_bound).into_iter().map(Vec::from).collect();
    html! {
        (table(&rows, 1))
        (note(&text::footnote(summary)))
        p {
            "On any one instance, the answer is fixed by " (listed.basis().plain())
            ". A cut is one question, h ≥ 0 or h > 0, about a polynomial h in the parameters"
            @if summary.space.reading.is_some() { " and the calls on them" } "."
        }
    }
}

fn predicates(Listed { program, analysis, .. }: &Listed) -> Markup {
    const MOST_TESTS: usize = 20;
    let tested: Vec<_> = analysis.summary.blame.iter().filter(|blame| blame.predicates > 0).collect();
    let mut lines = Vec::new();
    for blame in tested.iter().take(MOST_TESTS) {
        let examples = examples(program, analysis, blame.line);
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

fn foundations(listed: &Listed) -> Markup {
    let formula: Vec<String> = listed.formula().iter().map(|step| step.plain()).collect();
    let counting = if formula.is_empty() { COUNTING.into() } else { formula.join(" ") };
    list(&[
        "The dimension is the VC dimension of the answers. It is a loss's pseudo-dimension if the program returns \
         that loss, or decides whether it is at least a threshold.",
        "The excess risk is that of the parameters that do best on the sample.",
        &counting,
    ])
}

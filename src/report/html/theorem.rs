//! The page of `prove`.

use super::Page;
use super::chart::{Axis, BLUE, Chart, INK, Mark, PINK, Scale, Series, log10};
use super::finding::findings;
use super::parts::{MOST_LISTED, Standing, left_out, line, list, section, verbatim, warning};
use super::risk::{self, Guarantee};
use crate::gj::sizes::Numbers;
use crate::jobs::prove::Proved;
use crate::numeric::Natural;
use crate::report::finding::{Finding, Sentence};
use crate::report::theorem::reasons::Reason;
use maud::{Markup, html};

const MOST_CHARTS: usize = 8;

pub fn theorem(proved: &Proved) -> Page {
    let (proof, plain) =
        (&proved.proof, |all: Vec<Sentence>| all.iter().map(Sentence::plain).collect::<Vec<_>>());
    let order = Finding::new(Standing::Proved, proved.headline()).under(proved.assumed());
    let numbered =
        proof.program.source.text.lines().zip(1..).map(|(text, number)| format!("{number:>4}  {text}"));
    let at_hand = proved.accuracy.samples.and_then(|given| given.try_into().ok());
    let body = html! {
        @for caution in proved.cautions() { (warning(&format!("Warning: {caution}."))) }
        (findings(&[vec![order], proved.findings()].concat()))
        div.figures {
            @for letter in proof.theorem.letters.iter().take(MOST_CHARTS) { (growth(proved, letter)) }
            @if let (Some(patterns), Some(keys)) = (proof.at.patterns(), &proved.samples) {
                (risk::figure(&[Guarantee::new("proved bound", patterns.clone())], &proved.accuracy, &keys.samples.count, at_hand))
            }
        }
        (section("Why", Some(Standing::Proved), outline(&proved.reasons())))
        (section("Claims", None, list(&plain(proved.claims()))))
        (section("How to read the bounds", None, list(&plain(proved.terms()))))
        (section("The program", None, verbatim(&numbered.collect::<Vec<_>>())))
    };
    Page { title: proof.program.source.name.clone(), subtitle: "a bound for all sizes".into(), body }
}

fn outline(reasons: &[Reason]) -> Markup {
    html! {
        @if !reasons.is_empty() {
            ul { @for reason in reasons.iter().take(MOST_LISTED) { li { (line(&reason.statement.plain())) (outline(&reason.details)) } } }
            (left_out(reasons.len(), MOST_LISTED, "reasons"))
        }
    }
}

/// The bound as one size grows, and the others stay as they were asked for.
fn growth(proved: &Proved, letter: &str) -> Markup {
    let curve = proved.along(letter);
    let point = |numbers: &Numbers, count: &Natural| {
        (numbers.sizes.get(letter).map_or(f64::NAN, log10), log10(count))
    };
    let (at, dimension) = (&proved.proof.at, |numbers: &Numbers| point(numbers, &numbers.pdim_upper));
    let parameters = curve.iter().map(|numbers| point(numbers, &numbers.parameters));
    let chart = Chart {
        title: format!("Dimension against {letter}"),
        x: Axis::new(letter, Scale::Logarithmic),
        y: Axis::new("upper bound", Scale::Logarithmic),
        series: vec![
            Series::new("pseudo-dimension", BLUE, Mark::Line, curve.iter().map(dimension)),
            Series::new("parameters", PINK, Mark::Dashed, parameters),
            Series::new("at the sizes asked for", INK, Mark::Dots, [dimension(at)]),
        ],
        is_square: false,
        note: "The other sizes keep their values, or follow this one if the program defines them so.".into(),
    };
    chart.figure()
}

//! A dimension and its sample counts as findings, for every command that bounds a program.

use super::digits::{rounded_up, unrounded, upper_bound};
use super::finding::{Finding, Sentence, Standing, code, math, sentence};
use super::latex::numbers;
use crate::gj::analysis::{SourceLine, Summary};
use crate::gj::bounds::{Cuts, Samples};
use crate::numeric::{Natural, Rational};

/// Of more degrees than this, only the range is told.
const DEGREES_TOLD: usize = 6;

/// No less than `count`.
pub fn at_most(count: &Natural) -> Sentence {
    math(upper_bound(count), numbers::at_most(count))
}

fn exact(x: &Rational) -> Sentence {
    math(unrounded(x), numbers::exact(x))
}

pub fn counted(count: &Natural, noun: &str) -> Sentence {
    sentence![at_most(count), format!(" {noun}{}", if *count == 1 { "" } else { "s" })]
}

/// Reads `3 cuts: 1 of degree 10, 2 of degree 1`.
pub fn cuts(cuts: &Cuts) -> Sentence {
    let all = counted(&cuts.count(), "cut");
    match cuts.iter().len() {
        0 => all,
        1 => sentence![all, " of degree ", at_most(&cuts.degree())],
        degrees if degrees > DEGREES_TOLD => {
            sentence![
                all,
                " of degrees up to ",
                at_most(&cuts.degree()),
                ", which sum to ",
                at_most(&cuts.total_degree())
            ]
        }
        _ => cuts.iter().zip(0..).fold(all, |told, ((degree, count), place)| {
            sentence![
                told,
                if place == 0 { ": " } else { ", " },
                at_most(count),
                " of degree ",
                at_most(degree)
            ]
        }),
    }
}

/// What the source itself assumes. Every bound is under these.
pub fn assumptions(summary: &Summary) -> Vec<Sentence> {
    let declared =
        summary.restrictions.iter().map(|text| sentence!["the declaration ", code(text), " is met"]);
    let assumed =
        summary.assumptions.iter().map(|text| sentence![code(text), " holds wherever a run assumes it"]);
    declared.chain(assumed).collect()
}

/// What a sample count needs of the lines at which a run may fail to finish.
pub fn finishing(summary: &Summary) -> Vec<Sentence> {
    let quoted =
        |SourceLine { line, text }: &SourceLine| sentence![format!("line {line}, "), code(text), ", "];
    let ties = summary.hazards.ties.iter().map(|line| {
        sentence![
            "unchecked: ",
            quoted(line),
            "does not tie parameters to inputs: every parameter value that may be learned gets past it on every instance"
        ]
    });
    let divisors = summary.hazards.divisors.iter().map(|line| {
        sentence![
            quoted(line),
            "divides by no zero, for any instance or any parameter value that may be learned"
        ]
    });
    ties.chain(divisors).collect()
}

pub fn dimension(pdim_upper: &Natural) -> Finding {
    let bound =
        math(format!("≤ {}", upper_bound(pdim_upper)), format!(r"\le {}", numbers::at_most(pdim_upper)));
    Finding::new(Standing::Proved, sentence!["pseudo-dimension ", bound])
}

/// The two counts, and the excess risk of a sample that the user has.
pub fn samples(samples: &Samples) -> Vec<Finding> {
    let Samples { count, uniform_count, eps, delta, range: [low, high], given, excess_risk } = samples;
    let chance = sentence![
        ", with probability ",
        math(format!("1 − {}", unrounded(delta)), format!("1 - {}", numbers::exact(delta)))
    ];
    let risk = |count: &Natural, risk: Sentence| {
        sentence![counted(count, "sample"), ": an excess risk of at most ", risk, chance.clone()]
    };
    let uniform = sentence![
        counted(uniform_count, "sample"),
        ": every mean loss within ",
        exact(&(eps >> 1u8)),
        " of its expectation",
        chance.clone()
    ];
    let mut findings = Vec::new();
    if let Some(given) = given {
        let (shown, is_vacuous) = (rounded_up(*excess_risk), *excess_risk >= high - low);
        let standing = if is_vacuous { Standing::Vacuous } else { Standing::Proved };
        findings.push(Finding::new(standing, risk(&(*given).into(), math(&shown, numbers::math(&shown)))));
    }
    findings.extend(
        [risk(count, exact(eps)), uniform].map(|statement| Finding::new(Standing::Proved, statement)),
    );
    let range = math(
        format!("[{}, {}]", unrounded(low), unrounded(high)),
        format!("[{}, {}]", numbers::exact(low), numbers::exact(high)),
    );
    let hypotheses = [
        sentence![
            "the program returns a loss in ",
            range,
            ", or tests whether such a loss reaches a threshold"
        ],
        "the samples are drawn independently from one distribution".into(),
    ];
    findings.into_iter().map(|finding| finding.under(hypotheses.clone())).collect()
}

//! A dimension and its sample counts as findings, for every command that bounds a program.

use super::digits::{rounded_up, unrounded, upper_bound};
use super::finding::{Finding, Sentence, Standing, code, math, sentence};
use super::latex::numbers;
use crate::gj::analysis::{Hazards, SourceLine};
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
pub fn assumptions(restrictions: &[String], assumptions: &[String]) -> Vec<Sentence> {
    let declared = restrictions.iter().map(|text| sentence!["the declaration ", code(text), " is met"]);
    let assumed = assumptions.iter().map(|text| sentence![code(text), " holds wherever a run assumes it"]);
    declared.chain(assumed).collect()
}

/// What a sample count needs of the lines at which a run may fail to finish.
pub fn finishing(hazards: &Hazards) -> Vec<Sentence> {
    let quoted =
        |SourceLine { line, text }: &SourceLine| sentence![format!("line {line}, "), code(text), ", "];
    let ties = hazards.ties.iter().map(|line| {
        sentence![
            "unchecked: ",
            quoted(line),
            "does not tie parameters to inputs: every parameter value that may be learned gets past it on every instance"
        ]
    });
    let divisors = hazards.divisors.iter().map(|line| {
        sentence![
            quoted(line),
            "divides by no zero, for any instance or any parameter value that may be learned"
        ]
    });
    let arguments = hazards.arguments.iter().map(|line| {
        sentence![
            quoted(line),
            "leaves no function's domain, for any instance or any parameter value that may be learned"
        ]
    });
    let indices = hazards.indices.iter().map(|line| {
        sentence![
            quoted(line),
            "has its indices in range, for any instance or any parameter value that may be learned"
        ]
    });
    ties.chain(divisors).chain(arguments).chain(indices).collect()
}

/// A program's dimension and sample counts, each with the hypotheses that it needs.
pub fn of_program(
    pdim_upper: &Natural,
    counts: Option<&Samples>,
    assumed: &[Sentence],
    hazards: &Hazards,
) -> Vec<Finding> {
    let counts = counts.into_iter().flat_map(samples).map(|found| found.under(finishing(hazards)));
    let all = [dimension(pdim_upper)].into_iter().chain(counts);
    all.map(|found| Finding { hypotheses: [assumed, &found.hypotheses].concat(), ..found }).collect()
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
    findings.into_iter().map(|finding| finding.under(sampling(low, high))).collect()
}

/// What every sample count assumes, for a loss in this range.
pub fn sampling(low: &Rational, high: &Rational) -> [Sentence; 2] {
    let range = math(
        format!("[{}, {}]", unrounded(low), unrounded(high)),
        format!("[{}, {}]", numbers::exact(low), numbers::exact(high)),
    );
    [
        sentence![
            "the program returns a loss in ",
            range,
            ", or tests whether such a loss reaches a threshold"
        ],
        "the samples are drawn independently from one distribution".into(),
    ]
}

//! What an analysis concludes, and its report as text.

use super::finding::{self, Finding, Sentence, sentence};
use super::guarantees::{self, counted};
use super::printable::printable;
use super::{Report, html, latex, reading};
use crate::gj::analysis::{Blame, JudgedClaim, Measured, Summary, Verdict};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Measure;
use crate::io::json::point_text;
use crate::jobs::analyze::{AnalysisKeys, Listed, emptiness, examples};
use crate::numeric::Natural;
use crate::refusal::{Spelling, setting};

const WITNESSES_SHOWN: usize = 3;
const LINES_BLAMED: usize = 5;

impl Listed {
    /// The dimension and the sample counts of the worst instance, each with the hypotheses that it needs.
    pub(super) fn findings(&self) -> Vec<Finding> {
        let (summary, best) = (&self.analysis.summary, &self.keys.per_instance);
        let assumed = guarantees::assumptions(&summary.restrictions, &summary.assumptions);
        guarantees::of_program(&best.pdim_upper, Some(&best.samples.samples), &assumed, &summary.hazards)
    }

    /// What fixes the answer on one instance: `1 cut of degree 1, in 3 parameters`.
    pub(super) fn basis(&self) -> Sentence {
        let AnalysisKeys { parameters, tested_parameters, per_instance, .. } = &self.keys;
        let space = &self.analysis.summary.space;
        let (finite, cuts): (u64, _) = (space.finite.values().sum(), &per_instance.cuts);
        let declared = counted(&(*parameters).into(), "parameter");
        sentence![
            space.reading.as_ref().map_or_else(|| guarantees::cuts(cuts), |read| reading::cuts(read, cuts)),
            ", in ",
            if space.reading.as_ref().is_some_and(|read| read.change.is_some()) {
                sentence![counted(&(*tested_parameters).into(), "parameter"), " after a change of parameter"]
            } else if tested_parameters < parameters {
                sentence![format!("{tested_parameters} of the "), declared]
            } else {
                declared
            },
            if finite > 0 { format!(", {finite} of them with a finite domain") } else { String::new() }
        ]
    }

    /// Which formula bounds tests that are not rational in the parameters. It is empty if all are.
    pub(super) fn formula(&self) -> Vec<Sentence> {
        self.analysis.summary.space.reading.iter().flat_map(reading::steps).collect()
    }

    /// Reasons to think that a hypothesis of the findings fails. They hold no text of the user's.
    pub(super) fn cautions(&self) -> Vec<String> {
        let out_of_range = self.loss_outside_range();
        let empty = emptiness(&self.analysis.summary).map(String::from);
        empty.into_iter().chain(out_of_range.map(|remark| remark.reason.to_string())).collect()
    }

    /// Where the bound comes from, and what other counts would give.
    fn comparisons(&self) -> String {
        let AnalysisKeys { pdim_upper, pdim_upper_likely, classic, per_instance, .. } = &self.keys;
        let (listed, basis) = (self.analysis.summary.pdim_upper(), self.basis().plain());
        let mut text = match &self.lesser {
            Some(proved) => format!(
                "The bound is from the theorem for all sizes, which the prove command explains and certifies:\n  {}.\n\
                 Listing the predicates gives ≤ {listed}, from {basis}.\n",
                proved.headline().plain()
            ),
            None => format!("The bound is from {basis}.\n"),
        };
        text.extend(self.formula().iter().map(|step| format!("  {}\n", step.plain())));
        if listed < *pdim_upper {
            let predicates = &per_instance.predicates;
            text += &format!("  that is on the worst single instance (predicates {predicates})\n");
            text += &format!("  counting the predicates of all instances together: ≤ {pdim_upper}\n");
        }
        if *pdim_upper_likely < per_instance.pdim_upper {
            text += &format!("  likely, but not proved: ≤ {pdim_upper_likely}\n");
        }
        if let Some(classic) = classic {
            text +=
                &format!("  the classic O(nT) bound, at T = {}: ≤ {}\n", classic.steps, classic.pdim_upper);
        }
        text
    }
}

impl Report for Listed {
    fn text(&self, spelling: Spelling) -> String {
        let (program, summary) = (&self.program, &self.analysis.summary);
        let sections = [
            format!("{}: {}", printable(&program.program.source.name), finding::text(&self.findings())),
            self.cautions().iter().map(|caution| format!("Warning: {caution}.\n")).collect(),
            self.comparisons(),
            measures_table(summary) + &footnote(summary),
            titled("Claims", self.analysis.claims.iter().map(|claim| claim_text(program, claim))),
            if self.options.explain { outline(self) } else { worst_lines(program, summary, spelling) },
        ];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn page(&self, _spelling: Spelling) -> Option<html::Page> {
        Some(html::analysis(self))
    }

    fn latex(&self) -> Option<String> {
        Some(self.lesser.as_ref().map_or_else(|| latex::analysis(self), latex::theorem))
    }
}

/// The headings, and then a row for each measure. `spelt` writes an upper bound.
pub(super) fn measure_rows(summary: &Summary, spelt: fn(&Natural) -> String) -> Vec<[String; 4]> {
    let mut rows = vec![["", "witnessed ≥", "likely ≤", "proved ≤"].map(String::from)];
    rows.extend(Measure::ALL.map(|measure| {
        let Measured { lower, likely, upper } = summary.measure(measure);
        [measure.name().replace('_', " "), lower.0.to_string(), spelt(&likely.0), spelt(&upper.0)]
    }));
    rows
}

fn measures_table(summary: &Summary) -> String {
    let rows = measure_rows(summary, Natural::to_string);
    let width =
        rows.iter().flat_map(|row| &row[1..]).map(|cell| cell.chars().count()).max().unwrap_or(0).min(60);
    let line =
        |[name, a, b, c]: &[String; 4]| format!("  {name:<16}  {a:>width$}  {b:>width$}  {c:>width$}\n");
    rows.iter().map(line).collect()
}

fn titled(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("{title}:\n{lines}") }
}

pub(super) fn footnote(summary: &Summary) -> String {
    let is_exact = |measure: Measure| summary.measure(measure).lower.0 == summary.measure(measure).upper.0;
    if summary.space.reading.is_some() {
        "  These degrees count each call on parameters as a variable. The bound uses its own.\n".to_string()
    } else if Measure::ALL.into_iter().all(is_exact) {
        "  All three are exact: runs reach the proved bounds.\n".to_string()
    } else if summary.failure_probability > 0.0 {
        // Doubled, so that rounding to one digit stays on the safe side.
        format!(
            "  The likely values fail with a chance below {:.0e}.\n",
            (2.0 * summary.failure_probability).min(1e-6)
        )
    } else {
        String::new()
    }
}

pub(super) fn claim_text(
    program: &SizedProgram,
    JudgedClaim { claim, verdict, measured, is_of_no_degree, witnesses }: &JudgedClaim,
) -> String {
    let Measured { lower, upper, .. } = measured;
    let detail = match verdict {
        Verdict::Proved => String::new(),
        Verdict::Refuted => format!("; exact runs reach {}", lower.0),
        _ if *is_of_no_degree => "; a value is not rational in the parameters, so it has no degree".into(),
        _ => format!("; only {} is proved", upper.0),
    };
    let (name, bound) = (claim.measure.name(), claim.bound.to_string());
    let formula = printable(&claim.formula);
    let value = if bound == claim.formula { String::new() } else { format!(" = {bound}") };
    let scope = if claim.per_instance { "per_instance " } else { "" };
    let mut text =
        format!("  line {}: {scope}{name} <= {formula}{value}: {}{detail}\n", claim.line, verdict.name());
    text.extend(
        witnesses
            .iter()
            .take(WITNESSES_SHOWN)
            .map(|point| format!("    at {}\n", point_text(program, point))),
    );
    if witnesses.len() > WITNESSES_SHOWN {
        text +=
            &format!("    and at {} more points, which the JSON lists\n", witnesses.len() - WITNESSES_SHOWN);
    }
    text
}

fn worst_lines(program: &SizedProgram, summary: &Summary, spelling: Spelling) -> String {
    let (source, mut lines) = (program.program.source.excerpts(), summary.blame.iter().collect::<Vec<_>>());
    lines.sort_by_key(|blame| std::cmp::Reverse((blame.predicates > 0, &blame.degree, blame.predicates)));
    lines.truncate(LINES_BLAMED);
    lines.sort_by_key(|blame| blame.line);
    let row = |blame: &&Blame| {
        format!(
            "  {:>4}  {:>6}  {:>10}  {}\n",
            blame.line,
            blame.degree.to_string(),
            blame.predicates,
            printable(&source(blame.line))
        )
    };
    let heading = (!lines.is_empty()).then(|| "  line  degree  predicates\n".to_string());
    titled(
        &format!("The lines that cost most ({} has every test)", spelling(setting("explain"))),
        heading.into_iter().chain(lines.iter().map(row)),
    )
}

fn outline(Listed { program, analysis, .. }: &Listed) -> String {
    let source = program.program.source.excerpts();
    let group = |Blame { line, predicate_degree, predicates, .. }: &Blame| {
        let mut text = format!(
            "  line {line}: {}\n    predicates: {predicates}, of degree ≤ {predicate_degree}\n",
            printable(&source(*line))
        );
        let examples = examples(program, analysis, *line);
        text.extend(examples.iter().map(|example| format!("      {example}\n")));
        if *predicates > examples.len() {
            text += &format!("      and {} more\n", predicates - examples.len());
        }
        text
    };
    let tested = analysis.summary.blame.iter().filter(|blame| blame.predicates > 0);
    titled("The signs of these functions, each up to a constant factor, fix the answer", tested.map(group))
}

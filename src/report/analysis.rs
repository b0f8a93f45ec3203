//! An analysis as JSON and as text.

use super::printable::printable;
use crate::gj::analysis::{Analysis, Blame, JudgedClaim, Measured, Summary, Verdict};
use crate::gj::bounds::{Accuracy, Samples, classic_pdim_upper};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Measure;
use crate::io::json::{count, exact, point_json, point_text};
use crate::numeric::Natural;
use serde_json::{Map, Value, json};

const WITNESSES_SHOWN: usize = 3;
const LINES_BLAMED: usize = 5;
const PREDICATES_WRITTEN_OUT: usize = 3;

/// The *analysis* keys.
pub fn json(summary: &Summary, accuracy: &Accuracy) -> Map<String, Value> {
    let measured = |Measured { lower, likely, upper }: &Measured| json!({ "lower": count(&lower.0), "likely": count(&likely.0), "upper": count(&upper.0) });
    let (complexity, per_instance) = (summary.complexity(), summary.per_instance_complexity());
    let keys = json!({
        "parameters": summary.parameters,
        "degree": measured(&summary.degree),
        "predicate_degree": measured(&summary.predicate_degree),
        "predicates": measured(&summary.predicates),
        "polynomials": count(&summary.polynomials),
        "pdim_upper": count(&complexity.pdim_upper()),
        "pdim_upper_likely": count(&summary.likely_pdim_upper().0),
        "failure_probability": summary.failure_probability,
        "classic": {
            "steps": count(&summary.steps),
            "pdim_upper": count(&classic_pdim_upper(summary.parameters, &summary.steps)),
        },
        "samples": samples_json(&complexity.samples(accuracy), accuracy),
        "per_instance": {
            "predicates": count(&summary.per_instance.predicates),
            "polynomials": count(&per_instance.polynomials),
            "pdim_upper": count(&per_instance.pdim_upper()),
            "samples": samples_json(&per_instance.samples(accuracy), accuracy),
        },
        "assumptions": summary.assumptions,
        "restrictions": summary.restrictions,
    });
    if let Value::Object(keys) = keys { keys } else { Map::new() }
}

/// The `samples` key: how many suffice, and for what.
pub(super) fn samples_json(samples: &Samples, accuracy: &Accuracy) -> Value {
    json!({
        "count": count(&samples.count),
        "uniform_count": count(&samples.uniform_count),
        "eps": exact(&accuracy.eps),
        "delta": exact(&accuracy.delta),
        "range": [exact(&accuracy.low), exact(&accuracy.high)],
        "excess_risk": samples.excess_risk,
    })
}

pub fn claims_json(program: &SizedProgram, claims: &[JudgedClaim]) -> Value {
    let one = |JudgedClaim { claim, verdict, witnesses }: &JudgedClaim| {
        json!({
            "line": claim.line,
            "measure": claim.measure.name(),
            "bound": exact(&claim.bound),
            "verdict": verdict.name(),
            "witnesses": witnesses.iter().map(|point| point_json(program, point)).collect::<Value>(),
        })
    };
    claims.iter().map(one).collect()
}

/// With `explain`, each line has a few of its predicates written out.
pub fn blame_json(program: &SizedProgram, analysis: &Analysis, explain: bool) -> Value {
    let one = |blame: &Blame| {
        let mut keys = json!({
            "line": blame.line,
            "degree": count(&blame.degree),
            "predicate_degree": count(&blame.predicate_degree),
            "predicates": blame.predicates,
        });
        if explain {
            keys["examples"] = examples(program, analysis, blame.line).into();
        }
        keys
    };
    analysis.summary.blame.iter().map(one).collect()
}

pub(super) fn examples(
    program: &SizedProgram,
    Analysis { proof, .. }: &Analysis,
    line: usize,
) -> Vec<String> {
    let speller = proof.speller(program);
    proof
        .census
        .predicates_on(line)
        .take(PREDICATES_WRITTEN_OUT)
        .map(|predicate| speller.product(predicate))
        .collect()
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

pub fn sample_assumptions(Accuracy { low, high, .. }: &Accuracy) -> String {
    format!(
        "The sample count assumes that the program decides whether a loss is at least a threshold,\n\
         that the loss lies in [{low}, {high}], and that no parameter makes it divide by zero on a possible instance.\n"
    )
}

/// Why the bounds may say nothing, if no run was seen to finish.
pub fn emptiness(summary: &Summary) -> Option<&'static str> {
    (summary.some_run_finished == Some(false)).then_some(if summary.assumptions.is_empty() {
        "no point was found on which a run finishes, so nothing is witnessed; each run tried divided by zero or grew too long"
    } else {
        "no point was found that meets the assumptions and finishes; if there is none, every bound is empty"
    })
}

pub fn text(program: &SizedProgram, analysis: &Analysis, accuracy: &Accuracy, explain: bool) -> String {
    let summary = &analysis.summary;
    let sections = [
        emptiness(summary).map_or(String::new(), |warning| format!("Warning: {warning}.\n")),
        headline(&printable(&program.program.source.name), summary, accuracy),
        measures_table(summary) + &footnote(summary),
        titled("Claims", analysis.claims.iter().map(|claim| claim_text(program, summary, claim))),
        if explain { outline(program, analysis) } else { worst_lines(program, summary) },
        titled(
            "Assumed",
            summary
                .assumptions
                .iter()
                .chain(&summary.restrictions)
                .map(|text| format!("  {}\n", printable(text))),
        ),
        sample_assumptions(accuracy),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

fn titled(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("{title}:\n{lines}") }
}

fn headline(name: &str, summary: &Summary, accuracy: &Accuracy) -> String {
    let (all, best) = (summary.complexity(), summary.per_instance_complexity());
    let (dimension, over_all) = (best.pdim_upper(), all.pdim_upper());
    let mut text = format!("{name}: pseudo-dimension ≤ {dimension}, proved\n");
    let (n, degree, polynomials) = (best.parameters, &best.degree, &best.polynomials);
    text += &format!("  from: parameters {n}, degree {degree}, polynomials {polynomials}");
    text += &if *polynomials < all.polynomials {
        let predicates = &summary.per_instance.predicates;
        format!(
            ", on the worst single instance (predicates {predicates})\n  counting the predicates of all instances together: ≤ {over_all}\n"
        )
    } else {
        "\n".to_string()
    };
    let likely = summary.likely_pdim_upper().0;
    if likely < dimension {
        text += &format!("  likely, but not proved: ≤ {likely}\n");
    }
    let classic = classic_pdim_upper(summary.parameters, &summary.steps);
    text += &format!("  the classic O(nT) bound, at T = {}: ≤ {classic}\n", summary.steps);
    let Accuracy { eps, delta, .. } = accuracy;
    text + &format!(
        "  samples for an excess risk of {eps}, with probability 1 − {delta}: {}\n",
        best.samples(accuracy).count
    )
}

pub(super) fn footnote(summary: &Summary) -> String {
    let is_exact = |measure: Measure| summary.measure(measure).lower.0 == summary.measure(measure).upper.0;
    if Measure::ALL.into_iter().all(is_exact) {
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
    summary: &Summary,
    JudgedClaim { claim, verdict, witnesses }: &JudgedClaim,
) -> String {
    let Measured { lower, upper, .. } = summary.measure(claim.measure);
    let detail = match verdict {
        Verdict::Proved => String::new(),
        Verdict::Refuted => format!("; exact runs reach {}", lower.0),
        _ => format!("; only {} is proved", upper.0),
    };
    let (name, bound) = (claim.measure.name(), claim.bound.to_string());
    let formula = printable(&claim.formula);
    let value = if bound == claim.formula { String::new() } else { format!(" = {bound}") };
    let mut text = format!("  line {}: {name} <= {formula}{value}: {}{detail}\n", claim.line, verdict.name());
    text.extend(
        witnesses
            .iter()
            .take(WITNESSES_SHOWN)
            .map(|point| format!("    at {}\n", point_text(program, point))),
    );
    if witnesses.len() > WITNESSES_SHOWN {
        text +=
            &format!("    and at {} more points, which --json lists\n", witnesses.len() - WITNESSES_SHOWN);
    }
    text
}

fn worst_lines(program: &SizedProgram, summary: &Summary) -> String {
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
        "The lines that cost most (--explain has every test)",
        heading.into_iter().chain(lines.iter().map(row)),
    )
}

fn outline(program: &SizedProgram, analysis: &Analysis) -> String {
    let source = program.program.source.excerpts();
    let group = |Blame { line, predicate_degree, predicates, .. }: &Blame| {
        let mut text = format!(
            "  line {line}: {}\n    predicates: {predicates}, of degree ≤ {predicate_degree}\n",
            printable(&source(*line))
        );
        text.extend(examples(program, analysis, *line).iter().map(|example| format!("      {example}\n")));
        if *predicates > PREDICATES_WRITTEN_OUT {
            text += &format!("      and {} more\n", predicates - PREDICATES_WRITTEN_OUT);
        }
        text
    };
    let tested = analysis.summary.blame.iter().filter(|blame| blame.predicates > 0);
    titled("The signs of these functions, each up to a constant factor, fix the answer", tested.map(group))
}

//! A sweep over sizes, as JSON and as text.

use super::digits::upper_bound;
use super::printable::printable;
use super::table::table;
use super::{algorithms, analysis};
use crate::gj::analysis::Verdict;
use crate::gj::bounds::Accuracy;
use crate::gj::lang::Measure;
use crate::gj::sweep::{Axis, DimensionFormula, Finding, Row, Size, Sweep, describe};
use crate::io::json::{count, point_text};
use crate::jobs::algorithm::MethodKeys;
use crate::refusal::Refusal;
use crate::sketching::algorithms::Bounds;
use serde_json::{Map, Value, json};

pub(super) const MAY_BE_EMPTY: &str =
    "No point was found that meets the assumptions, so the bounds may be empty at:";

pub fn json(sweep: &Sweep, accuracy: &Accuracy) -> Value {
    let sizes = |size: &Size| {
        Value::Object(
            sweep.axes.iter().zip(size).map(|(axis, &value)| (axis.name.clone(), value.into())).collect(),
        )
    };
    let row = |Row { size, finding }: &Row| {
        let value = if let [only] = size[..] { only.into() } else { size.clone().into() };
        let mut keys = Map::from_iter([("value".into(), value), ("sizes".into(), sizes(size))]);
        match finding {
            Finding::Program { program, summary, claims } => {
                keys.extend(analysis::json(summary, accuracy));
                keys.insert("claims".into(), analysis::claims_json(program, claims));
                keys.insert("some_run_finished".into(), summary.some_run_finished.into());
            }
            Finding::Algorithm(bounds) => {
                let mut best = MethodKeys::new(bounds.best(), bounds.accuracy());
                best.analysis.samples.samples = bounds.samples();
                if let Value::Object(best) = json!(best) {
                    keys.extend(best);
                }
                keys.insert("method".into(), bounds.best().name().into());
                keys.insert("fat_upper".into(), count(&bounds.best().pdim_upper));
            }
        }
        keys
    };
    let formula = |DimensionFormula { formula, lines, verified_on }: DimensionFormula| json!({ "formula": formula, "claims": lines, "verified_on": verified_on.iter().map(sizes).collect::<Value>() });
    let skipped = sweep
        .skipped
        .iter()
        .map(|(size, error)| json!({ "sizes": sizes(size), "reason": error.to_string() }));
    json!({
        "rows": sweep.rows.iter().map(row).collect::<Value>(),
        "fitted": Map::from_iter(sweep.fitted().into_iter().map(|(name, formula)| (name.into(), formula.into()))),
        "dimension": sweep.dimension_formula().map(formula),
        "skipped": skipped.collect::<Value>(),
    })
}

pub fn text(sweep: &Sweep, accuracy: &Accuracy) -> String {
    let list = |title: &str, lines: Vec<String>| {
        (!lines.is_empty())
            .then(|| lines.iter().fold(format!("{title}\n"), |text, line| format!("{text}  {line}\n")))
    };
    let sections = [
        Some(format!(
            "Proved upper bounds, at each size:\n{}",
            table(&cells(sweep, &sweep.rows, accuracy), 0)
        )),
        list("Claims:", claims(sweep)),
        sweep.dimension_formula().map(|formula| dimension(sweep, &formula)),
        list("Fitted to these sizes, and not proved for others:", fitted(sweep)),
        list("Left out:", skipped(sweep)),
        list(MAY_BE_EMPTY, maybe_empty(sweep)),
        Some(hypotheses(sweep, accuracy).join("\n")),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub(super) fn fitted(sweep: &Sweep) -> Vec<String> {
    sweep.fitted().into_iter().map(|(name, formula)| format!("{name} = {formula}")).collect()
}

pub(super) fn skipped(sweep: &Sweep) -> Vec<String> {
    let line = |(size, error): &(Size, Refusal)| {
        format!("{}: {}", describe(&sweep.axes, size), error.to_string().lines().next().unwrap_or_default())
    };
    sweep.skipped.iter().map(line).collect()
}

pub(super) fn maybe_empty(sweep: &Sweep) -> Vec<String> {
    sweep.rows.iter().filter(|row| row.may_be_empty()).map(|row| describe(&sweep.axes, &row.size)).collect()
}

pub(super) fn hypotheses(sweep: &Sweep, accuracy: &Accuracy) -> Vec<String> {
    let Some(first) = bounds_of(&sweep.rows[0]) else { return vec![analysis::sample_assumptions(accuracy)] };
    let all = sweep.rows.iter().filter_map(bounds_of).flat_map(Bounds::sides);
    let positions = algorithms::positions(first, all.flat_map(|side| [side.best(), side.best_for_samples()]));
    let mut lines = algorithms::sample_premises(first);
    lines.extend(positions.map(|positions| format!("The bounds hold if {}.", positions.plain())));
    lines
}

pub(super) fn bounds_of(row: &Row) -> Option<&Bounds> {
    if let Finding::Algorithm(bounds) = &row.finding { Some(bounds) } else { None }
}

/// The headings, and then the cells of each of `rows`.
pub(super) fn cells<'s>(
    sweep: &Sweep,
    rows: impl IntoIterator<Item = &'s Row>,
    accuracy: &Accuracy,
) -> Vec<Vec<String>> {
    let is_algorithm = matches!(sweep.rows[0].finding, Finding::Algorithm(_));
    let names = sweep.axes.iter().map(|axis| axis.name.as_str());
    let labels = ["parameters", "degree", "predicate degree", "predicates", "dimension", "samples"];
    let extra = ["method", "source"].into_iter().filter(|_| is_algorithm);
    let mut lines = vec![names.chain(labels).chain(extra).map(String::from).collect::<Vec<_>>()];
    for row in rows {
        let summary = row.summary();
        let mut cells: Vec<String> = row.size.iter().map(i64::to_string).collect();
        cells.push(summary.parameters.to_string());
        cells.extend(Measure::ALL.map(|measure| upper_bound(&summary.measure(measure).upper.0)));
        match &row.finding {
            Finding::Program { .. } => {
                let complexity = summary.patterns();
                cells.extend(
                    [complexity.pdim_upper(), complexity.samples(accuracy).count].iter().map(upper_bound),
                );
            }
            Finding::Algorithm(bounds) => {
                let best = bounds.best();
                cells.extend([&best.pdim_upper, &bounds.samples().count].map(upper_bound));
                cells.extend([best.name().to_string(), best.counted_by.to_string()]);
            }
        }
        lines.push(cells);
    }
    lines
}

pub(super) fn claims(sweep: &Sweep) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, judged) in sweep.rows[0].claims().iter().enumerate() {
        let claim = &judged.claim;
        lines.push(format!("line {}: {} <= {}", claim.line, claim.measure.name(), printable(&claim.formula)));
        for verdict in [Verdict::Refuted, Verdict::Open, Verdict::Likely, Verdict::Proved] {
            let rows: Vec<&Row> =
                sweep.rows.iter().filter(|row| row.claims()[index].verdict == verdict).collect();
            let Some(first) = rows.first() else { continue };
            let sizes: Vec<Size> = rows.iter().map(|row| row.size.clone()).collect();
            lines.push(format!("  {} at {}", verdict.name(), sizes_text(&sweep.axes, &sizes)));
            if let Finding::Program { program, claims, .. } = &first.finding
                && let [point, more @ ..] = &claims[index].witnesses[..]
            {
                let more = if more.is_empty() { "" } else { ", and more points that --json lists" };
                lines.push(format!(
                    "    at {}, by {}{more}",
                    describe(&sweep.axes, &first.size),
                    point_text(program, point)
                ));
            }
        }
    }
    lines
}

pub(super) fn dimension(
    sweep: &Sweep,
    DimensionFormula { formula, lines: [first, second], verified_on }: &DimensionFormula,
) -> String {
    format!(
        "Wherever the claims on lines {first} and {second} hold:\n  pseudo-dimension ≤ {formula}\n  \
         Verified at {}. Not proved for other sizes.\n",
        sizes_text(&sweep.axes, verified_on)
    )
}

/// Ranges where the sizes fill a box, and otherwise a list.
fn sizes_text(axes: &[Axis], sizes: &[Size]) -> String {
    let ends = |axis: usize| {
        sizes
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), size| (low.min(size[axis]), high.max(size[axis])))
    };
    let ends: Vec<(i64, i64)> = (0..axes.len()).map(ends).collect();
    if ends.iter().map(|(low, high)| high.abs_diff(*low) + 1).product::<u64>() != sizes.len() as u64 {
        return sizes.iter().map(|size| describe(axes, size)).collect::<Vec<_>>().join("; ");
    }
    let range = |(Axis { name, .. }, (low, high)): (&Axis, (i64, i64))| {
        if low == high { format!("{name} = {low}") } else { format!("{name} = {low}..{high}") }
    };
    axes.iter().zip(ends).map(range).collect::<Vec<_>>().join(", ")
}

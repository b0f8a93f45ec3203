//! A sweep over sizes, as text.

use super::digits::upper_bound;
use super::finding::{self, Sentence};
use super::printable::printable;
use super::table::table;
use super::{Report, algorithms, guarantees, html};
use crate::gj::analysis::Verdict;
use crate::gj::lang::Measure;
use crate::gj::sweep::{Axis, DimensionFormula, GridPoint, Measurement, describe};
use crate::io::json::point_text;
use crate::jobs::sweep::{Row, Sweep, Swept};
use crate::numeric::Natural;
use crate::refusal::{Refusal, Spelling};
use crate::sketching::algorithms::Bounds;
use indexmap::IndexSet;

pub(super) const UNLISTED: &str = "Too large to list, and so bounded by the theorem alone";
pub(super) const MAY_BE_EMPTY: &str =
    "No point was found that meets the assumptions, so the bounds may be empty at:";

impl Report for Swept {
    fn text(&self, spelling: Spelling) -> String {
        let sweep = &self.sweep;
        let list = |title: &str, lines: Vec<String>| {
            (!lines.is_empty())
                .then(|| lines.iter().fold(format!("{title}\n"), |text, line| format!("{text}  {line}\n")))
        };
        let titled = |title: &str, rows: Vec<Vec<String>>| {
            (rows.len() > 1).then(|| format!("{title}:\n{}", table(&rows, 0)))
        };
        let sections = [
            titled("Proved upper bounds, at each size", cells(self, &sweep.rows)),
            titled(UNLISTED, unlisted_cells(self)),
            self.theorem.as_ref().map(|proved| {
                format!(
                    "By the theorem for all sizes, {}:\n{}",
                    proved.headline().plain(),
                    finding::text(&[proved.for_all_sizes()])
                )
            }),
            list("Claims:", claims(sweep)),
            sweep.dimension_formula().map(|formula| dimension(sweep, &formula)),
            list("Fitted to these sizes, and not proved for others:", fitted(sweep)),
            list("Left out of the listing:", skipped(sweep, spelling)),
            list(MAY_BE_EMPTY, maybe_empty(sweep)),
            Some(hypotheses(self).join("\n")),
        ];
        sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn page(&self, spelling: Spelling) -> Option<html::Page> {
        html::sweep(self, spelling).or_else(|| self.theorem.as_ref()?.page(spelling))
    }
}

/// The headings, and then the theorem's numbers at each size that is past a limit.
pub(super) fn unlisted_cells(Swept { sweep, by_theorem, accuracy, .. }: &Swept) -> Vec<Vec<String>> {
    let labels = ["parameters", "predicate degree", "predicates", "dimension", "samples"];
    let headings = sweep.axes.iter().map(|axis| axis.name.as_str()).chain(labels).map(String::from).collect();
    let row = |point: &GridPoint| {
        let at = by_theorem.get(point)?;
        let samples = at.samples(accuracy).map(|samples| samples.count);
        let counts = [
            Some(&at.parameters),
            at.predicate_degree.as_ref(),
            at.predicates.as_ref(),
            Some(&at.pdim_upper),
            samples.as_ref(),
        ];
        Some(point.iter().map(i64::to_string).chain(counts.map(shown)).collect())
    };
    [headings].into_iter().chain(sweep.past_a_limit().filter_map(row)).collect()
}

fn shown(count: Option<&Natural>) -> String {
    count.map_or("–".into(), upper_bound)
}

pub(super) fn fitted(sweep: &Sweep) -> Vec<String> {
    sweep.fitted().into_iter().map(|(name, formula)| format!("{name} = {formula}")).collect()
}

pub(super) fn skipped(sweep: &Sweep, spelling: Spelling) -> Vec<String> {
    let line = |(size, error): &(GridPoint, Refusal)| {
        format!(
            "{}: {}",
            describe(&sweep.axes, size),
            error.spelt(spelling).lines().next().unwrap_or_default()
        )
    };
    sweep.skipped.iter().map(line).collect()
}

pub(super) fn maybe_empty(sweep: &Sweep) -> Vec<String> {
    sweep.rows.iter().filter(|row| row.may_be_empty()).map(|row| describe(&sweep.axes, &row.point)).collect()
}

/// What the numbers of a file rest on.
fn hypotheses_of_file(Swept { sweep, theorem, accuracy, .. }: &Swept) -> Vec<String> {
    let summaries = || sweep.rows.iter().map(Row::summary);
    let assumed =
        summaries().flat_map(|summary| guarantees::assumptions(&summary.restrictions, &summary.assumptions));
    let alone = theorem.as_ref().filter(|_| sweep.past_a_limit().next().is_some());
    let hazards =
        summaries().map(|summary| &summary.hazards).chain(alone.map(|proved| &proved.proof.hazards));
    let for_samples = guarantees::sampling(&accuracy.low, &accuracy.high)
        .into_iter()
        .chain(hazards.flat_map(guarantees::finishing));
    let told = |opening: &str, all: IndexSet<Sentence>| {
        all.iter().map(|given| format!("{opening} {}.", given.plain())).collect::<Vec<_>>()
    };
    let assumed = assumed.chain(alone.into_iter().flat_map(|proved| proved.assumed()));
    [
        told("Every bound assumes:", assumed.collect()),
        told("The sample counts assume:", for_samples.collect()),
    ]
    .concat()
}

pub(super) fn hypotheses(swept: &Swept) -> Vec<String> {
    let sweep = &swept.sweep;
    let Some(first) = sweep.rows.first().and_then(bounds_of) else { return hypotheses_of_file(swept) };
    let all = sweep.rows.iter().filter_map(bounds_of).flat_map(Bounds::sides);
    let positions = algorithms::positions(first, all.flat_map(|side| [side.best(), side.best_for_samples()]));
    let mut lines = algorithms::sample_premises(first);
    lines.extend(positions.map(|positions| format!("The bounds hold if {}.", positions.plain())));
    lines
}

pub(super) fn bounds_of(row: &Row) -> Option<&Bounds> {
    if let Measurement::Algorithm(bounds) = &row.measurement { Some(bounds) } else { None }
}

/// The headings, and then the cells of each of `rows`.
pub(super) fn cells<'s>(swept: &Swept, rows: impl IntoIterator<Item = &'s Row>) -> Vec<Vec<String>> {
    let Swept { sweep, theorem, by_theorem, accuracy, .. } = swept;
    let is_algorithm = sweep.rows.first().and_then(bounds_of).is_some();
    let names = sweep.axes.iter().map(|axis| axis.name.as_str());
    let labels = ["parameters", "degree", "predicate degree", "predicates", "dimension", "samples"];
    let extra = ["method", "source"]
        .into_iter()
        .filter(|_| is_algorithm)
        .chain(theorem.as_ref().map(|_| "by the theorem"));
    let mut lines = vec![names.chain(labels).chain(extra).map(String::from).collect::<Vec<_>>()];
    for row in rows {
        let summary = row.summary();
        let mut cells: Vec<String> = row.point.iter().map(i64::to_string).collect();
        cells.push(summary.parameters.to_string());
        cells.extend(Measure::ALL.map(|measure| upper_bound(&summary.measure(measure).upper.0)));
        match &row.measurement {
            Measurement::Program { .. } => {
                let complexity = summary.patterns();
                cells.extend(
                    [complexity.pdim_upper(), complexity.samples(accuracy).count].iter().map(upper_bound),
                );
            }
            Measurement::Algorithm(bounds) => {
                let best = bounds.best();
                cells.extend([&best.pdim_upper, &bounds.samples().count].map(upper_bound));
                cells.extend([best.name().to_string(), best.counted_by.to_string()]);
            }
        }
        cells.extend(theorem.as_ref().map(|_| shown(by_theorem.get(&row.point).map(|at| &at.pdim_upper))));
        lines.push(cells);
    }
    lines
}

pub(super) fn claims(sweep: &Sweep) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, judged) in sweep.rows.iter().take(1).flat_map(Row::claims).enumerate() {
        let claim = &judged.claim;
        lines.push(format!("line {}: {} <= {}", claim.line, claim.measure.name(), printable(&claim.formula)));
        for verdict in [Verdict::Refuted, Verdict::Open, Verdict::Likely, Verdict::Proved] {
            let rows: Vec<&Row> =
                sweep.rows.iter().filter(|row| row.claims()[index].verdict == verdict).collect();
            let Some(first) = rows.first() else { continue };
            let sizes: Vec<GridPoint> = rows.iter().map(|row| row.point.clone()).collect();
            lines.push(format!("  {} at {}", verdict.name(), sizes_text(&sweep.axes, &sizes)));
            if let Measurement::Program { program, claims, .. } = &first.measurement
                && let [point, more @ ..] = &claims[index].witnesses[..]
            {
                let more = if more.is_empty() { "" } else { ", and more points that --json lists" };
                lines.push(format!(
                    "    at {}, by {}{more}",
                    describe(&sweep.axes, &first.point),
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
fn sizes_text(axes: &[Axis], sizes: &[GridPoint]) -> String {
    let ends = |axis: usize| {
        sizes
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), size| (low.min(size[axis]), high.max(size[axis])))
    };
    let ends: Vec<(i64, i64)> = (0..axes.len()).map(ends).collect();
    if ends.iter().map(|(low, high)| high.abs_diff(*low).saturating_add(1)).try_fold(1u64, u64::checked_mul)
        != Some(sizes.len() as u64)
    {
        return sizes.iter().map(|size| describe(axes, size)).collect::<Vec<_>>().join("; ");
    }
    let range = |(Axis { name, .. }, (low, high)): (&Axis, (i64, i64))| {
        if low == high { format!("{name} = {low}") } else { format!("{name} = {low}..{high}") }
    };
    axes.iter().zip(ends).map(range).collect::<Vec<_>>().join(", ")
}

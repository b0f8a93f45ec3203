//! The page of `sweep`.

use super::Page;
use super::chart::{AMBER, Axis, BLUE, Chart, GREEN, INK, Mark, PINK, RED, Scale, Series, log10};
use super::parts::{self, Standing, answer, list, note, section, table, thinned, verbatim, warning};
use super::risk::{self, Guarantee};
use crate::gj::analysis::Verdict;
use crate::gj::bounds::Accuracy;
use crate::gj::sweep::{Measurement, describe};
use crate::jobs::{
    prove::Proved,
    sweep::{Row, Sweep, Swept},
};
use crate::numeric::Natural;
use crate::refusal::Spelling;
use crate::report::digits::{counted, unrounded, upper_bound};
use crate::report::sweep::{self as text, bounds_of};
use crate::report::{algorithms, values::settings};
use maud::{Markup, html};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 200;
const MOST_POINTS: usize = 60;
const MOST_AXES: usize = 4;

/// `None` if no size was listed.
pub fn sweep(swept: &Swept, spelling: Spelling) -> Option<Page> {
    let Swept { sweep, accuracy, .. } = swept;
    let (first, last) = (sweep.rows.first()?, sweep.rows.last()?);
    let (title, what, scale, sizes, accuracy) = match &last.measurement {
        Measurement::Program { program, .. } => {
            let (name, sizes) = (program.program.source.name.clone(), settings(program).join(", "));
            (name, "pseudo-dimension", String::new(), sizes, accuracy)
        }
        Measurement::Algorithm(bounds) => {
            let decider = bounds.problem.program(crate::sketching::algorithms::Side::Left);
            let scale =
                format!(" and ε = {}{}", unrounded(&accuracy.eps), algorithms::for_each_sketch(bounds));
            let (title, sizes) =
                (algorithms::title(decider.algorithm).into(), algorithms::sizes_text(&decider));
            (title, "fat-shattering dimension", scale, sizes, bounds.accuracy())
        }
    };
    let standing = algorithms::standing(
        sweep.rows.iter().filter_map(bounds_of).flat_map(|bounds| bounds.sides().map(|side| side.best())),
    );
    let ends = if sweep.rows.len() == 1 { vec![last] } else { vec![last, first] };
    let finding = |row: &&Row| {
        (
            standing,
            format!(
                "{what} ≤ {}, at {}{scale}",
                upper_bound(&dimension(row)),
                describe(&sweep.axes, &row.point)
            ),
        )
    };
    let mut findings: Vec<_> = ends.iter().map(finding).collect();
    for verdict in [Verdict::Refuted, Verdict::Open, Verdict::Likely] {
        let count =
            sweep.rows.iter().filter(|row| row.claims().iter().any(|claim| claim.verdict == verdict)).count();
        findings.extend(
            (count > 0)
                .then(|| (verdict.into(), format!("a claim in the source, at {}", counted(count, "size")))),
        );
    }
    let (empty, skipped) = (text::maybe_empty(sweep), text::skipped(sweep, spelling));
    let formula =
        sweep.dimension_formula().map(|formula| text::dimension(sweep, &formula)).unwrap_or_default();
    let body = html! {
        @if !empty.is_empty() { (warning(&format!("{} {}", text::MAY_BE_EMPTY, empty.join("; ")))) }
        (answer(findings))
        div.figures {
            @for axis in 0..sweep.axes.len().min(MOST_AXES) { (charts(sweep, axis)) }
            (risks(sweep, &ends, accuracy))
        }
        (section("Upper bounds at each size", Some(standing), html! {
            (table(&text::cells(swept, thinned(&sweep.rows, MOST_ROWS)), 0))
            (note(&format!(
                "The samples are for ε = {} and δ = {}.", unrounded(&accuracy.eps), unrounded(&accuracy.delta)
            )))
            (parts::left_out(sweep.rows.len(), MOST_ROWS, "sizes"))
        }))
        @if let Some(proved) = &swept.theorem { (theorem(swept, proved)) }
        (section("Claims", None, verbatim(&text::claims(sweep))))
        (section("The dimension as a formula", None, verbatim(&formula.lines().collect::<Vec<_>>())))
        (section("Polynomials", Some(Standing::Fitted), verbatim(&text::fitted(sweep))))
        (section("Sizes left out", None, list(&skipped)))
        (section("Hypotheses", Some(Standing::Given), html! {
            (list(&text::hypotheses(swept)))
            @if let Some(bounds) = bounds_of(last) { (list(&algorithms::premises(bounds))) }
        }))
    };
    let ranges = sweep.axes.iter().map(ToString::to_string);
    let subtitle = format!(
        "{}; {}, of which the last is {sizes}",
        ranges.collect::<Vec<_>>().join("; "),
        counted(sweep.rows.len(), "size")
    );
    Some(Page { title, subtitle, body })
}

fn theorem(swept: &Swept, proved: &Proved) -> Markup {
    let unlisted = text::unlisted_cells(swept);
    let body = html! {
        p { "As the sizes grow, " (parts::line(&proved.headline().plain())) "." }
        (super::finding::findings(&[proved.for_all_sizes()]))
        @if unlisted.len() > 1 {
            p { (text::UNLISTED) ":" }
            (table(&thinned(&unlisted, MOST_ROWS).cloned().collect::<Vec<_>>(), 0))
        }
    };
    section("The theorem for all sizes", Some(Standing::Proved), body)
}

fn dimension(row: &Row) -> Natural {
    bounds_of(row).map_or_else(|| row.summary().pdim_upper(), |bounds| bounds.best().pdim_upper.clone())
}

/// The most rows that differ only on this axis. A tie goes to the larger sizes.
fn line_along(sweep: &Sweep, axis: usize) -> Vec<&Row> {
    let mut lines: BTreeMap<Vec<i64>, Vec<&Row>> = BTreeMap::new();
    for row in &sweep.rows {
        lines.entry([&row.point[..axis], &row.point[axis + 1..]].concat()).or_default().push(row);
    }
    lines.into_values().max_by_key(Vec::len).unwrap_or_default()
}

fn charts(sweep: &Sweep, axis: usize) -> Markup {
    let (line, name) = (line_along(sweep, axis), &sweep.axes[axis].name);
    let rows: Vec<&Row> = thinned(&line, MOST_POINTS).copied().collect();
    let series = |label: &str, colour, count: &dyn Fn(&Row) -> Natural| {
        Series::new(
            label,
            colour,
            Mark::Beads,
            rows.iter().map(|row| (row.point[axis] as f64, log10(&count(row)))),
        )
    };
    let fixed = sweep.axes.iter().zip(&rows[0].point).enumerate().filter(|(other, _)| *other != axis);
    let fixed: String = fixed.map(|(_, (axis, value))| format!(", {} = {value}", axis.name)).collect();
    let chart = |what: &str, y: &str, series: Vec<Series>| {
        let has_gap = series.iter().any(|series| (1..rows.len()).contains(&series.paths[0].len()));
        Chart {
            title: format!("{what} against {name}{fixed}"),
            x: Axis::new(name, Scale::Whole),
            y: Axis::new(y, Scale::Logarithmic),
            series,
            is_square: false,
            note: if has_gap { "A count of 0 has no place on this scale." } else { "" }.into(),
        }
    };
    let dimensions = vec![
        series("classic O(nT)", RED, &|row| row.summary().classic_pdim_upper().unwrap_or_default()),
        series("proved bound", BLUE, &dimension),
        series("lower bound", GREEN, &|row| {
            bounds_of(row).and_then(|bounds| bounds.lower).map_or(0, |family| family.count).into()
        }),
    ];
    let measures = vec![
        series("parameters", INK, &|row| row.summary().parameters.into()),
        series("predicate degree Δ", PINK, &|row| row.summary().predicate_degree.upper.0.clone()),
        series("predicates P", AMBER, &|row| row.summary().predicates.upper.0.clone()),
    ];
    html! {
        (chart("Dimension", "bound on the dimension", dimensions).figure())
        (chart("Measures", "upper bound", measures).figure())
    }
}

fn risks(sweep: &Sweep, rows: &[&Row], accuracy: &Accuracy) -> Markup {
    let guarantee = |row: &&Row| {
        let label = format!("at {}", describe(&sweep.axes, &row.point));
        match bounds_of(row) {
            Some(bounds) => Guarantee::of_method(label, bounds.side.best_for_samples()),
            None => Guarantee::new(label, row.summary().patterns().clone()),
        }
    };
    let guarantees: Vec<Guarantee> = rows.iter().map(guarantee).collect();
    risk::figure(&guarantees, accuracy, &guarantees[0].patterns.samples(accuracy).count, None)
}

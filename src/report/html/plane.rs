//! For two features: one label's points, with the zero sets of its generators.

use super::chart::{AMBER, Axis, BLUE, Chart, GREEN, INK, Mark, PINK, RED, SKY, Scale, Series, padded};
use super::zero_set::{Polynomial, zero_set};
use crate::ideals::{self, Decision, Ideal};
use crate::io::Table;
use crate::jobs::oavi::fit::FittedIdeals;
use crate::numeric::to_float;
use crate::report::digits::counted;
use maud::Markup;
use plotters::style::RGBColor;
use rustc_hash::FxHashSet;

const MOST_POINTS: usize = 1500;
/// One for each generator that is drawn.
const COLOURS: [RGBColor; 6] = [BLUE, RED, GREEN, PINK, AMBER, SKY];

pub fn figure(report: &FittedIdeals, table: &Table, class: usize) -> Markup {
    let (fitted, (label, ideal)) = (&report.fitted, &report.fitted.ideals[class]);
    let scaled = |row: usize, feature: usize| {
        to_float(&fitted.scaling.apply(feature, &table.points.exact(row, feature)))
    };
    let rows = representatives(table, class);
    let points: Vec<_> = rows.iter().map(|&row| (scaled(row, 0), scaled(row, 1))).collect();
    // Where the features were scaled, all labels share the unit square.
    let corners = (fitted.scale != ideals::Scale::None).then_some([(0.0, 0.0), (1.0, 1.0)]);
    let seen = || points.iter().copied().chain(corners.into_iter().flatten());
    let (across, up) = (padded(seen().map(|point| point.0)), padded(seen().map(|point| point.1)));

    let mut series = vec![Series::new(counted(ideal.points, "point"), INK, Mark::Cloud, points)];
    let mut notes = Vec::new();
    for ((step, colour), number) in ideal.generators().zip(COLOURS).zip('₁'..) {
        let paths = zero_set(&polynomial(step, ideal), &across, &up);
        notes.extend(paths.is_empty().then(|| format!("No change of sign of g{number} shows here.")));
        series.push(Series { label: format!("g{number} = 0"), colour, mark: Mark::Line, paths });
    }
    let generators = ideal.generators().count();
    notes.extend(
        (generators > COLOURS.len())
            .then(|| format!("The first {} of {generators} generators are drawn.", COLOURS.len())),
    );
    notes.extend((rows.len() < ideal.points).then(|| {
        format!(
            "{} points are drawn, one for each occupied cell of a grid, so they do not show density.",
            rows.len()
        )
    }));
    notes.push("The curves are traced in floating point.".into());
    let axis = |feature: usize, variable: &str, range| {
        let name = report.names[feature].as_deref().filter(|name| !name.is_empty());
        let name = name.map(|name| format!(": {name}")).unwrap_or_default();
        let scaled = if fitted.scale == ideals::Scale::None { "" } else { ", scaled" };
        Axis { label: format!("{variable}{name}{scaled}"), scale: Scale::Linear, range: Some(range) }
    };
    let title = if table.labels.is_some() { format!("Label {label}") } else { "Points and zero sets".into() };
    Chart {
        title,
        x: axis(0, "x₁", across),
        y: axis(1, "x₂", up),
        series,
        is_square: true,
        note: notes.join(" "),
    }
    .figure()
}

fn polynomial(step: &Decision, ideal: &Ideal) -> Polynomial {
    let summands = ideal.terms.iter().zip(step.witness.coefficients.rounded()).chain([(&step.term, 1.0)]);
    let exponent =
        |term: &ideals::Term, variable| term.factors().filter(|&factor| factor == variable).count();
    summands.map(|(term, c)| (c, exponent(term, 0), exponent(term, 1))).collect()
}

/// The class's rows if they are few. Otherwise the first in each cell of a grid, so that no outlier is lost.
fn representatives(table: &Table, class: usize) -> Vec<usize> {
    let is_member =
        |row: &usize| table.labels.as_ref().is_none_or(|labels| labels.of_row[*row] as usize == class);
    let mut rows: Vec<usize> = (0..table.points.rows()).filter(is_member).collect();
    let value = |row: usize, feature: usize| table.points.floats()[2 * row + feature];
    let ranges = [0, 1].map(|feature| padded(rows.iter().map(|&row| value(row, feature))));
    let mut cells = 256.0;
    while rows.len() > MOST_POINTS {
        let cell = |row: usize, feature: usize| {
            let range = &ranges[feature];
            (cells * (value(row, feature) - range.start) / (range.end - range.start)) as u16
        };
        let mut occupied = FxHashSet::default();
        rows.retain(|&row| occupied.insert((cell(row, 0), cell(row, 1))));
        cells *= 0.8;
    }
    rows
}

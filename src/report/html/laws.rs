//! The page of `oavi laws`.

use super::Page;
use super::chart::{Axis, BLUE, Chart, INK, Mark, Scale, Series, padded};
use super::finding::findings;
use super::parts::{left_out, list, section};
use super::zero_set::zero_set;
use crate::ideals::Term;
use crate::ideals::laws::value;
use crate::jobs::oavi::laws::{Law, Laws};
use crate::refusal::Spelling;
use crate::report::digits::counted;
use crate::report::laws::sides;
use crate::report::polynomial::Variables;
use maud::{Markup, html};
use std::collections::BTreeSet;

const MOST_FIGURES: usize = 12;
const MOST_FINDINGS: usize = 100;

pub fn laws(laws: &Laws, spelling: Spelling) -> Page {
    let (variables, all) = (Variables::named(&laws.names), laws.findings());
    let body = html! {
        (findings(&all[..all.len().min(MOST_FINDINGS)]))
        (left_out(all.len(), MOST_FINDINGS, "laws"))
        div.figures { @for law in laws.laws.iter().take(MOST_FIGURES) { (figure(law, &variables)) } }
        (section("How to read this", None, list(&laws.notes(spelling))))
    };
    let subtitle = format!("{}, {}", counted(laws.points, "point"), counted(laws.names.len(), "column"));
    Page { title: format!("Laws in {}", laws.file), subtitle, body }
}

/// A law in two columns is a curve among the points. Any other is drawn as one side against the other.
fn figure(law: &Law, variables: &Variables) -> Markup {
    let (rows, polynomial) = ((0..law.examples.rows()).map(|i| law.examples.row(i)), &law.coefficients);
    let used: BTreeSet<usize> = polynomial.iter().flat_map(|(term, _)| term.factors()).collect();
    let plane = <[usize; 2]>::try_from(Vec::from_iter(used)).ok();
    let [left, right] = sides(law, variables);
    let (labels, points): (_, Vec<_>) = match plane {
        Some([x, y]) => {
            ([x, y].map(|at| variables.0[at].clone()), rows.map(|row| (row[x], row[y])).collect())
        }
        None => {
            let point = |row| (-value(&polynomial[1..], row), value(&polynomial[..1], row));
            ([right.clone(), left.clone()], rows.map(point).collect())
        }
    };
    let (across, up) =
        (padded(points.iter().map(|point| point.0)), padded(points.iter().map(|point| point.1)));
    let paths = match plane {
        Some([x, y]) => {
            let exponent =
                |term: &Term, variable| term.factors().filter(|&factor| factor == variable).count();
            zero_set(
                &polynomial.iter().map(|(term, c)| (*c, exponent(term, x), exponent(term, y))).collect(),
                &across,
                &up,
            )
        }
        None => vec![[across.start.max(up.start), across.end.min(up.end)].map(|end| (end, end)).to_vec()],
    };
    let [x, y] = labels;
    let axis = |label, range| Axis { label, scale: Scale::Linear, range: Some(range) };
    let cloud = Series::new(counted(points.len(), "point"), INK, Mark::Cloud, points);
    let series = vec![cloud, Series { label: "the law".into(), colour: BLUE, mark: Mark::Line, paths }];
    let note = if law.label.is_empty() { String::new() } else { format!("Label {}", law.label) };
    Chart {
        title: format!("{left} = {right}"),
        x: axis(x, across),
        y: axis(y, up),
        series,
        is_square: true,
        note,
    }
    .figure()
}

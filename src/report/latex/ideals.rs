//! Ideals as aligned equations.

use super::document::{document, list};
use super::finding::sentence;
use super::numbers::{Brief, DIGITS, exact, math};
use super::text::typewriter;
use crate::ideals::{Decision, Ideal, Scale, Term};
use crate::jobs::oavi::fit::{FittedIdeals, Theorems};
use crate::numeric::Rational;
use crate::report::digits::{counted, rounded_up};
use crate::report::printable::excerpt;
use malachite::base::num::arithmetic::traits::Abs;

/// What fits on a line of an article beside `g_{10} =`, in widths of a digit.
const LINE_WIDTH: usize = 60;
/// TeX holds a whole display in memory, so a long one is split.
const MOST_ROWS: usize = 400;
const LONGEST_NAME: usize = 200;

pub fn ideals(report: &FittedIdeals) -> String {
    let (fitted, shown) = (&report.fitted, report.shown());
    let mut body = format!("On the points in {} there are", typewriter(&report.layout.file));
    body.extend(report.findings().iter().map(|finding| format!("\n{}.", sentence(&finding.statement))));
    body +=
        "\nEach generator $g_i$ has the leading coefficient $1$, and $\\mathcal{O}$ is the order ideal.\n";
    let passages: Vec<(String, bool)> =
        fitted.ideals.iter().map(|(label, ideal)| passage(report, label, ideal, shown)).collect();
    body += &if passages.iter().any(|(_, is_rounded)| *is_rounded) {
        format!(
            "After $\\approx$, coefficients are rounded to ${DIGITS}$ significant digits; these statements are about the exact\n\
             ones, which {} prints.\n",
            typewriter("--json")
        )
    } else {
        "All coefficients are exact.\n".into()
    };
    body += &variables(report);
    body.extend(passages.into_iter().map(|(text, _)| format!("\n\\medskip\\noindent\n{text}")));
    document(&body)
}

/// What each variable that is printed stands for.
fn variables(report: &FittedIdeals) -> String {
    let fitted = &report.fitted;
    if fitted.scale == Scale::None && report.names.iter().all(Option::is_none) {
        return "The variable $x_j$ is feature $j$, unscaled.\n".into();
    }
    let printed = report.features_shown(&fitted.ideals);
    let item = |feature: usize| {
        let name = report.names[feature].as_deref().filter(|name| !name.is_empty());
        let name = name
            .map_or(format!("feature ${}$", feature + 1), |name| typewriter(&excerpt(name, LONGEST_NAME)));
        let (low, high) = &fitted.scaling.ranges[feature];
        let [from, to] = [low, high].map(|end| Brief::new(end, 15));
        let scaled = match fitted.scale {
            Scale::None => "unscaled".into(),
            _ if low == high => "which is constant and maps to $0$".into(),
            _ => {
                let about = if from.is_rounded || to.is_rounded { "about " } else { "" };
                format!("scaled from {about}$[{}, {}]$ to $[0, 1]$", from.math, to.math)
            }
        };
        format!("$x_{{{}}}$ is {name}, {scaled}.", feature + 1)
    };
    format!("The variables are the features:\n{}", list("itemize", printed.into_iter().map(item)))
}

/// The text for one ideal, and whether any of its coefficients is rounded.
fn passage(report: &FittedIdeals, label: &str, ideal: &Ideal, shown: usize) -> (String, bool) {
    let label = if label.is_empty() {
        String::new()
    } else {
        format!(" with label {}", typewriter(&excerpt(label, LONGEST_NAME)))
    };
    let count = ideal.generators().count();
    let first = if count > shown { format!(", of which these are the first {shown}") } else { String::new() };
    let mut text = format!(
        "The ideal of the {}{label} has {}{first}:\n",
        counted(ideal.points, "point"),
        counted(count, "generator")
    );
    let equations: Vec<_> = ideal
        .generators()
        .take(shown)
        .zip(1..)
        .map(|(step, number)| equation(number, step, &ideal.terms))
        .collect();
    let rows: Vec<&str> = equations.iter().flat_map(|(rows, _)| rows).map(String::as_str).collect();
    for rows in rows.chunks(MOST_ROWS) {
        text += &format!(
            "{{\\allowdisplaybreaks\n\\begin{{align*}}\n{}\n\\end{{align*}}}}%\n",
            rows.join(" \\\\\n")
        );
    }
    let mut terms: Vec<String> = ideal.terms.iter().take(shown).map(monomial).collect();
    terms.extend((ideal.terms.len() > shown).then(|| r"\dots".into()));
    text += &format!(
        "Its order ideal has {}: $\\mathcal{{O}} = \\{{{}\\}}$.\n",
        counted(ideal.terms.len(), "term"),
        terms.join(",\\allowbreak\n")
    );
    if let Theorems { gap: Some(gap), against_12: None, .. } = *report.theorems(ideal)
        && !gap.vacuous
    {
        text += &format!(
            "If the scaled points were drawn independently from one distribution on the unit cube, then with probability at least\n\
             $1 - {}$ each generator's expected square exceeds its mean square by at most ${}$.\n",
            exact(&report.delta),
            math(&rounded_up(gap.bound))
        );
    }
    if count > shown || ideal.terms.len() > shown {
        text += "% --full prints every generator and term.\n";
    }
    (text, equations.iter().any(|(_, is_rounded)| *is_rounded))
}

/// The rows of one generator, and whether any coefficient is rounded.
fn equation(number: usize, Decision { term, witness }: &Decision, terms: &[Term]) -> (Vec<String>, bool) {
    let (mut rows, mut row, mut filled, mut is_rounded) = (Vec::new(), monomial(term), width(term), false);
    let summands = witness.coefficients.exact().into_iter().zip(terms).rev();
    for (c, term) in summands.filter(|(c, _): &(Rational, _)| *c != 0) {
        let (sign, size) = (if c < 0 { '-' } else { '+' }, Brief::new(&c.abs(), DIGITS));
        let (summand, needed) = match (term.degree(), size.math.as_str()) {
            (0, _) => (size.math, size.width),
            (_, "1") => (monomial(term), width(term)),
            _ => (format!(r"{}\, {}", size.math, monomial(term)), size.width + width(term)),
        };
        if filled + 2 + needed > LINE_WIDTH {
            rows.push(std::mem::replace(&mut row, r"&\qquad {}".into()));
            filled = 2;
        }
        row += &format!(" {sign} {summand}");
        (filled, is_rounded) = (filled + 2 + needed, is_rounded || size.is_rounded);
    }
    rows.push(row);
    rows[0] = format!("g_{{{number}}} &{} {}", if is_rounded { r"\approx" } else { "=" }, rows[0]);
    (rows, is_rounded)
}

fn monomial(term: &Term) -> String {
    let power = |(variable, exponent): (usize, usize)| match exponent {
        1 => format!("x_{{{}}}", variable + 1),
        _ => format!("x_{{{}}}^{{{exponent}}}", variable + 1),
    };
    if term.degree() == 0 { "1".into() } else { term.powers().map(power).collect::<Vec<_>>().join(" ") }
}

/// In widths of a digit.
fn width(term: &Term) -> usize {
    term.powers().map(|(variable, exponent)| 2 + (variable + 1).max(exponent).ilog10() as usize).sum()
}

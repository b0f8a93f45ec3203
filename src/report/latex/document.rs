//! The frame around every document, and the passages that propositions share.

use super::numbers::{at_most, exact};
use crate::gj::bounds::{Accuracy, Complexity};
use crate::numeric::Natural;

pub const MAKER: &str = concat!("gjcheck ", env!("CARGO_PKG_VERSION"));

pub fn document(body: &str) -> String {
    format!(
        r"% Written by {MAKER}. The body needs only this preamble.
\documentclass{{article}}
\usepackage{{amsmath,amsthm}}
\newtheorem{{proposition}}{{Proposition}}
\begin{{document}}
{{\sloppy

{}

}}
\end{{document}}
",
        body.trim_end()
    )
}

/// Nothing, if there are no items.
pub fn list(environment: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("\\item {item}\n")).collect();
    if items.is_empty() {
        items
    } else {
        format!("\\begin{{{environment}}}\n{items}\\end{{{environment}}}\n")
    }
}

pub fn proposition(hypotheses: &str, conclusions: Vec<String>, proof: &str) -> String {
    let conclusions = list("enumerate", conclusions);
    format!(
        "\\begin{{proposition}}\n{hypotheses}Then:\n{conclusions}\\end{{proposition}}\n\n\
         \\begin{{proof}}\n{proof}\n\\end{{proof}}\n"
    )
}

/// The bound on the risk falls as the sample grows, so the count may be rounded up.
pub fn sample_guarantee(
    count: &Natural,
    Accuracy { delta, .. }: &Accuracy,
    learned: &str,
    risk: &str,
) -> String {
    format!(
        "For every distribution on the instances, with probability at least $1 - {}$ over ${}$ or more\n\
         independent samples, every {learned} with the least mean loss on the sample has an expected loss within\n\
         ${risk}$ of the infimum.",
        exact(delta),
        at_most(count),
    )
}

pub fn measures(Complexity { parameters, degree, polynomials }: &Complexity) -> String {
    if *degree == 0 || *polynomials == 0 {
        return "no test depends on a parameter".into();
    }
    let (count, plural) = (at_most(polynomials), |is_one: bool| if is_one { "" } else { "s" });
    format!(
        "the answer is fixed by the signs of at most ${count}$ polynomial{}\nof degree at most ${}$ in ${parameters}$ variable{}",
        plural(*polynomials == 1),
        at_most(degree),
        plural(*parameters == 1),
    )
}

pub const COUNTING: &str = "The patterns of answers on any sample are then no more than the regions of an arrangement of\n\
    hypersurfaces, which the count of critical points by Catanese, Ho\\c{s}ten, Khetan and Sturmfels (2006) bounds.\n\
    That bounds the dimension. A ghost sample, with the inequalities of Hoeffding and McDiarmid, gives the sample count.";

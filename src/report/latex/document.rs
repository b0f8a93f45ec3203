//! The frame around every document, and the passages that propositions share.

pub const MAKER: &str = concat!("gjcheck ", env!("CARGO_PKG_VERSION"));

pub fn document(body: &str) -> String {
    format!(
        r"% Written by {MAKER}. The body needs only this preamble.
\documentclass{{article}}
\usepackage{{amsmath,amsthm}}
\newtheorem{{theorem}}{{Theorem}}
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

pub const COUNTING: &str = "The patterns of answers on any sample are then no more than the regions of an arrangement of\n\
    hypersurfaces, which the count of critical points by Catanese, Ho\\c{s}ten, Khetan and Sturmfels (2006) bounds.\n\
    That bounds the dimension. A ghost sample, with the inequalities of Hoeffding and McDiarmid, gives the sample count.";

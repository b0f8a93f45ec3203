//! A program's source, with the degree and the predicates beside each line.

use super::parts::note;
use crate::gj::analysis::Blame;
use crate::gj::lang::Source;
use crate::report::digits::upper_bound;
use crate::report::printable::excerpt;
use maud::{Markup, html};

const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 240;

/// `blame` ascends by line.
pub fn listing(source: &Source, blame: &[Blame]) -> Markup {
    let blamed =
        |number: usize| blame.binary_search_by_key(&number, |blame| blame.line).ok().map(|at| &blame[at]);
    let mut lines: Vec<(usize, &str)> = (1..).zip(source.text.lines()).collect();
    let all = lines.len();
    if all > MOST_LINES {
        let cost = |number| blamed(number).map(|blame| (blame.predicates > 0, &blame.degree));
        lines.sort_by_key(|(number, _)| std::cmp::Reverse(cost(*number)));
        lines.truncate(MOST_LINES);
        lines.sort_unstable();
    }
    html! {
        div.scrolls {
            table.listing {
                thead { tr { th.number { "line" } th.number { "degree" } th.number { "predicates" } th { "source" } } }
                tbody {
                    @for (number, text) in lines {
                        @let predicates = blamed(number).map(|blame| blame.predicates).filter(|count| *count > 0);
                        tr.tests[predicates.is_some()] {
                            td.number { (number) }
                            td.number { @if let Some(blame) = blamed(number) { (upper_bound(&blame.degree)) } }
                            td.number { @if let Some(count) = predicates { (count) } }
                            td { code { (excerpt(&text.replace('\t', "    "), LONGEST_LINE)) } }
                        }
                    }
                }
            }
        }
        (note("Both are upper bounds, and count the library code that a line calls. The degree is in the parameters alone."))
        @if all > MOST_LINES { (note(&format!("Of {all} lines, these are the {MOST_LINES} that cost most."))) }
    }
}

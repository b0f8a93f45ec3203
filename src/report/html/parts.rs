//! The pieces that pages are made of. Text goes in as text, and is cut where it is too long.

pub use crate::report::finding::Standing;
use crate::report::printable::excerpt;
use maud::{Markup, html};

const LONGEST_NAME: usize = 200;
const LONGEST_LINE: usize = 1000;
/// Entries of one list.
pub const MOST_LISTED: usize = 100;

impl Standing {
    pub(super) fn badge(self) -> Markup {
        html! { span class={ "badge " (self.style()) } { (self.name()) } }
    }
}

pub fn name(text: &str) -> String {
    excerpt(text, LONGEST_NAME)
}

pub fn line(text: &str) -> String {
    excerpt(text.trim(), LONGEST_LINE)
}

/// A line of prose. A flag in it is set as code, and is not broken after its dashes.
fn prose(text: &str) -> Markup {
    html! {
        @for word in line(text).split_inclusive(' ') {
            @let length = word.find(|c: char| c != '-' && !c.is_ascii_lowercase()).unwrap_or(word.len());
            @let (flag, rest) = word.split_at(length);
            @if flag.starts_with("--") { code.flag { (flag) } (rest) } @else { (word) }
        }
    }
}

/// The box at the top of a page.
pub fn answer(findings: impl IntoIterator<Item = (Standing, String)>) -> Markup {
    html! {
        div.answer {
            @for (standing, finding) in findings { p { (line(&finding)) " " (standing.badge()) } }
        }
    }
}

pub fn warning(text: &str) -> Markup {
    html! { p.warning { (line(text)) } }
}

pub fn note(text: &str) -> Markup {
    html! { @if !text.is_empty() { p.note { (prose(text)) } } }
}

/// Without a body there is no section.
pub fn section(title: &str, standing: Option<Standing>, body: Markup) -> Markup {
    html! {
        @if !body.0.is_empty() {
            section {
                h2 { (name(title)) @if let Some(standing) = standing { " " (standing.badge()) } }
                (body)
            }
        }
    }
}

/// Says how many of `all` are past the first `shown`.
pub fn left_out(all: usize, shown: usize, what: &str) -> Markup {
    html! { @if all > shown { (note(&format!("{} more {what} are left out here; --json has them all.", all - shown))) } }
}

pub fn list(lines: &[impl AsRef<str>]) -> Markup {
    html! {
        @if !lines.is_empty() {
            ul { @for text in lines.iter().take(MOST_LISTED) { li { (prose(text.as_ref())) } } }
            (left_out(lines.len(), MOST_LISTED, "lines"))
        }
    }
}

/// Lines of code or formulas, with their indents.
pub fn verbatim(lines: &[impl AsRef<str>]) -> Markup {
    html! {
        @if !lines.is_empty() {
            pre { @for text in lines.iter().take(MOST_LISTED) { (excerpt(text.as_ref(), LONGEST_LINE)) "\n" } }
            (left_out(lines.len(), MOST_LISTED, "lines"))
        }
    }
}

/// The first row has the headings. The first `left` columns are flush left, and the others flush right.
pub fn table(rows: &[Vec<String>], left: usize) -> Markup {
    let Some((headings, rows)) = rows.split_first() else { return html! {} };
    html! {
        div.scrolls {
            table {
                thead { tr { @for (at, cell) in headings.iter().enumerate() { th.number[at >= left] { (name(cell)) } } } }
                tbody {
                    @for row in rows {
                        tr { @for (at, cell) in row.iter().enumerate() { td.number[at >= left] { (name(cell)) } } }
                    }
                }
            }
        }
    }
}

/// At most `most` ≥ 2 of `items`, evenly spread, with the first and the last.
pub fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |at| &items[at * (items.len() - 1) / (count - 1).max(1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_ends() {
        let of = |count: u8, most| thinned(&Vec::from_iter(0..count), most).copied().collect::<Vec<_>>();
        assert_eq!(
            [of(0, 3), of(1, 3), of(3, 3), of(101, 3)],
            [vec![], vec![0], vec![0, 1, 2], vec![0, 50, 100]]
        );
    }
}

//! Users' text, with nothing left in it that acts on a terminal or rearranges the text around it.

use std::borrow::Cow;

/// A control character, a mark of writing direction, a line separator, or one that XML forbids.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// On one line. Tabs and line ends become blanks, and what else is unprintable reads as `<U+001B>`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\n' | '\r' => shown.push(' '),
            _ if is_unprintable(c) => shown += &code_point(c),
            _ => shown.push(c),
        }
    }
    shown
}

/// A whole report, which keeps its own tabs and line ends.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| is_unprintable(c) && c != '\n' && c != '\t';
    if !text.contains(is_hidden) {
        return text.into();
    }
    text.chars().map(|c| if is_hidden(c) { code_point(c) } else { c.into() }).collect::<String>().into()
}

/// On one line, of the first `most` characters.
pub fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

pub fn code_point(c: char) -> String {
    format!("<U+{:04X}>", u32::from(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_are_shown_and_others_kept() {
        assert_eq!(printable("größe\t中\n\u{1b}[31m\0\u{202e}"), "größe 中 <U+001B>[31m<U+0000><U+202E>");
        assert_eq!([excerpt("αβγ", 3), excerpt("αβγ", 2)], ["αβγ", "αβ…"]);
    }
}

//! Comments, which start with `#`, or with `%` as in MATLAB.

use super::cell::{self, Kind};

pub const SIGNS: [char; 2] = ['#', '%'];

pub fn has_sign(text: &str) -> bool {
    memchr::memchr2(SIGNS[0] as u8, SIGNS[1] as u8, text.as_bytes()).is_some()
}

/// Whether a row's first cell makes it a comment, whatever else it holds: signs, and then a blank or nothing.
pub fn is_plain(first: &str) -> bool {
    let rest = first.trim_start_matches(SIGNS);
    rest.len() < first.len() && rest.chars().next().is_none_or(char::is_whitespace)
}

/// Whether a row among those of this width is a comment. `#DIV/0!` and the like are cells.
pub fn is_comment(cells: &[&str], width: usize) -> bool {
    let has_no_number = || cells.iter().all(|cell| cell::kind(cell) != Kind::Number);
    cells.first().is_some_and(|first| {
        is_plain(first)
            || first.starts_with(SIGNS) && !cell::is_missing(first) && width > 1 && has_no_number()
    })
}

/// The text without the comments that follow a number on its line, and the byte at which each was cut.
pub fn without_trailing(text: String) -> (String, Vec<usize>) {
    if !has_sign(&text) {
        return (text, Vec::new());
    }
    let (mut kept, mut cuts) = (String::with_capacity(text.len()), Vec::new());
    for whole in text.split_inclusive(['\r', '\n']) {
        let line = whole.trim_end_matches(['\r', '\n']);
        match trailing(line) {
            Some(cut) => {
                kept += line[..cut].trim_end();
                cuts.push(kept.len());
                kept += &whole[line.len()..];
            }
            None => kept += whole,
        }
    }
    (kept, cuts)
}

/// Where a comment starts: at the line's first sign, if a number and a blank stand before it. So that `5 %` and
/// the label `#ff0000` stay cells, `%` needs a blank and a word after it, and `#` a blank where it could start a cell.
fn trailing(line: &str) -> Option<usize> {
    let at = line.find(SIGNS)?;
    let (before, after) = (&line[..at], &line[at + 1..]);
    let cells = before.trim_end();
    let last = match cells.trim_end_matches([',', ';']).rsplit_once(['\t', ';', ',', '|']) {
        Some((_, last)) => last.trim(),
        None => cells.trim_end_matches([',', ';']).rsplit(' ').next()?,
    };
    let is_inside_cell = before.ends_with(' ') && cells.contains([',', ';']) && !cells.ends_with([',', ';']);
    let opens = match line.as_bytes()[at] {
        b'#' => is_inside_cell || after.is_empty() || after.starts_with([' ', '#']),
        _ => after
            .strip_prefix(' ')
            .is_some_and(|words| words.trim_start_matches(' ').starts_with(char::is_alphabetic)),
    };
    let is_outside_quotes = cells.matches('"').count().is_multiple_of(2);
    (opens && cells.len() < before.len() && is_outside_quotes && cell::kind(last) == Kind::Number)
        .then_some(at)
}

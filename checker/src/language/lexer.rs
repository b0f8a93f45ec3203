//! Splits a text into tokens.

use super::syntax::{Place, Text};
use crate::{Checked, wrong};

/// A symbol comes before any that it starts with.
const SYMBOLS: [&str; 31] = [
    "+=", "-=", "*=", "/=", "<=", ">=", "==", "!=", "//", "..", ".*", "./", ".^", "+", "-", "*", "/", "@",
    "%", "^", "<", ">", "=", "(", ")", "[", "]", "{", "}", ",", ";",
];

const KEYWORDS: [&str; 20] = [
    "and", "assume", "break", "claim", "const", "continue", "else", "false", "fn", "for", "if", "in",
    "input", "let", "not", "or", "param", "return", "true", "while",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Number,
    Name,
    /// A keyword or a symbol.
    Fixed,
    LineEnd,
    TextEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub class: Class,
    pub spelling: &'t str,
    pub place: Place,
}

/// The last token is the end of the text. A line does not end inside `( )` or `[ ]`.
pub fn tokens(whole: &str, text: Text) -> Checked<Vec<Token<'_>>> {
    let mut found = Vec::new();
    let (mut start, mut line, mut open_brackets) = (0, 1, 0usize);
    loop {
        start += ignored_length(&whole[start..]);
        let Some((class, length)) = next_token(&whole[start..]) else {
            let stray: String = whole[start..].chars().take(1).collect();
            return wrong(format!(
                "{}: {stray:?} is no part of the language",
                Place { text, start, end: start, line }
            ));
        };
        let place = Place { text, start, end: start + length, line };
        let token = Token { class, spelling: &whole[start..place.end], place };
        match token.spelling {
            "(" | "[" => open_brackets += 1,
            ")" | "]" => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        if class != Class::LineEnd || open_brackets == 0 {
            found.push(token);
        }
        if class == Class::TextEnd {
            return Ok(found);
        }
        line += usize::from(class == Class::LineEnd);
        start = place.end;
    }
}

/// The length in bytes of the longest start of `text` whose characters all pass the test.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|character| !test(character)).unwrap_or(text.len())
}

/// Blanks, and then a comment up to the end of its line.
fn ignored_length(text: &str) -> usize {
    let blanks = run(text, |character| matches!(character, ' ' | '\t' | '\u{a0}' | '\u{feff}'));
    let rest = &text[blanks..];
    blanks + if rest.starts_with('#') { run(rest, |character| !matches!(character, '\n' | '\r')) } else { 0 }
}

fn next_token(text: &str) -> Option<(Class, usize)> {
    let is_letter = |character: char| character.is_alphabetic() || character == '_';
    if text.is_empty() {
        Some((Class::TextEnd, 0))
    } else if let Some(end) = ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end)) {
        Some((Class::LineEnd, end.len()))
    } else if text.starts_with(is_letter) {
        let length = run(text, |character| is_letter(character) || character.is_ascii_digit());
        Some((if KEYWORDS.contains(&&text[..length]) { Class::Fixed } else { Class::Name }, length))
    } else if let length @ 1.. = number_length(text) {
        Some((Class::Number, length))
    } else {
        SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)).map(|symbol| (Class::Fixed, symbol.len()))
    }
}

/// `12`, `1.5` or `.5`, perhaps with an exponent. A point or an `e` belongs to it only if digits follow.
fn number_length(text: &str) -> usize {
    let digits_after = |start: usize, marks: &[&str]| {
        let marked =
            marks.iter().find(|mark| text[start..].starts_with(**mark)).map(|mark| start + mark.len());
        match marked.map(|from| (from, run(&text[from..], |character| character.is_ascii_digit()))) {
            Some((from, digits @ 1..)) => from + digits,
            _ => start,
        }
    };
    match digits_after(digits_after(0, &[""]), &["."]) {
        0 => 0,
        mantissa => digits_after(mantissa, &["e+", "e-", "E+", "E-", "e", "E"]),
    }
}

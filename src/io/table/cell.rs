//! What one cell of a text table holds.

use crate::numeric::{Grid, parse_exact, to_float};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// Empty, or a usual mark of a value that is missing or not finite.
    Missing,
    Word,
}

pub fn kind(cell: &str) -> Kind {
    let plain = Plain::scan(cell.as_bytes(), b'.');
    if plain.length == cell.len() && plain.count > 0 { Kind::Number } else { kind_of_any(cell) }
}

fn kind_of_any(cell: &str) -> Kind {
    if is_missing(cell) {
        Kind::Missing
    } else if parse_exact(&with_point(cell)).is_ok() {
        Kind::Number
    } else {
        Kind::Word
    }
}

pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 8] = ["na", "n/a", "#n/a", "nan", "null", "none", "inf", "infinity"];
    let unsigned = cell.trim_start_matches(['-', '+']);
    // Spreadsheets write `#DIV/0!` or `#NAME?`, in their user's language.
    let is_error = cell.starts_with('#')
        && cell.ends_with(['!', '?'])
        && !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    is_error
        || unsigned.chars().all(|c| ".?*–—".contains(c))
        || MARKS.iter().any(|mark| unsigned.eq_ignore_ascii_case(mark))
}

/// A comma counts as a decimal mark only before a digit.
fn with_point(cell: &str) -> Cow<'_, str> {
    match cell.split_once(',') {
        Some((whole, fraction)) if fraction.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("{whole}.{fraction}").into()
        }
        _ => cell.into(),
    }
}

/// Appends the cell's number. The error is the cause, without a place.
pub fn push_number(cell: &str, grid: &mut Grid) -> Result<(), String> {
    let plain = Plain::scan(cell.as_bytes(), b'.');
    if plain.length == cell.len() && plain.push(grid) {
        return Ok(());
    }
    let spelling = with_point(cell);
    // The standard parser rounds correctly, and is much quicker than exact arithmetic. It also takes
    // `inf`, `nan` and any exponent, which are left to the exact parser to refuse.
    if let Some(nearest) = spelling.parse::<f64>().ok().filter(|x| x.is_normal() && cell.len() < 100) {
        grid.push_long(nearest, &spelling);
        return Ok(());
    }
    match parse_exact(&spelling) {
        Ok(exact) if exact == 0 => _ = grid.push_short(false, 0, 0),
        Ok(exact) => grid.push_long(to_float(&exact), &spelling),
        Err(_) if cell.is_empty() => return Err("the cell is empty".into()),
        Err(cause) => return Err(cause.replacen(&*spelling, cell, 1)),
    }
    Ok(())
}

/// The longest start of a text that has the form `-123.456`.
pub struct Plain {
    pub length: usize,
    /// The digits after the decimal mark.
    pub places: usize,
    negative: bool,
    digits: u64,
    count: usize,
}

impl Plain {
    #[inline]
    pub fn scan(text: &[u8], mark: u8) -> Self {
        let negative = text.first() == Some(&b'-');
        let (mut at, mut digits) = (usize::from(negative), 0u64);
        let mut run = |at: &mut usize| {
            let start = *at;
            while let Some(digit @ 0..=9) = text.get(*at).map(|byte| byte.wrapping_sub(b'0')) {
                digits = digits.wrapping_mul(10).wrapping_add(digit.into());
                *at += 1;
            }
            *at - start
        };
        let whole = run(&mut at);
        let mut places = 0;
        if text.get(at) == Some(&mark) && text.get(at + 1).is_some_and(u8::is_ascii_digit) {
            at += 1;
            places = run(&mut at);
        }
        Self { length: at, places, negative, digits, count: whole + places }
    }

    /// Appends the number, or returns false if there is none or it is not short.
    #[inline]
    pub fn push(&self, grid: &mut Grid) -> bool {
        // With more than 19 digits the sum may have wrapped.
        (1..=19).contains(&self.count) && grid.push_short(self.negative, self.digits, self.places)
    }
}

/// Whether the mark in a number could as well group thousands, as in `12,345` or `12.345`.
pub fn could_be_thousands(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+', '\u{2212}']).split_once([',', '.']).is_some_and(|(whole, rest)| {
        let three_digits = rest.len() == 3 && rest.bytes().all(|byte| byte.is_ascii_digit());
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && three_digits
    })
}

/// A label as it is shown: `1.0` and NumPy's `1.000000000000000000e+00` are the label `1`.
pub fn label(cell: &str) -> String {
    let is_decimal = cell.contains(['.', ',']) && !cell.contains('/');
    let number = is_decimal.then(|| parse_exact(&with_point(cell)).ok()).flatten();
    number
        .and_then(|number| i64::try_from(&number).ok())
        .map_or_else(|| cell.into(), |whole| whole.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_number_has_the_kind_that_the_exact_parser_finds() {
        let signs = ["", "-", "+", ".", ",", "0", "17", "e", " "];
        for code in 0..signs.len().pow(5) {
            let cell: String =
                (0..5).map(|place| signs[code / signs.len().pow(place) % signs.len()]).collect();
            assert_eq!(kind(&cell), kind_of_any(&cell), "{cell}");
        }
    }
}

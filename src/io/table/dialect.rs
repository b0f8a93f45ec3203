//! Splits text into rows of cells, and finds the separator that does so.

use super::cell::{self, Kind};
use super::comments;
use std::borrow::Cow;

/// Rows looked at to find the separator and the header.
const SAMPLE_ROWS: usize = 64;

/// In order of preference. A space stands for any run of spaces and tabs.
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', BLANKS];
pub const BLANKS: u8 = b' ';

/// A row that is not empty, without its empty cells at the end.
pub struct Row {
    /// The byte at which it starts.
    pub start: usize,
    pub cells: Vec<String>,
    pub kinds: Vec<Kind>,
    /// The number of cells, those empty ones included.
    pub full_width: usize,
    pub follows_empty_row: bool,
}

impl Row {
    pub fn has_number(&self) -> bool {
        self.kinds.contains(&Kind::Number)
    }
}

/// A row as it is split.
pub struct Record<'r> {
    /// The byte at which it starts.
    pub start: usize,
    /// Trimmed.
    pub cells: &'r [&'r str],
    pub quoting: Quoting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    OnOneLine,
    SpansLines,
    /// A quote opens a cell, and none ends it. The row is then its first line alone.
    Unclosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub separator: u8,
    /// Whether a run of separators counts as one.
    pub merges: bool,
}

impl Dialect {
    /// The dialect that splits most rows and leaves the most text in numbers, with the first rows.
    pub fn detect(text: &str) -> (Self, Vec<Row>) {
        let sampled = |separator, merges| {
            let dialect = Self { separator, merges };
            (dialect, dialect.sample(text))
        };
        let mut best: Option<((Self, Vec<Row>), usize)> = None;
        let head = &text.as_bytes()[..text.len().min(1 << 20)];
        for separator in SEPARATORS.into_iter().filter(|separator| memchr::memchr(*separator, head).is_some())
        {
            let mut candidate = sampled(separator, separator == BLANKS);
            if separator == b'\t' {
                let merged = sampled(separator, true);
                if usual_width(&merged.1).1 > usual_width(&candidate.1).1 {
                    candidate = merged;
                }
            }
            let rows = &candidate.1;
            let score = candidates(rows).map(numeric_bytes).sum();
            let splits = usual_width(rows).0 > 1;
            // Blanks also occur inside cells, as in `1 234`, so they yield to an even split.
            let yields = separator == BLANKS && best.as_ref().is_some_and(|((_, rows), _)| is_even(rows));
            if splits && !yields && best.as_ref().is_none_or(|&(_, best)| score > best) {
                best = Some((candidate, score));
            }
        }
        best.map_or_else(|| sampled(b',', false), |(candidate, _)| candidate)
    }

    fn sample(self, text: &str) -> Vec<Row> {
        let (mut rows, mut with_numbers, mut after_empty) = (Vec::new(), 0, false);
        self.split(text, |Record { start, cells, .. }| {
            let (full_width, cells) = (cells.len(), without_empty_end(cells));
            if !cells.is_empty() {
                let before = text[..start].trim_end_matches([' ', '\t']);
                let gap = &before[before.trim_end_matches(['\r', '\n']).len()..];
                let row = Row {
                    start,
                    cells: cells.iter().map(|&cell| cell.to_owned()).collect(),
                    kinds: cells.iter().map(|cell| cell::kind(cell)).collect(),
                    full_width,
                    follows_empty_row: after_empty || line_breaks(gap) > 1,
                };
                with_numbers += usize::from(row.has_number() && !cells[0].starts_with(comments::SIGNS));
                rows.push(row);
            }
            after_empty = cells.is_empty();
            with_numbers < SAMPLE_ROWS && rows.len() < 16 * SAMPLE_ROWS
        });
        rows
    }

    /// Hands each row to `take`, until that returns false.
    pub fn split(self, text: &str, mut take: impl FnMut(Record) -> bool) {
        let spaced: Cow<str> = if self.separator == BLANKS && text.contains('\t') {
            text.replace('\t', " ").into()
        } else {
            text.into()
        };
        let (mut record, mut reader, mut base) = (csv::StringRecord::new(), self.reader(&spaced), 0);
        loop {
            let rest = spaced[base + reader.position().byte() as usize..].trim_start_matches(['\r', '\n']);
            let (start, line) =
                (spaced.len() - rest.len(), || rest.split(['\r', '\n']).next().unwrap_or_default());
            // A quote in a comment opens nothing beyond its line.
            let is_comment =
                rest.trim_start_matches([' ', '\t']).starts_with(comments::SIGNS) && line().contains('"');
            // Valid text in memory, with rows of any length, gives the reader no cause to fail.
            if !is_comment && !matches!(reader.read_record(&mut record), Ok(true)) {
                return;
            }
            let quoting = if is_comment {
                Quoting::OnOneLine
            } else {
                quoting(&record, &spaced[start..base + reader.position().byte() as usize])
            };
            if is_comment || quoting == Quoting::Unclosed {
                drop(self.reader(line()).read_record(&mut record));
                base = start + line().len();
                reader = self.reader(&spaced[base..]);
            }
            let cells: Vec<&str> =
                record.iter().map(trimmed).filter(|cell| !(self.merges && cell.is_empty())).collect();
            if !take(Record { start, cells: &cells, quoting }) {
                return;
            }
        }
    }

    fn reader(self, text: &str) -> csv::Reader<&[u8]> {
        csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes())
    }
}

/// The reader ends a quoted cell at any quote, or with the text. A cell was really closed only if `raw`, the
/// text of the row, holds all of it between quotes.
fn quoting(record: &csv::StringRecord, raw: &str) -> Quoting {
    let has_break = |text: &&str| text.bytes().any(|byte| byte == b'\r' || byte == b'\n');
    let is_quoted = |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    if !has_break(&record.as_slice()) {
        Quoting::OnOneLine
    } else if record
        .iter()
        .filter(has_break)
        .all(|cell| is_quoted(cell) || is_quoted(cell.trim_end_matches(' ')))
    {
        Quoting::SpansLines
    } else {
        Quoting::Unclosed
    }
}

/// The reader leaves the quotes on a cell that has a space before them.
fn trimmed(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}

pub fn without_empty_end<'a, 'b>(cells: &'a [&'b str]) -> &'a [&'b str] {
    &cells[..cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
}

/// A CR, an LF and a CR LF are one line break each.
pub fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// The rows that may be data: those with a number, or all if there is none.
fn candidates(rows: &[Row]) -> impl Iterator<Item = &Row> {
    let is_data = |row: &Row| row.has_number() && !comments::is_plain(&row.cells[0]);
    let any = rows.iter().any(is_data);
    rows.iter().filter(move |row| !any || is_data(row))
}

/// The commonest number of cells in a row of data, the larger of equals, and how many rows have it.
pub fn usual_width(rows: &[Row]) -> (usize, usize) {
    let widths: Vec<usize> = candidates(rows).map(|row| row.cells.len()).collect();
    let counted = widths.iter().map(|&width| (width, widths.iter().filter(|&&other| other == width).count()));
    counted.max_by_key(|&(width, count)| (count, width)).unwrap_or((0, 0))
}

fn is_even(rows: &[Row]) -> bool {
    let usual = usual_width(rows).1;
    rows.iter().any(Row::has_number) && usual == candidates(rows).count() && 2 * usual > rows.len()
}

fn numeric_bytes(row: &Row) -> usize {
    row.cells
        .iter()
        .zip(&row.kinds)
        .filter(|(_, kind)| **kind == Kind::Number)
        .map(|(cell, _)| cell.len())
        .sum()
}

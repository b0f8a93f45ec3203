//! Says which rows and columns of a table are left out.

use super::dialect::{BLANKS, Quoting, without_empty_end};
use super::{TextTable, comments, line_breaks};
use crate::refusal::{Place, Remark};
use memchr::memchr;

/// Where each starts.
#[derive(Default)]
struct UnusualRows {
    /// Left out above the data. A plain comment there is nothing unusual.
    titles: Vec<usize>,
    /// Left out within the data.
    comments: Vec<usize>,
    /// Left out too. So pandas writes a row whose numbers are all missing.
    without_values: Vec<usize>,
    /// They span lines.
    long: Vec<usize>,
}

impl TextTable {
    /// A remark for each kind of column that `columns` leaves out, and for each kind of row that `read` does.
    pub fn omissions(&self) -> Vec<Remark> {
        let layout = &self.layout;
        let empty =
            (0..layout.void.len().max(layout.full_width)).filter(|&col| layout.void.get(col) != Some(&false));
        let UnusualRows { titles, comments, without_values, long } = self.unusual_rows();
        let remarks = [
            self.of_columns(
                &layout.index.counting,
                "has no name and counts the rows, and is left out as a row index",
            ),
            self.of_columns(&empty.collect::<Vec<_>>(), "is empty, and is left out"),
            self.of_rows(&titles, "the row is taken for a title or for units, and is left out"),
            self.of_rows(&comments, "the row is taken for a comment, and is left out"),
            self.of_rows(&without_values, "every cell of the row is empty, so it is left out"),
            self.of_rows(&self.cuts, "the comment after the numbers is left out"),
            self.of_rows(&long, "quotes join the next line to this row"),
            self.of_rows(
                Some(layout.body).filter(|_| layout.may_number_columns).as_slice(),
                "the row counts the columns, as pandas' header does, but is read as data",
            ),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// A doubt, if the first column is one of `features` and looks like a row index.
    pub fn possible_index(&self, features: &[usize]) -> Option<Remark> {
        (self.layout.index.is_possible && features.first() == Some(&0)).then(|| {
            Remark::new("column 1 looks like a row index, but is read as data")
                .with_help("leave it out, or give it a name of its own")
                .at(self.input.place())
        })
    }

    /// The line of each row that `read` reads.
    pub fn lines(&self) -> Vec<usize> {
        let (layout, mut lines) = (&self.layout, Vec::new());
        let (mut counted, mut line) = (0, 1);
        layout.dialect.split(&self.text[layout.body..], |record| {
            let (start, cells) = (layout.body + record.start, without_empty_end(record.cells));
            if !cells.is_empty() && !comments::is_comment(cells, layout.void.len()) {
                line += line_breaks(&self.text[counted..start]);
                counted = start;
                lines.push(line);
            }
            true
        });
        lines
    }

    fn unusual_rows(&self) -> UnusualRows {
        let (layout, mut rows, mut empty) = (&self.layout, UnusualRows::default(), Vec::new());
        let (body, width, separator) =
            (&self.text[layout.body..], layout.void.len(), layout.dialect.separator);
        let has_unusual_quotes = |line: &str| line.matches('"').count() % 2 == 1 || line == "\"\"";
        let has_quotes = memchr(b'"', body.as_bytes()).is_some();
        let is_plain = !comments::has_sign(body)
            && (!has_quotes || !body.split(['\r', '\n']).any(has_unusual_quotes))
            && (separator == BLANKS || !body.contains(&format!("\n{}", char::from(separator))));
        layout.dialect.split(if is_plain { &self.text[..layout.body] } else { &self.text }, |record| {
            let (start, cells) = (record.start, without_empty_end(record.cells));
            let Some(first) = cells.first() else {
                let has_cells = record.cells.len() > 1 || self.text[start..].starts_with('"');
                empty.extend((has_cells && start > layout.body).then_some(start));
                return true;
            };
            // Spreadsheets end a table with empty rows, so only those that data follows are of note.
            rows.without_values.append(&mut empty);
            if start < layout.body {
                // A spreadsheet shows a number that is too wide as `###`.
                let is_too_wide =
                    separator != BLANKS && cells.len() > 1 && first.bytes().all(|byte| byte == b'#');
                let is_of_note = is_too_wide || !comments::is_plain(first);
                rows.titles.extend((is_of_note && layout.header != Some(start)).then_some(start));
            } else if comments::is_comment(cells, width) {
                rows.comments.push(start);
            } else if record.quoting == Quoting::SpansLines {
                rows.long.push(start);
            }
            true
        });
        rows
    }

    fn of_columns(&self, columns: &[usize], said: &str) -> Option<Remark> {
        let reason = format!("column {} {said}{}", columns.first()? + 1, likewise(columns.len(), "column"));
        Some(Remark::new(reason).at(self.input.place()))
    }

    fn of_rows(&self, starts: &[usize], said: &str) -> Option<Remark> {
        let place = Place::line(&self.input, line_breaks(&self.text[..*starts.first()?]) + 1);
        Some(Remark::new(format!("{said}{}", likewise(starts.len(), "line"))).at(place))
    }
}

/// What is said of all but the first of `count` things.
fn likewise(count: usize, noun: &str) -> String {
    match count - 1 {
        0 => String::new(),
        1 => format!("; likewise 1 more {noun}"),
        more => format!("; likewise {more} more {noun}s"),
    }
}

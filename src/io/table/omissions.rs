//! Says which rows and columns of a table are left out.

use super::dialect::{Quoting, without_empty_end};
use super::{TextTable, comments, line_breaks};
use crate::refusal::{Place, Remark};

impl TextTable {
    /// A remark for each kind of column that `columns` leaves out, and for each kind of row that `read` does.
    pub fn omissions(&self) -> Vec<Remark> {
        let layout = &self.layout;
        let empty =
            (0..layout.void.len().max(layout.full_width)).filter(|&col| layout.void.get(col) != Some(&false));
        let [titles, comments, long] = self.unusual_rows();
        let remarks = [
            self.of_columns(
                &layout.index.counting,
                "has no name and counts the rows, and is left out as a row index",
            ),
            self.of_columns(&empty.collect::<Vec<_>>(), "is empty, and is left out"),
            self.of_rows(&titles, "the row is taken for a title or for units, and is left out"),
            self.of_rows(&comments, "the row is taken for a comment, and is left out"),
            self.of_rows(&self.cuts, "the comment after the numbers is left out"),
            self.of_rows(&long, "quotes join the next line to this row"),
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

    /// Where rows start that are left out above the data, that are left out within it, and that span lines.
    /// A plain comment above the data is nothing unusual.
    fn unusual_rows(&self) -> [Vec<usize>; 3] {
        let (layout, [mut titles, mut remarks, mut long]) = (&self.layout, <[Vec<usize>; 3]>::default());
        let body = &self.text[layout.body..];
        let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
        let is_plain = comments::SIGNS.iter().all(|&sign| !body.contains(sign))
            && !(body.contains('"') && body.split(['\r', '\n']).any(has_odd_quotes));
        layout.dialect.split(if is_plain { &self.text[..layout.body] } else { &self.text }, |record| {
            let (start, cells) = (record.start, without_empty_end(record.cells));
            let Some(first) = cells.first() else { return true };
            if start < layout.body {
                titles.extend(
                    Some(start).filter(|_| layout.header != Some(start) && !comments::is_plain(first)),
                );
            } else if comments::is_comment(cells, layout.void.len()) {
                remarks.push(start);
            } else if record.quoting == Quoting::SpansLines {
                long.push(start);
            }
            true
        });
        [titles, remarks, long]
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

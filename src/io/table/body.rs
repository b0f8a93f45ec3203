//! Reads the rows of data, in parallel parts.

use super::cell::{self, Plain};
use super::dialect::{BLANKS, Dialect, Quoting, Record, without_empty_end};
use super::labels::LabelsBuilder;
use super::layout::Layout;
use super::{Flaw, Table, comments};
use crate::numeric::Grid;
use rayon::prelude::*;

const PART_BYTES: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Feature,
    Label,
    Ignored,
    Void,
}

/// What the numbers show of one decimal mark.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The first row that has it.
    first: Option<usize>,
    /// Whether it stands somewhere where it cannot group thousands.
    is_decimal: bool,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    point: Mark,
    comma: Mark,
}

struct Part<'a> {
    dialect: Dialect,
    roles: &'a [Role],
    names: &'a [String],
    grid: Grid,
    labels: LabelsBuilder,
    marks: Marks,
}

/// `features` ascend. Without `quick`, every row takes the general path: the twin of the fast one.
pub fn read(
    text: &str,
    layout: &Layout,
    features: &[usize],
    label: Option<usize>,
    quick: bool,
) -> Result<Table, Flaw> {
    let mut roles: Vec<Role> =
        layout.void.iter().map(|&void| if void { Role::Void } else { Role::Ignored }).collect();
    features.iter().for_each(|&col| roles[col] = Role::Feature);
    label.iter().for_each(|&col| roles[col] = Role::Label);
    let empty = |entries| Part {
        dialect: layout.dialect,
        roles: &roles,
        names: layout.names.as_deref().unwrap_or_default(),
        grid: Grid::with_capacity(features.len(), entries),
        labels: LabelsBuilder::default(),
        marks: Marks::default(),
    };
    let read_part = |&(start, end): &(usize, usize)| {
        let mut part = empty((end - start) / 3);
        let rest = if quick { part.read_plain_rows(&text[..end], start) } else { start };
        part.read_any_rows(&text[..end], rest).map(|()| part)
    };
    let parts: Vec<Result<Part, Flaw>> = part_bounds(text, layout.body).par_iter().map(read_part).collect();
    let (mut grids, mut labels, mut marks) = (Vec::new(), LabelsBuilder::default(), Marks::default());
    for part in parts {
        let part = part?;
        grids.push(part.grid);
        labels.append(&part.labels);
        marks.point.add(part.marks.point);
        marks.comma.add(part.marks.comma);
    }
    marks.check(layout.dialect)?;
    Ok(Table { points: Grid::stacked(features.len(), grids), labels: label.map(|_| labels.finish()) })
}

/// Cuts at line breaks. Text with quotes stays whole, since a break may lie inside them.
fn part_bounds(text: &str, mut start: usize) -> Vec<(usize, usize)> {
    let bytes = text.as_bytes();
    if memchr::memchr(b'"', &bytes[start..]).is_some() {
        return vec![(start, bytes.len())];
    }
    let mut bounds = Vec::new();
    while start < bytes.len() {
        let end = (start + PART_BYTES..bytes.len()).find(|&at| is_break(bytes[at])).unwrap_or(bytes.len());
        bounds.push((start, end));
        start = end;
    }
    bounds
}

fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl Mark {
    fn add(&mut self, later: Self) {
        *self = Self { first: self.first.or(later.first), is_decimal: self.is_decimal || later.is_decimal };
    }
}

impl Marks {
    fn note(&mut self, cell: &str, row: usize) {
        for (mark, character) in [(&mut self.point, '.'), (&mut self.comma, ',')] {
            if !mark.is_decimal && cell.contains(character) {
                mark.add(Mark { first: Some(row), is_decimal: !cell::could_be_thousands(cell) });
            }
        }
    }

    /// Semicolons go with decimal commas, and other separators with points. The other mark counts as
    /// decimal only if some number shows that it is.
    fn check(&self, dialect: Dialect) -> Result<(), Flaw> {
        if let (Some(point), Some(comma)) = (self.point.first, self.comma.first) {
            let cause = "some numbers have a point and others a comma; use one decimal mark, and no thousands separators";
            return Err(Flaw::row(point.max(comma), cause));
        }
        let (unusual, name, usual) = match dialect.separator {
            b';' => (self.point, "point", "commas"),
            _ => (self.comma, "comma", "points"),
        };
        let Some(row) = unusual.first.filter(|_| !unusual.is_decimal) else { return Ok(()) };
        let cause = format!(
            "a {name} in a number may mark decimals or thousands; use decimal {usual}, and no thousands separators"
        );
        Err(Flaw::row(row, cause))
    }
}

impl Part<'_> {
    /// Reads rows from `at` on while they have no quotes and no faults. Returns where it stopped.
    fn read_plain_rows(&mut self, text: &str, mut at: usize) -> usize {
        let (bytes, mut rows) = (text.as_bytes(), 0);
        loop {
            while bytes.get(at).copied().is_some_and(is_break) {
                at += 1;
            }
            let Some(end) = self.read_plain_row(text, at) else {
                self.grid.truncate(rows);
                return at;
            };
            (at, rows) = (end, rows + 1);
        }
    }

    #[inline]
    fn read_plain_row(&mut self, text: &str, start: usize) -> Option<usize> {
        let (bytes, separator) = (text.as_bytes(), self.dialect.separator);
        let ends_cell = |at: usize| bytes.get(at).is_none_or(|&byte| byte == separator || is_break(byte));
        let cell_from = |at: usize| {
            let end = (at..).find(|&at| ends_cell(at))?;
            let unusual = |&byte: &u8| byte == b'"' || byte == b'\t';
            (!bytes[at..end].iter().any(unusual)).then(|| (text[at..end].trim(), end))
        };
        let (mut at, mut label) = (start, None);
        let first = bytes[at..].iter().find(|&&byte| byte != b' ');
        if first.is_none_or(|&byte| comments::SIGNS.contains(&byte.into())) {
            return None;
        }
        for (col, &role) in self.roles.iter().enumerate() {
            if col > 0 {
                at += (bytes.get(at) == Some(&separator)).then_some(1)?;
            }
            while bytes.get(at) == Some(&b' ') {
                at += 1;
            }
            if role == Role::Feature {
                let plain = Plain::scan(&bytes[at..], b'.');
                if ends_cell(at + plain.length) && plain.push(&mut self.grid) {
                    if !self.marks.point.is_decimal && plain.places > 0 {
                        self.marks.note(&text[at..at + plain.length], start);
                    }
                    at += plain.length;
                    continue;
                }
            }
            let (cell, end) = cell_from(at)?;
            at = end;
            match role {
                Role::Void if cell.is_empty() => {}
                _ if cell.is_empty() || role == Role::Void => return None,
                Role::Feature => self.push_number(cell, start).ok()?,
                Role::Label => label = Some(cell),
                _ => {}
            }
        }
        while bytes.get(at).is_some_and(|&byte| byte == separator || byte == BLANKS) {
            at += 1;
        }
        bytes.get(at).copied().is_none_or(is_break).then_some(())?;
        label.map_or(Ok(()), |label| self.labels.push(label)).ok()?;
        Some(at)
    }

    fn push_number(&mut self, cell: &str, row: usize) -> Result<(), String> {
        cell::push_number(cell, &mut self.grid).map(|()| self.marks.note(cell, row))
    }

    fn read_any_rows(&mut self, text: &str, from: usize) -> Result<(), Flaw> {
        let mut outcome = Ok(());
        if from == text.len() {
            return outcome;
        }
        self.dialect.split(&text[from..], |record| {
            outcome = self.read_any_row(Record { start: from + record.start, ..record });
            outcome.is_ok()
        });
        outcome
    }

    fn read_any_row(&mut self, Record { start, cells: all_cells, quoting }: Record) -> Result<(), Flaw> {
        let (width, mut cells) = (self.roles.len(), without_empty_end(all_cells));
        if cells.is_empty() || comments::is_comment(cells, width) {
            return Ok(());
        }
        if quoting == Quoting::Unclosed {
            return Err(Flaw::row(
                start,
                "a quote opens a cell, and no quote closes it; close it, or remove it",
            ));
        }
        let merged: Vec<&str>;
        if cells.len() > width && self.dialect.separator == b'\t' {
            merged = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
            cells = &merged;
        } else if cells.len() < width && all_cells.len() >= width {
            cells = &all_cells[..width];
        }
        if cells.len() != width {
            let cause = format!("the row has {}, and the others have {width}", super::cells(cells.len()));
            return Err(Flaw::cell(start, cells.len().min(width), cause));
        }
        for (col, (&cell, role)) in cells.iter().zip(self.roles).enumerate() {
            match role {
                Role::Feature => self.push_number(cell, start),
                Role::Label => self.labels.push(cell),
                Role::Void if !cell.is_empty() => Err("the column is empty in the rows above".into()),
                Role::Void | Role::Ignored => Ok(()),
            }
            .map_err(|cause| {
                let name = self.names.get(col).filter(|name| !name.is_empty() && *role == Role::Feature);
                Flaw::cell(
                    start,
                    col,
                    cause + &name.map_or(String::new(), |name| format!(", under `{name:.40}`")),
                )
            })?;
        }
        Ok(())
    }
}

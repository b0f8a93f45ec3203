//! Text tables as people save them, read exactly.

mod body;
mod cell;
mod dialect;
mod labels;
mod layout;
#[cfg(test)]
mod tests;

pub use labels::{Labels, LabelsBuilder};

use super::Input;
use crate::numeric::Grid;
use crate::refusal::{Refusal, Remark, Result};
use layout::{FirstColumn, Layout};

/// The chosen columns of a file. It has at least one row and one feature.
#[derive(Clone, Debug)]
pub struct Table {
    pub points: Grid,
    pub labels: Option<Labels>,
}

/// A text table whose separator and header are known. Columns count from 0 here.
pub struct TextTable {
    input: Input,
    text: String,
    layout: Layout,
}

impl TextTable {
    pub fn open(input: &Input) -> Result<Self> {
        Self::new(input, input.read_text()?)
    }

    fn new(input: &Input, text: String) -> Result<Self> {
        let layout = Layout::detect(&text).map_err(|fault| fault.locate(input, &text))?;
        Ok(Self { input: input.clone(), text, layout })
    }

    /// The columns of data: all but gaps and a row index.
    pub fn columns(&self) -> Vec<usize> {
        let first = usize::from(self.layout.first_column == FirstColumn::Index);
        (first..self.layout.void.len()).filter(|&col| !self.layout.void[col]).collect()
    }

    /// A sentence for each kind of column that `columns` leaves out.
    pub fn omissions(&self) -> Vec<Remark> {
        let Layout { void, full_width, first_column, .. } = &self.layout;
        let mut empty = (0..void.len().max(*full_width)).filter(|&col| void.get(col) != Some(&false));
        let gaps = empty.next().map(|first| match empty.count() {
            0 => format!("column {} is empty, and is left out", first + 1),
            more => format!("column {} and {more} more are empty, and are left out", first + 1),
        });
        let index = "column 1 has no name and counts the rows, and is left out";
        let index = (*first_column == FirstColumn::Index).then(|| index.into());
        index.into_iter().chain(gaps).map(|said| Remark::new(said).at(self.input.place())).collect()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The header's cells, empty columns included.
    pub fn names(&self) -> Option<&[String]> {
        self.layout.names.as_deref()
    }

    /// Whether the column's first rows have words and no number.
    pub fn is_textual(&self, col: usize) -> bool {
        self.layout.textual.contains(&col)
    }

    /// `features` ascend, and they and `label` are distinct members of `columns`.
    pub fn read(&self, features: &[usize], label: Option<usize>) -> Result<Table> {
        self.read_by(features, label, true).map_err(|fault| fault.locate(&self.input, &self.text))
    }

    fn read_by(
        &self,
        features: &[usize],
        label: Option<usize>,
        quick: bool,
    ) -> std::result::Result<Table, Fault> {
        if let (Some((start, words)), Some(names)) = (&self.layout.doubt, self.names())
            && let Some(&col) = words.iter().find(|col| features.contains(col))
        {
            let cause = format!(
                "`{}` is not a number; if this row is a header, give every column a name",
                names[col]
            );
            return Err(Fault::cell(*start, col, cause));
        }
        if let (FirstColumn::Unnamed(start), [0, ..]) = (self.layout.first_column, features) {
            let cause = "the column has no name, so it may be a row index; name it, or leave it out";
            return Err(Fault::cell(start, 0, cause.into()));
        }
        let table = body::read(&self.text, &self.layout, features, label, quick)?;
        if table.points.rows() == 0 {
            return Err(Fault::whole("no rows of numbers"));
        }
        Ok(table)
    }
}

/// A cause and its place. Lines are counted only when there is a fault to report.
#[derive(Debug, PartialEq, Eq)]
struct Fault {
    /// The byte at which the row starts.
    row: Option<usize>,
    col: Option<usize>,
    cause: String,
}

impl Fault {
    fn whole(cause: impl Into<String>) -> Self {
        Self { row: None, col: None, cause: cause.into() }
    }

    fn row(start: usize, cause: impl Into<String>) -> Self {
        Self { row: Some(start), ..Self::whole(cause) }
    }

    fn cell(start: usize, col: usize, cause: String) -> Self {
        Self { col: Some(col), ..Self::row(start, cause) }
    }

    fn locate(self, input: &Input, text: &str) -> Refusal {
        let line = self.row.map(|start| format!(": line {}", dialect::line_breaks(&text[..start]) + 1));
        let column = self.col.map(|col| format!(", column {}", col + 1));
        let place = line.unwrap_or_default() + &column.unwrap_or_default();
        Refusal::input(format!("{input}{place}: {}", self.cause))
    }
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

//! Text tables as people save them, read exactly.

mod arff;
mod body;
mod cell;
mod comments;
mod dialect;
mod labels;
mod layout;
mod omissions;
mod row_index;
#[cfg(test)]
mod tests;

pub use dialect::line_breaks;
pub use labels::{Labels, LabelsBuilder, same_label};

use super::Input;
use crate::numeric::Grid;
use crate::refusal::{Place, Refusal, Result};
use layout::Layout;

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
    /// Where a comment was cut from the end of a line.
    cuts: Vec<usize>,
}

impl TextTable {
    pub fn new(input: &Input, text: String) -> Result<Self> {
        let rewritten = arff::as_table(&text).map_err(|flaw| flaw.locate(input, &text))?;
        let (text, cuts) = comments::without_trailing(rewritten.unwrap_or(text));
        let layout = Layout::detect(&text).map_err(|flaw| flaw.locate(input, &text))?;
        Ok(Self { input: input.clone(), text, layout, cuts })
    }

    /// The columns of data: all but gaps and a row index.
    pub fn columns(&self) -> Vec<usize> {
        let Layout { void, index, .. } = &self.layout;
        (0..void.len()).filter(|col| !void[*col] && !index.counting.contains(col)).collect()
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
        self.read_by(features, label, true).map_err(|flaw| flaw.locate(&self.input, &self.text))
    }

    fn read_by(
        &self,
        features: &[usize],
        label: Option<usize>,
        quick: bool,
    ) -> std::result::Result<Table, Flaw> {
        if let (Some((start, words)), Some(names)) = (&self.layout.doubt, self.names())
            && let Some(&col) = words.iter().find(|col| features.contains(col))
        {
            let cause = format!(
                "`{}` is not a number; if this row is a header, give every column a name",
                names[col]
            );
            return Err(Flaw::cell(*start, col, cause));
        }
        if let Some(start) = self.layout.header
            && let Some(&col) = self.layout.index.unnamed.iter().find(|col| features.contains(col))
        {
            let cause = "the column has no name, so it may be a row index; name it, or leave it out";
            return Err(Flaw::cell(start, col, cause.into()));
        }
        let table = body::read(&self.text, &self.layout, features, label, quick)?;
        if table.points.rows() == 0 {
            return Err(Flaw::whole("no rows of numbers"));
        }
        Ok(table)
    }
}

/// A cause and its place. Lines are counted only when there is a fault to report.
#[derive(Debug, PartialEq, Eq)]
struct Flaw {
    /// The byte at which the row starts.
    row: Option<usize>,
    col: Option<usize>,
    cause: String,
}

impl Flaw {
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
        if let Some(format) = foreign_format(text) {
            return input
                .refusal(format!("it looks like {format}, which is not read here"))
                .with_help("save it as CSV or .npy");
        }
        let (name, line) = (input.name().to_owned(), self.row.map(|start| line_breaks(&text[..start]) + 1));
        Refusal::input(self.cause).at(match line.zip(self.col) {
            Some((line, col)) => Place::Cell { name, line, column: col + 1 },
            None => Place::File { name, line },
        })
    }
}

/// Names the format of a text that could not be read as a table, if its first rows give it away.
fn foreign_format(text: &str) -> Option<&'static str> {
    const ROWS: usize = 10;
    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(comments::SIGNS));
    let is_pair = |word: &str| {
        let (index, value) = word.split_once(':').unwrap_or_default();
        (index == "qid" || index.parse::<u64>().is_ok()) && value.parse::<f64>().is_ok()
    };
    let has_pairs = |line: &str| {
        let mut features =
            line.split_whitespace().skip(1).take_while(|word| !word.starts_with('#')).peekable();
        features.peek().is_some() && features.all(is_pair)
    };
    let is_json = || {
        serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>().all(|item| item.is_ok())
    };
    if lines().take(ROWS).any(has_pairs) {
        Some("libsvm's sparse format")
    } else {
        (lines().next()?.starts_with(['[', '{']) && is_json()).then_some("JSON")
    }
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

//! What a refusal or a warning is about.

use super::{Setting, Spelling};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A span in a .gj source.
    Source(Excerpt),
    /// A file of data. Lines are counted from 1.
    File { name: String, line: Option<usize> },
    /// A cell of a text table. Both are counted from 1.
    Cell { name: String, line: usize, column: usize },
    /// The value that an option was given.
    Argument(Setting),
}

/// A span with the text around it, so that it can be shown without the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub name: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line, or a part of it if it is long.
    pub text: String,
    /// The characters of `text` that are meant.
    pub marked: Range<usize>,
}

impl Place {
    pub fn file(name: impl ToString) -> Self {
        Self::File { name: name.to_string(), line: None }
    }

    pub fn line(name: impl ToString, line: usize) -> Self {
        Self::File { name: name.to_string(), line: Some(line) }
    }

    /// The place, then `reason`, and then any excerpt and `help`.
    pub(super) fn around(&self, reason: &str, help: Option<&str>, spelling: Spelling) -> String {
        let heading = match self {
            Self::Source(excerpt) => return excerpt.around(reason, help),
            Self::File { name, line: None } => name.clone(),
            Self::File { name, line: Some(line) } => format!("{name}: line {line}"),
            Self::Cell { name, line, column } => format!("{name}: line {line}, column {column}"),
            Self::Argument(setting) => spelling(*setting),
        };
        format!("{heading}: {}", on_one_line(reason, help))
    }
}

pub(super) fn on_one_line(reason: &str, help: Option<&str>) -> String {
    help.map_or(reason.to_string(), |help| format!("{reason}; {help}"))
}

impl Excerpt {
    fn around(&self, reason: &str, help: Option<&str>) -> String {
        let Self { name, line, column, text, marked } = self;
        let gutter = " ".repeat(line.to_string().len());
        let (indent, marks) = (" ".repeat(marked.start), "^".repeat(marked.len()));
        let help = help.map_or(String::new(), |help| format!("\n {gutter} = {help}"));
        format!("{name}:{line}:{column}: {reason}\n {line} | {text}\n {gutter} | {indent}{marks}{help}")
    }
}

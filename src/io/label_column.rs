//! Writes labels, one to a line, so that a spreadsheet keeps them as they are.

use super::draft::cannot_write;
use super::{check_folder, has_extension, write_whole};
use crate::refusal::Result;
use std::path::{Path, PathBuf};

/// Where labels will be written. It is checked before the work.
pub struct LabelsOut(PathBuf);

impl LabelsOut {
    pub fn new(path: &Path) -> Result<Self> {
        if !["csv", "tsv", "txt"].iter().any(|extension| has_extension(path, extension)) {
            return Err(cannot_write(path, "the extension must be .csv, .tsv or .txt"));
        }
        check_folder(path).map(|()| Self(path.to_owned()))
    }

    /// `classes` index `labels`.
    pub fn write(&self, labels: &[&str], classes: &[usize]) -> Result<()> {
        let cells: Vec<String> = labels.iter().map(|label| cell(label)).collect();
        write_whole(&self.0, |file| classes.iter().try_for_each(|&class| writeln!(file, "{}", cells[class])))
    }
}

/// Quotes keep the cell whole under any separator, but only an apostrophe keeps it from being evaluated.
fn cell(label: &str) -> String {
    let text = if would_be_converted(label) { format!("'{label}") } else { label.to_owned() };
    let needs_quotes = text.is_empty() || text.contains([',', ';', '\t', '"', '\n', '\r']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A formula, or digits that would become a date or another spelling of a number.
fn would_be_converted(label: &str) -> bool {
    const EXACT_DIGITS: usize = 15;
    let is_plain_number = label.len() <= EXACT_DIGITS
        && label.parse::<f64>().is_ok_and(|x| x.is_finite() && (x + 0.0).to_string() == label);
    // Spreadsheets drop leading control characters, and some read the full-width signs as the plain ones.
    let is_formula = label.starts_with(char::is_control)
        || label.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_numeric = label.contains(|c: char| c.is_ascii_digit())
        && !label.starts_with(['e', 'E'])
        && label.chars().all(|c| c.is_ascii_digit() || " .,:/-+%eE".contains(c));
    !is_plain_number && (is_formula || is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked() {
        for label in ["ring", "0", "-1", "2.5", "1st", "E1", "a b", "x=1"] {
            assert_eq!(cell(label), label);
        }
        for label in ["=1+1", " =A1", "+1", "-inf", "-2+3", "@SUM(A1)", "007", "10-19", "1/2", "1e5", "2.50"]
        {
            assert_eq!(cell(label), format!("'{label}"));
        }
        assert_eq!(cell("a;=1"), "\"a;=1\"");
        assert_eq!(cell("=T(\"x\")"), "\"'=T(\"\"x\"\")\"");
    }
}

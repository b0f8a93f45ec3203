//! A data frame as the CSV file that it stands for. pandas would take longer to write it than most jobs take.

use crate::refusal::{Refusal, Result};
use rayon::prelude::*;

const ROWS_AT_A_TIME: usize = 1 << 12;

pub enum Column {
    /// Each stands for the shortest decimal that rounds to it.
    Floats(Vec<f64>),
    Words(Vec<String>),
}

impl Column {
    fn len(&self) -> usize {
        match self {
            Self::Floats(floats) => floats.len(),
            Self::Words(words) => words.len(),
        }
    }

    fn write(&self, row: usize, text: &mut String) {
        match self {
            Self::Floats(floats) => text.push_str(zmij::Buffer::new().format(floats[row])),
            Self::Words(words) => write_quoted(&words[row], text),
        }
    }
}

/// Within quotes, nothing in a word can be taken for a separator or a comment.
fn write_quoted(word: &str, text: &mut String) {
    text.extend(["\"", &word.replace('"', "\"\""), "\""]);
}

pub fn frame_as_csv(header: Option<&[String]>, columns: &[Column]) -> Result<String> {
    let rows = columns.first().map_or(0, Column::len);
    if columns.iter().any(|column| column.len() != rows) {
        return Err(Refusal::input("the columns differ in length"));
    }
    let mut text = String::new();
    if let Some(names) = header {
        write_line(names, &mut text, |name, text| write_quoted(name, text));
    }
    let lines = |first: usize| {
        let mut text = String::new();
        for row in first..rows.min(first + ROWS_AT_A_TIME) {
            write_line(columns, &mut text, |column, text| column.write(row, text));
        }
        text
    };
    text.par_extend((0..rows).into_par_iter().step_by(ROWS_AT_A_TIME).map(lines));
    Ok(text)
}

fn write_line<T>(cells: &[T], text: &mut String, write: impl Fn(&T, &mut String)) {
    for (at, cell) in cells.iter().enumerate() {
        write(cell, text);
        text.push(if at + 1 < cells.len() { ',' } else { '\n' });
    }
}

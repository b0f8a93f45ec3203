//! A plain table: a row on each line, with commas or blanks between the cells, and no quotes.

use gjcheck_checker::{Meter, Points, decimal};
use num_rational::BigRational;

pub struct Table {
    rows: Vec<Row>,
}

struct Row {
    label: String,
    numbers: Vec<BigRational>,
}

impl Table {
    /// The columns count from 1. A first line on which no feature is a number is a header.
    pub fn parse(text: &str, features: &[usize], label: Option<usize>) -> Result<Self, String> {
        let meter = Meter::new(1e10 + 1e3 * text.len() as f64, 5e8);
        let mut rows = Vec::new();
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        for (place, (number, line)) in lines.enumerate() {
            let cells: Vec<&str> = match line.contains(',') {
                true => line.split(',').map(str::trim).collect(),
                false => line.split_whitespace().collect(),
            };
            let cell =
                |column: usize| cells.get(column - 1).ok_or(format!("line {number} has no column {column}"));
            let read = |column: &usize| {
                let unread =
                    |_| format!("line {number}, column {column}: no number within the checker's limits");
                decimal(cell(*column)?, &meter).map_err(unread)
            };
            let is_word = |column: &usize| {
                cell(*column).is_ok_and(|text| text.parse::<f64>().is_err() && !text.contains('/'))
            };
            if place > 0 || !features.iter().all(is_word) {
                let label = label.map(cell).transpose()?.map_or(String::new(), ToString::to_string);
                rows.push(Row { label, numbers: features.iter().map(read).collect::<Result<_, _>>()? });
            }
        }
        Ok(Self { rows })
    }
}

impl Points for Table {
    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn label(&self, row: usize) -> &str {
        &self.rows[row].label
    }

    fn number(&self, row: usize, feature: usize) -> BigRational {
        self.rows[row].numbers[feature].clone()
    }
}

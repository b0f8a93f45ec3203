//! The row index that pandas and R write before the data, and leave without a name.

use super::comments;
use super::dialect::Row;

/// Fewer rows may well count up by chance.
const TELLING_ROWS: usize = 10;
/// What pandas, R and readr call an index that has been turned into a column.
const INDEX_NAMES: [&str; 4] = ["index", "level_0", "X", "...1"];

#[derive(Default)]
pub struct RowIndex {
    /// Columns without a name that count the rows. They are left out.
    pub counting: Vec<usize>,
    /// Columns of other whole numbers without a name, as after sorting or sifting. They are no features.
    pub unnamed: Vec<usize>,
    /// Whether the first column looks like an index, though it may be data.
    pub is_possible: bool,
}

impl RowIndex {
    pub fn of(header: Option<&Row>, data: &[Row]) -> Self {
        let names = header.map_or(&[][..], |header| &header.cells);
        let nameless = names.iter().take_while(|name| is_nameless(name)).count();
        if nameless == 0 || nameless == names.len() || names[nameless..].iter().any(String::is_empty) {
            let fits =
                names.first().map_or(data.len() >= TELLING_ROWS, |name| INDEX_NAMES.contains(&name.as_str()));
            let is_alone = data.iter().all(|row| row.cells.len() == 1);
            return Self { is_possible: fits && !is_alone && counts_rows(data, 0), ..Self::default() };
        }
        let (counting, others): (Vec<usize>, _) = (0..nameless).partition(|&col| counts_rows(data, col));
        let is_whole = |&col: &usize| column(data, col).all(|cell| cell.parse::<u64>().is_ok());
        Self { counting, unnamed: others.into_iter().filter(is_whole).collect(), is_possible: true }
    }
}

/// pandas makes up `Unnamed: 0` for a name that it found empty.
fn is_nameless(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

fn column(data: &[Row], col: usize) -> impl Iterator<Item = &str> {
    let rows = data.iter().filter(|row| !row.cells[0].starts_with(comments::SIGNS));
    rows.map(move |row| row.cells.get(col).map_or("", String::as_str))
}

/// Whether the column counts up from 0 or 1.
pub fn counts_rows(data: &[Row], col: usize) -> bool {
    [0usize, 1]
        .into_iter()
        .any(|first| column(data, col).zip(first..).all(|(cell, number)| cell.parse() == Ok(number)))
}

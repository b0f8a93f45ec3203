//! Columns of text.

use crate::numeric::Matrix;

/// Each line is indented, and each column is as wide as its widest cell. The first `left` columns are flush
/// left, and the others flush right.
pub fn table(rows: &[Vec<String>], left: usize) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, (cell, width)): (usize, (&String, &usize))| {
            let padding = " ".repeat(width - cell.chars().count());
            if column < left { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end().to_string() + "\n"
    };
    rows.iter().map(line).collect()
}

/// A matrix of numbers, with a line for each row.
pub fn aligned(cells: &Matrix<String>) -> String {
    aligned_by(cells, String::clone)
}

/// The same, where `spelt` gives ASCII. Each cell is spelt twice, so that a large matrix is never held as cells.
pub fn aligned_by<T>(matrix: &Matrix<T>, spelt: impl Fn(&T) -> String) -> String {
    let mut widths = vec![0; matrix.cols()];
    for (at, entry) in matrix.entries().iter().enumerate() {
        let width = &mut widths[at % matrix.cols()];
        *width = spelt(entry).len().max(*width);
    }
    let mut text =
        String::with_capacity(matrix.rows() * widths.iter().fold(1, |line, width| line + 2 + width));
    for i in 0..matrix.rows() {
        for (cell, width) in matrix.row(i).iter().map(&spelt).zip(&widths) {
            text.extend(std::iter::repeat_n(' ', 2 + width - cell.len()));
            text += &cell;
        }
        text.push('\n');
    }
    text
}

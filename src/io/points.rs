//! A file of points in any format, and the choice of its columns.

use super::content::Content;
use super::table::{LabelsBuilder, Table, TextTable};
use super::{Input, Npy};
use crate::numeric::{Grid, Matrix, Rational};
use crate::refusal::{Refusal, Remark, Result, message, setting};
use rayon::prelude::*;

/// The most cells of a sparse file that are spelt out as points, beyond ten for each stored entry.
const MAX_FILLED_CELLS: usize = 1 << 24;

/// A file in any format, with a point in each row. Columns count from 0 here.
pub struct PointFile {
    input: Input,
    cells: Cells,
}

enum Cells {
    Text(TextTable),
    Npy(Npy),
    Exact(Matrix<Rational>),
    Floats(Matrix<f64>),
}

/// Which columns of a file are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    /// Ascending, and not empty.
    pub features: Vec<usize>,
    pub label: Option<usize>,
}

impl PointFile {
    pub fn open(input: impl Into<Input>) -> Result<Self> {
        let input = input.into();
        let content = Content::open(&input)?;
        Self::new(input, content)
    }

    pub(super) fn new(input: Input, content: Content) -> Result<Self> {
        let cells = match content {
            Content::Npy(npy) => Cells::Npy(npy),
            Content::Text(table) => Cells::Text(table),
            Content::Sparse(file) => {
                let sparse = file.exact()?;
                if sparse.rows().saturating_mul(sparse.cols())
                    > MAX_FILLED_CELLS + 10 * sparse.entries().len()
                {
                    return Err(input
                        .refusal("too large and too sparse to read as points")
                        .with_help("save it as .npy"));
                }
                Cells::Exact(sparse.to_dense())
            }
        };
        Ok(Self { input, cells })
    }

    /// Points in memory. They are finite, and have at least one column.
    pub fn from_floats(points: Matrix<f64>) -> Self {
        Self { input: Input::text("the points", ""), cells: Cells::Floats(points) }
    }

    /// The columns of data, ascending. A text table may also have gaps and a row index.
    pub fn columns(&self) -> Vec<usize> {
        match &self.cells {
            Cells::Text(table) => table.columns(),
            Cells::Npy(npy) => (0..npy.cols()).collect(),
            Cells::Exact(matrix) => (0..matrix.cols()).collect(),
            Cells::Floats(matrix) => (0..matrix.cols()).collect(),
        }
    }

    /// A remark for each kind of row and column that is left out.
    pub fn omissions(&self) -> Vec<Remark> {
        match &self.cells {
            Cells::Text(table) => table.omissions(),
            Cells::Npy(npy) => npy.omission().into_iter().collect(),
            Cells::Exact(_) | Cells::Floats(_) => Vec::new(),
        }
    }

    /// The omissions, and a remark if one of these features looks like a row index.
    pub fn doubts(&self, columns: &Columns) -> Vec<Remark> {
        let mut remarks = self.omissions();
        if let Cells::Text(table) = &self.cells {
            remarks.extend(table.possible_index(&columns.features));
        }
        remarks
    }

    /// The line of each point, if the file is a text table.
    pub(super) fn lines(&self) -> Vec<usize> {
        if let Cells::Text(table) = &self.cells { table.lines() } else { Vec::new() }
    }

    /// The header's cell, if there is a header.
    pub fn name(&self, column: usize) -> Option<&str> {
        let Cells::Text(table) = &self.cells else { return None };
        table.names()?.get(column).map(String::as_str)
    }

    /// The columns that a label and the dropped columns leave. Each is `last`, a name, or a number from 1.
    pub fn choose(&self, label: Option<&str>, dropped: &[String]) -> Result<Columns> {
        let label = label.map(|label| self.find(label)).transpose()?;
        let dropped = dropped.iter().filter(|column| !self.is_skipped(column));
        let dropped = dropped.map(|column| self.find(column)).collect::<Result<Vec<_>>>()?;
        let is_feature = |column: &usize| Some(*column) != label && !dropped.contains(column);
        let columns = Columns { features: self.columns().into_iter().filter(is_feature).collect(), label };
        if let Cells::Text(table) = &self.cells
            && let Some(&column) = columns.features.iter().find(|&&column| table.is_textual(column))
            && let Err(refusal) = table.read(&[column], None)
        {
            let number = format!(" {}", column + 1);
            let help = message![
                "for a column of text, give ",
                setting("label"),
                number.as_str(),
                " or ",
                setting("drop"),
                number
            ];
            return Err(if refusal.remark().help.is_some() { refusal } else { refusal.with_help(help) });
        }
        Ok(columns)
    }

    /// Whether this is the number of a gap or of a row index.
    fn is_skipped(&self, wanted: &str) -> bool {
        let columns = self.columns();
        let column = wanted.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        column.is_some_and(|column| Some(&column) < columns.last() && !columns.contains(&column))
    }

    fn find(&self, wanted: &str) -> Result<usize> {
        let (columns, wanted) = (self.columns(), wanted.trim());
        if let Some(column) = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1))
            && columns.contains(&column)
        {
            return Ok(column);
        }
        if let ("last", Some(&last)) = (wanted, columns.last()) {
            return Ok(last);
        }
        let named = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            columns.iter().copied().filter(|&column| self.name(column).is_some_and(matches)).collect()
        };
        let mut found = named(&|name| name == wanted);
        if found.is_empty() {
            found = named(&|name| name.to_lowercase() == wanted.to_lowercase());
        }
        let names: Vec<&str> = columns.iter().filter_map(|&column| self.name(column)).take(30).collect();
        Err(self.refuse(match found[..] {
            [column] => return Ok(column),
            [] if self.is_skipped(wanted) => format!("column {wanted} is empty, or only numbers the rows"),
            [] if names.is_empty() => {
                format!("no column `{wanted}`; it has {} columns and no header", columns.len())
            }
            [] => format!("no column `{wanted}`; its {} columns start {}", columns.len(), names.join(", ")),
            _ => format!("several columns are named `{wanted}`; give the number of one"),
        }))
    }

    pub fn read(&self, columns: &Columns) -> Result<Table> {
        let (Columns { features, label }, present) = (columns, self.columns());
        if let Some(absent) =
            features.iter().chain(label).find(|column| present.binary_search(column).is_err())
        {
            return Err(self.refuse(format!("no column {}; it has {} columns", absent + 1, present.len())));
        }
        if features.is_empty() {
            return Err(self.refuse("no column is left as a feature".into()));
        }
        assert!(features.is_sorted_by(|a, b| a < b) && label.is_none_or(|label| !features.contains(&label)));
        match &self.cells {
            Cells::Text(table) => table.read(features, *label),
            Cells::Exact(matrix) => self.table_of_exact(matrix, columns),
            Cells::Floats(matrix) => self.table_of_floats(matrix.entries().to_vec(), matrix.cols(), columns),
            Cells::Npy(npy) => {
                let floats = all_rows(npy)?;
                if npy.may_round() && floats.iter().any(|x| x.abs() >= 2f64.powi(53)) {
                    return self.table_of_exact(&npy.read_exact_rows(0..npy.rows())?, columns);
                }
                self.table_of_floats(floats, npy.cols(), columns)
            }
        }
    }

    fn table_of_exact(&self, matrix: &Matrix<Rational>, columns: &Columns) -> Result<Table> {
        let (rows, features) = (matrix.rows(), &columns.features);
        let points = Matrix::from_fn(rows, features.len(), |i, j| matrix[(i, features[j])].clone());
        let labels = columns.label.map(|label| (0..rows).map(move |i| matrix[(i, label)].to_string()));
        self.table(Grid::from_exact(&points), labels)
    }

    fn table_of_floats(&self, mut floats: Vec<f64>, width: usize, columns: &Columns) -> Result<Table> {
        let (rows, features) = (floats.len() / width, &columns.features);
        // Adding zero turns -0 into 0, which is the same label.
        let labels =
            columns.label.map(|label| (0..rows).map(|i| floats[i * width + label] + 0.0).collect::<Vec<_>>());
        if features.len() < width {
            for row in 0..rows {
                for (j, column) in features.iter().enumerate() {
                    floats[row * features.len() + j] = floats[row * width + column];
                }
            }
            floats.truncate(rows * features.len());
        }
        self.table(
            Grid::from_floats(features.len(), floats),
            labels.as_ref().map(|all| all.iter().map(f64::to_string)),
        )
    }

    fn table(&self, points: Grid, labels: Option<impl Iterator<Item = String>>) -> Result<Table> {
        if points.rows() == 0 {
            return Err(self.refuse("no rows of numbers".into()));
        }
        let Some(mut labels) = labels else { return Ok(Table { points, labels: None }) };
        let mut builder = LabelsBuilder::default();
        labels.try_for_each(|label| builder.push(&label)).map_err(|cause| self.refuse(cause))?;
        Ok(Table { points, labels: Some(builder.finish()) })
    }

    fn refuse(&self, cause: String) -> Refusal {
        self.input.refusal(cause)
    }
}

fn all_rows(npy: &Npy) -> Result<Vec<f64>> {
    const ENTRIES_AT_A_TIME: usize = 1 << 15;
    let (cols, rows_at_a_time) = (npy.cols(), ENTRIES_AT_A_TIME.div_ceil(npy.cols()));
    let mut floats = vec![0.0; npy.rows() * cols];
    let read = |block: &mut Vec<f64>, (index, part): (usize, &mut [f64])| {
        let first = index * rows_at_a_time;
        npy.read_rows(first..first + part.len() / cols, block).map(|()| part.copy_from_slice(block))
    };
    let outcomes = floats.par_chunks_mut(rows_at_a_time * cols).enumerate().map_init(Vec::new, read);
    outcomes.find_first(Result::is_err).unwrap_or(Ok(()))?;
    Ok(floats)
}

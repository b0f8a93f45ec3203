//! Finds the header and the first row of data. A row that may be data is never skipped in silence.

use super::cell::Kind;
use super::dialect::{BLANKS, Dialect, Row, usual_width};
use super::row_index::{RowIndex, counts_rows};
use super::{Flaw, comments};

/// Workbooks, archives and UTF-16 without its mark all have a control character this early.
const SIGNATURE_LENGTH: usize = 10;

pub struct Layout {
    pub dialect: Dialect,
    /// For each column, whether it is only a gap: empty throughout the first rows, header included, in a
    /// place where that cannot mean missing numbers.
    pub void: Vec<bool>,
    /// The number of columns, with those at the right edge that are empty in all of the first rows.
    pub full_width: usize,
    pub index: RowIndex,
    /// The byte at which the header starts.
    pub header: Option<usize>,
    pub names: Option<Vec<String>>,
    /// There is no header, and the first row may be pandas' names for columns that had none.
    pub may_number_columns: bool,
    /// The columns that have words and no number in the first rows.
    pub textual: Vec<usize>,
    /// The byte at which the data starts.
    pub body: usize,
    /// Set if the header is mostly numbers: where it starts, and its columns with a word above numbers.
    /// It is a row of data with a bad cell if one of those is read as a feature.
    pub doubt: Option<(usize, Vec<usize>)>,
}

/// What most rows look like.
struct Shape {
    width: usize,
    numeric: Vec<usize>,
}

impl Shape {
    fn of(rows: &[Row]) -> Self {
        let width = usual_width(rows).0;
        let full: Vec<&Row> =
            rows.iter().filter(|row| row.cells.len() == width && row.has_number()).collect();
        let numbers = |col: usize| full.iter().filter(|row| row.kinds[col] == Kind::Number).count();
        Self { width, numeric: (0..width).filter(|&col| 2 * numbers(col) >= full.len()).collect() }
    }

    /// The numeric columns in which the row has a cell of this kind.
    fn columns_with(&self, kind: Kind, row: &Row) -> Vec<usize> {
        self.numeric.iter().copied().filter(|&col| row.kinds.get(col) == Some(&kind)).collect()
    }

    fn is_data(&self, row: &Row) -> bool {
        row.cells.len() == self.width && row.has_number() && self.columns_with(Kind::Word, row).is_empty()
    }

    /// A full row whose words outnumber its numbers, where the data has numbers.
    fn is_header(&self, row: &Row) -> bool {
        let count = |kind| self.columns_with(kind, row).len();
        row.cells.len() == self.width && count(Kind::Word) > count(Kind::Number)
    }

    /// A comment, or a row that starts with a word where the data has its first number.
    fn is_title(&self, row: &Row) -> bool {
        let first =
            self.numeric.iter().filter_map(|&col| row.kinds.get(col)).find(|&&kind| kind != Kind::Missing);
        let is_comment = row.cells[0].starts_with(comments::SIGNS) && row.kinds[0] == Kind::Word;
        let has_words = first.map_or(row.kinds.contains(&Kind::Word), |&kind| kind == Kind::Word);
        row.cells.len() != self.width && (is_comment || has_words)
    }
}

impl Layout {
    pub fn detect(text: &str) -> Result<Self, Flaw> {
        if text.chars().take(SIGNATURE_LENGTH).any(|c| c.is_control() && !c.is_whitespace()) {
            return Err(Flaw::whole("not a text file; unpack it, or save it as CSV in UTF-8"));
        }
        let (dialect, mut rows) = Dialect::detect(text);
        // Between blanks, a comment with numbers could pass for a header or a row of data.
        rows.retain(|row| {
            !(row.has_number()
                && row.cells[0].trim_matches(comments::SIGNS).is_empty()
                && !row.cells[0].is_empty())
        });
        if rows.is_empty() {
            return Err(Flaw::whole("the file is empty"));
        }
        if !rows.iter().any(Row::has_number) {
            let sample: String = rows[rows.len().min(2) - 1].cells[0].chars().take(40).collect();
            return Err(Flaw::whole(format!("no rows of numbers; the cells are like `{sample}`")));
        }
        let shape = Shape::of(&rows);
        rows.iter_mut().for_each(|row| uncomment_header(row, shape.width));
        let has_numbered_header = starts_with_numbered_header(&rows);
        let is_numbered_header = |row: &Row| has_numbered_header && row.start == 0;
        let first_data = rows.iter().position(|row| shape.is_data(row) && !is_numbered_header(row));
        name_the_index(&mut rows, first_data, shape.width, dialect, text);
        let above = &rows[..first_data.unwrap_or(0)];
        let mut doubt = None;
        let header = plain_header(above, &shape, dialect).or_else(|| {
            let (last, before) = above.split_last()?;
            if last.cells.len() != shape.width || !before.iter().all(|row| shape.is_title(row)) {
                return None;
            }
            let words = shape.columns_with(Kind::Word, last);
            let below = &rows[above.len()..];
            let stands_out = |&col: &usize| below.iter().all(|row| row.kinds.get(col) != Some(&Kind::Word));
            let is_header = is_numbered_header(last) || !words.is_empty() && words.iter().all(stands_out);
            doubt = is_header.then_some((last.start, words));
            is_header.then_some(before.len())
        });
        let skipped = |row: &Row| shape.is_title(row) || !row.has_number() && shape.is_header(row);
        let after_header = header.map_or(0, |header| header + 1);
        let body = (after_header..rows.len()).find(|&at| !skipped(&rows[at])).unwrap_or(after_header);
        if header.is_none() && body > 0 && !rows[body].follows_empty_row {
            check_title(&rows[body - 1], &rows[body..], shape.width, dialect)?;
        }
        let kept = || header.map(|at| &rows[at]).into_iter().chain(&rows[body..]);
        let is_empty = |col: usize| kept().all(|row| row.cells.get(col).is_none_or(String::is_empty));
        // Between columns of data, only a header or doubled tabs show that no numbers are missing.
        let margin = (0..shape.width).take_while(|&col| is_empty(col)).count();
        let allows_gaps = header.is_some() || dialect.separator == b'\t';
        let is_void = |col: usize| col < margin || allows_gaps && is_empty(col);
        let has = |kind, col: usize| rows[body..].iter().any(|row| row.kinds.get(col) == Some(&kind));
        Ok(Self {
            dialect,
            textual: (0..shape.width)
                .filter(|&col| has(Kind::Word, col) && !has(Kind::Number, col))
                .collect(),
            void: (0..shape.width).map(is_void).collect(),
            full_width: rows[body..]
                .iter()
                .filter(|row| row.has_number())
                .map(|row| row.full_width)
                .min()
                .unwrap_or(0),
            index: RowIndex::of(header.map(|at| &rows[at]), &rows[body..]),
            header: header.map(|at| rows[at].start),
            may_number_columns: header.is_none() && numbers_the_columns(&rows[body..]),
            names: header.map(|at| rows[at].cells.clone()),
            body: rows.get(body).map_or(text.len(), |row| row.start),
            doubt,
        })
    }
}

/// Of several rows of words, the one that tells most columns apart. Equals go to the first, since
/// units stand below names; but between blanks any title of the right length is such a row.
fn plain_header(above: &[Row], shape: &Shape, dialect: Dialect) -> Option<usize> {
    let distinct = |row: &Row| {
        row.cells.iter().filter(|cell| !cell.is_empty()).collect::<std::collections::HashSet<_>>().len()
    };
    let may_be_data = |row: &Row| !row.kinds.contains(&Kind::Word) && row.cells.len() > 1;
    let headers = above.iter().enumerate().take_while(|(_, row)| !may_be_data(row));
    let rank = |at: usize| if dialect.separator == BLANKS { at } else { above.len() - at };
    let best =
        headers.filter(|(_, row)| shape.is_header(row)).max_by_key(|&(at, row)| (distinct(row), rank(at)));
    best.map(|(at, _)| at)
}

/// NumPy writes its header as a comment.
fn uncomment_header(row: &mut Row, width: usize) {
    if row.has_number() {
        return;
    }
    if ["#", "%"].contains(&row.cells[0].as_str()) && row.cells.len() == width + 1 {
        row.cells.remove(0);
        row.kinds.remove(0);
    } else if let Some(name) = row.cells[0].strip_prefix("# ") {
        row.cells[0] = name.to_owned();
    }
}

/// R's `write.table` gives the row index no cell in the header. It quotes both, or else the index must count
/// the rows. Between blanks, that alone could also be a title.
fn name_the_index(rows: &mut [Row], first_data: Option<usize>, width: usize, dialect: Dialect, text: &str) {
    let (above, data) = rows.split_at_mut(first_data.unwrap_or(0));
    let (Some(header), Some(first)) = (above.last_mut(), data.first()) else { return };
    let is_quoted = |row: &Row| text[row.start..].starts_with('"');
    let is_short = header.cells.len() + 1 == width
        && !first.follows_empty_row
        && !header.cells[0].starts_with(comments::SIGNS);
    let is_unquoted_index =
        || dialect.separator != BLANKS && width > 2 && !header.has_number() && counts_rows(data, 0);
    if is_short && header.full_width < width && (is_quoted(header) && is_quoted(first) || is_unquoted_index())
    {
        header.cells.insert(0, String::new());
        header.kinds = header
            .cells
            .iter()
            .map(|name| if name.is_empty() { Kind::Missing } else { Kind::Word })
            .collect();
    }
}

/// The header `,0,1,2` that pandas writes above an index and unnamed columns. An index has words, or whole
/// numbers from 0 up. Above anything else such a row is data, with a cell that is missing or a gap.
fn starts_with_numbered_header(rows: &[Row]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let has_index = |row: &Row| row.kinds[0] == Kind::Word || row.cells[0].parse::<u64>().is_ok();
    first.start == 0
        && first.cells[0].is_empty()
        && counts_up(&first.cells[1..])
        && below.iter().all(has_index)
}

/// A first row `0,1,2`. Two cells are so too often by chance, unless the row below is spelt otherwise.
fn numbers_the_columns(data: &[Row]) -> bool {
    let [first, second, ..] = data else { return false };
    let has_decimals = second.cells.iter().all(|cell| cell.contains(['.', ',']));
    counts_up(&first.cells) && (first.cells.len() > 2 || has_decimals)
}

fn counts_up(cells: &[String]) -> bool {
    cells.iter().enumerate().all(|(at, cell)| *cell == at.to_string())
}

/// Refuses a title, right above the data, that may be the header of fewer or more columns.
fn check_title(title: &Row, data: &[Row], width: usize, dialect: Dialect) -> Result<(), Flaw> {
    let is_whole = |cell: &String| cell.parse::<i64>().is_ok();
    let may_be_decimal_commas = dialect.separator == b','
        && width == 2 * title.cells.len()
        && data.iter().all(|row| row.cells.iter().all(is_whole));
    let may_lack_an_index = title.cells.len() + 1 == width && data.len() > 1 && counts_rows(data, 0);
    let may_be_header =
        title.cells.len() > 1 && (dialect.separator != BLANKS || may_lack_an_index) && !title.has_number();
    if title.cells[0].starts_with(comments::SIGNS) || !(may_be_header || may_be_decimal_commas) {
        return Ok(());
    }
    let hint = match title.cells.len() {
        _ if may_be_decimal_commas => "write decimals with points",
        _ if may_lack_an_index => "remove the row index",
        names if names > width => "fill or remove the empty columns",
        _ => "give each column a name",
    };
    let cause = format!(
        "the header has {} and the rows have {width}; {hint}, or if this is a title, put an empty line below it",
        super::cells(title.cells.len())
    );
    Err(Flaw::row(title.start, cause))
}

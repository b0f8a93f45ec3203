//! Matrix Market files, read exactly or as floats, and never made dense.
//!
//! The reader in `nalgebra-sparse` rounds to floats and names no line in most errors, so it is not used.

use crate::numeric::{Rational, Ring, Sparse, parse_exact, to_finite_float};
use crate::refusal::{Place, Refusal, Result};
use std::io::Write;

/// A value, or the cause of its refusal.
type Parsed<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Each line is a row, a column and a value.
    Coordinate,
    /// Each line is a row and a column, where the value is 1.
    Pattern,
    /// Each line is a value, column after column.
    Array,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
}

/// Whether one of the comments that the text starts with is a banner.
pub fn has_banner(text: &str) -> bool {
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let mut comments = lines
        .map_while(|line| line.starts_with(['%', '#']).then(|| line.trim_start_matches(['%', '#', ' '])));
    comments.any(|comment| comment.get(..12).is_some_and(|word| word.eq_ignore_ascii_case("matrixmarket")))
}

/// `name` is what messages call the file.
pub fn parse_mtx_exact(name: &str, text: &str) -> Result<Sparse<Rational>> {
    read(name, text, parse_exact)
}

pub fn parse_mtx_float(name: &str, text: &str) -> Result<Sparse<f64>> {
    read(name, text, |word| {
        let value = match word.parse::<f64>() {
            Ok(value) => Some(value).filter(|value| value.is_finite()),
            Err(_) => to_finite_float(&parse_exact(word)?),
        };
        let is_non_zero = || {
            word.split(['e', 'E', '/'])
                .next()
                .is_some_and(|digits| digits.contains(|c| ('1'..='9').contains(&c)))
        };
        match value {
            Some(0.0) if is_non_zero() => Err(format!("`{word}` is too small for a 64-bit float")),
            _ => value.ok_or_else(|| format!("`{word}` is not a finite 64-bit float")),
        }
    })
}

fn read<T: Ring + PartialEq>(
    name: &str,
    text: &str,
    number: impl Fn(&str) -> Parsed<T>,
) -> Result<Sparse<T>> {
    parse(text, number).map_err(|(line, cause)| Refusal::input(cause).at(Place::line(name, line)))
}

fn parse<T: Ring + PartialEq>(
    text: &str,
    number: impl Fn(&str) -> Parsed<T>,
) -> std::result::Result<Sparse<T>, (usize, String)> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = (1..).zip(text.split(ending).map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (first, line) = lines.next().unwrap_or((1, ""));
    let (layout, symmetry) = banner(line).map_err(|cause| (first, cause))?;
    let mut lines = lines.filter(|(_, line)| !line.starts_with('%'));
    let (size_line, line) = lines.next().unwrap_or((first, ""));
    let (rows, cols, promised) = sizes(line, layout, symmetry).map_err(|cause| (size_line, cause))?;

    let first_row = |j: usize| {
        if symmetry == Symmetry::General { 0 } else { j + usize::from(symmetry == Symmetry::Skew) }
    };
    let mut array_positions = (0..cols).flat_map(|j| (first_row(j)..rows).map(move |i| (i, j)));
    let (mut entries, mut found, mut triangle) = (Vec::new(), 0, None);
    let mut take = |line: &str| -> Parsed<()> {
        let too_many = || format!("more entries than the {promised} that line {size_line} promises");
        found += 1;
        if found > promised {
            return Err(too_many());
        }
        let mut words = line.split_whitespace();
        let (i, j) = match layout {
            Layout::Array => array_positions.next().ok_or_else(too_many)?,
            _ => (index(words.next(), "row", rows)?, index(words.next(), "column", cols)?),
        };
        let value = match layout {
            Layout::Pattern => T::from(1),
            _ => number(words.next().ok_or("the value is missing")?)?,
        };
        if let Some(extra) = words.next() {
            return Err(format!("`{extra}` is one field too many"));
        }
        if value == T::from(0) {
            return Ok(());
        }
        match symmetry {
            Symmetry::Skew if i == j => return Err("a skew-symmetric matrix has a zero diagonal".into()),
            _ if symmetry == Symmetry::General || i == j => {}
            _ if *triangle.get_or_insert(i > j) != (i > j) => {
                return Err("a symmetric file lists one triangle, but this has entries in both".into());
            }
            Symmetry::Skew => entries.push((j, i, T::from(0).minus(&value))),
            _ => entries.push((j, i, value.clone())),
        }
        entries.push((i, j, value));
        Ok(())
    };
    lines.try_for_each(|(at, line)| take(line).map_err(|cause| (at, cause)))?;
    if found < promised {
        return Err((size_line, format!("promises {promised} entries, but the file has {found}")));
    }
    Ok(Sparse::new(rows, cols, entries))
}

fn banner(line: &str) -> Parsed<(Layout, Symmetry)> {
    let line = line.to_lowercase();
    let words: Vec<&str> = line.trim_start_matches('%').split_whitespace().collect();
    let ["matrixmarket", "matrix", format, field, symmetry] = words[..] else {
        return Err("expected a banner such as `%%MatrixMarket matrix coordinate real general`".into());
    };
    let layout = match (format, field) {
        ("coordinate", "real" | "double" | "integer" | "unsigned-integer") => Layout::Coordinate,
        ("array", "real" | "double" | "integer" | "unsigned-integer") => Layout::Array,
        ("coordinate", "pattern") => Layout::Pattern,
        _ => return Err(format!("`{format} {field}` is not a real matrix in coordinate or array format")),
    };
    let symmetry = match symmetry {
        "general" => Symmetry::General,
        "symmetric" | "hermitian" => Symmetry::Symmetric,
        "skew-symmetric" => Symmetry::Skew,
        other => return Err(format!("`{other}` is not general, symmetric or skew-symmetric")),
    };
    Ok((layout, symmetry))
}

/// The rows, the columns, and the number of entries that follow.
fn sizes(line: &str, layout: Layout, symmetry: Symmetry) -> Parsed<(usize, usize, u128)> {
    let numbers: Option<Vec<usize>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    let (rows, cols, listed) = match (layout, numbers.as_deref()) {
        (Layout::Array, Some(&[rows, cols])) => (rows, cols, None),
        (Layout::Array, _) => return Err("expected the numbers of rows and columns".into()),
        (_, Some(&[rows, cols, listed])) => (rows, cols, Some(listed as u128)),
        _ => return Err("expected the numbers of rows, columns and entries".into()),
    };
    if rows == 0 || cols == 0 {
        return Err(format!("a {rows} × {cols} matrix is empty"));
    }
    if symmetry != Symmetry::General && rows != cols {
        return Err(format!("a symmetric matrix is square, not {rows} × {cols}"));
    }
    let whole = rows as u128 * cols as u128;
    let in_array = match symmetry {
        Symmetry::General => whole,
        Symmetry::Symmetric => (whole + rows as u128) / 2,
        Symmetry::Skew => (whole - rows as u128) / 2,
    };
    Ok((rows, cols, listed.unwrap_or(in_array)))
}

fn index(word: Option<&str>, axis: &str, size: usize) -> Parsed<usize> {
    let word = word.ok_or_else(|| format!("the {axis} is missing"))?;
    let index = word.parse::<usize>().ok().filter(|index| (1..=size).contains(index));
    index.map(|index| index - 1).ok_or_else(|| format!("the {axis} `{word}` is not from 1 to {size}"))
}

/// Writes the non-zero entries, in coordinate format.
pub fn write_mtx(file: &mut dyn Write, matrix: &Sparse<f64>, comment: Option<&str>) -> std::io::Result<()> {
    let listed = || matrix.entries().iter().filter(|entry| entry.2 != 0.0);
    writeln!(file, "%%MatrixMarket matrix coordinate real general")?;
    comment.iter().try_for_each(|comment| writeln!(file, "% {comment}"))?;
    writeln!(file, "{} {} {}", matrix.rows(), matrix.cols(), listed().count())?;
    listed().try_for_each(|(i, j, value)| writeln!(file, "{} {} {value:e}", i + 1, j + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::Matrix;

    fn dense(kind: &str, body: &str) -> std::result::Result<String, String> {
        let matrix = parse(&format!("%%MatrixMarket matrix {kind}\n{body}"), parse_exact);
        let words = |matrix: Sparse<Rational>| matrix.to_dense().map(Rational::to_string).entries().join(" ");
        matrix.map(words).map_err(|(line, cause)| format!("{line}: {cause}"))
    }

    #[test]
    fn every_layout_is_read_exactly() {
        for (kind, body, entries) in [
            ("coordinate real general", "% note\n\n2 2 3\r\n1 2 0.1\n2\t1 -1e1\n1 2 1\n", "0 11/10 -10 0"),
            ("Coordinate Integer Symmetric", "2 2 2\n1 1 4\n2 1 5", "4 5 5 0"),
            ("coordinate real skew-symmetric", "2 2 1\n2 1 5", "0 -5 5 0"),
            ("coordinate pattern general", "1 3 2\n1 3\n1 1", "1 0 1"),
            ("array real general", "2 3\n1\n2\n3\n4\n5\n6", "1 3 5 2 4 6"),
            ("array real symmetric", "2 2\n1\n2\n3", "1 2 2 3"),
            ("array real skew-symmetric", "3 3\n1\n2\n3", "0 -1 -2 1 0 -3 2 3 0"),
        ] {
            assert_eq!(dense(kind, body).unwrap(), entries, "{kind}");
        }
    }

    #[test]
    fn bad_files_are_refused_with_their_line() {
        for (kind, body, start) in [
            ("coordinate complex general", "1 1 1\n1 1 1 1", "1: `coordinate complex`"),
            ("coordinate real general", "2 2", "2: expected the numbers"),
            ("coordinate real general", "2 2 1\n0 1 1", "3: the row `0`"),
            ("coordinate real general", "2 2 1\n1 3 1", "3: the column `3`"),
            ("coordinate real general", "2 2 1\n1 1", "3: the value is missing"),
            ("coordinate real general", "2 2 1\n1 1 NaN", "3: `NaN`"),
            ("coordinate real general", "2 2 1\n1 1 1 1", "3: `1` is one field too many"),
            ("coordinate real general", "2 2 1\n1 1 1\n2 2 1", "4: more entries"),
            ("coordinate real general", "2 2 99999999999999\n1 1 1", "2: promises"),
            ("coordinate real symmetric", "2 2 2\n1 2 1\n2 1 1", "4: a symmetric file"),
            ("coordinate real symmetric", "2 3 0", "2: a symmetric matrix is square"),
            ("coordinate real skew-symmetric", "2 2 1\n1 1 1", "3: a skew"),
            ("array real general", "0 2", "2: a 0 × 2"),
        ] {
            let message = dense(kind, body).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }

    #[test]
    fn a_written_matrix_reads_back() {
        let mut bytes = Vec::new();
        let matrix = Matrix::new(2, 3, vec![0.1, 0.0, -1e300, 0.0, 5e-324, 1.0 / 3.0]);
        write_mtx(&mut bytes, &Sparse::from_dense(&matrix), None).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert_eq!(parse_mtx_float("written", &text).unwrap().to_dense(), matrix);
    }
}

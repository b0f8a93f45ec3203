//! Writes a matrix in the format that a file's extension names.

use super::draft::{Draft, cannot_write, publish};
use super::mtx::write_mtx;
use super::npy::write_npy;
use super::{check_folder, has_extension, sketch_version};
use crate::numeric::{Matrix, Sparse};
use crate::refusal::Result;
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Where a matrix will be written. It is checked before the work, so that a slip costs no result.
#[derive(Clone, Debug)]
pub struct MatrixOut {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Npy,
    Mtx,
    /// With this separator.
    Text(u8),
}

impl MatrixOut {
    pub fn new(path: &Path) -> Result<Self> {
        let formats = [
            ("npy", Format::Npy),
            ("mtx", Format::Mtx),
            ("csv", Format::Text(b',')),
            ("tsv", Format::Text(b'\t')),
            ("txt", Format::Text(b' ')),
        ];
        let named = formats.into_iter().find(|(extension, _)| has_extension(path, extension));
        let (_, format) = named
            .ok_or_else(|| cannot_write(path, "the extension must be .npy, .mtx, .csv, .tsv or .txt"))?;
        check_folder(path)?;
        Ok(Self { path: path.to_owned(), format })
    }

    /// Every float reads back as it was.
    pub fn write(&self, matrix: &Matrix<f64>) -> Result<()> {
        publish(vec![self.draft(None, matrix)?])
    }

    /// Whether the format leaves out the zeros.
    pub fn is_sparse(&self) -> bool {
        matches!(self.format, Format::Mtx)
    }

    /// No file changes until all are written. Each has the version, if its format's usual readers skip a comment.
    pub fn write_sketches(sketches: &[(&Self, &Sparse<f64>)]) -> Result<()> {
        let draft = |&(out, matrix): &(&Self, &Sparse<f64>)| {
            let has_comments = matches!(out.format, Format::Mtx | Format::Text(b' '));
            let comment = has_comments.then(sketch_version::comment);
            if out.is_sparse() && matrix.entries().iter().all(|entry| entry.2.is_finite()) {
                return Draft::new(&out.path)?.filled(|file| write_mtx(file, matrix, comment.as_deref()));
            }
            out.draft(comment.as_deref(), &matrix.to_dense())
        };
        publish(sketches.iter().map(draft).collect::<Result<_>>()?)
    }

    fn draft(&self, comment: Option<&str>, matrix: &Matrix<f64>) -> Result<Draft> {
        if !matrix.entries().iter().all(|x| x.is_finite()) {
            return Err(cannot_write(&self.path, "an entry is too large for a 64-bit float"));
        }
        Draft::new(&self.path)?.filled(|file| match self.format {
            Format::Npy => write_npy(file, matrix),
            Format::Mtx => write_mtx(file, &Sparse::from_dense(matrix), comment),
            Format::Text(separator) => {
                comment.iter().try_for_each(|comment| writeln!(file, "# {comment}"))?;
                write_text(file, matrix, separator)
            }
        })
    }
}

/// Spelling the floats is most of the work, so several threads share it.
fn write_text(file: &mut dyn Write, matrix: &Matrix<f64>, separator: u8) -> std::io::Result<()> {
    const ENTRIES_IN_A_PART: usize = 1 << 13;
    const PARTS_AT_A_TIME: usize = 32;
    let cols = matrix.cols().max(1);
    let part = ENTRIES_IN_A_PART.next_multiple_of(cols);
    let mut texts = vec![Vec::new(); PARTS_AT_A_TIME];
    for batch in matrix.entries().chunks(part * PARTS_AT_A_TIME) {
        texts.iter_mut().for_each(Vec::clear);
        texts.par_iter_mut().zip(batch.par_chunks(part)).for_each(|(text, rows)| {
            rows.chunks(cols).for_each(|row| spell_row(text, row, separator));
        });
        texts.iter().try_for_each(|text| file.write_all(text))?;
    }
    Ok(())
}

fn spell_row(text: &mut Vec<u8>, row: &[f64], separator: u8) {
    let mut digits = zmij::Buffer::new();
    for (col, &x) in row.iter().enumerate() {
        text.extend_from_slice(if x == 0.0 { b"0" } else { digits.format_finite(x).as_bytes() });
        text.push(if col + 1 < row.len() { separator } else { b'\n' });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::{EntryLimit, MatrixFile};
    use crate::numeric::to_float;

    #[test]
    fn every_format_reads_back_in_both_modes() {
        let folder = tempfile::tempdir().unwrap();
        let entries = [0.1, 0.0, -1e300, 1.234, 2.5e-7, 1.0 / 3.0];
        for (rows, cols) in [1, 2, 6].into_iter().flat_map(|rows| (1..=6).map(move |cols| (rows, cols))) {
            let matrix = Matrix::from_fn(rows, cols, |i, j| entries[(i + j) % 6]);
            for name in ["m.npy", "m.MTX", "m.csv", "m.tsv", "m.txt"] {
                let path = folder.path().join(name);
                let as_sketch = |out: &MatrixOut, matrix: &Matrix<f64>| {
                    MatrixOut::write_sketches(&[(out, &Sparse::from_dense(matrix))])
                };
                for write in [MatrixOut::write, as_sketch] {
                    write(&MatrixOut::new(&path).unwrap(), &matrix).unwrap();
                    let file = || MatrixFile::open(&path).unwrap();
                    assert_eq!(file().into_floats().unwrap().into_dense().unwrap(), matrix, "{name}");
                    assert_eq!(file().into_exact(EntryLimit(999)).unwrap().map(to_float), matrix, "{name}");
                }
            }
        }
    }

    #[test]
    fn a_table_of_many_parts_keeps_its_order() {
        let (mut text, matrix) = (Vec::new(), Matrix::from_fn(40_000, 7, |i, j| (i * 7 + j) as f64 / 4.0));
        write_text(&mut text, &matrix, b',').unwrap();
        let file = MatrixFile::open(crate::io::Input::bytes("text", text)).unwrap();
        assert!(file.into_floats().unwrap().into_dense().unwrap() == matrix);
    }

    #[test]
    fn a_pair_changes_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let [left, right] =
            ["left.csv", "right.csv"].map(|name| MatrixOut::new(&folder.path().join(name)).unwrap());
        let write = |x: f64, y: f64| {
            MatrixOut::write_sketches(&[
                (&left, &Sparse::new(1, 1, vec![(0, 0, x)])),
                (&right, &Sparse::new(1, 1, vec![(0, 0, y)])),
            ])
        };
        assert!(write(1.0, 2.0).is_ok() && write(3.0, f64::NAN).is_err());
        assert_eq!(
            [&left, &right].map(|out| std::fs::read_to_string(&out.path).unwrap()),
            ["1.0\n", "2.0\n"]
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_bad_destination_is_refused_at_once() {
        for (path, cause) in [("m.xlsx", "extension"), ("m", "extension"), ("no/such/m.csv", "folder")] {
            assert!(MatrixOut::new(Path::new(path)).unwrap_err().to_string().contains(cause));
        }
    }
}

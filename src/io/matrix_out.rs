//! Writes a matrix in the format that a file's extension names.

use super::{check_folder, has_extension, sketch_version, write_mtx, write_npy, write_whole};
use crate::numeric::Matrix;
use crate::refusal::{Refusal, Result};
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
    Text(&'static str),
}

impl MatrixOut {
    pub fn new(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| Refusal::input(format!("cannot write {}: {cause}", path.display()));
        let formats = [
            ("npy", Format::Npy),
            ("mtx", Format::Mtx),
            ("csv", Format::Text(",")),
            ("tsv", Format::Text("\t")),
            ("txt", Format::Text(" ")),
        ];
        let named = formats.into_iter().find(|(extension, _)| has_extension(path, extension));
        let (_, format) =
            named.ok_or_else(|| refuse("the extension must be .npy, .mtx, .csv, .tsv or .txt"))?;
        check_folder(path)?;
        Ok(Self { path: path.to_owned(), format })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every float reads back as it was.
    pub fn write(&self, matrix: &Matrix<f64>) -> Result<()> {
        self.write_below(None, matrix)
    }

    /// With the version, in the formats whose usual readers skip a comment.
    pub fn write_sketch(&self, matrix: &Matrix<f64>) -> Result<()> {
        let has_comments = matches!(self.format, Format::Mtx | Format::Text(" "));
        self.write_below(has_comments.then(sketch_version::comment).as_deref(), matrix)
    }

    fn write_below(&self, comment: Option<&str>, matrix: &Matrix<f64>) -> Result<()> {
        if !matrix.entries().iter().all(|x| x.is_finite()) {
            return Err(Refusal::input(format!(
                "cannot write {}: an entry is too large for a 64-bit float",
                self.path.display()
            )));
        }
        match self.format {
            Format::Npy => write_npy(&self.path, matrix),
            Format::Mtx => write_mtx(&self.path, matrix, comment),
            Format::Text(separator) => write_whole(&self.path, |file| {
                comment.iter().try_for_each(|comment| writeln!(file, "# {comment}"))?;
                let spelt = |x: &f64| if *x == 0.0 { "0".into() } else { format!("{x:?}") };
                let line = |i| matrix.row(i).iter().map(spelt).collect::<Vec<String>>().join(separator);
                (0..matrix.rows()).try_for_each(|i| writeln!(file, "{}", line(i)))
            }),
        }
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
                for write in [MatrixOut::write, MatrixOut::write_sketch] {
                    write(&MatrixOut::new(&path).unwrap(), &matrix).unwrap();
                    let file = || MatrixFile::open(&path).unwrap();
                    assert_eq!(file().into_floats().unwrap().into_dense().unwrap(), matrix, "{name}");
                    assert_eq!(file().into_exact(EntryLimit(999)).unwrap().map(to_float), matrix, "{name}");
                }
            }
        }
    }

    #[test]
    fn a_bad_destination_is_refused_at_once() {
        for (path, cause) in [("m.xlsx", "extension"), ("m", "extension"), ("no/such/m.csv", "folder")] {
            assert!(MatrixOut::new(Path::new(path)).unwrap_err().to_string().contains(cause));
        }
    }
}

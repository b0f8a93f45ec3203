//! Which format an input is in. Its first bytes decide, whatever it is called.

use super::sparse_npz::SparseArrays;
use super::table::TextTable;
use super::unpack::npz_arrays;
use super::{Input, Npy, has_extension, mtx, parse_mtx_exact, parse_mtx_float};
use crate::numeric::{Rational, Sparse};
use crate::refusal::{Remark, Result};
use std::path::Path;

/// Formats that are not read, by their first bytes, and the way round.
const FOREIGN: [(&[u8], &str, &str); 14] = [
    (b"\xd0\xcf\x11\xe0", "a workbook", "save the sheet as CSV"),
    (b"PAR1\x15", "a Parquet file", SAVE),
    (b"ARROW1\0", "an Arrow or Feather file", SAVE),
    (b"\x89HDF", "an HDF5 file", SAVE),
    (b"MATLAB 5.0 MAT-file", "a MATLAB .mat file", SAVE),
    (b"MATLAB 7.3 MAT-file", "a MATLAB .mat file", SAVE),
    (b"SQLite format 3\0", "an SQLite database", SAVE),
    (b"X\n\0\0\0", "an R .rds file", SAVE),
    (b"\x80\x04\x95", "a Python pickle", SAVE),
    (b"\x80\x05\x95", "a Python pickle", SAVE),
    (b"BZh91AY", "a bzip2 file", UNPACK),
    (b"\xfd7zXZ", "an xz file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
];
const SAVE: &str = "save it as CSV or .npy";
const UNPACK: &str = "unpack it, or compress it with gzip";

/// How the bytes are packaged.
pub enum Container {
    Npy(Npy),
    Npz(Vec<(String, Input)>),
    Text(String),
}

impl Container {
    pub fn open(input: &Input) -> Result<Self> {
        let start = input.first_bytes(TAR_MARK.0 + TAR_MARK.1.len())?;
        let foreign = |what: &str, help: &str| {
            Err(input.refusal(format!("it is {what}, not a text file, and is not read")).with_help(help))
        };
        if let Some((_, what, help)) = FOREIGN.iter().find(|(magic, ..)| start.starts_with(magic)) {
            foreign(what, help)
        } else if start.get(TAR_MARK.0..) == Some(TAR_MARK.1) && start.contains(&0) {
            foreign("a tar archive", "unpack it")
        } else if start.starts_with(b"PK\x03\x04") {
            npz_arrays(input).map(Self::Npz)
        } else if start.starts_with(b"\x93NUMPY") || has_extension(Path::new(input.name()), "npy") {
            Npy::open(input).map(Self::Npy)
        } else {
            input.read_text().map(Self::Text)
        }
    }
}

/// Where a tar archive names its format. Matrix collections come as `.tar.gz`.
const TAR_MARK: (usize, &[u8]) = (257, b"ustar");

/// One array or table.
pub enum Content {
    Npy(Npy),
    Sparse(SparseFile),
    Text(TextTable),
}

pub enum SparseFile {
    Mtx { input: Input, text: String },
    Npz(SparseArrays),
}

impl Content {
    pub fn open(input: &Input) -> Result<Self> {
        Self::of(input, Container::open(input)?)
    }

    pub fn of(input: &Input, container: Container) -> Result<Self> {
        match container {
            Container::Npy(npy) => Ok(Self::Npy(npy)),
            Container::Npz(arrays) if SparseArrays::are(&arrays) => {
                Ok(Self::Sparse(SparseFile::Npz(SparseArrays { input: input.clone(), arrays })))
            }
            Container::Npz(arrays) => only_array(input, &arrays).map(Self::Npy),
            Container::Text(text)
                if mtx::has_banner(&text) || has_extension(Path::new(input.name()), "mtx") =>
            {
                Ok(Self::Sparse(SparseFile::Mtx { input: input.clone(), text }))
            }
            Container::Text(text) => TextTable::new(input, text).map(Self::Text),
        }
    }

    /// A remark for each kind of thing in the file that is left out of its numbers.
    pub fn omissions(&self) -> Vec<Remark> {
        match self {
            Self::Npy(npy) => npy.omission().into_iter().collect(),
            Self::Sparse(_) => Vec::new(),
            Self::Text(table) => table.omissions(),
        }
    }

    /// The text, if the format is one of text.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Sparse(SparseFile::Mtx { text, .. }) => Some(text),
            Self::Text(table) => Some(table.text()),
            _ => None,
        }
    }
}

fn only_array(input: &Input, arrays: &[(String, Input)]) -> Result<Npy> {
    if let [(_, array)] = arrays {
        return Npy::open(array);
    }
    let names: Vec<&str> = arrays.iter().take(10).map(|(name, _)| name.as_str()).collect();
    let reason = format!("it holds {} arrays ({}), and one is needed", arrays.len(), names.join(", "));
    Err(input.refusal(reason).with_help("save that one with `numpy.save`"))
}

impl SparseFile {
    pub fn exact(&self) -> Result<Sparse<Rational>> {
        match self {
            Self::Mtx { input, text } => parse_mtx_exact(input.name(), text),
            Self::Npz(arrays) => arrays.read(|npy| Ok(npy.read_exact_rows(0..npy.rows())?.into_entries())),
        }
    }

    pub fn floats(&self) -> Result<Sparse<f64>> {
        match self {
            Self::Mtx { input, text } => parse_mtx_float(input.name(), text),
            Self::Npz(arrays) => arrays.read(Npy::read_all),
        }
    }
}

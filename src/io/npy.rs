//! NumPy's `.npy` files, read a block of rows at a time.
//!
//! `npyz` parses the header. The entries are decoded here, in bulk, since its reader takes them singly.

use super::input::Reader;
use super::{Input, write_whole};
use crate::numeric::{Matrix, Rational};
use crate::refusal::Result;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriterBuilder};
use std::fmt::Display;
use std::io::SeekFrom;
use std::ops::Range;
use std::path::Path;

/// Entries read at a time: few enough to stay in the cache until they are decoded and checked.
const CHUNK_ENTRIES: usize = 1 << 14;

/// A checked header. The entries stay in the file, and several threads may read them at once.
///
/// A *row* is a slice along the first axis, flattened: a 1-D array is a column, and a row of a 3-D
/// array is a whole matrix.
#[derive(Clone, Debug)]
pub struct Npy {
    input: Input,
    shape: Vec<usize>,
    kind: Kind,
    width: usize,
    big_endian: bool,
    by_columns: bool,
    start: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Float,
    Signed,
    Unsigned,
}

impl Npy {
    /// Whether the input starts as a `.npy` file does, or is named like one.
    pub fn is_in(input: &Input) -> Result<bool> {
        Ok(super::has_extension(Path::new(input.name()), "npy") || input.starts_with(b"\x93NUMPY")?)
    }

    /// Accepts 1 to 3 non-empty axes of booleans, integers or floats of up to 64 bits.
    pub fn open(input: impl Into<Input>) -> Result<Self> {
        let input = input.into();
        let refuse = |cause: &dyn Display| input.unreadable(cause);
        let mut file = input.reader()?;
        let header = NpyHeader::from_reader(&mut file)
            .map_err(|cause| refuse(&format_args!("not a readable .npy file: {cause}")))?;
        let (kind, width, big_endian) = element(&header.dtype()).ok_or_else(|| {
            let dtype = header.dtype().descr();
            refuse(&format_args!("the dtype {dtype} is not a real number of up to 64 bits"))
        })?;
        let shape = header.shape();
        if !(1..=3).contains(&shape.len()) || shape.contains(&0) {
            return Err(refuse(&format_args!("the shape is {shape:?}; expected 1 to 3 axes, none empty")));
        }
        let start = file.stream_position().map_err(|cause| refuse(&cause))?;
        let held = file.seek(SeekFrom::End(0)).map_err(|cause| refuse(&cause))?.saturating_sub(start);
        let needed = shape.iter().try_fold(width as u64, |bytes, &length| bytes.checked_mul(length));
        if needed.is_none_or(|needed| needed > held || usize::try_from(needed).is_err()) {
            return Err(refuse(&format_args!("cut short: {held} bytes are too few for the shape {shape:?}")));
        }
        let shape = shape.iter().map(|&length| length as usize).collect();
        let by_columns = header.order() == Order::Fortran;
        Ok(Self { input: input.clone(), shape, kind, width, big_endian, by_columns, start })
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn rows(&self) -> usize {
        self.shape[0]
    }

    /// The entries in one row.
    pub fn cols(&self) -> usize {
        self.shape[1..].iter().product()
    }

    /// Whether the file is in Fortran order, so that each block of rows costs a read for each column.
    pub fn by_columns(&self) -> bool {
        self.by_columns
    }

    /// Whether `read_rows` may round. It does so only to integers past 2^53, which need 64 bits.
    pub fn may_round(&self) -> bool {
        self.kind != Kind::Float && self.width == 8
    }

    /// Fills `block` with these rows, one after another. NaN and the infinities are refused.
    pub fn read_rows(&self, rows: Range<usize>, block: &mut Vec<f64>) -> Result<()> {
        let is_native =
            (self.kind, self.width) == (Kind::Float, 8) && self.big_endian == cfg!(target_endian = "big");
        let (mut bytes, mut not_finite) = (Vec::new(), 0);
        self.gather(rows.clone(), block, |file, part| {
            if is_native {
                file.read_exact(bytemuck::cast_slice_mut(part))?;
            } else {
                self.read_little_endian(file, part.len(), &mut bytes)?;
                self.decode_floats(&bytes, part);
            }
            // x · 0 is ±0 for a finite x and NaN otherwise. Unlike a search, this is vectorised.
            not_finite |= part.iter().fold(0, |bits, x| bits | (x * 0.0).to_bits()) << 1;
            Ok(())
        })?;
        if not_finite == 0 {
            return Ok(());
        }
        let at = block.iter().position(|x| !x.is_finite()).unwrap_or(0);
        let (row, col) = (rows.start + at / self.cols() + 1, at % self.cols());
        let place = match self.shape[..] {
            [_, _, cols] => format!("matrix {row}, row {}, column {}", col / cols + 1, col % cols + 1),
            _ => format!("row {row}, column {}", col + 1),
        };
        Err(self.input.refusal(format!("{place}: {} is not a finite number", block[at])))
    }

    /// These rows without any rounding. A float is the binary fraction that it stores.
    pub fn read_exact_rows(&self, rows: Range<usize>) -> Result<Matrix<Rational>> {
        let mut entries = Vec::new();
        if self.may_round() {
            let mut bytes = Vec::new();
            self.gather(rows.clone(), &mut entries, |file, part| {
                self.read_little_endian(file, part.len(), &mut bytes)?;
                match self.kind {
                    Kind::Signed => decode(&bytes, part, |word| i64::from_le_bytes(word).into()),
                    _ => decode(&bytes, part, |word| u64::from_le_bytes(word).into()),
                }
                Ok(())
            })?;
        } else {
            let mut floats = Vec::new();
            self.read_rows(rows.clone(), &mut floats)?;
            entries.extend(floats.into_iter().filter_map(|x| Rational::try_from(x).ok()));
        }
        Ok(Matrix::new(rows.len(), self.cols(), entries))
    }

    /// `fill` reads a few consecutive entries from where the file stands.
    fn gather<T: Clone + Default>(
        &self,
        rows: Range<usize>,
        block: &mut Vec<T>,
        mut fill: impl FnMut(&mut dyn Reader, &mut [T]) -> std::io::Result<()>,
    ) -> Result<()> {
        let cols = self.cols();
        block.resize(rows.len() * cols, T::default());
        let mut file = self.input.reader()?;
        let mut read = || -> std::io::Result<()> {
            let mut read_run = |first: usize, run: &mut [T]| -> std::io::Result<()> {
                file.seek(SeekFrom::Start(self.start + (first * self.width) as u64))?;
                run.chunks_mut(CHUNK_ENTRIES).try_for_each(|part| fill(&mut *file, part))
            };
            if !self.by_columns {
                return read_run(rows.start * cols, block);
            }
            let last = self.shape.get(2).copied().unwrap_or(1);
            let mut column = vec![T::default(); rows.len()];
            for col in 0..cols {
                let stored_col = col / last + col % last * (cols / last);
                read_run(stored_col * self.rows() + rows.start, &mut column)?;
                for (row, entry) in block.chunks_exact_mut(cols).zip(&mut column) {
                    std::mem::swap(&mut row[col], entry);
                }
            }
            Ok(())
        };
        read().map_err(|cause| self.input.unreadable(cause))
    }

    fn read_little_endian(
        &self,
        file: &mut dyn Reader,
        entries: usize,
        bytes: &mut Vec<u8>,
    ) -> std::io::Result<()> {
        bytes.resize(entries * self.width, 0);
        file.read_exact(bytes)?;
        if self.big_endian {
            bytes.chunks_exact_mut(self.width).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    fn decode_floats(&self, bytes: &[u8], out: &mut [f64]) {
        match (self.kind, self.width) {
            (Kind::Float, 2) => decode(bytes, out, |word| half_to_float(u16::from_le_bytes(word))),
            (Kind::Float, 4) => decode(bytes, out, |word| f32::from_le_bytes(word).into()),
            (Kind::Float, _) => decode(bytes, out, f64::from_le_bytes),
            (Kind::Signed, 1) => decode(bytes, out, |word| i8::from_le_bytes(word).into()),
            (Kind::Signed, 2) => decode(bytes, out, |word| i16::from_le_bytes(word).into()),
            (Kind::Signed, 4) => decode(bytes, out, |word| i32::from_le_bytes(word).into()),
            (Kind::Signed, _) => decode(bytes, out, |word| i64::from_le_bytes(word) as f64),
            (Kind::Unsigned, 1) => decode(bytes, out, |word| u8::from_le_bytes(word).into()),
            (Kind::Unsigned, 2) => decode(bytes, out, |word| u16::from_le_bytes(word).into()),
            (Kind::Unsigned, 4) => decode(bytes, out, |word| u32::from_le_bytes(word).into()),
            (Kind::Unsigned, _) => decode(bytes, out, |word| u64::from_le_bytes(word) as f64),
        }
    }
}

/// The kind, the width in bytes, and whether it is big-endian.
fn element(dtype: &DType) -> Option<(Kind, usize, bool)> {
    let DType::Plain(plain) = dtype else { return None };
    let width = plain.num_bytes()?;
    let kind = match (plain.type_char(), width) {
        (TypeChar::Float, 2 | 4 | 8) => Kind::Float,
        (TypeChar::Int, 1 | 2 | 4 | 8) => Kind::Signed,
        (TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Bool, 1) => Kind::Unsigned,
        _ => return None,
    };
    Some((kind, width, plain.endianness() == Endianness::Big))
}

fn decode<T, const WIDTH: usize>(bytes: &[u8], out: &mut [T], entry: impl Fn([u8; WIDTH]) -> T) {
    out.iter_mut().zip(bytes.as_chunks().0).for_each(|(out, word)| *out = entry(*word));
}

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
fn half_to_float(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let size = match i32::from(bits >> 10 & 0x1f) {
        0 => fraction / f64::from(1 << 24),
        0x1f if fraction == 0.0 => f64::INFINITY,
        0x1f => f64::NAN,
        exponent => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Writes a 2-D array of 64-bit floats.
pub fn write_npy(path: &Path, matrix: &Matrix<f64>) -> Result<()> {
    write_whole(path, |file| {
        let shape = [matrix.rows() as u64, matrix.cols() as u64];
        let mut writer = npyz::WriteOptions::new().default_dtype().shape(&shape).writer(file).begin_nd()?;
        writer.extend(matrix.entries().iter().copied())?;
        writer.finish()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempfile::NamedTempFile;

    fn saved(dtype: &str, fortran: bool, shape: &str, bytes: &[u8]) -> NamedTempFile {
        let order = if fortran { "True" } else { "False" };
        let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
        let length = (header.len() as u16).to_le_bytes();
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), bytes].concat())
            .unwrap();
        file
    }

    fn floats(file: &NamedTempFile, rows: Range<usize>) -> Result<Vec<f64>> {
        let mut block = vec![7.0; 3];
        Npy::open(file.path())?.read_rows(rows, &mut block).map(|()| block)
    }

    #[test]
    fn every_dtype_is_read_in_both_byte_orders() {
        for (dtype, bytes, value) in [
            ("b1", vec![1], 1.0),
            ("u1", vec![200], 200.0),
            ("i1", vec![255], -1.0),
            ("u2", 60_000u16.to_le_bytes().to_vec(), 60_000.0),
            ("i2", (-300i16).to_le_bytes().to_vec(), -300.0),
            ("u4", 4_000_000_000u32.to_le_bytes().to_vec(), 4e9),
            ("i4", (-70_000i32).to_le_bytes().to_vec(), -70_000.0),
            ("u8", (1u64 << 63).to_le_bytes().to_vec(), 2f64.powi(63)),
            ("i8", (-5i64).to_le_bytes().to_vec(), -5.0),
            ("f2", 0xc100u16.to_le_bytes().to_vec(), -2.5),
            ("f2", 0x7bffu16.to_le_bytes().to_vec(), 65504.0),
            ("f2", 1u16.to_le_bytes().to_vec(), 2f64.powi(-24)),
            ("f4", 0.1f32.to_le_bytes().to_vec(), f64::from(0.1f32)),
            ("f8", 0.1f64.to_le_bytes().to_vec(), 0.1),
        ] {
            for (order, bytes) in [('<', bytes.clone()), ('>', bytes.into_iter().rev().collect())] {
                let file = saved(&format!("{order}{dtype}"), false, "1,", &bytes);
                assert_eq!(floats(&file, 0..1).unwrap(), [value], "{order}{dtype}");
                let exact = Npy::open(file.path()).unwrap().read_exact_rows(0..1).unwrap();
                assert_eq!(exact[(0, 0)], value);
            }
        }
    }

    #[test]
    fn fortran_order_gives_the_same_rows() {
        let by_rows: Vec<u8> = (0..24).collect();
        let stack: Vec<u8> = (0..24).map(|at| at % 4 * 6 + at / 4 % 2 * 3 + at / 8).collect();
        let table: Vec<u8> = (0..24).map(|at| at % 4 * 6 + at / 4).collect();
        for (shape, by_columns) in [("4, 2, 3", stack), ("4, 6", table)] {
            let expected: Vec<f64> = (6..18).map(f64::from).collect();
            assert_eq!(floats(&saved("|u1", false, shape, &by_rows), 1..3).unwrap(), expected);
            assert_eq!(floats(&saved("|u1", true, shape, &by_columns), 1..3).unwrap(), expected);
        }
    }

    #[test]
    fn large_integers_stay_exact() {
        let file = saved("<i8", false, "1, 1", &(i64::MAX - 1).to_le_bytes());
        assert_eq!(Npy::open(file.path()).unwrap().read_exact_rows(0..1).unwrap()[(0, 0)], i64::MAX - 1);
    }

    #[test]
    fn a_written_matrix_reads_back_across_chunks() {
        let (file, matrix) =
            (NamedTempFile::new().unwrap(), Matrix::from_fn(3000, 7, |i, j| (i * 7 + j) as f64));
        write_npy(file.path(), &matrix).unwrap();
        assert_eq!(floats(&file, 5..3000).unwrap(), matrix.entries()[35..]);
    }

    #[test]
    fn bad_files_are_refused_with_their_cause() {
        let with_nan = [1.0, 2.0, 3.0, f64::NAN].map(f64::to_le_bytes).concat();
        for (file, cause) in [
            (saved("<f8", false, "2, 2", &with_nan), "row 2, column 2: NaN"),
            (saved("<f8", false, "2, 1, 2", &with_nan), "matrix 2, row 1, column 2"),
            (saved("<f8", false, "2, 3", &with_nan), "cut short"),
            (saved("<f8", false, "4294967296, 4294967296, 4", &with_nan), "cut short"),
            (saved("<c16", false, "2,", &with_nan), "dtype"),
            (saved("<f8", false, "2, 0", &[]), "empty"),
            (saved("<f8", false, "", &with_nan), "axes"),
            (NamedTempFile::new().unwrap(), "not a readable .npy"),
        ] {
            let message = floats(&file, 0..2).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}

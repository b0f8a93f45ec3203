//! NumPy's `.npy` files, read a block of rows at a time.
//!
//! The entries are decoded here, in bulk, since the reader in `npyz` takes them singly.

use super::Input;
use super::input::Reader;
use super::npy_header::{Element, Header};
use crate::numeric::wide::all_finite;
use crate::numeric::{Matrix, Rational};
use crate::refusal::{Remark, Result};
use npyz::WriterBuilder;
use std::io::{SeekFrom, Write};
use std::ops::Range;

/// Entries read at a time: few enough to stay in the cache until they are decoded and checked.
const CHUNK_ENTRIES: usize = 1 << 14;

/// A checked header. The entries stay in the file, and several threads may read them at once.
///
/// A *row* is a slice along the first axis, flattened: a 1-D array is a column, and a row of a 3-D
/// array is a whole matrix.
#[derive(Clone, Debug)]
pub struct Npy {
    input: Input,
    header: Header,
}

impl Npy {
    /// Accepts 1 to 3 axes, none empty.
    pub fn open(input: &Input) -> Result<Self> {
        Self::open_any(input)?.without_empty_axes()
    }

    /// Accepts one axis more, as an instance may hold an array of matrices.
    pub(super) fn open_instances(input: &Input) -> Result<Self> {
        Self::with_axes(input, 4)?.without_empty_axes()
    }

    fn without_empty_axes(self) -> Result<Self> {
        if self.shape().contains(&0) {
            return Err(self
                .input
                .refusal(format!("the shape is {:?}, so the array is empty", self.shape())));
        }
        Ok(self)
    }

    /// Accepts empty axes too.
    pub(super) fn open_any(input: &Input) -> Result<Self> {
        Self::with_axes(input, 3)
    }

    fn with_axes(input: &Input, most: usize) -> Result<Self> {
        let header = Header::read(input)?;
        if !(1..=most).contains(&header.shape.len()) {
            return Err(input.refusal(format!("the shape is {:?}; expected 1 to {most} axes", header.shape)));
        }
        Ok(Self { input: input.clone(), header })
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Says so if the file goes on after the array, as it does when two were saved to it.
    pub fn omission(&self) -> Option<Remark> {
        let reason = format!("the {} bytes after the array are left out", self.header.trailing);
        (self.header.trailing > 0).then(|| Remark::new(reason).at(self.input.place()))
    }

    /// The same 3-D array with each matrix in one piece. One in Fortran order is rearranged in memory for that.
    pub(super) fn in_row_order(self) -> Result<Self> {
        let (&[count, rows, cols], true) = (self.shape(), self.header.by_columns) else { return Ok(self) };
        let (stored, width) = (self.input.read_bytes()?, self.header.width);
        let entry = |at: usize| {
            let place = (at % cols * rows + at / cols % rows) * count + at / (rows * cols);
            stored.get(self.header.start as usize + place * width..)?.get(..width)
        };
        let mut bytes = stored.get(..self.header.start as usize).unwrap_or_default().to_vec();
        (0..count * rows * cols).map_while(entry).for_each(|entry| bytes.extend_from_slice(entry));
        Ok(Self {
            input: Input::bytes(self.input.name(), bytes),
            header: Header { by_columns: false, ..self.header.clone() },
        })
    }

    /// One matrix of a 3-D array that is in row order.
    pub(super) fn slice(&self, index: usize) -> Self {
        let start = self.header.start + (index * self.cols() * self.header.width) as u64;
        let header = Header { shape: self.shape()[1..].to_vec(), start, trailing: 0, ..self.header.clone() };
        Self { input: self.input.renamed(format!("{}: matrix {}", self.input, index + 1)), header }
    }

    pub fn read_all(&self) -> Result<Vec<f64>> {
        let mut entries = Vec::new();
        self.read_rows(0..self.rows(), &mut entries).map(|()| entries)
    }

    pub fn shape(&self) -> &[usize] {
        &self.header.shape
    }

    pub fn rows(&self) -> usize {
        self.header.shape[0]
    }

    /// The entries in one row.
    pub fn cols(&self) -> usize {
        self.header.shape[1..].iter().product()
    }

    /// Whether the file is in Fortran order, so that each block of rows costs a read for each column.
    pub fn by_columns(&self) -> bool {
        self.header.by_columns
    }

    /// Whether `read_rows` may round. It does so only to integers past 2^53, which need 64 bits.
    pub fn may_round(&self) -> bool {
        self.header.element != Element::Float && self.header.width == 8
    }

    /// Fills `block` with these rows, one after another. NaN and the infinities are refused.
    pub fn read_rows(&self, rows: Range<usize>, block: &mut Vec<f64>) -> Result<()> {
        let mut is_finite = true;
        self.read_parts(rows.clone(), block, |part| is_finite &= all_finite(part))?;
        if is_finite {
            return Ok(());
        }
        let at = block.iter().position(|x| !x.is_finite()).unwrap_or(0);
        let (row, col) = (rows.start + at / self.cols() + 1, at % self.cols());
        let place = match self.header.shape[..] {
            [_, _, cols] => format!("matrix {row}, row {}, column {}", col / cols + 1, col % cols + 1),
            _ => format!("row {row}, column {}", col + 1),
        };
        Err(self.input.refusal(format!("{place}: {} is not a finite number", block[at])))
    }

    /// The same, for a caller that finds NaN and the infinities by itself.
    pub fn read_rows_unchecked(&self, rows: Range<usize>, block: &mut Vec<f64>) -> Result<()> {
        self.read_parts(rows, block, |_| ())
    }

    /// `inspect` sees each part while it is still in the cache.
    fn read_parts(
        &self,
        rows: Range<usize>,
        block: &mut Vec<f64>,
        mut inspect: impl FnMut(&[f64]),
    ) -> Result<()> {
        let is_native = (self.header.element, self.header.width) == (Element::Float, 8)
            && self.header.big_endian == cfg!(target_endian = "big");
        let mut bytes = Vec::new();
        self.gather(rows, block, |file, part| {
            if is_native {
                file.read_exact(bytemuck::cast_slice_mut(part))?;
            } else {
                self.read_little_endian(file, part.len(), &mut bytes)?;
                self.decode_floats(&bytes, part);
            }
            inspect(part);
            Ok(())
        })
    }

    /// These rows without any rounding. A float is the binary fraction that it stores.
    pub fn read_exact_rows(&self, rows: Range<usize>) -> Result<Matrix<Rational>> {
        let mut entries = Vec::new();
        if self.may_round() {
            let mut bytes = Vec::new();
            self.gather(rows.clone(), &mut entries, |file, part| {
                self.read_little_endian(file, part.len(), &mut bytes)?;
                match self.header.element {
                    Element::Signed => decode(&bytes, part, |word| i64::from_le_bytes(word).into()),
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
        if block.is_empty() {
            return Ok(());
        }
        let mut file = self.input.reader()?;
        let mut read = || -> std::io::Result<()> {
            let mut read_run = |first: usize, run: &mut [T]| -> std::io::Result<()> {
                file.seek(SeekFrom::Start(self.header.start + (first * self.header.width) as u64))?;
                run.chunks_mut(CHUNK_ENTRIES).try_for_each(|part| fill(&mut *file, part))
            };
            if !self.header.by_columns {
                return read_run(rows.start * cols, block);
            }
            let mut column = vec![T::default(); rows.len()];
            for col in 0..cols {
                // The same indices, read in the opposite order.
                let axes = self.header.shape[1..].iter().rev();
                let (stored_col, _) =
                    axes.fold((0, col), |(stored, rest), size| (stored * size + rest % size, rest / size));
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
        bytes.resize(entries * self.header.width, 0);
        file.read_exact(bytes)?;
        if self.header.big_endian {
            bytes.chunks_exact_mut(self.header.width).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    fn decode_floats(&self, bytes: &[u8], out: &mut [f64]) {
        match (self.header.element, self.header.width) {
            (Element::Float, 2) => decode(bytes, out, |word| half_to_float(u16::from_le_bytes(word))),
            (Element::Float, 4) => decode(bytes, out, |word| f32::from_le_bytes(word).into()),
            (Element::Float, _) => decode(bytes, out, f64::from_le_bytes),
            (Element::Signed, 1) => decode(bytes, out, |word| i8::from_le_bytes(word).into()),
            (Element::Signed, 2) => decode(bytes, out, |word| i16::from_le_bytes(word).into()),
            (Element::Signed, 4) => decode(bytes, out, |word| i32::from_le_bytes(word).into()),
            (Element::Signed, _) => decode(bytes, out, |word| i64::from_le_bytes(word) as f64),
            (Element::Boolean, _) => decode(bytes, out, |[byte]| u8::from(byte != 0).into()),
            (Element::Unsigned, 1) => decode(bytes, out, |word| u8::from_le_bytes(word).into()),
            (Element::Unsigned, 2) => decode(bytes, out, |word| u16::from_le_bytes(word).into()),
            (Element::Unsigned, 4) => decode(bytes, out, |word| u32::from_le_bytes(word).into()),
            (Element::Unsigned, _) => decode(bytes, out, |word| u64::from_le_bytes(word) as f64),
        }
    }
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
pub fn write_npy(file: &mut dyn Write, matrix: &Matrix<f64>) -> std::io::Result<()> {
    let shape = [matrix.rows() as u64, matrix.cols() as u64];
    let mut writer = npyz::WriteOptions::new().default_dtype().shape(&shape).writer(file).begin_nd()?;
    writer.extend(matrix.entries().iter().copied())?;
    writer.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(dtype: &str, fortran: bool, shape: &str, bytes: &[u8]) -> Input {
        Input::bytes("array", crate::io::testing::npy_of(dtype, fortran, shape, bytes))
    }

    fn floats(file: &Input, rows: Range<usize>) -> Result<Vec<f64>> {
        let mut block = vec![7.0; 3];
        Npy::open(file)?.read_rows(rows, &mut block).map(|()| block)
    }

    #[test]
    fn every_dtype_is_read_in_both_byte_orders() {
        for (dtype, bytes, value) in [
            ("b1", vec![255], 1.0),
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
                let exact = Npy::open(&file).unwrap().read_exact_rows(0..1).unwrap();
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
        assert_eq!(Npy::open(&file).unwrap().read_exact_rows(0..1).unwrap()[(0, 0)], i64::MAX - 1);
    }

    #[test]
    fn a_written_matrix_reads_back_across_chunks() {
        let (mut bytes, matrix) = (Vec::new(), Matrix::from_fn(3000, 7, |i, j| (i * 7 + j) as f64));
        write_npy(&mut bytes, &matrix).unwrap();
        let file = Input::bytes("written", bytes);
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
            (Input::text("empty", ""), "not a readable .npy"),
        ] {
            let message = floats(&file, 0..2).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}

//! The arrays that `scipy.sparse.save_npz` writes.

use super::{Input, Npy};
use crate::numeric::{Ring, Sparse};
use crate::refusal::{Refusal, Result};

/// Indices are read as floats, which hold every whole number up to here.
const LARGEST_INDEX: f64 = (1u64 << 53) as f64;

pub struct SparseArrays {
    pub input: Input,
    pub arrays: Vec<(String, Input)>,
}

/// For each stored number, its row and column, or `None` if it is only padding.
type Positions = Vec<Option<(usize, usize)>>;

impl SparseArrays {
    pub fn are(arrays: &[(String, Input)]) -> bool {
        ["format", "shape", "data"].iter().all(|wanted| arrays.iter().any(|(name, _)| name == wanted))
    }

    /// `numbers` reads all entries of an array.
    pub fn read<T: Ring + PartialEq>(&self, numbers: impl Fn(&Npy) -> Result<Vec<T>>) -> Result<Sparse<T>> {
        let [rows @ (1..), cols @ (1..)] = self.indices("shape")?[..] else {
            return Err(self.input.refusal("the sparse array must have two axes, none empty"));
        };
        let data = Npy::open_any(self.array("data")?)?;
        let positions = match &self.format()?[..] {
            "coo" => self.coordinates()?,
            "csr" => self.compressed()?.into_iter().map(Some).collect(),
            "csc" => self.compressed()?.into_iter().map(|(j, i)| Some((i, j))).collect(),
            "bsr" => self.blocks(&data)?,
            "dia" => self.diagonals(&data, rows, cols)?,
            _ => return Err(self.input.refusal("the sparse format must be coo, csr, csc, bsr or dia")),
        };
        let values = numbers(&data)?;
        if values.len() != positions.len() || positions.iter().flatten().any(|&(i, j)| i >= rows || j >= cols)
        {
            return Err(self.misfit());
        }
        let entries = positions.into_iter().zip(values).filter(|(_, x)| *x != T::from(0));
        Ok(Sparse::new(rows, cols, entries.filter_map(|(at, x)| at.map(|(i, j)| (i, j, x))).collect()))
    }

    fn misfit(&self) -> Refusal {
        self.input.refusal("the indices of the sparse matrix do not fit its shape and its data")
    }

    fn array(&self, wanted: &str) -> Result<&Input> {
        let found = self.arrays.iter().find(|(name, _)| name == wanted).map(|(_, array)| array);
        found.ok_or_else(|| self.input.refusal(format!("the sparse matrix lacks the array `{wanted}`")))
    }

    /// The array is one string of three letters, in bytes or in UTF-32, after the header's line.
    fn format(&self) -> Result<String> {
        let bytes = self.array("format")?.read_bytes()?;
        let letters = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        Ok(letters.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect())
    }

    fn integers(&self, name: &str) -> Result<Vec<i64>> {
        let whole = |x: f64| (x.fract() == 0.0 && x.abs() < LARGEST_INDEX).then_some(x as i64);
        let floats = Npy::open_any(self.array(name)?)?.read_all()?;
        floats.into_iter().map(whole).collect::<Option<_>>().ok_or_else(|| self.misfit())
    }

    fn indices(&self, name: &str) -> Result<Vec<usize>> {
        self.integers(name)?
            .into_iter()
            .map(|index| usize::try_from(index).map_err(|_| self.misfit()))
            .collect()
    }

    fn coordinates(&self) -> Result<Positions> {
        let (rows, cols) = (self.indices("row")?, self.indices("col")?);
        if rows.len() != cols.len() {
            return Err(self.misfit());
        }
        Ok(rows.into_iter().zip(cols).map(Some).collect())
    }

    /// The index along the compressed axis, and the one along the other.
    fn compressed(&self) -> Result<Vec<(usize, usize)>> {
        let (starts, inner) = (self.indices("indptr")?, self.indices("indices")?);
        if starts.first() != Some(&0) || starts.last() != Some(&inner.len()) || !starts.is_sorted() {
            return Err(self.misfit());
        }
        let lines = starts.windows(2).map(|ends| &inner[ends[0]..ends[1]]).enumerate();
        Ok(lines.flat_map(|(outer, line)| line.iter().map(move |&at| (outer, at))).collect())
    }

    fn blocks(&self, data: &Npy) -> Result<Positions> {
        let corners = self.compressed()?;
        let (height, width) = match *data.shape() {
            [count, height, width] if count == corners.len() => (height, width),
            _ => return Err(self.misfit()),
        };
        let along = |corner: usize, size: usize, at: usize| corner.saturating_mul(size).saturating_add(at);
        let block = |(i, j)| {
            (0..data.cols()).map(move |at| Some((along(i, height, at / width), along(j, width, at % width))))
        };
        Ok(corners.into_iter().flat_map(block).collect())
    }

    /// Entry j of a diagonal lies in column j. What would lie outside the matrix is padding.
    fn diagonals(&self, data: &Npy, rows: usize, cols: usize) -> Result<Positions> {
        let offsets = self.integers("offsets")?;
        if offsets.len() != data.rows() {
            return Err(self.misfit());
        }
        let position = |offset: i64, j: usize| {
            usize::try_from(j as i64 - offset).ok().filter(|&i| i < rows && j < cols).map(|i| (i, j))
        };
        Ok(offsets
            .into_iter()
            .flat_map(|offset| (0..data.cols()).map(move |j| position(offset, j)))
            .collect())
    }
}

//! Points, for fitting an ideal and for checking its certificate.

use super::error::{Error, Result};
use crate::io::PointFile;
use crate::numeric::Matrix;
use std::path::Path;

/// A table with a point in each row.
pub struct Points(pub(super) PointFile);

impl Points {
    /// Each float stands for the binary fraction that it stores, so `0.1` is not quite 1/10.
    ///
    /// # Errors
    ///
    /// If there is no number, the rows differ in length, or a number is not finite.
    ///
    /// ```
    /// # use gjcheck::Points;
    /// assert!(Points::from_rows(&[[0.0, 1.0], [0.5, 0.25]]).is_ok());
    /// assert!(Points::from_rows(&[[0.0, f64::NAN]]).is_err());
    /// assert!(Points::from_rows(&[vec![0.0, 1.0], vec![0.5]]).is_err());
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let is_bad = |row: &[f64]| row.len() != width || !row.iter().all(|x| x.is_finite());
        if width == 0 {
            return Err(Error::Input("there are no points, or no features".into()));
        }
        if let Some(bad) = rows.iter().position(|row| is_bad(row.as_ref())) {
            return Err(Error::Input(format!("row {} does not hold {width} finite numbers", bad + 1)));
        }
        let entries = rows.iter().flat_map(|row| row.as_ref().iter().copied()).collect();
        Ok(Self(PointFile::from_floats(Matrix::new(rows.len(), width, entries))))
    }

    /// Opens a text table, a `.npy` or a `.mtx` file. Decimals and fractions are read exactly.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or holds no table. A bad cell is reported when the points are used.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self(PointFile::open(path.as_ref())?))
    }
}

impl std::fmt::Debug for Points {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Points").field("columns", &self.0.columns().len()).finish_non_exhaustive()
    }
}

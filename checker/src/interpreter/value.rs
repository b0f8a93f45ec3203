//! The values of the language.

use super::Scalar;
use crate::{Checked, Meter, wrong};
use std::fmt::{self, Display};
use std::rc::Rc;

const WORDS_PER_ENTRY: f64 = 3.0;

#[derive(Clone, Debug)]
pub enum Value {
    Boolean(bool),
    Scalar(Scalar),
    /// It is shared until it is changed, and then copied.
    Matrix(Rc<Matrix>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

#[derive(Clone, Debug)]
pub struct Matrix {
    pub shape: Shape,
    /// Row after row.
    pub entries: Vec<Scalar>,
}

impl Shape {
    pub const SCALAR: Self = Self::column(1);

    pub const fn column(rows: usize) -> Self {
        Self { rows, cols: 1 }
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// It has one row or one column.
    pub fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    /// Whether entries pair up in order: the shapes are equal, or are a row and a column of one length.
    pub fn pairs_with(self, other: Self) -> bool {
        self == other || (self.is_line() && self == other.transposed())
    }

    /// Pays for a matrix of this shape. An empty side counts as 1, so that the other is bounded too.
    pub fn pay(self, meter: &Meter) -> Checked<()> {
        let words = WORDS_PER_ENTRY * self.rows.max(1) as f64 * self.cols.max(1) as f64;
        meter.hold(words)?;
        meter.spend(60.0 + 3.0 * words)
    }
}

impl Matrix {
    /// `entry` is given the row and the column, in the order of [`Self::entries`].
    pub fn build(
        shape: Shape,
        meter: &Meter,
        mut entry: impl FnMut(usize, usize) -> Checked<Scalar>,
    ) -> Checked<Self> {
        shape.pay(meter)?;
        let mut entries = Vec::with_capacity(shape.rows * shape.cols);
        for row in 0..shape.rows {
            for col in 0..shape.cols {
                entries.push(entry(row, col)?);
            }
        }
        Ok(Self { shape, entries })
    }

    pub fn identity(size: usize, meter: &Meter) -> Checked<Self> {
        Self::build(Shape { rows: size, cols: size }, meter, |row, col| {
            Ok(Scalar::small((row == col).into()))
        })
    }

    pub fn at(&self, row: usize, col: usize) -> &Scalar {
        &self.entries[row * self.shape.cols + col]
    }

    pub fn set(&mut self, row: usize, col: usize, entry: Scalar) {
        self.entries[row * self.shape.cols + col] = entry;
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Self {
        Self::Matrix(Rc::new(matrix))
    }
}

impl Value {
    pub fn boolean(&self) -> Checked<bool> {
        if let Self::Boolean(truth) = self { Ok(*truth) } else { wrong("true or false is needed") }
    }

    /// Rule: a 1 × 1 matrix serves as a scalar.
    pub fn scalar(&self) -> Checked<&Scalar> {
        if let [only] = self.entries() { Ok(only) } else { wrong("a scalar is needed") }
    }

    pub fn matrix(&self) -> Checked<&Matrix> {
        if let Self::Matrix(matrix) = self { Ok(matrix) } else { wrong("a vector or a matrix is needed") }
    }

    pub fn square(&self) -> Checked<&Matrix> {
        let matrix = self.matrix()?;
        require!(matrix.shape.rows == matrix.shape.cols, "a square matrix is needed");
        Ok(matrix)
    }

    pub fn shape(&self) -> Checked<Shape> {
        match self {
            Self::Boolean(_) => wrong("a number or a matrix is needed"),
            Self::Scalar(_) => Ok(Shape::SCALAR),
            Self::Matrix(matrix) => Ok(matrix.shape),
        }
    }

    pub fn entries(&self) -> &[Scalar] {
        match self {
            Self::Boolean(_) => &[],
            Self::Scalar(scalar) => std::slice::from_ref(scalar),
            Self::Matrix(matrix) => &matrix.entries,
        }
    }

    /// The value of the same type and shape. `change` is given each entry and its place in [`Self::entries`].
    pub fn map(&self, meter: &Meter, change: impl Fn(&Scalar, usize) -> Checked<Scalar>) -> Checked<Self> {
        if let Self::Scalar(scalar) = self {
            return change(scalar, 0).map(Self::Scalar);
        }
        let (matrix, shape) = (self.matrix()?, self.shape()?);
        Ok(Matrix::build(shape, meter, |row, col| change(matrix.at(row, col), row * shape.cols + col))?
            .into())
    }
}

/// As a certificate spells a constant: `true`, `3/4`, or a list of rows such as `[[1, 2], [3, 4]]`.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        match self {
            Self::Boolean(truth) => write!(out, "{truth}"),
            Self::Scalar(scalar) => write!(out, "{scalar}"),
            Self::Matrix(matrix) => {
                let row =
                    |row| list((0..matrix.shape.cols).map(|col| matrix.at(row, col).to_string()).collect());
                out.write_str(&list((0..matrix.shape.rows).map(row).collect()))
            }
        }
    }
}

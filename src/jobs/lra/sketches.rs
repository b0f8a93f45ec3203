//! Reads or draws the sketches, and checks them against the matrix, the rank and the limit on memory.

use super::Options;
use crate::hooks::Hooks;
use crate::io::{FloatMatrix, Input, MatrixFile, out_of_range};
use crate::jobs::Mode;
use crate::numeric::{Matrix, Rational, Sparse, seeded, to_float};
use crate::refusal::{Refusal, Result, message, setting};
use crate::sketching::lra::count_sketch;

/// A non-zero of a sketch is held twice, with its indices. This is about the floats that that comes to.
const FLOATS_PER_STORED: f64 = 5.0;

/// A matrix in floats, and in exact mode also as it was given.
pub struct Loaded<Floats = FloatMatrix> {
    pub floats: Floats,
    pub exact: Option<Matrix<Rational>>,
}

impl Loaded {
    /// Exact mode takes numbers too large or small for floats, so it rescales their floats, which changes no
    /// loss. It would change the factors that are written.
    pub fn read(file: MatrixFile, options: &Options) -> Result<Self> {
        if options.mode == Mode::Float {
            return Ok(Self { floats: file.into_floats()?, exact: None });
        }
        let (input, exact) = (file.input().clone(), file.into_exact(options.limits.entries())?);
        let sizes = exact.entries().iter().filter(|x| **x != 0).map(Rational::floor_log_base_2_abs);
        let shift = if options.out.is_some() { 0 } else { sizes.max().unwrap_or(0) };
        let floats = exact.map(|x| to_float(&(x >> shift)));
        let is_lost = |(exact, float): (&Rational, &f64)| !float.is_finite() || *float == 0.0 && *exact != 0;
        match exact.entries().iter().zip(floats.entries()).position(is_lost).filter(|_| options.out.is_some())
        {
            Some(at) => Err(out_of_range(&input, at / exact.cols(), at % exact.cols(), floats.entries()[at])),
            None => Ok(Self { floats: FloatMatrix::Dense(floats), exact: Some(exact) }),
        }
    }
}

pub struct Sketches {
    /// Of the matrices that they fit.
    pub shape: (usize, usize),
    pub left: Loaded<Sparse<f64>>,
    pub right: Option<Loaded<Sparse<f64>>>,
}

impl Sketches {
    /// For `count` matrices of this shape.
    pub fn new(options: &Options, shape: (usize, usize), count: usize, hooks: &Hooks) -> Result<Self> {
        let (k, (n, d)) = (options.k, shape);
        if !(1..=d).contains(&k) {
            return Err(Refusal::input(message![
                setting("k"),
                format!(" is {k}, but must be from 1 to the matrix's {d} columns")
            ]));
        }
        let fit = Fit { options, shape, count, hooks };
        let left = match (&options.sketch, options.m.unwrap_or(0)) {
            (Some(input), _) => fit.read(input, Side::Left)?,
            (None, m) if m > n => {
                return Err(Refusal::input(message![
                    setting("m"),
                    format!(" is {m}, but the matrix has only {n} rows")
                ]));
            }
            (None, m) => fit.drawn(m)?,
        };
        let right = options.right_sketch.as_ref().map(|input| fit.read(input, Side::Right)).transpose()?;
        Ok(Self { shape, left, right })
    }
}

enum Side {
    Left,
    Right,
}

struct Fit<'f> {
    options: &'f Options,
    shape: (usize, usize),
    count: usize,
    hooks: &'f Hooks,
}

impl Fit<'_> {
    /// A sketch of size m with this many non-zeros.
    fn allow(&self, m: usize, stored: usize) -> Result<()> {
        let (k, sides) = (self.options.k, self.shape.0 as f64 + self.shape.1 as f64);
        if m < k {
            return Err(Refusal::input(message![
                setting("k"),
                format!(" is {k}, but a sketch of size m = {m} has rank at most {m}")
            ]));
        }
        let factors =
            if self.options.out.is_some() { (self.count + 1) as f64 * k as f64 * sides } else { 0.0 };
        let floats = 2.0 * m as f64 * (sides + m as f64) + FLOATS_PER_STORED * stored as f64 + factors;
        let limit = self.options.limits.entries();
        if self.options.mode == Mode::Exact {
            limit.allow_exact(
                "the approximation",
                self.shape.0 as f64 * self.shape.1 as f64 + 2.0 * m as f64 * sides,
            )?;
        }
        limit.allow("the approximation", floats)
    }

    fn drawn(&self, m: usize) -> Result<Loaded<Sparse<f64>>> {
        let n = self.shape.0;
        self.allow(m, n)?;
        let floats = count_sketch(m, n, &mut seeded(self.options.seed, 0));
        let signs = || floats.to_dense().map(|&sign| Rational::from(sign as i32));
        let exact = (self.options.mode == Mode::Exact).then(signs);
        Ok(Loaded { floats, exact })
    }

    fn read(&self, input: &Input, side: Side) -> Result<Loaded<Sparse<f64>>> {
        let file = MatrixFile::open(input)?;
        file.omissions().into_iter().for_each(|omission| self.hooks.warn(omission));
        let Loaded { floats, exact } = Loaded::read(file, self.options)?;
        let ((n, d), (rows, cols)) = (self.shape, floats.shape());
        let (m, fits, wanted) = match side {
            Side::Left => (rows, cols == n, format!("m × {n}")),
            Side::Right => (cols, rows == d, format!("{d} × m")),
        };
        if !fits {
            return Err(input.refusal(format!(
                "the sketch's shape is {rows} × {cols}, but a matrix of {n} rows and {d} columns needs {wanted}"
            )));
        }
        self.allow(m, 0)?;
        let floats = match floats {
            FloatMatrix::Sparse(sparse) => sparse,
            stored => {
                let dense = stored.into_dense()?;
                self.allow(m, dense.entries().iter().filter(|x| **x != 0.0).count())?;
                Sparse::from_dense(&dense)
            }
        };
        Ok(Loaded { floats, exact })
    }
}

//! Weights and inputs to try an algorithm on: generic ones, and those on which rank tests and ties matter.

use crate::numeric::{Matrix, Random, Rational};
use crate::sketching::algorithms::{Algorithm, LossProgram, Side};
use rand::RngExt;
use rand::seq::SliceRandom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstanceKind {
    Generic,
    /// The sketch loses one or more rows.
    ZeroWeights,
    /// The matrix has rank at most k.
    LowRank,
    /// A signed permutation with weights ±1: singular values repeat.
    Ties,
    /// Entries −1, 0 and 1, mostly 0.
    Sparse,
    /// The matrix repeats a row and a column, and has a column of zeros.
    Repeats,
    ZeroSketch,
}

impl InstanceKind {
    /// The order in which instances are drawn.
    pub const CYCLE: [InstanceKind; 8] = [
        Self::Generic,
        Self::ZeroWeights,
        Self::LowRank,
        Self::Ties,
        Self::Generic,
        Self::Sparse,
        Self::Repeats,
        Self::ZeroSketch,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Generic => "generic",
            Self::ZeroWeights => "zero weights",
            Self::LowRank => "low rank",
            Self::Ties => "ties",
            Self::Sparse => "sparse",
            Self::Repeats => "repeated rows",
            Self::ZeroSketch => "zero sketch",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// A row of `sparsity` weights for each column of the sketch, or row of the prolongation. A butterfly
    /// has a row of two for each output of each layer, those that cannot reach the sketch included.
    pub weights: Matrix<Rational>,
    /// A, which is not zero. For fewshot it is U, and for amg its diagonal has no zero.
    pub matrix: Matrix<Rational>,
    /// For amg, the rows b and x. Otherwise it has no rows.
    pub vectors: Matrix<Rational>,
}

impl Instance {
    pub fn draw(program: &LossProgram, kind: InstanceKind, random: &mut Random) -> Self {
        let [n, d, k] = [program.sizes.n, program.sizes.d, program.sizes.k].map(|size| size as usize);
        let mut matrix = match program.algorithm {
            Algorithm::Fewshot => singular_vectors(n, n.min(d), k, kind, random),
            _ => matrix(n, d, k, kind, random),
        };
        let is_multigrid = program.algorithm == Algorithm::Amg;
        for i in 0..if is_multigrid { n } else { usize::from(matrix.sumsq() == 0) } {
            if matrix[(i, i)] == 0 {
                matrix[(i, i)] = 1.into();
            }
        }
        let vectors = dense(if is_multigrid { 2 } else { 0 }, n, 5, random);
        Self { weights: weights(program, kind, random), matrix, vectors }
    }

    /// The matrix that the sketch multiplies.
    pub fn sketched(&self, program: &LossProgram) -> Matrix<Rational> {
        if program.side == Side::Right { self.matrix.transpose() } else { self.matrix.clone() }
    }

    /// The sketch, from its definition.
    pub fn sketch(&self, program: &LossProgram) -> Matrix<Rational> {
        let (n, m) = (program.sketch_sizes().n as usize, program.sizes.m as usize);
        if program.algorithm != Algorithm::Butterfly {
            let entry = |i: usize, j: usize| self.weights.row(j).get((i + m - j % m) % m).cloned();
            return Matrix::from_fn(m, n, |i, j| entry(i, j).unwrap_or_default());
        }
        let layer = |layer: usize| {
            Matrix::from_fn(n, n, |output, input| match output ^ input {
                0 => self.weights[(layer * n + output, 0)].clone(),
                bit if bit == 1 << layer => self.weights[(layer * n + output, 1)].clone(),
                _ => 0.into(),
            })
        };
        let first_rows = Matrix::identity(n).select_rows(&Vec::from_iter(0..m));
        (0..n.ilog2() as usize).rev().fold(first_rows, |product, index| product.product(&layer(index)))
    }

    /// The values of the program's variables.
    pub fn point(&self, program: &LossProgram, threshold: Rational) -> Vec<Rational> {
        let (n, m) = (program.sizes.n as usize, program.sizes.m as usize);
        let is_taken =
            |row: &usize| program.algorithm != Algorithm::Butterfly || row % n % (2 << (row / n)) < m;
        let taken: Vec<usize> = (0..self.weights.rows()).filter(is_taken).collect();
        let weights = self.weights.select_rows(&taken);
        [weights.entries(), self.matrix.entries(), self.vectors.entries(), &[threshold]].concat()
    }
}

/// Non-zero integers up to `reach` in size.
fn dense(rows: usize, cols: usize, reach: i32, random: &mut Random) -> Matrix<Rational> {
    Matrix::from_fn(rows, cols, |_, _| {
        (random.random_range(1..=reach) * if random.random() { 1 } else { -1 }).into()
    })
}

fn thinned(matrix: Matrix<Rational>, kept: f64, random: &mut Random) -> Matrix<Rational> {
    matrix.map(|entry| if random.random_bool(kept) { entry.clone() } else { 0.into() })
}

fn weights(program: &LossProgram, kind: InstanceKind, random: &mut Random) -> Matrix<Rational> {
    let [n, m, sparsity] =
        [program.sketch_sizes().n, program.sizes.m, program.sizes.sparsity].map(|size| size as usize);
    let is_butterfly = program.algorithm == Algorithm::Butterfly;
    let (rows, cols) = if is_butterfly { (n * n.ilog2() as usize, 2) } else { (n, sparsity) };
    // The row of the sketch, or column of the prolongation, that a weight lands in.
    let lands_in = |row: usize, col: usize| match program.algorithm {
        Algorithm::Butterfly => (row + n).checked_sub(rows),
        Algorithm::Amg => Some((row * m / n + col) % m),
        _ => Some((row + col) % m),
    };
    match kind {
        InstanceKind::Generic | InstanceKind::LowRank | InstanceKind::Repeats => dense(rows, cols, 9, random),
        InstanceKind::Ties => dense(rows, cols, 1, random),
        InstanceKind::Sparse => thinned(dense(rows, cols, 1, random), 0.7, random),
        InstanceKind::ZeroSketch => Matrix::zeros(rows, cols),
        InstanceKind::ZeroWeights => {
            let (full, lost) =
                (dense(rows, cols, 9, random), [0; 2].map(|_| Some(random.random_range(0..m))));
            Matrix::from_fn(rows, cols, |i, j| {
                if lost.contains(&lands_in(i, j)) { 0.into() } else { full[(i, j)].clone() }
            })
        }
    }
}

fn matrix(n: usize, d: usize, k: usize, kind: InstanceKind, random: &mut Random) -> Matrix<Rational> {
    match kind {
        InstanceKind::Generic | InstanceKind::ZeroWeights | InstanceKind::ZeroSketch => {
            dense(n, d, 9, random)
        }
        InstanceKind::LowRank => {
            let rank = random.random_range(1..=k);
            dense(n, rank, 2, random).product(&dense(rank, d, 3, random))
        }
        InstanceKind::Ties => {
            let (signs, mut places) = (dense(n, 1, 1, random), Vec::from_iter(0..n.max(d)));
            places.shuffle(random);
            Matrix::from_fn(n, d, |i, j| if places[i] == j { signs[(i, 0)].clone() } else { 0.into() })
        }
        InstanceKind::Sparse => thinned(dense(n, d, 1, random), 0.3, random),
        InstanceKind::Repeats => {
            let full = dense(n, d, 9, random);
            let entry = |i: usize, j: usize| full[(i.max(1).min(n - 1), j.max(1).min(d - 1))].clone();
            Matrix::from_fn(n, d, |i, j| if j == 2 { 0.into() } else { entry(i, j) })
        }
    }
}

/// At least k orthonormal columns, taken from a reflection, and then columns of zeros.
fn singular_vectors(
    n: usize,
    cols: usize,
    k: usize,
    kind: InstanceKind,
    random: &mut Random,
) -> Matrix<Rational> {
    let rank = if matches!(kind, InstanceKind::LowRank | InstanceKind::Repeats) {
        random.random_range(k..=cols)
    } else {
        cols
    };
    let mut normal = matrix(n, 1, 1, kind, random);
    normal[(0, 0)] = 1.into();
    let half_length = normal.sumsq() >> 1u8;
    let entry = |i: usize, j: usize| {
        Rational::from(u8::from(i == j)) - &normal[(i, 0)] * &normal[(j, 0)] / &half_length
    };
    Matrix::from_fn(n, cols, |i, j| if j < rank { entry(i, j) } else { 0.into() })
}

//! Linear algebra in integers, where no step pays for a gcd.

use crate::numeric::{Integer, Matrix, Natural, Rational, over_common_denominator};
use malachite::base::num::arithmetic::traits::{DivExact, Gcd};
use malachite::base::num::basic::traits::{One, Zero};
use malachite::base::num::logic::traits::SignificantBits;
use std::convert::Infallible;

/// A positive multiple of the matrix.
pub fn integer_multiple(matrix: &Matrix<Rational>) -> Matrix<Integer> {
    primitive(Matrix::new(matrix.rows(), matrix.cols(), over_common_denominator(matrix.entries()).0))
}

/// A positive multiple of each row, which leaves the row space as it is.
pub fn integer_rows(matrix: &Matrix<Rational>) -> Matrix<Integer> {
    let row = |i| integer_multiple(&matrix.select_rows(&[i])).into_entries();
    Matrix::new(matrix.rows(), matrix.cols(), (0..matrix.rows()).flat_map(row).collect())
}

/// The matrix over the gcd of its entries.
pub fn primitive(matrix: Matrix<Integer>) -> Matrix<Integer> {
    let mut common = Natural::ZERO;
    for entry in matrix.entries() {
        common = common.gcd(entry.unsigned_abs_ref());
        if common == 1 {
            return matrix;
        }
    }
    let common = Integer::from(common.max(Natural::ONE));
    matrix.map(|entry| entry.div_exact(&common))
}

pub fn most_bits(matrix: &Matrix<Integer>) -> f64 {
    matrix.entries().iter().map(SignificantBits::significant_bits).max().unwrap_or(0) as f64
}

pub fn dot(left: &[Integer], right: &[Integer]) -> Integer {
    left.iter().zip(right).map(|(x, y)| x * y).sum()
}

/// What [`solve`] finds, for the Gram matrix G of the rows that it keeps.
pub struct Solved {
    /// Each vector that is independent of those before it.
    pub kept: Vec<usize>,
    /// det G, which is positive.
    pub determinant: Integer,
    /// det G · G⁻¹ times the kept rows of the right-hand side.
    pub solution: Matrix<Integer>,
}

/// Bareiss's elimination on a Gram matrix, in which every entry is a minor and so every division is exact.
/// A zero pivot marks a dependent vector, since the matrix is positive semidefinite.
pub fn solve(gram: &Matrix<Integer>, right: &Matrix<Integer>) -> Solved {
    let Ok(solved) = solve_heeding(gram, right, || Ok::<(), Infallible>(()));
    solved
}

/// The same, unless `check` fails before some pivot.
pub fn solve_heeding<E>(
    gram: &Matrix<Integer>,
    right: &Matrix<Integer>,
    check: impl Fn() -> Result<(), E>,
) -> Result<Solved, E> {
    let size = gram.rows();
    let mut rows: Vec<Vec<Integer>> = (0..size).map(|i| [gram.row(i), right.row(i)].concat()).collect();
    let (mut kept, mut determinant) = (Vec::new(), Integer::ONE);
    for p in 0..size {
        if rows[p][p] == 0 {
            continue;
        }
        check()?;
        let pivot_row = std::mem::take(&mut rows[p]);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            for j in p + 1..row.len() {
                row[j] = (&pivot_row[p] * &row[j] - &row[p] * &pivot_row[j]).div_exact(&determinant);
            }
        }
        determinant = pivot_row[p].clone();
        rows[p] = pivot_row;
        kept.push(p);
    }
    let solution =
        Matrix::from_fn(kept.len(), right.cols(), |i, j| std::mem::take(&mut rows[kept[i]][size + j]));
    Ok(Solved { kept, determinant, solution })
}

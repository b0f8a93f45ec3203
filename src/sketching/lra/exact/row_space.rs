//! The rank and the row space's projector, by elimination on the smaller of the two Gram matrices.

use super::integers::{dot, integer_rows, most_bits, solve_heeding};
use crate::hooks::Hooks;
use crate::numeric::{Integer, Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::lra::budget::{Budget, product_cost};

pub fn rank(z: &Matrix<Rational>, budget: Budget) -> Result<usize> {
    let hooks = &Hooks::default();
    Ok(independent(&smaller_gram(&integer_rows(z), budget, hooks)?, hooks)?.len())
}

/// Independent rows Y that span those of `z`, a matrix W and a number g, such that YᵀW / g projects onto them.
pub fn factors(
    z: &Matrix<Integer>,
    budget: Budget,
    hooks: &Hooks,
) -> Result<(Matrix<Integer>, Matrix<Integer>, Integer)> {
    let gram = smaller_gram(z, budget, hooks)?;
    let (kept, d) = (independent(&gram, hooks)?, z.cols());
    if kept.len() == d {
        return Ok((Matrix::identity(d), Matrix::identity(d), Integer::from(1)));
    }
    // ZᵀZ has the same row space as Z.
    let basis = if z.rows() > d { &gram } else { z }.select_rows(&kept);
    let rank = kept.len() as f64;
    let bits = rank * (2.0 * most_bits(&basis) + (d as f64).log2());
    budget.allow(
        "the exact projector",
        3.0 * rank * rank * (rank / 2.0 + d as f64) * product_cost(bits / 2.0),
    )?;
    let solved = solve_heeding(&gram_of_rows(&basis, hooks)?, &basis, || hooks.check())?;
    Ok((basis, solved.solution, solved.determinant))
}

fn smaller_gram(z: &Matrix<Integer>, budget: Budget, hooks: &Hooks) -> Result<Matrix<Integer>> {
    let (m, d, bits) = (z.rows().min(z.cols()) as f64, z.rows().max(z.cols()) as f64, 2.0 * most_bits(z));
    let minor_bits = m * (bits + d.log2());
    budget.allow(
        "the exact rank",
        m * m * d * product_cost(bits) + 1.5 * m.powi(3) * product_cost(minor_bits / 2.0),
    )?;
    if z.rows() > z.cols() { gram_of_rows(&z.transpose(), hooks) } else { gram_of_rows(z, hooks) }
}

fn gram_of_rows(rows: &Matrix<Integer>, hooks: &Hooks) -> Result<Matrix<Integer>> {
    let mut gram = Matrix::zeros(rows.rows(), rows.rows());
    for (i, j) in (0..rows.rows()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        hooks.check()?;
        gram[(i, j)] = dot(rows.row(i), rows.row(j));
        gram[(j, i)] = gram[(i, j)].clone();
    }
    Ok(gram)
}

fn independent(gram: &Matrix<Integer>, hooks: &Hooks) -> Result<Vec<usize>> {
    Ok(solve_heeding(gram, &Matrix::zeros(gram.rows(), 0), || hooks.check())?.kept)
}

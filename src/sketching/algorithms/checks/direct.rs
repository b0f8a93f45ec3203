//! Each algorithm's loss from its definition, with none of the library's text.

use super::Instance;
use crate::numeric::{Matrix, Rational, solve};
use crate::refusal::{Refusal, Result};
use crate::sketching::algorithms::{Cycles, LossProgram, Method};
use crate::sketching::lra::exact::{loss_interval, proxy_loss};

/// The ends of an interval that holds the loss. They are equal unless the loss may be irrational.
pub fn loss_bounds(program: &LossProgram, instance: &Instance) -> Result<(Rational, Rational)> {
    let k = program.sizes.k as usize;
    let loss = match program.method {
        Method::Spectral => return loss_interval(&instance.sketched(program), &instance.sketch(program), k),
        Method::Power { q, .. } => proxy_loss(&instance.sketched(program), &instance.sketch(program), k, q)?,
        Method::Surrogate => surrogate(&instance.matrix, &instance.sketch(program), k),
        Method::Residual(cycles) => residual(instance, program.sizes.m as usize, cycles)
            .ok_or_else(|| Refusal::input("multigrid needs a matrix with no zero on its diagonal"))?,
    };
    Ok((loss.clone(), loss))
}

/// ‖U_kᵀSᵀSU − [I_k 0]‖².
pub fn surrogate(u: &Matrix<Rational>, s: &Matrix<Rational>, k: usize) -> Rational {
    let leading = u.transpose().select_rows(&Vec::from_iter(0..k));
    let target = Matrix::from_fn(k, u.cols(), |i, j| u8::from(i == j).into());
    leading.product(&s.transpose().product(s)).product(u).difference(&target).sumsq()
}

fn residual(instance: &Instance, m: usize, cycles: Cycles) -> Option<Rational> {
    let Instance { weights, matrix: a, vectors } = instance;
    let n = a.rows();
    let p = Matrix::from_fn(n, m, |i, j| {
        weights.row(i).get((j + m - i * m / n) % m).cloned().unwrap_or_default()
    });
    let lower = Matrix::from_fn(n, n, |i, j| if j <= i { a[(i, j)].clone() } else { 0.into() });
    let coarse = p.transpose().product(a).product(&p);
    let [b, mut x] = [0, 1].map(|row| vectors.select_rows(&[row]).transpose());
    let excess = |x: &Matrix<Rational>| a.product(x).difference(&b);
    let smooth = |x: Matrix<Rational>, steps: u64| {
        (0..steps).try_fold(x, |x, _| Some(x.difference(&solve(&lower, &excess(&x))?)))
    };
    for _ in 0..cycles.q {
        x = smooth(x, cycles.pre)?;
        if let Some(error) = solve(&coarse, &p.transpose().product(&excess(&x))) {
            x = x.difference(&p.product(&error));
        }
        x = smooth(x, cycles.post)?;
    }
    Some(excess(&x).sumsq())
}

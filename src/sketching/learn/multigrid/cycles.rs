//! The residual after two-grid cycles on Ax = b from x = 0, and its gradient in the prolongation P.

use super::coarse::{Elimination, Factors};
use crate::numeric::{Sparse, add_multiple, dot};
use crate::sketching::closed_form::Cycles;

/// The convergence factor is a mean over the last few of this many cycles.
pub const SETTLING_CYCLES: usize = 25;
const MEASURED_CYCLES: usize = 5;

/// A has no zero on its diagonal. Only the residual b − Ax is tracked.
pub struct TwoGrid<'a> {
    a: &'a Sparse<f64>,
    p: &'a Sparse<f64>,
    /// Without them PᵀAP is singular, and the correction is skipped.
    factors: Option<Factors>,
    cycles: Cycles,
}

/// What one coarse correction found, and the residual that it left.
struct Correction {
    coarse: Vec<f64>,
    residual: Vec<f64>,
}

impl<'a> TwoGrid<'a> {
    pub fn new(a: &'a Sparse<f64>, p: &'a Sparse<f64>, elimination: &Elimination, cycles: Cycles) -> Self {
        Self { a, p, factors: Factors::new(a, p, elimination), cycles }
    }

    pub fn loss(&self, b: &[f64]) -> f64 {
        let mut residual = b.to_vec();
        (0..self.cycles.q).for_each(|_| _ = self.cycle(&mut residual));
        dot(&residual, &residual)
    }

    /// The share of the residual's length that a late cycle leaves.
    pub fn convergence_factor(&self, b: &[f64]) -> f64 {
        let (mut residual, mut logarithms) = (b.to_vec(), Vec::new());
        for _ in 0..SETTLING_CYCLES {
            self.cycle(&mut residual);
            let length = dot(&residual, &residual).sqrt();
            if length == 0.0 {
                return 0.0;
            }
            residual.iter_mut().for_each(|entry| *entry /= length);
            logarithms.push(length.ln());
        }
        (logarithms.iter().rev().take(MEASURED_CYCLES).sum::<f64>() / MEASURED_CYCLES as f64).exp()
    }

    /// The gradient of [`Self::loss`] in P's stored entries, by running the cycles backwards.
    ///
    /// A correction r′ = r − APy, with y = (PᵀAP)⁻¹Pᵀr, turns the gradient g′ in r′ into g = g′ − Pz for
    /// z = (PᵀAP)⁻ᵀPᵀAᵀg′, and adds −r′zᵀ − Aᵀg yᵀ to the gradient in P.
    pub fn gradient(&self, b: &[f64]) -> Vec<f64> {
        let (mut residual, mut in_p) = (b.to_vec(), vec![0.0; self.p.entries().len()]);
        let Some(factors) = &self.factors else { return in_p };
        let corrections: Vec<Correction> =
            (0..self.cycles.q).filter_map(|_| self.cycle(&mut residual)).collect();
        let mut in_residual: Vec<f64> = residual.iter().map(|entry| 2.0 * entry).collect();
        for Correction { coarse, residual } in corrections.iter().rev() {
            (0..self.cycles.post).for_each(|_| self.smooth_back(&mut in_residual));
            let z =
                factors.solve_transposed(&transposed_times(self.p, &transposed_times(self.a, &in_residual)));
            add_multiple(&mut in_residual, -1.0, &times(self.p, &z));
            let pulled = transposed_times(self.a, &in_residual);
            for (entry, &(i, j, _)) in in_p.iter_mut().zip(self.p.entries()) {
                *entry -= residual[i] * z[j] + pulled[i] * coarse[j];
            }
            (0..self.cycles.pre).for_each(|_| self.smooth_back(&mut in_residual));
        }
        in_p
    }

    fn cycle(&self, residual: &mut Vec<f64>) -> Option<Correction> {
        (0..self.cycles.pre).for_each(|_| self.smooth(residual));
        let correction = self.factors.as_ref().map(|factors| {
            let coarse = factors.solve(&transposed_times(self.p, residual));
            add_multiple(residual, -1.0, &times(self.a, &times(self.p, &coarse)));
            Correction { coarse, residual: residual.clone() }
        });
        (0..self.cycles.post).for_each(|_| self.smooth(residual));
        correction
    }

    /// A Gauss–Seidel step leaves the residual −UL⁻¹r, for A's lower triangle L and the rest U.
    fn smooth(&self, residual: &mut Vec<f64>) {
        let mut step = std::mem::replace(residual, vec![0.0; self.a.rows()]);
        for &(i, j, entry) in self.a.entries().iter().filter(|(i, j, _)| j <= i) {
            step[i] = if j < i { step[i] - entry * step[j] } else { step[i] / entry };
        }
        for &(i, j, entry) in self.a.entries().iter().filter(|(i, j, _)| j > i) {
            residual[i] -= entry * step[j];
        }
    }

    /// The transpose of [`Self::smooth`].
    fn smooth_back(&self, gradient: &mut Vec<f64>) {
        let later = std::mem::replace(gradient, vec![0.0; self.a.rows()]);
        for &(i, j, entry) in self.a.entries().iter().filter(|(i, j, _)| j > i) {
            gradient[j] -= entry * later[i];
        }
        for &(i, j, entry) in self.a.entries().iter().rev().filter(|(i, j, _)| j <= i) {
            gradient[j] = if j < i { gradient[j] - entry * gradient[i] } else { gradient[j] / entry };
        }
    }
}

fn times(matrix: &Sparse<f64>, x: &[f64]) -> Vec<f64> {
    let mut image = vec![0.0; matrix.rows()];
    matrix.entries().iter().for_each(|&(i, j, entry)| image[i] += entry * x[j]);
    image
}

fn transposed_times(matrix: &Sparse<f64>, x: &[f64]) -> Vec<f64> {
    let mut image = vec![0.0; matrix.cols()];
    matrix.entries().iter().for_each(|&(i, j, entry)| image[j] += entry * x[i]);
    image
}

#[cfg(test)]
mod tests {
    use super::super::super::pattern::{Pattern, aggregation};
    use super::super::super::training::tests::{assert_gradient, random_matrix};
    use super::super::super::training::{Bare, Instance};
    use super::*;
    use crate::numeric::Matrix;
    use nalgebra::{DMatrix, DVector};

    fn sparse(matrix: &DMatrix<f64>) -> Sparse<f64> {
        Sparse::from_dense(&Matrix::from_fn(matrix.nrows(), matrix.ncols(), |i, j| matrix[(i, j)]))
    }

    fn with_solver<T>(
        a: &DMatrix<f64>,
        p: &Sparse<f64>,
        cycles: Cycles,
        task: impl Fn(&TwoGrid, &[f64]) -> T,
    ) -> T {
        let (b, a) = (random_matrix(a.nrows(), 1, 5), sparse(a));
        task(&TwoGrid::new(&a, p, &Elimination::new(&a, p), cycles), b.as_slice())
    }

    #[test]
    fn the_loss_is_that_of_dense_cycles_on_x() {
        for (n, m) in [(7, 3), (7, 2), (30, 14), (60, 45)] {
            let thinned =
                |matrix: DMatrix<f64>| matrix.map(|x| if x.abs() * n as f64 > 5.0 { 0.0 } else { 1.0 + x });
            let a = thinned(random_matrix(n, n, 1)) + DMatrix::identity(n, n) * 3.0;
            let (b, smoother) = (random_matrix(n, 1, 5), a.lower_triangle().try_inverse().unwrap());
            let p = thinned(random_matrix(n, m, 2)) + DMatrix::identity(n, m);
            let coarse = &p * (p.transpose() * &a * &p).try_inverse().unwrap() * p.transpose();
            let singular = random_matrix(n, m - 1, 3) * random_matrix(m - 1, m, 4);
            for (p, coarse) in [(p, coarse), (singular, DMatrix::zeros(n, n))] {
                let steps = [&smoother, &smoother, &coarse, &smoother].repeat(2);
                let x =
                    steps.into_iter().fold(DVector::zeros(n), |x, step| &x + step * (b.column(0) - &a * &x));
                let loss =
                    with_solver(&a, &sparse(&p), Cycles { q: 2, pre: 2, post: 1 }, |grid, b| grid.loss(b));
                assert!((loss / (&a * x - b.column(0)).norm_squared() - 1.0).abs() < 1e-7, "{n} {m}");
            }
        }
    }

    struct Fixed(DMatrix<f64>, Pattern, Cycles);

    impl Instance for Fixed {
        fn loss(&self, weights: &DMatrix<f64>) -> f64 {
            with_solver(&self.0, &self.1.with_weights(weights.as_slice()), self.2, |grid, b| grid.loss(b))
        }

        fn gradient(&self, weights: &DMatrix<f64>) -> DMatrix<f64> {
            let p = self.1.with_weights(weights.as_slice());
            DMatrix::from_vec(weights.len(), 1, with_solver(&self.0, &p, self.2, |grid, b| grid.gradient(b)))
        }
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        for (q, pre, post) in [(1, 1, 1), (3, 0, 1), (2, 2, 0)] {
            let a = random_matrix(7, 7, 1) + DMatrix::identity(7, 7) * 1.5;
            assert_gradient(
                &Bare,
                14,
                &Fixed(a, Pattern::of(&aggregation(7, 3, 2)).0, Cycles { q, pre, post }),
            );
        }
    }
}

//! The residual after two-grid cycles, its gradient in the prolongation P, and the training of P.

use super::pattern::Pattern;
use super::training::{Instance, Split, train};
use super::{Learned, Schedule, Settings, Stream, by_rows};
use crate::refusal::{Refusal, Result};
use crate::sketching::closed_form::Cycles;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_distr::StandardNormal;

/// PᵀAP counts as singular when a pivot is this much smaller than the largest.
const SINGULAR: f64 = 1e-13;

/// Full steps make the columns of P overshoot each other, and training then ends in a poorer minimum.
const RATE_SHARE: f64 = 0.2;

/// Ax = b from x = 0, where A has no zero on its diagonal. Only the residual b − Ax is tracked.
struct System<'a> {
    a: &'a DMatrix<f64>,
    b: DVector<f64>,
    cycles: Cycles,
}

/// What one coarse correction found, and the residual that it left.
struct Correction {
    coarse: DVector<f64>,
    residual: DVector<f64>,
}

impl System<'_> {
    /// (PᵀAP)⁻¹, or zero if it is singular, which skips the correction.
    fn coarse_inverse(&self, p: &DMatrix<f64>) -> DMatrix<f64> {
        let factors = (p.transpose() * self.a * p).full_piv_lu();
        let pivots = factors.u().diagonal();
        let inverse = factors.try_inverse().filter(|_| pivots.amin() > SINGULAR * pivots.amax());
        inverse.unwrap_or_else(|| DMatrix::zeros(p.ncols(), p.ncols()))
    }

    fn smooth(&self, residual: &mut DVector<f64>, steps: u64) {
        for _ in 0..steps {
            let step = self.a.solve_lower_triangular_unchecked(residual);
            residual.gemv(-1.0, self.a, &step, 1.0);
        }
    }

    /// The transpose of [`Self::smooth`].
    fn smooth_back(&self, gradient: &mut DVector<f64>, steps: u64) {
        for _ in 0..steps {
            *gradient -= self.a.tr_solve_lower_triangular_unchecked(&self.a.tr_mul(gradient));
        }
    }

    fn run(&self, p: &DMatrix<f64>, inverse: &DMatrix<f64>) -> (DVector<f64>, Vec<Correction>) {
        let (mut residual, mut corrections) = (self.b.clone(), Vec::new());
        for _ in 0..self.cycles.q {
            self.smooth(&mut residual, self.cycles.pre);
            let coarse = inverse * p.tr_mul(&residual);
            residual.gemv(-1.0, self.a, &(p * &coarse), 1.0);
            corrections.push(Correction { coarse, residual: residual.clone() });
            self.smooth(&mut residual, self.cycles.post);
        }
        (residual, corrections)
    }
}

impl Instance for System<'_> {
    fn loss(&self, p: &DMatrix<f64>) -> f64 {
        self.run(p, &self.coarse_inverse(p)).0.norm_squared()
    }

    /// Runs the cycles backwards. A correction r′ = r − APy, with y = (PᵀAP)⁻¹Pᵀr, turns the gradient g′ in
    /// r′ into g = g′ − Pz for z = (PᵀAP)⁻ᵀPᵀAᵀg′, and adds −r′zᵀ − Aᵀg yᵀ to the gradient in P.
    fn gradient(&self, p: &DMatrix<f64>) -> DMatrix<f64> {
        let inverse = self.coarse_inverse(p);
        let (residual, corrections) = self.run(p, &inverse);
        let (mut in_residual, mut in_p) = (residual * 2.0, p * 0.0);
        for Correction { coarse, residual } in corrections.iter().rev() {
            self.smooth_back(&mut in_residual, self.cycles.post);
            let z = inverse.tr_mul(&p.tr_mul(&self.a.tr_mul(&in_residual)));
            in_residual -= p * &z;
            in_p.ger(-1.0, residual, &z, 1.0);
            in_p.ger(-1.0, &self.a.tr_mul(&in_residual), coarse, 1.0);
            self.smooth_back(&mut in_residual, self.cycles.pre);
        }
        in_p
    }
}

pub(super) fn learn<'a>(
    matrices: &'a Split<DMatrix<f64>>,
    settings: &Settings,
    cycles: Cycles,
    schedule: Schedule,
    tick: &dyn Fn(),
) -> Result<Learned> {
    let (n, mut random) = (matrices.training[0].nrows(), settings.random(Stream::RightHandSides));
    let mut systems = |part: &'a [DMatrix<f64>]| {
        let mut unit = || DVector::<f64>::from_fn(n, |_, _| random.sample(StandardNormal)).normalize();
        part.iter().map(|a| System { a, b: unit(), cycles }).collect()
    };
    let systems = Split { training: systems(&matrices.training), held_out: systems(&matrices.held_out) };
    let (pattern, start) = Pattern::prolongation(n, settings.m, settings.sparsity);
    let schedule = Schedule { rate: schedule.rate * RATE_SHARE, ..schedule };
    let (p, curve) = train(&pattern, start, &systems, schedule, &mut settings.random(Stream::Left), tick);
    let (oblivious_loss, test_loss) = (curve.held_out[0], curve.held_out[curve.kept]);
    if !(oblivious_loss + test_loss + curve.training[curve.kept]).is_finite() {
        let cause = "the two-grid cycles diverge on these matrices until the residual overflows";
        return Err(Refusal::input(format!(
            "{cause}; they suit positive definite or diagonally dominant ones"
        )));
    }
    Ok(Learned {
        matrix: by_rows(&p),
        right: None,
        curves: vec![curve],
        test_loss,
        oblivious_loss,
        optimal_loss: 0.0,
    })
}

#[cfg(test)]
mod tests {
    use super::super::training::tests::{assert_gradient, random_matrix};
    use super::*;

    fn system(a: &DMatrix<f64>, q: u64, pre: u64, post: u64) -> System<'_> {
        System { a, b: random_matrix(a.nrows(), 1, 5).column(0).into(), cycles: Cycles { q, pre, post } }
    }

    #[test]
    fn the_loss_is_that_of_the_cycles_on_x() {
        let a = random_matrix(7, 7, 1) + DMatrix::identity(7, 7) * 2.0;
        let (system, smoother) = (system(&a, 2, 2, 1), a.lower_triangle().try_inverse().unwrap());
        let p = random_matrix(7, 3, 2);
        let coarse = &p * (p.transpose() * &a * &p).try_inverse().unwrap() * p.transpose();
        let singular = random_matrix(7, 2, 3) * random_matrix(2, 3, 4);
        for (p, coarse) in [(p, coarse), (singular, DMatrix::zeros(7, 7))] {
            let steps = [&smoother, &smoother, &coarse, &smoother].repeat(2);
            let x = steps.into_iter().fold(DVector::zeros(7), |x, step| &x + step * (&system.b - &a * &x));
            assert!((system.loss(&p) / (&a * x - &system.b).norm_squared() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let a = random_matrix(7, 7, 1) + DMatrix::identity(7, 7) * 1.5;
        for (q, pre, post) in [(1, 1, 1), (3, 0, 1), (2, 2, 0)] {
            assert_gradient(&Pattern::prolongation(7, 3, 2).0, 14, &system(&a, q, pre, post));
        }
    }
}

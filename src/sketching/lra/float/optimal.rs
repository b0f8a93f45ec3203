//! The least loss of any rank-k matrix, by restarted block Lanczos on AᵀA. It needs only products with A.

use super::{Approximation, Basis, Operand, descending_eigen};
use crate::numeric::seeded;
use crate::refusal::Result;
use crate::sketching::lra::{Budget, finite};
use nalgebra::{DMatrix, DMatrixView};
use rand::RngExt;

/// The search space holds this many blocks, and restarts from its best two.
const BLOCKS: usize = 6;

/// Stops once the residuals of the k leading vectors sum to this share of ‖A‖². The error in the loss is
/// below that, and usually near its square.
const TOLERANCE: f64 = 1e-10;

/// The entries that [`optimal_loss`] keeps in memory.
pub fn optimal_loss_entries(rows: usize, cols: usize, k: usize) -> f64 {
    let block = (k + 2).min(cols) as f64;
    block * (rows as f64 + 4.0 * cols as f64) + 2.0 * (BLOCKS as f64 * block).min(cols as f64) * cols as f64
}

/// `found` is any approximation of `a`. The result is the loss of some rank-k matrix, so up to rounding it
/// is never below the optimum.
pub fn optimal_loss(a: &Operand, found: &Approximation, k: usize, budget: Budget) -> Result<f64> {
    let (d, mut random) = (a.cols(), seeded(0, 0));
    let block = (k + 2).min(d);
    let room = (BLOCKS * block).min(d);
    let step_cost = block as f64 * (2.0 * a.product_cost() + (room * d) as f64) + 3.0 * (room as f64).powi(3);
    // The space, its image under AᵀA / ‖A‖², and that operator within it.
    let (mut space, mut image, mut within) =
        (DMatrix::zeros(d, room), DMatrix::zeros(d, room), DMatrix::zeros(room, room));
    let (mut used, mut steps, mut kept) = (0, 0.0, 0.0);
    let mut directions = DMatrix::from_fn(d, block, |_, _| random.random_range(-1.0..1.0));
    loop {
        steps += 1.0;
        budget.allow("the optimal loss", step_cost * steps)?;
        let fresh = outside(space.columns(0, used), outside(space.columns(0, used), directions));
        let added = fresh.ncols().min(room - used);
        if added == 0 {
            break;
        }
        let transposed = fresh.columns(0, added).transpose();
        space.columns_mut(used, added).copy_from(&fresh.columns(0, added));
        image.columns_mut(used, added).copy_from(&(a.gram_times(&transposed)? / found.total));
        // The eigensolver reads the lower triangle alone.
        within
            .view_mut((used, 0), (added, used + added))
            .copy_from(&(transposed * image.columns(0, used + added)));
        used += added;

        let (values, rotation) = descending_eigen(within.view((0, 0), (used, used)).into_owned());
        kept = finite(values.iter().take(k).sum())?;
        let leading = rotation.columns(0, block.min(used));
        directions = image.columns(0, used) * leading;
        let stretched = leading * DMatrix::from_diagonal(&values.rows(0, leading.ncols()));
        directions.gemm(-1.0, &space.columns(0, used), &stretched, 1.0);
        if directions.column_iter().take(k).map(|residual| residual.norm()).sum::<f64>() <= TOLERANCE {
            break;
        }
        if room < d && used + block > room {
            let best = rotation.columns(0, 2 * block);
            for matrix in [&mut space, &mut image] {
                let restarted = matrix.columns(0, used) * best;
                matrix.columns_mut(0, 2 * block).copy_from(&restarted);
            }
            used = 2 * block;
            within.view_mut((0, 0), (used, used)).copy_from(&DMatrix::from_diagonal(&values.rows(0, used)));
        }
    }
    Ok((1.0 - kept).clamp(0.0, found.loss(k)))
}

/// An orthonormal basis of what `directions`, of about unit length or less, add to an orthonormal `space`.
fn outside(space: DMatrixView<f64>, mut directions: DMatrix<f64>) -> DMatrix<f64> {
    if !space.is_empty() {
        let overlap = (directions.transpose() * space).transpose();
        directions.gemm(-1.0, &space, &overlap, 1.0);
    }
    let scales = vec![1.0; directions.ncols()];
    Basis::of_columns(directions, &scales).vectors
}

#[cfg(test)]
mod tests {
    use super::super::approximation::tests::operands;
    use super::*;
    use crate::numeric::{Matrix, Rational, Sparse, to_float};
    use crate::sketching::lra::testing::{config, degenerate, plain_loss};
    use proptest::prelude::*;

    fn assert_optimal(a: &Matrix<Rational>, k: usize) {
        for mut operand in operands(&a.map(to_float)) {
            let nothing = Sparse::new(1, a.rows(), Vec::new());
            let found = Approximation::new(&mut operand, &nothing, None, Budget::default()).unwrap();
            let optimal = optimal_loss(&operand, &found, k, Budget::default()).unwrap();
            assert!((optimal - plain_loss(a, a, k)).abs() < 1e-10, "{optimal}");
        }
    }

    #[test]
    fn repeated_singular_values_are_all_found() {
        assert_optimal(&Matrix::identity(50), 4);
        assert_optimal(
            &Matrix::from_fn(60, 60, |i, j| Rational::from(usize::from(i == j) * (1 + i / 20))),
            5,
        );
    }

    proptest! {
        #![proptest_config(config(48))]

        #[test]
        fn it_matches_the_singular_values(a in (1..50usize, 1..60usize).prop_flat_map(|(n, d)| degenerate(n, d)), k in 1..5usize) {
            prop_assume!(a.sumsq() != 0);
            assert_optimal(&a, k.min(a.cols()));
        }
    }
}

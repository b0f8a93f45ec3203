//! Decides whether the true loss reaches a threshold, by sign tests alone.

use super::integers::{integer_multiple, integer_rows, most_bits};
use crate::numeric::{Integer, Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::lra::budget::{Budget, product_cost};
use crate::sketching::lra::csanky::{csanky, decell};
use crate::sketching::lra::subsets::{count_subsets, subsets};
use crate::sketching::lra::{check_sketch_fits, zero_matrix};

/// Whether the rank-k loss is at least r.
///
/// For G = SAAᵀSᵀ and H = S(AAᵀ)²Sᵀ, the eigenvalues of W = G†H are B's squared singular values, and those
/// of its k-th additive compound are their sums of k. The loss reaches r when no such sum exceeds
/// t = (1 − r)‖A‖². A monic p with real roots has none above t when p(x + t) has no negative coefficient.
pub fn loss_reaches(a: &Matrix<Rational>, s: &Matrix<Rational>, k: usize, r: &Rational) -> Result<bool> {
    check_sketch_fits(a.rows(), s.cols())?;
    let (a, k) = (integer_multiple(a), k.min(s.rows()));
    if a.sumsq() == 0 {
        return Err(zero_matrix());
    }
    let sketched = integer_rows(s).product(&a);
    let size = count_subsets(s.rows(), k).max(s.rows() as f64);
    let bits = 2.0 * s.rows() as f64 * most_bits(&sketched);
    Budget::default().allow("the spectral test", size.powi(4) * product_cost(bits) * size)?;

    let threshold = (Rational::from(1) - r) * Rational::from(a.sumsq());
    let Some((_, b, c)) = decell(&sketched.product(&sketched.transpose())) else { return Ok(threshold >= 0) };
    let image = a.product(&sketched.transpose());
    // W = −B H / c. Both it and t are multiplied by c² and t's denominator, to stay in integers.
    let below = Integer::from(threshold.denominator_ref());
    let above = Integer::from_sign_and_abs_ref(threshold >= 0, threshold.numerator_ref());
    let (factor, threshold) = (-&c * below, &c * &c * above);
    let w = b.product(&image.transpose().product(&image)).map(|entry| entry * &factor);
    let mut shifted = additive_compound(&w, k);
    (0..shifted.rows()).for_each(|i| shifted[(i, i)] -= &threshold);
    Ok(csanky(&shifted).all(|(_, coefficient)| coefficient >= 0))
}

pub(super) fn additive_compound(w: &Matrix<Integer>, k: usize) -> Matrix<Integer> {
    let sets: Vec<Vec<usize>> = subsets(w.rows(), k).collect();
    let only_in = |set: &[usize], other: &[usize]| -> Vec<usize> {
        (0..k).filter(|&at| !other.contains(&set[at])).collect()
    };
    Matrix::from_fn(sets.len(), sets.len(), |i, j| {
        let (row, col) = (&sets[i], &sets[j]);
        match (&only_in(row, col)[..], &only_in(col, row)[..]) {
            ([], []) => row.iter().map(|&x| &w[(x, x)]).sum(),
            (&[a], &[b]) if (a + b) % 2 == 0 => w[(row[a], col[b])].clone(),
            (&[a], &[b]) => -&w[(row[a], col[b])],
            _ => Integer::from(0),
        }
    })
}

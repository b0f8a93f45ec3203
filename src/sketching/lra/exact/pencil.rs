//! The cuts behind the methods `eigenvalue-sum` and `inertia`, evaluated from their definitions.

use super::integers::solve;
use super::spectral::additive_compound;
use crate::numeric::{Integer, Matrix, Rational};
use crate::sketching::lra::csanky::csanky;
use malachite::base::num::arithmetic::traits::Pow;

/// W = (G + I)⁻¹H, for G = YYᵀ, H = YAᵀAYᵀ and Y = SA. With a right sketch, Z = AR, and Z(ZᵀZ + I)⁻¹Zᵀ stands in
/// the middle of H. Scaling the sketches by c has the effect of G + ηI for η = 1/c².
pub struct Pencil {
    /// `determinant` · W.
    operator: Matrix<Integer>,
    /// det(G + I), times det(ZᵀZ + I) if there is a right sketch.
    determinant: Integer,
    /// ‖A‖².
    total: Integer,
}

impl Pencil {
    /// `right` has a row for each column of `a`.
    pub fn new(a: &Matrix<Integer>, s: &Matrix<Integer>, right: Option<&Matrix<Integer>>) -> Self {
        let regularised = |rows: &Matrix<Integer>| {
            let mut gram = rows.product(&rows.transpose());
            (0..gram.rows()).for_each(|i| gram[(i, i)] += Integer::from(1));
            gram
        };
        let sketched = s.product(a);
        let image = a.product(&sketched.transpose());
        let (image_gram, divisor) = match right {
            None => (image.transpose().product(&image), Integer::from(1)),
            Some(right) => {
                let columns = a.product(right).transpose();
                let overlap = columns.product(&image);
                let inner = solve(&regularised(&columns), &overlap);
                (overlap.transpose().product(&inner.solution), inner.determinant)
            }
        };
        let outer = solve(&regularised(&sketched), &image_gram);
        Self { operator: outer.solution, determinant: outer.determinant * divisor, total: a.sumsq() }
    }

    /// The product of t − Σλ over the k-subsets of W's eigenvalues, times `determinant` to the `power`.
    pub fn sum_cut(&self, k: usize, t: &Integer, power: u64) -> Rational {
        let compound = additive_compound(&self.operator, k);
        let factors = compound.rows() as i64;
        let product = shifted_coefficients(compound, &(t * &self.determinant)).pop().unwrap_or_default();
        Rational::from(product) * Rational::from(&self.determinant).pow(power as i64 - factors)
    }

    /// A fixed multiple of `determinant` · det(W − ‖A‖² `level` / `levels`).
    pub fn level_cut(&self, level: u64, levels: u64) -> Rational {
        let product = self.at_level(level, levels).pop().unwrap_or_default();
        Rational::from(product) * Rational::from(&self.determinant).pow(1 - self.operator.rows() as i64)
    }

    /// 1 less the k largest eigenvalues over ‖A‖², each rounded down strictly to a multiple of 1 / `levels`.
    pub fn inertia_proxy(&self, k: usize, levels: u64) -> Rational {
        let kept: usize = (1..levels).map(|level| self.eigenvalues_above(level, levels).min(k)).sum();
        Rational::from(1) - Rational::from_unsigneds(kept as u64, levels)
    }

    /// Descartes' rule of signs is exact when all roots are real.
    pub fn eigenvalues_above(&self, level: u64, levels: u64) -> usize {
        let signs: Vec<bool> =
            self.at_level(level, levels).iter().filter(|c| **c != 0).map(|c| *c > 0).collect();
        signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    fn at_level(&self, level: u64, levels: u64) -> Vec<Integer> {
        let scaled = self.operator.map(|entry| entry * Integer::from(levels));
        shifted_coefficients(scaled, &(Integer::from(level) * &self.total * &self.determinant))
    }
}

/// Those of det((x + t) I − M), the leading one first.
fn shifted_coefficients(mut matrix: Matrix<Integer>, t: &Integer) -> Vec<Integer> {
    (0..matrix.rows()).for_each(|i| matrix[(i, i)] -= t);
    std::iter::once(Integer::from(1)).chain(csanky(&matrix).map(|(_, coefficient)| coefficient)).collect()
}

//! The lemmas behind `eigenvalue-sum` and `inertia`, each tried exactly on one instance. `false` is a violation.

use crate::numeric::{Integer, Matrix, Natural, Rational, over_common_denominator};
use crate::refusal::Result;
use crate::sketching::closed_form::{Layout, Sizes, eigenvalue_sum, inertia, inertia_error};
use crate::sketching::lra::exact::{Pencil, loss_interval, two_sided_loss_interval};
use malachite::base::num::arithmetic::traits::PowerOf2;
use malachite::base::num::logic::traits::SignificantBits;

/// With η in its place, the loss is off by less than 2^-this.
const TOLERANCE_BITS: i64 = 40;

/// A sketch S and, for the matrix that multisketch returns, a right sketch R with a row for each column of A.
#[derive(Clone)]
pub struct Sketches {
    pub left: Matrix<Rational>,
    pub right: Option<Matrix<Rational>>,
}

/// A positive multiple.
fn whole(matrix: &Matrix<Rational>) -> Matrix<Integer> {
    Matrix::new(matrix.rows(), matrix.cols(), over_common_denominator(matrix.entries()).0)
}

impl Sketches {
    /// The closed forms' sizes and layout, with every entry a weight.
    fn shape(&self, a: &Matrix<Rational>, k: usize) -> (Sizes, Layout) {
        let [n, d, m, k] = [a.rows(), a.cols(), self.left.rows(), k].map(|size| size as u64);
        let layout = if self.right.is_some() { Layout::TwoSided } else { Layout::Sparse { filled_rows: m } };
        (Sizes { n, d, m, k, sparsity: m }, layout)
    }

    /// The pencils at `count` evenly spaced points of the line from here along `direction`.
    fn line(&self, a: &Matrix<Rational>, direction: &Self, count: usize) -> Vec<Pencil> {
        let a = whole(a);
        let [mut at, step] =
            [self, direction].map(|sketches| (whole(&sketches.left), sketches.right.as_ref().map(whole)));
        let next = |_| {
            let pencil = Pencil::new(&a, &at.0, at.1.as_ref());
            let right = at.1.as_ref().zip(step.1.as_ref()).map(|(right, step)| right.difference(step));
            at = (at.0.difference(&step.0), right);
            pencil
        };
        (0..count).map(next).collect()
    }

    /// Along `direction`, the one cut of `eigenvalue-sum` is a polynomial of at most its closed form's degree.
    pub fn sum_cut_has_its_degree(&self, a: &Matrix<Rational>, k: usize, direction: &Self) -> bool {
        let (sizes, layout) = self.shape(a, k);
        let degree = |cuts: Natural| u64::try_from(&cuts).unwrap_or_default();
        let claimed = degree(eigenvalue_sum(&sizes, layout).cuts.degree());
        let power = claimed / degree(inertia(&sizes, layout, &2u8.into()).cuts.degree());
        let threshold = whole(a).sumsq() / Integer::from(3) + Integer::from(1);
        let pencils = self.line(a, direction, claimed as usize + 2);
        has_lower_degree(pencils.iter().map(|pencil| pencil.sum_cut(k, &threshold, power)).collect())
    }

    /// Along `direction`, this cut of `inertia` is a polynomial of at most its closed form's degree, and its sign
    /// changes with the number of eigenvalues above its level.
    pub fn level_cut_holds(&self, a: &Matrix<Rational>, level: u64, levels: u64, direction: &Self) -> bool {
        let (sizes, layout) = self.shape(a, 1);
        let claimed =
            usize::try_from(&inertia(&sizes, layout, &levels.into()).cuts.degree()).unwrap_or_default();
        let pencils = self.line(a, direction, claimed + 2);
        let values: Vec<Rational> = pencils.iter().map(|pencil| pencil.level_cut(level, levels)).collect();
        let has_its_sign = |(pencil, value): (&Pencil, &Rational)| {
            *value == 0 || (*value < 0) == (pencil.eigenvalues_above(level, levels) % 2 == 1)
        };
        pencils.iter().zip(&values).all(has_its_sign) && has_lower_degree(values)
    }

    /// The inertia proxy, from the pencil at an η that is far below every non-zero eigenvalue of a Gram matrix.
    pub fn inertia_proxy(&self, a: &Matrix<Rational>, k: usize, levels: u64) -> Rational {
        let a = whole(a);
        // A whole Gram matrix's non-zero eigenvalues have a product of at least 1, and none is above its trace.
        let enlarged = |sketch: &Matrix<Rational>| {
            let (sketch, rows) = (whole(sketch), self.left.rows() as u64);
            let trace_bits = (a.sumsq() * sketch.sumsq()).significant_bits();
            sketch.map(|entry| entry << (rows * trace_bits / 2 + TOLERANCE_BITS.unsigned_abs()))
        };
        Pencil::new(&a, &enlarged(&self.left), self.right.as_ref().map(enlarged).as_ref())
            .inertia_proxy(k, levels)
    }

    pub fn loss_interval(&self, a: &Matrix<Rational>, k: usize) -> Result<(Rational, Rational)> {
        match &self.right {
            Some(right) => two_sided_loss_interval(a, &self.left, right, k, Default::default()),
            None => loss_interval(a, &self.left, k),
        }
    }

    /// The inertia proxy is at least the loss, and above it by at most k / `levels`.
    pub fn inertia_is_close(&self, a: &Matrix<Rational>, k: usize, levels: u64) -> Result<bool> {
        let ((low, high), proxy) = (self.loss_interval(a, k)?, self.inertia_proxy(a, k, levels));
        let allowed = inertia_error(k as u64, &levels.into()) + Rational::power_of_2(-TOLERANCE_BITS);
        Ok(low <= proxy && proxy <= high + allowed)
    }
}

/// Whether these evenly spaced values are those of a polynomial that one value fewer would already fix.
fn has_lower_degree(mut values: Vec<Rational>) -> bool {
    while values.len() > 1 {
        values = values.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    values == [0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;
    use rand::RngExt;

    #[test]
    fn the_degrees_are_reached_and_a_lower_power_leaves_a_denominator() {
        let random = &mut seeded(0, 0);
        let mut dense =
            |rows, cols| Matrix::from_fn(rows, cols, |_, _| Rational::from(random.random_range(-9..=9)));
        let a = dense(7, 7);
        for (is_two_sided, degree) in [(false, 12), (true, 24)] {
            let [from, along] =
                [0; 2].map(|_| Sketches { left: dense(3, 7), right: is_two_sided.then(|| dense(7, 3)) });
            assert!(from.sum_cut_has_its_degree(&a, 2, &along) && from.level_cut_holds(&a, 1, 5, &along));
            let cuts = |count, power| {
                from.line(&a, &along, count)
                    .iter()
                    .map(|pencil| pencil.sum_cut(2, &500.into(), power))
                    .collect()
            };
            assert!(!has_lower_degree(cuts(degree + 1, 2)) && !has_lower_degree(cuts(degree + 2, 1)));
        }
    }

    #[test]
    fn an_eigenvalue_on_a_level_is_rounded_to_the_one_below() {
        let (a, sketches) = (Matrix::identity(4), Sketches { left: Matrix::identity(4), right: None });
        assert_eq!(sketches.inertia_proxy(&a, 3, 8), Rational::from_unsigneds(5u8, 8));
        assert_eq!(sketches.inertia_is_close(&a, 3, 8), Ok(true));
    }
}

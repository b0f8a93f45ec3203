//! The sketched rank-k approximation [AV]_k Vᵀ, for an orthonormal basis V of the rows of SA.

use super::operand::Sketched;
use super::{Basis, Operand, descending_eigen};
use crate::numeric::{Matrix, Sparse};
use crate::refusal::Result;
use crate::sketching::lra::{Budget, check_sketch_fits, finite};
use nalgebra::{DMatrix, DVector};

/// Doubtful directions do no harm if they could move the loss by no more than this.
const HARMLESS: f64 = 1e-9;

/// The singular value decomposition of B, from which every rank's approximation follows.
pub struct Approximation {
    /// ‖A‖², with A scaled as its operand says.
    pub(super) total: f64,
    /// B's squared singular values over ‖A‖², largest first.
    pub(super) shares: DVector<f64>,
    /// V.
    pub(super) basis: DMatrix<f64>,
    /// V times this holds B's right singular vectors.
    pub(super) rotation: DMatrix<f64>,
    /// (BV)ᵀ.
    image: DMatrix<f64>,
    scale: f64,
    is_doubtful: bool,
}

impl Approximation {
    /// With a `right` sketch R, which has a row for each column of A, B is (AR)(AR)† A (SA)†(SA).
    pub fn new(
        a: &mut Operand,
        s: &Sparse<f64>,
        right: Option<&Sparse<f64>>,
        budget: Budget,
    ) -> Result<Self> {
        check_sketch_fits(a.rows(), s.cols())?;
        let m = s.rows().max(right.map_or(0, Sparse::cols)) as f64;
        budget.allow(
            "the approximation",
            m * a.product_cost() + m * m * (a.rows() as f64 + a.cols() as f64 + 5.0 * m),
        )?;

        let transposed = balanced(s.cols(), s.rows(), s.entries().iter().map(|&(i, j, x)| (j, i, x)));
        let mut sketched = a.sketch_rows(&transposed)?;
        let mut has_lost_entries = false;
        if !(1e-60..1e60).contains(&sketched.lengths.norm_squared()) {
            has_lost_entries = !a.rescale()?;
            sketched = a.sketch_rows(&transposed)?;
        }
        let total = finite(sketched.lengths.norm_squared())?;
        let rows = Span::of(sketched, &transposed, has_lost_entries);
        let mut image = a.times(&rows.vectors.transpose())?;
        let mut is_doubtful = rows.is_doubtful(|firm| 1.0 - image.rows(0, firm).norm_squared() / total);
        if let Some(right) =
            right.map(|right| balanced(right.rows(), right.cols(), right.entries().iter().copied()))
        {
            let columns = Span::of(a.sketch_columns(&right)?, &right, has_lost_entries);
            let inside = &image * &columns.vectors;
            is_doubtful |= columns
                .is_doubtful(|firm| (image.norm_squared() - inside.columns(0, firm).norm_squared()) / total);
            image = inside * columns.vectors.transpose();
        }
        let (shares, rotation) = descending_eigen(&image * image.transpose() / total);
        finite(shares.sum())?;
        Ok(Self { total, shares, basis: rows.vectors, rotation, image, scale: a.scale(), is_doubtful })
    }

    /// The rank of SA.
    pub fn rank(&self) -> usize {
        self.shares.len()
    }

    /// Whether rounding or underflow may have added, dropped or turned a direction that matters to the loss.
    pub fn is_doubtful(&self) -> bool {
        self.is_doubtful
    }

    pub fn loss(&self, k: usize) -> f64 {
        (1.0 - self.shares.iter().take(k).sum::<f64>()).clamp(0.0, 1.0)
    }

    /// L above R, where [B]_k = LRᵀ and R's columns are orthonormal, or zero past B's rank.
    pub fn factors(&self, k: usize) -> Matrix<f64> {
        let rotation = self.rotation.clone().resize_horizontally(k, 0.0);
        let (left, right) =
            (rotation.transpose() * &self.image / self.scale, (&self.basis * rotation).transpose());
        Matrix::new(left.ncols() + right.ncols(), k, [left.as_slice(), right.as_slice()].concat())
    }
}

/// The matrix of these entries, with each column brought near unit size by a power of 2, which changes no span.
fn balanced(
    rows: usize,
    cols: usize,
    entries: impl Iterator<Item = (usize, usize, f64)> + Clone,
) -> Sparse<f64> {
    let mut largest = vec![0.0f64; cols];
    entries.clone().for_each(|(_, j, x)| largest[j] = largest[j].max(x.abs()));
    let scales: Vec<f64> = largest.iter().map(|x| 2f64.powi(-(x.log2() as i32).clamp(-1000, 1000))).collect();
    Sparse::new(rows, cols, entries.map(|(i, j, x)| (i, j, x * scales[j])).collect())
}

/// The space that sums of rows, or of columns, span.
struct Span {
    /// Orthonormal columns.
    vectors: DMatrix<f64>,
    /// This many of the first are well determined.
    firm: usize,
    /// The exact dimension is at most this.
    most: usize,
}

impl Span {
    fn of(Sketched { sums, lengths }: Sketched, weights: &Sparse<f64>, has_lost_entries: bool) -> Self {
        let (mut scales, mut has_terms) = (vec![0.0; weights.cols()], vec![false; weights.cols()]);
        for &(i, j, weight) in weights.entries() {
            scales[j] += weight.abs() * lengths[i];
            has_terms[j] |= lengths[i] > 0.0 || has_lost_entries;
        }
        let most =
            has_terms.iter().filter(|&&has_terms| has_terms).count().min(sums.nrows()).min(lengths.len());
        let Basis { vectors, firm, .. } = Basis::of_columns(sums, &scales);
        Self { vectors, firm, most }
    }

    /// `outside` gives the share of ‖A‖² that lies outside this many of the first vectors. Whatever the other
    /// directions are, they cannot move the loss by more.
    fn is_doubtful(&self, outside: impl Fn(usize) -> f64) -> bool {
        self.firm < self.most && outside(self.firm) > HARMLESS
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::numeric::{Rational, seeded, to_float};
    use crate::sketching::lra::count_sketch;
    use crate::sketching::lra::exact::{loss_interval, two_sided_loss_interval};
    use crate::sketching::lra::testing::{config, degenerate, instance};
    use proptest::prelude::*;
    use rand::RngExt;

    pub fn operands(a: &Matrix<f64>) -> [Operand; 2] {
        [Operand::dense(a.clone()), Operand::sparse(Sparse::from_dense(a))]
    }

    pub fn sketch(s: &Matrix<Rational>) -> Sparse<f64> {
        Sparse::from_dense(&s.map(to_float))
    }

    /// ‖A − LRᵀ‖² / ‖A‖².
    fn error_of(a: &Matrix<f64>, factors: &Matrix<f64>) -> f64 {
        let part = |rows: std::ops::Range<usize>| factors.select_rows(&rows.collect::<Vec<_>>());
        a.difference(&part(0..a.rows()).product(&part(a.rows()..factors.rows()).transpose())).sumsq()
            / a.sumsq()
    }

    #[test]
    fn many_blocks_give_what_the_sparse_products_give() {
        let mut random = seeded(0, 0);
        let mut draw = |rows, cols| Matrix::from_fn(rows, cols, |_, _| random.random_range(-1.0..1.0));
        let (a, full_left, full_right) = (draw(1100, 70), draw(6, 1100), draw(70, 5));
        let thin =
            (count_sketch(6, 1100, &mut seeded(0, 1)), count_sketch(5, 70, &mut seeded(0, 2)).transpose());
        for (s, right) in [thin, (Sparse::from_dense(&full_left), Sparse::from_dense(&full_right))] {
            for right in [None, Some(&right)] {
                let [dense, sparse] = operands(&a)
                    .map(|mut a| Approximation::new(&mut a, &s, right, Budget::default()).unwrap());
                assert!((dense.loss(3) - sparse.loss(3)).abs() < 1e-12);
                assert!((error_of(&a, &dense.factors(3)) - dense.loss(3)).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn the_scale_of_the_entries_does_not_matter() {
        for (size, weight) in [(1e300, 1e300), (1e-300, 1e-300), (1e-310, 1e200)] {
            let a = Matrix::new(2, 2, vec![4.0 * size, 0.0, 0.0, 3.0 * size]);
            for mut operand in operands(&a) {
                let s = Sparse::new(1, 2, vec![(0, 0, weight)]);
                let found = Approximation::new(&mut operand, &s, None, Budget::default()).unwrap();
                assert!((found.loss(1) - 0.36).abs() < 1e-12);
                let factors = found.factors(1);
                assert!((factors[(0, 0)] * factors[(2, 0)] / size - 4.0).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn an_entry_that_is_not_finite_is_refused_with_its_place() {
        for bad in [f64::NAN, f64::NEG_INFINITY] {
            let a = Matrix::from_fn(900, 70, |i, j| if i >= 800 && j == 2 { bad } else { 1.0 });
            let s = Sparse::new(1, 900, vec![(0, 0, 1.0)]);
            let refusal =
                Approximation::new(&mut Operand::dense(a), &s, None, Budget::default()).err().unwrap();
            assert!(refusal.is_input() && refusal.to_string().contains("row 801, column 3"), "{refusal}");
        }
    }

    #[test]
    fn a_short_row_counts_but_a_cancelled_one_does_not() {
        for (a, s, loss) in
            [([1e-20, 1.0, 0.0], [1.0, 0.0, 0.0], 0.0), ([0.1, 0.2, 0.3], [1.0, 1.0, -1.0], 1.0)]
        {
            let (mut a, s) = (
                Operand::dense(Matrix::new(3, 1, a.into())),
                Sparse::from_dense(&Matrix::new(1, 3, s.into())),
            );
            assert!(
                (Approximation::new(&mut a, &s, None, Budget::default()).unwrap().loss(1) - loss).abs()
                    < 1e-12
            );
        }
    }

    fn of_dense(cols: usize, a: &[f64], s: &[f64]) -> [Approximation; 2] {
        let rows = a.len() / cols;
        let s = Sparse::from_dense(&Matrix::new(s.len() / rows, rows, s.into()));
        operands(&Matrix::new(rows, cols, a.into()))
            .map(|mut a| Approximation::new(&mut a, &s, None, Budget::default()).unwrap())
    }

    #[test]
    fn tiny_blocks_and_rows_count_as_they_should() {
        let t = 1e-80;
        let rows = [
            [2., 0., 0., 3., 0.],
            [0., -2. * t, t, 0., 3. * t],
            [0., -3. * t, -t, 0., -t],
            [3., 0., 0., 2., 0.],
            [0., 0., 2. * t, 0., -2. * t],
        ];
        for found in of_dense(5, &rows.concat(), Matrix::<f64>::identity(5).entries()) {
            assert!((found.loss(1) - 1.0 / 26.0).abs() < 1e-12 && !found.is_doubtful());
        }
        for found in of_dense(2, &[3.0, 4.0, 3e-170, 4e-170], &[0.0, 1.0]) {
            assert!(found.loss(1) < 1e-12 && !found.is_doubtful());
        }
    }

    #[test]
    fn a_direction_that_floats_cannot_judge_is_doubted_where_it_matters() {
        for (a, s, is_doubtful) in [
            ([1.0, 0.0, 1.0, 1e-15, 0.0, 1.0], &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0][..], true),
            ([1.0, 0.0, 1.0, 1e-15, 5.0, 0.0], &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0], false),
            ([1.0, 0.0, 0.0, 1.0, 0.0, 0.0], &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0], false),
            ([1.0, 0.0, 1e-300, 0.0, 0.0, 0.0], &[0.0, 1.0, 0.0], true),
            ([1e300, 0.0, 1e-300, 0.0, 0.0, 0.0], &[0.0, 1.0, 0.0], true),
            ([1.0, 0.0, 1e-200, 0.0, 0.0, 0.0], &[0.0, 1e-200, 1.0], true),
        ] {
            assert_eq!(of_dense(2, &a, s).map(|found| found.is_doubtful()), [is_doubtful; 2], "{a:?}");
        }
    }

    proptest! {
        #![proptest_config(config(256))]

        #[test]
        fn floats_agree_with_exact_arithmetic((a, s, k) in instance(), right in degenerate(6, 4)) {
            let right = right.select_rows(&(0..a.cols()).collect::<Vec<_>>());
            let one_sided = (None, loss_interval(&a, &s, k).unwrap().0);
            let two_sided = (Some(sketch(&right)), two_sided_loss_interval(&a, &s, &right, k, Budget::default()).unwrap().0);
            for (right, exact) in [one_sided, two_sided] {
                for mut operand in operands(&a.map(to_float)) {
                    let found = Approximation::new(&mut operand, &sketch(&s), right.as_ref(), Budget::default()).unwrap();
                    prop_assert!((found.loss(k) - to_float(&exact)).abs() < 1e-10);
                    prop_assert!((error_of(&a.map(to_float), &found.factors(k)) - to_float(&exact)).abs() < 1e-10);
                }
            }
        }
    }
}

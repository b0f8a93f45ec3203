//! The proxy loss in floats.
//!
//! In B's singular vectors, a candidate is Σ^(2q+1) times k columns of Vᵀ. Its rows differ in size by more
//! than floats can hold, so the columns are brought to echelon form before the powers are applied.

use super::{Approximation, Basis};
use crate::refusal::Result;
use crate::sketching::lra::subsets::{count_subsets, subsets};
use crate::sketching::lra::{Budget, finite};
use nalgebra::DMatrix;
use rayon::prelude::*;

/// An entry of a unit vector below this is taken for a rounded zero, which the powers would blow up.
const NOISE: f64 = 1e-13;

impl Approximation {
    /// The proxy loss at rank k after q power steps.
    pub fn proxy_loss(&self, k: usize, q: u64, budget: Budget) -> Result<f64> {
        let (rank, d) = (self.shares.iter().take_while(|share| **share > 0.0).count(), self.basis.nrows());
        if rank <= k {
            return Ok(self.loss(k));
        }
        budget.allow("the proxy loss", count_subsets(d, k) * (500 + 15 * k * k * rank) as f64)?;
        let columns = (&self.basis * self.rotation.columns(0, rank)).transpose();
        let growth =
            DMatrix::from_fn(rank, rank, |i, j| (self.shares[i] / self.shares[j]).powf(q as f64 + 0.5));
        let gain = |subset: Vec<usize>| -> f64 {
            let span =
                Basis::of_columns(powered(columns.select_columns(&subset), &growth), &vec![1.0; k]).vectors;
            span.row_iter().zip(&self.shares).map(|(row, share)| share * row.norm_squared()).sum()
        };
        let gains = subsets(d, k).par_bridge().map(|subset| finite(gain(subset)));
        Ok((1.0 - gains.try_reduce(|| 0.0, |best, gain| Ok(best.max(gain)))?).max(self.loss(k)))
    }
}

/// Columns of moderate size that span the powered `columns`, where the powers raise row i over row j by
/// `growth[(i, j)]`. Each pivot is the entry that they make largest.
fn powered(mut columns: DMatrix<f64>, growth: &DMatrix<f64>) -> DMatrix<f64> {
    let (rank, k) = columns.shape();
    let mut spanning = DMatrix::zeros(rank, k);
    for found in 0..k {
        columns.apply(|x| *x = if x.abs() > NOISE { *x } else { 0.0 });
        let places = (0..k).flat_map(|j| (0..rank).map(move |i| (i, j))).filter(|&at| columns[at] != 0.0);
        let larger = |best: (usize, usize), at: (usize, usize)| {
            if columns[at].abs() * growth[(at.0, best.0)] > columns[best].abs() { at } else { best }
        };
        let Some((row, col)) = places.reduce(larger) else { break };
        let pivot = columns.column(col) / columns[(row, col)];
        for i in (0..rank).filter(|&i| pivot[i] != 0.0) {
            spanning[(i, found)] = pivot[i] * growth[(i, row)];
        }
        for mut column in columns.column_iter_mut() {
            column.axpy(-column[row], &pivot, 1.0);
        }
        columns.column_mut(col).fill(0.0);
    }
    spanning
}

#[cfg(test)]
mod tests {
    use super::super::Operand;
    use super::super::approximation::tests::sketch;
    use super::*;
    use crate::numeric::to_float;
    use crate::sketching::lra::exact::proxy_loss;
    use crate::sketching::lra::testing::{config, instance};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(config(256))]

        #[test]
        fn it_is_the_exact_proxy_loss((a, s, k) in instance(), q in prop_oneof![0..4u64, 4..200u64]) {
            let found = Approximation::new(&mut Operand::dense(a.map(to_float)), &sketch(&s), None, Budget::default()).unwrap();
            let exact = to_float(&proxy_loss(&a, &s, k, q).unwrap());
            prop_assert!((found.proxy_loss(k, q, Budget::default()).unwrap() - exact).abs() < 1e-9);
        }
    }
}

//! Encloses the true loss, which is irrational in general, by counting the roots of a polynomial.

use super::reduced::Reduced;
use crate::hooks::Hooks;
use crate::numeric::{Integer, Matrix, Rational};
use crate::refusal::Result;
use crate::sketching::lra::Budget;
use crate::sketching::lra::csanky::csanky_of_quotient;
use malachite::base::num::arithmetic::traits::{AddMulAssign, Pow};
use malachite::base::num::basic::traits::Zero;

/// The interval is at most 10^-DIGITS wide.
const DIGITS: u64 = 30;

impl Reduced {
    /// The ends of an interval, at most 10^-30 wide, that holds the rank-k loss.
    pub fn loss_interval(&self, k: usize) -> Result<(Rational, Rational)> {
        if self.rank() <= k {
            let loss = self.untruncated_loss();
            return Ok((loss.clone(), loss));
        }
        // Each of the k largest squared singular values is placed between two steps of ‖A‖² / `steps`.
        let steps = Integer::from(10).pow(DIGITS + u64::from(k.max(1).ilog10()) + 1);
        let polynomial = self.characteristic_polynomial(&steps)?;
        let (mut sum, mut ceiling) = (Integer::ZERO, steps.clone());
        for larger in 0..k {
            let mut floor = Integer::ZERO;
            while &ceiling - &floor > 1 {
                self.hooks.check()?;
                let middle = (&floor + &ceiling) >> 1u8;
                if roots_above(&polynomial, &middle) > larger {
                    floor = middle;
                } else {
                    ceiling = middle;
                }
            }
            sum += floor;
        }
        let high = &steps - sum;
        let low = (&high - Integer::from(k)).max(Integer::ZERO);
        Ok((Rational::from_integers_ref(&low, &steps), Rational::from_integers(high, steps)))
    }

    /// Leading coefficient first. The roots are B's squared singular values times `steps` / ‖A‖².
    fn characteristic_polynomial(&self, steps: &Integer) -> Result<Vec<Integer>> {
        let operator = self.operator();
        let lower = csanky_of_quotient(&operator, self.determinant.clone()).map(|(_, c)| c);
        let rank = self.rank() as u64;
        let rescaled = |(i, c): (u64, Integer)| {
            self.hooks.check().map(|()| c * steps.pow(i) * (&self.total).pow(rank - i))
        };
        (0..).zip(std::iter::once(self.determinant.clone()).chain(lower)).map(rescaled).collect()
    }
}

/// [`Reduced::loss_interval`] for [(AR)(AR)† A (SA)†(SA)]_k, where R has a row for each column of A.
pub fn two_sided_loss_interval(
    a: &Matrix<Rational>,
    s: &Matrix<Rational>,
    right: &Matrix<Rational>,
    k: usize,
    budget: Budget,
) -> Result<(Rational, Rational)> {
    Reduced::heeding(a, s, Some(right), budget, &Hooks::default())?.loss_interval(k)
}

/// The sign changes among the coefficients of p(x + point). Descartes' rule is exact when all roots are real.
fn roots_above(polynomial: &[Integer], point: &Integer) -> usize {
    let mut shifted = polynomial.to_vec();
    for end in (1..shifted.len()).rev() {
        for i in 0..end {
            let (done, rest) = shifted.split_at_mut(i + 1);
            rest[0].add_mul_assign(&done[i], point);
        }
    }
    let signs: Vec<bool> = shifted.iter().filter(|c| **c != 0).map(|c| *c > Integer::ZERO).collect();
    signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[cfg(test)]
mod tests {
    use super::super::{loss_interval, loss_reaches};
    use super::*;
    use crate::numeric::{parse_exact, to_float};
    use crate::sketching::lra::testing::{config, degenerate, instance, plain_loss, plain_projector};
    use proptest::prelude::*;

    #[test]
    fn repeated_roots_on_the_grid_are_enclosed() {
        let identity = Matrix::identity(4);
        let (low, high) = loss_interval(&identity, &identity, 3).unwrap();
        assert!(low <= 0.25 && high >= 0.25);
        assert!(loss_interval(&Matrix::zeros(4, 4), &identity, 3).is_err());
    }

    #[test]
    fn each_stage_can_be_cancelled() {
        struct Cancelling;
        impl crate::hooks::Observer for Cancelling {
            fn is_cancelled(&self) -> bool {
                true
            }
        }
        let (a, budget, hooks) =
            (Matrix::identity(4), Budget::default(), Hooks::new(std::sync::Arc::new(Cancelling)));
        assert!(Reduced::heeding(&a, &a, None, budget, &hooks).is_err());
        let reduced = Reduced { hooks, ..Reduced::new(&a, &a, budget).unwrap() };
        assert!(reduced.loss_interval(2).is_err() && reduced.proxy_loss(2, 1, budget).is_err());
    }

    proptest! {
        #![proptest_config(config(128))]

        #[test]
        fn the_interval_holds_the_loss((a, s, k) in instance()) {
            let (low, high) = loss_interval(&a, &s, k).unwrap();
            let b = a.product(&plain_projector(&s.product(&a)));
            prop_assert!((to_float(&low) - plain_loss(&a, &b, k)).abs() < 1e-10);
            prop_assert!(&high - &low <= parse_exact("1e-30").unwrap());
            prop_assert!(loss_reaches(&a, &s, k, &low).unwrap());
            prop_assert!(!loss_reaches(&a, &s, k, &(high + parse_exact("1e-90").unwrap())).unwrap());
        }

        #[test]
        fn two_sketches_project_on_both_sides((a, s, k) in instance(), right in degenerate(6, 3)) {
            let right = right.select_rows(&(0..a.cols()).collect::<Vec<_>>());
            let (low, _) = two_sided_loss_interval(&a, &s, &right, k, Budget::default()).unwrap();
            let b = plain_projector(&a.product(&right).transpose()).product(&a).product(&plain_projector(&s.product(&a)));
            prop_assert!((to_float(&low) - plain_loss(&a, &b, k)).abs() < 1e-10);
        }
    }
}

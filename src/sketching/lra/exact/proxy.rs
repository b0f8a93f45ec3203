//! The proxy loss: the least ‖A − ZZ†B‖² / ‖A‖² over Z = (BBᵀ)^q B Π, where Π picks k columns.

use super::integers::{most_bits, primitive};
use super::reduced::Reduced;
use super::screen::Screen;
use crate::numeric::{Integer, Rational};
use crate::refusal::Result;
use crate::sketching::lra::budget::{Budget, product_cost};
use crate::sketching::lra::subsets::{count_subsets, subsets};

impl Reduced {
    /// The proxy loss at rank k after q power steps.
    pub fn proxy_loss(&self, k: usize, q: u64, budget: Budget) -> Result<Rational> {
        // Some k columns then span all of B's.
        if self.rank() <= k {
            return Ok(self.untruncated_loss());
        }
        let (d, stage) = (self.basis.cols(), "the exact proxy loss");
        let (r, size, count) = (self.rank() as f64, k as f64, count_subsets(d, k));
        let bits = (q as f64 + 1.0) * most_bits(&primitive(self.operator())).max(1.0);
        let each = size * size * (2.0 * r * product_cost(bits) + 5.0 * size * product_cost(size * bits));
        let screened = count > 6.0 * d as f64;
        let search = if screened {
            5.0 * size * d as f64 * r * product_cost(size * bits)
                + count * size * size * (100.0 * size + 20.0 * r + 100.0)
        } else {
            count * each
        };
        budget.allow(stage, 2.0 * r.powi(3) * product_cost(bits) + search + 100.0 * each)?;

        let candidates = self.candidates(q);
        let left = if screened {
            Screen::new(&candidates, k).survivors(&self.hooks)?
        } else {
            (0..subsets(d, k).count()).collect()
        };
        budget.allow(stage, left.len() as f64 * each)?;
        let survived = subsets(d, k).enumerate().filter(|(place, _)| left.binary_search(place).is_ok());
        let mut best = (Integer::from(0), Integer::from(1));
        for (_, subset) in survived {
            self.hooks.check()?;
            best = std::cmp::max_by(best, candidates.gain(&subset), |x, y| (&x.0 * &y.1).cmp(&(&y.0 * &x.1)));
        }
        Ok(Rational::from(1) - Rational::from_integers(best.0, best.1))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{loss_interval, proxy_loss};
    use crate::numeric::{Matrix, Rational};
    use crate::sketching::lra::testing::{config, degenerate, instance, plain_proxy_loss};
    use crate::sketching::power::proxy_error;
    use proptest::prelude::*;

    #[test]
    fn too_many_steps_or_candidates_are_refused() {
        let a = Matrix::from_fn(12, 90, |i, j| Rational::from((i + 1) * (j + 3) * (i + j) % 101 % 19));
        for (k, q) in [(2, u64::MAX), (8, 1)] {
            assert!(
                matches!(proxy_loss(&a, &Matrix::identity(12), k, q), Err(refusal) if refusal.is_limit())
            );
        }
    }

    proptest! {
        #![proptest_config(config(96))]

        #[test]
        fn it_is_the_plain_formula_and_near_the_loss((a, s, k) in instance(), q in 0..4u64) {
            let proxy = proxy_loss(&a, &s, k, q).unwrap();
            prop_assert_eq!(&proxy, &plain_proxy_loss(&a, &s, k, q));
            let (low, high) = loss_interval(&a, &s, k).unwrap();
            prop_assert!(low <= proxy && proxy <= high + proxy_error(a.cols() as u64, k as u64, q));
        }
    }

    proptest! {
        #![proptest_config(config(12))]

        #[test]
        fn screening_changes_nothing(a in degenerate(5, 9), s in degenerate(4, 5), q in 0..3u64) {
            prop_assume!(a.sumsq() != 0);
            prop_assert_eq!(proxy_loss(&a, &s, 3, q).unwrap(), plain_proxy_loss(&a, &s, 3, q));
        }
    }
}

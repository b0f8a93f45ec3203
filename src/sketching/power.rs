//! How many steps of the derandomised power method bring the proxy loss within ε of the loss.

use crate::numeric::Rational;
use crate::refusal::{Refusal, Result, message, setting};
use malachite::base::num::arithmetic::traits::{Floor, Pow};
use malachite::base::num::basic::traits::One;

/// The exact error at this count already has a million digits.
const MAX_ITERATIONS: u64 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PowerIterations {
    pub q: u64,
    pub proxy_error: Rational,
}

/// k (d − k) / (k + 1) · (2q)^(2q) / (2q + 1)^(2q + 1), with 0⁰ = 1. After q steps on a matrix of d
/// columns, the proxy loss exceeds the rank-k loss by at most this. It has about 4q log₂q bits.
pub fn proxy_error(d: u64, k: u64, q: u64) -> Rational {
    let odd = Rational::from(2 * q + 1);
    (Rational::from(2 * q) / &odd).pow(2 * q) * (first_error(d, k) / odd)
}

fn first_error(d: u64, k: u64) -> Rational {
    Rational::from(k) * Rational::from(d.saturating_sub(k)) / (Rational::from(k) + Rational::ONE)
}

/// The least q whose [`proxy_error`] is at most `eps` > 0.
pub fn power_iterations(d: u64, k: u64, eps: &Rational) -> Result<PowerIterations> {
    // The error lies between first / (e (2q + 1)) and first / (2eq), which leaves about two counts to try.
    let above_e = Rational::from_unsigneds(27_182_818_285u64, 10_000_000_000);
    let too_few = ((first_error(d, k) / (above_e * eps) - Rational::ONE) >> 1u8).floor().max(0.into());
    (u64::try_from(&too_few).unwrap_or(u64::MAX)..=MAX_ITERATIONS)
        .map(|q| PowerIterations { q, proxy_error: proxy_error(d, k, q) })
        .find(|tried| tried.proxy_error <= *eps)
        .ok_or_else(|| {
            let cause = format!(
                "the power method needs more than the limit of {MAX_ITERATIONS} iterations at this ε"
            );
            let spectral = setting("method").to("spectral");
            Refusal::limit(cause).with_help(message![
                "raise ",
                setting("eps"),
                ", or use ",
                spectral,
                ", which needs none"
            ])
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::parse_exact;

    #[test]
    fn known_counts() {
        for (d, k, eps, q) in
            [(8, 2, "0.1", 8), (4, 1, "0.1", 3), (3, 2, "0.01", 13), (6, 2, "1/4", 2), (2, 2, "1e-99", 0)]
        {
            assert_eq!(power_iterations(d, k, &parse_exact(eps).unwrap()).unwrap().q, q);
        }
        assert_eq!(proxy_error(8, 2, 0), 4);
        assert_eq!(proxy_error(8, 2, 1).to_string(), "16/27");
    }

    #[test]
    fn the_count_is_the_least_even_at_a_tie() {
        for (d, k, q) in (2..9).flat_map(|d| (1..d).flat_map(move |k| [0, 1, 2, 7, 90].map(|q| (d, k, q)))) {
            let error = proxy_error(d, k, q);
            assert_eq!(power_iterations(d, k, &error).unwrap().q, q);
            assert_eq!(power_iterations(d, k, &(error - parse_exact("1e-40").unwrap())).unwrap().q, q + 1);
        }
    }

    #[test]
    fn a_huge_count_is_refused() {
        for eps in ["1e-6", "1e-100"] {
            assert!(
                matches!(power_iterations(8, 2, &parse_exact(eps).unwrap()), Err(refusal) if refusal.is_limit())
            );
        }
    }
}

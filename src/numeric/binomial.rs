//! Sums of binomial coefficients.

use super::Natural;
use malachite::base::num::arithmetic::traits::DivExact;

/// The sum of C(n, j) over j ≤ k.
pub fn binomial_sum(n: &Natural, k: u64) -> Natural {
    if k == 0 || *n == 0 {
        return Natural::from(1u8);
    }
    let Ratios { denominator, partial_sums, .. } =
        Ratios::between(n, 0, u64::try_from(n).map_or(k, |n| n.min(k)));
    partial_sums.div_exact(denominator) + Natural::from(1u8)
}

/// A run of the ratios C(n, j + 1) / C(n, j) = (n − j) / (j + 1). Halving it keeps the factors of each product
/// equally long, which is what fast multiplication needs.
struct Ratios {
    numerator: Natural,
    denominator: Natural,
    /// The sum of the products of the run's prefixes, times `denominator`.
    partial_sums: Natural,
}

impl Ratios {
    /// For `first` ≤ j < `end`, where `first` < `end` ≤ n.
    fn between(n: &Natural, first: u64, end: u64) -> Self {
        if first + 1 == end {
            let numerator = n - Natural::from(first);
            return Self { partial_sums: numerator.clone(), numerator, denominator: end.into() };
        }
        let middle = first.midpoint(end);
        let (low, high) = (Self::between(n, first, middle), Self::between(n, middle, end));
        Self {
            partial_sums: low.partial_sums * &high.denominator + &low.numerator * high.partial_sums,
            numerator: low.numerator * high.numerator,
            denominator: low.denominator * high.denominator,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use malachite::base::num::arithmetic::traits::BinomialCoefficient;

    #[test]
    fn it_is_the_sum_of_the_coefficients() {
        for n in (0..20).chain([97, u64::MAX]).map(Natural::from) {
            let mut sum = Natural::from(0u8);
            for k in 0..100u64 {
                sum += Natural::binomial_coefficient(&n, &Natural::from(k));
                assert_eq!(binomial_sum(&n, k), sum, "{n}, {k}");
            }
        }
    }
}

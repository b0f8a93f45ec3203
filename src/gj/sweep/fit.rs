//! Finds the polynomial of least degree through counts at whole-number sizes.

use crate::numeric::{Integer, Matrix, Natural, Rational, solve};
use malachite::base::num::arithmetic::traits::{Lcm, Pow};
use std::collections::BTreeSet;

/// A fit must also match this many points more than it has coefficients.
const SPARE_POINTS: usize = 2;
const MOST_DEGREE: u64 = 16;
const MOST_TERMS: usize = 130;

/// The polynomial as .gj text. Each size that varies must take a value more than its exponent needs, since
/// any function of three values is a parabola.
pub fn polynomial(names: &[&str], points: &[(&[i64], Natural)]) -> Option<String> {
    let distinct =
        |axis: usize| points.iter().map(|(size, _)| size[axis]).collect::<BTreeSet<_>>().len() as u64;
    let most: Vec<u64> = (0..names.len()).map(|axis| distinct(axis).saturating_sub(2)).collect();
    let counts = Matrix::from_fn(points.len(), 1, |i, _| Rational::from(&points[i].1));
    let bases = (0..=MOST_DEGREE.min(most.iter().sum())).map(|degree| monomials(&most, degree));
    bases
        .take_while(|basis| basis.len() <= MOST_TERMS && basis.len() + SPARE_POINTS <= points.len())
        .find_map(|basis| {
            let value = |i: usize, j: usize| {
                points[i]
                    .0
                    .iter()
                    .zip(&basis[j])
                    .map(|(&size, &power)| Rational::from(size).pow(power))
                    .product()
            };
            let coefficients = solve(&Matrix::from_fn(points.len(), basis.len(), value), &counts)?;
            Some(spelt(names, &basis, coefficients.entries()))
        })
}

/// The exponents up to `most` that sum to at most `degree`, highest first.
fn monomials(most: &[u64], degree: u64) -> Vec<Vec<u64>> {
    let mut all = most.iter().fold(vec![Vec::new()], |heads: Vec<Vec<u64>>, &most| {
        let longer = |head: &Vec<u64>| {
            (0..=most.min(degree - head.iter().sum::<u64>()))
                .map(|power| [&head[..], &[power]].concat())
                .collect::<Vec<_>>()
        };
        heads.iter().flat_map(longer).collect()
    });
    all.sort_by_key(|powers| std::cmp::Reverse((powers.iter().sum::<u64>(), powers.clone())));
    all
}

/// Whole coefficients over one denominator.
fn spelt(names: &[&str], basis: &[Vec<u64>], coefficients: &[Rational]) -> String {
    let below = coefficients.iter().fold(Natural::from(1u8), |below, each| below.lcm(each.denominator_ref()));
    let mut text = String::new();
    for (powers, coefficient) in basis.iter().zip(coefficients).filter(|(_, coefficient)| **coefficient != 0)
    {
        let whole = Integer::try_from(coefficient * Rational::from(&below)).unwrap_or_default();
        let variables = names.iter().zip(powers).filter(|(_, power)| **power > 0);
        let mut factors: Vec<String> = variables
            .map(|(name, &power)| if power == 1 { name.to_string() } else { format!("{name}^{power}") })
            .collect();
        if *whole.unsigned_abs_ref() != 1 || factors.is_empty() {
            factors.insert(0, whole.unsigned_abs_ref().to_string());
        }
        text += match (text.is_empty(), whole < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &factors.join(" * ");
    }
    match text {
        _ if text.is_empty() => "0".into(),
        _ if below == 1 => text,
        _ => format!("({text}) / {below}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(names: &[&str], sizes: Vec<Vec<i64>>, count: impl Fn(&[i64]) -> i64) -> Option<String> {
        let points: Vec<_> =
            sizes.iter().map(|size| (&size[..], Natural::from(count(size) as u64))).collect();
        polynomial(names, &points)
    }

    #[test]
    fn a_fit_needs_two_points_to_spare() {
        let up_to = |last| (2..=last).map(|t| vec![t]).collect();
        assert_eq!(fitted(&["t"], up_to(6), |t| t[0] * (t[0] - 1) / 2).unwrap(), "(t^2 - t) / 2");
        assert_eq!(fitted(&["t"], up_to(5), |t| t[0] * (t[0] - 1) / 2), None);
        assert_eq!(fitted(&["t"], up_to(5), |t| 9 - t[0]).unwrap(), "-t + 9");
        assert_eq!(fitted(&["t"], up_to(4), |_| 0).unwrap(), "0");
        assert_eq!(fitted(&["t"], up_to(3), |_| 1), None);
        assert_eq!(fitted(&["t"], up_to(30), |t| 1 << t[0]), None);
    }

    #[test]
    fn each_of_several_sizes_needs_a_value_to_spare() {
        let grid = || (1..=6).flat_map(|n| (1..=3).map(move |h| vec![n, h])).collect();
        assert_eq!(fitted(&["n", "h"], grid(), |s| 2 * s[0] * s[0] * s[1] + 1).unwrap(), "2 * n^2 * h + 1");
        assert_eq!(fitted(&["n", "h"], grid(), |s| s[0] << s[1]), None);
    }
}

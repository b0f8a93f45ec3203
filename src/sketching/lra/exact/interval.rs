//! Float intervals that round outwards, so that each result holds the exact one.

use crate::numeric::{Integer, Matrix};
use malachite::base::num::conversion::traits::WrappingFrom;
use malachite::base::num::logic::traits::SignificantBits;
use std::ops::{AddAssign, Mul, Sub};

/// Both ends are NaN where nothing is known, so a comparison with an end never claims too much.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

const UNKNOWN: Interval = Interval { low: f64::NAN, high: f64::NAN };

impl Interval {
    fn around(low: f64, high: f64) -> Self {
        let (low, high) = (low.next_down(), high.next_up());
        if low.is_finite() && high.is_finite() { Self { low, high } } else { UNKNOWN }
    }

    pub fn power_of_2(exponent: i64) -> Self {
        let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
        match exponent {
            ..-1022 => Self { low: 0.0, high: power(-1022) },
            1024.. => UNKNOWN,
            _ => Self { low: power(exponent), high: power(exponent) },
        }
    }

    /// `above` / `below` · 2^`exponent`, from the leading bits alone.
    pub fn ratio(above: &Integer, below: &Integer, exponent: i64) -> Self {
        // x lies in the interval times 2^(bits − 52).
        let leading = |x: &Integer| {
            let bits = x.significant_bits() as i64;
            let floor = i64::wrapping_from(&(x >> (bits - 52))) as f64;
            (Self { low: floor, high: floor + 1.0 }, bits)
        };
        if *above == 0 {
            return 0.into();
        }
        let ((above, above_bits), (below, below_bits)) = (leading(above), leading(below));
        &(&above * &below.reciprocal()) * &Self::power_of_2(exponent + above_bits - below_bits)
    }

    /// The least size of a number in the interval, or 0 if that is unknown.
    fn clearance(&self) -> f64 {
        self.low.max(-self.high).max(0.0)
    }

    pub fn reciprocal(&self) -> Self {
        if self.clearance() > 0.0 { Self::around(1.0 / self.high, 1.0 / self.low) } else { UNKNOWN }
    }
}

impl From<i32> for Interval {
    fn from(x: i32) -> Self {
        Self { low: x.into(), high: x.into() }
    }
}

impl AddAssign for Interval {
    fn add_assign(&mut self, other: Self) {
        *self = Self::around(self.low + other.low, self.high + other.high);
    }
}

impl Sub for &Interval {
    type Output = Interval;

    fn sub(self, other: Self) -> Interval {
        Interval::around(self.low - other.high, self.high - other.low)
    }
}

impl Mul for &Interval {
    type Output = Interval;

    fn mul(self, other: Self) -> Interval {
        // Known ends are finite, so either no product is NaN or all are.
        let [a, b, c, d] =
            [self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high];
        Interval::around(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }
}

/// Encloses M⁻¹R for every M and R within the arguments, by Gauss–Jordan elimination. If M may be singular,
/// the result is unknown.
pub fn solve(square: &Matrix<Interval>, right: &Matrix<Interval>) -> Matrix<Interval> {
    let size = square.rows();
    let mut rows: Vec<Vec<Interval>> = (0..size).map(|i| [square.row(i), right.row(i)].concat()).collect();
    for p in 0..size {
        let clearest = (p..size).max_by(|&i, &j| rows[i][p].clearance().total_cmp(&rows[j][p].clearance()));
        rows.swap(p, clearest.unwrap_or(p));
        let mut pivot_row = std::mem::take(&mut rows[p]);
        let reciprocal = pivot_row[p].reciprocal();
        pivot_row[p + 1..].iter_mut().for_each(|entry| *entry = &*entry * &reciprocal);
        for row in &mut rows {
            for j in p + 1..row.len() {
                row[j] = &row[j] - &(&row[p] * &pivot_row[j]);
            }
        }
        rows[p] = pivot_row;
    }
    Matrix::from_fn(size, right.cols(), |i, j| rows[i][size + j])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::Rational;
    use crate::sketching::lra::testing::config;
    use proptest::prelude::*;

    #[test]
    fn a_singular_matrix_and_an_overflow_are_unknown() {
        let singular = Matrix::new(2, 2, vec![1, 2, 2, 4]).map(|&x| Interval::from(x));
        assert!(
            solve(&singular, &Matrix::identity(2))
                .entries()
                .iter()
                .all(|x| x.low.is_nan() && x.high.is_nan())
        );
        assert!((&Interval::power_of_2(1023) * &Interval::from(2)).low.is_nan());
    }

    proptest! {
        #![proptest_config(config(512))]

        #[test]
        fn operations_hold_the_exact_result(x: i128, y in 1..i64::MAX, z: i32, exponent in -1300..500i64) {
            let holds = |found: Interval, exact: Rational| found.low <= exact && exact <= found.high;
            let (ratio, exact) = (Interval::ratio(&x.into(), &y.into(), exponent), (Rational::from(x) / Rational::from(y)) << exponent);
            prop_assert!(holds(ratio, exact.clone()));
            prop_assert!(holds(&ratio * &z.into(), &exact * Rational::from(z)));
            prop_assert!(holds(&ratio - &z.into(), &exact - Rational::from(z)));
            prop_assert!(exponent < -900 || x == 0 || holds(ratio.reciprocal(), Rational::from(1) / exact));
        }
    }
}

//! The real roots of a polynomial and its signs between them, by Descartes' rule of signs and bisection.

use super::polynomial::Polynomial;
use super::real::{Gap, Isolated, Real};
use crate::gj::interp::{Budget, Step};
use crate::numeric::{Integer, Rational, steps_for_bits};
use malachite::base::num::arithmetic::traits::Sign;
use malachite::base::num::basic::traits::Zero;
use malachite::base::num::logic::traits::SignificantBits;
use std::cmp::Ordering;
use std::sync::Arc;

/// Each root is narrowed this often at once, so that most pairs are then told apart by their enclosures.
const HALVINGS: usize = 20;

pub struct Signs {
    /// In ascending order, each once.
    pub roots: Vec<Real>,
    /// The sign before each root, and then after the last.
    pub between: Vec<Ordering>,
}

impl Signs {
    /// The degree is at least 1.
    pub fn of(polynomial: &Polynomial, budget: &mut Budget) -> Step<Self> {
        let roots = real_roots(polynomial, budget)?;
        let mut between = vec![polynomial.leading().sign(); roots.len() + 1];
        between[0] = if polynomial.degree().is_multiple_of(2) { between[0] } else { between[0].reverse() };
        for (sign, pair) in between[1..].iter_mut().zip(roots.windows(2)) {
            *sign = polynomial.sign_at(&Gap::between(&pair[0], &pair[1]).centre());
        }
        Ok(Self { roots, between })
    }
}

enum Isolation {
    Done(Vec<(Rational, Rational)>),
    /// A point of the bisection is itself a root.
    Hit(Rational),
}

fn real_roots(polynomial: &Polynomial, budget: &mut Budget) -> Step<Vec<Real>> {
    let (mut rest, mut roots) = (polynomial.square_free(), Vec::new());
    while rest.degree() > 0 {
        match isolate(&rest, budget)? {
            Isolation::Hit(root) => {
                rest = rest.over(&Polynomial::vanishing_at(&root));
                roots.push(root.into());
            }
            Isolation::Done(intervals) => {
                let polynomial = Arc::new(rest);
                roots.extend(intervals.into_iter().map(|(low, high)| {
                    let sign_before = polynomial.sign_at(&low);
                    let root = Isolated { polynomial: polynomial.clone(), low, high, sign_before };
                    (0..HALVINGS).fold(Real::Isolated(Arc::new(root)), |root, _| root.narrowed())
                }));
                break;
            }
        }
    }
    roots.sort();
    Ok(roots)
}

/// Each part is an interval, with a polynomial whose roots in 0..1 stand for the roots in that interval.
fn isolate(polynomial: &Polynomial, budget: &mut Budget) -> Step<Isolation> {
    let (degree, coefficients) = (polynomial.degree(), polynomial.coefficients());
    if degree == 1 || coefficients[0] == 0 {
        return Ok(Isolation::Hit(Rational::from_integers(-&coefficients[0], polynomial.leading().clone())));
    }
    let (bits, mut intervals) = (root_bits(polynomial), Vec::new());
    let side = |sign: i8| {
        let term = |(power, x): (usize, &Integer)| {
            (if sign < 0 && power % 2 == 1 { -x } else { x.clone() }) << (bits * power as u64)
        };
        (
            Vec::from_iter(coefficients.iter().enumerate().map(term)),
            Rational::ZERO,
            Rational::from(sign) << bits,
        )
    };
    let mut parts = vec![side(-1), side(1)];
    while let Some((part, start, end)) = parts.pop() {
        let longest = part.iter().map(SignificantBits::significant_bits).max().unwrap_or(0);
        budget.compute(longest)?;
        budget.spend((degree * degree) as u64 * steps_for_bits(longest).isqrt())?;
        match sign_changes(&shifted(part.iter().rev().cloned().collect())) {
            0 => {}
            1 => intervals.push(if start < end { (start, end) } else { (end, start) }),
            _ => {
                let middle = (&start + &end) >> 1u8;
                let first =
                    Vec::from_iter(part.into_iter().enumerate().map(|(power, x)| x << (degree - power)));
                let second = shifted(first.clone());
                if second[0] == 0 {
                    return Ok(Isolation::Hit(middle));
                }
                parts.extend([(first, start, middle.clone()), (second, middle, end)]);
            }
        }
    }
    Ok(Isolation::Done(intervals))
}

/// Every root is smaller than 2 to this power: past twice each |a_i/a_n|^(1/(n − i)), the leading term wins.
fn root_bits(polynomial: &Polynomial) -> u64 {
    let leading = polynomial.leading().significant_bits();
    let lower = polynomial.coefficients().iter().rev().zip(0..).skip(1);
    1 + lower
        .map(|(x, gap)| (x.significant_bits() + 1).saturating_sub(leading).div_ceil(gap))
        .max()
        .unwrap_or(0)
}

/// The coefficients of p(x + 1).
fn shifted(mut coefficients: Vec<Integer>) -> Vec<Integer> {
    for first in 0..coefficients.len() {
        for at in (first + 1..coefficients.len()).rev() {
            let (lower, higher) = coefficients.split_at_mut(at);
            lower[at - 1] += &higher[0];
        }
    }
    coefficients
}

fn sign_changes(coefficients: &[Integer]) -> usize {
    let signs: Vec<Ordering> = coefficients.iter().map(Sign::sign).filter(|sign| sign.is_ne()).collect();
    signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gj::interp::Limits;
    use crate::numeric::seeded;
    use malachite::base::num::basic::traits::One;
    use rand::RngExt;

    #[test]
    fn the_roots_of_a_product_are_those_of_its_factors() {
        let mut random = seeded(0, 0);
        for _ in 0..150 {
            let (mut product, mut expected) = (Polynomial::new([-3]), Vec::new());
            for _ in 0..random.random_range(1..6) {
                let (a, b) = (random.random_range(-9..10), random.random_range(1..5));
                let ratio = f64::from(a) / f64::from(b);
                let is_linear = random.random();
                product =
                    product.times(&Polynomial::new(if is_linear { vec![-a, b] } else { vec![-a, 0, b] }));
                expected.extend(if is_linear { vec![ratio] } else { vec![ratio.sqrt(), -ratio.sqrt()] });
            }
            expected.retain(|root| !root.is_nan());
            expected.sort_by(f64::total_cmp);
            expected.dedup_by(|a, b| (*a - *b).abs() < 1e-9);
            let Signs { roots, between } = Signs::of(&product, &mut Budget::new(Limits::default())).unwrap();
            assert_eq!(roots.len(), expected.len(), "{product:?}");
            for (at, (root, float)) in roots.iter().zip(expected).enumerate() {
                assert!((root.roughly() - float).abs() < 1e-3);
                assert_eq!(root.rational().is_some(), (float * 12.0 - (float * 12.0).round()).abs() < 1e-9);
                let beside = |by: f64| product.sign_at(&Rational::try_from(float + by).unwrap());
                assert_eq!([beside(-1e-7), beside(1e-7)], between[at..at + 2]);
            }
        }
    }

    #[test]
    fn roots_are_ordered_exactly_however_close() {
        let largest = |coefficients: Vec<Integer>| {
            real_roots(&Polynomial::new(coefficients), &mut Budget::new(Limits::default()))
                .unwrap()
                .pop()
                .unwrap()
        };
        let small = |coefficients: &[i32]| largest(coefficients.iter().map(|&x| x.into()).collect());
        let (root_of_two, huge) = (small(&[-2, 0, 1]), Integer::ONE << 300u16);
        assert_eq!(root_of_two, small(&[-4, 0, 0, 0, 1]));
        assert_eq!(small(&[-1, 0, 9]), Rational::from_signeds(1, 3).into());
        let nearly = largest(vec![-(&huge << 1u8) - Integer::ONE, Integer::ZERO, huge]);
        let inside = Real::from(Gap::between(&root_of_two, &nearly).centre());
        assert!(
            Real::Least < root_of_two && root_of_two < inside && inside < nearly && nearly < Real::Greatest
        );
    }
}

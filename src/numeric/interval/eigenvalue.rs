//! Eigenvalues of symmetric matrices, from exact counts of the characteristic polynomial's roots.
//!
//! Eigenvalues are counted from the least. `pay` hears of work, in steps, before it is done.

use super::{Interval, product_steps};
use crate::numeric::{Integer, Matrix, Rational, over_common_denominator};
use malachite::base::num::arithmetic::traits::PowerOf2;
use malachite::base::num::logic::traits::SignificantBits;

pub enum Eigenvalue {
    Rational(Rational),
    Within(Interval),
}

/// An integer matrix has no rational eigenvalue but integers, so every rational one is found exactly.
pub fn eigenvalue_of_rationals<E>(
    matrix: &Matrix<Rational>,
    place: usize,
    bits: u64,
    pay: &mut impl FnMut(u64) -> Result<(), E>,
) -> Result<Eigenvalue, E> {
    let entries = matrix.entries();
    let mut denominators: Vec<_> = entries.iter().map(Rational::denominator_ref).collect();
    denominators.sort_unstable();
    denominators.dedup();
    let length: u64 = denominators.iter().map(|below| below.significant_bits()).sum();
    pay((entries.len() as u64).saturating_mul(product_steps(length, length)))?;
    let (numerators, denominator) = over_common_denominator(entries);
    let scaled = locate(&Matrix::new(matrix.rows(), matrix.cols(), numerators), place, bits, pay)?;
    Ok(if scaled.low == scaled.high {
        Eigenvalue::Rational(scaled.enclosure().low / Rational::from(denominator))
    } else {
        Eigenvalue::Within(scaled.over_positive(&Interval::whole(denominator), bits))
    })
}

/// By Weyl's inequality, an eigenvalue is as near to that of the lower ends as the matrices are in norm. That
/// norm is at most the largest sum of the widths in a row.
pub fn eigenvalue_of_intervals<E>(
    matrix: &Matrix<Interval>,
    place: usize,
    bits: u64,
    pay: &mut impl FnMut(u64) -> Result<(), E>,
) -> Result<Interval, E> {
    let exponent = matrix.entries().iter().map(Interval::magnitude).max().unwrap_or(0) - bits as i64;
    let aligned = matrix.map(|entry| entry.in_units(exponent));
    let widths = |row| aligned.row(row).iter().map(|entry| &entry.high - &entry.low).sum::<Integer>();
    let distance = (0..aligned.rows()).map(widths).max().unwrap_or_default();
    let near = locate(&aligned.map(|entry| entry.low.clone()), place, 0, pay)?;
    Ok(Interval { low: near.low - &distance, high: near.high + distance, exponent }.rounded(bits))
}

/// The eigenvalue itself if it is a multiple of 2^-`places`, and otherwise the two multiples beside it.
///
/// Bisection finds it. Newton's method only proposes further cuts, which double the digits once it is near.
fn locate<E>(
    matrix: &Matrix<Integer>,
    place: usize,
    places: u64,
    pay: &mut impl FnMut(u64) -> Result<(), E>,
) -> Result<Interval, E> {
    let size = matrix.rows() as u64;
    let longest = matrix.entries().iter().map(|entry| entry.significant_bits()).max().unwrap_or(0);
    let norm_bits = longest + size.significant_bits();
    pay((size.saturating_pow(4) / 4).saturating_mul(product_steps(size * norm_bits / 2, longest)))?;
    let scaled = characteristic(matrix).into_iter().zip(0u64..).map(|(term, order)| term << (order * places));
    let bound = Integer::power_of_2(norm_bits + places);
    let mut bracket =
        Bracket { polynomial: scaled.collect(), place, low: -&bound, high: bound, roots: 0..matrix.rows() };
    let round =
        (2 * size * size).saturating_mul(product_steps(size * (norm_bits + places) / 2, norm_bits + places));
    let mut gain = 2u64;
    while bracket.width() > 1 {
        pay(round)?;
        let (middle, radius) =
            ((&bracket.low + &bracket.high) >> 1u8, (bracket.width() >> gain).max(1.into()));
        if let [.., slope, value] = &bracket.cut(&middle)[..]
            && *slope != 0
        {
            // Roots that lie close together act as one multiple root.
            let guess = middle - value * Integer::from(bracket.roots.len()) / slope;
            bracket.cut(&(&guess - &radius));
            bracket.cut(&(&guess + &radius));
        }
        gain = if bracket.width() <= radius << 1u8 { gain.saturating_mul(2) } else { (gain / 2).max(2) };
    }
    Ok(Interval { low: bracket.low, high: bracket.high, exponent: -(places as i64) })
}

/// The root at `place` lies strictly between the ends, or is both of them.
struct Bracket {
    /// All its roots are real. The leading coefficient is first.
    polynomial: Vec<Integer>,
    place: usize,
    low: Integer,
    high: Integer,
    /// The places of all roots between the ends.
    roots: std::ops::Range<usize>,
}

impl Bracket {
    fn width(&self) -> Integer {
        &self.high - &self.low
    }

    /// Moves an end to `at`, and gives the polynomial in powers of x − `at`; or nothing if `at` is not inside.
    /// Where all roots are real, Descartes's rule of signs counts the positive ones exactly.
    fn cut(&mut self, at: &Integer) -> Vec<Integer> {
        if *at <= self.low || *at >= self.high {
            return Vec::new();
        }
        let (mut shifted, degree) = (self.polynomial.clone(), self.polynomial.len() - 1);
        for last in (1..=degree).rev() {
            for order in 1..=last {
                let carried = &shifted[order - 1] * at;
                shifted[order] += carried;
            }
        }
        let signs: Vec<bool> = shifted.iter().filter(|term| **term != 0).map(|term| *term > 0).collect();
        let at_most = degree - signs.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let below = at_most - shifted.iter().rev().take_while(|term| **term == 0).count();
        if self.place >= below {
            (self.low, self.roots.start) = (at.clone(), at_most);
        }
        if self.place < at_most {
            (self.high, self.roots.end) = (at.clone(), below);
        }
        shifted
    }
}

/// det(xI − A), with the leading coefficient first, by Berkowitz's recurrence over the leading blocks.
fn characteristic(matrix: &Matrix<Integer>) -> Vec<Integer> {
    let dot = |a: &[Integer], b: &[Integer]| a.iter().zip(b).map(|(a, b)| a * b).sum::<Integer>();
    let mut polynomial = vec![Integer::from(1)];
    for block in 0..matrix.rows() {
        let border = &matrix.row(block)[..block];
        let (mut factors, mut walked) = (vec![Integer::from(1), -&matrix[(block, block)]], border.to_vec());
        for _ in 0..block {
            factors.push(-dot(border, &walked));
            walked = (0..block).map(|row| dot(matrix.row(row), &walked)).collect();
        }
        let term = |order: usize| {
            polynomial.iter().zip(factors[..=order].iter().rev()).map(|(a, b)| a * b).sum::<Integer>()
        };
        polynomial = (0..factors.len()).map(term).collect();
    }
    polynomial
}

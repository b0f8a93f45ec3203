//! Eigenvalues of a symmetric matrix, by bisection with exact counts. Matrices are given as lists of rows.

use super::{Enclosure, roundings};
use crate::number::product_cost;
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// The eigenvalues of a symmetric matrix of integers.
pub struct Spectrum {
    /// det(xI − A), with the leading coefficient first.
    polynomial: Vec<BigInt>,
    /// Every eigenvalue is below 2^this in size.
    bits: u64,
}

impl Spectrum {
    /// By the recurrence of Faddeev and LeVerrier, whose divisions are exact.
    pub fn of(matrix: &[Vec<BigInt>], meter: &Meter) -> Checked<Self> {
        let size = matrix.len();
        let bits = matrix.iter().flatten().map(BigInt::bits).max().unwrap_or(0) + BigInt::from(size).bits();
        let (length, rows) = (1.0 + bits as f64 / 64.0, size as f64);
        meter.pass(2.0 * rows * rows * (4.0 + rows * length))?;
        let (mut polynomial, mut adjugate) = (vec![BigInt::one()], vec![vec![BigInt::zero(); size]; size]);
        for step in 1..=size {
            (0..size).for_each(|i| adjugate[i][i] += &polynomial[step - 1]);
            let row = |own: &Vec<BigInt>| {
                meter.spend(2.0 * rows * rows * product_cost(length, step as f64 * length))?;
                Ok((0..size).map(|j| own.iter().zip(&adjugate).map(|(a, row)| a * &row[j]).sum()).collect())
            };
            adjugate = matrix.iter().map(row).collect::<Checked<_>>()?;
            polynomial.push(-(0..size).map(|i| &adjugate[i][i]).sum::<BigInt>() / step);
        }
        Ok(Self { polynomial, bits })
    }

    /// How many eigenvalues exceed `level`, and how many equal it. All roots of the polynomial are real, so
    /// in powers of x − `level` it has one change of sign for each root above (Descartes).
    fn above_and_at(&self, level: &BigInt, meter: &Meter) -> Checked<(usize, usize)> {
        let (length, terms) = (1.0 + self.bits as f64 / 64.0, self.polynomial.len() as f64);
        meter.spend(terms * terms * product_cost(length, terms * length / 2.0))?;
        let (mut quotient, mut ascending) = (self.polynomial.clone(), Vec::new());
        while !quotient.is_empty() {
            for place in 1..quotient.len() {
                quotient[place] = &quotient[place] + &quotient[place - 1] * level;
            }
            ascending.extend(quotient.pop());
        }
        let signs: Vec<bool> =
            ascending.iter().filter(|term| !term.is_zero()).map(BigInt::is_positive).collect();
        let changes = signs.windows(2).filter(|pair| pair[0] != pair[1]).count();
        Ok((changes, ascending.iter().take_while(|term| term.is_zero()).count()))
    }

    /// The floor and the ceiling of an eigenvalue, counted from the least.
    pub fn bracket(&self, index: usize, meter: &Meter) -> Checked<[BigInt; 2]> {
        let later = self.polynomial.len() - 2 - index;
        let (mut low, mut high) = (-(BigInt::one() << self.bits), BigInt::one() << self.bits);
        while &high - &low > BigInt::one() {
            let middle = (&low + &high) >> 1;
            match self.above_and_at(&middle, meter)? {
                (above, _) if above > later => low = middle,
                (above, at) if above + at > later => (low, high) = (middle.clone(), middle),
                _ => high = middle,
            }
        }
        Ok([low, high])
    }
}

/// Rule: no eigenvalue is further from that of the lower bounds than the size times the greatest width (Weyl).
pub fn eigenvalue_of_enclosures(
    matrix: &[Vec<Enclosure>],
    index: usize,
    meter: &Meter,
) -> Checked<Enclosure> {
    let ([down, up], entries) = (roundings(meter)?, || matrix.iter().flatten());
    let unit = entries().map(|entry| entry.low.top().max(entry.high.top())).max().unwrap_or(0) - down.bits;
    let widths = entries().map(|entry| up.in_units(&entry.high, unit) - down.in_units(&entry.low, unit));
    let distance = widths.max().unwrap_or_default() * matrix.len();
    let lower: Vec<Vec<BigInt>> =
        matrix.iter().map(|row| row.iter().map(|entry| down.in_units(&entry.low, unit)).collect()).collect();
    let [low, high] = Spectrum::of(&lower, meter)?.bracket(index, meter)?;
    Ok(Enclosure::between([low - &distance, high + distance], unit))
}

//! Finds a witness in floats, and accepts it only if the rounding errors cannot matter.

use super::cholesky::Cholesky;
use super::column::Column;
use super::quadratic::Quadratic;
use super::rounding::{Spread, enclose, gamma, norm_above};
use super::{first_order, sparse};
use crate::ideals::ideal::binary_fraction;
use crate::ideals::wolfe::{self, Corral, Vertex};
use crate::ideals::{Coefficients, Oracle, Settings, SettledBy, Witness};
use crate::numeric::Rational;
use crate::refusal::Result;
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;

/// Two floats around an exact number.
#[derive(Clone, Copy)]
struct Around {
    below: f64,
    above: f64,
}

impl Around {
    fn new(x: &Rational) -> Self {
        let rounded = |mode| f64::rounding_from(x, mode).0;
        Self { below: rounded(RoundingMode::Floor), above: rounded(RoundingMode::Ceiling) }
    }
}

/// The Gram matrix of O, and a factorisation of it.
pub struct FloatSolver {
    psi: Around,
    radius: Around,
    gram: Vec<Vec<f64>>,
    spreads: Vec<Spread>,
    /// The terms in `factor`. Where τ binds, O also takes terms that depend on earlier ones.
    independent: Vec<usize>,
    factor: Cholesky,
}

impl FloatSolver {
    /// For O = {1}.
    pub fn new(settings: &Settings) -> Self {
        let mut factor = Cholesky::default();
        factor.push(Vec::new(), 1.0);
        let (psi, radius) = (Around::new(&settings.psi), Around::new(&settings.radius()));
        Self { psi, radius, gram: vec![vec![1.0]], spreads: vec![Spread::ONE], independent: vec![0], factor }
    }

    /// Adds a term to O.
    pub fn push(&mut self, column: Column) {
        self.spreads.push(Spread::of(&column));
        let Column { mut cross, own, .. } = column;
        if self.factor.push(self.independent.iter().map(|&i| cross[i]).collect(), own) {
            self.independent.push(self.gram.len());
        }
        self.gram.iter_mut().zip(&cross).for_each(|(row, &entry)| row.push(entry));
        cross.push(own);
        self.gram.push(cross);
    }

    fn quadratic<'a>(&'a self, column: &'a Column) -> Quadratic<'a> {
        Quadratic { gram: &self.gram, cross: &column.cross, own: column.own, radius: self.radius.below }
    }

    /// The `auto` oracle. The unconstrained minimum settles most terms: it accepts if it lies in the
    /// ball, and rejects wherever it lies.
    pub fn solve(&self, column: &Column) -> Option<Witness> {
        let solution = self.factor.solve(self.independent.iter().map(|&i| -column.cross[i]).collect());
        let mut c = vec![0.0; self.gram.len()];
        self.independent.iter().zip(solution).for_each(|(&i, x)| c[i] = x);
        self.judge(column, c, SettledBy::Float).or_else(|| {
            self.judge(column, self.inside_ball(self.constrained_minimum(column)), SettledBy::Float)
        })
    }

    pub fn constrained_minimum(&self, column: &Column) -> Vec<f64> {
        let (f, terms) = (self.quadratic(column), self.gram.len());
        let start = vec![(Quadratic::steepest(f.cross), f.radius)];
        let mut corral = FloatCorral { f, factor: Cholesky::default() };
        wolfe::minimise(&mut corral, start, terms, 50 + 10 * terms).unwrap_or_else(|_| vec![0.0; terms])
    }

    pub fn first_order(&self, oracle: Oracle, column: &Column) -> Vec<f64> {
        self.inside_ball(first_order::minimise(oracle, &self.quadratic(column), self.psi.below))
    }

    /// A guess at a generator with few terms. It aims a little below ψ, to leave room for rounding errors.
    pub fn few_terms(&self, column: &Column) -> Option<Vec<f64>> {
        sparse::few_terms(&self.quadratic(column), 0.999 * self.psi.below).map(|c| self.inside_ball(c))
    }

    /// Shrinks a point on the ball's surface just enough that it is certainly inside.
    fn inside_ball(&self, mut c: Vec<f64>) -> Vec<f64> {
        let shrink = self.radius.below / norm_above(&c) * (1.0 - gamma(2 * c.len() + 16));
        if shrink < 1.0 {
            c.iter_mut().for_each(|x| *x *= shrink);
        }
        c
    }

    /// The witness that `c` certainly is, if any.
    pub fn judge(&self, column: &Column, mut c: Vec<f64>, settled_by: SettledBy) -> Option<Witness> {
        self.clear_noise(column, &mut c);
        let bounds = enclose(&self.quadratic(column), &c, &self.spreads, column, self.radius.above);
        let accepted = bounds.above <= self.psi.below && norm_above(&c) <= self.radius.below;
        // Rounding outwards turns an infinity into the largest float, so each sum is looked at.
        let overflowed = !(bounds.value.is_finite() && bounds.above.is_finite()) || bounds.below >= f64::MAX;
        if overflowed || !(accepted || bounds.below > self.psi.above) {
            return None;
        }
        let lower = bounds.below.max(0.0);
        let (mse, mse_lower) = (binary_fraction(bounds.value.max(lower)), binary_fraction(lower));
        Some(Witness { accepted, coefficients: Coefficients::Binary(c), mse, mse_lower, settled_by })
    }

    /// Zeroes coefficients too small to change the polynomial's values, so that x − y prints as such.
    fn clear_noise(&self, column: &Column, c: &mut [f64]) {
        let noise = 64.0 * f64::EPSILON * column.own.sqrt();
        c.iter_mut()
            .zip(&self.spreads)
            .filter(|(x, spread)| x.abs() * spread.norm < noise)
            .for_each(|(x, _)| *x = 0.0);
    }
}

/// Factors the vertices' Gram matrix plus a matrix of ones. That is positive definite exactly when
/// they are affinely independent, and on the affine hull it adds only a constant to f.
struct FloatCorral<'a> {
    f: Quadratic<'a>,
    factor: Cholesky,
}

impl Corral for FloatCorral<'_> {
    type Number = f64;

    fn push(&mut self, vertices: &[Vertex]) -> Result<bool> {
        let Some((last, earlier)) = vertices.split_last() else { return Ok(false) };
        let entry = |other: &Vertex| 1.0 + last.sign() * other.sign() * self.f.gram[last.term][other.term];
        Ok(self.factor.push(earlier.iter().map(entry).collect(), entry(last)))
    }

    fn truncate(&mut self, length: usize) {
        self.factor.truncate(length);
    }

    fn affine_minimum(&self, vertices: &[Vertex]) -> Vec<f64> {
        let ones = self.factor.solve(vec![1.0; vertices.len()]);
        let pull = self
            .factor
            .solve(vertices.iter().map(|&vertex| vertex.sign() * self.f.cross[vertex.term]).collect());
        let multiplier = (self.f.radius + pull.iter().sum::<f64>()) / ones.iter().sum::<f64>();
        ones.iter().zip(pull).map(|(one, pull)| multiplier * one - pull).collect()
    }

    fn descent(&self, c: &[f64]) -> Option<Vertex> {
        let slope = self.f.slope(c);
        (self.f.value_and_gap(c, &slope).1 > f64::EPSILON * self.f.own).then(|| Quadratic::steepest(&slope))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::parse_exact;

    /// O is 1 and two more terms that equal 1, and the border term is 0. So f(c) = (Σ c)², here 2.5e307,
    /// while the first product in ⟨c, Gc⟩ alone overflows to −∞.
    #[test]
    fn an_overflow_toward_minus_infinity_accepts_nothing() {
        let column =
            |terms, value| Column { cross: vec![value; terms], own: value, error: 1e-15, roundings: 50 };
        let mut solver = FloatSolver::new(&Settings::new(1.into(), parse_exact("1e300").unwrap()).unwrap());
        (1..3).for_each(|terms| solver.push(column(terms, 1.0)));
        let judged = |c: [f64; 3]| solver.judge(&column(3, 0.0), c.to_vec(), SettledBy::Float);
        assert!(judged([-4.0, 2.25, 2.25]).is_some_and(|witness| witness.accepted));
        assert_eq!(judged([-4e154, 2.25e154, 2.25e154]), None);
    }
}

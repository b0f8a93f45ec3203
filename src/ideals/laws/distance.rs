//! How far points lie from a polynomial's zero set, in standard deviations of the columns.

use super::value;
use crate::ideals::Term;
use crate::numeric::dot;

/// Nearer points count as lying on the surface, so that all exact laws are equally close.
const LEAST: f64 = 1e-6;
/// Where the gradient nearly vanishes, the estimate of a distance means nothing.
const MOST: f64 = 3.0;

/// With each column measured in its entry of `spreads`.
pub fn gradient(polynomial: &[(Term, f64)], point: &[f64], spreads: &[f64]) -> Vec<f64> {
    let mut gradient = vec![0.0; point.len()];
    for (term, c) in polynomial {
        for (at, x) in term.factors().enumerate() {
            let others = term.factors().enumerate().filter(|&(other, _)| other != at);
            gradient[x] += others.fold(c * spreads[x], |product, (_, y)| product * point[y]);
        }
    }
    gradient
}

/// A typical squared distance. Each point's is estimated as value over slope, which a factor of the polynomial
/// does not change. The mean is taken of their roots, so that a few points cannot decide it.
pub fn typical_square<'a>(
    polynomial: &[(Term, f64)],
    points: impl ExactSizeIterator<Item = &'a [f64]>,
    spreads: &[f64],
) -> f64 {
    let count = points.len() as f64;
    let distance =
        |point: &[f64]| match (value(polynomial, point).abs(), gradient(polynomial, point, spreads)) {
            (0.0, _) => LEAST,
            (size, gradient) => (size / dot(&gradient, &gradient).sqrt()).clamp(LEAST, MOST),
        };
    (points.map(|point| distance(point).sqrt()).sum::<f64>() / count).powi(4)
}

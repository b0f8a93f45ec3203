//! Looks for a generator with few terms: terms are added greedily, and then those that can be spared are dropped.

use super::cholesky::Cholesky;
use super::quadratic::Quadratic;
use crate::numeric::{add_multiple, dot};

/// A term that keeps less than this share of its square, beside the chosen ones, depends on them.
const LEAST_SHARE: f64 = 1e-12;

/// A c with few entries that are not zero, at which f seems to be at most `goal`. It ignores the ball.
pub fn few_terms(f: &Quadratic, goal: f64) -> Option<Vec<f64>> {
    let mut support = greedy_support(f, goal)?;
    let mut factor = Cholesky::default();
    for (at, &term) in support.iter().enumerate() {
        let row = support[..at].iter().map(|&other| f.gram[term][other]).collect();
        factor.push(row, f.gram[term][term]).then_some(())?;
    }
    loop {
        let cross: Vec<f64> = support.iter().map(|&term| -f.cross[term]).collect();
        let weights = factor.solve(cross.clone());
        let room = goal - (f.own - dot(&weights, &cross));
        // Without term i, the minimum rises by its squared weight over its diagonal entry of the inverse.
        let rises = (0..support.len()).map(|i| (i, weights[i].powi(2) / factor.inverse_diagonal(i)));
        let Some((spare, _)) = rises.filter(|&(_, rise)| rise <= room).min_by(|a, b| a.1.total_cmp(&b.1))
        else {
            let mut c = vec![0.0; f.cross.len()];
            support.into_iter().zip(weights).for_each(|(term, weight)| c[term] = weight);
            return Some(c);
        };
        support.remove(spare);
        factor.remove(spare);
    }
}

/// Orthogonal least squares: each step takes the term that lowers the minimum most.
fn greedy_support(f: &Quadratic, goal: f64) -> Option<Vec<usize>> {
    let terms = 0..f.cross.len();
    // Of each term's part that is orthogonal to the support: its square, and its product with the residual.
    let mut squares: Vec<f64> = terms.clone().map(|term| f.gram[term][term]).collect();
    let mut slopes = f.cross.to_vec();
    let (mut value, mut support, mut directions) = (f.own, Vec::new(), Vec::<Vec<f64>>::new());
    while value > goal {
        let free = terms.clone().filter(|&term| squares[term] > LEAST_SHARE * f.gram[term][term]);
        let falls = free.map(|term| (term, slopes[term].powi(2) / squares[term]));
        let (best, fall) = falls.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (mut direction, length) = (f.gram[best].clone(), squares[best].sqrt());
        directions.iter().for_each(|earlier| add_multiple(&mut direction, -earlier[best], earlier));
        direction.iter_mut().for_each(|entry| *entry /= length);
        let along = slopes[best] / length;
        add_multiple(&mut slopes, -along, &direction);
        squares.iter_mut().zip(&direction).for_each(|(square, entry)| *square -= entry * entry);
        (squares[best], value) = (0.0, value - fall);
        support.push(best);
        directions.push(direction);
    }
    Some(support)
}

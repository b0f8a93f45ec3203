//! The linear support vector machine with an ℓ1 penalty and the squared hinge loss:
//!
//! minimise ‖w‖₁ + C Σᵢ max(0, 1 − yᵢ(b + ⟨w, xᵢ⟩))².
//!
//! The code divides that by 2C, and so has half a sum of squares and the penalty λ = 1/(2C).
//! The sizes of generators are strongly correlated, which stalls coordinate descent. So this takes
//! Newton steps, on a set of features that changes until no other one can help.

mod hessian;
mod lasso;
mod newton;
#[cfg(test)]
mod tests;

use super::products::{from_rows, transposed_times};
use crate::numeric::{Matrix, dot};

/// The optimality conditions must hold to this share of λ, plus the rounding of a sum over the points.
const TOLERANCE: f64 = 1e-6;
const ROUNDING_FOR_A_POINT: f64 = 1e-12;
/// While features are missing, a round only cuts the worst violation to this share.
const PROGRESS_IN_A_ROUND: f64 = 0.02;
const MOST_ROUNDS: usize = 100;
const LEAST_NEWCOMERS: usize = 48;

/// x ↦ `intercept` + ⟨`weights`, x⟩.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub intercept: f64,
    pub weights: Vec<f64>,
}

impl Score {
    pub fn zero(features: usize) -> Self {
        Self { intercept: 0.0, weights: vec![0.0; features] }
    }

    pub fn at(&self, features: &[f64]) -> f64 {
        self.intercept + dot(&self.weights, features)
    }

    pub fn negated(&self) -> Self {
        Self { intercept: -self.intercept, weights: self.weights.iter().map(|w| -w).collect() }
    }
}

/// How far a weight is from optimal, given the slope of the loss along it.
fn violation(weight: f64, slope: f64, penalty: f64) -> f64 {
    if weight == 0.0 { (slope.abs() - penalty).max(0.0) } else { (slope + penalty.copysign(weight)).abs() }
}

/// Moves `score` to the minimum for C = `cost`, and says whether it got there. `signs` holds the yᵢ.
pub fn minimise(features: &Matrix<f64>, signs: &[f64], cost: f64, score: &mut Score) -> bool {
    let penalty = 0.5 / cost;
    let tolerance = TOLERANCE * penalty + ROUNDING_FOR_A_POINT * signs.len() as f64;
    let mut shortfalls: Vec<f64> =
        signs.iter().enumerate().map(|(i, sign)| 1.0 - sign * score.at(features.row(i))).collect();
    for _ in 0..MOST_ROUNDS {
        let pulls: Vec<f64> = shortfalls.iter().zip(signs).map(|(r, sign)| -sign * r.max(0.0)).collect();
        let slopes = transposed_times(features, &pulls);
        let violations: Vec<f64> =
            score.weights.iter().zip(slopes).map(|(&w, slope)| violation(w, slope, penalty)).collect();
        let worst = violations.iter().copied().fold(pulls.iter().sum::<f64>().abs(), f64::max);
        if worst <= tolerance {
            return true;
        }
        let chosen = working_set(&score.weights, &violations);
        let goal = if chosen.len() == features.cols() { 0.0 } else { PROGRESS_IN_A_ROUND * worst };
        let signed = from_rows(signs.len(), 1 + chosen.len(), |i, row| {
            let (sign, all) = (signs[i], features.row(i));
            row[0] = sign;
            row[1..].iter_mut().zip(&chosen).for_each(|(entry, &j)| *entry = sign * all[j]);
        });
        let mut weights = vec![score.intercept];
        weights.extend(chosen.iter().map(|&j| score.weights[j]));
        let before = weights.clone();
        newton::descend(&signed, penalty, goal.max(tolerance / 2.0), &mut weights, &mut shortfalls);
        if weights == before {
            break;
        }
        score.intercept = weights[0];
        chosen.iter().zip(&weights[1..]).for_each(|(&j, &weight)| score.weights[j] = weight);
    }
    false
}

/// The features in use, and the others that violate optimality most.
fn working_set(weights: &[f64], violations: &[f64]) -> Vec<usize> {
    let (mut chosen, mut unused): (Vec<usize>, Vec<usize>) =
        (0..weights.len()).partition(|&j| weights[j] != 0.0);
    unused.sort_by(|&i, &j| violations[j].total_cmp(&violations[i]));
    let violators = unused.partition_point(|&j| violations[j] > 0.0);
    unused.truncate(violators.min(chosen.len()).max(LEAST_NEWCOMERS));
    chosen.extend(unused);
    chosen
}

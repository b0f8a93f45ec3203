//! The linear support vector machine with an ℓ1 penalty and the squared hinge loss:
//!
//! minimise ‖w‖₁ + C Σᵢ max(0, 1 − yᵢ(b + ⟨w, xᵢ⟩))².
//!
//! The code divides that by 2C, and so has half a sum of squares and the penalty λ = 1/(2C).
//! The sizes of generators are strongly correlated, which stalls coordinate descent. So this takes
//! Newton steps, on a set of features that changes until no other one can help.

mod features;
mod hessian;
mod lasso;
mod newton;
#[cfg(test)]
mod tests;

pub use features::Features;

use super::products::transposed_times;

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

    /// The intercept, and the weights of these features.
    fn on(&self, features: &[usize]) -> Vec<f64> {
        [self.intercept].into_iter().chain(features.iter().map(|&j| self.weights[j])).collect()
    }

    pub fn negated(&self) -> Self {
        Self { intercept: -self.intercept, weights: self.weights.iter().map(|w| -w).collect() }
    }
}

/// How far a weight is from optimal, given the slope of the loss along it.
fn violation(weight: f64, slope: f64, penalty: f64) -> f64 {
    if weight == 0.0 { (slope.abs() - penalty).max(0.0) } else { (slope + penalty.copysign(weight)).abs() }
}

/// Moves `score` to the minimum for C = `cost`, and says whether it got there.
/// `signs` holds each yᵢ, times the root of the weight that its point has in the loss.
pub fn minimise(features: &Features, signs: &[f64], cost: f64, score: &mut Score) -> bool {
    let penalty = 0.5 / cost;
    let tolerance = TOLERANCE * penalty + ROUNDING_FOR_A_POINT * signs.len() as f64;
    let used = in_use(&score.weights);
    let margins = features.signed(signs, &used).times(&score.on(&used));
    let mut shortfalls: Vec<f64> =
        signs.iter().zip(margins).map(|(sign, margin)| sign.abs() - margin).collect();
    for _ in 0..MOST_ROUNDS {
        let pulls: Vec<f64> = shortfalls.iter().zip(signs).map(|(r, sign)| -sign * r.max(0.0)).collect();
        let slopes = transposed_times(&features.rows, &pulls);
        let violations: Vec<f64> =
            score.weights.iter().zip(slopes).map(|(&w, slope)| violation(w, slope, penalty)).collect();
        let worst = violations.iter().copied().fold(pulls.iter().sum::<f64>().abs(), f64::max);
        if worst <= tolerance {
            return true;
        }
        let chosen = working_set(&score.weights, &violations);
        let goal = if chosen.len() == features.rows.cols() { 0.0 } else { PROGRESS_IN_A_ROUND * worst };
        let (signed, mut weights) = (features.signed(signs, &chosen), score.on(&chosen));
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
    let mut chosen = in_use(weights);
    let room = chosen.len().max(LEAST_NEWCOMERS);
    let may_stay_out = weights.len() - chosen.len() > LEAST_NEWCOMERS;
    let is_candidate = |&j: &usize| weights[j] == 0.0 && (violations[j] > 0.0 || !may_stay_out);
    let mut newcomers: Vec<usize> = (0..weights.len()).filter(is_candidate).collect();
    if newcomers.len() > room {
        newcomers
            .select_nth_unstable_by(room, |&i, &j| violations[j].total_cmp(&violations[i]).then(i.cmp(&j)));
        newcomers.truncate(room);
        newcomers.sort_unstable();
    }
    chosen.extend(newcomers);
    chosen
}

fn in_use(weights: &[f64]) -> Vec<usize> {
    (0..weights.len()).filter(|&j| weights[j] != 0.0).collect()
}

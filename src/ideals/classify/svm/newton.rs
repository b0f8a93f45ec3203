//! Newton's method on a fixed set of features.
//!
//! A row z is (y, y·x), so weight 0 is the intercept, and it has no penalty.

use super::features::Signed;
use super::hessian::Hessian;
use super::{lasso, violation};
use crate::numeric::add_multiple;

const MOST_STEPS: usize = 200;

/// Lowers the objective until no violation exceeds `goal`. `shortfalls` holds |y| − ⟨z, `weights`⟩ for
/// each row, before and after.
pub(super) fn descend(rows: &Signed, penalty: f64, goal: f64, weights: &mut [f64], shortfalls: &mut [f64]) {
    let mut penalties = vec![penalty; weights.len()];
    penalties[0] = 0.0;
    let mut hessian = Hessian::new(rows);
    for _ in 0..MOST_STEPS {
        let pulls: Vec<f64> = shortfalls.iter().map(|r| -r.max(0.0)).collect();
        let slopes = rows.transposed_times(&pulls);
        if (0..weights.len()).all(|j| violation(weights[j], slopes[j], penalties[j]) <= goal) {
            return;
        }
        hessian.update(shortfalls);
        let mut step = lasso::minimum(&hessian, weights, &slopes, &penalties, goal / 2.0);
        add_multiple(&mut step, -1.0, weights);
        let gains = rows.times(&step);
        let length = step_length(|t| {
            let loss = shortfalls.iter().zip(&gains).map(|(r, gain)| -gain * (r - t * gain).max(0.0));
            let norm = weights.iter().zip(&step).skip(1).map(|(&w, &d)| slope_of_size(w, d, t));
            loss.sum::<f64>() + penalty * norm.sum::<f64>()
        });
        if length == 0.0 {
            return;
        }
        // A whole step leaves exact zeros, since w + (0 − w) has no rounding.
        add_multiple(weights, length, &step);
        add_multiple(shortfalls, -length, &gains);
    }
}

/// The slope of t ↦ |w + td|. At a kink it is the one that faces the inside of [0, 1].
fn slope_of_size(w: f64, d: f64, t: f64) -> f64 {
    match w + t * d {
        0.0 if t == 0.0 => d.abs(),
        0.0 => -d.abs(),
        moved => d * moved.signum(),
    }
}

/// Nearly the minimum on [0, 1] of a convex function with this slope. Close to the end, slopes still
/// show progress that the function's own values have lost to rounding.
fn step_length(slope: impl Fn(f64) -> f64) -> f64 {
    const FLAT: f64 = 1e-3;
    const CLOSE: f64 = 0.9;
    const MOST_HALVINGS: usize = 60;
    let at_start = slope(0.0);
    if at_start >= 0.0 {
        return 0.0;
    }
    if slope(1.0) <= -FLAT * at_start {
        return 1.0;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..MOST_HALVINGS {
        let middle = (low + high) / 2.0;
        *(if slope(middle) <= 0.0 { &mut low } else { &mut high }) = middle;
        if low >= CLOSE * high {
            break;
        }
    }
    low
}

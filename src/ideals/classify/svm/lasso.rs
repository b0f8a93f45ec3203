//! Minimises a quadratic plus an ℓ1 penalty, by an active-set method.

use super::hessian::Hessian;
use super::violation;
use crate::ideals::float::Cholesky;
use crate::numeric::add_multiple;

/// Weights that are freed together.
const FREED_AT_A_TIME: usize = 8;

/// The weights that may move, each with its signed penalty, and a factor of their part of the Hessian.
struct Free<'a> {
    hessian: &'a Hessian<'a>,
    members: Vec<(usize, f64)>,
    factor: Cholesky,
}

impl Free<'_> {
    fn push(&mut self, j: usize, signed_penalty: f64) {
        let row = self.hessian.row(j);
        if self.factor.push(self.members.iter().map(|&(i, _)| row[i]).collect(), row[j]) {
            self.members.push((j, signed_penalty));
        }
    }

    /// Moves toward the minimum with the signs held, and fixes at 0 each weight that gets there first.
    fn settle(&mut self, weights: &mut [f64], slopes: &[f64]) {
        let mut downhill: Vec<f64> = self.members.iter().map(|&(j, penalty)| -slopes[j] - penalty).collect();
        loop {
            let step = self.factor.solve(downhill.clone());
            let moves = self.members.iter().zip(&step).enumerate();
            let blocker = moves
                .filter(|(_, ((_, penalty), d))| penalty * *d < 0.0)
                .map(|(place, (&(j, _), d))| (place, (-weights[j] / d).max(0.0)))
                .filter(|&(_, length)| length <= 1.0)
                .min_by(|a, b| a.1.total_cmp(&b.1));
            let length = blocker.map_or(1.0, |(_, length)| length);
            self.members.iter().zip(&step).for_each(|(&(j, _), d)| weights[j] += length * d);
            let Some((place, _)) = blocker else { return };
            weights[self.members.remove(place).0] = 0.0;
            self.factor.remove(place);
            downhill.remove(place);
            downhill.iter_mut().for_each(|slope| *slope *= 1.0 - length);
        }
    }
}

/// The v that minimises ⟨`slopes`, d⟩ + ½ dᵀHd + Σ `penalties`ⱼ|vⱼ|, where d = v − `start`, to within a
/// violation of `goal`.
pub(super) fn minimum(
    hessian: &Hessian,
    start: &[f64],
    slopes: &[f64],
    penalties: &[f64],
    goal: f64,
) -> Vec<f64> {
    let (size, mut weights, mut slopes) = (start.len(), start.to_vec(), slopes.to_vec());
    let mut free = Free { hessian, members: Vec::new(), factor: Cholesky::default() };
    let mut in_use: Vec<usize> = (0..size).filter(|&j| start[j] != 0.0 || penalties[j] == 0.0).collect();
    // Small weights are the likeliest to leave, and late rows of the factor the cheapest to remove.
    in_use.sort_by(|&i, &j| start[j].abs().total_cmp(&start[i].abs()));
    in_use.into_iter().for_each(|j| free.push(j, penalties[j].copysign(start[j])));
    for _ in 0..10 + 2 * size {
        let before = weights.clone();
        free.settle(&mut weights, &slopes);
        for j in (0..size).filter(|&j| weights[j] != before[j]) {
            add_multiple(&mut slopes, weights[j] - before[j], hessian.row(j));
        }
        let excess = |j: usize| violation(0.0, slopes[j], penalties[j]);
        let mut held: Vec<usize> = (0..size).filter(|&j| weights[j] == 0.0 && excess(j) > goal).collect();
        held.sort_by(|&i, &j| excess(j).total_cmp(&excess(i)));
        let members = free.members.len();
        for j in held.into_iter().take(FREED_AT_A_TIME) {
            free.push(j, penalties[j].copysign(-slopes[j]));
        }
        if free.members.len() == members {
            break;
        }
    }
    weights
}

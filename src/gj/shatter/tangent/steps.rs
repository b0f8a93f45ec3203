//! Steps from a centre to a point for each pattern, and runs them all.

use super::super::ShatteredSet;
use super::super::runner::{Instance, Runner};
use super::super::variation::{plain, shared};
use super::Centre;
use crate::gj::interp::SizedProgram;
use crate::numeric::Rational;
use crate::refusal::Result;
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

/// No parameter moves by more than 2^-this. Long steps give short numbers, so they are tried first.
const REACHES: [i32; 4] = [4, 10, 20, 36];
const PATTERNS_PER_TASK: usize = 16;

/// The centre's first `size` instances, if exact runs confirm every pattern. Those runs are added to `runs`.
pub fn shatter(
    program: &SizedProgram,
    centre: &Centre,
    size: usize,
    has_thresholds: bool,
    runs: &mut u64,
) -> Result<Option<ShatteredSet>> {
    let ties = &centre.ties[..size];
    let gradients = DMatrix::from_fn(size, centre.moved.len(), |i, j| ties[i].gradient[j]);
    let Some(inverse) = (&gradients * gradients.transpose()).try_inverse() else { return Ok(None) };
    // Column i moves instance i across its edge and, to first order, no other.
    let directions = gradients.transpose() * inverse;
    let offsets = DVector::from_fn(size, |i, _| ties[i].offset);
    let furthest = directions.abs().column_sum().max();
    let instances: Vec<_> = ties.iter().map(|tie| tie.instance.listed(has_thresholds)).collect();
    for reach in REACHES {
        let margin = 0.5f64.powi(reach) / furthest;
        let (centre, moved) = (plain(&centre.point), &centre.moved[..]);
        let steps = Steps { centre, moved, directions: &directions, offsets: &offsets, margin };
        if let Some(points) = steps.confirmed(program, &instances, has_thresholds, runs)? {
            return Ok(Some(ShatteredSet { instances, points, has_thresholds }));
        }
    }
    Ok(None)
}

struct Steps<'c> {
    centre: Vec<Rational>,
    moved: &'c [usize],
    directions: &'c DMatrix<f64>,
    offsets: &'c DVector<f64>,
    /// How far from each edge a point is to lie.
    margin: f64,
}

impl Steps<'_> {
    /// On the coarsest binary grid that keeps most of the margin.
    fn point(&self, pattern: usize) -> Vec<Rational> {
        let side = |bit: usize, _| if pattern >> bit & 1 == 1 { self.margin } else { -self.margin };
        let step = self.directions * (DVector::from_fn(self.offsets.len(), side) - self.offsets);
        let grid = (self.margin / self.moved.len() as f64).log2().floor().clamp(-200.0, 0.0) as i32 - 1;
        let mut point = self.centre.clone();
        for (&place, entry) in self.moved.iter().zip(&step) {
            point[place] += Rational::from((entry * 0.5f64.powi(grid)).round() as i64) << grid;
        }
        point
    }

    /// Every pattern's point, unless one has other answers. The batches double, so that a failure costs little.
    fn confirmed(
        &self,
        program: &SizedProgram,
        instances: &[Vec<Rational>],
        has_thresholds: bool,
        runs: &mut u64,
    ) -> Result<Option<Vec<Vec<Rational>>>> {
        let count = 1usize << instances.len();
        // An odd factor permutes the patterns, and makes the first ones differ in every bit.
        let order: Vec<usize> = (0..count).map(|place| place.wrapping_mul(0x9e37_79b9) % count).collect();
        let task = |patterns: &[usize]| -> Result<(u64, bool)> {
            let mut runner = Runner::new(program);
            let instances: Vec<_> =
                instances.iter().map(|list| Instance::from_list(list, has_thresholds)).collect();
            for &pattern in patterns {
                match runner.pattern(&shared(&self.point(pattern)), &instances) {
                    Ok(found) if found == Some(pattern) => {}
                    Err(refusal) if !refusal.is_limit() => return Err(refusal),
                    _ => return Ok((runner.runs, false)),
                }
            }
            Ok((runner.runs, true))
        };
        let mut done = 0;
        while done < count {
            let end = (2 * done).max(PATTERNS_PER_TASK).min(count);
            let tasks =
                order[done..end].par_chunks(PATTERNS_PER_TASK).map(task).collect::<Result<Vec<_>>>()?;
            *runs += tasks.iter().map(|(runs, _)| runs).sum::<u64>();
            if tasks.iter().any(|(_, has_held)| !has_held) {
                return Ok(None);
            }
            done = end;
        }
        Ok(Some((0..count).map(|pattern| self.point(pattern)).collect()))
    }
}

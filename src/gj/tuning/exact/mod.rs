//! The true optimum of one parameter, for a loss that is constant between tests.
//!
//! On one instance, every test is the sign of a rational function of the parameter. So a run's path is kept
//! up to the next root of anything that it tested or divided by, and finitely many runs cover the line.

mod landscape;
mod line;
mod polynomial;
mod probe;
mod quotient;
mod real;
mod roots;
#[cfg(test)]
mod tests;
mod walk;

pub use real::Gap;

use super::task::Task;
use crate::numeric::{Integer, Rational};
use crate::refusal::Refusal;
use landscape::{Landscape, changes};
use malachite::base::num::arithmetic::traits::PowerOf2;
use rayon::prelude::*;
use real::Real;
use walk::Walk;

/// Instances that are followed between two looks at the count of pieces.
const BLOCK: usize = 256;

/// Why the method gave up.
#[derive(Debug)]
pub enum Obstacle {
    /// The loss varies between two tests.
    NotFlat,
    /// A test or a loss involves a number that is only enclosed.
    Irrational,
    TooManyPieces,
    Refused(Refusal),
}

pub struct Optimum {
    /// No rational number in the parameter's range is better.
    pub value: Rational,
    /// Every number strictly inside is as good as `value`. Both ends are `value` if it stands alone.
    pub piece: Gap,
    /// A single point that is better still. No real number is better than that one.
    pub irrational: Option<Irrational>,
    /// Summed over the instances.
    pub pieces: u64,
    /// The two ends of each stretch on which all runs finish, and the mean loss there, for a chart.
    pub profile: Vec<[f64; 3]>,
}

/// The only root of a polynomial between two rationals.
pub struct Irrational {
    /// The constant term is first.
    pub coefficients: Vec<Integer>,
    pub between: [Rational; 2],
    /// The mean loss there, if all runs finish.
    pub loss: Option<f64>,
}

/// The task has one parameter, with no finite domain.
pub fn optimum(task: &Task, most_pieces: u64) -> Result<Optimum, Obstacle> {
    let (landscape, pieces) = survey(task, most_pieces)?;
    let is_point = |&stretch: &usize| matches!(landscape.ends(stretch), (low, high) if low == high);
    let (points, intervals): (Vec<usize>, Vec<usize>) = landscape.stretches().partition(is_point);
    // To tell a rational root from an irrational one takes time, so it is done only where it may matter.
    let mut reachable = landscape.near_best(&points, &intervals);
    reachable.retain(|&point| landscape.ends(point).0.rational().is_some());
    reachable.extend(intervals);
    reachable.sort_unstable();

    let (best, overall) =
        (landscape.best(&reachable), landscape.best(&Vec::from_iter(landscape.stretches())));
    let width = |stretch: usize| {
        let (low, high) = landscape.ends(stretch);
        (low != high, high.roughly() - low.roughly())
    };
    let widest =
        best.iter().copied().reduce(|kept, next| if width(next) > width(kept) { next } else { kept });
    let (value, piece) = inside(landscape.ends(widest.unwrap_or_default()));
    let count = task.instances.len();
    let is_beaten = !overall.iter().any(|stretch| best.binary_search(stretch).is_ok());
    let irrational = overall
        .first()
        .filter(|_| is_beaten)
        .and_then(|&point| Irrational::at(landscape.ends(point).0, landscape.mean_loss(point, count)));
    let outline = |stretch| {
        let (low, high) = landscape.ends(stretch);
        Some([low.roughly(), high.roughly(), landscape.mean_loss(stretch, count)?])
    };
    Ok(Optimum {
        value,
        piece,
        irrational,
        pieces,
        profile: landscape.stretches().filter_map(outline).collect(),
    })
}

fn survey(task: &Task, most_pieces: u64) -> Result<(Landscape, u64), Obstacle> {
    let (range, count) = (&task.space[0], task.instances.len() as u64);
    let low = range.low.clone().map_or(Real::Least, Real::from);
    let high = range.high.clone().map_or(Real::Greatest, Real::from);
    let stage = task.program.hooks.stage("Following the pieces", Some(count));
    let (mut all, mut pieces, mut done) = (Vec::new(), 0, 0);
    for block in task.instances.chunks(BLOCK) {
        // One instance may take a few times its share.
        let most = (most_pieces / count).saturating_mul(16).clamp(most_pieces.min(1000), most_pieces);
        let follow = |instance: &Vec<Rational>| {
            let mut walk = Walk::new(task, instance);
            walk.cover(&low, &high, most)?;
            stage.advance(1).map_err(Obstacle::Refused)?;
            Ok((changes(walk.endings), walk.pieces))
        };
        for followed in block.par_iter().map(follow).collect::<Vec<Result<_, Obstacle>>>() {
            let (changes, more) = followed?;
            all.extend(changes);
            (pieces, done) = (pieces + more, done + 1);
        }
        if pieces > most_pieces || (pieces / done).saturating_mul(count) / 2 > most_pieces {
            return Err(Obstacle::TooManyPieces);
        }
    }
    Ok((Landscape::new(all, high), pieces))
}

/// A stretch that is a single point is rational.
fn inside((low, high): (&Real, &Real)) -> (Rational, Gap) {
    let [low, high] = [low, high].map(|end| end.rational().map_or_else(|| end.clone(), Real::from));
    if low == high {
        return (low.rational().unwrap_or_default(), Gap { low: low.rational(), high: high.rational() });
    }
    let gap = Gap::between(&low, &high);
    (gap.centre(), gap)
}

impl Irrational {
    fn at(point: &Real, loss: Option<f64>) -> Option<Self> {
        let Real::Isolated(root) = point.narrowed_below(&Rational::power_of_2(-64i64)) else { return None };
        let coefficients = root.polynomial.coefficients().to_vec();
        Some(Self { coefficients, between: [root.low.clone(), root.high.clone()], loss })
    }
}

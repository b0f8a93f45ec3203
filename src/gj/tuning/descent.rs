//! Follows the gradient with L-BFGS-B, from the start and from a few other places.

use super::objective::{Attempt, Objective, Stop, Visit, ended, is_notably_less};
use super::scatter::{Draw, scatter};
use super::search::evolve;
use crate::numeric::Random;
use basin::{
    BoxBounds, ConstraintDescription, ConstraintSet, ConstraintSolveError, Constraints, CostFunction,
    Executor, FirstOrderState, Gradient, Lbfgsb,
};
use std::cell::Cell;

const MOST_RESTARTS: usize = 6;
const SCATTERED: usize = 12;
const PATIENCE: u64 = 30;

/// Up to this many coordinates, a search goes on where a test or an assumption may have stopped the descent.
const MOST_POLISHED: usize = 30;

pub fn descend(objective: &Objective, random: &mut Random) -> Result<(), Stop> {
    let first = objective.record().best.clone();
    let mut is_obstructed = descend_from(objective, &first)?.1;
    for _ in 0..MOST_RESTARTS {
        let (mishaps, loss) = objective.record().best.measured.score();
        let (reached, more) = descend_from(objective, &scatter(objective, SCATTERED, random)?.visit)?;
        is_obstructed |= more;
        // Two descents that end at one height suggest that it is the least.
        let tolerance = 1e-6 * loss.abs() + 1e-12 * (first.measured.loss - loss).abs();
        if !is_obstructed && reached.0 == mishaps && (reached.1 - loss).abs() <= tolerance {
            break;
        }
    }
    if is_obstructed && objective.axes.len() <= MOST_POLISHED {
        for reach in [0.3, 0.03] {
            let best = objective.record().best.clone();
            evolve(objective, &Draw { visit: best.clone(), spread: None }, reach, 1, random)?;
            let found = objective.record().best.clone();
            if is_notably_less(found.measured.score(), best.measured.score(), 1e-9) {
                descend_from(objective, &found)?;
            }
        }
    }
    Ok(())
}

/// The score that is reached, and whether a test or a mishap was met on the way.
fn descend_from(objective: &Objective, start: &Visit) -> Result<(([usize; 2], f64), bool), Stop> {
    if start.measured.mishaps[0] > 0 {
        return Ok((start.measured.score(), true));
    }
    let (attempt, is_obstructed) = (Attempt::new(objective, PATIENCE), Cell::new(false));
    let slope = Slope {
        attempt: &attempt,
        start,
        low: objective.axes.iter().map(|axis| axis.low).collect(),
        high: objective.axes.iter().map(|axis| axis.high).collect(),
        is_obstructed: &is_obstructed,
    };
    let solver = Lbfgsb::new().with_absolute_projected_gradient_tolerance(1e-13);
    let passes = objective.most_passes.div_ceil(2);
    // The solver finds fault with the bounds only where they are past the range of floats.
    let descent =
        Executor::new(slope, solver, FirstOrderState::new(start.place.clone())).max_iter(passes).run();
    if let Err(ConstraintSolveError::Evaluation(stop)) = descent {
        ended::<()>(Err(stop))?;
    }
    Ok((attempt.best_score(), is_obstructed.get()))
}

/// The loss in units of its size at the start. Where more runs go wrong than there, it is a high plateau,
/// from which the line search turns back.
struct Slope<'a> {
    attempt: &'a Attempt<'a>,
    start: &'a Visit,
    low: Vec<f64>,
    high: Vec<f64>,
    is_obstructed: &'a Cell<bool>,
}

impl Slope<'_> {
    fn at(&self, place: &[f64], wants_gradient: bool) -> Result<(f64, Vec<f64>), Stop> {
        const PLATEAU: f64 = 1e3;
        let (measured, start) = (self.attempt.visit(place, wants_gradient)?, &self.start.measured);
        let unit = if start.loss.is_normal() { start.loss.abs() } else { 1.0 };
        let (height, gradient) =
            (measured.loss / unit, Vec::from_iter(measured.gradient.iter().map(|x| x / unit)));
        let is_wall = measured.mishaps > start.mishaps || !gradient.iter().all(|x| (x * x).is_finite());
        self.is_obstructed.set(self.is_obstructed.get() || is_wall || measured.has_branched);
        Ok(if is_wall || height > PLATEAU { (PLATEAU, vec![0.0; place.len()]) } else { (height, gradient) })
    }
}

impl CostFunction for Slope<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Stop;

    fn cost(&self, place: &Vec<f64>) -> Result<f64, Stop> {
        Ok(self.at(place, false)?.0)
    }
}

impl Gradient for Slope<'_> {
    type Gradient = Vec<f64>;

    fn gradient(&self, place: &Vec<f64>) -> Result<Vec<f64>, Stop> {
        Ok(self.at(place, true)?.1)
    }

    fn cost_and_gradient(&self, place: &Vec<f64>) -> Result<(f64, Vec<f64>), Stop> {
        self.at(place, true)
    }
}

impl Constraints for Slope<'_> {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        ConstraintSet::new().with_bounds(BoxBounds::new(Some(&self.low), Some(&self.high)))
    }
}

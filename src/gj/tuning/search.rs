//! Search without derivatives: CMA-ES, restarted from scattered places with growing populations.

use super::objective::{Attempt, Objective, Stop, Visit, ended, is_notably_less};
use super::sample::Measurement;
use super::scatter::{Draw, scatter};
use crate::numeric::Random;
use basin::{CmaEs, CostFunction, DenseMatrix, Executor, PopulationProgress};
use rand::RngExt;

/// The covariance matrix costs the cube of this.
pub const MOST_COORDINATES: usize = 300;

/// The search ends when this many attempts in a row have found nothing better.
const FRUITLESS_ATTEMPTS: u32 = 6;

/// It also ends after any attempt whose best place `is_enough`.
pub fn search(objective: &Objective, random: &mut Random, is_enough: fn(&Visit) -> bool) -> Result<(), Stop> {
    let (mut fruitless, mut spread) = (0, None);
    for attempt in 0u32.. {
        let before = objective.record().best.clone();
        // A new place, and then the best one so far, nearer and nearer.
        let (centre, reach) = if attempt % 2 == 0 {
            let scattered = (30 + 10 * objective.axes.len()) << fruitless;
            (scatter(objective, scattered.min(objective.most_passes as usize / 8 + 1), random)?, 0.3)
        } else {
            (Draw { visit: before.clone(), spread }, 0.1 / f64::from(1 + fruitless))
        };
        evolve(objective, &centre, reach, 1 + attempt as usize / 2, random)?;
        let has_gained =
            is_notably_less(objective.record().best.measured.score(), before.measured.score(), 1e-6);
        (fruitless, spread) = if has_gained { (0, centre.spread) } else { (fruitless + 1, spread) };
        if fruitless == FRUITLESS_ATTEMPTS || is_enough(&objective.record().best) {
            break;
        }
    }
    Ok(())
}

/// One attempt. Its first steps are `reach` times the width of an axis, or else times the spread of the centre
/// or its size, whichever is less.
pub fn evolve(
    objective: &Objective,
    Draw { visit: centre, spread }: &Draw,
    reach: f64,
    growth: usize,
    random: &mut Random,
) -> Result<(), Stop> {
    let count = centre.place.len();
    let size = (centre.place.iter().map(|x| x * x).sum::<f64>() / count as f64).sqrt();
    let size = spread.unwrap_or(f64::INFINITY).min(if size.is_normal() { size } else { 1.0 });
    let unit = |width: Option<f64>| reach * width.unwrap_or(size);
    let population = growth * (8 + (3.0 * (count as f64).ln()) as usize);
    let landscape = Ranked {
        attempt: Attempt::new(objective, (12 * population + 30 * count) as u64),
        centre: &centre.place,
        units: objective.axes.iter().map(|axis| unit(axis.width())).collect(),
    };
    let strategy = CmaEs::<_, DenseMatrix>::new(random.random(), 1.0)
        .with_lambda(population)
        .with_eigen_update_period(1 + count as u64 / 10);
    let start = PopulationProgress::from_point(vec![0.0; count]);
    ended(Executor::new(landscape, strategy, start).max_iter(u64::MAX).run())
}

/// The scores in one float each, in their order. That is all that CMA-ES looks at.
struct Ranked<'a> {
    attempt: Attempt<'a>,
    centre: &'a [f64],
    units: Vec<f64>,
}

impl CostFunction for Ranked<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Stop;

    fn cost(&self, steps: &Vec<f64>) -> Result<f64, Stop> {
        /// More than the inverse hyperbolic sines of any two floats differ by.
        const TIER: f64 = 2000.0;
        const BROKEN: f64 = 1e6;
        let place =
            self.centre.iter().zip(&self.units).zip(steps).map(|((centre, unit), step)| centre + unit * step);
        let Measurement { mishaps: [broken, failed], loss, shortfall, .. } =
            self.attempt.visit(&Vec::from_iter(place), false)?;
        let objective = self.attempt.objective;
        if broken > 0 {
            return Ok(
                BROKEN * (1.0 + broken as f64 / objective.sample.points.len() as f64) + shortfall.asinh()
            );
        }
        let more_failures = failed as f64 - objective.start.measured.mishaps[1] as f64;
        Ok((TIER * more_failures).min(BROKEN / 2.0) + loss.asinh())
    }
}

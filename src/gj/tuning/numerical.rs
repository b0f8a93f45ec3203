//! Tunes in floats, by the gradient or by search, and turns the result into short exact numbers.

use super::descent::descend;
use super::objective::{Objective, Stop, Visit};
use super::sample::Sample;
use super::scatter::scatter;
use super::search::{MOST_COORDINATES, search};
use super::space::{Axis, Coordinate};
use super::{Course, Method, Strategy, Tuned};
use crate::numeric::{Random, Rational, parse_exact, seeded, to_float};
use crate::refusal::{Refusal, Result, message, setting};

/// Unless told otherwise, tuning may take about this many of the interpreter's steps.
const USUAL_STEPS: u64 = 1_500_000_000;
const FEWEST_PASSES: u64 = 200;
const PASSES_PER_COORDINATE: u64 = 3000;

/// Places that are looked at to tell whether the loss has a slope.
const GLANCES: usize = 8;

pub fn tune(sample: &Sample, start: &[Rational], strategy: &Strategy) -> Result<Tuned> {
    let axes: Vec<Axis> = sample.task.space.iter().map(Axis::new).collect();
    let values: Vec<f64> = start.iter().map(to_float).collect();
    let place = axes.iter().zip(&values).map(|(axis, &value)| axis.place(value)).collect();
    let first = Visit { place, measured: sample.measure(&values, false)? };
    // A run that ends early says little of what the others will cost.
    let steps = first.measured.steps.max(20 * sample.points.len() as u64);
    let usual = (USUAL_STEPS / steps).clamp(FEWEST_PASSES, PASSES_PER_COORDINATE * (1 + axes.len() as u64));
    let objective = Objective::new(sample, axes, first, strategy.passes.unwrap_or(usual));
    let mut method = strategy.method.unwrap_or(Method::Search);
    if let Err(Stop::Refused(refusal)) =
        optimise(&objective, strategy, &mut method, &mut seeded(strategy.seed, 1))
    {
        return Err(refusal);
    }
    let record = objective.record();
    let course = Course::Curve {
        passes: record.passes,
        is_cut_short: record.passes >= objective.most_passes,
        curve: record.curve.clone(),
    };
    Ok(Tuned { method, best: settled(&objective, start)?, course })
}

/// `method` is set once it is known.
fn optimise(
    objective: &Objective,
    strategy: &Strategy,
    method: &mut Method,
    random: &mut Random,
) -> std::result::Result<(), Stop> {
    let is_continuous = objective.sample.task.space.iter().all(|coordinate| coordinate.allowed.is_empty());
    let can_search = objective.axes.len() <= MOST_COORDINATES;
    if !is_continuous && *method == Method::Gradient {
        let reason =
            message![setting("method").to("gradient"), " cannot move a parameter that has a finite domain"];
        return Err(Stop::Refused(Refusal::input(reason)));
    }
    let mut is_sloped = objective.start.measured.is_sloped;
    for _ in 0..GLANCES {
        is_sloped = is_sloped || scatter(objective, 1, random)?.visit.measured.is_sloped;
    }
    if objective.record().best.measured.mishaps[0] > 0 && can_search {
        search(objective, random, |best| best.measured.mishaps[0] == 0)?;
        is_sloped |= objective.record().best.measured.is_sloped;
    }
    if strategy.method.is_none() && is_sloped && is_continuous {
        *method = Method::Gradient;
    }
    match method {
        Method::Gradient => descend(objective, random),
        _ if can_search => search(objective, random, |_| false),
        _ => Err(Stop::Refused(Refusal::limit(format!(
            "a search takes at most {MOST_COORDINATES} parameters, and this program has {}",
            objective.axes.len()
        )))),
    }
}

/// The best place, to as few digits as keep its loss. Exact runs then decide, so that the result is never
/// worse than the start, and no rounding breaks an assumption that the start keeps.
fn settled(objective: &Objective, start: &[Rational]) -> Result<Vec<Rational>> {
    let (task, best) = (&objective.sample.task, objective.record().best.clone());
    let rounded = |digits: usize| -> Vec<Rational> {
        let exact = |(coordinate, value): (&Coordinate, f64)| {
            coordinate.nearest(parse_exact(&format!("{value:.*e}", digits - 1)).unwrap_or_default())
        };
        task.space.iter().zip(objective.values(&best.place)).map(exact).collect()
    };
    let (mishaps, loss) = best.measured.score();
    let good_enough =
        (mishaps, loss + 1e-12 * (objective.start.measured.loss - loss).abs().min(1e3 * loss.abs() + 1e-12));
    let mut kept = (task.runs(start)?.rough_score(), start.to_vec());
    for digits in [2, 4, 6, 9, 12, 17] {
        let values = rounded(digits);
        if objective.sample.measure(&Vec::from_iter(values.iter().map(to_float)), false)?.score()
            <= good_enough
            || digits == 17
        {
            let score = task.runs(&values)?.rough_score();
            if score < kept.0 {
                kept = (score, values);
            }
            // Exact runs may differ from those in floats at a tie, and more digits may then be better.
            if score <= (mishaps, good_enough.1 + 1e-9 * loss.abs()) {
                break;
            }
        }
    }
    Ok(kept.1)
}

//! Random places to start an optimiser from.

use super::objective::{Objective, Stop, Visit};
use super::sample::Sample;
use super::space::Axis;
use crate::numeric::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_distr::StandardNormal;

/// A place that was drawn, and what was measured there.
pub struct Draw {
    pub visit: Visit,
    /// If its coordinates are values of the inputs: about how far apart those lie.
    pub spread: Option<f64>,
}

/// The best of `count` ≥ 1 random places. One that only ties with the best so far comes last: it is likely to lie
/// on a plateau, such as that of a classifier which always says no.
pub fn scatter(objective: &Objective, count: usize, random: &mut Random) -> Result<Draw, Stop> {
    let known = objective.record().best.measured.score();
    let rank = |draw: &Draw| (draw.visit.measured.score() == known, draw.visit.measured.score());
    let first = draw(objective, random)?;
    (1..count).try_fold(first, |best, _| {
        draw(objective, random).map(|next| if rank(&next) < rank(&best) { next } else { best })
    })
}

/// An axis with two ends is covered evenly. Nothing gives the scale of the others, so each place tries its own:
/// about 1, that of an input, or a power of 10. A threshold is best tried at the inputs' own values.
fn draw(objective: &Objective, random: &mut Random) -> Result<Draw, Stop> {
    let sample = objective.sample;
    let input = sample.inputs.choose(random).copied();
    let scale = match (random.random_range(0..5), input) {
        (0 | 1, Some(input)) => return among_inputs(objective, input, random),
        (2, Some(input)) => Some(any_value(sample, input, random).abs()).filter(|size| size.is_normal()),
        (3, _) => Some(10f64.powf(random.random_range(-3.0..3.0))),
        _ => None,
    };
    let place = |(axis, start): (&Axis, &f64)| {
        inside(axis, random)
            .unwrap_or_else(|| start + scale.unwrap_or(0.5) * random.sample::<f64, _>(StandardNormal))
    };
    let place = Vec::from_iter(objective.axes.iter().zip(&objective.start.place).map(place));
    Ok(Draw { visit: objective.visit(&place, false)?, spread: None })
}

/// Each coordinate mostly keeps to the `input` of the one before, as the two ends of an interval would.
fn among_inputs(objective: &Objective, mut input: usize, random: &mut Random) -> Result<Draw, Stop> {
    let (sample, mut place, mut spread) = (objective.sample, Vec::new(), 0.0f64);
    for axis in &objective.axes {
        place.push(inside(axis, random).unwrap_or_else(|| {
            let [value, second, third] = [(); 3].map(|()| any_value(sample, input, random));
            spread = spread.max((value - second).abs()).max((value - third).abs());
            value
        }));
        if random.random_ratio(1, 3) {
            input = sample.inputs.choose(random).copied().unwrap_or(input);
        }
    }
    Ok(Draw {
        visit: objective.visit(&place, false)?,
        spread: Some(spread).filter(|spread| spread.is_normal()),
    })
}

fn inside(axis: &Axis, random: &mut Random) -> Option<f64> {
    axis.width().map(|width| axis.low + width * random.random::<f64>())
}

fn any_value(sample: &Sample, input: usize, random: &mut Random) -> f64 {
    sample.points.choose(random).map_or(0.0, |point| point[input])
}

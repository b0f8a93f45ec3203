//! Finds parameters that give a program a small mean loss on given instances.
//!
//! Parameters are better if fewer runs break an assumption, then if fewer fail, and then if the loss is less.

mod combinations;
mod descent;
mod exact;
mod numerical;
mod objective;
mod sample;
mod scatter;
mod search;
mod space;
mod tape;
mod task;
#[cfg(test)]
mod tests;

pub use combinations::Combinations;
pub use exact::{Irrational, Optimum};
pub use sample::Sample;
pub use space::{Coordinate, Within, is_named, space};
pub use task::{Runs, Task};

use crate::choice::choices;
use crate::numeric::{Rational, to_float};
use crate::refusal::{Kind, Refusal, Remark, Result, message, setting};
use exact::Obstacle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Exact,
    Gradient,
    Search,
}

choices!(Method {
    Exact = "exact": "The true optimum, of one parameter whose loss is constant between tests, or of finite domains",
    Gradient = "gradient": "L-BFGS-B, by automatic differentiation",
    Search = "search": "CMA-ES, which needs no derivative",
});

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// By default, the first that applies.
    pub method: Option<Method>,
    /// The most passes over the instances that the gradient or the search may take.
    pub passes: Option<u64>,
    /// The most pieces that the exact method may follow, over all instances.
    pub max_pieces: u64,
    pub seed: u64,
}

pub struct Tuned {
    pub method: Method,
    /// A value for each coordinate.
    pub best: Vec<Rational>,
    pub course: Course,
}

/// How the best was found.
pub enum Course {
    Pieces(Box<Optimum>),
    Combinations(Combinations),
    /// `curve` has each pass that lowered the loss, with that loss.
    Curve {
        passes: u64,
        is_cut_short: bool,
        curve: Vec<(u64, f64)>,
    },
}

/// The `given` values, and for the other coordinates plain ones at which as few runs as may be go wrong.
pub fn start(sample: &mut Sample, given: &[Option<Rational>]) -> Result<Vec<Rational>> {
    const OTHERS: [(i32, i32); 6] = [(1, 1), (1, 2), (1, 10), (2, 1), (-1, 1), (1, 1000)];
    let space = sample.task.space;
    let filled = |fill: &dyn Fn(&Coordinate) -> Rational| -> Vec<Rational> {
        let pairs = given.iter().zip(space);
        pairs.map(|(given, coordinate)| given.clone().unwrap_or_else(|| fill(coordinate))).collect()
    };
    let mut mishaps = |values: &[Rational]| {
        let floats = Vec::from_iter(values.iter().map(to_float));
        let found = sample.measure(&floats, false)?.mishaps;
        if found[0] == 0 {
            return Ok(found);
        }
        // It takes out the assumptions that only rounding breaks.
        sample.first_bad_instance(values);
        sample.measure(&floats, false).map(|measured| measured.mishaps)
    };
    let usual = filled(&Coordinate::usual_start);
    let mut best = (mishaps(&usual)?, usual);
    for (above, below) in OTHERS {
        if best.0 != [0, 0] && given.contains(&None) {
            let other = filled(&|coordinate| coordinate.nearest(Rational::from_signeds(above, below)));
            best = std::cmp::min_by_key(best, (mishaps(&other)?, other), |(mishaps, _)| *mishaps);
        }
    }
    Ok(best.1)
}

pub fn tune(sample: &Sample, start: &[Rational], strategy: &Strategy) -> Result<Tuned> {
    if strategy.method.is_some_and(|method| method != Method::Exact) {
        return numerical::tune(sample, start, strategy);
    }
    let refusal = match exactly(&sample.task, strategy.max_pieces) {
        Ok((best, course)) => return Ok(Tuned { method: Method::Exact, best, course }),
        Err(Obstacle::NotFlat) => Refusal::input(message![
            setting("method").to("exact"),
            " needs one parameter and a loss that is constant between tests, or only finite domains"
        ]),
        Err(Obstacle::Irrational) => Refusal::input(message![
            setting("method").to("exact"),
            " cannot prove an optimum here, as the program's irrational numbers are only enclosed"
        ]),
        Err(Obstacle::TooManyPieces) => {
            let reason = format!("the exact method would pass the limit of {} pieces", strategy.max_pieces);
            Refusal::past(setting("max_pieces"), reason)
        }
        Err(Obstacle::Refused(refusal)) => refusal,
    };
    if strategy.method.is_some() || refusal.kind() == Kind::Cancelled {
        return Err(refusal);
    }
    let tuned = numerical::tune(sample, start, strategy)?;
    if refusal.is_limit() && tuned.method == Method::Search {
        let reason =
            message!["a search is used, and may miss the optimum: ", refusal.remark().reason.clone()];
        sample.task.program.hooks.warn(Remark::new(reason));
    }
    Ok(tuned)
}

fn exactly(task: &Task, max_pieces: u64) -> std::result::Result<(Vec<Rational>, Course), Obstacle> {
    if task.space.iter().all(|coordinate| !coordinate.allowed.is_empty()) {
        let sizes = task.space.iter().map(|coordinate| coordinate.allowed.len() as u64);
        let count = sizes.fold(1, u64::saturating_mul);
        if count.saturating_mul(task.instances.len() as u64) > max_pieces {
            return Err(Obstacle::TooManyPieces);
        }
        let (best, all) = combinations::best(task, count)?;
        return Ok((best, Course::Combinations(all)));
    }
    if task.space.len() > 1 {
        return Err(Obstacle::NotFlat);
    }
    let optimum = exact::optimum(task, max_pieces)?;
    Ok((vec![optimum.value.clone()], Course::Pieces(Box::new(optimum))))
}

//! Runs every combination of the values of finite domains.

use super::exact::Obstacle;
use super::space::Coordinate;
use super::task::Task;
use crate::numeric::{Rational, to_float};

pub struct Combinations {
    pub count: u64,
    /// For a chart, the mean loss wherever all runs finish: against the value if there is one coordinate, and
    /// otherwise against the combination's number.
    pub profile: Vec<(f64, f64)>,
    /// Where the best lies on that chart.
    pub best: f64,
}

/// Every coordinate has a finite domain, and together they have `count` combinations. The best one's score must
/// be shown to be no worse than any other's.
pub fn best(task: &Task, count: u64) -> Result<(Vec<Rational>, Combinations), Obstacle> {
    let place = |index: u64| match task.space {
        [only] => to_float(&only.allowed[index as usize]),
        _ => (index + 1) as f64,
    };
    let (stage, mut profile) = (task.program.hooks.stage("Trying every value", Some(count)), Vec::new());
    let mut scored = |index: u64| {
        let runs = stage
            .advance(1)
            .and_then(|()| task.runs(&combination(task.space, index)))
            .map_err(Obstacle::Refused)?;
        if runs.failures().any(|(_, fault)| fault.cause.is_unsettled()) {
            return Err(Obstacle::Irrational);
        }
        let [least, most] = runs.score_bounds();
        profile.extend((most.0 == [0, 0]).then(|| (place(index), to_float(&most.1) / runs.0.len() as f64)));
        Ok((most, index, least))
    };
    let (mut best, mut least_of_others) = (scored(0)?, None);
    for index in 1..count {
        let mut other = scored(index)?;
        if other < best {
            std::mem::swap(&mut best, &mut other);
        }
        least_of_others = least_of_others.into_iter().chain([other.2]).min();
    }
    if least_of_others.is_some_and(|least| least < best.0) {
        return Err(Obstacle::Irrational);
    }
    Ok((combination(task.space, best.1), Combinations { count, profile, best: place(best.1) }))
}

fn combination(space: &[Coordinate], mut index: u64) -> Vec<Rational> {
    let digit = |Coordinate { allowed, .. }: &Coordinate| {
        let at = index % allowed.len() as u64;
        index /= allowed.len() as u64;
        allowed[at as usize].clone()
    };
    space.iter().map(digit).collect()
}

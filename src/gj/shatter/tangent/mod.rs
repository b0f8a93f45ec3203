//! Builds a shattered set around one parameter point.
//!
//! If s instances are all on the edge between true and false at that point, and the gradients of what decides
//! them are independent, then small steps from it give all 2^s patterns. Floats only propose the steps: a set
//! counts once exact runs have given every pattern.

mod steps;
mod ties;

use super::runner::Runner;
use super::variation::{Space, Values};
use super::{Goal, LARGEST_SET, ShatteredSet};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Role;
use crate::numeric::{Random, add_multiple, dot};
use crate::refusal::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use ties::Tie;

const MOST_CENTRES: usize = 32;
/// Each costs a run for every gradient.
const MOST_MOVED: usize = 48;
/// Draws without a new direction, after which a centre is left; and the same for one path.
const MOST_IDLE_DRAWS: u32 = 250;
const MOST_MISSES: u32 = 4;
/// How far a unit gradient must be from the span of those before it.
const LEAST_INDEPENDENCE: f64 = 1e-4;

#[derive(Default)]
pub struct Built {
    pub set: ShatteredSet,
    pub runs: u64,
    /// Trying every pattern of a larger set would take more steps than were allowed.
    pub is_at_limit: bool,
}

/// A parameter point, with instances that tie there.
#[derive(Default)]
struct Centre {
    point: Values,
    /// The places of the parameters that gradients are taken in.
    moved: Vec<usize>,
    ties: Vec<Tie>,
}

struct Builder<'p> {
    runner: Runner<'p>,
    parameters: Space<'p>,
    inputs: Space<'p>,
    random: Random,
    /// The count of steps at which to stop looking for a better centre.
    deadline: u64,
}

/// Trying the patterns of one set may take up to `allowance` steps.
pub fn build(program: &SizedProgram, goal: Goal, allowance: u64, random: Random) -> Result<Built> {
    let mut builder = Builder {
        runner: Runner::new(program),
        parameters: Space::new(program, Role::Parameter),
        inputs: Space::new(program, Role::Input),
        random,
        deadline: goal.effort,
    };
    let centre = builder.best_centre(goal.size.min(LARGEST_SET) as usize)?;
    let Runner { runs, steps, returns_loss, .. } = builder.runner;
    let is_affordable =
        |size: usize| (steps / runs.max(1)).saturating_mul((size as u64) << size) <= allowance;
    let mut built = Built { runs, ..Built::default() };
    for size in (1..=centre.ties.len()).rev().filter(|&size| is_affordable(size)) {
        if let Some(set) =
            steps::shatter(program, &centre, size, returns_loss == Some(true), &mut built.runs)?
        {
            return Ok(Built { set, is_at_limit: !is_affordable(size + 1), ..built });
        }
    }
    Ok(built)
}

impl Builder<'_> {
    fn has_time(&self) -> bool {
        self.runner.steps < self.deadline
    }

    fn best_centre(&mut self, size: usize) -> Result<Centre> {
        let real = self.parameters.real_places();
        let (size, mut best) = (size.min(real.len()), Centre::default());
        for attempt in 0..MOST_CENTRES {
            if best.ties.len() == size || !self.has_time() {
                break;
            }
            let mut point = self.parameters.fresh(&mut self.random);
            if attempt == 1 {
                // Every test that is homogeneous in the parameters ties at the origin.
                real.iter().for_each(|&place| point[place] = Default::default());
            }
            let moved = real.sample(&mut self.random, MOST_MOVED).copied().collect();
            let mut centre = Centre { point, moved, ties: Vec::new() };
            centre.ties = most_independent(self.ties(&centre, size)?, size);
            if centre.ties.len() > best.ties.len() {
                best = centre;
            }
        }
        Ok(best)
    }

    /// Draws inputs for as long as that keeps giving new directions. One path gives only so many, and a gradient
    /// costs many runs, so a path that has stopped giving them is passed over.
    fn ties(&mut self, centre: &Centre, size: usize) -> Result<Vec<Tie>> {
        let (mut ties, mut span) = (Vec::new(), Vec::new());
        let (mut misses, mut idle_draws) = (FxHashMap::<Vec<Ordering>, u32>::default(), 0);
        // At the origin all inputs share one path, and those between known ones would only use up its misses.
        let is_origin = centre.moved.iter().all(|&place| *centre.point[place] == 0);
        while span.len() < size && idle_draws < MOST_IDLE_DRAWS && self.has_time() {
            idle_draws += 1;
            let inputs = self.drawn_near(if is_origin { &[] } else { &ties });
            let Some(loss) = self.runner.loss(&centre.point, &inputs)? else { continue };
            let path = self.runner.tests.iter().map(|test| test.order).collect();
            let misses = misses.entry(path).or_default();
            *misses += 1;
            if *misses > MOST_MISSES {
                continue;
            }
            let Some(tie) = self.tie(centre, inputs, loss.as_threshold())? else { continue };
            if extends(&mut span, &tie.gradient) {
                (*misses, idle_draws) = (0, 0);
            }
            ties.push(tie);
        }
        Ok(ties)
    }

    /// Inputs between those of known ties reach the paths that lie between theirs.
    fn drawn_near(&mut self, ties: &[Tie]) -> Values {
        let known = [0; 2].map(|_| ties.choose(&mut self.random).map(|tie| &tie.instance.inputs));
        match (known, self.random.random_range(0..4)) {
            ([Some(first), Some(second)], 0 | 1) => self.inputs.crossed(first, second, &mut self.random),
            ([Some(first), _], 2) => self.inputs.mutated(first, &mut self.random),
            _ => self.inputs.fresh(&mut self.random),
        }
    }
}

/// Adds to an orthonormal basis the part of a unit vector that it lacks, if there is one.
fn extends(basis: &mut Vec<Vec<f64>>, vector: &[f64]) -> bool {
    let mut rest = vector.to_vec();
    basis.iter().for_each(|known| add_multiple(&mut rest, -dot(vector, known), known));
    let distance = dot(&rest, &rest).sqrt();
    let is_new = distance > 10.0 * LEAST_INDEPENDENCE;
    basis.extend(is_new.then(|| rest.iter().map(|entry| entry / distance).collect()));
    is_new
}

/// Up to `size` ties, each time the one whose gradient is furthest from the span of those before.
fn most_independent(ties: Vec<Tie>, size: usize) -> Vec<Tie> {
    let mut left: Vec<(Vec<f64>, Tie)> = ties.into_iter().map(|tie| (tie.gradient.clone(), tie)).collect();
    let mut chosen = Vec::new();
    while chosen.len() < size {
        let distances = left.iter().map(|(rest, _)| dot(rest, rest).sqrt()).enumerate();
        let furthest = distances.max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((place, distance)) = furthest.filter(|found| found.1 > LEAST_INDEPENDENCE) else { break };
        let (direction, tie) = left.swap_remove(place);
        for (rest, _) in &mut left {
            let share = dot(rest, &direction) / (distance * distance);
            add_multiple(rest, -share, &direction);
        }
        chosen.push(tie);
    }
    chosen
}

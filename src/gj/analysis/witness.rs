//! Searches for points whose runs reach the predicates and the results that were counted.
//!
//! A run that shows a new sign of some test is kept, and later points are steered from it. That finds
//! rare paths and meets assumptions, equalities among them.

use super::facts::Signs;
use super::proof::Proof;
use super::sampling::{fresh_point, perturb, steer};
use super::trace::{Fractions, Trace, trace};
use crate::gj::graph::{IndexMap, ProductId};
use crate::gj::interp::{Limits, Point, SizedProgram};
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Random, Rational};
use crate::refusal::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Steps for the whole search, and for going on after the last new predicate.
const MOST_STEPS: u64 = 3_000_000;
const PATIENCE: u64 = 1_000_000;
/// Until one run has finished nothing is known, so that may take longer.
const MOST_STEPS_TO_FINISH: u64 = 30_000_000;
const MOST_BITS: u64 = 100_000;
/// Once every predicate is reached, runs go on for this many steps if they may show a loss out of its range,
/// or more predicates on one instance.
const STEPS_TO_LOOK_AROUND: u64 = 100_000;

/// What finished runs have reached, each with the place in `points` of the first run that did.
#[derive(Default)]
pub struct Found {
    pub points: Vec<Point>,
    pub predicates: IndexMap<ProductId, usize>,
    pub results: IndexMap<ProductId, usize>,
    /// The least and the greatest scalar that a run returned.
    pub losses: Option<[Enclosure; 2]>,
    /// For the values of the inputs, the runs on that instance. It is kept only if a claim asks.
    pub instances: IndexMap<Vec<Rational>, Found>,
}

impl Found {
    /// Takes in a finished run, and says whether it reached anything new.
    fn add(&mut self, point: &Point, predicates: &[ProductId], results: &[ProductId]) -> bool {
        let (before, place) = (self.predicates.len() + self.results.len(), self.points.len());
        for (reached, products) in [(&mut self.predicates, predicates), (&mut self.results, results)] {
            for &product in products {
                reached.entry(product).or_insert(place);
            }
        }
        let is_new = place == 0 || self.predicates.len() + self.results.len() > before;
        self.points.extend(is_new.then(|| point.clone()));
        is_new
    }

    fn add_loss(&mut self, loss: &Enclosure) {
        let [least, greatest] = self.losses.get_or_insert_with(|| [loss.clone(), loss.clone()]);
        if loss.high < least.high {
            *least = loss.clone();
        }
        if loss.low > greatest.low {
            *greatest = loss.clone();
        }
    }

    pub fn points_of(&self, products: &[ProductId]) -> Vec<Point> {
        let places =
            products.iter().filter_map(|product| self.predicates.get(product).or(self.results.get(product)));
        places.collect::<BTreeSet<_>>().into_iter().map(|&place| self.points[place].clone()).collect()
    }
}

#[derive(Default)]
struct Search {
    found: Found,
    signs_seen: FxHashMap<ProductId, Signs>,
    /// Points to steer from, each with the tests on its path.
    kept: Vec<(Point, Vec<ProductId>)>,
    /// The most tests that a run has made without finishing.
    furthest: usize,
    keeps_instances: bool,
}

pub fn search(
    program: &SizedProgram,
    proof: &mut Proof,
    fractions: Fractions,
    random: &mut Random,
) -> Result<Found> {
    let keeps_instances = program.claims.iter().any(|claim| claim.per_instance);
    let mut search = Search { keeps_instances, ..Search::default() };
    let steepest = proof.steepest(proof.census.results());
    let (mut missing, mut has_steepest) = (proof.census.predicates().len(), steepest == 0u8);
    let (mut spent, mut deadline) = (0, MOST_STEPS_TO_FINISH);
    let nodes = program.limits.nodes.max(2 * proof.graph.size());
    for round in 0.. {
        let point = search.next_point(program, proof, round, random);
        let steps = if search.found.points.is_empty() { MOST_STEPS_TO_FINISH / 3 } else { MOST_STEPS };
        let limits = Limits { steps, nodes, bits: program.limits.bits.min(MOST_BITS), ..program.limits };
        let trace = trace(program, &point, &mut proof.graph, limits, fractions);
        program.hooks.check()?;
        spent += trace.steps + 50;
        if !trace.finished && search.found.points.is_empty() && trace.steps < PATIENCE / 10 {
            // Short runs that keep failing will not be helped by a long wait.
            deadline = deadline.min(spent + MOST_STEPS);
        }
        let Found { predicates, results, points, .. } = &search.found;
        let before = (predicates.len(), results.len(), points.len());
        search.learn(point, &trace, proof);
        let Found { predicates, results, points, .. } = &search.found;
        missing -= predicates.keys().skip(before.0).filter(|&&new| proof.census.has_predicate(new)).count();
        has_steepest |= results.keys().skip(before.1).any(|&new| *proof.graph.degree(new) >= steepest);
        if points.len() > before.2 {
            deadline = MOST_STEPS.min(spent + PATIENCE);
        }
        let looks_around = (keeps_instances || trace.loss.is_some()) && spent < STEPS_TO_LOOK_AROUND;
        let is_complete = missing == 0 && has_steepest && !points.is_empty() && !looks_around;
        if is_complete || spent >= deadline.min(program.limits.steps) {
            break;
        }
    }
    Ok(search.found)
}

impl Search {
    fn next_point(&self, program: &SizedProgram, proof: &Proof, round: usize, random: &mut Random) -> Point {
        let recent =
            &self.kept[self.kept.len().saturating_sub(if random.random() { 2 } else { usize::MAX })..];
        let Some((point, tests)) = recent.choose(random).filter(|_| round > 7 && random.random_bool(0.6))
        else {
            return fresh_point(program, round, random);
        };
        let mut point = point.clone();
        let one_sided: Vec<ProductId> =
            tests.iter().copied().filter(|test| self.signs_seen[test] != Signs::ALL).collect();
        let test = match random.random_range(0..4) {
            0 => tests.last(),
            1 => tests.choose(random),
            _ => one_sided.choose(random).or(tests.choose(random)),
        };
        let steered = test.and_then(|&test| steer(program, &proof.graph, test, &mut point, random));
        if steered.is_none() || random.random_bool(0.1) {
            perturb(program, &mut point, random);
        }
        point
    }

    fn learn(&mut self, point: Point, trace: &Trace, proof: &Proof) {
        let mut is_new = !trace.finished && trace.tests.len() > self.furthest;
        self.furthest = if is_new { trace.tests.len() } else { self.furthest };
        for test in &trace.tests {
            let seen = self.signs_seen.entry(test.product).or_default();
            is_new |= !seen.has(test.sign);
            *seen = seen.or(Signs::only(test.sign));
        }
        if trace.finished {
            let counted = trace.tests.iter().filter(|test| test.counted).map(|test| test.product);
            let predicates: Vec<_> =
                counted.filter(|&test| proof.graph.may_depend_on_parameters(test)).collect();
            is_new |= self.found.add(&point, &predicates, &trace.results);
            trace.loss.iter().for_each(|loss| self.found.add_loss(loss));
            if self.keeps_instances {
                let inputs = point.iter().zip(proof.graph.is_parameter()).filter(|(_, learned)| !**learned);
                let instance = self.found.instances.entry(inputs.map(|(value, _)| value.clone()).collect());
                instance.or_default().add(&point, &predicates, &[]);
            }
        }
        if is_new {
            self.kept.push((point, trace.tests.iter().map(|test| test.product).collect()));
        }
    }
}

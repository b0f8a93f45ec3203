//! Tries case after case, until one violates the statement.

use super::case::{Case, Judge, Sides, Stop, Verdict, is_past};
use super::draw::{Draw, Tape};
use super::shrink::shrink;
use crate::numeric::seeded;
use crate::refusal::{Refusal, Result};
use rayon::prelude::*;
use serde_json::{Map, Value};
use std::time::Instant;

/// Cases that run side by side. Each is steered only by earlier batches, so the threads change nothing.
const LARGEST_BATCH: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub seed: u64,
    pub cases: u64,
    pub deadline: Option<Instant>,
}

pub type Instance = Map<String, Value>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// All that were tried, with those that are counted apart below. A violating one is the last.
    pub cases: u64,
    pub divisions_by_zero: u64,
    pub outside_domain: u64,
    pub undecided: u64,
    pub broken_assumptions: u64,
    pub past_limit: u64,
    /// The first limit that a user's program passed.
    pub limit: Option<Refusal>,
    /// Cases in which the two sides of the inequality were equal.
    pub equalities: u64,
    /// Where the inequality was tightest, leaving out 0 against 0.
    pub closest: Option<(Sides, Instance)>,
    pub violation: Option<Violation>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub reason: String,
    pub counterexample: Instance,
    pub(super) tape: Tape,
}

impl Tally {
    /// The cases that the statement speaks of.
    pub fn judged(&self) -> u64 {
        let undefined = self.divisions_by_zero + self.outside_domain;
        self.cases - undefined - self.undecided - self.broken_assumptions - self.past_limit
    }
}

#[derive(Default)]
struct Search {
    tally: Tally,
    closest: Option<((f64, f64), Sides, Tape)>,
    /// The latest of the cases that got furthest through the assumptions.
    furthest: Option<(usize, Tape)>,
}

/// `tried` is told the size of each batch, and may stop the search.
pub fn search(judge: &Judge, effort: &Effort, tried: &dyn Fn(u64) -> Result<()>) -> Result<Tally> {
    let mut search = Search::default();
    'batches: while search.tally.cases < effort.cases {
        let first = search.tally.cases;
        let batch = first..(first + first.clamp(1, LARGEST_BATCH)).min(effort.cases);
        let one = |index: u64| {
            let mut case = Case { deadline: effort.deadline, ..Case::new(search.draw(effort.seed, index)) };
            (if is_past(effort.deadline) { Err(Stop::OutOfTime) } else { case.judged_by(judge) }, case)
        };
        // One job for each case, so that the earliest cases are the ones that end in time.
        let mut results: Vec<(u64, (Verdict, Case))> = batch.par_bridge().map(|at| (at, one(at))).collect();
        results.sort_by_key(|(index, _)| *index);
        for (_, (verdict, case)) in results {
            if verdict == Err(Stop::OutOfTime) {
                break 'batches;
            }
            if let Some(reason) = search.record(verdict, &case)? {
                search.tally.violation = Some(violation(judge, case.draw, reason, effort.deadline));
                return Ok(search.tally);
            }
        }
        tried(search.tally.cases - first)?;
    }
    let closest = search.closest.map(|(_, sides, tape)| (sides, shown(judge, &tape, effort.deadline).1));
    Ok(Tally { closest, ..search.tally })
}

impl Search {
    /// Most cases are new. Some vary the tightest one so far, and where assumptions are hard to meet,
    /// some vary one that met them best.
    fn draw(&self, seed: u64, index: u64) -> Draw {
        let (random, tally) = (seeded(seed, index), &self.tally);
        let is_rare = tally.broken_assumptions + tally.outside_domain > tally.judged();
        match (index % 4, &self.closest, &self.furthest) {
            (0, Some((_, _, tape)), _) => Draw::near(tape, random),
            (1 | 2, _, Some((_, tape))) if is_rare => Draw::near(tape, random),
            _ if index == 0 => Draw::replay(&[]),
            _ => Draw::fresh(random),
        }
    }

    /// Counts a case, and gives the reason if it is a violation.
    fn record(&mut self, verdict: Verdict, case: &Case) -> Result<Option<String>> {
        let (tally, tape) = (&mut self.tally, &case.draw.taken);
        tally.cases += 1;
        match verdict {
            Err(Stop::Violated(reason)) => return Ok(Some(reason)),
            Err(Stop::Refused(refusal)) => return Err(refusal),
            Err(Stop::PastLimit(limit)) => {
                tally.past_limit += 1;
                // Each such case is slow, so a search that mostly meets them is refused early.
                if tally.past_limit > 2 * tally.judged() {
                    return Err(limit);
                }
                tally.limit.get_or_insert(limit);
            }
            Err(Stop::TooLarge) => tally.past_limit += 1,
            Err(Stop::DivisionByZero) => tally.divisions_by_zero += 1,
            Err(Stop::OutsideDomain) => tally.outside_domain += 1,
            Err(Stop::Undecided) => tally.undecided += 1,
            Err(Stop::BrokenAssumption(tests)) => {
                tally.broken_assumptions += 1;
                if self.furthest.as_ref().is_none_or(|(most, _)| tests >= *most) {
                    self.furthest = Some((tests, tape.clone()));
                }
            }
            Err(Stop::OutOfTime) => {}
            Ok(()) => {
                self.furthest = Some((usize::MAX, tape.clone()));
                case.sides.iter().for_each(|sides| self.record_sides(sides, tape));
            }
        }
        Ok(None)
    }

    fn record_sides(&mut self, sides: &Sides, tape: &Tape) {
        self.tally.equalities += u64::from(sides.left == sides.right);
        let slack = sides.slack();
        let is_closer =
            |(least, _, other): &(_, _, Tape)| (slack, tape.len(), tape) < (*least, other.len(), other);
        if (sides.left != 0 || sides.right != 0) && self.closest.as_ref().is_none_or(is_closer) {
            self.closest = Some((slack, sides.clone(), tape.clone()));
        }
    }
}

fn violation(judge: &Judge, draw: Draw, reason: String, deadline: Option<Instant>) -> Violation {
    let tape = shrink(judge, draw, deadline);
    let (verdict, counterexample) = shown(judge, &tape, deadline);
    let reason = if let Err(Stop::Violated(shrunk)) = verdict { shrunk } else { reason };
    Violation { reason, counterexample, tape }
}

/// A statement writes out its instance before any work that a deadline can cut short.
fn shown(judge: &Judge, tape: &[u8], deadline: Option<Instant>) -> (Verdict, Instance) {
    let mut case = Case { deadline, ..Case::to_show(tape) };
    (case.judged_by(judge), case.shown.unwrap_or_default())
}

//! Chooses where rounds begin.
//!
//! A round is a stretch of the text. It may begin at any counted test or loop, provided that each pass of
//! every loop around that place begins one too.

use super::counting::Counting;
use super::graph::{LoopId, NodeId, ZERO};
use super::measures::Measures;
use super::size::Probe;
use super::test_degree::TestDegree;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// In a longer block, only some evenly spaced places are tried.
const MAX_STARTS_IN_A_BLOCK: usize = 12;
/// The bits that each round is first taken to cost, besides those of its degree and its cuts.
const FIRST_OVERHEAD: f64 = 7.0;
/// A theorem with rounds is harder to read, so they must bring the estimate down to this share.
const WORTHWHILE_SHARE: f64 = 0.9;

/// One round, in each pass of the loops around its start.
#[derive(Clone)]
pub struct Stretch<'a> {
    pub start: NodeId,
    pub tests: Vec<NodeId>,
    pub counting: Rc<Counting<'a>>,
    /// About log₂ of its cuts times their degree. It is infinite if a test has no bound.
    bits: f64,
    visits: f64,
}

impl Stretch<'_> {
    pub fn is_bounded(&self) -> bool {
        self.bits.is_finite() && self.visits.is_finite()
    }
}

/// A counted test, or a loop that holds some.
struct Item {
    start: NodeId,
    repeat: Option<LoopId>,
    tests: Vec<NodeId>,
}

pub struct Planner<'a> {
    measures: &'a Measures<'a>,
    probe: &'a Probe,
    tests: &'a BTreeMap<NodeId, TestDegree>,
    countings: FxHashMap<NodeId, Rc<Counting<'a>>>,
}

fn cost(stretches: &[Stretch], overhead: f64) -> f64 {
    stretches.iter().map(|stretch| stretch.visits * (stretch.bits + overhead)).sum()
}

/// The dimension is about n x, where x = Σ log₂(e · degree · cuts · x) over the rounds.
fn overhead(stretches: &[Stretch]) -> f64 {
    (0..3).fold(FIRST_OVERHEAD, |overhead, _| (std::f64::consts::E * cost(stretches, overhead)).log2())
}

fn estimate(stretches: &[Stretch]) -> f64 {
    cost(stretches, overhead(stretches))
}

impl<'a> Planner<'a> {
    pub fn new(
        measures: &'a Measures<'a>,
        probe: &'a Probe,
        tests: &'a BTreeMap<NodeId, TestDegree>,
    ) -> Self {
        Self { measures, probe, tests, countings: FxHashMap::default() }
    }

    /// The whole run as one round.
    pub fn whole(&mut self) -> Stretch<'a> {
        let tests: Vec<NodeId> = self.tests.keys().copied().collect();
        self.stretch(ZERO, tests.clone(), &tests)
    }

    /// The rounds with about the least dimension at the probe, if they beat `whole`.
    pub fn better_than(&mut self, whole: &Stretch<'a>) -> Option<Vec<Stretch<'a>>> {
        let first_try = self.split(None, &whole.tests, FIRST_OVERHEAD)?;
        let rounds = self.split(None, &whole.tests, overhead(&first_try))?;
        (estimate(&rounds) < WORTHWHILE_SHARE * estimate(std::slice::from_ref(whole))).then_some(rounds)
    }

    /// `ahead` has all the tests that a round from `start` might hold.
    fn stretch(&mut self, start: NodeId, tests: Vec<NodeId>, ahead: &[NodeId]) -> Stretch<'a> {
        let (measures, probe) = (self.measures, self.probe);
        let counting = self
            .countings
            .entry(start)
            .or_insert_with(|| Rc::new(Counting::new(measures, probe, start, ahead)))
            .clone();
        let cuts = tests.iter().map(|test| match counting.predicates(*test) {
            Some(fact) => self.tests[test].cuts(&counting[fact].bound).rough_bits(probe),
            None => f64::INFINITY,
        });
        let cut_bits =
            cuts.reduce(|a, b| a.max(b) + (1.0 + (-(a - b).abs()).exp2()).log2().min(1.0)).unwrap_or(0.0);
        let degree_bits = tests.iter().map(|test| self.tests[test].bits).fold(0.0, f64::max);
        measures.work.spend(tests.len());
        let loops = measures.graph.nest(measures.graph[start].site);
        let visits = loops.into_iter().map(|id| measures.passes(id).rough_value(probe).max(1.0)).product();
        Stretch { start, tests, counting, bits: cut_bits + degree_bits, visits }
    }

    fn items(&self, block: Option<LoopId>, tests: &[NodeId]) -> Vec<Item> {
        let graph = self.measures.graph;
        let repeat = |test: &NodeId| graph.nest(graph[*test].site).get(graph.depth(block)).copied();
        let item = |tests: &[NodeId]| {
            let repeat = repeat(&tests[0]);
            Item { start: repeat.map_or(tests[0], |id| graph[id].pass), repeat, tests: tests.to_vec() }
        };
        tests.chunk_by(|a, b| repeat(a).is_some() && repeat(a) == repeat(b)).map(item).collect()
    }

    /// The cheapest rounds for the `tests` of a loop's body, or of the program, by dynamic programming.
    fn split(&mut self, block: Option<LoopId>, tests: &[NodeId], overhead: f64) -> Option<Vec<Stretch<'a>>> {
        let items = self.items(block, tests);
        let spacing = items.len().div_ceil(MAX_STARTS_IN_A_BLOCK);
        let may_begin = |at: usize| {
            at.is_multiple_of(spacing)
                || at == items.len()
                || items[at].repeat.is_some()
                || items[at - 1].repeat.is_some()
        };
        let mut best: Vec<Option<Vec<Stretch<'a>>>> = vec![None; items.len() + 1];
        best[0] = Some(Vec::new());
        for from in 0..items.len() {
            let start = if block.is_none() && from == 0 { ZERO } else { items[from].start };
            let is_affordable = !self.measures.work.is_scarce() || self.countings.contains_key(&start);
            let Some(before) = best[from].clone().filter(|_| is_affordable) else { continue };
            let ahead = &tests[tests.partition_point(|&test| test < items[from].start)..];
            let mut offer = |to: usize, more: Vec<Stretch<'a>>| {
                let rounds = [before.clone(), more].concat();
                if cost(&rounds, overhead)
                    < best[to].as_ref().map_or(f64::INFINITY, |old| cost(old, overhead))
                {
                    best[to] = Some(rounds);
                }
            };
            for to in (from + 1..=items.len()).filter(|&to| may_begin(to)) {
                let held = items[from..to].iter().flat_map(|item| item.tests.iter().copied()).collect();
                offer(to, vec![self.stretch(start, held, ahead)]);
            }
            if let Some(passes) =
                items[from].repeat.and_then(|id| self.split(Some(id), &items[from].tests, overhead))
            {
                offer(from + 1, passes);
            }
        }
        best.pop().flatten()
    }
}

//! How many predicates a test can have on one instance, in one round.
//!
//! Each fact bounds a count over all runs and passes, and rests only on facts that were found before it.

mod cut;
mod flow;
mod resets;
mod rules;

pub use cut::Vertex;
pub use resets::Reset;
pub use rules::Rule;

use super::graph::{NodeId, closure};
use super::measures::{Measures, RULE_STEPS};
use super::size::{Probe, Size};
use rustc_hash::{FxHashMap, FxHashSet};

/// A second sweep can use what the first found on the far side of a cycle.
const SWEEPS: usize = 2;

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// The values of a node as a whole.
    Values,
    /// The values of all its entries together.
    Entries,
    /// The values of its operands together. For a test, these are its predicates.
    Operands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FactId(usize);

#[derive(Clone)]
pub struct Fact {
    pub node: NodeId,
    pub rule: Rule,
    /// It is bounded, and at least 1.
    pub bound: Size,
    bits: f64,
    /// For [`Rule::Cut`], each vertex with the fact on its values.
    pub cut: Vec<(Vertex, FactId)>,
    pub premises: Vec<FactId>,
}

/// The facts of the round that begins at one node. Whatever was made before that node is known.
pub struct Counting<'a> {
    measures: &'a Measures<'a>,
    probe: &'a Probe,
    start: NodeId,
    facts: Vec<Fact>,
    best: FxHashMap<(Count, NodeId), FactId>,
    visited: FxHashSet<(Count, NodeId)>,
}

impl std::ops::Index<FactId> for Counting<'_> {
    type Output = Fact;

    fn index(&self, id: FactId) -> &Fact {
        &self.facts[id.0]
    }
}

impl<'a> Counting<'a> {
    pub fn new(measures: &'a Measures<'a>, probe: &'a Probe, start: NodeId, tests: &[NodeId]) -> Self {
        let (facts, best, visited) = Default::default();
        let mut counting = Self { measures, probe, start, facts, best, visited };
        for _ in 0..SWEEPS {
            counting.visited.clear();
            for &test in tests {
                counting.find(Count::Operands, test);
            }
        }
        counting
    }

    /// The fact on the predicates of one of its tests, unless none was found.
    pub fn predicates(&self, test: NodeId) -> Option<FactId> {
        self.best.get(&(Count::Operands, test)).copied()
    }

    /// These facts and all that they rest on, in the order in which they were found.
    pub fn support(&self, facts: impl IntoIterator<Item = FactId>) -> Vec<FactId> {
        let mut support = closure(facts, |fact| self[fact].premises.iter().copied());
        support.sort();
        support
    }

    fn is_known(&self, node: NodeId) -> bool {
        node < self.start
    }

    /// The best fact so far, after trying every rule once in this sweep.
    fn find(&mut self, count: Count, node: NodeId) -> Option<FactId> {
        if self.visited.insert((count, node)) {
            let work = self.measures.work;
            let found = work.deeper(RULE_STEPS, || self.least(count, node)).flatten();
            let old_bits = self.best.get(&(count, node)).map_or(f64::INFINITY, |&old| self[old].bits);
            if let Some(fact) = found.filter(|fact| fact.bits < old_bits) {
                self.best.insert((count, node), FactId(self.facts.len()));
                self.facts.push(fact);
            }
        }
        self.best.get(&(count, node)).copied()
    }

    fn least(&mut self, count: Count, node: NodeId) -> Option<Fact> {
        let mut least: Option<Fact> = None;
        for rule in self.rules_for(count, node) {
            let mut fact =
                Fact { node, rule, bound: Size::UNBOUNDED, bits: 0.0, cut: Vec::new(), premises: Vec::new() };
            fact.bound = self.apply(&mut fact).join(&Size::of(1));
            fact.bits = fact.bound.rough_bits(self.probe);
            if fact.bits < least.as_ref().map_or(f64::INFINITY, |least| least.bits) {
                least = Some(fact);
            }
        }
        least
    }

    /// The bound on a count, which becomes a premise of `fact`.
    fn premise(&mut self, fact: &mut Fact, count: Count, node: NodeId) -> Size {
        if self.is_known(node) {
            return if count == Count::Entries { self.measures.cells(node) } else { Size::of(1) };
        }
        let premise = self.find(count, node);
        fact.premises.extend(premise);
        premise.map_or(Size::UNBOUNDED, |premise| self[premise].bound.clone())
    }
}

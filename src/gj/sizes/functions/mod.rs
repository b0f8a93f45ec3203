//! Roots, exponentials, logarithms and eigenvalues. docs/internals/all-sizes-functions.md has the rules.
//!
//! Tests are counted as they are without these functions. What changes is how many cuts of the parameter
//! space a predicate makes, and of what degree. A program can be *read* in several ways, all sound.

mod calls;
mod changes;
mod formula;
mod mirror;
mod powers;
mod rewrites;
#[cfg(test)]
mod tests;

pub use calls::{Call, Calls, Tally};
pub use changes::Change;
pub(super) use formula::most_sheets;
pub use formula::{Formula, Terms, chain_bits};
pub use rewrites::Rewrite;

use super::graph::{Flows, Graph, NodeId, Op};
use super::work::Work;
use crate::refusal::Result;
use std::collections::BTreeMap;

/// Two values whose comparison decides a test.
pub struct Question {
    pub sides: [NodeId; 2],
    /// What led to them from the test's operands, in order.
    pub rewrites: Vec<Rewrite>,
    /// The learned nodes that flow into them, in ascending order, if a call is among those.
    pub cone: Vec<NodeId>,
}

impl Question {
    pub fn calls(&self, graph: &Graph) -> Vec<NodeId> {
        self.cone.iter().copied().filter(|&id| graph[id].call().is_some()).collect()
    }
}

/// What tells one reading of a program from another.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub changes: Vec<Change>,
    /// Whether sums of logarithms become products.
    pub multiplies: bool,
}

pub struct Reading {
    pub graph: Graph,
    pub choices: Choices,
    /// For each change, the parameter that it made.
    pub new_parameters: Vec<NodeId>,
    /// One for each counted test.
    pub questions: BTreeMap<NodeId, Question>,
}

/// The ways to read one program.
pub struct Readings<'w> {
    graph: Graph,
    work: &'w Work,
}

impl<'w> Readings<'w> {
    pub fn new(mut graph: Graph, work: &'w Work) -> Self {
        powers::spell_out(&mut graph);
        Self { graph, work }
    }

    /// Those that are worth trying. The first reads the program as it is written.
    pub fn choices(&self) -> Vec<Choices> {
        let (graph, flows) = (&self.graph, Flows::of(&self.graph));
        let tests = graph.ids().filter(|&id| flows.is_counted(&graph[id]));
        let tested = calls::cone(graph, &flows, tests.flat_map(|test| graph[test].operands.clone()));
        if tested.iter().all(|&id| graph[id].call().is_none()) {
            return vec![Choices::default()];
        }
        let has_logarithm = tested.iter().any(|&id| graph[id].op == Op::Log);
        let with_products = |changes: Vec<Change>| {
            let ways = [false, true].into_iter().filter(move |&multiplies| has_logarithm || !multiplies);
            ways.map(move |multiplies| Choices { changes: changes.clone(), multiplies })
        };
        changes::candidates(graph, &flows, &tested).into_iter().flat_map(with_products).collect()
    }

    pub fn read(&self, choices: Choices) -> Result<Reading> {
        let mut graph = self.graph.clone();
        let new_parameters = choices.changes.iter().map(|change| change.apply(&mut graph)).collect();
        let questions = rewrites::questions(&mut graph, choices.multiplies, self.work)?;
        Ok(Reading { graph, choices, new_parameters, questions })
    }
}

//! The results and the predicates that count, in all and by line.

use super::summary::Blame;
use crate::gj::graph::{Graph, IndexSet, ProductId};
use std::collections::BTreeMap;

#[derive(Default)]
struct Line {
    steepest_result: Option<ProductId>,
    predicates: IndexSet<ProductId>,
}

/// It holds only what may depend on a parameter.
#[derive(Default)]
pub struct Census {
    results: IndexSet<ProductId>,
    predicates: IndexSet<ProductId>,
    lines: BTreeMap<usize, Line>,
}

impl Census {
    pub fn add_result(&mut self, graph: &Graph, result: ProductId, line: usize) {
        if graph.may_depend_on_parameters(result) {
            self.results.insert(result);
            let steepest = self.lines.entry(line).or_default().steepest_result.get_or_insert(result);
            if graph.degree(result) > graph.degree(*steepest) {
                *steepest = result;
            }
        }
    }

    pub fn add_predicate(&mut self, graph: &Graph, predicate: ProductId, line: usize) {
        if graph.may_depend_on_parameters(predicate) {
            self.predicates.insert(predicate);
            self.lines.entry(line).or_default().predicates.insert(predicate);
        }
    }

    pub fn results(&self) -> impl Iterator<Item = ProductId> {
        self.results.iter().copied()
    }

    pub fn predicates(&self) -> impl ExactSizeIterator<Item = ProductId> {
        self.predicates.iter().copied()
    }

    pub fn has_predicate(&self, predicate: ProductId) -> bool {
        self.predicates.contains(&predicate)
    }

    pub fn predicates_on(&self, line: usize) -> impl Iterator<Item = ProductId> {
        self.lines.get(&line).into_iter().flat_map(|line| line.predicates.iter().copied())
    }

    pub fn blame(&self, graph: &Graph) -> Vec<Blame> {
        let blame = |(&line, counted): (&usize, &Line)| {
            let predicate_degree =
                counted.predicates.iter().map(|&p| graph.degree(p)).max().cloned().unwrap_or_default();
            let degree = graph
                .degree(counted.steepest_result.unwrap_or(ProductId::ONE))
                .max(&predicate_degree)
                .clone();
            Blame { line, degree, predicate_degree, predicates: counted.predicates.len() }
        };
        self.lines.iter().map(blame).collect()
    }
}

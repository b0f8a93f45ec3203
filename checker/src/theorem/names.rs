//! How a certificate names a node: `line:rank`, where the nodes of one line are ranked from 0 as they were made.

use super::graph::{Graph, Id, LoopId, Op};
use crate::{Checked, wrong};
use std::collections::HashMap;

pub struct Names<'g> {
    graph: &'g Graph,
    nodes: HashMap<String, Id>,
}

impl<'g> Names<'g> {
    pub fn of(graph: &'g Graph) -> Self {
        let mut next_rank: HashMap<usize, usize> = HashMap::new();
        let named = graph.ids().map(|id| {
            let rank = next_rank.entry(graph[id].line).or_default();
            *rank += 1;
            (format!("{}:{}", graph[id].line, *rank - 1), id)
        });
        Self { graph, nodes: named.collect() }
    }

    pub fn node(&self, name: &str) -> Checked<Id> {
        self.nodes.get(name).map_or_else(|| wrong(format!("the source has no node {name:.40}")), |&id| Ok(id))
    }

    /// A loop is named by its pass.
    pub fn repeat(&self, name: &str) -> Checked<LoopId> {
        match self.graph[self.node(name)?].op {
            Op::Pass(repeat) => Ok(repeat),
            _ => wrong(format!("the node {name:.40} is no loop's pass")),
        }
    }
}

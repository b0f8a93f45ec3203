//! How many calls of roots, eigenvalues, `exp` and `log` on learned values lie under one predicate.

use crate::gj::sizes::graph::{Flows, Graph, LoopId, Node, NodeId, Op, closure};
use crate::gj::sizes::measures::{Measures, Quantity};
use crate::gj::sizes::size::Size;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Call {
    /// `exp` or `log`.
    Exponential,
    Root,
    Eigenvalue,
}

impl Node {
    /// Its argument is its first operand.
    pub fn call(&self) -> Option<Call> {
        match self.op {
            Op::Exp | Op::Log => Some(Call::Exponential),
            Op::Root => Some(Call::Root),
            Op::Eigenvalue => Some(Call::Eigenvalue),
            _ => None,
        }
    }
}

/// Whether a call on a learned value flows into each node.
pub fn holding_calls(graph: &Graph, flows: &Flows) -> Vec<bool> {
    graph.spread(Node::inflows, |node| node.call().is_some() && flows.is_learned(node.operands[0]))
}

/// The learned nodes that flow into `sides`, these included, in ascending order.
pub fn cone(graph: &Graph, flows: &Flows, sides: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
    let is_learned = |id: &NodeId| flows.is_learned(*id);
    let sides = sides.into_iter().filter(is_learned);
    let mut cone = closure(sides, |id| graph[id].inflows().iter().copied().filter(is_learned));
    cone.sort();
    cone
}

/// The ways to count calls. Each is sound, and neither is always the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    /// Every entry of each call, on every pass that can be reached. A call that is used twice counts once.
    Distinct,
    /// Only what one entry is made from, as often as it is used.
    EachEntry,
}

/// The most calls under one predicate.
#[derive(Clone, Debug, Serialize)]
pub struct Calls {
    /// q: of `exp` and `log`.
    pub exponentials: Size,
    /// ρ.
    pub roots: Size,
    pub eigenvalues: Size,
}

impl Calls {
    /// `cone` is that of `sides`.
    pub(in crate::gj::sizes) fn under(
        sides: &[NodeId],
        cone: &[NodeId],
        tally: Tally,
        measures: &Measures,
    ) -> Self {
        let graph = measures.graph;
        // Only a carried value leads from one pass of a loop to another.
        let carrying = cone.iter().filter_map(|&id| match graph[id].op {
            Op::Carried(repeat) => Some(repeat),
            _ => None,
        });
        let carrying: Vec<LoopId> = carrying.collect();
        let distinct = |&id: &NodeId| {
            let loops = graph.nest(graph[id].home).into_iter().filter(|repeat| carrying.contains(repeat));
            measures.cells(id).times(&Size::product(loops.map(|repeat| measures.passes(repeat))))
        };
        let count = |call: Call| {
            let mut calls = cone.iter().filter(|&&id| graph[id].call() == Some(call)).peekable();
            match tally {
                _ if calls.peek().is_none() => Size::of(0),
                Tally::Distinct => Size::sum(calls.map(distinct)),
                Tally::EachEntry => {
                    Size::sum(sides.iter().map(|&side| measures.of(side, Quantity::Calls(call))))
                }
            }
        };
        Self {
            exponentials: count(Call::Exponential),
            roots: count(Call::Root),
            eigenvalues: count(Call::Eigenvalue),
        }
    }

    /// The most of each kind.
    pub(in crate::gj::sizes) fn covering<'c>(all: impl Iterator<Item = &'c Self> + Clone) -> Self {
        let most = |kind: fn(&Self) -> &Size| Size::join_all(all.clone().map(|calls| kind(calls).clone()));
        Self {
            exponentials: most(|calls| &calls.exponentials),
            roots: most(|calls| &calls.roots),
            eigenvalues: most(|calls| &calls.eigenvalues),
        }
    }

    pub fn total(&self) -> Size {
        self.exponentials.plus(&self.roots).plus(&self.eigenvalues)
    }

    pub fn is_none(&self) -> bool {
        self.total().is_zero()
    }
}

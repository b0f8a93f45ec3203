//! Changes of parameter. An expression in the parameters alone is the same function of them on every instance,
//! so it may become a parameter itself. That only adds behaviours.

use super::calls::holding_calls;
use crate::gj::sizes::graph::{Flows, Graph, Node, NodeId, ONE, Op};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub node: NodeId,
    /// The new parameter is 1 over the node, and a division by the node becomes a product.
    pub is_reciprocal: bool,
    extents: [NodeId; 2],
}

fn is_quotient_by(node: &Node, divisor: NodeId) -> bool {
    node.op == Op::Divide && node.operands[1] == divisor
}

impl Change {
    /// Returns the new parameter.
    pub(super) fn apply(&self, graph: &mut Graph) -> NodeId {
        if !self.is_reciprocal {
            graph.replace(self.node, Op::Parameter, &self.extents);
            return self.node;
        }
        let reciprocal = graph.append(self.node, Op::Parameter, &self.extents);
        for id in graph.ids() {
            if is_quotient_by(&graph[id], self.node) {
                graph.replace(id, Op::Multiply, &[graph[id].operands[0], reciprocal]);
            }
        }
        reciprocal
    }
}

/// No change; the largest expressions in the parameters alone that hold a call; and all the largest ones.
/// `tested` has the learned nodes that flow into a test.
pub fn candidates(graph: &Graph, flows: &Flows, tested: &[NodeId]) -> Vec<Vec<Change>> {
    let varies = graph.spread(
        |node| &node.operands,
        |node| {
            node.home.is_some() || matches!(node.op, Op::Input | Op::Test { .. } | Op::Stop(_) | Op::Took(_))
        },
    );
    let holds_call = holding_calls(graph, flows);
    let tests = graph.ids().filter(|&id| flows.is_counted(&graph[id]));
    let mut only_divides: BTreeMap<NodeId, bool> = BTreeMap::new();
    for user in tested.iter().copied().filter(|id| varies[id.0]).chain(tests) {
        let user = &graph[user];
        let used = if flows.is_counted(user) { &user.operands } else { user.inflows() };
        for &id in used.iter().filter(|&&id| flows.is_learned(id) && !varies[id.0]) {
            *only_divides.entry(id).or_insert(true) &= is_quotient_by(user, id) && user.operands[0] != id;
        }
    }
    let changes = only_divides.into_iter().filter_map(|(node, only_divides)| {
        let extents = graph.extents(node)?;
        let is_reciprocal = only_divides && extents == [ONE, ONE];
        (is_reciprocal || graph[node].op != Op::Parameter).then_some(Change { node, is_reciprocal, extents })
    });
    let all: Vec<Change> = changes.collect();
    let of_calls = all.iter().copied().filter(|change| holds_call[change.node.0]).collect();
    let mut candidates = vec![Vec::new(), of_calls, all];
    candidates.dedup();
    candidates
}

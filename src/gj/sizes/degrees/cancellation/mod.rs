//! Recurrences whose sums cancel, so that their values are quotients of determinants. Pass by pass their degrees
//! would seem exponential. docs/internals/all-sizes.md has the proofs.

mod conjugate;
mod elimination;

use crate::gj::sizes::graph::{Flows, Graph, LoopId, NodeId, Op};
use crate::gj::sizes::size::Size;
use crate::gj::sizes::theorem::Lemma;

/// On all passes its values have one denominator.
pub struct Recurrence {
    pub lemma: Lemma,
    /// The carried value that names that denominator.
    pub name: NodeId,
    pub repeat: LoopId,
    /// What it starts from, which its loop does not change.
    pub data: Vec<NodeId>,
}

impl Recurrence {
    /// The one that all the `members` of a group belong to.
    pub fn of(members: &[NodeId], graph: &Graph, flows: &Flows) -> Option<Self> {
        match *members {
            [matrix] => elimination::holding(matrix, graph),
            _ => conjugate::among(members, graph, flows),
        }
    }

    /// The weight of its denominator, if those of its data weigh `data` together.
    pub fn weight(&self, data: &Size, passes: &Size) -> Size {
        let (factor, exponent) = if self.lemma == Lemma::Elimination { (1, 2) } else { (10, 3) };
        let growth = passes.plus(&Size::of(1)).bracketed().power(&Size::of(exponent));
        Size::product([Size::of(factor), growth, data.clone()])
    }
}

fn operands<const N: usize>(graph: &Graph, id: NodeId, op: Op) -> Option<[NodeId; N]> {
    graph[id].operands[..].try_into().ok().filter(|_| graph[id].op == op)
}

/// Its loop, and its first and next values.
fn carried(graph: &Graph, id: NodeId) -> Option<(LoopId, NodeId, NodeId)> {
    match (&graph[id].op, &graph[id].operands[..]) {
        (&Op::Carried(repeat), &[first, next]) => Some((repeat, first, next)),
        _ => None,
    }
}

//! Finds running values that restart, such as a sum that goes back to 0.

use crate::gj::sizes::graph::{Graph, NodeId, Op, closure};
use crate::gj::sizes::work::Work;
use serde::Serialize;

/// The choices nearest to the end of a pass are tried.
const MOST_CANDIDATES: usize = 4;

/// On a pass where the condition comes out as `when`, the next value does not use the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Reset<Name = NodeId> {
    pub condition: Name,
    pub when: bool,
}

impl Reset {
    /// Any reset would be sound. This finds one that is likely to help.
    pub fn of(carried: NodeId, graph: &Graph, work: &Work) -> Option<Self> {
        let (&Op::Carried(repeat), &[_, next]) = (&graph[carried].op, &graph[carried].operands[..]) else {
            return None;
        };
        // A value that is only kept or replaced is counted better as a copy.
        if graph[next].whole_sources().is_some_and(|sources| sources.contains(&carried)) {
            return None;
        }
        let sources_on = |reset: Option<Self>| {
            let sources = |id: NodeId| match reset.and_then(|reset| reset.sides(id, graph)) {
                _ if id == carried || !graph.is_within(graph[id].home, repeat) => Vec::new(),
                Some([restart, _]) => vec![restart],
                None => graph[id].inflows().to_vec(),
            };
            let reached = closure([next], sources);
            work.spend(reached.len());
            reached
        };
        let choices = Some(sources_on(None)).filter(|all| all.contains(&carried))?.into_iter();
        let conditions = choices.filter(|&id| graph[id].op == Op::Choose).map(|id| graph[id].operands[0]);
        let candidates =
            conditions.filter(|&condition| graph[condition].home == Some(repeat)).take(MOST_CANDIDATES);
        candidates
            .flat_map(|condition| [true, false].map(|when| Self { condition, when }))
            .find(|&reset| !sources_on(Some(reset)).contains(&carried))
    }

    /// For a `choose` on its condition: the side that restarts, and the other.
    pub fn sides(self, id: NodeId, graph: &Graph) -> Option<[NodeId; 2]> {
        match (&graph[id].op, &graph[id].operands[..]) {
            (Op::Choose, &[condition, a, b]) if condition == self.condition => {
                Some(if self.when { [a, b] } else { [b, a] })
            }
            _ => None,
        }
    }
}

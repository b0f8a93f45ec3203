//! Checks a cut: some values from which a node's operands can be recomputed without the parameters.
//!
//! Given a table for each vertex of the cut, evaluate the operands on demand: take a vertex of the cut from its
//! table, and compute any other from what decides it. A `choose` asks only for the side taken, and a carried value
//! only for earlier passes. So this ends, and asks only for what the run computed. If no open vertex can be asked
//! for, equal tables give equal operands, and there are no more of those than there are tables.

use super::{Count, Counts};
use crate::Checked;
use crate::theorem::graph::{Bounds, Id, LoopId, Op, reachable};
use crate::theorem::size::Size;
use serde::Deserialize;
use std::collections::{BTreeSet, HashSet};

#[derive(Deserialize)]
pub struct NamedVertex {
    node: String,
    over: Vec<String>,
}

/// The table of a node's values on all passes of the loops `over`. In any other loop that it belongs to, it means
/// the current pass, or the last if that loop has ended.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Vertex {
    id: Id,
    over: BTreeSet<LoopId>,
}

impl Counts<'_> {
    /// Only the loops that a node belongs to can change it.
    fn vertex(&self, id: Id, over: impl IntoIterator<Item = LoopId>) -> Vertex {
        Vertex {
            id,
            over: over.into_iter().filter(|&repeat| self.measures.graph.belongs_to(id, repeat)).collect(),
        }
    }

    /// What decides a vertex, when the operands of `user` are computed. `None` if it is *open*.
    fn deciders(&self, vertex: &Vertex, user: Id) -> Option<Vec<Vertex>> {
        let (graph, op) = (self.measures.graph, &self.measures.graph[vertex.id].op);
        let alike = |id: Id| self.vertex(id, vertex.over.iter().copied());
        let on_all_passes =
            |id: Id, repeat: LoopId| self.vertex(id, vertex.over.iter().copied().chain([repeat]));
        match *op {
            _ if self.is_known(vertex.id) => Some(vec![]),
            // Rule: the outcome of a counted test depends on the parameters.
            _ if self.measures.sorts.is_counted(op) => None,
            // Rule: the table of all passes is 0, 1, 2 and so on. The current pass may be any. The last is the stop.
            Op::Pass(repeat) if vertex.over.contains(&repeat) => Some(vec![]),
            Op::Pass(repeat) if vertex.over.is_empty() && graph.belongs_to(user, repeat) => None,
            Op::Pass(repeat) => Some(vec![alike(graph[repeat].stop)]),
            // Rule: a carried value is the first, or the next value of an earlier pass.
            Op::Carried { of: repeat, first, next } => {
                Some(vec![alike(graph[repeat].pass), alike(first), on_all_passes(next, repeat)])
            }
            // Rule: a loop's bounds, and the conditions of its exits on all passes, say where and how it ends.
            Op::Stop(repeat) | Op::Took(repeat) => {
                let (Bounds::Range { from: a, to: b } | Bounds::Subsets { of: a, size: b }) =
                    graph[repeat].bounds;
                let conditions =
                    graph[repeat].exit_conditions.iter().map(|&condition| on_all_passes(condition, repeat));
                Some([alike(a), alike(b)].into_iter().chain(conditions).collect())
            }
            // Rule: any other node is a function of its operands and the instance.
            _ => Some(op.operands().into_iter().map(alike).collect()),
        }
    }

    fn read_vertex(&self, named: &NamedVertex, user: Id) -> Checked<Vertex> {
        self.measures.allowance.vouch_for(Ok(self.measures.allowance.pay(named.over.len())))?;
        let over: Vec<LoopId> =
            named.over.iter().map(|name| self.names.repeat(name)).collect::<Checked<_>>()?;
        let vertex = self.vertex(self.names.node(&named.node)?, over);
        // The fact on a pass counts those that are under way. After its loop it can be one more.
        let is_pass = matches!(self.measures.graph[vertex.id].op, Op::Pass(_));
        require!(
            !is_pass || self.deciders(&vertex, user).is_none(),
            "the pass {} is not a current one",
            named.node
        );
        Ok(vertex)
    }

    /// Rule: a node of v values has at most v^(T₁ T₂ …) tables over loops of T₁, T₂, … passes.
    fn tables(&self, vertex: &Vertex) -> Checked<Size> {
        let length =
            self.measures.allowance.product(vertex.over.iter().map(|&repeat| self.measures.passes(repeat)));
        Ok(self.measures.allowance.paid(self.earlier(Count::Values, vertex.id)?.bracketed().power(&length)))
    }

    /// At least the number of tuples of values of the operands of `user`.
    pub(super) fn cost_of_cut(&self, user: Id, cut: &[NamedVertex]) -> Checked<Size> {
        let cut: Vec<Vertex> =
            cut.iter().map(|named| self.read_vertex(named, user)).collect::<Checked<_>>()?;
        let (given, mut open) = (cut.iter().collect::<HashSet<_>>(), None);
        let operands = self.measures.graph[user].op.operands().into_iter().map(|id| self.vertex(id, []));
        reachable(operands, |vertex| {
            let deciders = if given.contains(vertex) { Some(vec![]) } else { self.deciders(vertex, user) };
            self.measures.allowance.keep(0);
            deciders.filter(|deciders| self.measures.allowance.pay(1 + deciders.len())).unwrap_or_else(|| {
                open = Some(vertex.id);
                vec![]
            })
        });
        if let Some(open) = open {
            return crate::wrong(format!(
                "its cut misses a test or a pass of line {}",
                self.measures.graph[open].line
            ));
        }
        Ok(self
            .measures
            .allowance
            .product(cut.iter().map(|vertex| self.tables(vertex)).collect::<Checked<Vec<_>>>()?))
    }
}

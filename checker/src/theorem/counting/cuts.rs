//! Checks a cut: some values from which a node's operands can be recomputed without the parameters.
//!
//! Given a table for each vertex of the cut, evaluate the operands on demand: take a vertex of the cut from its
//! table, and compute any other from what decides it. A `choose` asks only for the side taken, and a carried value
//! only for earlier passes. So this ends, and asks only for what the run computed. If no open vertex can be asked
//! for, equal tables give equal operands, and there are no more of those than there are tables.
//!
//! A cut may also hold a *reset* of a carried value: the last earlier pass on which a given condition came out a
//! given way, or none. That says which side each `choose` on the condition took, on that pass and on all since.

use super::{Count, Counts};
use crate::theorem::graph::{Bounds, Id, LoopId, Op, reachable};
use crate::theorem::size::Size;
use crate::{Checked, wrong};
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Deserialize)]
pub struct NamedVertex {
    node: String,
    over: Vec<String>,
    /// The table is of the node's resets, and not of its values.
    reset: Option<NamedReset>,
}

#[derive(Deserialize)]
struct NamedReset {
    condition: String,
    when: bool,
}

/// The table of a node's values on all passes of the loops `over`. In any other loop that it belongs to, it means
/// the current pass, or the last if that loop has ended.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Vertex {
    id: Id,
    over: BTreeSet<LoopId>,
}

/// The passes of one loop since a reset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Window {
    repeat: LoopId,
    condition: Id,
    when: bool,
    /// Whether the pass of the reset is among them.
    has_reset: bool,
}

/// A vertex that may be asked for. With a window, it is asked for only there.
type Demand = (Vertex, Option<Window>);

#[derive(Default)]
struct Cut {
    given: HashSet<Vertex>,
    resets: HashMap<Vertex, Window>,
}

impl Counts<'_> {
    /// Only the loops that a node belongs to can change it.
    fn vertex(&self, id: Id, over: impl IntoIterator<Item = LoopId>) -> Vertex {
        Vertex {
            id,
            over: over.into_iter().filter(|&repeat| self.measures.graph.belongs_to(id, repeat)).collect(),
        }
    }

    fn is_current_pass(&self, vertex: &Vertex, user: Id) -> bool {
        let graph = self.measures.graph;
        matches!(graph[vertex.id].op, Op::Pass(repeat) if vertex.over.is_empty() && graph.belongs_to(user, repeat))
    }

    /// What decides a vertex, when the operands of `user` are computed. `None` if it is *open*.
    fn deciders(&self, (vertex, window): &Demand, user: Id, cut: &Cut) -> Option<Vec<Demand>> {
        let (graph, op) = (self.measures.graph, &self.measures.graph[vertex.id].op);
        let demand = |id: Id, more: Option<LoopId>, window: Option<Window>| {
            let asked = self.vertex(id, vertex.over.iter().copied().chain(more));
            (asked, window.filter(|window| graph.belongs_to(id, window.repeat)))
        };
        let alike = |id: Id| demand(id, None, *window);
        match (op, *window) {
            _ if self.is_known(vertex.id) || cut.given.contains(vertex) => Some(vec![]),
            // Rule: the outcome of a counted test depends on the parameters.
            _ if self.measures.sorts.is_counted(op) => None,
            // Rule: the table of all passes is 0, 1, 2 and so on. The current pass may be any. The last is the stop.
            (Op::Pass(repeat), _) if vertex.over.contains(repeat) => Some(vec![]),
            _ if self.is_current_pass(vertex, user) => None,
            (&Op::Pass(repeat), _) => Some(vec![alike(graph[repeat].stop)]),
            // Rule: a carried value is the first, or the next value of the pass before. That pass is in the window
            // unless this one may be the reset.
            (&Op::Carried { of: repeat, first, next }, _) => {
                let before = match *window {
                    None => cut.resets.get(vertex).copied(),
                    Some(outer) if outer.repeat != repeat => Some(outer),
                    Some(own) => (!own.has_reset).then_some(Window { has_reset: true, ..own }),
                };
                Some(vec![alike(graph[repeat].pass), alike(first), demand(next, Some(repeat), before)])
            }
            // Rule: in a window, the side that resets is taken on the pass of the reset, and the other side after it.
            (&Op::Choose { condition, then, otherwise }, Some(window)) if condition == window.condition => {
                let (resets, goes_on) = if window.when { (then, otherwise) } else { (otherwise, then) };
                let after = demand(goes_on, None, Some(Window { has_reset: false, ..window }));
                Some(
                    [after].into_iter().chain(window.has_reset.then(|| demand(resets, None, None))).collect(),
                )
            }
            // Rule: a loop's bounds, and the conditions of its exits on all passes, say where and how it ends.
            (&(Op::Stop(repeat) | Op::Took(repeat)), _) => {
                let (Bounds::Range { from: a, to: b } | Bounds::Subsets { of: a, size: b }) =
                    graph[repeat].bounds;
                let conditions =
                    graph[repeat].exit_conditions.iter().map(|&id| demand(id, Some(repeat), *window));
                Some([alike(a), alike(b)].into_iter().chain(conditions).collect())
            }
            // Rule: any other node is a function of its operands and the instance.
            _ => Some(op.operands().into_iter().map(alike).collect()),
        }
    }

    /// Rule: a reset is of a carried value on one pass, by a condition that has one value on each pass.
    fn window(&self, vertex: &Vertex, reset: &NamedReset) -> Checked<Window> {
        let (graph, condition) = (self.measures.graph, self.names.node(&reset.condition)?);
        match graph[vertex.id].op {
            Op::Carried { of: repeat, .. }
                if !vertex.over.contains(&repeat) && graph[condition].home == Some(repeat) =>
            {
                Ok(Window { repeat, condition, when: reset.when, has_reset: true })
            }
            _ => wrong(format!("{:.40} cannot reset that value", reset.condition)),
        }
    }

    /// Adds a vertex to `cut`. Rule: with v values, it has at most v^(T₁ T₂ …) tables over loops of T₁, T₂, … passes.
    fn admit(&self, named: &NamedVertex, user: Id, cut: &mut Cut) -> Checked<Size> {
        let (measures, allowance) = (self.measures, self.measures.allowance);
        allowance.vouch_for(Ok(allowance.pay(named.over.len())))?;
        let over: Vec<LoopId> =
            named.over.iter().map(|name| self.names.repeat(name)).collect::<Checked<_>>()?;
        let vertex = self.vertex(self.names.node(&named.node)?, over);
        let length = allowance.product(vertex.over.iter().map(|&repeat| measures.passes(repeat)));
        let values = match &named.reset {
            Some(reset) => {
                let window = self.window(&vertex, reset)?;
                cut.resets.insert(vertex, window);
                measures.passes(window.repeat) + Size::one()
            }
            None => {
                // The fact on a pass counts those that are under way. After its loop it can be one more.
                let is_pass = matches!(measures.graph[vertex.id].op, Op::Pass(_));
                require!(
                    !is_pass || self.is_current_pass(&vertex, user),
                    "the pass {} is not a current one",
                    named.node
                );
                let values = self.earlier(Count::Values, vertex.id)?;
                cut.given.insert(vertex);
                values
            }
        };
        Ok(allowance.paid(values.bracketed().power(&allowance.paid(length))))
    }

    /// At least the number of tuples of values of the operands of `user`.
    pub(super) fn cost_of_cut(&self, user: Id, named: &[NamedVertex]) -> Checked<Size> {
        let (graph, allowance) = (self.measures.graph, self.measures.allowance);
        let (mut cut, mut open) = (Cut::default(), None);
        let costs: Vec<Size> =
            named.iter().map(|named| self.admit(named, user, &mut cut)).collect::<Checked<_>>()?;
        let operands = graph[user].op.operands().into_iter().map(|id| (self.vertex(id, []), None));
        reachable(operands, |demand| {
            allowance.keep(0);
            let deciders =
                self.deciders(demand, user, &cut).filter(|deciders| allowance.pay(1 + deciders.len()));
            deciders.unwrap_or_else(|| {
                open = Some(demand.0.id);
                vec![]
            })
        });
        match open {
            Some(open) => wrong(format!("its cut misses a test or a pass of line {}", graph[open].line)),
            None => Ok(allowance.product(costs)),
        }
    }
}

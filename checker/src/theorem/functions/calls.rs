//! Counts the calls under one predicate: those in it, those in their arguments, and so on.

use super::Question;
use crate::language::Builtin;
use crate::theorem::graph::{Graph, Id, LoopId, Op};
use crate::theorem::measures::{Measure, Measures};
use crate::theorem::size::Size;
use crate::theorem::sorts::{Sorts, spread};
use serde::Deserialize;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Call {
    /// `exp` or `log`.
    Exponential,
    Root,
    Eigenvalue,
}

impl Op {
    /// Its kind and its argument.
    pub fn call(&self) -> Option<(Call, Id)> {
        match self {
            Self::Builtin(Builtin::Exp | Builtin::Log, x) => Some((Call::Exponential, x[0])),
            Self::Builtin(Builtin::Root, x) => Some((Call::Root, x[0])),
            Self::Builtin(Builtin::Eigenvalue, x) => Some((Call::Eigenvalue, x[0])),
            _ => None,
        }
    }
}

/// Every node into which a call on a learned value flows. Rule: a call on a free value is free.
pub fn holding_calls(graph: &Graph, sorts: &Sorts) -> HashSet<Id> {
    spread(graph, Op::inflows, |op| op.call().is_some_and(|(_, argument)| sorts.is_learned(argument)))
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    /// Every entry of each call below the sides, on every pass that they can reach.
    Distinct,
    /// [`Measure::Calls`].
    EachEntry,
}

/// At least the calls of each kind under one predicate.
#[derive(Clone)]
pub struct Calls {
    pub exponentials: Size,
    pub roots: Size,
    pub eigenvalues: Size,
}

impl Calls {
    pub fn none() -> Self {
        Self { exponentials: Size::zero(), roots: Size::zero(), eigenvalues: Size::zero() }
    }

    pub fn under(question: &Question, tally: Tally, measures: &Measures) -> Self {
        let (graph, allowance) = (measures.graph, measures.allowance);
        // Rule: only a carried value leads to another pass of its loop. Any other loop gives one pass.
        let carried = question.below.iter().filter_map(|&id| match graph[id].op {
            Op::Carried { of, .. } => Some(of),
            _ => None,
        });
        let carried: HashSet<LoopId> = carried.collect();
        let entries = |id: Id| {
            let loops = graph.nest(graph[id].home).into_iter().filter(|repeat| carried.contains(repeat));
            measures.cells(id) * allowance.product(loops.map(|repeat| measures.passes(repeat)))
        };
        let [exponentials, roots, eigenvalues] =
            [Call::Exponential, Call::Root, Call::Eigenvalue].map(|kind| {
                match (question.calls(kind, graph), tally) {
                    (calls, _) if calls.is_empty() => Size::zero(),
                    (calls, Tally::Distinct) => allowance.sum(calls.into_iter().map(entries)),
                    (_, Tally::EachEntry) => {
                        allowance.sum(question.sides.map(|side| measures.of(side, Measure::Calls(kind))))
                    }
                }
            });
        Self { exponentials, roots, eigenvalues }
    }

    pub fn total(&self) -> Size {
        self.exponentials.clone() + self.roots.clone() + self.eigenvalues.clone()
    }

    /// At least both, in each kind.
    pub fn join(self, other: Self) -> Self {
        Self {
            exponentials: self.exponentials.join(other.exponentials),
            roots: self.roots.join(other.roots),
            eigenvalues: self.eigenvalues.join(other.eigenvalues),
        }
    }
}

impl Question {
    pub(super) fn calls(&self, kind: Call, graph: &Graph) -> Vec<Id> {
        self.below
            .iter()
            .copied()
            .filter(|&id| graph[id].op.call().is_some_and(|(own, _)| own == kind))
            .collect()
    }
}

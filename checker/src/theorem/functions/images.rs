//! Makes *images* of the nodes below two sides: new nodes that stand for some function of their values.

use crate::theorem::graph::{Graph, Id, Op, reachable};
use crate::theorem::sorts::Sorts;
use std::collections::BTreeMap;

/// An image has the shape of its node, and belongs to the same loops.
pub struct Images<'g> {
    pub graph: &'g mut Graph,
    made: BTreeMap<Id, Id>,
}

/// `sides`, and all that `parts` of learned nodes lead to from there, in ascending order.
pub fn below(sides: [Id; 2], sorts: &Sorts, parts: impl Fn(Id) -> Option<Vec<Id>>) -> Vec<Id> {
    let mut found = reachable(sides, |&id| parts(id).filter(|_| sorts.is_learned(id)).unwrap_or_default());
    found.sort();
    found
}

/// The images of `sides`. Rule: the image of a free node is free. `rule` gives that of each learned one of `nodes`.
pub fn of_sides(
    sides: [Id; 2],
    nodes: &[Id],
    graph: &mut Graph,
    sorts: &Sorts,
    rule: impl Fn(&mut Images, Id) -> Op,
) -> [Id; 2] {
    let made = nodes.iter().map(|&id| (id, graph.add_like(id, Op::Converted(id)))).collect();
    let mut images = Images { graph, made };
    for &id in nodes.iter().filter(|&&id| sorts.is_learned(id)) {
        let (op, image) = (rule(&mut images, id), images.of(id));
        images.graph.set(image, op);
    }
    sides.map(|side| images.of(side))
}

impl Images<'_> {
    /// A node that has no image is itself.
    pub fn of(&self, id: Id) -> Id {
        self.made.get(&id).copied().unwrap_or(id)
    }

    /// Rule: the image of a copy is the same copy of the images.
    pub fn of_copy(&self, id: Id) -> Op {
        let all = |parts: &[Id]| parts.iter().map(|&part| self.of(part)).collect();
        match self.graph[id].op.clone() {
            Op::Choose { condition, then, otherwise } => {
                Op::Choose { condition, then: self.of(then), otherwise: self.of(otherwise) }
            }
            Op::Carried { of, first, next } => Op::Carried { of, first: self.of(first), next: self.of(next) },
            Op::Last(value) => Op::Last(self.of(value)),
            Op::Index { matrix, places } => Op::Index { matrix: self.of(matrix), places },
            Op::Store { matrix, value, places } => {
                Op::Store { matrix: self.of(matrix), value: self.of(value), places }
            }
            Op::List(items) => Op::List(all(&items)),
            Op::Builtin(copying, parts) => Op::Builtin(copying, all(&parts)),
            no_copy => no_copy,
        }
    }

    pub fn free_like(&mut self, id: Id) -> Id {
        self.graph.add_like(id, Op::Converted(id))
    }

    /// Entries of `value`, in the shape of `id`.
    pub fn shaped_like(&mut self, id: Id, value: Id) -> Op {
        Op::Store { matrix: self.free_like(id), value, places: vec![] }
    }
}

//! Copies the part of a graph below a comparison, with another meaning for each node.

use crate::gj::sizes::graph::{Flows, Graph, NodeId, Op, closure};
use std::collections::BTreeMap;

/// An operation and its operands.
pub type Image = (Op, Vec<NodeId>);

/// The image of a node has its shape, and belongs to its loops. That of a free node is free.
pub struct Mirror<'g> {
    pub graph: &'g mut Graph,
    images: BTreeMap<NodeId, NodeId>,
}

/// The nodes that following `parts` of learned nodes leads to from `sides`, in ascending order.
pub fn reached<'g>(sides: [NodeId; 2], flows: &Flows, parts: impl Fn(NodeId) -> &'g [NodeId]) -> Vec<NodeId> {
    let mut reached = closure(sides, |id| if flows.is_learned(id) { parts(id).to_vec() } else { Vec::new() });
    reached.sort();
    reached
}

impl<'g> Mirror<'g> {
    /// Until it is defined, each image is a free value.
    pub fn of(graph: &'g mut Graph, nodes: &[NodeId]) -> Self {
        let images = nodes.iter().map(|&id| (id, graph.append_like(id, Op::Converted, &[id]))).collect();
        Self { graph, images }
    }

    /// A node without an image, such as a place or a condition, stands for itself.
    pub fn image(&self, id: NodeId) -> NodeId {
        self.images.get(&id).copied().unwrap_or(id)
    }

    pub fn define(&mut self, id: NodeId, (op, operands): Image) {
        self.graph.replace(self.images[&id], op, &operands);
    }

    /// `op`, on the images of the node's operands.
    pub fn with_op(&self, id: NodeId, op: Op) -> Image {
        (op, self.graph[id].operands.iter().map(|&operand| self.image(operand)).collect())
    }

    pub fn copy(&self, id: NodeId) -> Image {
        self.with_op(id, self.graph[id].op.clone())
    }

    /// Free values, in the shape of `id`.
    pub fn free_like(&mut self, id: NodeId) -> NodeId {
        self.graph.append_like(id, Op::Converted, &[id])
    }

    /// Entries of `inner`, in the shape of `id`.
    pub fn holding(&mut self, id: NodeId, inner: NodeId) -> Image {
        (Op::Store, vec![self.free_like(id), inner])
    }
}

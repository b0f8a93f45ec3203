//! Changes to a finished graph. New nodes come after all those of the text, which so keep their names.

use super::shapes::Extent;
use super::{Graph, Node, NodeId, Op};

impl Graph {
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// A node that has the shape of `model`, belongs to its loops, and is quoted as it is.
    pub fn append_like(&mut self, model: NodeId, op: Op, operands: &[NodeId]) -> NodeId {
        self.nodes.push(Node { op, operands: operands.to_vec(), ..self[model].clone() });
        NodeId(self.nodes.len() - 1)
    }

    /// The same, but it belongs only to the loops of its operands.
    pub fn append(&mut self, model: NodeId, op: Op, operands: &[NodeId]) -> NodeId {
        let id = self.append_like(model, op, operands);
        self.nodes[id.0].home = self.home_of(operands);
        id
    }

    pub fn replace(&mut self, id: NodeId, op: Op, operands: &[NodeId]) {
        (self.nodes[id.0].op, self.nodes[id.0].operands) = (op, operands.to_vec());
    }

    /// The nodes whose values are its rows and its columns, if there are such.
    pub fn extents(&self, id: NodeId) -> Option<[NodeId; 2]> {
        match self[id].shape {
            [Extent::Value(rows), Extent::Value(cols)] => Some([rows, cols]),
            _ => None,
        }
    }
}

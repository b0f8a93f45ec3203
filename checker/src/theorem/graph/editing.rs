//! Changes a finished graph. New nodes are numbered after those of the text, whose names so stay.

use super::shapes::{Extent, Shape};
use super::{Graph, Id, Node, Op};

impl Graph {
    /// A new node with the shape, the line and the loops of `model`.
    pub fn add_like(&mut self, model: Id, op: Op) -> Id {
        let Node { home, site, line, shape, .. } = self[model];
        self.nodes.push(Node { op, home, site, line, shape });
        Id(self.nodes.len() - 1)
    }

    /// The same, but it belongs to the loops of its operands only.
    pub fn add(&mut self, model: Id, op: Op) -> Id {
        let home = op.operands().into_iter().filter_map(|operand| self[operand].home).max();
        let id = self.add_like(model, op);
        self.nodes[id.0].home = home;
        id
    }

    pub fn set(&mut self, id: Id, op: Op) {
        self.nodes[id.0].op = op;
    }

    /// The nodes whose values are its numbers of rows and of columns, if there are such.
    pub fn exact_shape(&self, id: Id) -> Option<(Id, Id)> {
        let Shape { rows: Extent::Is(rows), cols: Extent::Is(cols) } = self[id].shape else { return None };
        Some((rows, cols))
    }
}

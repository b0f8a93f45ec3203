//! Where a node's exact shape comes from, so that asking for it does not depend on the node's entries.

use super::translation::Translation;
use super::{Graph, NodeId, ONE, Op, ZERO};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Value(NodeId),
    RowsOf(NodeId),
    ColsOf(NodeId),
}

/// Rows and columns.
pub(super) type Shape = [Extent; 2];

pub(super) const SCALAR: Shape = [Extent::Value(ONE); 2];

impl Extent {
    pub fn node(self) -> NodeId {
        match self {
            Self::Value(id) | Self::RowsOf(id) | Self::ColsOf(id) => id,
        }
    }
}

impl Graph {
    /// The nodes that `rows` and `cols` of it stand for, where they are no nodes of their own.
    pub fn sizes_of(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        self[id].shape.into_iter().filter(|extent| matches!(extent, Extent::Value(_))).map(Extent::node)
    }

    pub(super) fn shape_of_new(&self, id: NodeId, op: &Op, operands: &[NodeId]) -> Shape {
        let own = [Extent::RowsOf(id), Extent::ColsOf(id)];
        let of = |at: usize| self[operands[at]].shape;
        let value = |at: usize| Extent::Value(operands[at]);
        let picked =
            |at: usize, otherwise: Extent| if of(at)[1] == SCALAR[1] { of(at)[0] } else { otherwise };
        match op {
            Op::Number(_) | Op::Letter(_) | Op::Counter(_) | Op::Power => SCALAR,
            Op::Sum | Op::Sumsq | Op::Dot | Op::Trace | Op::Det | Op::Eigenvalue => SCALAR,
            Op::Exp | Op::Log | Op::Root => of(0),
            Op::Parameter | Op::Input | Op::Zeros | Op::Ones => [value(0), value(1)],
            Op::Identity => [value(0); 2],
            Op::Store | Op::Negate | Op::Divide | Op::Inverse => of(0),
            // The shapes are equal, or one operand has one entry and is spread over the other.
            Op::Add | Op::Subtract => [0, 1].map(|axis| match [of(0)[axis], of(1)[axis]] {
                [Extent::Value(ONE), other] | [other, Extent::Value(ONE)] => other,
                [left, right] if left == right => left,
                _ => own[axis],
            }),
            Op::Multiply if of(0) == SCALAR => of(1),
            Op::Multiply if of(1) == SCALAR => of(0),
            Op::Transpose => [of(0)[1], of(0)[0]],
            Op::MatrixProduct => [of(0)[0], of(1)[1]],
            Op::Span => [if operands[0] == ZERO { value(1) } else { own[0] }, SCALAR[1]],
            Op::Subset => [value(2), SCALAR[1]],
            Op::Index if operands.len() == 2 => [picked(1, own[0]), SCALAR[1]],
            Op::Index => [picked(1, own[0]), picked(2, own[1])],
            Op::Choose => [0, 1].map(|axis| if of(1)[axis] == of(2)[axis] { of(1)[axis] } else { own[axis] }),
            _ => own,
        }
    }
}

impl Translation<'_> {
    /// The number of rows for `axis` 0, and of columns for 1.
    pub fn extent(&mut self, matrix: NodeId, axis: usize) -> NodeId {
        match self.graph[matrix].shape[axis] {
            Extent::Value(id) => id,
            Extent::RowsOf(id) => self.make(Op::Rows, &[id]),
            Extent::ColsOf(id) => self.make(Op::Cols, &[id]),
        }
    }

    pub fn length(&mut self, vector: NodeId) -> NodeId {
        let extents = [0, 1].map(|axis| self.extent(vector, axis));
        self.make(Op::Multiply, &extents)
    }
}

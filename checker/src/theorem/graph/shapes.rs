//! What `rows` and `cols` of a node are exactly, in terms of earlier nodes.

use super::making::Translation;
use super::{Graph, Id, ONE, Op, ZERO};
use crate::language::Builtin;
use crate::language::syntax::Operator;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// The value of this node.
    Is(Id),
    /// `rows` or `cols` of this node.
    Of(Builtin, Id),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub rows: Extent,
    pub cols: Extent,
}

pub(super) const SCALAR: Shape = Shape { rows: Extent::Is(ONE), cols: Extent::Is(ONE) };

impl Extent {
    /// Rule: the operands of a sum have equal shapes, or one is 1 × 1 and takes the other's.
    fn spread_with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Is(ONE), extent) | (extent, Self::Is(ONE)) => Some(extent),
            _ => (self == other).then_some(self),
        }
    }
}

impl Shape {
    /// It says nothing.
    fn own(id: Id) -> Self {
        Self { rows: Extent::Of(Builtin::Rows, id), cols: Extent::Of(Builtin::Cols, id) }
    }
}

impl Graph {
    /// Rule: these are the language's shapes, on runs without an error.
    pub(super) fn shape_of_new(&self, id: Id, op: &Op) -> Shape {
        let (own, of) = (Shape::own(id), |operand: &Id| self[*operand].shape);
        let sized = |rows: &Id, cols: &Id| Shape { rows: Extent::Is(*rows), cols: Extent::Is(*cols) };
        // A place picks one row or column for each of its entries.
        let picked = |place: &Id| Some(of(place).rows).filter(|_| of(place).cols == SCALAR.cols);
        match op {
            Op::Number(_) | Op::Letter(_) | Op::Counter { .. } | Op::Binary(Operator::Power, ..) => SCALAR,
            Op::Builtin(Builtin::Sum | Builtin::Sumsq | Builtin::Dot | Builtin::Trace | Builtin::Det, _) => {
                SCALAR
            }
            Op::Parameter { rows, cols } | Op::Input { rows, cols, .. } => sized(rows, cols),
            Op::Builtin(Builtin::Zeros | Builtin::Ones, sizes) => sized(&sizes[0], &sizes[1]),
            Op::Builtin(Builtin::Identity, size) => sized(&size[0], &size[0]),
            Op::Builtin(Builtin::Eigenvalue, _) => SCALAR,
            Op::Builtin(Builtin::Inverse | Builtin::Exp | Builtin::Log | Builtin::Root, matrix) => {
                of(&matrix[0])
            }
            Op::Builtin(Builtin::Transpose, matrix) => {
                Shape { rows: of(&matrix[0]).cols, cols: of(&matrix[0]).rows }
            }
            Op::Store { matrix, .. } | Op::Negate(matrix) => of(matrix),
            Op::Binary(Operator::Divide, left, _) => of(left),
            Op::Binary(Operator::Add | Operator::Subtract, left, right) => Shape {
                rows: of(left).rows.spread_with(of(right).rows).unwrap_or(own.rows),
                cols: of(left).cols.spread_with(of(right).cols).unwrap_or(own.cols),
            },
            Op::Binary(Operator::Multiply, left, right) if of(left) == SCALAR => of(right),
            Op::Binary(Operator::Multiply, left, right) if of(right) == SCALAR => of(left),
            Op::Binary(Operator::MatrixProduct, left, right) => {
                Shape { rows: of(left).rows, cols: of(right).cols }
            }
            Op::Span { from: ZERO, to } => sized(to, &ONE),
            Op::Span { .. } => Shape { cols: SCALAR.cols, ..own },
            Op::Subset { size, .. } => sized(size, &ONE),
            Op::Index { places, .. } => Shape {
                rows: picked(&places[0]).unwrap_or(own.rows),
                cols: places.get(1).map_or(SCALAR.cols, |place| picked(place).unwrap_or(own.cols)),
            },
            Op::Choose { then, otherwise, .. } => Shape {
                rows: if of(then).rows == of(otherwise).rows { of(then).rows } else { own.rows },
                cols: if of(then).cols == of(otherwise).cols { of(then).cols } else { own.cols },
            },
            // Only what the loop does not change can be spoken of after it.
            Op::Last(value) => {
                let lasts = |extent: &Extent| {
                    let (Extent::Is(source) | Extent::Of(_, source)) = *extent;
                    self[source].home != self[*value].home
                };
                Shape {
                    rows: Some(of(value).rows).filter(lasts).unwrap_or(own.rows),
                    cols: Some(of(value).cols).filter(lasts).unwrap_or(own.cols),
                }
            }
            _ => own,
        }
    }
}

impl Translation<'_> {
    fn node_for(&mut self, extent: Extent) -> Id {
        match extent {
            Extent::Is(id) => id,
            Extent::Of(axis, id) => self.make(Op::Builtin(axis, vec![id])),
        }
    }

    pub fn rows(&mut self, matrix: Id) -> Id {
        self.node_for(self.graph[matrix].shape.rows)
    }

    pub fn cols(&mut self, matrix: Id) -> Id {
        self.node_for(self.graph[matrix].shape.cols)
    }

    /// A vector may be a row or a column.
    pub fn length(&mut self, vector: Id) -> Id {
        let (rows, cols) = (self.rows(vector), self.cols(vector));
        self.make(Op::Binary(Operator::Multiply, rows, cols))
    }
}

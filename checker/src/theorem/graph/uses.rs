//! Lists every place at which some statements read or write a variable.

use crate::language::syntax::{Expr, ExprKind, Index, Sequence, Slot, Statement, StatementKind};

pub struct Use<'p> {
    pub slot: Slot,
    pub is_write: bool,
    /// Empty where the variable is used whole.
    pub indices: &'p [Index],
}

impl Use<'_> {
    /// The variables that index it, if it has indices and each is a bare variable.
    pub fn cell(&self) -> Option<Vec<Slot>> {
        let bare = |index: &Index| match index {
            Index::At(Expr { kind: ExprKind::Local(slot), .. }) => Some(*slot),
            _ => None,
        };
        if self.indices.is_empty() { None } else { self.indices.iter().map(bare).collect() }
    }
}

/// An `assume` is left out, as it is of the graph.
pub fn in_block<'p>(statements: &'p [Statement], uses: &mut Vec<Use<'p>>) {
    for statement in statements {
        match &statement.kind {
            StatementKind::Let(_, value) | StatementKind::Return(value) => in_expression(value, uses),
            StatementKind::Assign { target, indices, value, .. } => {
                uses.push(Use { slot: *target, is_write: true, indices });
                in_indices(indices, uses);
                in_expression(value, uses);
            }
            StatementKind::If { arms, otherwise } => {
                for arm in arms {
                    in_expression(&arm.condition, uses);
                    in_block(&arm.body, uses);
                }
                in_block(otherwise, uses);
            }
            StatementKind::For { over, body, .. } => {
                match over {
                    Sequence::Range { from: a, to: b } | Sequence::Subsets { of: a, size: b } => {
                        in_each([a, b], uses)
                    }
                    Sequence::Entries(vector) => in_expression(vector, uses),
                }
                in_block(body, uses);
            }
            StatementKind::Break | StatementKind::Continue | StatementKind::Assume(_) => {}
        }
    }
}

fn in_each<'p>(exprs: impl IntoIterator<Item = &'p Expr>, uses: &mut Vec<Use<'p>>) {
    exprs.into_iter().for_each(|expr| in_expression(expr, uses));
}

fn in_expression<'p>(expr: &'p Expr, uses: &mut Vec<Use<'p>>) {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Boolean(_) | ExprKind::Global(_) => {}
        ExprKind::Local(slot) => uses.push(Use { slot: *slot, is_write: false, indices: &[] }),
        ExprKind::Index(base, indices) => {
            match base.kind {
                ExprKind::Local(slot) => uses.push(Use { slot, is_write: false, indices }),
                _ => in_expression(base, uses),
            }
            in_indices(indices, uses);
        }
        ExprKind::Negate(inner) | ExprKind::Not(inner) => in_expression(inner, uses),
        ExprKind::Compare(left, _, right) => in_each([&**left, right], uses),
        ExprKind::Chain(first, rest) => {
            in_each([&**first].into_iter().chain(rest.iter().map(|(_, next)| next)), uses)
        }
        ExprKind::List(parts) | ExprKind::Call(_, parts) | ExprKind::All(parts) | ExprKind::Any(parts) => {
            in_each(parts, uses)
        }
    }
}

fn in_indices<'p>(indices: &'p [Index], uses: &mut Vec<Use<'p>>) {
    for index in indices {
        match index {
            Index::At(position) => in_expression(position, uses),
            Index::Range { from, to } => in_each(from.iter().chain(to), uses),
        }
    }
}

//! What the tests on the way to a statement say of the signs of expressions.

use super::values::Signs;
use crate::gj::lang::program::{Condition, Expr, ExprKind, Index, Loop, Slot, Statement, StatementKind};
use crate::gj::lang::{Builtin, Operator};
use std::cmp::Ordering;

/// Older guards are dropped, so that a long function takes linear time.
const MOST_GUARDS: usize = 64;

/// `left − right` has one of these signs.
#[derive(Clone, Copy)]
struct Guard<'p> {
    left: &'p Expr,
    right: &'p Expr,
    signs: Signs,
}

#[derive(Clone, Default)]
pub struct Guards<'p>(Vec<Guard<'p>>);

impl<'p> Guards<'p> {
    /// Adds what follows if `condition` has this truth.
    pub fn learn(&mut self, condition: &'p Condition, truth: bool) {
        match condition {
            Condition::Test(test) => {
                let Some((comparison, right)) = &test.against else { return };
                let signs = Signs::allowing(|order| comparison.holds(order) == truth);
                self.0.push(Guard { left: &test.left, right, signs });
                self.0.drain(..self.0.len().saturating_sub(MOST_GUARDS));
            }
            Condition::Not(inner) => self.learn(inner, !truth),
            Condition::All(parts) | Condition::Any(parts) => {
                if matches!(condition, Condition::All(_)) == truth {
                    parts.iter().for_each(|part| self.learn(part, truth));
                }
            }
        }
    }

    pub fn forget(&mut self, is_changed: &dyn Fn(Slot) -> bool) {
        self.0.retain(|guard| !reads(guard.left, is_changed) && !reads(guard.right, is_changed));
    }

    pub fn forget_changed_by(&mut self, repeat: &Loop) {
        self.forget(&|slot| slot == repeat.variable || assigns(&repeat.body, slot));
    }

    pub fn shared_with(mut self, other: Self) -> Self {
        self.0.retain(|own| {
            other.0.iter().any(|theirs| std::ptr::eq(own.left, theirs.left) && own.signs == theirs.signs)
        });
        self
    }

    /// The signs that `expr` may still have.
    pub fn signs(&self, expr: &Expr) -> Signs {
        let of_difference = match &expr.kind {
            ExprKind::Chain(first, rest) => match &rest[..] {
                [(Operator::Subtract, second)] => self.orders(|a, b| same(a, first) && same(b, second)),
                _ => Signs::ANY,
            },
            _ => Signs::ANY,
        };
        of_difference.and(self.signs_of(&|guarded| same(guarded, expr)))
    }

    pub fn is_invertible(&self, matrix: &Expr) -> bool {
        let is_its_determinant = |guarded: &Expr| matches!(&guarded.kind, ExprKind::Builtin(Builtin::Det, arguments) if all_same(arguments, std::slice::from_ref(matrix)));
        !self.signs_of(&is_its_determinant).zero
    }

    /// A value is its difference from a number, plus that number.
    fn signs_of(&self, is_meant: &dyn Fn(&Expr) -> bool) -> Signs {
        [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().fold(Signs::ANY, |signs, sign| {
            let is_number = |expr: &Expr| matches!(&expr.kind, ExprKind::Number(number) if number.partial_cmp(&0) == Some(sign));
            let difference = self.orders(|a, b| is_meant(a) && is_number(b));
            signs.and(difference.plus(Signs::allowing(|order| order == sign)))
        })
    }

    /// The signs of a − b, by the guards whose sides, in either order, are such an a and b.
    fn orders(&self, are_meant: impl Fn(&Expr, &Expr) -> bool) -> Signs {
        let both_ways = self
            .0
            .iter()
            .flat_map(|Guard { left, right, signs }| [(left, right, *signs), (right, left, signs.negated())]);
        both_ways.filter(|(a, b, _)| are_meant(a, b)).fold(Signs::ANY, |all, (_, _, signs)| all.and(signs))
    }
}

fn all_same(a: &[Expr], b: &[Expr]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

/// Whether they are written alike. It says no to the forms that it does not compare.
fn same(a: &Expr, b: &Expr) -> bool {
    let same_end = |a: &Option<Expr>, b: &Option<Expr>| all_same(a.as_slice(), b.as_slice());
    let same_index = |pair: (&Index<Expr>, &Index<Expr>)| match pair {
        (Index::At(a), Index::At(b)) => same(a, b),
        (Index::Range(a, c), Index::Range(b, d)) => same_end(a, b) && same_end(c, d),
        _ => false,
    };
    match (&a.kind, &b.kind) {
        (ExprKind::Number(a), ExprKind::Number(b)) => a == b,
        (ExprKind::Local(a), ExprKind::Local(b)) | (ExprKind::Global(a), ExprKind::Global(b)) => a == b,
        (ExprKind::Negate(a), ExprKind::Negate(b)) => same(a, b),
        (ExprKind::Layer { array: f, index: a, .. }, ExprKind::Layer { array: g, index: b, .. }) => {
            f == g && same(a, b)
        }
        (ExprKind::Builtin(f, a), ExprKind::Builtin(g, b)) => f == g && all_same(a, b),
        (ExprKind::Index(a, i), ExprKind::Index(b, j)) => {
            same(a, b) && i.len() == j.len() && i.iter().zip(j).all(same_index)
        }
        (ExprKind::Chain(a, more), ExprKind::Chain(b, others)) => {
            let same_link = |((f, a), (g, b)): (&(Operator, Expr), &(Operator, Expr))| f == g && same(a, b);
            same(a, b) && more.len() == others.len() && more.iter().zip(others).all(same_link)
        }
        _ => false,
    }
}

/// The expressions in a list of indices.
pub fn places(indices: &[Index<Expr>]) -> impl Iterator<Item = &Expr> {
    let ends = indices.iter().flat_map(|index| match index {
        Index::At(place) => [Some(place), None],
        Index::Range(first, end) => [first.as_ref(), end.as_ref()],
    });
    ends.flatten()
}

fn reads(expr: &Expr, is_meant: &dyn Fn(Slot) -> bool) -> bool {
    let inner = |expr| reads(expr, is_meant);
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Boolean(_) | ExprKind::Global(_) => false,
        ExprKind::Local(slot) => is_meant(*slot),
        ExprKind::Negate(operand) | ExprKind::Layer { index: operand, .. } => inner(operand),
        ExprKind::List(items) | ExprKind::Builtin(_, items) => items.iter().any(inner),
        ExprKind::Chain(first, rest) => inner(first) || rest.iter().any(|(_, next)| inner(next)),
        ExprKind::Index(matrix, indices) => inner(matrix) || places(indices).any(inner),
    }
}

/// A test's setup assigns only slots that no other code reads.
fn assigns(statements: &[Statement], slot: Slot) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StatementKind::Assign(target, _)
        | StatementKind::Store(target, ..)
        | StatementKind::Call { result: target, .. } => *target == slot,
        StatementKind::If(arms, otherwise) => {
            arms.iter().any(|(_, body)| assigns(body, slot)) || assigns(otherwise, slot)
        }
        StatementKind::For(repeat) => repeat.variable == slot || assigns(&repeat.body, slot),
        _ => false,
    })
}

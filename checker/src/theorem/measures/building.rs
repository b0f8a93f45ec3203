//! How much goes into each entry of a node: summands, factors, degree and calls.

use super::{Measure, Rules};
use crate::language::Builtin;
use crate::language::syntax::Operator;
use crate::theorem::functions::Call;
use crate::theorem::graph::{Id, Op};
use crate::theorem::size::Size;

impl Rules<'_> {
    /// Rule: an integer is a sum of ones. Sums add the counts, and a whole coefficient multiplies them.
    pub fn summands(&self, id: Id) -> Size {
        let op = &self.graph[id].op;
        if self.sorts.is_integer(id) {
            self.magnitude(id)
        } else if let Some(originals) = op.copy_of() {
            self.greatest(&originals, Measure::Summands)
        } else if let Some((side, coefficients)) = self.sorts.multiple(op) {
            self.of(side, Measure::Summands) * self.magnitude(coefficients) * self.terms(id)
        } else if let Some(parts) = self.sorts.summands(op) {
            self.total(&parts, Measure::Summands) * self.terms(id)
        } else {
            Size::one()
        }
    }

    /// Rule: products and quotients add the counts.
    pub fn factors(&self, id: Id) -> Size {
        let op = &self.graph[id].op;
        match op.copy_of() {
            Some(originals) => self.greatest(&originals, Measure::Factors),
            None => op.factors().map_or_else(Size::one, |sides| self.total(&sides, Measure::Factors)),
        }
    }

    /// Rule: each of `+`, `-`, `*` and `/` adds the degrees of its operands. A determinant, and each entry of an
    /// inverse, has at most the rows times the degree of the product of all the entries' denominators.
    pub fn degree(&self, id: Id) -> Size {
        let op = &self.graph[id].op;
        if !self.sorts.is_learned(id) {
            return Size::zero();
        }
        if let Some(originals) = op.copy_of() {
            return self.greatest(&originals, Measure::Degree);
        }
        let uses_of_each_operand = match op {
            Op::Parameter { .. } | Op::Builtin(Builtin::Exp | Builtin::Log, _) => return Size::one(),
            Op::Powers { exponents, .. } => self.magnitude(*exponents) * self.terms(id),
            Op::Builtin(Builtin::Eigenvalue, matrix) => self.cells(matrix[0]),
            Op::Binary(Operator::Power, _, exponent) => self.magnitude(*exponent),
            Op::Builtin(Builtin::Det | Builtin::Inverse, matrix) => {
                self.cells(matrix[0]) * self.of(matrix[0], Measure::Rows)
            }
            Op::Builtin(Builtin::Sumsq, _) => self.terms(id) * Size::number(2u8),
            _ => self.terms(id),
        };
        self.total(&op.inflows(), Measure::Degree) * uses_of_each_operand
    }

    /// Rule: an entry holds the calls of the entries that it is computed from, and may be one itself.
    pub fn calls(&self, id: Id, kind: Call) -> Size {
        let (op, measure) = (&self.graph[id].op, Measure::Calls(kind));
        if !self.sorts.is_learned(id) {
            return Size::zero();
        }
        if let Some(originals) = op.copy_of() {
            return self.greatest(&originals, measure);
        }
        let entries_of_each_operand = match op {
            Op::Builtin(Builtin::Det | Builtin::Inverse | Builtin::Eigenvalue, matrix) => {
                self.cells(matrix[0])
            }
            _ => self.terms(id),
        };
        let is_one = op.call().is_some_and(|(own, _)| own == kind);
        self.total(&op.inflows(), measure) * entries_of_each_operand + Size::number(u8::from(is_one))
    }
}

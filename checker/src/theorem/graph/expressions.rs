//! Translates expressions, operands from left to right. None of them changes a variable.

use super::making::Translation;
use super::shapes::SCALAR;
use super::{Id, ONE, Op, ZERO};
use crate::Checked;
use crate::language::syntax::{Comparison, Expr, ExprKind, Index};
use crate::language::{Builtin, Callee};
use crate::number::{compare, words};
use num_rational::BigRational;

impl Translation<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Checked<Id> {
        self.pay(1)?;
        let op = match &expr.kind {
            ExprKind::Number(value) => return self.number(value),
            ExprKind::Boolean(truth) => Op::Boolean(*truth),
            ExprKind::Local(slot) => return Ok(self.frame.value(*slot)),
            // A run that reads a constant before its definition fails, so any value will do.
            ExprKind::Global(name) => return Ok(self.globals.get(name.as_str()).copied().unwrap_or(ZERO)),
            ExprKind::List(items) => Op::List(self.expressions(items)?),
            ExprKind::Negate(inner) => Op::Negate(self.expression(inner)?),
            ExprKind::Not(inner) => Op::Not(self.expression(inner)?),
            ExprKind::Chain(first, rest) => {
                let mut left = self.expression(first)?;
                for (operator, next) in rest {
                    let right = self.expression(next)?;
                    left = self.make(Op::Binary(*operator, left, right));
                }
                return Ok(left);
            }
            ExprKind::All(parts) => return self.connected(parts, Op::And),
            ExprKind::Any(parts) => return self.connected(parts, Op::Or),
            ExprKind::Compare(left, comparison, right) => return self.test(left, *comparison, right),
            ExprKind::Index(base, indices) => return self.indexed(base, indices),
            ExprKind::Call(site, arguments) => {
                let arguments = self.expressions(arguments)?;
                return match self.program.callee(site)? {
                    Callee::Builtin(builtin) => Ok(self.builtin(builtin, arguments)),
                    Callee::Function(id) => self.call_function(id, arguments),
                };
            }
        };
        Ok(self.make(op))
    }

    pub fn expressions(&mut self, exprs: &[Expr]) -> Checked<Vec<Id>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    fn connected(&mut self, parts: &[Expr], connective: fn(Id, Id) -> Op) -> Checked<Id> {
        let mut left = self.expression(&parts[0])?;
        for part in &parts[1..] {
            let right = self.expression(part)?;
            left = self.make(connective(left, right));
        }
        Ok(left)
    }

    /// Rule: a comparison of two numbers is its outcome. Any other is a node of its own.
    fn test(&mut self, left: &Expr, comparison: Comparison, right: &Expr) -> Checked<Id> {
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        if let (Some(a), Some(b)) = (self.graph.number(left), self.graph.number(right)) {
            self.pay(
                ((words(a.numer()) + words(a.denom())) * (words(b.numer()) + words(b.denom()))) as usize,
            )?;
            return Ok(self.make(Op::Boolean(comparison.holds(compare(a, b)))));
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        Ok(self.fresh(Op::Test { left, right, is_equality }))
    }

    fn indexed(&mut self, base: &Expr, indices: &[Index]) -> Checked<Id> {
        if let Some(layer) = self.layer(base, indices)? {
            return Ok(layer);
        }
        let matrix = self.expression(base)?;
        if matches!(base.kind, ExprKind::Local(slot) if self.frame.cells.contains(&slot)) {
            return Ok(matrix);
        }
        let places = self.places(matrix, indices)?;
        Ok(self.read(matrix, places))
    }

    /// Rule: one cell, read where it was just written, is what was written. Any cell of a scalar is that scalar.
    pub fn read(&mut self, matrix: Id, places: Vec<Id>) -> Id {
        let is_one_cell =
            places.iter().all(|&place| matches!(self.graph[place].op, Op::Number(_) | Op::Counter { .. }));
        match &self.graph[matrix].op {
            Op::Store { value, places: written, .. } if is_one_cell && *written == places => *value,
            _ if is_one_cell && self.graph[matrix].shape == SCALAR => matrix,
            _ => self.make(Op::Index { matrix, places }),
        }
    }

    /// Rule: a range that is left open runs from 0, and to the end of its axis.
    pub fn places(&mut self, matrix: Id, indices: &[Index]) -> Checked<Vec<Id>> {
        let mut places = Vec::new();
        for index in indices {
            let place = match index {
                Index::At(position) => self.expression(position)?,
                Index::Range { from, to } => {
                    let from = from.as_ref().map_or(Ok(ZERO), |from| self.expression(from))?;
                    let to = match to {
                        Some(to) => self.expression(to)?,
                        None if indices.len() == 1 => self.length(matrix),
                        None if places.is_empty() => self.rows(matrix),
                        None => self.cols(matrix),
                    };
                    self.make(Op::Span { from, to })
                }
            };
            places.push(place);
        }
        Ok(places)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: Vec<Id>) -> Id {
        match (builtin, &arguments[..]) {
            (Builtin::Rows, &[matrix]) => self.rows(matrix),
            (Builtin::Cols, &[matrix]) => self.cols(matrix),
            (Builtin::Zeros | Builtin::Ones, &[rows]) => self.make(Op::Builtin(builtin, vec![rows, ONE])),
            (Builtin::Sqrt, &[radicand]) => {
                let two = self.make(Op::Number(BigRational::from_integer(2.into())));
                self.make(Op::Builtin(Builtin::Root, vec![radicand, two]))
            }
            _ => self.make(Op::Builtin(builtin, arguments)),
        }
    }
}

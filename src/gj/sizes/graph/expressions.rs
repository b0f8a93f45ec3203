//! Translates expressions, and inlines calls.

use super::shapes::SCALAR;
use super::translation::{Frame, Translation};
use super::{NodeId, ONE, Op, ZERO};
use crate::gj::lang::syntax::{Expr, ExprKind, Function, Index, Name};
use crate::gj::lang::{Builtin, Comparison, Operator, library};
use crate::refusal::{Refusal, Result};

pub(super) fn operation(operator: Operator) -> Op {
    match operator {
        Operator::Add => Op::Add,
        Operator::Subtract => Op::Subtract,
        Operator::Multiply => Op::Multiply,
        Operator::Divide => Op::Divide,
        Operator::Product => Op::MatrixProduct,
        Operator::Quotient => Op::Quotient,
        Operator::Remainder => Op::Remainder,
        Operator::Power => Op::Power,
    }
}

impl<'f> Translation<'f> {
    pub fn expression(&mut self, expr: &'f Expr) -> Result<NodeId> {
        self.spend(8)?;
        let id = match &expr.kind {
            ExprKind::Number(value) => self.make(Op::Number(value.clone()), &[]),
            ExprKind::Boolean(truth) => self.make(Op::Boolean(*truth), &[]),
            ExprKind::Name(name) => match self.frame.slot(name) {
                Some(slot) => self.frame.value(slot),
                // A run that reads a constant before its definition fails.
                None => self.globals.get(name.as_str()).copied().unwrap_or(ZERO),
            },
            ExprKind::List(items) => self.expressions(items).map(|items| self.make(Op::List, &items))?,
            ExprKind::Negate(inner) => self.expression(inner).map(|inner| self.make(Op::Negate, &[inner]))?,
            ExprKind::Not(inner) => self.expression(inner).map(|inner| self.make(Op::Not, &[inner]))?,
            ExprKind::Chain(first, rest) => {
                self.chain(first, rest.iter().map(|(operator, next)| (operation(*operator), next)))?
            }
            ExprKind::All(parts) => self.chain(&parts[0], parts[1..].iter().map(|next| (Op::And, next)))?,
            ExprKind::Any(parts) => self.chain(&parts[0], parts[1..].iter().map(|next| (Op::Or, next)))?,
            ExprKind::Compare(left, comparison, right) => self.test(left, *comparison, right)?,
            ExprKind::Index(base, indices) => self.indexed(base, indices)?,
            ExprKind::Call(name, arguments) => self.call(name, arguments)?,
        };
        self.label_as_written(id, expr);
        Ok(id)
    }

    pub fn expressions(&mut self, exprs: &'f [Expr]) -> Result<Vec<NodeId>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    fn chain(&mut self, first: &'f Expr, mut rest: impl Iterator<Item = (Op, &'f Expr)>) -> Result<NodeId> {
        let first = self.expression(first)?;
        rest.try_fold(first, |left, (op, next)| {
            self.expression(next).map(|right| self.make(op, &[left, right]))
        })
    }

    fn test(&mut self, left: &'f Expr, comparison: Comparison, right: &'f Expr) -> Result<NodeId> {
        let sides = [self.expression(left)?, self.expression(right)?];
        Ok(match sides.map(|side| self.graph.number(side)) {
            [Some(a), Some(b)] => self.make(Op::Boolean(comparison.holds(a.cmp(b))), &[]),
            _ => {
                let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
                self.fresh(Op::Test { is_equality }, &sides)
            }
        })
    }

    fn indexed(&mut self, base: &'f Expr, indices: &'f [Index<Expr>]) -> Result<NodeId> {
        if let Some(layer) = self.layer(base, indices)? {
            return Ok(layer);
        }
        let matrix = self.expression(base)?;
        if let ExprKind::Name(name) = &base.kind
            && self.frame.slot(name).is_some_and(|slot| self.frame.locals[slot].is_cell)
        {
            return Ok(matrix);
        }
        let places = self.places(matrix, indices)?;
        Ok(self.read(matrix, &places))
    }

    /// A cell that was just written gives what was written, and every cell of a scalar is that scalar.
    pub fn read(&mut self, matrix: NodeId, places: &[NodeId]) -> NodeId {
        let is_cell =
            places.iter().all(|&place| matches!(self.graph[place].op, Op::Counter(_) | Op::Number(_)));
        let node = &self.graph[matrix];
        if node.op == Op::Store && is_cell && node.operands[2..] == *places {
            return node.operands[1];
        }
        if is_cell && node.shape == SCALAR {
            return matrix;
        }
        self.make(Op::Index, &[&[matrix], places].concat())
    }

    pub fn places(&mut self, matrix: NodeId, indices: &'f [Index<Expr>]) -> Result<Vec<NodeId>> {
        let places = indices.iter().enumerate().map(|(axis, index)| match index {
            Index::At(position) => self.expression(position),
            Index::Range(first, end) => {
                let first = first.as_ref().map_or(Ok(ZERO), |first| self.expression(first))?;
                let end = match end {
                    Some(end) => self.expression(end)?,
                    None if indices.len() == 1 => self.length(matrix),
                    None => self.extent(matrix, axis),
                };
                Ok(self.make(Op::Span, &[first, end]))
            }
        });
        places.collect()
    }

    /// Library code sees only the library.
    pub fn own_function(&self, name: &Name) -> Option<&'f Function> {
        self.functions.get(name.text.as_str()).copied().filter(|_| !name.span.in_library)
    }

    fn call(&mut self, name: &Name, arguments: &'f [Expr]) -> Result<NodeId> {
        let mut arguments = self.expressions(arguments)?;
        if let Some(function) = self.own_function(name) {
            return self.inline(function, self.source, &arguments);
        }
        if let Some((builtin, _)) = Builtin::named(&name.text) {
            return Ok(self.builtin(builtin, arguments));
        }
        let function = library::function(&name.text, arguments.len())
            .ok_or_else(|| Refusal::input(format!("there is no function `{}`", name.text)))?;
        let function = self.form_of(function, &mut arguments);
        self.inline(function, library::entry(&function.name.text).map_or("", |entry| entry.text), &arguments)
    }

    fn inline(&mut self, function: &'f Function, text: &'f str, arguments: &[NodeId]) -> Result<NodeId> {
        let caller = std::mem::replace(&mut self.frame, Frame::new(Some(&function.name.text), text));
        for (name, &value) in function.arguments.iter().zip(arguments) {
            self.frame.declare(&name.text, value);
        }
        let result = self.result_of(&function.body);
        self.frame = caller;
        result
    }

    fn builtin(&mut self, builtin: Builtin, mut arguments: Vec<NodeId>) -> NodeId {
        if matches!(builtin, Builtin::Zeros | Builtin::Ones) {
            arguments.resize(2, ONE);
        }
        let op = match builtin {
            Builtin::Rows => return self.extent(arguments[0], 0),
            Builtin::Cols => return self.extent(arguments[0], 1),
            Builtin::Zeros => Op::Zeros,
            Builtin::Ones => Op::Ones,
            Builtin::Identity => Op::Identity,
            Builtin::Transpose => Op::Transpose,
            Builtin::Trace => Op::Trace,
            Builtin::Sum => Op::Sum,
            Builtin::Sumsq => Op::Sumsq,
            Builtin::Dot => Op::Dot,
            Builtin::Stack => Op::Stack,
            Builtin::Binom => Op::Binom,
            Builtin::BinomSum => Op::BinomSum,
            Builtin::Xor => Op::Xor,
            Builtin::Log2 => Op::Log2,
            Builtin::Det => Op::Det,
            Builtin::Inverse => Op::Inverse,
            Builtin::Sqrt => {
                arguments.push(self.make(Op::Number(2.into()), &[]));
                Op::Root
            }
            Builtin::Root => Op::Root,
            Builtin::Exp => Op::Exp,
            Builtin::Log => Op::Log,
            Builtin::Eigenvalue => Op::Eigenvalue,
        };
        self.make(op, &arguments)
    }
}

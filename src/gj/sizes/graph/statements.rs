//! Translates statements: branches become `choose` nodes, and exits a chain of them.

use super::expressions::operation;
use super::translation::{Exit, Leaving, Translation};
use super::{NodeId, Op, ZERO};
use crate::gj::lang::Operator;
use crate::gj::lang::syntax::{Expr, Index, Statement, StatementKind};
use crate::refusal::Result;

/// An arm of an `if` that may be taken or not, and the locals after it.
struct Fork {
    condition: NodeId,
    values: Option<Vec<NodeId>>,
}

impl<'f> Translation<'f> {
    /// What a function's body returns. A run that gets to its end fails, and so needs no value.
    pub fn result_of(&mut self, body: &'f [Statement]) -> Result<NodeId> {
        self.block(body)?;
        let returns = self.frame.exits.iter().filter_map(|exit| match exit.leaving {
            Leaving::Return(value) => Some((exit.condition, value)),
            _ => None,
        });
        let returns: Vec<_> = returns.collect();
        Ok(self.first_of(&returns).unwrap_or(ZERO))
    }

    pub fn block(&mut self, statements: &'f [Statement]) -> Result<()> {
        let (locals, line) = (self.frame.locals.len(), self.line);
        for statement in statements {
            if self.frame.values.is_none() {
                break;
            }
            if !statement.span.in_library {
                self.line = statement.span.line;
            }
            self.spend(8 + self.frame.locals.len())?;
            self.statement(statement)?;
        }
        self.frame.keep_locals(locals);
        self.line = line;
        Ok(())
    }

    fn statement(&mut self, statement: &'f Statement) -> Result<()> {
        match &statement.kind {
            StatementKind::Let(name, value) => {
                let value = self.expression(value)?;
                self.frame.declare(&name.text, value);
            }
            StatementKind::Assign { target, indices, operator, value } => {
                if let Some(slot) = self.frame.slot(&target.text) {
                    self.assign(slot, indices, *operator, value)?;
                }
            }
            StatementKind::If(arms, otherwise) => self.branches(arms, otherwise)?,
            StatementKind::For { variable, first, last, body } => {
                self.repeat(&variable.text, first, last.as_ref(), body)?
            }
            StatementKind::Return(value) => {
                let value = self.expression(value)?;
                self.leave(|_| Leaving::Return(value));
            }
            StatementKind::Break => self.leave(Leaving::Break),
            StatementKind::Continue => self.leave(Leaving::Continue),
            // It only removes runs, and its tests are not counted.
            StatementKind::Assume(_) => {}
        }
        Ok(())
    }

    pub fn leave(&mut self, leaving: impl FnOnce(Vec<NodeId>) -> Leaving) {
        if let Some(values) = self.frame.values.take() {
            self.frame.exits.push(Exit { condition: self.frame.condition, leaving: leaving(values) });
        }
    }

    fn assign(
        &mut self,
        slot: usize,
        indices: &'f [Index<Expr>],
        operator: Option<Operator>,
        value: &'f Expr,
    ) -> Result<()> {
        let old = self.frame.value(slot);
        let places = if self.frame.locals[slot].is_cell { Vec::new() } else { self.places(old, indices)? };
        let mut new = self.expression(value)?;
        if let Some(operator) = operator {
            let left = if places.is_empty() { old } else { self.read(old, &places) };
            new = self.make(operation(operator), &[left, new]);
            self.label(new, self.frame.locals[slot].name);
        }
        if !places.is_empty() {
            new = self.make(Op::Store, &[&[old, new], &places[..]].concat());
        }
        self.set(slot, new);
        Ok(())
    }

    pub fn set(&mut self, slot: usize, value: NodeId) {
        self.label(value, self.frame.locals[slot].name);
        self.frame.set(slot, value);
    }

    fn branches(&mut self, arms: &'f [(Expr, Vec<Statement>)], otherwise: &'f [Statement]) -> Result<()> {
        let (around, mut forks, mut last_block) = (self.frame.condition, Vec::new(), otherwise);
        for (condition, body) in arms {
            let condition = self.expression(condition)?;
            match self.graph[condition].op {
                Op::Boolean(false) => {}
                Op::Boolean(true) => {
                    last_block = body;
                    break;
                }
                _ => forks.push(self.fork(condition, body)?),
            }
        }
        self.block(last_block)?;
        self.frame.condition = around;
        for Fork { condition, values } in forks.into_iter().rev() {
            self.spend(self.frame.locals.len())?;
            match values {
                Some(values) if self.frame.values.is_some() => {
                    for (slot, taken) in values.into_iter().enumerate() {
                        let merged = self.make(Op::Choose, &[condition, taken, self.frame.value(slot)]);
                        self.set(slot, merged);
                    }
                }
                Some(values) => self.frame.values = Some(values),
                None => {}
            }
        }
        Ok(())
    }

    /// Translates `body` under `condition`, and goes on under its negation.
    fn fork(&mut self, condition: NodeId, body: &'f [Statement]) -> Result<Fork> {
        let (around, before) = (self.frame.condition, self.frame.values.clone());
        self.frame.condition = self.make(Op::And, &[around, condition]);
        self.block(body)?;
        let negation = self.make(Op::Not, &[condition]);
        self.frame.condition = self.make(Op::And, &[around, negation]);
        Ok(Fork { condition, values: std::mem::replace(&mut self.frame.values, before) })
    }
}

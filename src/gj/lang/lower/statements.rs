//! Lowers statements.

use super::demand::global_read_by;
use super::expressions::check_arity;
use super::{Lowered, Lowering};
use crate::gj::lang::builtin::Builtin;
use crate::gj::lang::program::{Expr, ExprKind, Index, Loop, Slot, Statement, StatementKind};
use crate::gj::lang::source::Diagnostic;
use crate::gj::lang::syntax::{self, StatementKind as Written};
use crate::numeric::Rational;

impl<'f> Lowering<'f> {
    pub(super) fn block(&mut self, statements: &'f [syntax::Statement]) -> Lowered<Vec<Statement>> {
        let (scope, mut out) = (self.frame.open_scope(), Vec::new());
        for statement in statements {
            let kind = self.nested(statement.span, |lowering| lowering.statement(statement, &mut out))?;
            self.emit(&mut out, kind, statement.span);
        }
        self.frame.close_scope(scope);
        Ok(out)
    }

    fn statement(
        &mut self,
        statement: &'f syntax::Statement,
        out: &mut Vec<Statement>,
    ) -> Lowered<StatementKind> {
        let span = statement.span;
        Ok(match &statement.kind {
            Written::Let(name, value) => {
                let value = self.expression(value, out)?;
                StatementKind::Assign(self.frame.declare(&name.text, true), value)
            }
            Written::Assign { target, indices, operator, value } => {
                let slot = self.writable(target)?;
                let (indices, mut value) = (self.indices(indices, out)?, self.expression(value, out)?);
                if let Some(operator) = operator {
                    let mut old = Expr { kind: ExprKind::Local(slot), span };
                    if !indices.is_empty() {
                        old = Expr { kind: ExprKind::Index(Box::new(old), indices.clone()), span };
                    }
                    value = Expr { kind: ExprKind::Chain(Box::new(old), vec![(*operator, value)]), span };
                }
                if indices.is_empty() {
                    StatementKind::Assign(slot, value)
                } else {
                    StatementKind::Store(slot, indices, value)
                }
            }
            Written::If(arms, otherwise) => {
                let arms =
                    arms.iter().map(|(condition, body)| Ok((self.condition(condition)?, self.block(body)?)));
                StatementKind::If(arms.collect::<Lowered<_>>()?, self.block(otherwise)?)
            }
            Written::For { variable, first, last, body } => {
                StatementKind::For(self.repeat(variable, first, last.as_ref(), body, out)?)
            }
            Written::Break | Written::Continue if !self.frame.in_loop() => {
                return Err(Diagnostic::new(span, "there is no loop around this statement"));
            }
            Written::Break => StatementKind::Break,
            Written::Continue => StatementKind::Continue,
            Written::Return(value) => StatementKind::Return(self.expression(value, out)?),
            Written::Assume(condition) => {
                let text = self
                    .source
                    .text
                    .get(condition.span.start..condition.span.end)
                    .filter(|_| !span.in_library);
                self.assumptions.extend(text.map(|text| (span.start, text.to_string())));
                StatementKind::Assume(self.condition(condition)?)
            }
        })
    }

    fn writable(&self, name: &syntax::Name) -> Lowered<Slot> {
        self.variable(&name.text, name.span)?;
        let local = self.frame.find(&name.text).filter(|local| local.writable);
        local.map(|local| local.slot).ok_or_else(|| {
            let reason = format!(
                "`{}` is read-only, like every parameter, input, constant and loop variable",
                name.text
            );
            Diagnostic::new(name.span, reason).with_help(format!("change a copy: `let copy = {}`", name.text))
        })
    }

    fn repeat(
        &mut self,
        variable: &'f syntax::Name,
        first: &'f syntax::Expr,
        last: Option<&'f syntax::Expr>,
        body: &'f [syntax::Statement],
        out: &mut Vec<Statement>,
    ) -> Lowered<Loop> {
        let span = first.span;
        let expr = |kind: ExprKind| Expr { kind, span };
        let (mut over_subsets, mut vector, mut global) = (false, None, None);
        let (first, second) = match (&first.kind, last) {
            (_, Some(last)) => (self.expression(first, out)?, self.expression(last, out)?),
            (syntax::ExprKind::Call(name, sizes), None)
                if name.text == "subsets" && self.own_function(name).is_none() =>
            {
                check_arity(name, 2..=2, sizes.len())?;
                over_subsets = true;
                (self.expression(&sizes[0], out)?, self.expression(&sizes[1], out)?)
            }
            // `for x in v` counts through a copy of v.
            (_, None) => {
                let (value, slot) = (self.indexed(first, out)?, self.frame.temporary());
                global = global_read_by(&value);
                let whole = ExprKind::Index(Box::new(value), vec![Index::Range(None, None)]);
                self.emit(out, StatementKind::Assign(slot, expr(whole)), span);
                let copy = vector.insert(expr(ExprKind::Local(slot))).clone();
                (
                    expr(ExprKind::Number(Rational::from(0))),
                    expr(ExprKind::Builtin(Builtin::Rows, vec![copy])),
                )
            }
        };
        let scope = self.frame.open_scope();
        self.frame.open_loop();
        let (variable, mut statements) = (self.frame.declare(&variable.text, false), Vec::new());
        if let Some(vector) = vector {
            let entry = ExprKind::Index(Box::new(vector), vec![Index::At(expr(ExprKind::Local(variable)))]);
            let entry = self.known_if_needed(expr(entry), global, &mut statements)?;
            self.emit(&mut statements, StatementKind::Assign(variable, expr(entry)), span);
        }
        statements.extend(self.block(body)?);
        self.frame.close_scope(scope);
        let round_end = self.next_position();
        let may_leave = self.frame.close_loop(round_end);
        Ok(Loop { variable, over_subsets, first, second, body: statements, round_end, may_leave })
    }
}

//! Lowers expressions. Calls and tests become statements, appended to `out`.

use super::demand::global_read_by;
use super::{Lowered, Lowering};
use crate::gj::lang::builtin::Builtin;
use crate::gj::lang::program::{Condition, Expr, ExprKind, Index, Slot, Statement, StatementKind, Test};
use crate::gj::lang::source::{Diagnostic, Span};
use crate::gj::lang::syntax::{self, ExprKind as Written};
use std::ops::RangeInclusive;

pub fn check_arity(name: &syntax::Name, takes: RangeInclusive<usize>, given: usize) -> Lowered<()> {
    let wanted = match (*takes.start(), *takes.end()) {
        _ if takes.contains(&given) => return Ok(()),
        (1, 1) => "1 argument".to_string(),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} or {most} arguments"),
    };
    Err(Diagnostic::new(name.span, format!("`{}` takes {wanted}, not {given}", name.text)))
}

impl<'f> Lowering<'f> {
    pub(super) fn expression(&mut self, expr: &'f syntax::Expr, out: &mut Vec<Statement>) -> Lowered<Expr> {
        let kind = self.nested(expr.span, |lowering| {
            let value = Expr { kind: lowering.expression_kind(expr, out)?, span: expr.span };
            let global = global_read_by(&value);
            lowering.known_if_needed(value, global, out)
        })?;
        Ok(Expr { kind, span: expr.span })
    }

    pub(super) fn expressions(
        &mut self,
        exprs: &'f [syntax::Expr],
        out: &mut Vec<Statement>,
    ) -> Lowered<Vec<Expr>> {
        exprs.iter().map(|expr| self.expression(expr, out)).collect()
    }

    /// Only the entries that are picked from an input are made known, so the input itself is left as it is.
    pub(super) fn indexed(&mut self, base: &'f syntax::Expr, out: &mut Vec<Statement>) -> Lowered<Expr> {
        let kind = self.nested(base.span, |lowering| lowering.expression_kind(base, out))?;
        Ok(Expr { kind, span: base.span })
    }

    fn expression_kind(&mut self, expr: &'f syntax::Expr, out: &mut Vec<Statement>) -> Lowered<ExprKind> {
        Ok(match &expr.kind {
            Written::Number(value) => ExprKind::Number(value.clone()),
            Written::Boolean(value) => ExprKind::Boolean(*value),
            Written::Name(name) => self.whole_value(name, expr.span)?,
            Written::List(items) => ExprKind::List(self.expressions(items, out)?),
            Written::Negate(inner) => ExprKind::Negate(Box::new(self.expression(inner, out)?)),
            Written::Chain(first, rest) => {
                let first = Box::new(self.expression(first, out)?);
                let rest = rest.iter().map(|(operator, next)| Ok((*operator, self.expression(next, out)?)));
                ExprKind::Chain(first, rest.collect::<Lowered<_>>()?)
            }
            Written::Index(base, indices) => match self.layer(base, indices, out)? {
                Some(layer) => layer,
                None => ExprKind::Index(Box::new(self.indexed(base, out)?), self.indices(indices, out)?),
            },
            Written::Call(name, arguments) => self.call(name, arguments, expr.span, out)?,
            Written::Compare(..) | Written::Not(_) | Written::All(_) | Written::Any(_) => {
                let (condition, slot, span) = (self.condition(expr)?, self.frame.temporary(), expr.span);
                let [yes, no] = [true, false].map(|value| {
                    let mut arm = Vec::new();
                    self.emit(
                        &mut arm,
                        StatementKind::Assign(slot, Expr { kind: ExprKind::Boolean(value), span }),
                        span,
                    );
                    arm
                });
                self.emit(out, StatementKind::If(vec![(condition, yes)], no), span);
                ExprKind::Local(slot)
            }
        })
    }

    pub(super) fn variable(&self, name: &str, span: Span) -> Lowered<ExprKind> {
        if let Some(local) = self.frame.find(name) {
            return Ok(ExprKind::Local(local.slot));
        }
        let Some(&index) = self.globals.get(name).filter(|_| !span.in_library) else {
            let unknown = Diagnostic::new(span, format!("`{name}` is not defined here"));
            return Err(unknown.with_help(
                "declare it with `let`, `const`, `param` or `input`; a `let` ends with its block",
            ));
        };
        if !self.frame.is_main && matches!(self.file.globals[index].kind, syntax::GlobalKind::Variable { .. })
        {
            let hidden = Diagnostic::new(
                span,
                format!("`{name}` is a parameter or an input, which is not known here"),
            );
            return Err(hidden
                .with_help("declarations see only constants, and a function only those and its arguments"));
        }
        Ok(ExprKind::Global(index))
    }

    pub(super) fn indices(
        &mut self,
        indices: &'f [Index<syntax::Expr>],
        out: &mut Vec<Statement>,
    ) -> Lowered<Vec<Index<Expr>>> {
        let mut lower = |expr: &'f syntax::Expr| self.expression(expr, out);
        let lowered = indices.iter().map(|index| match index {
            Index::At(at) => lower(at).map(Index::At),
            Index::Range(first, last) => Ok(Index::Range(
                first.as_ref().map(&mut lower).transpose()?,
                last.as_ref().map(&mut lower).transpose()?,
            )),
        });
        lowered.collect()
    }

    fn call(
        &mut self,
        name: &syntax::Name,
        arguments: &'f [syntax::Expr],
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Lowered<ExprKind> {
        if let (None, Some((builtin, takes))) = (self.own_function(name), Builtin::named(&name.text)) {
            check_arity(name, takes, arguments.len())?;
            return Ok(ExprKind::Builtin(builtin, self.expressions(arguments, out)?));
        }
        let callee = self.callee(name, arguments.len())?;
        check_arity(name, callee.arguments.len()..=callee.arguments.len(), arguments.len())?;
        let arguments = self.expressions(arguments, out)?;
        let function = self.link(callee, span)?;
        Ok(ExprKind::Local(self.result_of(function, arguments, span, out)))
    }

    pub(super) fn result_of(
        &mut self,
        function: usize,
        arguments: Vec<Expr>,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Slot {
        let result = self.frame.temporary();
        self.emit(out, StatementKind::Call { result, function, arguments }, span);
        result
    }

    pub(super) fn condition(&mut self, expr: &'f syntax::Expr) -> Lowered<Condition> {
        let condition = self.nested(expr.span, |lowering| {
            let mut each =
                |parts: &'f [syntax::Expr]| parts.iter().map(|part| lowering.condition(part)).collect();
            match &expr.kind {
                Written::All(parts) => Lowered::map(each(parts), Condition::All),
                Written::Any(parts) => Lowered::map(each(parts), Condition::Any),
                Written::Not(inner) => Ok(Condition::Not(Box::new(lowering.condition(inner)?))),
                _ => Ok(Condition::Test(Box::new(lowering.test(expr)?))),
            }
        })?;
        let position = self.next_position();
        self.frame.record_test(&condition, position);
        Ok(condition)
    }

    fn test(&mut self, expr: &'f syntax::Expr) -> Lowered<Test> {
        let mut setup = Vec::new();
        let (left, against) = match &expr.kind {
            Written::Compare(left, comparison, right) => {
                (self.expression(left, &mut setup)?, Some((*comparison, self.expression(right, &mut setup)?)))
            }
            _ => (self.expression(expr, &mut setup)?, None),
        };
        Ok(Test { setup, left, against, span: expr.span })
    }
}

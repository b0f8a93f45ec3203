//! How a loop's body uses the variables from outside it.

use crate::gj::lang::syntax::{Expr, ExprKind, Index, Statement, StatementKind};

pub struct Mention<'f> {
    pub name: &'f str,
    pub is_write: bool,
    pub is_indexed: bool,
    /// Its indices, if there are any and each is the bare name of a variable from outside.
    pub cell: Option<Vec<&'f str>>,
}

#[derive(Default)]
struct Search<'f> {
    declared: Vec<&'f str>,
    found: Vec<Mention<'f>>,
}

pub fn mentions<'f>(variable: &'f str, body: &'f [Statement]) -> Vec<Mention<'f>> {
    let mut search = Search::default();
    search.block(Some(variable), body);
    search.found
}

impl<'f> Search<'f> {
    fn block(&mut self, variable: Option<&'f str>, statements: &'f [Statement]) {
        let outside = self.declared.len();
        self.declared.extend(variable);
        statements.iter().for_each(|statement| self.statement(statement));
        self.declared.truncate(outside);
    }

    fn statement(&mut self, statement: &'f Statement) {
        match &statement.kind {
            StatementKind::Let(name, value) => {
                self.expression(value);
                self.declared.push(&name.text);
            }
            StatementKind::Assign { target, indices, value, .. } => {
                self.mention(&target.text, indices, true);
                self.expression(value);
            }
            StatementKind::If(arms, otherwise) => {
                for (condition, body) in arms {
                    self.expression(condition);
                    self.block(None, body);
                }
                self.block(None, otherwise);
            }
            StatementKind::For { variable, first, last, body } => {
                std::iter::once(first).chain(last).for_each(|bound| self.expression(bound));
                self.block(Some(&variable.text), body);
            }
            StatementKind::Return(value) => self.expression(value),
            StatementKind::Break | StatementKind::Continue | StatementKind::Assume(_) => {}
        }
    }

    fn expression(&mut self, expr: &'f Expr) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Boolean(_) => {}
            ExprKind::Name(name) => self.mention(name, &[], false),
            ExprKind::Index(base, indices) => match &base.kind {
                ExprKind::Name(name) => self.mention(name, indices, false),
                _ => {
                    self.expression(base);
                    self.indices(indices);
                }
            },
            ExprKind::Negate(inner) | ExprKind::Not(inner) => self.expression(inner),
            ExprKind::List(parts)
            | ExprKind::Call(_, parts)
            | ExprKind::All(parts)
            | ExprKind::Any(parts) => parts.iter().for_each(|part| self.expression(part)),
            ExprKind::Chain(first, rest) => {
                self.expression(first);
                rest.iter().for_each(|(_, next)| self.expression(next));
            }
            ExprKind::Compare(left, _, right) => [left, right].iter().for_each(|side| self.expression(side)),
        }
    }

    fn indices(&mut self, indices: &'f [Index<Expr>]) {
        for index in indices {
            match index {
                Index::At(position) => self.expression(position),
                Index::Range(first, end) => first.iter().chain(end).for_each(|bound| self.expression(bound)),
            }
        }
    }

    fn mention(&mut self, name: &'f str, indices: &'f [Index<Expr>], is_write: bool) {
        let is_outer = |name: &str| !self.declared.contains(&name);
        let bare_name = |index: &'f Index<Expr>| match index {
            Index::At(Expr { kind: ExprKind::Name(name), .. }) if is_outer(name) => Some(name.as_str()),
            _ => None,
        };
        if is_outer(name) {
            let is_indexed = !indices.is_empty();
            let cell = indices.iter().map(bare_name).collect::<Option<_>>().filter(|_| is_indexed);
            self.found.push(Mention { name, is_write, is_indexed, cell });
        }
        self.indices(indices);
    }
}

//! Reads that need their declaration: a layer of an array, and an input that must be a known number.

use super::{Lowered, Lowering};
use crate::gj::lang::library::{self, LISTED};
use crate::gj::lang::program::{Expr, ExprKind, Index, Slot, Statement, StatementKind};
use crate::gj::lang::source::{Diagnostic, Span};
use crate::gj::lang::{refusals, syntax};

/// A part of a declaration that the program needs while it runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Formula {
    Layers,
    Domain,
}

fn without_layer(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(span, format!("`{name}` is an array of matrices, and is read one layer at a time"))
        .with_help(format!("write `{name}[l]` for a matrix, or `{name}[l, i, j]` for an entry"))
}

impl<'f> Lowering<'f> {
    pub(super) fn whole_value(&self, name: &str, span: Span) -> Lowered<ExprKind> {
        match self.variable(name, span)? {
            ExprKind::Global(global) if self.is_array(global) => Err(without_layer(name, span)),
            value => Ok(value),
        }
    }

    /// `base[indices]`, if `base` is an array of matrices.
    pub(super) fn layer(
        &mut self,
        base: &'f syntax::Expr,
        indices: &'f [Index<syntax::Expr>],
        out: &mut Vec<Statement>,
    ) -> Lowered<Option<ExprKind>> {
        let syntax::ExprKind::Name(name) = &base.kind else { return Ok(None) };
        let array = match self.variable(name, base.span)? {
            ExprKind::Global(global) if self.is_array(global) => global,
            _ => return Ok(None),
        };
        let [Index::At(index)] = indices else { return Err(without_layer(name, base.span)) };
        let index = Box::new(self.expression(index, out)?);
        Ok(Some(ExprKind::Layer {
            array,
            layers: self.declared(array, Formula::Layers, base.span, out)?,
            index,
        }))
    }

    /// `read` comes from `global`. A listed read is tested against each value of its domain. Anything else stays as it is.
    pub(super) fn known_if_needed(
        &mut self,
        read: Expr,
        global: Option<usize>,
        out: &mut Vec<Statement>,
    ) -> Lowered<ExprKind> {
        let span = read.span;
        let Some(input) = global.filter(|_| self.listed.contains(&(span.start, span.end))) else {
            return Ok(read.kind);
        };
        let domain = Expr { kind: ExprKind::Local(self.declared(input, Formula::Domain, span, out)?), span };
        let listed = library::named(LISTED).ok_or_else(|| refusals::function(LISTED, span))?;
        let function = self.link(listed, span)?;
        Ok(ExprKind::Local(self.result_of(function, vec![read, domain], span, out)))
    }

    fn is_array(&self, global: usize) -> bool {
        self.sizes_and_domain(global).0.len() == 3
    }

    fn sizes_and_domain(&self, global: usize) -> (&'f [syntax::Expr], &'f [syntax::Expr]) {
        match &self.file.globals[global].kind {
            syntax::GlobalKind::Variable { sizes, domain, .. } => (sizes, domain),
            syntax::GlobalKind::Constant(_) => (&[], &[]),
        }
    }

    /// It is worked out in a function of its own, where no local hides a constant.
    fn declared(
        &mut self,
        global: usize,
        formula: Formula,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Lowered<Slot> {
        if let Some(&function) = self.formulas.get(&(global, formula)) {
            return Ok(self.result_of(function, Vec::new(), span, out));
        }
        let (sizes, domain) = self.sizes_and_domain(global);
        let lowered = match formula {
            Formula::Layers => self.formula(&sizes[0])?,
            Formula::Domain => self.function("a declaration", span, false, |lowering| {
                let mut body = Vec::new();
                let kind = ExprKind::List(lowering.expressions(domain, &mut body)?);
                lowering.emit(&mut body, StatementKind::Return(Expr { kind, span }), span);
                Ok(body)
            })?,
        };
        let function = self.functions.len();
        self.functions.push(lowered);
        self.formulas.insert((global, formula), function);
        Ok(self.result_of(function, Vec::new(), span, out))
    }
}

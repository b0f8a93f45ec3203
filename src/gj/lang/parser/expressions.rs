//! Expressions, from the loosest operator to the tightest.

use super::{Parsed, Parser};
use crate::gj::lang::lexer::Kind;
use crate::gj::lang::source::{Diagnostic, Span};
use crate::gj::lang::syntax::{Comparison, Expr, ExprKind, Index, Name, Operator};
use crate::numeric::parse_exact;

const SUMS: [Operator; 2] = [Operator::Add, Operator::Subtract];
const PRODUCTS: [Operator; 5] =
    [Operator::Multiply, Operator::Divide, Operator::Product, Operator::Quotient, Operator::Remainder];

type Level<'t> = fn(&mut Parser<'t>) -> Parsed<Expr>;

impl<'t> Parser<'t> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.connective("or", ExprKind::Any, Self::conjunction))
    }

    fn conjunction(&mut self) -> Parsed<Expr> {
        self.connective("and", ExprKind::All, Self::negation)
    }

    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// Takes an operator, after which the line may go on.
    fn take_operator(&mut self, symbol: &str) -> bool {
        let found = self.take(symbol);
        if found {
            self.skip_new_lines();
        }
        found
    }

    fn connective(
        &mut self,
        word: &str,
        join: fn(Vec<Expr>) -> ExprKind,
        operand: Level<'t>,
    ) -> Parsed<Expr> {
        let start = self.peek().span;
        let first = operand(self)?;
        if self.peek().text != word {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.take_operator(word) {
            operands.push(operand(self)?);
        }
        Ok(self.finish(start, join(operands)))
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if self.take("not") {
            let inner = self.nested(Self::negation)?;
            return Ok(self.finish(start, ExprKind::Not(Box::new(inner))));
        }
        let left = self.sum()?;
        let Some(comparison) = self.comparison() else { return Ok(left) };
        let right = self.sum()?;
        if self.comparison().is_some() {
            let chained = Diagnostic::new(self.since(start), "comparisons cannot be chained");
            return Err(chained.with_help("write `a < b and b < c`"));
        }
        Ok(self.finish(start, ExprKind::Compare(Box::new(left), comparison, Box::new(right))))
    }

    fn comparison(&mut self) -> Option<Comparison> {
        Comparison::ALL.into_iter().find(|comparison| self.take_operator(comparison.symbol()))
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let (start, first) = (self.peek().span, self.product()?);
        self.chain(start, first, &SUMS, Self::product)
    }

    fn product(&mut self) -> Parsed<Expr> {
        let (start, depth) = (self.peek().span, self.depth);
        let mut left = self.signed()?;
        loop {
            left = self.chain(start, left, &PRODUCTS, Self::signed)?;
            if !matches!(self.peek().text, ".*" | "./") {
                self.depth = depth;
                return Ok(left);
            }
            self.descend()?;
            left = self.entrywise(start, left)?;
        }
    }

    /// An operator with a dot calls the library, under a name that no program can define.
    fn entrywise(&mut self, start: Span, left: Expr) -> Parsed<Expr> {
        let operator = self.advance();
        self.skip_new_lines();
        let (name, right) =
            (Name { text: operator.text.into(), span: operator.span }, self.nested(Self::signed)?);
        Ok(self.finish(start, ExprKind::Call(name, vec![left, right])))
    }

    fn chain(
        &mut self,
        start: Span,
        first: Expr,
        operators: &[Operator],
        operand: Level<'t>,
    ) -> Parsed<Expr> {
        let mut rest = Vec::new();
        while let Some(&operator) = operators.iter().find(|operator| self.take_operator(operator.symbol())) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(start, ExprKind::Chain(Box::new(first), rest)) })
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if self.take("+") {
            return self.nested(Self::signed);
        }
        if self.take("-") {
            let inner = self.nested(Self::signed)?;
            return Ok(self.finish(start, ExprKind::Negate(Box::new(inner))));
        }
        let base = self.indexed()?;
        if self.peek().text == ".^" {
            return self.entrywise(start, base);
        }
        if !self.take_operator("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.finish(start, ExprKind::Chain(Box::new(base), vec![(Operator::Power, exponent)])))
    }

    fn indexed(&mut self) -> Parsed<Expr> {
        let (start, depth) = (self.peek().span, self.depth);
        let mut expr = self.primary()?;
        while self.peek().text == "[" {
            self.descend()?;
            let mut indices = self.indices(3)?;
            // `W[l, i, j]` is `W[l][i, j]`.
            if indices.len() == 3 {
                let layer = vec![indices.remove(0)];
                expr = self.finish(start, ExprKind::Index(Box::new(expr), layer));
            }
            expr = self.finish(start, ExprKind::Index(Box::new(expr), indices));
        }
        self.depth = depth;
        Ok(expr)
    }

    pub(super) fn indices(&mut self, most: usize) -> Parsed<Vec<Index<Expr>>> {
        let start = self.advance().span;
        let indices = self.list("]", Self::index)?;
        if !(1..=most).contains(&indices.len()) {
            return Err(Diagnostic::new(self.since(start), "a vector takes one index and a matrix two"));
        }
        Ok(indices)
    }

    fn index(&mut self) -> Parsed<Index<Expr>> {
        let first = (self.peek().text != "..").then(|| self.expression()).transpose()?;
        match (first, self.take("..")) {
            (Some(position), false) => Ok(Index::At(position)),
            (first, _) => {
                let open = matches!(self.peek().text, "," | "]");
                Ok(Index::Range(first, (!open).then(|| self.expression()).transpose()?))
            }
        }
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let lexeme = self.peek();
        let kind = if lexeme.kind == Kind::Number {
            self.advance();
            ExprKind::Number(parse_exact(lexeme.text).map_err(|cause| Diagnostic::new(lexeme.span, cause))?)
        } else if self.take("true") || self.take("false") {
            ExprKind::Boolean(lexeme.text == "true")
        } else if self.take("[") {
            ExprKind::List(self.list("]", Self::expression)?)
        } else if self.take("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.kind
        } else {
            let name = self.name("a value")?;
            if self.take("(") {
                ExprKind::Call(name, self.list(")", Self::expression)?)
            } else {
                ExprKind::Name(name.text)
            }
        };
        Ok(self.finish(lexeme.span, kind))
    }
}

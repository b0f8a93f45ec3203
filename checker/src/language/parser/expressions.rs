//! Expressions, from the loosest operator to the tightest. A line goes on after a binary operator.

use super::Parser;
use crate::Checked;
use crate::language::lexer::Class;
use crate::language::syntax::{CallSite, Comparison, Expr, ExprKind, Index, Operator, Place};
use crate::number::decimal;

const COMPARISONS: [(&str, Comparison); 6] = [
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    (">=", Comparison::AtLeast),
    (">", Comparison::Greater),
];

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];

const PRODUCTS: [(&str, Operator); 5] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("@", Operator::MatrixProduct),
    ("//", Operator::Quotient),
    ("%", Operator::Remainder),
];

type Rule<'t> = fn(&mut Parser<'t>) -> Checked<Expr>;

impl<'t> Parser<'t> {
    /// expression = conjunction {"or" conjunction}
    pub(super) fn expression(&mut self) -> Checked<Expr> {
        self.nested(|parser| parser.joined("or", Self::conjunction, ExprKind::Any))
    }

    /// conjunction = negation {"and" negation}
    fn conjunction(&mut self) -> Checked<Expr> {
        self.joined("and", Self::negation, ExprKind::All)
    }

    /// negation = "not" negation | sum [comparison sum]
    fn negation(&mut self) -> Checked<Expr> {
        let start = self.next().place;
        let kind = if self.take("not") {
            ExprKind::Not(Box::new(self.nested(Self::negation)?))
        } else {
            let left = self.sum()?;
            let Some(comparison) = self.take_operator(&COMPARISONS) else { return Ok(left) };
            ExprKind::Compare(Box::new(left), comparison, Box::new(self.sum()?))
        };
        Ok(self.ending_here(start, kind))
    }

    /// sum = product {("+" | "-") product}
    fn sum(&mut self) -> Checked<Expr> {
        let (start, first) = (self.next().place, self.product()?);
        self.chain(start, first, &SUMS, Self::product)
    }

    /// product = signed {("*" | "/" | "@" | "//" | "%" | ".*" | "./") signed}
    fn product(&mut self) -> Checked<Expr> {
        let (start, mut left) = (self.next().place, self.signed()?);
        loop {
            left = self.chain(start, left, &PRODUCTS, Self::signed)?;
            if !self.sees(".*") && !self.sees("./") {
                return Ok(left);
            }
            left = self.dotted(start, left)?;
        }
    }

    /// The operator that comes next, as a call on `left` and on what follows it.
    fn dotted(&mut self, start: Place, left: Expr) -> Checked<Expr> {
        let operator = self.next();
        self.take_operator(&[(operator.spelling, ())]);
        // The call puts all that came before it one level deeper in the tree.
        self.scope.uses.depth += 1;
        let right = self.nested(Self::signed)?;
        let site = CallSite { name: operator.spelling.into(), arguments: 2, place: operator.place };
        self.scope.uses.calls.push(site.clone());
        Ok(self.ending_here(start, ExprKind::Call(site, vec![left, right])))
    }

    /// signed = ("+" | "-") signed | indexed [("^" | ".^") signed]
    fn signed(&mut self) -> Checked<Expr> {
        let start = self.next().place;
        if self.take("+") {
            return self.nested(Self::signed);
        }
        let kind = if self.take("-") {
            ExprKind::Negate(Box::new(self.nested(Self::signed)?))
        } else {
            let base = self.nested(Self::indexed)?;
            if self.sees(".^") {
                return self.dotted(start, base);
            }
            let Some(power) = self.take_operator(&[("^", Operator::Power)]) else { return Ok(base) };
            ExprKind::Chain(Box::new(base), vec![(power, self.nested(Self::signed)?)])
        };
        Ok(self.ending_here(start, kind))
    }

    /// indexed = primary {indices}. Three indices are one, and then two.
    fn indexed(&mut self) -> Checked<Expr> {
        let start = self.next().place;
        let mut value = self.primary()?;
        while self.sees("[") {
            // Each pair of brackets puts all that came before it one level deeper in the tree.
            self.scope.uses.depth += usize::from(matches!(value.kind, ExprKind::Index(..)));
            self.descend()?;
            let global = self.scope.uses.globals.last().filter(|_| matches!(value.kind, ExprKind::Global(_)));
            let (global, mut indices) = (global.map(|(_, place)| *place), self.indices(3)?);
            if let [Index::At(_)] | [Index::At(_), _, _] = indices[..] {
                self.scope.uses.picked_from.extend(global);
            }
            if indices.len() == 3 {
                self.scope.uses.depth += 1;
                value = self.ending_here(start, ExprKind::Index(Box::new(value), vec![indices.remove(0)]));
            }
            value = self.ending_here(start, ExprKind::Index(Box::new(value), indices));
        }
        Ok(value)
    }

    /// indices = "[" index {"," index} "]"
    pub(super) fn indices(&mut self, most: usize) -> Checked<Vec<Index>> {
        let start = self.next().place;
        self.expect("[")?;
        let indices = self.list("]", Self::index)?;
        require!((1..=most).contains(&indices.len()), "{start}: a wrong number of indices");
        Ok(indices)
    }

    /// index = expression | [expression] ".." [expression]
    fn index(&mut self) -> Checked<Index> {
        let from = if self.take("..") {
            None
        } else {
            let first = self.expression()?;
            if !self.take("..") {
                return Ok(Index::At(first));
            }
            Some(first)
        };
        let to = if self.sees(",") || self.sees("]") { None } else { Some(self.expression()?) };
        Ok(Index::Range { from, to })
    }

    /// primary = number | "true" | "false" | "[" expressions "]" | "(" expression ")" | named
    fn primary(&mut self) -> Checked<Expr> {
        let start = self.next().place;
        let kind = if let Some(number) = self.take_class(Class::Number) {
            ExprKind::Number(decimal(number.spelling, self.meter)?)
        } else if let Some(truth) = self.take_one_of(&[("true", true), ("false", false)]) {
            ExprKind::Boolean(truth)
        } else if self.take("[") {
            ExprKind::List(self.list("]", Self::expression)?)
        } else if self.take("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.kind
        } else {
            self.named()?
        };
        Ok(self.ending_here(start, kind))
    }

    /// named = name ["(" expressions ")"]. A local hides a global of its name.
    fn named(&mut self) -> Checked<ExprKind> {
        let token = self.name()?;
        let (name, place) = (token.spelling.to_string(), token.place);
        if self.take("(") {
            let arguments = self.list(")", Self::expression)?;
            let site = CallSite { name, arguments: arguments.len(), place };
            self.scope.uses.calls.push(site.clone());
            return Ok(ExprKind::Call(site, arguments));
        }
        if let Some((slot, _)) = self.scope.find(&name) {
            return Ok(ExprKind::Local(slot));
        }
        self.scope.uses.globals.push((name.clone(), place));
        Ok(ExprKind::Global(name))
    }

    fn ending_here(&self, start: Place, kind: ExprKind) -> Expr {
        Expr { kind, place: self.since(start) }
    }

    fn take_operator<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        self.take_one_of(table).inspect(|_| self.skip_line_ends())
    }

    fn joined(&mut self, word: &str, operand: Rule<'t>, join: fn(Vec<Expr>) -> ExprKind) -> Checked<Expr> {
        let start = self.next().place;
        let first = operand(self)?;
        if !self.sees(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.take_operator(&[(word, ())]).is_some() {
            operands.push(operand(self)?);
        }
        Ok(self.ending_here(start, join(operands)))
    }

    fn chain(
        &mut self,
        start: Place,
        first: Expr,
        operators: &[(&str, Operator)],
        operand: Rule<'t>,
    ) -> Checked<Expr> {
        let mut rest = Vec::new();
        while let Some(operator) = self.take_operator(operators) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.ending_here(start, ExprKind::Chain(Box::new(first), rest))
        })
    }
}

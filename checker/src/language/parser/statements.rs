//! Statements and blocks.

use super::Parser;
use super::scope::Access;
use crate::language::lexer::Class;
use crate::language::syntax::{Arm, Expr, ExprKind, Operator, Sequence, Statement, StatementKind};
use crate::{Checked, wrong};

const ASSIGNMENTS: [(&str, Option<Operator>); 5] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("/=", Some(Operator::Divide)),
];

impl Parser<'_> {
    /// Skips what separates statements.
    pub(super) fn has_more_statements(&mut self) -> bool {
        while self.take(";") || self.take_class(Class::LineEnd).is_some() {}
        self.next().class != Class::TextEnd
    }

    /// A statement ends with its own `}`, or else before `;`, `}` or the end of the line.
    pub(super) fn end_of_statement(&self) -> Checked<()> {
        let ends_line = matches!(self.next().class, Class::LineEnd | Class::TextEnd);
        if ends_line || self.sees(";") || self.sees("}") || self.previous().spelling == "}" {
            return Ok(());
        }
        self.expected("the end of the statement")
    }

    /// block = "{" {statement} "}"
    pub(super) fn block(&mut self) -> Checked<Vec<Statement>> {
        self.skip_line_ends();
        self.expect("{")?;
        let (opening, mut statements) = (self.scope.open_block(), Vec::new());
        while self.has_more_statements() && !self.sees("}") {
            statements.push(self.nested(Self::statement)?);
            self.end_of_statement()?;
        }
        self.expect("}")?;
        self.scope.close_block(opening);
        Ok(statements)
    }

    pub(super) fn statement(&mut self) -> Checked<Statement> {
        let start = self.next().place;
        let kind = if self.take("let") {
            self.definition()?
        } else if self.take("if") {
            self.choice()?
        } else if self.take("for") {
            self.repetition()?
        } else if self.scope.open_loops > 0 && self.take("break") {
            StatementKind::Break
        } else if self.scope.open_loops > 0 && self.take("continue") {
            StatementKind::Continue
        } else if self.take("return") {
            StatementKind::Return(self.expression()?)
        } else if self.take("assume") {
            let condition = self.expression()?;
            self.scope.uses.assumptions.push(condition.place);
            StatementKind::Assume(condition)
        } else {
            self.assignment()?
        };
        Ok(Statement { kind, place: self.since(start) })
    }

    /// definition = name "=" expression. The expression still sees an older variable of that name.
    fn definition(&mut self) -> Checked<StatementKind> {
        let name = self.name()?;
        self.expect("=")?;
        let value = self.expression()?;
        Ok(StatementKind::Let(self.scope.declare(name.spelling, Access::Writable), value))
    }

    /// assignment = name [indices] ("=" | "+=" | "-=" | "*=" | "/=") expression
    fn assignment(&mut self) -> Checked<StatementKind> {
        let name = self.name()?;
        let Some((target, Access::Writable)) = self.scope.find(name.spelling) else {
            return wrong(format!("{}: `{:.40}` cannot be assigned to", name.place, name.spelling));
        };
        let indices = if self.sees("[") { self.indices(2)? } else { Vec::new() };
        let Some(operator) = self.take_one_of(&ASSIGNMENTS) else { return self.expected("`=`") };
        Ok(StatementKind::Assign { target, indices, operator, value: self.expression()? })
    }

    /// choice = expression block {"else" "if" expression block} ["else" block]
    fn choice(&mut self) -> Checked<StatementKind> {
        let mut arms = Vec::new();
        loop {
            arms.push(Arm { condition: self.expression()?, body: self.block()? });
            if !self.take_else() {
                return Ok(StatementKind::If { arms, otherwise: Vec::new() });
            }
            if !self.take("if") {
                return Ok(StatementKind::If { arms, otherwise: self.block()? });
            }
        }
    }

    /// An `else` may stand on a later line.
    fn take_else(&mut self) -> bool {
        let before = self.at;
        self.skip_line_ends();
        let is_there = self.take("else");
        if !is_there {
            self.at = before;
        }
        is_there
    }

    /// repetition = name "in" sequence block
    fn repetition(&mut self) -> Checked<StatementKind> {
        let name = self.name()?;
        self.expect("in")?;
        let over = self.sequence()?;
        let opening = self.scope.open_block();
        let variable = self.scope.declare(name.spelling, Access::ReadOnly);
        self.scope.open_loops += 1;
        let body = self.block()?;
        self.scope.open_loops -= 1;
        self.scope.close_block(opening);
        Ok(StatementKind::For { variable, over, body })
    }

    /// sequence = expression ".." expression | "subsets" "(" expression "," expression ")" | expression
    fn sequence(&mut self) -> Checked<Sequence> {
        let first = self.expression()?;
        if self.take("..") {
            return Ok(Sequence::Range { from: first, to: self.expression()? });
        }
        match first.kind {
            ExprKind::Call(site, sizes) if site.name == "subsets" && !self.redefines_subsets => {
                let Ok([of, size]) = <[Expr; 2]>::try_from(sizes) else {
                    return wrong(format!("{}: `subsets` takes 2 arguments", site.place));
                };
                // It was noted as a call, after those in its arguments, but is none.
                self.scope.uses.calls.pop();
                Ok(Sequence::Subsets { of, size })
            }
            _ => Ok(Sequence::Entries(first)),
        }
    }
}

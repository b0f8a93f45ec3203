//! Declarations and statements.

use super::{Parsed, Parser};
use crate::gj::lang::lexer::Kind;
use crate::gj::lang::refusals;
use crate::gj::lang::source::Diagnostic;
use crate::gj::lang::syntax::{
    Claim, File, Function, Global, GlobalKind, Measure, Operator, Role, Statement, StatementKind,
};

const UPDATES: [(&str, Option<Operator>); 5] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("/=", Some(Operator::Divide)),
];

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Parsed<File> {
        let mut file = File::default();
        while self.skip_separators() != Kind::End {
            if self.take("const") {
                let name = self.name("the constant's name")?;
                self.expect("=")?;
                file.globals.push(Global { name, kind: GlobalKind::Constant(self.expression()?) });
            } else if self.take("param") {
                self.variables(Role::Parameter, &mut file.globals)?;
            } else if self.take("input") {
                self.variables(Role::Input, &mut file.globals)?;
            } else if self.take("fn") {
                file.functions.push(self.function()?);
            } else if self.take("claim") {
                file.claims.push(self.claim()?);
            } else {
                file.body.push(self.statement()?);
            }
            self.end_of_statement()?;
        }
        file.end = self.peek().span;
        Ok(file)
    }

    fn skip_separators(&mut self) -> Kind {
        while self.take("\n") || self.take(";") {}
        self.peek().kind
    }

    fn end_of_statement(&self) -> Parsed<()> {
        let after_block = self.lexemes[self.at.saturating_sub(1)].text == "}";
        if after_block || matches!(self.peek().text, "\n" | ";" | "}" | "") {
            return Ok(());
        }
        Err(self.expected("an operator, or the end of the statement"))
    }

    fn variables(&mut self, role: Role, globals: &mut Vec<Global>) -> Parsed<()> {
        loop {
            let name = self.name("a name")?;
            let sizes = if self.take("[") { self.list("]", Self::expression)? } else { Vec::new() };
            if sizes.len() > 3 {
                let reason = "a value has at most three sizes: its layers, its rows and its columns";
                return Err(Diagnostic::new(self.since(name.span), reason));
            }
            let mut symmetric = self.take("symmetric");
            let mut domain = Vec::new();
            if self.take("in") {
                self.expect("{")?;
                if self.peek().text == "}" {
                    return Err(self.expected("a value"));
                }
                domain = self.list("}", Self::expression)?;
                symmetric |= self.take("symmetric");
            }
            globals.push(Global { name, kind: GlobalKind::Variable { role, sizes, symmetric, domain } });
            if !self.take(",") {
                return Ok(());
            }
            self.skip_new_lines();
        }
    }

    fn function(&mut self) -> Parsed<Function> {
        let name = self.name("the function's name")?;
        self.expect("(")?;
        let arguments = self.list(")", |parser| parser.name("an argument's name"))?;
        Ok(Function { name, arguments, body: self.block()? })
    }

    fn claim(&mut self) -> Parsed<Claim> {
        let per_instance = self.take("per_instance");
        let (measures, names): (&[Measure], _) = if per_instance {
            (&[Measure::Predicates], "`predicates`")
        } else {
            (&Measure::ALL, "`degree`, `predicate_degree`, `predicates` or `per_instance predicates`")
        };
        let measure =
            *measures.iter().find(|measure| self.take(measure.name())).ok_or_else(|| self.expected(names))?;
        self.expect("<=")?;
        Ok(Claim { per_instance, measure, bound: self.expression()? })
    }

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        self.skip_new_lines();
        let opening = self.peek().span;
        self.expect("{")?;
        let mut statements = Vec::new();
        while self.skip_separators() != Kind::End {
            if self.take("}") {
                return Ok(statements);
            }
            statements.push(self.nested(Self::statement)?);
            self.end_of_statement()?;
        }
        Err(Diagnostic::new(opening, "this `{` is never closed"))
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let first = self.peek();
        let kind = if self.take("let") {
            let name = self.name("the variable's name")?;
            self.expect("=")?;
            StatementKind::Let(name, self.expression()?)
        } else if self.take("if") {
            self.branches()?
        } else if self.take("for") {
            let variable = self.name("the loop variable")?;
            self.expect("in")?;
            let first = self.expression()?;
            let last = self.take("..").then(|| self.expression()).transpose()?;
            StatementKind::For { variable, first, last, body: self.block()? }
        } else if self.take("break") {
            StatementKind::Break
        } else if self.take("continue") {
            StatementKind::Continue
        } else if self.take("return") {
            StatementKind::Return(self.expression()?)
        } else if self.take("assume") {
            StatementKind::Assume(self.expression()?)
        } else if self.take("while") {
            return Err(refusals::unbounded_loop(first.span));
        } else if matches!(first.text, "const" | "param" | "input" | "fn" | "claim") {
            return Err(Diagnostic::new(first.span, format!("`{}` belongs at the top level", first.text)));
        } else {
            self.assignment()?
        };
        Ok(Statement { kind, span: self.since(first.span) })
    }

    fn branches(&mut self) -> Parsed<StatementKind> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.expression()?, self.block()?));
            let after_block = self.at;
            self.skip_new_lines();
            if !self.take("else") {
                self.at = after_block;
                return Ok(StatementKind::If(arms, Vec::new()));
            }
            if !self.take("if") {
                return Ok(StatementKind::If(arms, self.block()?));
            }
        }
    }

    fn starting_no_statement(&self, stray: Diagnostic) -> Diagnostic {
        match (self.peek().text, self.lexemes.get(self.at + 1).map(|next| next.text)) {
            ("/", Some("*")) => stray.with_help(refusals::COMMENTS),
            (operator @ ("+" | "-" | "*" | "/" | "@" | "%" | "^" | ".*" | "./" | ".^" | "and" | "or"), _) => stray.with_help(format!(
                "to go on with the line above, end that line with `{operator}`, or put the whole expression in `( )`"
            )),
            _ => stray,
        }
    }

    fn assignment(&mut self) -> Parsed<StatementKind> {
        let target = self.name("a statement").map_err(|stray| self.starting_no_statement(stray))?;
        let indices = if self.peek().text == "[" { self.indices(2)? } else { Vec::new() };
        let Some((_, operator)) = UPDATES.into_iter().find(|(symbol, _)| self.take(symbol)) else {
            return Err(match target.text.as_str() {
                "loop" | "repeat" | "do" => refusals::unbounded_loop(target.span),
                "elif" => Diagnostic::new(target.span, "write `else if`"),
                _ => self.expected(&format!("`=` after `{}`", target.text)),
            });
        };
        Ok(StatementKind::Assign { target, indices, operator, value: self.expression()? })
    }
}

//! A recursive-descent parser; this file holds its cursor.

mod expressions;
mod statements;

use super::lexer::{Kind, Lexeme, lex};
use super::refusals;
use super::source::{Diagnostic, Span};
use super::syntax::{File, Name};

type Parsed<T> = Result<T, Diagnostic>;

const KEYWORDS: [&str; 20] = [
    "const", "param", "input", "fn", "claim", "let", "if", "else", "for", "in", "while", "break", "continue",
    "return", "assume", "and", "or", "not", "true", "false",
];

struct Parser<'t> {
    /// Never empty: it ends with [`Kind::End`], which the cursor does not pass.
    lexemes: Vec<Lexeme<'t>>,
    at: usize,
    depth: usize,
    max_depth: usize,
}

pub fn parse(text: &str, in_library: bool, max_depth: usize) -> Parsed<File> {
    Parser { lexemes: lex(text, in_library)?, at: 0, depth: 0, max_depth }.file()
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Lexeme<'t> {
        self.lexemes[self.at]
    }

    fn advance(&mut self) -> Lexeme<'t> {
        let lexeme = self.peek();
        self.at += usize::from(lexeme.kind != Kind::End);
        lexeme
    }

    /// From `start` to the last lexeme taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.lexemes[self.at.saturating_sub(1)].span)
    }

    fn take(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.at += usize::from(found);
        found
    }

    fn skip_new_lines(&mut self) {
        while self.take("\n") {}
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let Lexeme { kind, text, span } = self.peek();
        let found = match kind {
            Kind::End => "the end of the file".to_string(),
            Kind::NewLine => "the end of the line".to_string(),
            _ => format!("`{text:.40}`"),
        };
        let diagnostic = Diagnostic::new(span, format!("expected {what}, found {found}"));
        match text {
            "=" => diagnostic.with_help("a test for equality is `==`"),
            "//" => diagnostic.with_help(refusals::COMMENTS),
            _ => diagnostic,
        }
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn name(&mut self, what: &str) -> Parsed<Name> {
        let Lexeme { kind, text, span } = self.peek();
        if kind != Kind::Word || KEYWORDS.contains(&text) {
            return Err(self.expected(what));
        }
        self.advance();
        Ok(Name { text: text.to_string(), span })
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(",") && self.peek().text != close {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > self.max_depth {
            Err(Diagnostic::too_deep(self.peek().span, self.max_depth))
        } else {
            Ok(())
        }
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.descend()?;
        let result = inner(self);
        self.depth = depth;
        result
    }
}

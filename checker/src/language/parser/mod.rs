//! A recursive-descent parser. This file holds its cursor; each rule of the grammar is stated at its function.

mod declarations;
mod expressions;
mod scope;
mod statements;

use super::lexer::{Class, Token, tokens};
use super::syntax::{Claim, Function, Global, Place, Text, Uses};
use super::{MAX_DEPTH, too_deep};
use crate::{Checked, Meter, wrong};
use scope::Scope;

/// The most memory that a byte of text can turn into.
const WORDS_PER_BYTE: usize = 32;

pub struct File {
    pub globals: Vec<Global>,
    pub claims: Vec<Claim>,
    /// What the expressions in the globals and the claims mention.
    pub declarations_use: Vec<Uses>,
    pub functions: Vec<Function>,
    pub main: Function,
}

struct Parser<'t> {
    /// The cursor never passes the last, which is the end of the text.
    tokens: Vec<Token<'t>>,
    at: usize,
    depth: usize,
    scope: Scope<'t>,
    /// The source has its own function `subsets`, so a loop over a call of it is a loop over entries.
    redefines_subsets: bool,
    meter: &'t Meter,
}

pub fn parse(whole: &str, text: Text, meter: &Meter) -> Checked<File> {
    meter.hold(whole.len() as f64 * WORDS_PER_BYTE as f64)?;
    let tokens = tokens(whole, text)?;
    let defines_subsets = |pair: &[Token]| (pair[0].spelling, pair[1].spelling) == ("fn", "subsets");
    let redefines_subsets = text == Text::Source && tokens.windows(2).any(defines_subsets);
    Parser { tokens, at: 0, depth: 0, scope: Scope::default(), redefines_subsets, meter }.file()
}

impl<'t> Parser<'t> {
    fn next(&self) -> Token<'t> {
        self.tokens[self.at]
    }

    fn previous(&self) -> Token<'t> {
        self.tokens[self.at.saturating_sub(1)]
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: Place) -> Place {
        Place { end: self.previous().place.end, ..start }
    }

    fn sees(&self, spelling: &str) -> bool {
        self.next().spelling == spelling
    }

    fn take(&mut self, spelling: &str) -> bool {
        let is_there = self.sees(spelling);
        self.at += usize::from(is_there);
        is_there
    }

    /// Takes a token that is in the table, and gives its meaning.
    fn take_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(spelling, _)| self.take(spelling)).map(|(_, meaning)| *meaning)
    }

    fn take_class(&mut self, class: Class) -> Option<Token<'t>> {
        let token = self.next();
        (token.class == class).then(|| {
            self.at += 1;
            token
        })
    }

    fn skip_line_ends(&mut self) {
        while self.take_class(Class::LineEnd).is_some() {}
    }

    fn expected<T>(&self, what: &str) -> Checked<T> {
        let Token { spelling, place, .. } = self.next();
        let found: String = spelling.chars().take(40).collect();
        wrong(format!("{place}: expected {what}, found {found:?}"))
    }

    fn expect(&mut self, spelling: &str) -> Checked<()> {
        if self.take(spelling) { Ok(()) } else { self.expected(&format!("`{spelling}`")) }
    }

    fn name(&mut self) -> Checked<Token<'t>> {
        self.take_class(Class::Name).map_or_else(|| self.expected("a name"), Ok)
    }

    /// list = [item {"," item} [","]] close
    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.sees(close) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    fn descend(&mut self) -> Checked<()> {
        self.depth += 1;
        self.scope.uses.depth = self.scope.uses.depth.max(self.depth);
        if self.scope.uses.depth > MAX_DEPTH { too_deep() } else { Ok(()) }
    }

    /// Every way in which the grammar recurses goes through here.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outside = self.depth;
        self.descend()?;
        let parsed = rule(self)?;
        self.depth = outside;
        Ok(parsed)
    }
}

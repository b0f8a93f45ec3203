//! Splits text into lexemes.

use super::refusals;
use super::source::{Diagnostic, Span};
use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\u{a0}\u{feff}]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub enum Kind {
    #[regex(r"([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][+-]?[0-9]+)?")]
    Number,
    #[regex(r"[\p{L}_][\p{L}0-9_]*")]
    Word,
    #[regex(r"[-+*/<>=!]=|//|\.[.*/^]|[-+*/@%^<>=(){}\[\],;]")]
    Symbol,
    #[token("\n")]
    NewLine,
    #[regex(r"\*\*|&&|\|\||\.\.=")]
    Foreign,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub span: Span,
}

/// The lexemes of `text`, ending with [`Kind::End`]. A line goes on inside `( )` and `[ ]`.
pub fn lex(text: &str, in_library: bool) -> Result<Vec<Lexeme<'_>>, Diagnostic> {
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let (mut line, mut open_brackets) = (1, 0usize);
    for (kind, range) in Kind::lexer(text).spanned() {
        let span = Span { start: range.start, end: range.end, line, in_library };
        let text = text.get(range).unwrap_or_default();
        let kind = match kind {
            Ok(Kind::Foreign) | Err(()) => return Err(refusals::symbol(text, span)),
            Ok(kind) => kind,
        };
        match text {
            "(" | "[" => open_brackets += 1,
            ")" | "]" => open_brackets = open_brackets.saturating_sub(1),
            "\n" => line += 1,
            _ => {}
        }
        if kind != Kind::NewLine || open_brackets == 0 {
            lexemes.push(Lexeme { kind, text, span });
        }
    }
    let start = Span { line: 1, ..Span::default() };
    let span = lexemes.iter().rfind(|lexeme| lexeme.kind != Kind::NewLine).map_or(start, |last| last.span);
    lexemes.push(Lexeme { kind: Kind::End, text: "", span });
    Ok(lexemes)
}

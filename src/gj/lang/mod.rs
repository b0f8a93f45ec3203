//! The .gj language: text in, a checked [`Program`] out.

mod builtin;
mod lexer;
pub mod library;
mod lower;
mod parser;
pub mod program;
mod refusals;
mod source;
pub mod syntax;

pub use builtin::Builtin;
pub use program::Program;
pub use source::{Diagnostic, Source, Span};
pub use syntax::{Comparison, Measure, Operator, Role};

use crate::refusal::Result;

/// Parses `source`, checks its names, and links it with the library functions that it calls.
pub fn compile(source: Source, max_depth: usize) -> Result<Program> {
    parser::parse(&source.text, false, max_depth)
        .and_then(|file| lower::lower(&file, &source, max_depth))
        .map_err(|diagnostic| source.error(&refusals::noticing_comments(diagnostic, &source.text)))
}

/// The tree of a text that [`compile`] accepts, with its names as they are written.
pub fn parse(source: &Source, max_depth: usize) -> Result<syntax::File> {
    parser::parse(&source.text, false, max_depth).map_err(|diagnostic| source.error(&diagnostic))
}

//! The checker's own reading of the .gj language, which docs/reference/language.md defines.
//!
//! Text that is no program is [`Wrong`](crate::Failure::Wrong): no claim about it can hold.

mod builtin;
mod lexer;
mod library;
mod parser;
mod program;
pub mod syntax;

pub use builtin::Builtin;
pub use library::Library;
pub use program::{Callee, Entrywise, FunctionId, GlobalId, Program};

/// The deepest nesting of blocks, brackets and calls together. It bounds the stack of any walk of a program.
pub const MAX_DEPTH: usize = 2_000;

fn too_deep<T>() -> crate::Checked<T> {
    crate::unreadable(format!("the program's nesting is past the checker's limit of {MAX_DEPTH}"))
}

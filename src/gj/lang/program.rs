//! A program with its names resolved, as the interpreter and the analyser run it.
//!
//! An [`Expr`] makes no test and calls no function: those are lifted into statements before it. So
//! one evaluator serves a single run and an analysis of all paths alike.

use super::builtin::Builtin;
use super::source::{Source, Span};
pub use super::syntax::Index;
use super::syntax::{Comparison, Measure, Operator, Role};
use crate::numeric::Rational;

/// A position among a function's local values.
pub type Slot = usize;

#[derive(Clone, Debug)]
pub struct Program {
    pub source: Source,
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
    pub main: Function,
    pub claims: Vec<Claim>,
    /// The text of each `assume` condition, in the order of the source.
    pub assumptions: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub span: Span,
    pub kind: GlobalKind,
}

/// Each value in a declaration is a function of no arguments.
#[derive(Clone, Debug)]
pub enum GlobalKind {
    Constant(Function),
    Variable { role: Role, sizes: Vec<Function>, symmetric: bool, domain: Vec<Function> },
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub per_instance: bool,
    pub measure: Measure,
    pub bound: Function,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// Where to point if it ends without a `return`.
    pub span: Span,
    pub body: Vec<Statement>,
    /// For each slot, arguments first: it is dead once a statement at or past this position has ended.
    pub last_use: Vec<usize>,
    pub entrywise: Option<Entrywise>,
}

/// The function that runs in place of another if that is called on a matrix.
#[derive(Clone, Copy, Debug)]
pub struct Entrywise {
    /// It takes the same arguments, and then their height and width.
    pub function: usize,
    /// So many of the first arguments are taken entry by entry.
    pub spread: usize,
    /// Whether a 1 × 1 matrix counts as a scalar, as it always has for `abs`, `min` and `max`.
    pub needs_several_entries: bool,
}

impl Function {
    /// `name` is quoted, for messages.
    pub fn bare_name(&self) -> &str {
        self.name.trim_matches('`')
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    /// Rises in the order in which statements end, and is unique in the program.
    pub position: usize,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Assign(Slot, Expr),
    Store(Slot, Vec<Index<Expr>>, Expr),
    Call { result: Slot, function: usize, arguments: Vec<Expr> },
    If(Vec<(Condition, Vec<Statement>)>, Vec<Statement>),
    For(Loop),
    Break,
    Continue,
    Return(Expr),
    Assume(Condition),
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub variable: Slot,
    /// `subsets(first, second)` if set, and `first..second` otherwise.
    pub over_subsets: bool,
    pub first: Expr,
    pub second: Expr,
    pub body: Vec<Statement>,
    /// The position at which one round ends.
    pub round_end: usize,
    /// Whether the body holds a `break` or a `return`.
    pub may_leave: bool,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Test(Box<Test>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug)]
pub struct Test {
    /// The calls and tests that the operands need; they run only if this test is reached.
    pub setup: Vec<Statement>,
    pub left: Expr,
    /// Absent where `left` is itself a boolean.
    pub against: Option<(Comparison, Expr)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(Rational),
    Boolean(bool),
    Local(Slot),
    Global(usize),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Builtin(Builtin, Vec<Expr>),
    Index(Box<Expr>, Vec<Index<Expr>>),
    /// One matrix of a declared array, which is kept as a stack of `layers` matrices.
    Layer {
        array: usize,
        layers: Slot,
        index: Box<Expr>,
    },
}

//! The syntax tree. Local names are already slots; [`Program`](super::Program) resolves the other names.

use num_rational::BigRational;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt::{self, Display};

/// Which text a place is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Text {
    Source,
    /// A library file, by its position in [`Library::files`](super::Library::files).
    Library(usize),
}

/// The bytes `start..end` of a text. A bracketed expression's place includes its brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub text: Text,
    pub start: usize,
    pub end: usize,
    /// The line of `start`, counted from 1.
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let text = if self.text == Text::Source { "the source" } else { "a library file" };
        write!(out, "line {} of {text}", self.line)
    }
}

/// A local variable of one function. Its arguments come first, and each `let` and `for` makes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub usize);

#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub place: Place,
    pub kind: GlobalKind,
}

/// The expressions in a declaration have no locals, and see only constants.
#[derive(Debug)]
pub enum GlobalKind {
    Constant(Expr),
    Variable(Variable),
}

#[derive(Debug)]
pub struct Variable {
    pub role: Role,
    /// None for a scalar, one for a vector, two for a matrix, three for an array of matrices.
    pub sizes: Vec<Expr>,
    pub symmetric: bool,
    /// The values that each entry may take. Empty if it is any real.
    pub domain: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Parameter,
    Input,
}

/// `claim [per_instance] measure <= bound`.
#[derive(Debug)]
pub struct Claim {
    pub per_instance: bool,
    pub measure: Measure,
    pub bound: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Degree,
    PredicateDegree,
    Predicates,
}

/// A `fn`, or the statements at the top level.
#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub place: Place,
    pub arguments: usize,
    /// The name of each slot.
    pub locals: Vec<String>,
    pub body: Vec<Statement>,
    pub uses: Uses,
}

/// What some text mentions outside itself, in the order of the text.
#[derive(Debug, Default)]
pub struct Uses {
    pub globals: Vec<(String, Place)>,
    /// The places of those that are followed by exactly one index, which is no range.
    pub picked_from: HashSet<Place>,
    pub calls: Vec<CallSite>,
    /// The place of each `assume` condition.
    pub assumptions: Vec<Place>,
    /// A bound on its nesting, without that of the functions that it calls.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub struct CallSite {
    pub name: String,
    pub arguments: usize,
    /// The place of the name.
    pub place: Place,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub place: Place,
}

#[derive(Debug)]
pub enum StatementKind {
    Let(Slot, Expr),
    /// `target[indices] operator= value`. The indices and the operator may be absent.
    Assign {
        target: Slot,
        indices: Vec<Index>,
        operator: Option<Operator>,
        value: Expr,
    },
    /// The first arm whose condition holds is taken.
    If {
        arms: Vec<Arm>,
        otherwise: Vec<Statement>,
    },
    For {
        variable: Slot,
        over: Sequence,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return(Expr),
    Assume(Expr),
}

#[derive(Debug)]
pub struct Arm {
    pub condition: Expr,
    pub body: Vec<Statement>,
}

/// What a loop runs over. It is worked out once, before the first pass.
#[derive(Debug)]
pub enum Sequence {
    Range { from: Expr, to: Expr },
    Subsets { of: Expr, size: Expr },
    Entries(Expr),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub place: Place,
}

#[derive(Debug)]
pub enum ExprKind {
    /// It is not negative.
    Number(BigRational),
    Boolean(bool),
    Local(Slot),
    Global(String),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    /// Operators of one precedence, applied from the left. It is flat, so that a long sum is no deep tree.
    /// A power is a chain of one operator.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// `.*`, `./` and `.^` are calls too, with the operator as their name.
    Call(CallSite, Vec<Expr>),
    /// One index or two.
    Index(Box<Expr>, Vec<Index>),
    Compare(Box<Expr>, Comparison, Box<Expr>),
    Not(Box<Expr>),
    /// `and`, which stops at the first false operand.
    All(Vec<Expr>),
    /// `or`, which stops at the first true operand.
    Any(Vec<Expr>),
}

#[derive(Debug)]
pub enum Index {
    /// One position, or a vector of them.
    At(Expr),
    Range {
        from: Option<Expr>,
        to: Option<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `@`
    MatrixProduct,
    /// `//`
    Quotient,
    /// `%`
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    /// Whether it holds of two numbers in this order.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order == Ordering::Less,
            Self::AtMost => order != Ordering::Greater,
            Self::Equal => order == Ordering::Equal,
            Self::Unequal => order != Ordering::Equal,
            Self::AtLeast => order != Ordering::Less,
            Self::Greater => order == Ordering::Greater,
        }
    }
}

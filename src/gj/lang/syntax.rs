//! The syntax tree, as written.

use super::source::Span;
use crate::numeric::Rational;

#[derive(Default)]
pub struct File {
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
    pub claims: Vec<Claim>,
    pub body: Vec<Statement>,
    pub end: Span,
}

pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct Global {
    pub name: Name,
    pub kind: GlobalKind,
}

pub enum GlobalKind {
    Constant(Expr),
    Variable { role: Role, sizes: Vec<Expr>, symmetric: bool, domain: Vec<Expr> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Parameter,
    Input,
}

pub struct Function {
    pub name: Name,
    pub arguments: Vec<Name>,
    pub body: Vec<Statement>,
}

pub struct Claim {
    /// It is about the worst single instance.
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

impl Measure {
    pub const ALL: [Measure; 3] = [Measure::Degree, Measure::PredicateDegree, Measure::Predicates];

    pub fn name(self) -> &'static str {
        match self {
            Measure::Degree => "degree",
            Measure::PredicateDegree => "predicate_degree",
            Measure::Predicates => "predicates",
        }
    }
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Let(Name, Expr),
    /// `target[indices] operator= value`; the indices and the operator may be absent.
    Assign {
        target: Name,
        indices: Vec<Index<Expr>>,
        operator: Option<Operator>,
        value: Expr,
    },
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    /// `for variable in first..last`, or `for variable in first`.
    For {
        variable: Name,
        first: Expr,
        last: Option<Expr>,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return(Expr),
    Assume(Expr),
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Runs of one precedence are flat, so that a long sum is not a deep tree.
pub enum ExprKind {
    Number(Rational),
    Boolean(bool),
    Name(String),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Call(Name, Vec<Expr>),
    Index(Box<Expr>, Vec<Index<Expr>>),
    Compare(Box<Expr>, Comparison, Box<Expr>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub enum Index<E> {
    /// One position, or a vector of them.
    At(E),
    Range(Option<E>, Option<E>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Product,
    Quotient,
    Remainder,
    Power,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Product => "@",
            Operator::Quotient => "//",
            Operator::Remainder => "%",
            Operator::Power => "^",
        }
    }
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
    pub const ALL: [Comparison; 6] =
        [Self::Less, Self::AtMost, Self::Equal, Self::Unequal, Self::AtLeast, Self::Greater];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }

    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }
}

//! The source as a graph of values, with its calls inlined and no loop unrolled.
//!
//! A node has a value each time that a run computes it. A value is a boolean, or a matrix of rational
//! functions of the parameters; a scalar is 1 × 1. Nodes are numbered in the order of the inlined text, so an
//! operand has a lower number than its user, except for the `next` of a carried value.

mod editing;
mod entrywise;
mod expressions;
mod inequality;
mod loops;
mod making;
mod shapes;
mod statements;
mod uses;

pub use inequality::Combination;
pub use making::translate;

use crate::language::Builtin;
use crate::language::syntax::Operator;
use num_rational::BigRational;
use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Index;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub usize);

/// Loops are numbered in the order in which they begin.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(usize);

/// The first three nodes of every graph.
pub const ZERO: Id = Id(0);
pub const ONE: Id = Id(1);
const TRUE: Id = Id(2);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Op {
    Number(BigRational),
    Boolean(bool),
    /// A `const` that may be any natural number.
    Letter(String),
    Parameter {
        rows: Id,
        cols: Id,
    },
    /// Each entry is one of `domain`, unless that is empty.
    Input {
        rows: Id,
        cols: Id,
        domain: Vec<Id>,
    },
    Negate(Id),
    Binary(Operator, Id, Id),
    /// `zeros` and `ones` always have two arguments here, and `sqrt` is a `root`.
    Builtin(Builtin, Vec<Id>),
    List(Vec<Id>),
    /// The vector of the indices `from..to`.
    Span {
        from: Id,
        to: Id,
    },
    Index {
        matrix: Id,
        places: Vec<Id>,
    },
    /// `matrix`, with `value` written at `places`.
    Store {
        matrix: Id,
        value: Id,
        places: Vec<Id>,
    },
    /// One place in the inlined text. Equal tests at two places are two nodes.
    Test {
        left: Id,
        right: Id,
        is_equality: bool,
    },
    Not(Id),
    /// The right operand is computed only if the left does not decide.
    And(Id, Id),
    Or(Id, Id),
    /// Only the side that is taken need have been computed.
    Choose {
        condition: Id,
        then: Id,
        otherwise: Id,
    },
    /// How many passes of the loop have finished.
    Pass(LoopId),
    /// The variable of a loop over `first..`, which is `first + pass`.
    Counter {
        of: LoopId,
        pass: Id,
        first: Id,
    },
    /// The variable of a loop over `subsets(of, size)`.
    Subset {
        pass: Id,
        of: Id,
        size: Id,
    },
    /// A variable at the top of a pass: `first` on pass 0, and else what `next` was on the pass before.
    Carried {
        of: LoopId,
        first: Id,
        next: Id,
    },
    /// The pass at which the loop ended. If it ran to its end, that is its number of passes.
    Stop(LoopId),
    /// Whether the loop ended by one particular `break` or `return`.
    Took(LoopId),
    /// A value of a loop, on the pass at which that loop ended.
    Last(Id),
    /// Free values in the shape of this node. Only rewrites make it, and the next.
    Converted(Id),
    /// The exponential of a whole `combination`, in its shape. For each term of an entry it has one factor: an entry
    /// of `base`, to the power of an entry of `exponents`.
    Powers {
        base: Id,
        exponents: Id,
        combination: Id,
    },
}

pub struct Node {
    pub op: Op,
    /// The innermost loop whose passes may change it. It *belongs to* that loop and those around it.
    pub home: Option<LoopId>,
    /// The innermost loop around the text that made it.
    pub site: Option<LoopId>,
    /// The line of the source's statement that made it, or 0.
    pub line: usize,
    shape: shapes::Shape,
}

#[derive(Clone, Copy)]
pub enum Bounds {
    Range { from: Id, to: Id },
    Subsets { of: Id, size: Id },
}

pub struct Loop {
    pub parent: Option<LoopId>,
    pub bounds: Bounds,
    pub pass: Id,
    pub stop: Id,
    /// If it has a `break` or a `return`: the conditions of those, of each `continue`, and of the body's end.
    pub exit_conditions: Vec<Id>,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    loops: Vec<Loop>,
    /// The parameters and inputs that are declared so.
    pub symmetric: HashSet<Id>,
}

impl Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }
}

impl Index<LoopId> for Graph {
    type Output = Loop;

    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id.0]
    }
}

impl Graph {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> + use<> {
        (0..self.nodes.len()).map(Id)
    }

    /// `innermost` and the loops around it, outermost first.
    pub fn nest(&self, innermost: Option<LoopId>) -> Vec<LoopId> {
        let mut nest: Vec<LoopId> = std::iter::successors(innermost, |&inner| self[inner].parent).collect();
        nest.reverse();
        nest
    }

    pub fn belongs_to(&self, id: Id, repeat: LoopId) -> bool {
        self.nest(self[id].home).contains(&repeat)
    }

    pub fn number(&self, id: Id) -> Option<&BigRational> {
        match &self[id].op {
            Op::Number(value) => Some(value),
            _ => None,
        }
    }
}

impl Op {
    pub fn operands(&self) -> Vec<Id> {
        match self {
            Self::Number(_) | Self::Boolean(_) | Self::Letter(_) => vec![],
            Self::Pass(_) | Self::Stop(_) | Self::Took(_) => vec![],
            Self::Parameter { rows, cols } => vec![*rows, *cols],
            Self::Input { rows, cols, domain } => [&[*rows, *cols], &domain[..]].concat(),
            Self::Negate(a) | Self::Not(a) | Self::Last(a) | Self::Converted(a) => vec![*a],
            Self::Powers { base, exponents, combination } => vec![*base, *exponents, *combination],
            Self::Binary(_, a, b) | Self::And(a, b) | Self::Or(a, b) => vec![*a, *b],
            Self::Builtin(_, all) | Self::List(all) => all.clone(),
            Self::Span { from, to } => vec![*from, *to],
            Self::Index { matrix, places } => [&[*matrix], &places[..]].concat(),
            Self::Store { matrix, value, places } => [&[*matrix, *value], &places[..]].concat(),
            Self::Test { left, right, .. } => vec![*left, *right],
            Self::Choose { condition, then, otherwise } => vec![*condition, *then, *otherwise],
            Self::Counter { pass, first, .. } => vec![*pass, *first],
            Self::Subset { pass, of, size } => vec![*pass, *of, *size],
            Self::Carried { first, next, .. } => vec![*first, *next],
        }
    }
}

/// `start`, and all that `next` leads to from there, each once, nearest first.
pub fn reachable<T: Clone + Eq + Hash>(
    start: impl IntoIterator<Item = T>,
    mut next: impl FnMut(&T) -> Vec<T>,
) -> Vec<T> {
    let mut seen = HashSet::new();
    let mut found: Vec<T> = start.into_iter().filter(|item| seen.insert(item.clone())).collect();
    let mut done = 0;
    while done < found.len() {
        let more = next(&found[done]);
        found.extend(more.into_iter().filter(|item| seen.insert(item.clone())));
        done += 1;
    }
    found
}

//! A program as a graph of values. Functions are inlined, control flow is data, and no loop is unrolled.
//!
//! Certificates name nodes by the order in which they are made, so that order is part of their format.

mod editing;
mod entrywise;
mod expressions;
mod flows;
mod inequality;
mod loops;
mod mentions;
mod shapes;
mod statements;
mod translation;

pub use flows::Flows;
pub use translation::translate;

use super::theorem::Quote;
use crate::numeric::Rational;
use rustc_hash::FxHashSet;
use std::hash::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(usize);

pub const ZERO: NodeId = NodeId(0);
pub const ONE: NodeId = NodeId(1);
const TRUE: NodeId = NodeId(2);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Number(Rational),
    Boolean(bool),
    Letter(String),
    /// Operands: rows, columns.
    Parameter,
    /// Operands: rows, columns, and then the values that its entries may take, if they are listed.
    Input,
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    MatrixProduct,
    Quotient,
    Remainder,
    Power,
    Rows,
    Cols,
    Zeros,
    Ones,
    Identity,
    Transpose,
    Trace,
    Sum,
    Sumsq,
    Dot,
    Stack,
    Binom,
    BinomSum,
    Xor,
    Log2,
    Det,
    Inverse,
    /// Entry by entry, as are the next two.
    Exp,
    Log,
    /// Operands: the radicand, and the k of the k-th root.
    Root,
    /// Operands: the matrix, and the rank of the eigenvalue.
    Eigenvalue,
    /// Free values that a rewrite has worked out, in the shape of its operand.
    Converted,
    /// The exponential of a whole combination. Operands: a matrix, exponents, and the combination, whose shape
    /// it has. Each entry is a product of powers of the matrix's entries, one for each term of the combination.
    Powers,
    List,
    /// The vector of the indices from the first operand up to the second.
    Span,
    /// Operands: the matrix, and its places.
    Index,
    /// Operands: the matrix, the value, and its places.
    Store,
    /// Each place in the text has its own, so that it belongs to one round.
    Test {
        is_equality: bool,
    },
    Not,
    And,
    Or,
    /// Operands: the condition, and the values if it holds and if not.
    Choose,
    /// The number of finished passes.
    Pass(LoopId),
    /// The variable of a loop over a range. Operands: the pass, and the first value.
    Counter(LoopId),
    /// The variable of a loop over subsets. Operands: the pass, n and k.
    Subset,
    /// A variable at the top of a pass. Operands: its first value, and its next.
    Carried(LoopId),
    /// The pass at which the loop ended.
    Stop(LoopId),
    /// Whether it ended by one particular exit.
    Took(LoopId),
    /// Its operand on the pass at which its loop ended.
    Last,
}

#[derive(Clone)]
pub struct Node {
    pub op: Op,
    pub operands: Vec<NodeId>,
    /// The innermost loop that may change it. It belongs to that loop, and to those around it.
    pub home: Option<LoopId>,
    /// The innermost loop around the text that made it.
    pub site: Option<LoopId>,
    /// The line of the user's statement that made it, and 0 for a declaration.
    pub line: usize,
    quote: Option<Quote>,
    shape: shapes::Shape,
}

#[derive(Clone)]
pub struct Loop {
    pub parent: Option<LoopId>,
    /// The number of loops around it.
    pub depth: usize,
    /// `subsets(n, k)` if set, and `first..end` otherwise.
    pub over_subsets: bool,
    pub bounds: [NodeId; 2],
    pub pass: NodeId,
    pub stop: NodeId,
    /// The conditions of all its exits, unless it always runs to its end.
    pub exit_conditions: Vec<NodeId>,
}

#[derive(Clone, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    loops: Vec<Loop>,
    /// How many nodes the text made.
    of_the_text: usize,
    /// Each parameter, with its position among the program's globals.
    pub parameters: Vec<(NodeId, usize)>,
    /// The parameters and inputs that are declared so.
    pub symmetric: Vec<NodeId>,
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl std::ops::Index<LoopId> for Graph {
    type Output = Loop;

    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id.0]
    }
}

impl Graph {
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// The last node of the text: the test of the program's result against a threshold.
    pub fn loss_test(&self) -> NodeId {
        NodeId(self.of_the_text - 1)
    }

    pub fn number(&self, id: NodeId) -> Option<&Rational> {
        match &self[id].op {
            Op::Number(value) => Some(value),
            _ => None,
        }
    }

    /// `innermost` and the loops around it, outermost first.
    pub fn nest(&self, innermost: Option<LoopId>) -> Vec<LoopId> {
        let mut nest: Vec<LoopId> = std::iter::successors(innermost, |&inner| self[inner].parent).collect();
        nest.reverse();
        nest
    }

    /// The number of loops in the [`Self::nest`].
    pub fn depth(&self, innermost: Option<LoopId>) -> usize {
        innermost.map_or(0, |inner| self[inner].depth + 1)
    }

    /// The innermost loop that one of `operands` belongs to.
    fn home_of(&self, operands: &[NodeId]) -> Option<LoopId> {
        operands.iter().map(|&operand| self[operand].home).max_by_key(|&home| self.depth(home)).flatten()
    }

    pub fn is_within(&self, innermost: Option<LoopId>, outer: LoopId) -> bool {
        std::iter::successors(innermost, |&inner| self[inner].parent).any(|around| around == outer)
    }

    pub fn quote(&self, id: NodeId) -> Quote {
        let unnamed = || Quote { text: "a value".into(), line: self[id].line, function: None };
        self[id].quote.clone().unwrap_or_else(unnamed)
    }

    /// Its line, and its rank among the nodes of that line.
    pub fn name(&self, id: NodeId) -> String {
        let line = self[id].line;
        format!("{line}:{}", self.nodes[..id.0].iter().filter(|node| node.line == line).count())
    }
}

/// All that can be reached from `start`, in the order in which it is found.
pub fn closure<T: Copy + Eq + Hash, Next: IntoIterator<Item = T>>(
    start: impl IntoIterator<Item = T>,
    mut next: impl FnMut(T) -> Next,
) -> Vec<T> {
    let mut seen = FxHashSet::default();
    let mut found: Vec<T> = start.into_iter().filter(|&item| seen.insert(item)).collect();
    let mut at = 0;
    while let Some(&item) = found.get(at) {
        found.extend(next(item).into_iter().filter(|&item| seen.insert(item)));
        at += 1;
    }
    found
}

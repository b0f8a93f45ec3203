//! What sort of values a node may have: whether a parameter flows into them, and whether they are integers,
//! booleans or scalars.

use super::graph::{Graph, Id, ONE, Op, reachable};
use crate::language::Builtin;
use crate::language::syntax::Operator;
use num_traits::Signed;
use std::collections::{HashMap, HashSet};

impl Op {
    /// Rule: the value of such a node is always a value of one of these.
    pub fn whole_copy_of(&self) -> Option<Vec<Id>> {
        match *self {
            Self::Choose { then, otherwise, .. } => Some(vec![then, otherwise]),
            Self::Carried { first, next, .. } => Some(vec![first, next]),
            Self::Last(value) => Some(vec![value]),
            _ => None,
        }
    }

    /// Rule: each entry of such a node is an entry of one of these.
    pub fn copy_of(&self) -> Option<Vec<Id>> {
        match self {
            Self::Index { matrix, .. } => Some(vec![*matrix]),
            Self::Store { matrix, value, .. } => Some(vec![*matrix, *value]),
            Self::List(parts) | Self::Builtin(Builtin::Stack | Builtin::Transpose, parts) => {
                Some(parts.clone())
            }
            _ => self.whole_copy_of(),
        }
    }

    /// Rule: entries are computed from these. Indices, sizes, the k of a root and the operands of `//`, `%`, `binom`,
    /// `xor` and `log2` are known integers, or else the run fails.
    pub fn inflows(&self) -> Vec<Id> {
        use Builtin::{Det, Dot, Eigenvalue, Exp, Inverse, Log, Root, Sum, Sumsq, Trace};
        match self {
            Self::Binary(Operator::Quotient | Operator::Remainder, ..) => vec![],
            Self::Powers { base, .. } => vec![*base],
            Self::Builtin(Exp | Log | Root | Eigenvalue, x) => vec![x[0]],
            Self::Binary(..)
            | Self::Negate(_)
            | Self::Builtin(Trace | Sum | Sumsq | Dot | Det | Inverse, _) => self.operands(),
            _ => self.copy_of().unwrap_or_default(),
        }
    }

    /// Rule: each entry of such a node is a product of entries of these, and of their reciprocals.
    pub fn factors(&self) -> Option<Vec<Id>> {
        match *self {
            Self::Binary(Operator::Multiply | Operator::Divide, a, b) => Some(vec![a, b]),
            _ => self.copy_of(),
        }
    }

    fn gives_a_boolean(&self) -> bool {
        matches!(
            self,
            Self::Boolean(_)
                | Self::Test { .. }
                | Self::Not(_)
                | Self::And(..)
                | Self::Or(..)
                | Self::Took(_)
        )
    }

    /// Rule: if all these are 1 × 1, so is the node, unless it [`Self::gives_a_matrix`].
    fn shaped_by(&self) -> Vec<Id> {
        match self {
            Self::Index { places, .. } => places.clone(),
            Self::Store { matrix, .. }
            | Self::Converted(matrix)
            | Self::Powers { combination: matrix, .. } => vec![*matrix],
            Self::Builtin(Builtin::Exp | Builtin::Log | Builtin::Root, x) => vec![x[0]],
            Self::Binary(Operator::Quotient | Operator::Remainder | Operator::Power, ..) => vec![],
            Self::Binary(..) | Self::Negate(_) | Self::Builtin(Builtin::Transpose | Builtin::Inverse, _) => {
                self.operands()
            }
            _ => self.whole_copy_of().unwrap_or_default(),
        }
    }

    fn gives_a_matrix(&self) -> bool {
        match self {
            Self::Parameter { rows, cols } | Self::Input { rows, cols, .. } => [*rows, *cols] != [ONE, ONE],
            Self::Builtin(Builtin::Zeros | Builtin::Ones, sizes) => sizes[..] != [ONE, ONE],
            Self::Builtin(Builtin::Stack | Builtin::Identity, _) => true,
            _ => matches!(self, Self::Span { .. } | Self::Subset { .. } | Self::List(_)),
        }
    }
}

/// The least set that holds each node for which `begins` holds, and each node with one of its `sources` in it.
pub fn spread(graph: &Graph, sources: fn(&Op) -> Vec<Id>, begins: impl Fn(&Op) -> bool) -> HashSet<Id> {
    let mut users: HashMap<Id, Vec<Id>> = HashMap::new();
    for user in graph.ids() {
        sources(&graph[user].op).into_iter().for_each(|source| users.entry(source).or_default().push(user));
    }
    let seeds = graph.ids().filter(|&id| begins(&graph[id].op));
    reachable(seeds, |id| users.remove(id).unwrap_or_default()).into_iter().collect()
}

/// Rule: counts are not negative, nor are sums and products of what is not.
fn never_negative(graph: &Graph) -> HashSet<Id> {
    let mut found = HashSet::new();
    for id in graph.ids() {
        let holds = match &graph[id].op {
            Op::Number(value) => !value.is_negative(),
            Op::Letter(_) | Op::Pass(_) | Op::Builtin(Builtin::Rows | Builtin::Cols | Builtin::Log2, _) => {
                true
            }
            Op::Counter { first, .. } => found.contains(first),
            Op::Binary(Operator::Add | Operator::Multiply, a, b) => found.contains(a) && found.contains(b),
            _ => false,
        };
        found.extend(holds.then_some(id));
    }
    found
}

/// Each set has every node of which its name may be true.
pub struct Sorts {
    learned: HashSet<Id>,
    not_integer: HashSet<Id>,
    not_boolean: HashSet<Id>,
    not_scalar: HashSet<Id>,
}

impl Sorts {
    pub fn of(graph: &Graph) -> Self {
        let never_negative = never_negative(graph);
        let is_whole_number = |id: &Id| graph.number(*id).is_some_and(|value| value.is_integer());
        // Rule: every other operation takes integers to integers.
        let leaves_the_integers = |op: &Op| match op {
            Op::Number(value) => !value.is_integer(),
            Op::Input { domain, .. } => domain.is_empty() || !domain.iter().all(is_whole_number),
            Op::Parameter { .. } | Op::Binary(Operator::Divide, ..) | Op::Builtin(Builtin::Inverse, _) => {
                true
            }
            Op::Binary(Operator::Power, _, exponent) => !never_negative.contains(exponent),
            Op::Converted(_) => true,
            _ => op.gives_a_boolean() || op.call().is_some(),
        };
        Self {
            learned: spread(graph, Op::inflows, |op| matches!(op, Op::Parameter { .. })),
            not_integer: spread(graph, Op::inflows, leaves_the_integers),
            not_boolean: spread(graph, Op::inflows, |op| {
                !op.gives_a_boolean() && op.whole_copy_of().is_none()
            }),
            not_scalar: spread(graph, Op::shaped_by, Op::gives_a_matrix),
        }
    }

    /// Whether a parameter may flow into it.
    pub fn is_learned(&self, id: Id) -> bool {
        self.learned.contains(&id)
    }

    pub fn is_integer(&self, id: Id) -> bool {
        !self.not_integer.contains(&id)
    }

    pub fn is_boolean(&self, id: Id) -> bool {
        !self.not_boolean.contains(&id)
    }

    pub fn is_scalar(&self, id: Id) -> bool {
        !self.not_scalar.contains(&id)
    }

    /// Rule: a test is counted if a parameter may flow into it. The instance and its operands decide any other.
    pub fn is_counted(&self, op: &Op) -> bool {
        matches!(*op, Op::Test { left, right, .. } if self.is_learned(left) || self.is_learned(right))
    }

    /// For a product with a side of integers: its other side, and that side.
    pub fn multiple(&self, op: &Op) -> Option<(Id, Id)> {
        let (a, b) = match op {
            Op::Binary(Operator::Multiply | Operator::MatrixProduct, a, b) => (*a, *b),
            Op::Builtin(Builtin::Dot, sides) => (sides[0], sides[1]),
            _ => return None,
        };
        [(a, b), (b, a)].into_iter().find(|&(_, coefficients)| self.is_integer(coefficients))
    }

    /// Rule: each entry of such a node is a combination of entries of these, with whole coefficients.
    pub fn summands(&self, op: &Op) -> Option<Vec<Id>> {
        match op {
            Op::Binary(Operator::Add | Operator::Subtract, ..) | Op::Negate(_) => Some(op.operands()),
            Op::Builtin(Builtin::Sum | Builtin::Trace, matrix) => Some(matrix.clone()),
            _ => self.multiple(op).map(|(side, _)| vec![side]).or_else(|| op.copy_of()),
        }
    }
}

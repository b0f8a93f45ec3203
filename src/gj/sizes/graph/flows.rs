//! What may flow into each node.

use super::{Graph, Node, NodeId, ONE, Op, closure};

impl Node {
    /// If its value is always that of another node: the nodes that it may be.
    pub fn whole_sources(&self) -> Option<&[NodeId]> {
        match self.op {
            Op::Choose => Some(&self.operands[1..]),
            Op::Carried(_) | Op::Last => Some(&self.operands),
            _ => None,
        }
    }

    /// If it makes no new entry: the nodes whose entries it holds.
    pub fn entry_sources(&self) -> Option<&[NodeId]> {
        match self.op {
            Op::Index => Some(&self.operands[..1]),
            Op::Store => Some(&self.operands[..2]),
            Op::Stack | Op::List | Op::Transpose => Some(&self.operands),
            _ => self.whole_sources(),
        }
    }

    /// The operands that its entries are copied or computed from. Conditions and known integers have none.
    pub fn inflows(&self) -> &[NodeId] {
        match self.op {
            Op::Negate | Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::MatrixProduct => {
                &self.operands
            }
            Op::Trace | Op::Sum | Op::Sumsq | Op::Dot | Op::Det | Op::Inverse => &self.operands,
            Op::Power => &self.operands,
            Op::Exp | Op::Log | Op::Root | Op::Eigenvalue | Op::Powers => &self.operands[..1],
            _ => self.entry_sources().unwrap_or_default(),
        }
    }

    /// If each entry is a product of entries of other nodes and their reciprocals: those nodes.
    pub fn factors(&self) -> Option<&[NodeId]> {
        if matches!(self.op, Op::Multiply | Op::Divide) { Some(&self.operands) } else { self.entry_sources() }
    }

    fn makes_boolean(&self) -> bool {
        matches!(self.op, Op::Boolean(_) | Op::Test { .. } | Op::Not | Op::And | Op::Or | Op::Took(_))
    }

    /// The operands that must be 1 × 1 for it to be.
    fn shape_sources(&self) -> &[NodeId] {
        match self.op {
            Op::Index => &self.operands[1..],
            Op::Store | Op::Exp | Op::Log | Op::Root | Op::Converted => &self.operands[..1],
            Op::Powers => &self.operands[2..],
            Op::Negate | Op::Add | Op::Subtract | Op::Multiply | Op::Divide => &self.operands,
            Op::MatrixProduct | Op::Transpose | Op::Inverse => &self.operands,
            _ => self.whole_sources().unwrap_or_default(),
        }
    }
}

/// Each set holds every node of which its property may be true.
pub struct Flows {
    learned: Vec<bool>,
    fractional: Vec<bool>,
    numeric: Vec<bool>,
    wide: Vec<bool>,
}

impl Graph {
    /// The seeds, and every node that has a marked one among its `sources`.
    pub fn spread(
        &self,
        sources: fn(&Node) -> &[NodeId],
        mut is_seed: impl FnMut(&Node) -> bool,
    ) -> Vec<bool> {
        let mut users = vec![Vec::new(); self.nodes.len()];
        for id in self.ids() {
            sources(&self[id]).iter().for_each(|source| users[source.0].push(id));
        }
        let mut marked = vec![false; self.nodes.len()];
        for id in closure(self.ids().filter(|&id| is_seed(&self[id])), |id| users[id.0].iter().copied()) {
            marked[id.0] = true;
        }
        marked
    }

    /// The nodes that plainly are not negative. It takes no range, as ranges rest on it.
    fn plainly_not_negative(&self) -> Vec<bool> {
        let mut known: Vec<bool> = Vec::new();
        for node in &self.nodes {
            known.push(match &node.op {
                Op::Number(value) => *value >= 0,
                Op::Letter(_) | Op::Pass(_) | Op::Rows | Op::Cols | Op::Log2 => true,
                Op::Counter(_) | Op::Add | Op::Multiply => {
                    node.operands.iter().all(|operand| known.get(operand.0) == Some(&true))
                }
                _ => false,
            });
        }
        known
    }
}

impl Flows {
    pub fn of(graph: &Graph) -> Self {
        let not_negative = graph.plainly_not_negative();
        let is_whole = |id: &NodeId| graph.number(*id).is_some_and(|value| *value.denominator_ref() == 1);
        let makes_fraction = |node: &Node| match &node.op {
            Op::Parameter | Op::Divide | Op::Inverse | Op::Converted => true,
            Op::Exp | Op::Log | Op::Root | Op::Eigenvalue => true,
            Op::Number(value) => *value.denominator_ref() != 1,
            Op::Power => !not_negative[node.operands[1].0],
            Op::Input => node.operands.len() == 2 || !node.operands[2..].iter().all(is_whole),
            _ => node.makes_boolean(),
        };
        let makes_matrix = |node: &Node| match node.op {
            Op::Parameter | Op::Input | Op::Zeros | Op::Ones => node.operands[..2] != [ONE, ONE],
            _ => matches!(node.op, Op::Span | Op::Subset | Op::List | Op::Stack | Op::Identity),
        };
        Self {
            learned: graph.spread(Node::inflows, |node| node.op == Op::Parameter),
            fractional: graph.spread(Node::inflows, makes_fraction),
            numeric: graph
                .spread(Node::inflows, |node| !node.makes_boolean() && node.whole_sources().is_none()),
            wide: graph.spread(Node::shape_sources, makes_matrix),
        }
    }

    /// Whether a parameter may flow into it.
    pub fn is_learned(&self, id: NodeId) -> bool {
        self.learned[id.0]
    }

    /// Whether its entries are always integers.
    pub fn is_integer(&self, id: NodeId) -> bool {
        !self.fractional[id.0]
    }

    pub fn is_boolean(&self, id: NodeId) -> bool {
        !self.numeric[id.0]
    }

    /// Whether it always has exactly one entry.
    pub fn is_scalar(&self, id: NodeId) -> bool {
        !self.wide[id.0]
    }

    pub fn is_counted(&self, node: &Node) -> bool {
        matches!(node.op, Op::Test { .. }) && node.operands.iter().any(|&side| self.is_learned(side))
    }

    /// If each entry is a whole combination of entries of other nodes: those nodes.
    pub fn summands<'g>(&self, node: &'g Node) -> Option<&'g [NodeId]> {
        match (&node.op, &node.operands[..]) {
            (Op::Add | Op::Subtract | Op::Negate | Op::Sum | Op::Trace, all) => Some(all),
            (Op::Multiply | Op::MatrixProduct | Op::Dot, both) if self.is_integer(both[1]) => {
                Some(&both[..1])
            }
            (Op::Multiply | Op::MatrixProduct | Op::Dot, both) if self.is_integer(both[0]) => {
                Some(&both[1..])
            }
            _ => node.entry_sources(),
        }
    }
}

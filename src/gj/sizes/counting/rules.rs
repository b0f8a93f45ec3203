//! The rules that count values. docs/internals/all-sizes.md says why each is sound.

use super::{Count, Counting, Fact};
use crate::gj::sizes::graph::{Node, NodeId, ONE, Op, closure};
use crate::gj::sizes::measures::Quantity;
use crate::gj::sizes::size::Size;
use serde::Serialize;

/// With more generators than 2 to this power, other rules do better.
const MAX_GENERATOR_BITS: f64 = 40.0;
const MAX_MONOMIAL_SOURCES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    // These count values.
    Boolean,
    Pass,
    Stop,
    Scalar,
    Cells,
    WholeCopies,
    Made,
    // These count entries.
    Range,
    Copies,
    MadeEntries,
    Entrywise,
    Lattice,
    Monomials,
    // This counts operands.
    Cut,
}

impl Counting<'_> {
    /// The rules that apply and are worth trying. The first of equals wins.
    pub(super) fn rules_for(&self, count: Count, id: NodeId) -> Vec<Rule> {
        let (node, flows) = (&self.measures.graph[id], self.measures.flows);
        let (is_copy, is_whole_copy) = (node.entry_sources().is_some(), node.whole_sources().is_some());
        let is_made =
            !is_whole_copy && !matches!(node.op, Op::Test { .. } | Op::Pass(_) | Op::Stop(_) | Op::Took(_));
        let is_sum = !flows.is_integer(id) && flows.summands(node).is_some();
        let is_entrywise = matches!(
            node.op,
            Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate | Op::Exp | Op::Log | Op::Root
        );
        let rules: &[(Rule, bool)] = match (count, &node.op) {
            (Count::Operands, _) => &[(Rule::Cut, true)],
            (Count::Values, _) if flows.is_boolean(id) => &[(Rule::Boolean, true)],
            (Count::Values, Op::Pass(_)) => &[(Rule::Pass, true)],
            (Count::Values, Op::Stop(_)) => &[(Rule::Stop, true)],
            (Count::Values, _) => &[
                (Rule::Scalar, flows.is_scalar(id)),
                (Rule::WholeCopies, is_whole_copy),
                (Rule::Made, is_made),
                (Rule::Cells, !flows.is_scalar(id) && (is_copy || is_sum || flows.is_integer(id))),
            ],
            (Count::Entries, _) => &[
                (Rule::Range, flows.is_integer(id)),
                (Rule::Copies, is_copy),
                (Rule::MadeEntries, is_made && !is_copy),
                (Rule::Entrywise, is_entrywise && !flows.is_scalar(id)),
                (Rule::Lattice, is_sum),
                (Rule::Monomials, is_whole_copy),
            ],
        };
        rules.iter().filter(|(_, applies)| *applies).map(|&(rule, _)| rule).collect()
    }

    /// The bound that the rule of `fact` gives. Its premises are noted in it.
    pub(super) fn apply(&mut self, fact: &mut Fact) -> Size {
        let (id, measures, one) = (fact.node, self.measures, Size::of(1));
        let node = &measures.graph[id];
        match (fact.rule, &node.op) {
            (Rule::Boolean, _) => Size::of(2),
            (Rule::Pass, &Op::Pass(repeat)) => measures.passes(repeat),
            (Rule::Stop, &Op::Stop(repeat)) => measures.passes(repeat).plus(&one),
            (Rule::Pass | Rule::Stop, _) => Size::UNBOUNDED,
            (Rule::Scalar, _) => self.premise(fact, Count::Entries, id),
            (Rule::Cells, _) => {
                let shapes =
                    [Quantity::Rows, Quantity::Cols].map(|axis| measures.of(id, axis).plus(&one).bracketed());
                self.premise(fact, Count::Entries, id)
                    .bracketed()
                    .power(&measures.cells(id))
                    .times(&Size::product(shapes))
            }
            (Rule::WholeCopies, _) => self.copies(fact, Count::Values, Node::whole_sources),
            (Rule::Made, _) => self.premise(fact, Count::Operands, id),
            (Rule::Range, _) => {
                Size::sum([measures.of(id, Quantity::Above), measures.of(id, Quantity::Below), one])
            }
            (Rule::Copies, _) => self.copies(fact, Count::Entries, Node::entry_sources),
            (Rule::MadeEntries, _) => {
                self.premise(fact, Count::Operands, id).bracketed().times(&measures.cells(id))
            }
            (Rule::Entrywise, _) => Size::product(
                node.operands.iter().map(|&operand| self.premise(fact, Count::Entries, operand).bracketed()),
            ),
            (Rule::Lattice, _) => self.lattice(fact).unwrap_or(Size::UNBOUNDED),
            (Rule::Monomials, _) => self.monomials(fact).unwrap_or(Size::UNBOUNDED),
            (Rule::Cut, _) => self.cheapest_cut(fact).unwrap_or(Size::UNBOUNDED),
        }
    }

    /// The sum of the counts of the nodes that it may be a copy of.
    fn copies(&mut self, fact: &mut Fact, count: Count, sources: fn(&Node) -> Option<&[NodeId]>) -> Size {
        let (graph, start) = (self.measures.graph, self.start);
        let sources = |id: NodeId| sources(&graph[id]).filter(|_| id >= start);
        let reached = closure([fact.node], |id| sources(id).unwrap_or_default().iter().copied());
        self.measures.work.spend(reached.len());
        Size::sum(
            reached.into_iter().filter(|&id| sources(id).is_none()).map(|id| self.premise(fact, count, id)),
        )
    }

    /// Where following `parts` ends. `None` if it enters a loop before this round, of whose other passes the
    /// facts say nothing.
    fn generators<'g>(
        &self,
        from: NodeId,
        parts: impl Fn(NodeId) -> Option<&'g [NodeId]>,
    ) -> Option<Vec<NodeId>> {
        let mut reached = closure([from], |id| parts(id).unwrap_or_default().iter().copied());
        self.measures.work.spend(reached.len());
        if reached.iter().any(|&id| self.is_known(id) && self.measures.graph[id].home.is_some()) {
            return None;
        }
        reached.retain(|&id| parts(id).is_none());
        Some(reached)
    }

    fn lattice(&mut self, fact: &mut Fact) -> Option<Size> {
        let (graph, flows) = (self.measures.graph, self.measures.flows);
        let length = Some(self.measures.of(fact.node, Quantity::Summands)).filter(Size::is_bounded)?;
        let ends =
            self.generators(fact.node, |id| flows.summands(&graph[id]).filter(|_| !flows.is_integer(id)))?;
        let (integers, others): (Vec<_>, Vec<_>) = ends.into_iter().partition(|&id| flows.is_integer(id));
        self.words(fact, &length, &others, usize::from(!integers.is_empty()))
    }

    fn monomials(&mut self, fact: &mut Fact) -> Option<Size> {
        let graph = self.measures.graph;
        let mut ends = self.generators(fact.node, |id| graph[id].factors())?;
        ends.retain(|&id| id != ONE);
        let length =
            (ends.len() <= MAX_MONOMIAL_SOURCES).then(|| self.measures.of(fact.node, Quantity::Factors));
        self.words(fact, &length.filter(Size::is_bounded)?, &ends, 0)
    }

    /// (2 `length` + 1)^g, where g is the number of entries of `sources`, and `more`.
    fn words(&mut self, fact: &mut Fact, length: &Size, sources: &[NodeId], more: usize) -> Option<Size> {
        let generators =
            Size::sum(sources.iter().map(|&id| self.premise(fact, Count::Entries, id))).plus(&Size::of(more));
        let choices = length.plus(length).plus(&Size::of(1)).bracketed();
        (generators.rough_bits(self.probe) < MAX_GENERATOR_BITS).then(|| choices.power(&generators))
    }
}

//! Sends states down both sides of a test, but for the sides that their facts rule out.

use super::{Explorer, Frame};
use crate::gj::analysis::facts::Signs;
use crate::gj::analysis::merge::State;
use crate::gj::analysis::paths::{Edge, Path, PathStep};
use crate::gj::analysis::sets::Scalar;
use crate::gj::analysis::symbolic::Symbolic;
use crate::gj::graph::{NodeId, Op};
use crate::gj::interp::{Operands, Step};
use crate::gj::lang::Comparison;
use crate::gj::lang::program::Condition;

/// The states in which a condition is false, and those in which it is true.
pub type Outcomes = [Vec<State>; 2];

impl<'p> Explorer<'p> {
    pub(super) fn branch(
        &mut self,
        condition: &'p Condition,
        mut states: Vec<State>,
        frame: &mut Frame<'p>,
    ) -> Step<Outcomes> {
        let mut outcomes = Outcomes::default();
        match condition {
            Condition::Not(inner) => {
                outcomes = self.branch(inner, states, frame)?;
                outcomes.reverse();
            }
            Condition::All(parts) | Condition::Any(parts) => {
                let decisive = usize::from(matches!(condition, Condition::Any(_)));
                for part in parts {
                    let mut sides = self.branch(part, states, frame)?;
                    outcomes[decisive].append(&mut sides[decisive]);
                    states = std::mem::take(&mut sides[1 - decisive]);
                }
                outcomes[1 - decisive] = states;
            }
            Condition::Test(test) => {
                let states = self.block(&test.setup, states, frame)?;
                for (state, operands) in
                    self.in_each(states, |evaluator, locals| evaluator.operands(test, locals))?
                {
                    match operands {
                        Operands::Settled(truth) => outcomes[usize::from(truth)].push(state),
                        Operands::Compare(left, comparison, right) => {
                            self.compare(state, left, comparison, right, &mut outcomes)
                                .map_err(|fault| fault.at(test.span))?;
                        }
                    }
                }
            }
        }
        Ok(outcomes)
    }

    pub(super) fn compare(
        &mut self,
        state: State,
        left: Scalar,
        comparison: Comparison,
        right: Scalar,
        outcomes: &mut Outcomes,
    ) -> Step<()> {
        let (symbolic, site) = (&mut self.evaluator.arithmetic, self.evaluator.site);
        if let (Some(a), Some(b)) = (symbolic.as_constant(left), symbolic.as_constant(right)) {
            outcomes[usize::from(comparison.holds(a.cmp(b)))].push(state);
            return Ok(());
        }
        let difference = symbolic.combine(Op::Compare, left, right)?;
        symbolic.count(difference, site, true);
        let State { locals, path } = state;
        let (from, counted, line) = (path.edge, !site.assuming, site.line as u32);
        let edge = self.step(PathStep::Test { from, difference, comparison, counted, line })?;

        let Symbolic { graph, sets, budget, .. } = &mut self.evaluator.arithmetic;
        let members = sets.members(&difference);
        budget
            .spend((path.facts.len() / 32 + locals.len() / 4 + members.map_or(0, <[_]>::len) / 8) as u64)?;
        for outcome in [false, true] {
            let giving = |node: NodeId| Signs::giving(outcome, comparison, node, graph);
            let allows =
                |&node: &NodeId| !path.facts.signs(graph.product_of(node)).and(giving(node)).is_empty();
            let facts = match difference {
                Scalar::Node(node) => path.facts.given(graph.product_of(node), giving(node)),
                // It is not known which member was tested, so nothing is learned.
                Scalar::Set(_) => {
                    members.is_none_or(|members| members.iter().any(allows)).then(|| path.facts.clone())
                }
            };
            let (edge, length) = (Edge { outcome: outcome.into(), ..edge }, path.length + u64::from(counted));
            let state =
                facts.map(|facts| State { locals: locals.clone(), path: Path { edge, facts, length } });
            outcomes[usize::from(outcome)].extend(state);
        }
        Ok(())
    }
}

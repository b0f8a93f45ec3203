//! Sends states down both sides of a test, but for the sides that their facts rule out.

use super::{Explorer, Frame};
use crate::gj::analysis::facts::Signs;
use crate::gj::analysis::merge::State;
use crate::gj::analysis::paths::{Edge, Path, PathStep};
use crate::gj::analysis::sets::{Scalar, Setback};
use crate::gj::analysis::symbolic::Symbolic;
use crate::gj::graph::{NodeId, Op, Reads};
use crate::gj::interp::{Operands, Step};
use crate::gj::lang::Comparison;
use crate::gj::lang::program::{Condition, Test};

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
            Condition::Test(test) => outcomes = self.test(test, states, frame)?,
        }
        Ok(outcomes)
    }

    fn test(&mut self, test: &'p Test, states: Vec<State>, frame: &mut Frame<'p>) -> Step<Outcomes> {
        let (states, splits) = (self.block(&test.setup, states, frame)?, self.tactics.splits_at_tests);
        let evaluated =
            self.in_each(states, |evaluator, locals| match evaluator.operands(test, locals)? {
                Operands::Compare(left, comparison, right) if splits => {
                    let symbolic = &mut evaluator.arithmetic;
                    Ok(Operands::Compare(
                        symbolic.each_member(left)?,
                        comparison,
                        symbolic.each_member(right)?,
                    ))
                }
                operands => Ok(operands),
            })?;
        // An outcome that a state already holds was decided by the tests on its path.
        let (mut outcomes, mut decided_by) = (Outcomes::default(), Reads::default());
        for (state, operands) in evaluated {
            match self.settled(operands) {
                Operands::Settled(truth) => {
                    decided_by |= state.path.tested;
                    outcomes[usize::from(truth)].push(state);
                }
                Operands::Compare(left, comparison, right) => {
                    self.compare(state, left, comparison, right, &mut outcomes)
                        .map_err(|fault| fault.at(test.span))?;
                }
            }
        }
        if outcomes.iter().all(|side| !side.is_empty()) {
            self.control |= decided_by;
        }
        Ok(outcomes)
    }

    fn settled(&self, operands: Operands<Scalar>) -> Operands<Scalar> {
        let Operands::Compare(left, comparison, right) = operands else { return operands };
        let symbolic = &self.evaluator.arithmetic;
        match symbolic.as_constant(left).zip(symbolic.as_constant(right)) {
            Some((a, b)) => Operands::Settled(comparison.holds(a.cmp(b))),
            None => operands,
        }
    }

    /// Notes a test of `difference`, and returns what decides its outcome.
    fn note_test(&mut self, difference: Scalar, path: &Path) -> Step<Reads> {
        let Symbolic { graph, sets, .. } = &mut self.evaluator.arithmetic;
        let reads = sets.reads(&difference, graph);
        if self.has_tested_counter && reads.parameters {
            return Err(sets.give_up(Setback::CounterMatters));
        }
        self.has_tested_counter |= sets.is_counter(difference);
        if self.evaluator.site.assuming {
            self.assumed.push(difference);
        }
        Ok(if matches!(difference, Scalar::Set(_)) { reads | path.tested } else { reads })
    }

    /// The two sides are not both constants.
    pub(super) fn compare(
        &mut self,
        state: State,
        left: Scalar,
        comparison: Comparison,
        right: Scalar,
        outcomes: &mut Outcomes,
    ) -> Step<()> {
        let (symbolic, site) = (&mut self.evaluator.arithmetic, self.evaluator.site);
        let difference = symbolic.combine(Op::Compare, left, right)?;
        symbolic.count(difference, site, true);
        let is_step = !(site.assuming || (symbolic.is_known(left) && symbolic.is_known(right)));
        let State { locals, path } = state;
        let reads = self.note_test(difference, &path)?;
        self.control |= reads;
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
            let (edge, length) = (Edge { outcome: outcome.into(), ..edge }, path.length + u64::from(is_step));
            let onward = facts.map(|facts| Path { edge, facts, length, tested: path.tested | reads });
            let state = onward.map(|path| State { locals: locals.clone(), path });
            outcomes[usize::from(outcome)].extend(state);
        }
        Ok(())
    }
}

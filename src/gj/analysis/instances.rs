//! Bounds the predicates of the worst single instance, on which a test of inputs alone has one outcome.
//!
//! Instances are split into cases by the outcomes of such tests, the worst case first. Every instance is
//! in some case, so the largest count is a bound however early the splitting stops.

use super::calls::Tariff;
use super::cuts::Asked;
use super::facts::{Facts, Signs};
use super::paths::PathStep;
use super::sets::{Scalar, Sets};
use crate::gj::bounds::Cuts;
use crate::gj::graph::{Graph, NodeId};
use crate::gj::lang::Comparison;
use std::collections::BinaryHeap;

/// Steps and predicates visited, over all cases.
const MOST_WORK: usize = 20_000_000;

#[derive(Clone, Debug, Default)]
pub struct Cases {
    /// The first case is every instance. One that is split names the test, and the case in which that is
    /// false; the case in which it is true comes right after that one.
    pub splits: Vec<Option<(u32, usize)>>,
    pub predicates: usize,
    pub polynomials: usize,
    /// They serve each case.
    pub cuts: Cuts,
    /// Those of all instances together.
    pub all_cuts: Cuts,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Count {
    polynomials: usize,
    predicates: usize,
    case: usize,
    /// The first test of inputs whose outcome this case leaves open.
    open_test: Option<u32>,
}

struct Walker<'w> {
    paths: &'w [PathStep],
    graph: &'w Graph,
    sets: &'w Sets,
    tariff: Option<&'w Tariff>,
    /// For each step, its ways out that lead to a predicate, as the outcome and the next step.
    onward: Vec<Vec<(u32, u32)>>,
    /// The last case, counted from 1, that reached each step.
    reached_in: Vec<usize>,
    /// The cuts of each case so far.
    cuts: Vec<Cuts>,
    work: usize,
}

/// Every predicate, with what all its tests ask.
pub fn all_asked(paths: &[PathStep], graph: &Graph, sets: &Sets) -> Asked {
    Walker::new(paths, graph, sets).walk(0, &Facts::default()).0
}

/// `tariff` gives the cuts where some predicate is not rational in the parameters.
pub fn worst_instance(paths: &[PathStep], graph: &Graph, sets: &Sets, tariff: Option<&Tariff>) -> Cases {
    let mut walker = Walker { tariff, ..Walker::new(paths, graph, sets) };
    let (mut cases, mut facts) = (Cases { splits: vec![None], ..Cases::default() }, vec![Facts::default()]);
    let whole = walker.count(0, &facts[0]);
    cases.all_cuts = walker.cuts[0].clone();
    let mut pending = BinaryHeap::from([whole]);
    while let Some(count) = pending.pop() {
        let cuts = cases.cuts.covering(&std::mem::take(&mut walker.cuts[count.case]));
        let matters = count.polynomials > cases.polynomials
            || count.predicates > cases.predicates
            || cuts != cases.cuts;
        let test = count.open_test.filter(|_| matters && walker.work < MOST_WORK);
        let sides = test.and_then(|test| Some((test, walker.sides(test, &facts[count.case])?)));
        let Some((test, [Some(failing), Some(passing)])) = sides else {
            cases.polynomials = cases.polynomials.max(count.polynomials);
            cases.predicates = cases.predicates.max(count.predicates);
            cases.cuts = cuts;
            continue;
        };
        cases.splits[count.case] = Some((test, facts.len()));
        for side in [failing, passing] {
            pending.push(walker.count(facts.len(), &side));
            facts.push(side);
            cases.splits.push(None);
        }
    }
    if (cases.polynomials, cases.predicates) == (whole.polynomials, whole.predicates)
        && cases.cuts == cases.all_cuts
    {
        cases.splits = vec![None];
    }
    cases
}

impl<'w> Walker<'w> {
    fn new(paths: &'w [PathStep], graph: &'w Graph, sets: &'w Sets) -> Self {
        let (onward, reached_in) = (vec![Vec::new(); paths.len()], vec![0; paths.len()]);
        let mut walker =
            Self { paths, graph, sets, tariff: None, onward, reached_in, cuts: Vec::new(), work: 0 };
        for (index, step) in paths.iter().enumerate().rev() {
            if !walker.onward[index].is_empty() || walker.predicates_at(index).next().is_some() {
                step.sources()
                    .iter()
                    .for_each(|edge| walker.onward[edge.step as usize].push((edge.outcome, index as u32)));
            }
        }
        walker
    }

    fn predicates_at(&self, step: usize) -> impl Iterator<Item = &'w NodeId> + use<'w> {
        let members = match &self.paths[step] {
            PathStep::Test { difference, counted: true, .. } => self.sets.members(difference),
            _ => None,
        };
        let graph = self.graph;
        members
            .into_iter()
            .flatten()
            .filter(move |&&node| graph.may_depend_on_parameters(graph.product_of(node)))
    }

    fn test_of_inputs(&self, step: u32) -> Option<(NodeId, Comparison)> {
        let PathStep::Test { difference: Scalar::Node(node), comparison, .. } = self.paths[step as usize]
        else {
            return None;
        };
        (!self.graph.may_depend_on_parameters(self.graph.product_of(node))).then_some((node, comparison))
    }

    /// For a test of inputs, the facts on each side of it that is possible.
    fn sides(&self, step: u32, facts: &Facts) -> Option<[Option<Facts>; 2]> {
        let (node, comparison) = self.test_of_inputs(step)?;
        Some([false, true].map(|outcome| {
            facts.given(self.graph.product_of(node), Signs::giving(outcome, comparison, node, self.graph))
        }))
    }

    fn count(&mut self, case: usize, facts: &Facts) -> Count {
        let (predicates, open_test) = self.walk(case, facts);
        self.cuts.push(match self.tariff {
            Some(tariff) => tariff.cuts(&predicates, &mut self.work),
            None => predicates.iter().map(|(&predicate, asked)| asked.cuts(predicate, self.graph)).collect(),
        });
        let polynomials = predicates.keys().map(|&predicate| self.graph.polynomials(predicate)).sum();
        Count { polynomials, predicates: predicates.len(), case, open_test }
    }

    /// The predicates that a case may reach, and the first test of inputs that it leaves open.
    fn walk(&mut self, case: usize, facts: &Facts) -> (Asked, Option<u32>) {
        let (mut pending, mut open_test) = (vec![0u32], None::<u32>);
        let mut predicates = Asked::default();
        self.work += 50 + facts.len();
        while let Some(step) = pending.pop() {
            let index = step as usize;
            if std::mem::replace(&mut self.reached_in[index], case + 1) == case + 1 {
                continue;
            }
            if let PathStep::Test { comparison, .. } = self.paths[index] {
                for &node in self.predicates_at(index) {
                    predicates
                        .entry(self.graph.product_of(node))
                        .or_default()
                        .ask(comparison, node, self.graph);
                    self.work += 1;
                }
            }
            self.work += 4;
            let possible = self.test_of_inputs(step).map(|(node, comparison)| {
                let known = facts.signs(self.graph.product_of(node));
                [false, true].map(|outcome| {
                    !known.and(Signs::giving(outcome, comparison, node, self.graph)).is_empty()
                })
            });
            if possible == Some([true, true]) && open_test.is_none_or(|first| step < first) {
                open_test = Some(step);
            }
            let onward = self.onward[index]
                .iter()
                .filter(|(outcome, _)| possible.is_none_or(|possible| possible[*outcome as usize]));
            pending.extend(onward.map(|(_, next)| next));
        }
        (predicates, open_test)
    }
}

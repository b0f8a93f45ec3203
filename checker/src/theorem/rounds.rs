//! Splits runs into rounds, measures each, and bounds the dimension.
//!
//! A round is one visit to a stretch of the inlined text, from one start to the next. Rounds are numbered by their
//! stretch and by the passes of the loops around its start, and one that a run skips is empty. So round j has the
//! same measures on every instance, and a test before a round's start was made, if at all, in an earlier round.

use super::allowance::Allowance;
use super::counting::{Counts, Fact};
use super::functions::{Calls, Formula, TestCuts, chain_bits};
use super::graph::{Id, LoopId, Op, ZERO};
use super::measures::Measures;
use super::names::Names;
use super::size::Size;
use crate::Checked;
use serde::Deserialize;
use std::collections::{BTreeMap, HashSet};

/// At least 8e.
const WARREN_FACTOR: u8 = 22;

#[derive(Deserialize)]
pub struct WrittenRound {
    start: String,
    facts: Vec<Fact>,
}

/// What holds of each visit to one stretch.
pub struct Round {
    pub visits: Size,
    pub predicate_degree: Size,
    pub predicates: Size,
    /// Questions "h ≥ 0" or "h > 0", about polynomials h in the parameters, that decide all its tests.
    cuts: Size,
    cut_degree: Size,
    calls: Calls,
}

pub struct Splitting<'g> {
    pub measures: &'g Measures<'g>,
    pub names: &'g Names<'g>,
    pub tests: &'g BTreeMap<Id, TestCuts>,
}

impl Splitting<'_> {
    pub fn whole_run(&self, facts: &[Fact]) -> Checked<Round> {
        self.round(ZERO, self.tests.keys().copied().collect(), facts)
    }

    /// Rule: a round starts at the program's beginning, at a test, or just before a loop. If it starts inside a
    /// loop, that loop is *split*. The loops around a round's start must be just the split loops around each of its
    /// tests: then a visit lies within one pass of each, and holds every other loop whole.
    pub fn rounds(&self, written: &[WrittenRound]) -> Checked<Vec<Round>> {
        let graph = self.measures.graph;
        let starts: Vec<Id> =
            written.iter().map(|round| self.names.node(&round.start)).collect::<Checked<_>>()?;
        let may_start =
            |&start: &Id| start == ZERO || matches!(graph[start].op, Op::Test { .. } | Op::Pass(_));
        require!(starts.iter().all(may_start), "a round starts at neither a test nor a loop");
        require!(starts.is_sorted_by(|a, b| a < b), "the rounds are not in the order of the text");
        let is_covered = self.tests.keys().all(|test| starts.first().is_some_and(|first| first <= test));
        require!(is_covered, "a test comes before the first round");
        let split: HashSet<LoopId> = starts.iter().flat_map(|&start| graph.nest(graph[start].site)).collect();
        let rounds = starts.iter().zip(written).enumerate().map(|(position, (&start, round))| {
            let is_before_next = |test: &Id| starts.get(position + 1).is_none_or(|next| test < next);
            let tests: Vec<Id> =
                self.tests.range(start..).map(|(&test, _)| test).take_while(is_before_next).collect();
            for &test in &tests {
                let split_around =
                    graph.nest(graph[test].site).into_iter().filter(|repeat| split.contains(repeat));
                let is_alike = split_around.eq(graph.nest(graph[start].site));
                require!(is_alike, "the test on line {} is not in the loops of its round", graph[test].line);
            }
            self.round(start, tests, &round.facts)
        });
        rounds.collect()
    }

    /// Rule: a round's cuts hold the guards of all the calls under its tests, those of earlier rounds included.
    fn round(&self, start: Id, tests: Vec<Id>, facts: &[Fact]) -> Checked<Round> {
        let (graph, counts) = (self.measures.graph, Counts::check(self.measures, self.names, start, facts)?);
        let mut round = Round {
            visits: self.measures.allowance.product(
                graph.nest(graph[start].site).into_iter().map(|repeat| self.measures.passes(repeat)),
            ),
            predicate_degree: Size::zero(),
            predicates: Size::zero(),
            cuts: Size::zero(),
            cut_degree: Size::zero(),
            calls: Calls::none(),
        };
        for test in tests {
            let (each, predicates) = (&self.tests[&test], counts.predicates(test)?);
            let paid = |size: Size| self.measures.allowance.paid(size);
            round.predicate_degree = paid(round.predicate_degree.join(each.degree.clone()));
            round.cut_degree = paid(round.cut_degree.join(each.cut_degree.clone()));
            round.cuts = paid(round.cuts + predicates.clone() * each.cuts.clone().bracketed());
            round.calls = round.calls.join(each.calls.clone());
            self.measures.allowance.pay_for_symbols(round.calls.total().symbols());
            round.predicates = round.predicates + predicates;
        }
        Ok(round)
    }
}

/// Rule: the pseudo-dimension is at most 2 n Σ R_j ⌊log₂(22 d_j c_j R)⌋, for n parameters, stretches of R_j visits
/// with c_j cuts of degree d_j, and R = Σ R_j.
///
/// Take s ≥ n instances, and group the parameters by the outcomes of the rounds so far. Within a group, the next
/// round asks among s c_j fixed cuts. Moving each cut's threshold a little loses no pattern and leaves no tie, so by
/// Warren's theorem they split the group at most (4e d_j c_j s / n)^n ways. To shatter the instances, the product of
/// these over all rounds must reach 2^s. With s = n R y, that says y ≤ A + log₂ y, where A > 2 is the mean of
/// log₂(4e d_j c_j R) over the rounds. As log₂ y ≤ y / 2 from 4 on, y ≤ 2 A. And log₂ x ≤ ⌊log₂ 2x⌋.
///
/// Formula B is at most that count, with a cut's zeros as its degree. Formula C is at most the count for degree 1,
/// times a K_j that is free of s. That raises the bound by 2 Σ R_j log₂ K_j.
pub fn dimension(formula: Formula, parameters: &Size, rounds: &[Round], allowance: &Allowance) -> Size {
    let with_tests = || rounds.iter().filter(|round| !round.cuts.is_zero());
    let all_visits = allowance.sum(with_tests().map(|round| round.visits.clone())).bracketed();
    let bits = with_tests().map(|Round { visits, cuts, cut_degree, .. }| {
        let degree = if formula == Formula::Chain { Size::one() } else { cut_degree.clone().bracketed() };
        let inside = Size::number(WARREN_FACTOR) * degree * cuts.clone().bracketed() * all_visits.clone();
        visits.clone().bracketed() * inside.log2()
    });
    let chains = with_tests().filter(|_| formula == Formula::Chain);
    let more = chains.map(|round| {
        round.visits.clone().bracketed() * chain_bits(parameters, &round.cut_degree, &round.calls)
    });
    Size::number(2u8) * parameters.clone().bracketed() * allowance.sum(bits).bracketed() + allowance.sum(more)
}

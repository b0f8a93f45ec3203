//! Merges states where paths join, and pools their values when there are too many.

use super::explore::{Pooling, Tactics};
use super::paths::{Path, Paths};
use super::sets::{Dependence, Scalar};
use super::symbolic::Symbolic;
use crate::gj::graph::IndexMap;
use crate::gj::interp::{Fault, Step, Value};
use crate::gj::lang::Span;
use rustc_hash::FxHashMap;

/// Where states were pooled once, their relations are lost already, and they are pooled again past this.
const FEW_STATES: usize = 16;
/// Pooling known integers can make up indices that no path has, so it waits for this many times the cap.
const PATIENCE_WITH_INTEGERS: usize = 10;
/// [`Pooling::Patient`] keeps this many times the cap apart.
const PATIENCE: usize = 50;
/// [`Pooling::Wary`] gives up at an operation with more combinations than this.
const MANY_COMBINATIONS: usize = 50_000;
/// A loop's counters are pooled once they keep this many states apart.
const MANY_COUNTS: usize = 32;

pub type Locals = Vec<Value<Scalar>>;

/// The paths that have reached one place with equal values.
#[derive(Clone, Debug)]
pub struct State {
    pub locals: Locals,
    pub path: Path,
}

/// The entries that pooling turns into sets. Each level takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    FreeOfParameters,
    Symbolic,
    Integers,
}

/// The entries that one pooling turns into sets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loose {
    UpTo(Level),
    /// Scalar variables that are a known number on each path.
    Counters,
}

pub struct Merger {
    tactics: Tactics,
    /// For each position in the program, the highest level that it has needed.
    levels: FxHashMap<usize, Level>,
    /// For the end of each loop's round, the most states that pass without a look for counters.
    counts_allowed: FxHashMap<usize, usize>,
    /// Where values that matter were first pooled, for messages.
    pub first_pooled: Option<Span>,
    pub pooled_integers: bool,
    pub pooled_counters: bool,
}

impl Merger {
    pub fn new(tactics: Tactics) -> Self {
        let (levels, counts_allowed, first_pooled, pooled_integers, pooled_counters) = Default::default();
        Self { tactics, levels, counts_allowed, first_pooled, pooled_integers, pooled_counters }
    }

    /// At the end of a round. A counter that n tests feed would keep n states apart, and take n² steps.
    pub fn pool_counters(
        &mut self,
        states: Vec<State>,
        position: usize,
        symbolic: &mut Symbolic,
        paths: &mut Paths,
    ) -> Step<Vec<State>> {
        let before = states.len();
        if !self.tactics.pools_counters
            || before <= *self.counts_allowed.get(&position).unwrap_or(&MANY_COUNTS)
        {
            return Ok(states);
        }
        let states = pool(states, Loose::Counters, symbolic, paths)?;
        let helped = states.len() < before;
        self.pooled_counters |= helped;
        self.counts_allowed.insert(position, if helped { states.len() } else { 2 * before });
        Ok(states)
    }

    /// `last_use` and `position` say which slots are dead; `span` is the user's statement.
    pub fn merge(
        &mut self,
        mut states: Vec<State>,
        (last_use, position): (&[usize], usize),
        span: Span,
        symbolic: &mut Symbolic,
        paths: &mut Paths,
    ) -> Step<Vec<State>> {
        if states.len() < 2 {
            return Ok(states);
        }
        for state in &mut states {
            let dead = state.locals.iter_mut().zip(last_use).filter(|(_, last)| **last <= position);
            dead.for_each(|(value, _)| *value = Value::Unset);
        }
        states = merge_equal(states, symbolic, paths)?;
        let cap = symbolic.budget.limits.states;
        let (levels, patience): (&[Level], _) = match self.tactics.pooling {
            Pooling::Patient => (&[Level::FreeOfParameters], PATIENCE),
            _ => (&[Level::FreeOfParameters, Level::Symbolic, Level::Integers], PATIENCE_WITH_INTEGERS),
        };
        for &level in levels {
            if states.len() > self.most_states(position, level, cap) {
                let before = states.len();
                states = pool(states, Loose::UpTo(level), symbolic, paths)?;
                self.levels
                    .entry(position)
                    .and_modify(|needed| *needed = level.max(*needed))
                    .or_insert(level);
                if level > Level::FreeOfParameters && states.len() < before {
                    self.first_pooled.get_or_insert(span);
                    self.pooled_integers |= level == Level::Integers;
                    symbolic.sets.most_combinations =
                        (self.tactics.pooling == Pooling::Wary).then_some(MANY_COMBINATIONS);
                }
            }
        }
        let most = cap.max(FEW_STATES).saturating_mul(patience);
        if states.len() > most {
            self.first_pooled.get_or_insert(span);
            return Err(Fault::limit(
                "the number of states with different shapes or booleans",
                most,
                crate::refusal::setting("max_states"),
            ));
        }
        Ok(states)
    }

    /// Past this many, states are pooled at `level`.
    fn most_states(&self, position: usize, level: Level, cap: usize) -> usize {
        match self.levels.get(&position) {
            Some(&needed) if needed >= level => cap.min(FEW_STATES),
            _ if level == Level::Integers => cap.saturating_mul(PATIENCE_WITH_INTEGERS),
            _ => cap,
        }
    }
}

fn merge_equal(states: Vec<State>, symbolic: &mut Symbolic, paths: &mut Paths) -> Step<Vec<State>> {
    let mut groups: IndexMap<Locals, Vec<Path>> =
        IndexMap::with_capacity_and_hasher(states.len(), <_>::default());
    for State { locals, path } in states {
        let unhashed = |value: &Value<Scalar>| match value {
            Value::Matrix(matrix) if !matrix.is_hashed() => matrix.entries().len(),
            _ => 0,
        };
        symbolic.budget.spend(4 + (locals.len() + locals.iter().map(unhashed).sum::<usize>()) as u64 / 8)?;
        groups.entry(locals).or_default().push(path);
    }
    Ok(groups
        .into_iter()
        .filter_map(|(locals, group)| Some(State { locals, path: paths.join(group)? }))
        .collect())
}

fn pool(states: Vec<State>, what: Loose, symbolic: &mut Symbolic, paths: &mut Paths) -> Step<Vec<State>> {
    let outline = |value: &Value<Scalar>| match value {
        Value::Unset => (0u8, 0, 0),
        Value::Boolean(truth) => (1, usize::from(*truth), 0),
        Value::Scalar(_) => (2, 0, 0),
        Value::Matrix(matrix) => (3, matrix.rows(), matrix.cols()),
    };
    let mut pooled = Vec::new();
    for alike in grouped(states, |state| state.locals.iter().map(outline).collect::<Vec<_>>()) {
        let (mut loose, mut kept) = (Vec::new(), Vec::new());
        for (slot, first) in alike[0].locals.iter().enumerate() {
            if alike.iter().all(|state| state.locals[slot] == *first) {
                continue;
            }
            symbolic.budget.spend((alike.len() * first.entries().len()) as u64 / 2)?;
            for (at, entry) in first.entries().iter().enumerate() {
                let entries = || alike.iter().map(|state| state.locals[slot].entries()[at]);
                if entries().any(|other| other != *entry) {
                    let is_loose = match what {
                        Loose::UpTo(level) => level_of(entries(), symbolic) <= level,
                        Loose::Counters => {
                            matches!(first, Value::Scalar(_))
                                && entries().all(|entry| symbolic.is_known(entry))
                        }
                    };
                    if is_loose { &mut loose } else { &mut kept }.push((slot, at));
                }
            }
        }
        let entry = |state: &State, (slot, at): (usize, usize)| state.locals[slot].entries()[at];
        for group in grouped(alike, |state| kept.iter().map(|&place| entry(state, place)).collect::<Vec<_>>())
        {
            let Some(path) = paths.join(group.iter().map(|state| state.path.clone()).collect()) else {
                continue;
            };
            let (mut locals, Symbolic { sets, graph, budget, .. }) =
                (group[0].locals.clone(), &mut *symbolic);
            for &(slot, at) in loose.iter().filter(|_| group.len() > 1) {
                let options = group.iter().map(|state| entry(state, (slot, at))).collect();
                let choice = sets.choice(path.edge.step, options, what == Loose::Counters, graph, budget)?;
                locals[slot].set_entry(at, choice);
            }
            pooled.push(State { locals, path });
        }
    }
    Ok(pooled)
}

/// The first level that pools an entry with these values.
fn level_of(values: impl Iterator<Item = Scalar>, symbolic: &Symbolic) -> Level {
    let mut level = Level::Integers;
    for value in values.filter(|&value| symbolic.as_constant(value).is_none()) {
        if symbolic.sets.dependence(value, &symbolic.graph) == Dependence::Parameters {
            return Level::Symbolic;
        }
        level = Level::FreeOfParameters;
    }
    level
}

/// The items with equal keys together, in order of first appearance. No group is empty.
pub fn grouped<T, K: std::hash::Hash + Eq>(
    items: Vec<T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Vec<T>> {
    let mut groups: IndexMap<K, Vec<T>> = IndexMap::default();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups.into_values()
}

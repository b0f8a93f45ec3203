//! Merges states where paths join, and pools their values when there are too many.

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

#[derive(Default)]
pub struct Merger {
    /// For each position in the program, the highest level that it has needed.
    levels: FxHashMap<usize, Level>,
    /// Where values that matter were first pooled, for messages.
    pub first_pooled: Option<Span>,
    pub pooled_integers: bool,
}

impl Merger {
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
        for level in [Level::FreeOfParameters, Level::Symbolic, Level::Integers] {
            let most = match self.levels.get(&position) {
                Some(&needed) if needed >= level => cap.min(FEW_STATES),
                _ if level == Level::Integers => cap.saturating_mul(PATIENCE_WITH_INTEGERS),
                _ => cap,
            };
            if states.len() > most {
                let before = states.len();
                states = pool(states, level, symbolic, paths)?;
                self.levels
                    .entry(position)
                    .and_modify(|needed| *needed = level.max(*needed))
                    .or_insert(level);
                if level > Level::FreeOfParameters && states.len() < before {
                    self.first_pooled.get_or_insert(span);
                    self.pooled_integers |= level == Level::Integers;
                }
            }
        }
        let most = cap.max(FEW_STATES).saturating_mul(PATIENCE_WITH_INTEGERS);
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

fn pool(states: Vec<State>, level: Level, symbolic: &mut Symbolic, paths: &mut Paths) -> Step<Vec<State>> {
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
                    let needed = level_of(entries(), symbolic);
                    if needed <= level { &mut loose } else { &mut kept }.push((slot, at));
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
                locals[slot].set_entry(at, sets.choice(path.edge.step, options, graph, budget)?);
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

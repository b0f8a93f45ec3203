//! What inductions on the passes of a loop share: groups of carried values, and nested hypotheses.

use super::graph::closure;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;
use std::rc::Rc;

/// The most rounds of guessing at a steady bound.
const MAX_GUESSES: usize = 4;

/// Carried values of one loop that depend on each other.
pub struct Group<K> {
    /// In ascending order.
    pub members: Vec<K>,
    /// All that lies on a cycle through them, and so changes with a hypothesis on them.
    cycle: FxHashSet<K>,
}

impl<K: Copy + Ord + Hash> Group<K> {
    /// `needs` gives what a bound is worked out from, as far as it belongs to the loop.
    pub fn around(member: K, mut needs: impl FnMut(K) -> Vec<K>, is_carried: impl Fn(K) -> bool) -> Self {
        let mut users: FxHashMap<K, Vec<K>> = FxHashMap::default();
        closure([member], |user| {
            let needed = needs(user);
            needed.iter().for_each(|&need| users.entry(need).or_default().push(user));
            needed
        });
        let cycle = closure([member], |need| users.remove(&need).unwrap_or_default());
        let mut members: Vec<K> = cycle.iter().copied().filter(|&key| is_carried(key)).collect();
        members.sort();
        Self { members, cycle: cycle.into_iter().collect() }
    }

    pub fn holds(&self, key: K) -> bool {
        self.cycle.contains(&key)
    }

    pub fn guesses(&self) -> usize {
        (self.members.len() + 2).min(MAX_GUESSES)
    }
}

/// A hypothesis, with those that it was made under.
#[derive(Clone, Copy, PartialEq)]
pub struct Scope(usize);

impl Scope {
    /// No hypothesis: what is found here holds outright.
    pub const OUTRIGHT: Self = Self(0);
}

struct Hypothesis<K, V> {
    under: Option<(Scope, Rc<Group<K>>)>,
    depth: usize,
    bounds: FxHashMap<K, V>,
}

/// The bounds found so far, under each open hypothesis.
pub struct Hypotheses<K, V>(Vec<Hypothesis<K, V>>);

impl<K: Copy + Ord + Hash, V: Clone> Hypotheses<K, V> {
    pub fn new() -> Self {
        Self(vec![Hypothesis { under: None, depth: 0, bounds: FxHashMap::default() }])
    }

    /// The innermost scope whose hypothesis can change the bound on `key`.
    pub fn scope_of(&self, key: K, mut scope: Scope) -> Scope {
        while let Some((outer, group)) = &self.0[scope.0].under
            && !group.cycle.contains(&key)
        {
            scope = *outer;
        }
        scope
    }

    pub fn depth(&self, scope: Scope) -> usize {
        self.0[scope.0].depth
    }

    pub fn get(&self, key: K, scope: Scope) -> Option<V> {
        self.0[scope.0].bounds.get(&key).cloned()
    }

    pub fn set(&mut self, keys: &[K], bounds: Vec<V>, scope: Scope) {
        self.0[scope.0].bounds.extend(keys.iter().copied().zip(bounds));
    }

    /// Supposes `bounds` of the members, until [`Self::withdraw`].
    pub fn suppose(&mut self, group: &Rc<Group<K>>, bounds: &[V], under: Scope) -> Scope {
        let bounds = group.members.iter().copied().zip(bounds.iter().cloned()).collect();
        self.0.push(Hypothesis { under: Some((under, group.clone())), depth: self.depth(under) + 1, bounds });
        Scope(self.0.len() - 1)
    }

    pub fn withdraw(&mut self) {
        self.0.pop();
    }
}

//! Bookkeeping for inductions on the passes of a loop.
//!
//! To show that bounds on some carried values hold on every pass, they are supposed at the top of one pass, and
//! the bounds on the next values are worked out under that hypothesis. What is found under a hypothesis is
//! forgotten with it.

use super::graph::reachable;
use super::size::Size;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// Carried values of one loop whose bounds rest on each other, and so are shown together.
pub struct Group<Key> {
    pub members: Vec<Key>,
    /// All that both rests on a member and is rested on by one.
    cycle: HashSet<Key>,
}

impl<Key: Copy + Ord + Hash> Group<Key> {
    /// `rests_on` stays inside the loop.
    pub fn of(member: Key, rests_on: impl Fn(Key) -> Vec<Key>, is_carried: impl Fn(Key) -> bool) -> Self {
        let mut users: HashMap<Key, Vec<Key>> = HashMap::new();
        reachable([member], |&user| {
            let grounds = rests_on(user);
            grounds.iter().for_each(|&ground| users.entry(ground).or_default().push(user));
            grounds
        });
        let cycle: HashSet<Key> =
            reachable([member], |key| users.remove(key).unwrap_or_default()).into_iter().collect();
        let mut members: Vec<Key> = cycle.iter().copied().filter(|&key| is_carried(key)).collect();
        members.sort();
        Self { members, cycle }
    }

    pub fn has_on_cycle(&self, key: Key) -> bool {
        self.cycle.contains(&key)
    }

    /// How often a steady bound is widened before it is given up.
    pub fn widenings(&self) -> usize {
        (self.members.len() + 2).min(4)
    }
}

/// The bounds that hold under one hypothesis and those around it, or outright.
pub struct Context<'outer, Key, Bound> {
    hypothesis: Option<(&'outer Group<Key>, &'outer dyn Known<Key, Bound>)>,
    found: RefCell<HashMap<Key, Bound>>,
}

/// A [`Context`], however long it lives.
pub trait Known<Key, Bound> {
    /// The innermost context whose hypothesis the bound on `key` may rest on.
    fn proper_to(&self, key: &Key) -> &dyn Known<Key, Bound>;
    fn get(&self, key: &Key) -> Option<Bound>;
    fn record(&self, keys: &[Key], bounds: Vec<Bound>);
    /// The number of hypotheses in force.
    fn depth(&self) -> usize;
}

impl<'outer, Key: Copy + Eq + Hash, Bound: Clone> Context<'outer, Key, Bound> {
    pub fn outright() -> Self {
        Self { hypothesis: None, found: RefCell::default() }
    }

    pub fn supposing(
        group: &'outer Group<Key>,
        bounds: Vec<Bound>,
        outer: &'outer dyn Known<Key, Bound>,
    ) -> Self {
        let found = RefCell::new(group.members.iter().copied().zip(bounds).collect());
        Self { hypothesis: Some((group, outer)), found }
    }
}

impl<Key: Copy + Eq + Hash, Bound: Clone> Known<Key, Bound> for Context<'_, Key, Bound> {
    fn proper_to(&self, key: &Key) -> &dyn Known<Key, Bound> {
        match self.hypothesis {
            Some((group, outer)) if !group.cycle.contains(key) => outer.proper_to(key),
            _ => self,
        }
    }

    fn get(&self, key: &Key) -> Option<Bound> {
        self.found.borrow().get(key).cloned()
    }

    fn record(&self, keys: &[Key], bounds: Vec<Bound>) {
        self.found.borrow_mut().extend(keys.iter().copied().zip(bounds));
    }

    fn depth(&self) -> usize {
        self.hypothesis.map_or(0, |(_, outer)| outer.depth() + 1)
    }
}

/// Rule: if X is `start` on pass 0, and a pass takes X to at most a X + c, then up to pass T it is at most
/// a^T (start + T c). If a is 0 it is at most `start` or c.
pub fn after_passes(start: Size, (a, c): (Size, Size), passes: Size) -> Size {
    if a.is_zero() { start.join(c) } else { a.power(&passes) * (start + passes * c) }
}

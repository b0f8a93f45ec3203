//! Sizes that bound a node on every pass of every run: its range, its shape, and how it is built up.

mod rules;
mod tables;

use super::functions::Call;
use super::graph::{Flows, Graph, LoopId, NodeId, Op};
use super::induction::{Group, Hypotheses, Scope};
use super::size::{Letter, Size};
use super::work::Work;
use rules::Rules;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// The steps that one rule is charged.
pub const RULE_STEPS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Quantity {
    /// No entry is greater.
    Above,
    /// No entry is less than its negative.
    Below,
    Rows,
    Cols,
    /// Each entry is a sum of at most this many generators, with signs.
    Summands,
    /// Each entry is a product of at most this many generators and their reciprocals.
    Factors,
    /// The degree of each entry by itself, sharing no denominator.
    Degree,
    /// The calls of this kind on learned values that each entry is made from, as often as they are used.
    Calls(Call),
}

type Key = (NodeId, Quantity);

pub struct Measures<'a> {
    pub graph: &'a Graph,
    pub flows: &'a Flows,
    pub work: &'a Work,
    bounds: RefCell<Hypotheses<Key, Size>>,
    groups: RefCell<FxHashMap<Key, Rc<Group<Key>>>>,
    tables: RefCell<FxHashMap<NodeId, Option<Vec<NodeId>>>>,
}

/// The X of pass T, if X starts at `start` and each pass takes it to at most a X + c.
pub fn grown(start: &Size, slope: &Size, rise: &Size, passes: &Size) -> Size {
    if slope.is_zero() {
        start.join(rise)
    } else {
        slope.power(passes).times(&start.plus(&passes.times(rise)))
    }
}

impl<'a> Measures<'a> {
    pub fn new(graph: &'a Graph, flows: &'a Flows, work: &'a Work) -> Self {
        Self {
            graph,
            flows,
            work,
            bounds: RefCell::new(Hypotheses::new()),
            groups: RefCell::default(),
            tables: RefCell::default(),
        }
    }

    pub fn of(&self, node: NodeId, quantity: Quantity) -> Size {
        self.bound((node, quantity), Scope::OUTRIGHT)
    }

    pub fn cells(&self, node: NodeId) -> Size {
        self.of(node, Quantity::Rows).times(&self.of(node, Quantity::Cols))
    }

    pub fn passes(&self, id: LoopId) -> Size {
        self.rules(&|key| self.bound(key, Scope::OUTRIGHT)).passes(id)
    }

    /// How many terms are added up in each entry.
    pub fn terms(&self, node: NodeId) -> Size {
        self.rules(&|key| self.bound(key, Scope::OUTRIGHT)).terms(node)
    }

    fn rules<'r>(&'r self, lookup: &'r dyn Fn(Key) -> Size) -> Rules<'r> {
        Rules { graph: self.graph, flows: self.flows, lookup }
    }

    fn bound(&self, key: Key, scope: Scope) -> Size {
        let scope = self.bounds.borrow().scope_of(key, scope);
        if let Some(bound) = self.bounds.borrow().get(key, scope) {
            return bound;
        }
        self.work.deeper(RULE_STEPS, || {
            let (keys, bounds) = match self.graph[key.0].op {
                Op::Carried(id) if self.outside_of_table(key).is_none() => {
                    let group = self.group(key, id);
                    (group.members.clone(), self.solve(&group, id, scope))
                }
                _ => (vec![key], vec![self.by_rule(key, &|key| self.bound(key, scope))]),
            };
            self.bounds.borrow_mut().set(&keys, bounds, scope);
        });
        self.bounds.borrow().get(key, scope).unwrap_or(Size::UNBOUNDED)
    }

    /// Whether its summands have been bounded as those of a graded table.
    pub fn is_graded(&self, node: NodeId) -> bool {
        self.tables.borrow().get(&node).is_some_and(Option::is_some)
    }

    /// The summands of a graded table need no induction here.
    fn outside_of_table(&self, (node, quantity): Key) -> Option<Vec<NodeId>> {
        if quantity != Quantity::Summands || !matches!(self.graph[node].op, Op::Carried(_)) {
            return None;
        }
        let find = || tables::graded(node, self.graph, self.flows, self.work);
        self.tables.borrow_mut().entry(node).or_insert_with(find).clone()
    }

    fn by_rule(&self, key: Key, lookup: &dyn Fn(Key) -> Size) -> Size {
        let Some(outside) = self.outside_of_table(key) else { return self.rules(lookup).apply(key) };
        let grades = lookup((key.0, Quantity::Rows)).plus(&lookup((key.0, Quantity::Cols)));
        let entering = Size::sum(outside.into_iter().map(|node| lookup((node, Quantity::Summands))));
        entering.times(&grades.bracketed().power(&Size::of(2)))
    }

    /// The bounds that the one on `key` is worked out from. No rule's look-ups depend on their answers.
    pub fn needs(&self, key @ (node, quantity): Key) -> Vec<Key> {
        self.work.spend(RULE_STEPS);
        let needed = RefCell::new(Vec::new());
        let note = |key: Key| {
            needed.borrow_mut().push(key);
            Size::UNBOUNDED
        };
        if let Op::Carried(id) = self.graph[node].op
            && self.outside_of_table(key).is_none()
        {
            needed.borrow_mut().extend(self.graph[node].operands.iter().map(|&operand| (operand, quantity)));
            self.rules(&note).passes(id);
        } else {
            self.by_rule(key, &note);
        }
        needed.into_inner()
    }

    fn group(&self, member: Key, id: LoopId) -> Rc<Group<Key>> {
        let inside = |key: Key| {
            let mut needs = self.needs(key);
            needs.retain(|&(node, _)| self.graph.is_within(self.graph[node].home, id));
            needs
        };
        let find =
            || Rc::new(Group::around(member, inside, |(node, _)| self.graph[node].op == Op::Carried(id)));
        self.groups.borrow_mut().entry(member).or_insert_with(find).clone()
    }

    /// The bounds on the members' first values for `operand` 0, and on their next values for 1.
    fn operand_bounds(&self, group: &Group<Key>, operand: usize, scope: Scope) -> Vec<Size> {
        let bound =
            |&(node, quantity): &Key| self.bound((self.graph[node].operands[operand], quantity), scope);
        group.members.iter().map(bound).collect()
    }

    fn after_one_pass(&self, group: &Rc<Group<Key>>, bounds: &[Size], scope: Scope) -> Vec<Size> {
        let supposing = self.bounds.borrow_mut().suppose(group, bounds, scope);
        let next = self.operand_bounds(group, 1, supposing);
        self.bounds.borrow_mut().withdraw();
        next
    }

    /// A steady bound if one is found, and else one that grows by steps. Both are inductions on the pass.
    fn solve(&self, group: &Rc<Group<Key>>, id: LoopId, scope: Scope) -> Vec<Size> {
        let firsts = self.operand_bounds(group, 0, scope);
        let mut guess = firsts.clone();
        for _ in 0..group.guesses() {
            let next = self.after_one_pass(group, &guess, scope);
            let widened: Vec<Size> = guess.iter().zip(&next).map(|(old, new)| old.join(new)).collect();
            if widened == guess {
                return guess;
            }
            guess = widened;
        }
        // Keeping the first bound out of X stops nested loops from looking geometric.
        let (one, unknown) = (Size::of(1), Letter::Unknown(self.bounds.borrow().depth(scope)));
        let base = Size::join_all(firsts).less(&one);
        let supposed = vec![base.plus(&unknown.clone().into()); group.members.len()];
        let next = Size::join_all(self.after_one_pass(group, &supposed, scope)).less(&base);
        let passes = self.rules(&|key| self.bound(key, scope)).passes(id);
        let last = next.linear_in(&unknown).map_or(Size::UNBOUNDED, |(a, c)| grown(&one, &a, &c, &passes));
        vec![base.plus(&last); group.members.len()]
    }
}

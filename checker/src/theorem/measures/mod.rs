//! Sizes that bound a node each time that a run computes it.

mod building;
mod ranges;
mod tables;

use super::allowance::Allowance;
use super::functions::Call;
use super::graph::{Graph, Id, LoopId, Op};
use super::induction::{Context, Group, Known, after_passes};
use super::size::{Letter, Size};
use super::sorts::Sorts;
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Measure {
    /// Every entry is at most this.
    Above,
    /// Every entry is at least minus this.
    Below,
    Rows,
    Cols,
    /// Every entry is a sum of at most this many generators, with signs. The generators are 1, and the entries of
    /// the nodes that are not integers and have no [`Sorts::summands`].
    Summands,
    /// Every entry is a product of at most this many generators and their reciprocals. The generators are the
    /// entries of the nodes that have no [`Op::factors`].
    Factors,
    /// Every entry is a quotient of two polynomials in the parameters, of at most this degree.
    Degree,
    /// Every entry is made with at most this many calls of this kind on learned values.
    Calls(Call),
}

type Key = (Id, Measure);
type InForce<'c> = &'c dyn Known<Key, Size>;

pub struct Measures<'g> {
    pub graph: &'g Graph,
    pub sorts: &'g Sorts,
    pub allowance: &'g Allowance<'g>,
    outright: Context<'static, Key, Size>,
    tables: RefCell<HashMap<Id, Option<Vec<Id>>>>,
}

/// The rules for one node. They learn the bounds on other nodes from `ask`, and which ones they ask for does
/// not depend on the answers.
struct Rules<'r> {
    graph: &'r Graph,
    sorts: &'r Sorts,
    allowance: &'r Allowance<'r>,
    ask: &'r dyn Fn(Key) -> Size,
}

impl Rules<'_> {
    fn apply(&self, (id, measure): Key) -> Size {
        match measure {
            Measure::Above | Measure::Below => self.range(id, measure),
            Measure::Rows => self.rows(id),
            Measure::Cols => self.cols(id),
            Measure::Summands => self.summands(id),
            Measure::Factors => self.factors(id),
            Measure::Degree => self.degree(id),
            Measure::Calls(kind) => self.calls(id, kind),
        }
    }

    fn of(&self, id: Id, measure: Measure) -> Size {
        (self.ask)((id, measure))
    }

    fn greatest(&self, ids: &[Id], measure: Measure) -> Size {
        self.allowance.greatest(ids.iter().map(|&id| self.of(id, measure)))
    }

    fn total(&self, ids: &[Id], measure: Measure) -> Size {
        self.allowance.sum(ids.iter().map(|&id| self.of(id, measure)))
    }

    fn cells(&self, id: Id) -> Size {
        self.of(id, Measure::Rows) * self.of(id, Measure::Cols)
    }
}

impl<'g> Measures<'g> {
    pub fn new(graph: &'g Graph, sorts: &'g Sorts, allowance: &'g Allowance<'g>) -> Self {
        Self { graph, sorts, allowance, outright: Context::outright(), tables: RefCell::default() }
    }

    pub fn of(&self, id: Id, measure: Measure) -> Size {
        self.bound((id, measure), &self.outright)
    }

    pub fn cells(&self, id: Id) -> Size {
        self.of(id, Measure::Rows) * self.of(id, Measure::Cols)
    }

    /// At least the number of passes that the loop makes, each time that it is run.
    pub fn passes(&self, repeat: LoopId) -> Size {
        self.asking(&|key| self.bound(key, &self.outright)).passes(repeat)
    }

    /// How many terms each entry of the node adds up.
    pub fn terms(&self, id: Id) -> Size {
        self.asking(&|key| self.bound(key, &self.outright)).terms(id)
    }

    fn asking<'r>(&'r self, ask: &'r dyn Fn(Key) -> Size) -> Rules<'r> {
        Rules { graph: self.graph, sorts: self.sorts, allowance: self.allowance, ask }
    }

    fn bound(&self, key: Key, context: InForce) -> Size {
        let context = context.proper_to(&key);
        if context.get(&key).is_none() {
            self.allowance.apply(|| {
                let (keys, bounds) = match self.graph[key.0].op {
                    Op::Carried { of: repeat, .. } if self.outside_of_table(key).is_none() => {
                        let group = self.group(key, repeat);
                        (group.members.clone(), self.by_induction(&group, repeat, context))
                    }
                    _ => (vec![key], vec![self.by_rule(key, &|key| self.bound(key, context))]),
                };
                self.allowance.keep(bounds.iter().map(Size::symbols).sum());
                context.record(&keys, bounds);
            });
        }
        self.allowance.paid(context.get(&key).unwrap_or(Size::Unbounded))
    }

    /// The summands of a graded table need no induction here.
    fn outside_of_table(&self, (id, measure): Key) -> Option<Vec<Id>> {
        if measure != Measure::Summands || !matches!(self.graph[id].op, Op::Carried { .. }) {
            return None;
        }
        self.tables.borrow_mut().entry(id).or_insert_with(|| self.graded_table(id)).clone()
    }

    fn by_rule(&self, key: Key, ask: &dyn Fn(Key) -> Size) -> Size {
        let rules = self.asking(ask);
        let Some(outside) = self.outside_of_table(key) else { return rules.apply(key) };
        let grades = rules.of(key.0, Measure::Rows) + rules.of(key.0, Measure::Cols);
        rules.total(&outside, Measure::Summands) * grades.bracketed().power(&Size::number(2u8))
    }

    /// What the rules ask for in order to bound `key`.
    fn rests_on(&self, key @ (id, measure): Key) -> Vec<Key> {
        let asked = RefCell::new(Vec::new());
        let note = |key: Key| {
            asked.borrow_mut().push(key);
            Size::Unbounded
        };
        self.allowance.apply(|| {
            if let Op::Carried { of: repeat, first, next } = self.graph[id].op
                && self.outside_of_table(key).is_none()
            {
                asked.borrow_mut().extend([(first, measure), (next, measure)]);
                self.asking(&note).passes(repeat);
            } else {
                self.by_rule(key, &note);
            }
        });
        self.allowance.pay(asked.borrow().len());
        asked.into_inner()
    }

    fn group(&self, member: Key, repeat: LoopId) -> Group<Key> {
        let inside = |key: Key| {
            self.rests_on(key).into_iter().filter(|&(id, _)| self.graph.belongs_to(id, repeat)).collect()
        };
        Group::of(
            member,
            inside,
            |(id, _)| matches!(self.graph[id].op, Op::Carried { of, .. } if of == repeat),
        )
    }

    /// The bounds on the members of a group, on every pass and after the last.
    fn by_induction(&self, group: &Group<Key>, repeat: LoopId, context: InForce) -> Vec<Size> {
        let operands = |position: usize, context: InForce| -> Vec<Size> {
            let bound =
                |&(id, measure): &Key| self.bound((self.graph[id].op.operands()[position], measure), context);
            group.members.iter().map(bound).collect()
        };
        let after_a_pass = |supposed: Vec<Size>| operands(1, &Context::supposing(group, supposed, context));
        let firsts = operands(0, context);

        // Rule (steady): bounds that hold at first, and that a pass keeps, hold always.
        let mut steady = firsts.clone();
        for _ in 0..group.widenings() {
            let nexts = after_a_pass(steady.clone());
            if nexts.iter().zip(&steady).all(|(next, bound)| next.is_at_most(bound)) {
                return steady;
            }
            steady = steady.into_iter().zip(nexts).map(|(bound, next)| bound.join(next)).collect();
        }

        // Rule (step): all members are at most base + X, with X = 1 at first. If a pass takes that to
        // base + a X + c for every X ≥ 1, then X grows as `after_passes` says.
        let (base, unknown) =
            (self.allowance.greatest(firsts).less(&Size::one()), Letter::Unknown(context.depth()));
        let supposed = vec![base.clone() + Size::letter(unknown.clone()); group.members.len()];
        let next = self.allowance.greatest(after_a_pass(supposed)).less(&base);
        let passes = self.asking(&|key| self.bound(key, context)).passes(repeat);
        let last =
            next.linear_in(&unknown).map_or(Size::Unbounded, |line| after_passes(Size::one(), line, passes));
        vec![base + last; group.members.len()]
    }
}

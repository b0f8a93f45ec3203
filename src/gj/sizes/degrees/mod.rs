//! Bounds on the degree of each test, by denominators. No numerator is tracked.

mod cancellation;
mod denominator;

use super::graph::{LoopId, Node, NodeId, Op};
use super::induction::{Group, Hypotheses, Scope};
use super::measures::{Measures, Quantity, RULE_STEPS, grown};
use super::size::{Letter, Size};
use super::theorem::Lemma;
use crate::numeric::Natural;
use cancellation::Recurrence;
use denominator::{Atom, Denominator, Origin};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;

/// The most guesses at a weight that every pass keeps.
const WEIGHT_GUESSES: usize = 3;

/// The ways to bound a degree. Each is sound, and none is always the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// A `choose` has a denominator of both its sides.
    BothSides,
    /// What the sides of a `choose` do not share becomes one atom.
    OneSide,
    /// Each entry is bounded alone.
    EachEntry,
}

pub struct Degrees<'a> {
    measures: &'a Measures<'a>,
    both_sides: Denominators<'a>,
    one_side: Denominators<'a>,
    divided: Vec<bool>,
}

impl<'a> Degrees<'a> {
    pub fn new(measures: &'a Measures<'a>) -> Self {
        let is_learned = |node: &Node, at: usize| measures.flows.is_learned(node.operands[at]);
        let divided = measures.graph.spread(Node::inflows, |node| match node.op {
            Op::Divide => is_learned(node, 1),
            Op::Inverse => is_learned(node, 0),
            Op::Power | Op::Powers => {
                is_learned(node, 0) && !measures.of(node.operands[1], Quantity::Below).is_zero()
            }
            _ => false,
        });
        let denominators = |variant: Variant| Denominators {
            measures,
            variant,
            found: RefCell::new(Hypotheses::new()),
            groups: RefCell::default(),
        };
        Self {
            measures,
            both_sides: denominators(Variant::BothSides),
            one_side: denominators(Variant::OneSide),
            divided,
        }
    }

    /// The degree of a value's entries, or of the difference of several values.
    pub fn of(&self, nodes: &[NodeId], variant: Variant) -> Size {
        let denominators = match variant {
            Variant::BothSides => &self.both_sides,
            Variant::OneSide => &self.one_side,
            Variant::EachEntry => {
                return Size::sum(nodes.iter().map(|&node| self.measures.of(node, Quantity::Degree)));
            }
        };
        Denominator::join_all(&denominators.each(nodes, Scope::OUTRIGHT)).weight()
    }

    /// The recurrence that this carried value names, if it names one.
    pub fn lemma(&self, node: NodeId) -> Option<Lemma> {
        let group =
            self.both_sides.groups.borrow().values().find(|group| group.members.contains(&node)).cloned()?;
        let recurrence = Recurrence::of(&group.members, self.measures.graph, self.measures.flows)?;
        (recurrence.name == node).then_some(recurrence.lemma)
    }

    /// Whether a parameter may stand in a denominator of one of these values.
    pub fn divides(&self, nodes: &[NodeId]) -> bool {
        nodes.iter().any(|node| self.divided[node.0])
    }
}

struct Denominators<'a> {
    measures: &'a Measures<'a>,
    variant: Variant,
    found: RefCell<Hypotheses<NodeId, Denominator>>,
    groups: RefCell<FxHashMap<NodeId, Rc<Group<NodeId>>>>,
}

impl Denominators<'_> {
    fn each(&self, nodes: &[NodeId], scope: Scope) -> Vec<Denominator> {
        nodes.iter().map(|&node| self.of(node, scope)).collect()
    }

    fn of(&self, node: NodeId, scope: Scope) -> Denominator {
        if !self.measures.flows.is_learned(node) {
            return Denominator::default();
        }
        let scope = self.found.borrow().scope_of(node, scope);
        if let Some(denominator) = self.found.borrow().get(node, scope) {
            return denominator;
        }
        self.measures.work.deeper(RULE_STEPS, || {
            let (nodes, denominators) = match self.measures.graph[node].op {
                Op::Carried(id) => {
                    let induction = Induction { denominators: self, group: self.group(node, id), id, scope };
                    (induction.group.members.clone(), induction.solve())
                }
                _ => (vec![node], vec![self.rule(node, scope)]),
            };
            self.found.borrow_mut().set(&nodes, denominators, scope);
        });
        self.found
            .borrow()
            .get(node, scope)
            .unwrap_or_else(|| Denominator::atom(Origin::One, Size::UNBOUNDED, None))
    }

    fn rule(&self, node: NodeId, scope: Scope) -> Denominator {
        let (graph, measures) = (self.measures.graph, self.measures);
        let (x, d) = (&graph[node].operands, self.each(graph[node].inflows(), scope));
        let divisor =
            |at: usize| Denominator::atom(Origin::Divisor(x[at]), d[at].weight(), graph[x[at]].home);
        match graph[node].op {
            Op::Parameter | Op::Exp | Op::Log => Denominator::atom(Origin::One, Size::of(1), None),
            Op::Root => match graph.number(x[1]).and_then(|k| Natural::try_from(k).ok()) {
                Some(k) if k > 0 => d[0].root(&k),
                _ => d[0].clone(),
            },
            Op::Powers => {
                let weight = d[0].weight().times(&measures.cells(x[0]));
                let numerators = Denominator::atom(Origin::Divisor(x[0]), weight, graph[x[0]].home);
                let raised = d[0].power(&measures.of(x[1], Quantity::Above));
                raised
                    .join(&numerators.power(&measures.of(x[1], Quantity::Below)))
                    .power(&measures.terms(node))
            }
            Op::Multiply | Op::MatrixProduct | Op::Dot => d[0].times(&d[1]),
            Op::Sumsq => d[0].times(&d[0]),
            Op::Det => d[0].power(&measures.of(x[0], Quantity::Rows)),
            Op::Inverse => {
                let weight = d[0].weight().times(&measures.of(x[0], Quantity::Rows));
                Denominator::atom(Origin::Determinant(x[0]), weight, graph[x[0]].home)
            }
            Op::Divide => d[0].beyond(&d[1]).times(&divisor(1)),
            Op::Power => {
                let raised = d[0].power(&measures.of(x[1], Quantity::Above));
                raised.join(&divisor(0).power(&measures.of(x[1], Quantity::Below)))
            }
            Op::Choose
                if self.variant == Variant::OneSide
                    && !d[0].beyond(&d[1]).is_empty()
                    && !d[1].beyond(&d[0]).is_empty() =>
            {
                let shared = d[0].shared_with(&d[1]);
                let weight = d[0].beyond(&shared).weight().join(&d[1].beyond(&shared).weight());
                shared.times(&Denominator::atom(Origin::Side(node), weight, graph[node].home))
            }
            _ => Denominator::join_all(&d),
        }
    }

    fn group(&self, member: NodeId, id: LoopId) -> Rc<Group<NodeId>> {
        let graph = self.measures.graph;
        let inside = |node: NodeId| {
            self.measures.work.spend(1);
            graph[node]
                .inflows()
                .iter()
                .copied()
                .filter(|&source| graph.is_within(graph[source].home, id))
                .collect()
        };
        let find = || Rc::new(Group::around(member, inside, |node| graph[node].op == Op::Carried(id)));
        self.groups.borrow_mut().entry(member).or_insert_with(find).clone()
    }
}

/// The search for the denominators of one group. Each rule is an induction on the pass.
struct Induction<'i> {
    denominators: &'i Denominators<'i>,
    group: Rc<Group<NodeId>>,
    id: LoopId,
    scope: Scope,
}

impl Induction<'_> {
    fn solve(&self) -> Vec<Denominator> {
        if let Some(common) = self.by_cancellation() {
            return vec![common; self.group.members.len()];
        }
        let firsts = self.operands(0, self.scope);
        let first = Denominator::join_all(&firsts);
        self.steady(firsts).unwrap_or_else(|| {
            let start = Size::of(1).join(&first.weight());
            let common = self.steady_weight(&start).or_else(|| self.step(&first));
            vec![common.unwrap_or_else(|| self.step_of_weight(&start)); self.group.members.len()]
        })
    }

    fn by_cancellation(&self) -> Option<Denominator> {
        let measures = self.denominators.measures;
        let recurrence = Recurrence::of(&self.group.members, measures.graph, measures.flows)?;
        let data =
            Size::sum(self.denominators.each(&recurrence.data, self.scope).iter().map(Denominator::weight));
        let weight = recurrence.weight(&data, &measures.passes(recurrence.repeat));
        Some(Denominator::atom(
            Origin::Passes(recurrence.name),
            weight,
            measures.graph[recurrence.repeat].parent,
        ))
    }

    fn operands(&self, at: usize, scope: Scope) -> Vec<Denominator> {
        let graph = self.denominators.measures.graph;
        self.group
            .members
            .iter()
            .map(|&member| self.denominators.of(graph[member].operands[at], scope))
            .collect()
    }

    fn after_one_pass(&self, supposed: &[Denominator]) -> Vec<Denominator> {
        let supposing = self.denominators.found.borrow_mut().suppose(&self.group, supposed, self.scope);
        let next = self.operands(1, supposing);
        self.denominators.found.borrow_mut().withdraw();
        next
    }

    fn common_after_one_pass(&self, supposed: Denominator) -> Denominator {
        Denominator::join_all(&self.after_one_pass(&vec![supposed; self.group.members.len()]))
    }

    fn is_local(&self, atom: &Atom) -> bool {
        self.denominators.measures.graph.is_within(atom.home, self.id)
    }

    fn origin(&self) -> Origin {
        Origin::Passes(self.group.members[0])
    }

    fn own_atom(&self, weight: Size) -> Denominator {
        Denominator::atom(self.origin(), weight, Some(self.id))
    }

    fn unknown(&self) -> Letter {
        Letter::Unknown(self.denominators.found.borrow().depth(self.scope))
    }

    /// The same denominators on every pass. An atom of the loop is another on each, so it may not appear.
    fn steady(&self, mut guess: Vec<Denominator>) -> Option<Vec<Denominator>> {
        for _ in 0..self.group.guesses() {
            let next = self.after_one_pass(&guess);
            if next.iter().any(|next| !next.part(|atom| self.is_local(atom)).is_empty()) {
                return None;
            }
            let widened: Vec<Denominator> = guess.iter().zip(&next).map(|(old, new)| old.join(new)).collect();
            if widened == guess {
                return Some(guess);
            }
            guess = widened;
        }
        None
    }

    /// A new denominator on each pass, but no heavier.
    fn steady_weight(&self, start: &Size) -> Option<Denominator> {
        let mut weight = start.clone();
        for _ in 0..WEIGHT_GUESSES {
            let widened = weight.join(&self.common_after_one_pass(self.own_atom(weight.clone())).weight());
            if widened == weight {
                return Some(self.own_atom(weight));
            }
            weight = widened;
        }
        None
    }

    /// If a pass takes first · X to first · X^a · C, then X divides the product of T a^T such C.
    fn step(&self, first: &Denominator) -> Option<Denominator> {
        let unknown = Atom { origin: self.origin(), weight: self.unknown().into(), home: None };
        let supposed = first.times(&Denominator::atom(unknown.origin, unknown.weight.clone(), None));
        let next = self.common_after_one_pass(supposed);
        let made = next.part(|atom| self.is_local(atom)).weight();
        if !made.is_bounded() || made.mentions(&self.unknown()) {
            return None;
        }
        let outer = next.part(|atom| !self.is_local(atom) && *atom != unknown).beyond(first);
        let passes = self.denominators.measures.passes(self.id);
        let repeats = passes.times(&next.exponent(&unknown).power(&passes));
        Some(first.times(&outer.power(&repeats)).times(&self.own_atom(made.times(&repeats))))
    }

    /// A new denominator on each pass, whose weight X becomes at most a X + c.
    fn step_of_weight(&self, start: &Size) -> Denominator {
        let next = self.common_after_one_pass(self.own_atom(self.unknown().into())).weight();
        let passes = self.denominators.measures.passes(self.id);
        self.own_atom(
            next.linear_in(&self.unknown()).map_or(Size::UNBOUNDED, |(a, c)| grown(start, &a, &c, &passes)),
        )
    }
}

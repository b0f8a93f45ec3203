//! Replaces the sides of a test by others that hold fewer calls, and whose comparison decides it.
//!
//! Each rewrite holds at every value of the parameters at which the run gets to the test. It may reverse the
//! comparison or fix its outcome, as free values say, and neither adds a cut.

use super::Question;
use super::calls::{cone, holding_calls};
use super::mirror::{Image, Mirror, reached};
use crate::gj::sizes::graph::{Flows, Graph, Node, NodeId, ONE, Op, ZERO, closure};
use crate::gj::sizes::work::{Work, too_large};
use crate::refusal::Result;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// A loop can wrap a value in any number of functions, so rewriting need not end by itself.
const MAX_REWRITES_OF_A_TEST: usize = 12;
const MAX_NODES: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rewrite {
    /// f(u) is compared with f(v) or with a free value, for an f that is strictly monotone or constant.
    Monotone,
    /// a ± b is compared with 0, and so a with ∓b.
    MovedTerm,
    /// A eᵘ is compared with B eᵛ, for free A and B, and so u + log |A| with v + log |B|.
    TwoTerms,
    /// Both sides are put in the exponent, which turns sums of logarithms into products.
    Products,
}

/// Each counted test's sides, after all the rewrites that apply.
pub fn questions(graph: &mut Graph, multiplies: bool, work: &Work) -> Result<BTreeMap<NodeId, Question>> {
    let flows = Flows::of(graph);
    let as_written = |test: NodeId| {
        let sides = [graph[test].operands[0], graph[test].operands[1]];
        (test, Question { sides, rewrites: Vec::new(), cone: Vec::new() })
    };
    let mut questions: BTreeMap<NodeId, Question> =
        graph.ids().filter(|&id| flows.is_counted(&graph[id])).map(as_written).collect();
    for made in 0..=MAX_REWRITES_OF_A_TEST {
        if questions.values().all(|question| question.rewrites.len() < made) {
            break;
        }
        let flows = Flows::of(graph);
        let (holds_call, may_be_negative) = (holding_calls(graph, &flows), may_be_negative(graph));
        let mut rewriting = Rewriting { graph, flows: &flows, may_be_negative: &may_be_negative, multiplies };
        for (&test, question) in questions.iter_mut().filter(|(_, question)| question.rewrites.len() == made)
        {
            if question.sides.iter().all(|side| !holds_call[side.0]) {
                continue;
            }
            let under = cone(rewriting.graph, &flows, question.sides);
            if rewriting.graph.size() > MAX_NODES || !work.spend(under.len()) {
                return work.check().and(Err(too_large()));
            }
            match (made < MAX_REWRITES_OF_A_TEST).then(|| rewriting.next(test, question.sides)).flatten() {
                Some((rewrite, sides)) => {
                    question.sides = sides;
                    question.rewrites.push(rewrite);
                }
                None => question.cone = under,
            }
        }
    }
    Ok(questions)
}

/// Sums, products, quotients, powers and copies of what is not negative are not negative.
fn may_be_negative(graph: &Graph) -> Vec<bool> {
    fn parts(node: &Node) -> &[NodeId] {
        match node.op {
            Op::Add | Op::Multiply | Op::Divide | Op::MatrixProduct | Op::Sum | Op::Dot => &node.operands,
            Op::Power => &node.operands[..1],
            _ => node.entry_sources().unwrap_or_default(),
        }
    }
    graph.spread(parts, |node| match &node.op {
        Op::Number(value) => *value < 0,
        Op::Letter(_) | Op::Zeros | Op::Ones | Op::Sumsq | Op::Exp | Op::Root => false,
        _ => parts(node).is_empty(),
    })
}

/// The nodes whose entries a copy holds. A store without places takes only its shape from its matrix.
fn held_entries(node: &Node) -> &[NodeId] {
    match (&node.op, &node.operands[..]) {
        (Op::Store, [_, value]) => std::slice::from_ref(value),
        _ => node.entry_sources().unwrap_or_default(),
    }
}

/// A function of one operand, entry by entry, that is strictly monotone or constant.
#[derive(PartialEq)]
struct Wrapper {
    op: Op,
    /// Which operand it is a function of.
    at: usize,
    other: Option<NodeId>,
}

struct Rewriting<'r> {
    graph: &'r mut Graph,
    flows: &'r Flows,
    may_be_negative: &'r [bool],
    multiplies: bool,
}

impl Rewriting<'_> {
    fn next(&mut self, test: NodeId, sides: [NodeId; 2]) -> Option<(Rewrite, [NodeId; 2])> {
        let by = |rewrite: Rewrite| move |sides: [NodeId; 2]| (rewrite, sides);
        self.monotone(sides)
            .map(by(Rewrite::Monotone))
            .or_else(|| self.two_terms(sides).map(by(Rewrite::TwoTerms)))
            .or_else(|| self.products(sides).map(by(Rewrite::Products)))
            .or_else(|| self.moved_term(test, sides).map(by(Rewrite::MovedTerm)))
    }

    fn learned(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        nodes.iter().copied().filter(|&id| self.flows.is_learned(id)).collect()
    }

    /// The images of `sides`, where `image` gives that of each learned one among `nodes`.
    fn mirrored(
        &mut self,
        sides: [NodeId; 2],
        nodes: &[NodeId],
        image: impl Fn(&mut Mirror, NodeId) -> Image,
    ) -> [NodeId; 2] {
        let learned = self.learned(nodes);
        let mut mirror = Mirror::of(self.graph, nodes);
        for id in learned {
            let image = image(&mut mirror, id);
            mirror.define(id, image);
        }
        sides.map(|side| mirror.image(side))
    }

    /// A learned divisor will do only if `may_share` says that it is on both sides.
    fn wrapper(&self, id: NodeId, may_share: bool) -> Option<Wrapper> {
        let Node { op, operands: x, .. } = &self.graph[id];
        let is_free = |at: usize| !self.flows.is_learned(x[at]);
        let at = match op {
            Op::Negate | Op::Exp | Op::Log | Op::Root => 0,
            Op::Add | Op::Subtract | Op::Multiply | Op::Divide if is_free(1) => 0,
            Op::Add | Op::Subtract | Op::Multiply if is_free(0) => 1,
            Op::Divide if is_free(0) && !self.may_be_negative[x[1].0] => 1,
            Op::Divide if may_share && !self.may_be_negative[x[1].0] => 0,
            Op::Power if !self.may_be_negative[x[0].0] => 0,
            _ => return None,
        };
        Some(Wrapper { op: op.clone(), at, other: x.get(1 - at).copied() })
    }

    /// Against a free value, each value that the other side may be a copy of loses its own wrapper. Two learned
    /// sides must have one wrapper throughout, which is the same function for every entry and on every pass.
    fn monotone(&mut self, sides: [NodeId; 2]) -> Option<[NodeId; 2]> {
        let graph = &*self.graph;
        let nodes = reached(sides, self.flows, |id| graph[id].entry_sources().unwrap_or_default());
        let entries = self.learned(&nodes).into_iter().flat_map(|id| held_entries(&graph[id]));
        let has_free_entry = entries.chain(&sides).any(|&id| !self.flows.is_learned(id));
        let is_steady = |other: NodeId| {
            let changes_it = |&id: &NodeId| matches!(graph[id].op, Op::Carried(repeat) if graph.is_within(graph[other].home, repeat));
            self.flows.is_scalar(other) && !nodes.iter().any(changes_it)
        };
        let originals = self.learned(&nodes).into_iter().filter(|&id| graph[id].entry_sources().is_none());
        let wrappers: BTreeMap<NodeId, Option<Wrapper>> =
            originals.map(|id| (id, self.wrapper(id, !has_free_entry))).collect();
        let first = wrappers.values().flatten().next()?;
        let is_uniform = wrappers.values().all(|wrapper| wrapper.as_ref() == Some(first))
            && first.other.is_none_or(is_steady);
        (is_uniform || self.learned(&sides).len() == 1).then(|| {
            self.mirrored(sides, &nodes, |mirror, id| match wrappers.get(&id) {
                None => mirror.copy(id),
                Some(None) => mirror.holding(id, id),
                Some(Some(wrapper)) => mirror.holding(id, mirror.graph[id].operands[wrapper.at]),
            })
        })
    }

    /// If both sides are products of exponentials and free values, their signs are free. The image of a value is
    /// the logarithm of its magnitude.
    fn two_terms(&mut self, sides: [NodeId; 2]) -> Option<[NodeId; 2]> {
        fn factors(node: &Node) -> Option<&[NodeId]> {
            match node.op {
                Op::Exp => Some(&[]),
                Op::Negate | Op::Root | Op::Power => Some(&node.operands[..1]),
                _ => node.factors(),
            }
        }
        let graph = &*self.graph;
        let nodes = reached(sides, self.flows, |id| factors(&graph[id]).unwrap_or_default());
        self.learned(&nodes).iter().all(|&id| factors(&graph[id]).is_some()).then(|| {
            self.mirrored(sides, &nodes, |mirror, id| {
                let first = mirror.graph[id].operands[0];
                match mirror.graph[id].op {
                    Op::Exp => mirror.holding(id, first),
                    Op::Negate => mirror.holding(id, mirror.image(first)),
                    Op::Multiply => mirror.with_op(id, Op::Add),
                    Op::Divide => mirror.with_op(id, Op::Subtract),
                    Op::Root | Op::Power => (Op::Multiply, vec![mirror.free_like(id), mirror.image(first)]),
                    _ => mirror.copy(id),
                }
            })
        })
    }

    /// The image of a value is its exponential. Whole combinations are followed as far as they hold logarithms.
    fn products(&mut self, sides: [NodeId; 2]) -> Option<[NodeId; 2]> {
        if !self.multiplies {
            return None;
        }
        let (graph, flows) = (&*self.graph, self.flows);
        let summands = |id: NodeId| flows.summands(&graph[id]).unwrap_or_default();
        let mut users: BTreeMap<NodeId, Vec<NodeId>> = BTreeMap::new();
        let combined = self.learned(&reached(sides, flows, summands));
        for &user in &combined {
            summands(user).iter().for_each(|&part| users.entry(part).or_default().push(user));
        }
        let logarithms = combined.iter().copied().filter(|&id| graph[id].op == Op::Log);
        let holds_logarithm =
            BTreeSet::from_iter(closure(logarithms, |id| users.remove(&id).unwrap_or_default()));
        let nodes =
            reached(sides, flows, |id| if holds_logarithm.contains(&id) { summands(id) } else { &[] });
        (!holds_logarithm.is_empty()).then(|| {
            self.mirrored(sides, &nodes, |mirror, id| match holds_logarithm.contains(&id) {
                true => product_for(mirror, flows, id),
                false => (Op::Exp, vec![id]),
            })
        })
    }

    fn moved_term(&mut self, test: NodeId, sides: [NodeId; 2]) -> Option<[NodeId; 2]> {
        // The 0 in the test of the loss stands for any threshold.
        let ([sum, ZERO] | [ZERO, sum], false) = (sides, test == self.graph.loss_test()) else { return None };
        match (&self.graph[sum].op, &self.graph[sum].operands[..]) {
            (Op::Subtract, &[a, b]) => Some([a, b]),
            (Op::Add, &[a, b]) => Some([a, self.graph.append_like(b, Op::Negate, &[b])]),
            _ => None,
        }
    }
}

/// The exponential of a logarithm, of a copy, or of a whole combination.
fn product_for(mirror: &mut Mirror, flows: &Flows, id: NodeId) -> Image {
    let Node { op, operands: x, .. } = mirror.graph[id].clone();
    let mut minus_one = || mirror.graph.append(id, Op::Number((-1).into()), &[]);
    match op {
        Op::Log => mirror.holding(id, x[0]),
        Op::Add => mirror.with_op(id, Op::Multiply),
        Op::Negate => {
            let exponent = minus_one();
            (Op::Powers, vec![mirror.image(x[0]), exponent, id])
        }
        Op::Subtract => {
            let exponent = minus_one();
            let reciprocal = mirror.graph.append_like(id, Op::Powers, &[mirror.image(x[1]), exponent, id]);
            (Op::Multiply, vec![mirror.image(x[0]), reciprocal])
        }
        Op::Sum | Op::Trace => (Op::Powers, vec![mirror.image(x[0]), ONE, id]),
        Op::Multiply | Op::MatrixProduct | Op::Dot => {
            let at = usize::from(!flows.is_integer(x[1]));
            (Op::Powers, vec![mirror.image(x[at]), x[1 - at], id])
        }
        _ => mirror.copy(id),
    }
}

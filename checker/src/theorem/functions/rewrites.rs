//! Replaces the sides of a test by two others. Wherever a run gets to the test, free values say whether its outcome is
//! fixed, is that of the new comparison, or is that of its reverse. So the new cuts decide it.

use super::calls::holding_calls;
use super::images::{Images, below, of_sides};
use super::pay;
use crate::language::Builtin;
use crate::language::syntax::Operator::{Add, Divide, MatrixProduct, Multiply, Power, Subtract};
use crate::theorem::graph::{Graph, Id, ONE, Op, ZERO, reachable};
use crate::theorem::sorts::{Sorts, spread};
use crate::{Checked, Meter};
use num_rational::BigRational;
use num_traits::{One, Signed};
use std::collections::{BTreeMap, HashMap, HashSet};

const MAX_REWRITES: usize = 12;

/// What decides a counted test.
pub struct Question {
    pub sides: [Id; 2],
    pub rewrites: usize,
    /// The learned nodes that flow into the sides, in ascending order. It is empty if none of them is a call.
    pub below: Vec<Id>,
}

/// While a call flows into a test, the first rewrite that applies is made.
pub fn questions(
    graph: &mut Graph,
    loss_test: Option<Id>,
    products: bool,
    meter: &Meter,
) -> Checked<BTreeMap<Id, Question>> {
    let sorts = Sorts::of(graph);
    let as_written = graph.ids().filter_map(|id| match graph[id].op {
        Op::Test { left, right, .. } if sorts.is_counted(&graph[id].op) => {
            Some((id, Question { sides: [left, right], rewrites: 0, below: vec![] }))
        }
        _ => None,
    });
    let mut questions: BTreeMap<Id, Question> = as_written.collect();
    for rewrites in 0..=MAX_REWRITES {
        if questions.values().all(|question| question.rewrites < rewrites) {
            break;
        }
        pay(graph.ids().len(), graph, meter)?;
        let sorts = Sorts::of(graph);
        let (holding_calls, maybe_negative) = (holding_calls(graph, &sorts), maybe_negative(graph));
        let is_due = |question: &Question| {
            question.rewrites == rewrites && question.sides.iter().any(|side| holding_calls.contains(side))
        };
        for (&test, question) in questions.iter_mut().filter(|(_, question)| is_due(question)) {
            let inflows = below(question.sides, &sorts, |id| Some(graph[id].op.inflows()));
            pay(inflows.len(), graph, meter)?;
            let mut rules =
                Rules { graph, sorts: &sorts, maybe_negative: &maybe_negative, sides: question.sides };
            match (rewrites < MAX_REWRITES).then(|| rules.first(products, Some(test) == loss_test)).flatten()
            {
                Some(sides) => (question.sides, question.rewrites) = (sides, rewrites + 1),
                None => question.below = inflows.into_iter().filter(|&id| sorts.is_learned(id)).collect(),
            }
        }
    }
    Ok(questions)
}

/// Rule: sizes, sums of squares, exponentials and roots are not negative. Nor are sums, products, quotients, powers
/// and copies of what is not.
fn maybe_negative(graph: &Graph) -> HashSet<Id> {
    fn made_of(op: &Op) -> Vec<Id> {
        match op {
            Op::Binary(Add | Multiply | Divide | MatrixProduct, ..)
            | Op::Builtin(Builtin::Sum | Builtin::Dot, _) => op.operands(),
            Op::Binary(Power, base, _) => vec![*base],
            _ => op.copy_of().unwrap_or_default(),
        }
    }
    spread(graph, made_of, |op| match op {
        Op::Number(value) => value.is_negative(),
        Op::Letter(_)
        | Op::Builtin(Builtin::Zeros | Builtin::Ones | Builtin::Sumsq | Builtin::Exp | Builtin::Root, _) => {
            false
        }
        _ => made_of(op).is_empty(),
    })
}

/// A node as f(inner), entry by entry, for an f that is strictly monotone or constant.
struct Wrapped {
    inner: Id,
    /// The operation with 1 in the place of `inner`, and whether that is the second place.
    function: (Op, bool),
}

struct Rules<'r> {
    graph: &'r mut Graph,
    sorts: &'r Sorts,
    maybe_negative: &'r HashSet<Id>,
    sides: [Id; 2],
}

impl Rules<'_> {
    fn first(&mut self, products: bool, is_loss: bool) -> Option<[Id; 2]> {
        self.monotone()
            .or_else(|| self.two_terms())
            .or_else(|| if products { self.products() } else { None })
            // The 0 of the test of the loss stands for any threshold.
            .or_else(|| if is_loss { None } else { self.moved_term() })
    }

    /// Rule: c / x is monotone where x is positive, and so is a power of x. A divisor is never 0. So a divisor
    /// that is not negative keeps the order even if it is learned, provided that no side `may_be_free` of it.
    fn wrapped(&self, id: Id, may_be_free: bool) -> Option<Wrapped> {
        let is_free = |id: Id| !self.sorts.is_learned(id);
        let (inner, function) = match self.graph[id].op {
            Op::Negate(inner) => (inner, (Op::Negate(ONE), false)),
            Op::Builtin(call @ (Builtin::Exp | Builtin::Log | Builtin::Root), ref x) => {
                (x[0], (Op::Builtin(call, [&[ONE], &x[1..]].concat()), false))
            }
            Op::Binary(operator @ (Add | Subtract | Multiply | Divide), a, b) if is_free(b) => {
                (a, (Op::Binary(operator, ONE, b), false))
            }
            Op::Binary(operator @ (Add | Subtract | Multiply), a, b) if is_free(a) => {
                (b, (Op::Binary(operator, a, ONE), true))
            }
            Op::Binary(Divide, a, b) if is_free(a) && !self.maybe_negative.contains(&b) => {
                (b, (Op::Binary(Divide, a, ONE), true))
            }
            Op::Binary(Divide, a, b) if !may_be_free && !self.maybe_negative.contains(&b) => {
                (a, (Op::Binary(Divide, ONE, b), false))
            }
            Op::Binary(Power, a, b) if !self.maybe_negative.contains(&a) => {
                (a, (Op::Binary(Power, ONE, b), false))
            }
            _ => return None,
        };
        Some(Wrapped { inner, function })
    }

    /// Rule: f(u) against a free r is u against a free value, or has a fixed outcome. f(u) against f(v) is u against
    /// v. For that, f must be one function for every value that the sides may be copies of: so its other operand is
    /// one scalar, and belongs to no loop through whose passes they are copied.
    fn monotone(&mut self) -> Option<[Id; 2]> {
        let (graph, sorts) = (&*self.graph, self.sorts);
        let nodes = below(self.sides, sorts, |id| graph[id].op.copy_of());
        let held = nodes.iter().filter(|&&id| sorts.is_learned(id)).flat_map(|&id| match &graph[id].op {
            // It has only the shape of its matrix.
            Op::Store { value, places, .. } if places.is_empty() => vec![*value],
            op => op.copy_of().unwrap_or_default(),
        });
        let may_be_free = held.chain(self.sides).any(|id| !sorts.is_learned(id));
        let is_steady = |other: Id| {
            let changes_it =
                |&id: &Id| matches!(graph[id].op, Op::Carried { of, .. } if graph.belongs_to(other, of));
            sorts.is_scalar(other) && !nodes.iter().any(changes_it)
        };
        let originals =
            nodes.iter().copied().filter(|&id| sorts.is_learned(id) && graph[id].op.copy_of().is_none());
        let originals: BTreeMap<Id, Option<Wrapped>> =
            originals.map(|id| (id, self.wrapped(id, may_be_free))).collect();
        let function = &originals.values().flatten().next()?.function;
        let is_one_function =
            originals.values().all(|each| each.as_ref().is_some_and(|each| each.function == *function))
                && function.0.operands().into_iter().all(is_steady);
        let is_against_free = self.sides.iter().any(|&side| !sorts.is_learned(side));
        (is_one_function || is_against_free).then(|| {
            of_sides(self.sides, &nodes, self.graph, sorts, |images, id| match originals.get(&id) {
                Some(wrapped) => images.shaped_like(id, wrapped.as_ref().map_or(id, |wrapped| wrapped.inner)),
                None => images.of_copy(id),
            })
        })
    }

    /// Rule: a product of powers of exponentials and free values is A eᵘ, with A free. Two such values have free
    /// signs, and if those agree, the logarithms of their magnitudes decide. These are the images.
    fn two_terms(&mut self) -> Option<[Id; 2]> {
        let (graph, sorts) = (&*self.graph, self.sorts);
        let factors = |id: Id| match &graph[id].op {
            Op::Builtin(Builtin::Exp, _) => Some(vec![]),
            Op::Builtin(Builtin::Root, x) => Some(vec![x[0]]),
            Op::Negate(inner) | Op::Binary(Power, inner, _) => Some(vec![*inner]),
            op => op.factors(),
        };
        let nodes = below(self.sides, sorts, factors);
        nodes.iter().all(|&id| !sorts.is_learned(id) || factors(id).is_some()).then_some(())?;
        Some(of_sides(self.sides, &nodes, self.graph, sorts, |images, id| {
            match images.graph[id].op.clone() {
                Op::Builtin(Builtin::Exp, x) => images.shaped_like(id, x[0]),
                Op::Negate(inner) => images.shaped_like(id, images.of(inner)),
                Op::Binary(Multiply, a, b) => Op::Binary(Add, images.of(a), images.of(b)),
                Op::Binary(Divide, a, b) => Op::Binary(Subtract, images.of(a), images.of(b)),
                op @ (Op::Builtin(Builtin::Root, _) | Op::Binary(Power, ..)) => {
                    Op::Binary(Multiply, images.free_like(id), images.of(op.operands()[0]))
                }
                _ => images.of_copy(id),
            }
        }))
    }

    /// Rule: exp is strictly increasing, so the images may be the exponentials of the values. Whole combinations are
    /// taken apart as far as they hold a logarithm.
    fn products(&mut self) -> Option<[Id; 2]> {
        let (graph, sorts) = (&*self.graph, self.sorts);
        let summands = |id: Id| sorts.summands(&graph[id].op);
        let (mut users, mut logarithms) = (HashMap::<Id, Vec<Id>>::new(), Vec::new());
        for id in below(self.sides, sorts, summands).into_iter().filter(|&id| sorts.is_learned(id)) {
            summands(id).into_iter().flatten().for_each(|part| users.entry(part).or_default().push(id));
            logarithms.extend(matches!(graph[id].op, Op::Builtin(Builtin::Log, _)).then_some(id));
        }
        let taken_apart: HashSet<Id> =
            reachable(logarithms, |id| users.remove(id).unwrap_or_default()).into_iter().collect();
        let nodes = below(self.sides, sorts, |id| summands(id).filter(|_| taken_apart.contains(&id)));
        (!taken_apart.is_empty()).then(|| {
            of_sides(self.sides, &nodes, self.graph, sorts, |images, id| {
                if taken_apart.contains(&id) {
                    exponential(images, sorts, id)
                } else {
                    Op::Builtin(Builtin::Exp, vec![id])
                }
            })
        })
    }

    /// Rule: a - b against 0 is a against b, and a + b against 0 is a against -b.
    fn moved_term(&mut self) -> Option<[Id; 2]> {
        let ([sum, ZERO] | [ZERO, sum]) = self.sides else { return None };
        match self.graph[sum].op {
            Op::Binary(Subtract, a, b) => Some([a, b]),
            Op::Binary(Add, a, b) => Some([a, self.graph.add_like(b, Op::Negate(b))]),
            _ => None,
        }
    }
}

/// Rule: exp takes log x to x, sums to products, and whole coefficients to exponents.
fn exponential(images: &mut Images, sorts: &Sorts, id: Id) -> Op {
    let powers = |images: &Images, part: Id, exponents: Id| Op::Powers {
        base: images.of(part),
        exponents,
        combination: id,
    };
    let reciprocal = |images: &mut Images, part: Id| {
        let minus_one = images.graph.add(id, Op::Number(-BigRational::one()));
        powers(images, part, minus_one)
    };
    match images.graph[id].op.clone() {
        Op::Builtin(Builtin::Log, x) => images.shaped_like(id, x[0]),
        Op::Binary(Add, a, b) => Op::Binary(Multiply, images.of(a), images.of(b)),
        Op::Negate(inner) => reciprocal(images, inner),
        Op::Binary(Subtract, a, b) => {
            let divisor = reciprocal(images, b);
            Op::Binary(Multiply, images.of(a), images.graph.add_like(id, divisor))
        }
        Op::Builtin(Builtin::Sum | Builtin::Trace, x) => powers(images, x[0], ONE),
        op => match sorts.multiple(&op) {
            Some((part, coefficients)) => powers(images, part, coefficients),
            None => images.of_copy(id),
        },
    }
}

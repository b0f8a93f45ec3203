//! Which of a program's claims its theorem proves.

use super::evidence::Evidence;
use super::graph::{Flows, Graph, Node, NodeId, Op, closure};
use super::size::Size;
use super::theorem::{ClaimForAllSizes, Theorem};
use crate::gj::lang::syntax::{Claim, Expr, ExprKind, File};
use crate::gj::lang::{Measure, Operator};
use crate::numeric::{Natural, Rational};
use rustc_hash::FxHashSet;

/// Whether the count for one instance is one for all together, with the inputs left as letters. It is, unless
/// an input steers what a counted test compares, or is counted by its value.
pub fn counts_all_instances(graph: &Graph, flows: &Flows, evidence: &Evidence) -> bool {
    let from_input = graph.spread(Node::inflows, |node| node.op == Op::Input);
    let controls = |id: NodeId| -> Vec<NodeId> {
        match graph[id].op {
            _ if flows.is_counted(&graph[id]) => Vec::new(),
            Op::Pass(repeat) | Op::Carried(repeat) | Op::Stop(repeat) | Op::Took(repeat) => {
                [&graph[repeat].bounds[..], &graph[repeat].exit_conditions].concat()
            }
            Op::Index => graph[id].operands[1..].to_vec(),
            Op::Store => graph[id].operands[2..].to_vec(),
            Op::Power | Op::Root | Op::Eigenvalue => graph[id].operands[1..].to_vec(),
            Op::Rows | Op::Cols => Vec::new(),
            _ if graph[id].inflows().is_empty() => graph[id].operands.clone(),
            _ => Vec::new(),
        }
    };
    let tests = graph.ids().filter(|&id| flows.is_counted(&graph[id]));
    let deciding = closure(tests, |id| [graph[id].operands.clone(), controls(id)].concat());
    // `rows(zeros(k))` is the node of k, but a run has a number there, and not the letter.
    let sizes: FxHashSet<NodeId> = graph.ids().flat_map(|id| graph.sizes_of(id)).collect();
    let used_sizes = deciding.iter().copied().filter(|id| sizes.contains(id));
    let is_steered =
        deciding.iter().flat_map(|&id| controls(id)).chain(used_sizes).any(|control| from_input[control.0]);
    let has_whole_input = deciding.iter().any(|&id| from_input[id.0] && flows.is_integer(id));
    !(is_steered || has_whole_input && evidence.counts_integers_by_value())
}

/// `is_total` says whether the theorem's predicates are those of all instances together.
pub fn judge(
    file: &File,
    source: &str,
    fixed: &[(String, Rational)],
    theorem: &Theorem,
    is_total: bool,
) -> Vec<ClaimForAllSizes> {
    let judged = |claim: &Claim| {
        let formula = match claim.measure {
            // The theorem of any other program measures what its tests were rewritten to, without their guards.
            _ if !theorem.is_rational() => None,
            Measure::PredicateDegree => Some(&theorem.predicate_degree),
            Measure::Predicates => theorem.predicates.as_ref().filter(|_| claim.per_instance || is_total),
            Measure::Degree => None,
        };
        let (span, bound) =
            (claim.bound.span, exactly(&claim.bound, &theorem.letters, fixed).map(|bound| bound.expanded()));
        let meets =
            |(formula, bound): (&Size, Size)| bound.is_bounded() && formula.expanded().is_at_most(&bound);
        ClaimForAllSizes {
            line: span.line,
            measure: claim.measure,
            bound: source.get(span.start..span.end).unwrap_or_default().to_string(),
            is_proved: formula.zip(bound).is_some_and(meets),
        }
    };
    file.claims.iter().map(judged).collect()
}

/// The size that equals `expr` wherever every letter is at least 1, if there is one.
fn exactly(expr: &Expr, letters: &[String], fixed: &[(String, Rational)]) -> Option<Size> {
    let natural = |value: &Rational| Natural::try_from(value).ok().map(Size::from);
    let size = match &expr.kind {
        ExprKind::Number(value) => natural(value)?,
        ExprKind::Name(name) if letters.contains(name) => Size::constant(name),
        ExprKind::Name(name) => natural(&fixed.iter().rfind(|(fixed, _)| fixed == name)?.1)?,
        ExprKind::Chain(first, rest) => {
            rest.iter().try_fold(exactly(first, letters, fixed)?, |left, (operator, next)| {
                let right = exactly(next, letters, fixed)?;
                let result = match operator {
                    Operator::Add => left.plus(&right),
                    Operator::Multiply => left.times(&right),
                    Operator::Power if !left.is_zero() => left.power(&right),
                    _ => return None,
                };
                result.is_bounded().then_some(result)
            })?
        }
        _ => return None,
    };
    size.is_bounded().then_some(size)
}

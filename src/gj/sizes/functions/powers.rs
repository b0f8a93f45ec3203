//! Writes each real power of a learned value with a root, or with `exp` and `log`. Afterwards the exponent of
//! a learned [`Op::Power`] is always an integer.

use crate::gj::sizes::graph::{Flows, Graph, NodeId, ONE, Op};
use crate::numeric::Rational;
use rustc_hash::FxHashMap;

/// The nodes that a parameter or a real input enters on every run, which so are never known integers.
fn never_known(graph: &Graph) -> Vec<bool> {
    let mut found: Vec<bool> = Vec::new();
    for id in graph.ids() {
        let x = &graph[id].operands;
        found.push(match graph[id].op {
            Op::Parameter => true,
            Op::Input => x.len() == 2,
            Op::Index | Op::Transpose | Op::Negate | Op::Exp | Op::Log | Op::Root => found[x[0].0],
            Op::Add | Op::Subtract | Op::Multiply | Op::Divide => found[x[0].0] || found[x[1].0],
            Op::Choose => found[x[1].0] && found[x[2].0],
            _ => false,
        });
    }
    found
}

pub fn spell_out(graph: &mut Graph) {
    let (flows, never_known) = (Flows::of(graph), never_known(graph));
    let mut made: FxHashMap<(Op, Vec<NodeId>), NodeId> = FxHashMap::default();
    for power in graph.ids() {
        let (Op::Power, &[base, exponent]) = (&graph[power].op, &graph[power].operands[..]) else { continue };
        if !flows.is_learned(power) || flows.is_integer(exponent) {
            continue;
        }
        let fraction = graph.number(exponent).cloned();
        let mut make = |op: Op, operands: &[NodeId]| {
            *made.entry((op.clone(), operands.to_vec())).or_insert_with(|| graph.append(power, op, operands))
        };
        let (op, operands) = if let Some(fraction) = fraction {
            let index = fraction.denominator_ref().clone();
            let times = make(Op::Number(fraction * Rational::from(&index)), &[]);
            let index = make(Op::Number(index.into()), &[]);
            (Op::Power, vec![make(Op::Root, &[base, index]), times])
        } else {
            let logarithm = make(Op::Log, &[base]);
            let product = make(Op::Multiply, &[exponent, logarithm]);
            if never_known[exponent.0] {
                (Op::Exp, vec![product])
            } else {
                // On some runs the exponent may be a known integer, and then the base may have any sign.
                let whole = make(Op::Quotient, &[exponent, ONE]);
                (Op::Choose, vec![exponent, make(Op::Power, &[base, whole]), make(Op::Exp, &[product])])
            }
        };
        graph.replace(power, op, &operands);
    }
}

//! Spells out the powers of learned values, so that those that remain have whole exponents.

use crate::language::Builtin;
use crate::language::syntax::Operator::{Add, Divide, Multiply, Power, Quotient, Subtract};
use crate::theorem::graph::{Graph, Id, ONE, Op};
use crate::theorem::sorts::Sorts;
use std::collections::{HashMap, HashSet};

/// Rule: no entry of a parameter, or of an input that has no finite domain, is a known integer. Nor is what
/// arithmetic makes of one.
fn never_known(graph: &Graph) -> HashSet<Id> {
    let mut found = HashSet::new();
    for id in graph.ids() {
        let holds = match &graph[id].op {
            Op::Parameter { .. } => true,
            Op::Input { domain, .. } => domain.is_empty(),
            Op::Index { matrix: inner, .. } | Op::Negate(inner) => found.contains(inner),
            Op::Builtin(Builtin::Transpose | Builtin::Exp | Builtin::Log | Builtin::Root, x) => {
                found.contains(&x[0])
            }
            Op::Binary(Add | Subtract | Multiply | Divide, a, b) => found.contains(a) || found.contains(b),
            Op::Choose { then, otherwise, .. } => found.contains(then) && found.contains(otherwise),
            _ => false,
        };
        found.extend(holds.then_some(id));
    }
    found
}

pub fn spell_out(graph: &mut Graph) {
    let (sorts, never_known, mut made) = (Sorts::of(graph), never_known(graph), HashMap::new());
    for id in graph.ids() {
        let Op::Binary(Power, base, exponent) = graph[id].op else { continue };
        if !sorts.is_learned(id) || sorts.is_integer(exponent) {
            continue;
        }
        let fraction = graph.number(exponent).cloned();
        let mut make = |op: Op| *made.entry(op.clone()).or_insert_with(|| graph.add(id, op));
        let op = if let Some(fraction) = fraction {
            // Rule: x^(p/q) is the p-th power of the q-th root, as x is positive.
            let [p, q] =
                [fraction.numer(), fraction.denom()].map(|whole| make(Op::Number(whole.clone().into())));
            Op::Binary(Power, make(Op::Builtin(Builtin::Root, vec![base, q])), p)
        } else {
            // Rule: x^y is exp(y log x), unless y is a known integer. The exponent decides which it is.
            let logarithm = make(Op::Builtin(Builtin::Log, vec![base]));
            let real = Op::Builtin(Builtin::Exp, vec![make(Op::Binary(Multiply, exponent, logarithm))]);
            if never_known.contains(&exponent) {
                real
            } else {
                let whole = make(Op::Binary(Quotient, exponent, ONE));
                Op::Choose {
                    condition: exponent,
                    then: make(Op::Binary(Power, base, whole)),
                    otherwise: make(real),
                }
            }
        };
        graph.set(id, op);
    }
}

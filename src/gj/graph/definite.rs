//! Finds atoms of one sign, such as a sum of squares plus 1.

use super::{AtomId, Function, Graph, NodeId, Op, ProductId};
use crate::numeric::Operation;
use rustc_hash::FxHashMap;

/// The sign that a polynomial has at every point.
#[derive(Clone, Copy)]
pub struct Definite {
    pub is_negative: bool,
    pub may_vanish: bool,
}

const POSITIVE: Definite = Definite { is_negative: false, may_vanish: false };

impl Definite {
    fn negated_if(self, negates: bool) -> Self {
        Self { is_negative: self.is_negative != negates, ..self }
    }
}

#[derive(Default)]
struct Known {
    products: FxHashMap<ProductId, Definite>,
    atoms: FxHashMap<AtomId, Definite>,
}

impl Known {
    fn of(&self, node: NodeId, graph: &Graph) -> Option<Definite> {
        let (product, orientation) = (graph.product_of(node), graph.orientation(node));
        let sign = self.products.get(&product).copied().or_else(|| self.of_factors(product, graph))?;
        Some(
            Definite { may_vanish: sign.may_vanish || orientation.is_eq(), ..sign }
                .negated_if(orientation.is_lt()),
        )
    }

    fn of_factors(&self, product: ProductId, graph: &Graph) -> Option<Definite> {
        graph.factors(product).iter().try_fold(POSITIVE, |sign, (atom, exponent)| {
            let known = self.atoms.get(atom);
            let is_negative = exponent.is_odd() && known?.is_negative;
            let may_vanish = sign.may_vanish || known.is_none_or(|known| known.may_vanish);
            (*exponent > 0u8).then_some(Definite { may_vanish, ..sign }.negated_if(is_negative))
        })
    }

    fn learn(&mut self, node: NodeId, sign: Definite, graph: &Graph) {
        let (product, sign) = (graph.product_of(node), sign.negated_if(graph.orientation(node).is_lt()));
        match graph.factors(product) {
            [] => {}
            [(atom, exponent)] if *exponent == 1u8 => drop(self.atoms.insert(*atom, sign)),
            _ => drop(self.products.insert(product, sign)),
        }
    }
}

impl Graph {
    /// Some atoms that have one sign wherever they are defined: exponentials, roots, and sums of terms of one sign.
    pub fn definite_atoms(&self) -> FxHashMap<AtomId, Definite> {
        let mut known = Known::default();
        for (call, made) in self.calls() {
            if let Function::Exp | Function::Root(_) = call.function {
                known
                    .atoms
                    .insert(made.atom, Definite { may_vanish: call.function != Function::Exp, ..POSITIVE });
            }
        }
        for (&(op, left, right), applied) in self.operations() {
            let Op::Arithmetic(operation @ (Operation::Add | Operation::Subtract)) = op else { continue };
            let Some((a, b)) = known.of(left, self).zip(known.of(right, self)) else { continue };
            if a.is_negative == b.negated_if(operation == Operation::Subtract).is_negative {
                known.learn(applied.result, Definite { may_vanish: a.may_vanish && b.may_vanish, ..a }, self);
            }
        }
        known.atoms
    }
}

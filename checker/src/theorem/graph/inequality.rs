//! Linear inequalities between indices.

use super::{Bounds, Graph, Id, ONE, Op};
use crate::language::syntax::Operator::{Add, Subtract};
use crate::theorem::allowance::Allowance;
use num_traits::ToPrimitive;
use std::collections::BTreeMap;

/// A whole combination of scalars, each counter of which is on a pass that its loop makes.
#[derive(Default)]
pub struct Combination(pub Vec<(Id, i64)>);

impl Combination {
    pub fn is_never_negative(&self, graph: &Graph, allowance: &Allowance) -> bool {
        self.least(graph, allowance).is_some_and(|least| least >= 0)
    }

    pub fn is_zero(&self, graph: &Graph, allowance: &Allowance) -> bool {
        let negated = Self(self.0.iter().map(|&(id, factor)| (id, -factor)).collect());
        self.is_never_negative(graph, allowance) && negated.is_never_negative(graph, allowance)
    }

    /// Rule: sums are written out, latest node first. A counter is at least its first value and below its end,
    /// and a letter is at least 0. Anything else must cancel.
    fn least(&self, graph: &Graph, allowance: &Allowance) -> Option<i64> {
        let mut factors: BTreeMap<Id, i64> = BTreeMap::new();
        let (mut new_terms, mut constant) = (self.0.clone(), 0i64);
        while allowance.pay(1) {
            for (id, factor) in new_terms.drain(..) {
                factors.insert(id, factor.checked_add(factors.get(&id).copied().unwrap_or(0))?);
            }
            let Some((id, factor)) = factors.pop_last() else { return Some(constant) };
            let negated = factor.checked_neg()?;
            match graph[id].op {
                _ if factor == 0 => {}
                Op::Letter(_) if factor > 0 => {}
                Op::Number(ref value) if value.is_integer() => {
                    constant = constant.checked_add(factor.checked_mul(value.numer().to_i64()?)?)?;
                }
                Op::Binary(Add, a, b) => new_terms = vec![(a, factor), (b, factor)],
                Op::Binary(Subtract, a, b) => new_terms = vec![(a, factor), (b, negated)],
                Op::Counter { of: repeat, .. } => {
                    let Bounds::Range { from, to } = graph[repeat].bounds else { return None };
                    new_terms =
                        if factor > 0 { vec![(from, factor)] } else { vec![(to, factor), (ONE, negated)] };
                }
                _ => return None,
            }
        }
        None
    }
}

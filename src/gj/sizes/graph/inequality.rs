//! Linear inequalities between indices.

use super::{Graph, NodeId, ONE, Op};
use std::collections::BTreeMap;

impl Graph {
    /// Whether a whole combination of scalars is at least 0 wherever its counters are inside their ranges.
    /// It never errs, and may fail.
    pub fn is_never_negative(&self, terms: &[(NodeId, i64)]) -> bool {
        self.least_value(terms).is_some_and(|least| least >= 0)
    }

    pub fn is_always_zero(&self, terms: &[(NodeId, i64)]) -> bool {
        let negated: Vec<_> = terms.iter().map(|&(node, factor)| (node, -factor)).collect();
        self.is_never_negative(terms) && self.is_never_negative(&negated)
    }

    /// The latest node is replaced first, so that equal terms cancel before they are bounded.
    fn least_value(&self, terms: &[(NodeId, i64)]) -> Option<i64> {
        let (mut sum, mut more, mut least) = (BTreeMap::<NodeId, i64>::new(), terms.to_vec(), 0i64);
        loop {
            for (node, factor) in more {
                let total = sum.entry(node).or_default();
                *total = total.checked_add(factor)?;
            }
            let Some((node, factor)) = sum.pop_last() else { return Some(least) };
            let opposite = factor.checked_neg()?;
            more = match (&self[node].op, &self[node].operands[..]) {
                _ if factor == 0 => Vec::new(),
                (Op::Number(value), _) => {
                    least = least.checked_add(i64::try_from(value).ok()?.checked_mul(factor)?)?;
                    Vec::new()
                }
                (Op::Add, &[a, b]) => vec![(a, factor), (b, factor)],
                (Op::Subtract, &[a, b]) => vec![(a, factor), (b, opposite)],
                (Op::Counter(_), &[_, first]) if factor > 0 => vec![(first, factor)],
                (&Op::Counter(id), _) => vec![(self[id].bounds[1], factor), (ONE, opposite)],
                (Op::Letter(_), _) if factor > 0 => Vec::new(),
                _ => return None,
            };
        }
    }
}

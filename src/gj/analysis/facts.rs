//! What a path has learned: for each predicate tested, which of its three signs remain possible.

use crate::gj::graph::{Graph, NodeId, ProductId};
use crate::gj::lang::Comparison;
use std::cmp::Ordering;
use std::rc::Rc;

/// Forgetting a fact only lets more paths through. The cap keeps each test's cost bounded.
const MOST_FACTS: usize = 1024;

pub const ORDERS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

/// A set of signs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signs(u8);

impl Signs {
    pub const ALL: Signs = Signs(0b111);

    pub fn only(order: Ordering) -> Self {
        Self(1 << (order as i8 + 1))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, sign: Ordering) -> bool {
        !self.and(Self::only(sign)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The signs of `difference`'s product at which comparing it with 0 has this outcome.
    pub fn giving(outcome: bool, comparison: Comparison, difference: NodeId, graph: &Graph) -> Self {
        let orientation = graph.orientation(difference) as i8;
        let gives = |order: &Ordering| comparison.holds((*order as i8 * orientation).cmp(&0)) == outcome;
        ORDERS.into_iter().filter(gives).map(Self::only).fold(Self(0), Self::or)
    }
}

/// Ascending by product.
#[derive(Clone, Debug, Default)]
pub struct Facts(Rc<[(ProductId, Signs)]>);

impl Facts {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn signs(&self, product: ProductId) -> Signs {
        match self.0.binary_search_by_key(&product, |fact| fact.0) {
            Ok(at) => self.0[at].1,
            Err(_) if product == ProductId::ONE => Signs::only(Ordering::Greater),
            Err(_) => Signs::ALL,
        }
    }

    pub fn non_zero(&self) -> impl Iterator<Item = ProductId> {
        self.0.iter().filter(|fact| !fact.1.has(Ordering::Equal)).map(|fact| fact.0)
    }

    /// The facts once `product` is known to have one of `signs` too, unless that is impossible.
    pub fn given(&self, product: ProductId, signs: Signs) -> Option<Self> {
        let before = self.signs(product);
        let after = before.and(signs);
        if after.is_empty() || after == before {
            return (after == before).then(|| self.clone());
        }
        let mut facts = Vec::with_capacity(self.len() + 1);
        facts.extend_from_slice(&self.0);
        match facts.binary_search_by_key(&product, |fact| fact.0) {
            Ok(at) => facts[at].1 = after,
            Err(at) => facts.insert(at, (product, after)),
        }
        if facts.len() > MOST_FACTS {
            // The oldest are often assumptions, and the newest are the next to be needed.
            facts.remove(MOST_FACTS / 2);
        }
        Some(Self(facts.into()))
    }

    /// Only the oldest `count`, which are often assumptions. They share the memory of `other` if it has just those.
    pub fn oldest(&self, count: usize, other: &Self) -> Self {
        let oldest = &self.0[..count.min(self.len())];
        if *other.0 == *oldest { other.clone() } else { Self(oldest.into()) }
    }

    /// What holds on both paths.
    pub fn joined(&self, other: &Self) -> Self {
        if self.0.is_empty() || Rc::ptr_eq(&self.0, &other.0) {
            return self.clone();
        }
        let joined = self.0.iter().map(|&(product, signs)| (product, signs.or(other.signs(product))));
        Self(joined.filter(|fact| fact.1 != Signs::ALL).collect())
    }
}

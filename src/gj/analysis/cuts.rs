//! From the tests of predicates to cuts. docs/reference/bounds.md says why these suffice.

use super::facts::Signs;
use crate::gj::bounds::{Cuts, Patterns};
use crate::gj::graph::{Graph, NodeId, ProductId};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Comparison;
use crate::numeric::{Natural, Rational};
use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::{BTreeMap, BTreeSet};

/// Cuts that fix the answer, and the bound on its patterns that follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CutBound {
    pub cuts: Cuts,
    pub patterns: Patterns,
}

/// What the tests of one predicate P ask.
#[derive(Clone, Copy, Debug, Default)]
pub struct Questions {
    /// P ≥ 0?
    at_least: bool,
    /// P > 0?
    above: bool,
    /// P = 0?
    zero: bool,
}

impl Questions {
    /// Adds the comparison with 0 of `difference`, which is a multiple of P.
    pub fn ask(&mut self, comparison: Comparison, difference: NodeId, graph: &Graph) {
        let passing = Signs::giving(true, comparison, difference, graph);
        let [negative, zero, positive] = [Less, Equal, Greater].map(|sign| passing.has(sign));
        if negative == positive {
            self.zero = true;
        } else if zero == positive {
            self.at_least = true;
        } else {
            self.above = true;
        }
    }

    /// The degree and the count of the cuts that answer them.
    pub fn cuts(self, predicate: ProductId, graph: &Graph) -> (Natural, u8) {
        match self {
            Self { at_least: false, above: false, .. } => (graph.zero_degree(predicate), 2),
            Self { at_least, above, zero: false } if at_least != above => (graph.sign_degree(predicate), 1),
            _ => (graph.sign_degree(predicate), 2),
        }
    }
}

/// The parameters that a predicate may depend on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub parameters: u64,
    /// How many of them have a finite domain of each size.
    pub finite: BTreeMap<usize, u64>,
}

/// Each parameter with a finite domain, and the number of its values.
pub fn finite_domains(program: &SizedProgram) -> impl Iterator<Item = (usize, usize)> {
    let finite = (program.declarations.iter())
        .filter(|declared| declared.role == crate::gj::lang::Role::Parameter && !declared.domain.is_empty());
    finite.flat_map(|declared| {
        let values = declared.domain.iter().collect::<BTreeSet<&Rational>>().len();
        declared.variables().map(move |variable| (variable, values))
    })
}

impl Space {
    pub fn of(predicates: impl Iterator<Item = ProductId>, graph: &Graph, program: &SizedProgram) -> Self {
        let tested = graph.parameters_in(predicates);
        let mut space = Self { parameters: tested.len() as u64, finite: BTreeMap::new() };
        for (_, values) in finite_domains(program).filter(|(variable, _)| tested.contains(variable)) {
            *space.finite.entry(values).or_default() += 1;
        }
        space
    }

    /// A finite parameter may be taken as real, or be fixed at each of its values in turn.
    pub fn bound(&self, cuts: Cuts) -> CutBound {
        let mut patterns = Patterns::of(self.parameters, cuts.clone());
        if !self.finite.is_empty() {
            let real = Patterns::of(self.parameters - self.finite.values().sum::<u64>(), cuts.clone());
            let values = self.finite.iter().map(|(&values, &count)| Patterns::constant(values, count));
            patterns = patterns.or(values.fold(real, Patterns::times));
        }
        CutBound { cuts, patterns }
    }
}

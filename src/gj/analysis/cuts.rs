//! From the tests of predicates to cuts. docs/reference/bounds.md says why these suffice.

use super::calls::{Formula, Reading};
use super::facts::Signs;
use crate::gj::bounds::{Chain, Cuts, Patterns};
use crate::gj::graph::{Graph, IndexMap, NodeId, ProductId};
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Comparison;
use crate::numeric::{Natural, Rational};
use rustc_hash::FxHashSet;
use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::{BTreeMap, BTreeSet};

/// Cuts that fix the answer, and the bound on its patterns that follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CutBound {
    pub cuts: Cuts,
    pub patterns: Patterns,
}

/// Some predicates, each with what its tests ask.
pub type Asked = IndexMap<ProductId, Questions>;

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

    /// How many cuts answer them.
    pub fn count(self) -> u8 {
        if self.at_least != self.above && !self.zero { 1 } else { 2 }
    }

    /// The degree and the count of those cuts, for a predicate that is rational in the parameters.
    pub fn cuts(self, predicate: ProductId, graph: &Graph) -> (Natural, u8) {
        let asks_sign = self.at_least || self.above;
        (if asks_sign { graph.sign_degree(predicate) } else { graph.zero_degree(predicate) }, self.count())
    }
}

/// The parameters that a predicate may depend on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub parameters: u64,
    /// How many of them have a finite domain of each size.
    pub finite: BTreeMap<usize, u64>,
    /// If a predicate is not rational in the parameters. `parameters` then counts new ones too.
    pub reading: Option<Reading>,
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
        Self::new(tested.len(), &tested, program)
    }

    /// Of so many parameters, `own` are the program's.
    pub fn new(parameters: usize, own: &FxHashSet<usize>, program: &SizedProgram) -> Self {
        let mut space = Self { parameters: parameters as u64, ..Self::default() };
        for (_, values) in finite_domains(program).filter(|(variable, _)| own.contains(variable)) {
            *space.finite.entry(values).or_default() += 1;
        }
        space
    }

    /// A finite parameter may be taken as real, or be fixed at each of its values in turn.
    pub fn bound(&self, cuts: Cuts) -> CutBound {
        let mut patterns = self.patterns(self.parameters, &cuts);
        if !self.finite.is_empty() {
            let real = self.patterns(self.parameters - self.finite.values().sum::<u64>(), &cuts);
            let values = self.finite.iter().map(|(&values, &count)| Patterns::constant(values, count));
            patterns = patterns.or(values.fold(real, Patterns::times));
        }
        CutBound { cuts, patterns }
    }

    fn patterns(&self, parameters: u64, cuts: &Cuts) -> Patterns {
        match self.reading.as_ref().map(|reading| reading.formula) {
            Some(Formula::B) if parameters == 1 => Patterns::of_zeros(cuts.total_degree()),
            Some(Formula::C { exponentials, roots }) => {
                let (exponentials, roots) = (exponentials.into(), roots.into());
                Patterns::of_chain(
                    parameters,
                    &Chain { cuts: cuts.count(), degree: cuts.degree(), exponentials, roots },
                )
            }
            _ => Patterns::of(parameters, cuts.clone()),
        }
    }
}

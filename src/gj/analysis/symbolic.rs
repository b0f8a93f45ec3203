//! The arithmetic of an analysis: scalars are nodes of the graph, or sets of them.

use super::census::Census;
use super::sets::{Dependence, Scalar, Sets, settle};
use crate::gj::graph::{Graph, NodeId, Op};
use crate::gj::interp::{Arithmetic, Budget, Cause, Fault, Operation, Site, SizedProgram, Step};
use crate::gj::lang::Role;
use crate::numeric::Rational;
use malachite::base::num::logic::traits::SignificantBits;
use rustc_hash::FxHashSet;

pub struct Symbolic {
    pub graph: Graph,
    pub sets: Sets,
    pub census: Census,
    pub budget: Budget,
    /// Operations so far that were not on constants alone.
    pub operations: u64,
    /// The member that each of these sets is taken to be, for the statement in hand.
    pub chosen: Vec<(u32, NodeId)>,
    /// The set that raised [`Cause::SeveralValues`].
    pub unchosen: u32,
    counted_sets: FxHashSet<(u32, usize, bool)>,
}

impl Symbolic {
    /// The graph has the program's variables, and after them the threshold for a scalar loss.
    pub fn new(program: &SizedProgram) -> Step<Self> {
        let budget = program.budget();
        budget.hold(program.variables())?;
        let learned = program
            .declarations
            .iter()
            .flat_map(|declared| declared.variables().map(|_| declared.role == Role::Parameter));
        Ok(Self {
            graph: Graph::new(learned.chain([false]).collect(), program.limits.bits),
            sets: Sets::default(),
            census: Census::default(),
            budget,
            operations: 0,
            chosen: Vec::new(),
            unchosen: 0,
            counted_sets: FxHashSet::default(),
        })
    }

    pub fn as_constant(&self, scalar: Scalar) -> Option<&Rational> {
        let Scalar::Node(node) = scalar else { return None };
        self.graph.as_constant(node)
    }

    pub fn combine(&mut self, op: Op, left: Scalar, right: Scalar) -> Step<Scalar> {
        let (Scalar::Node(a), Scalar::Node(b)) = (left, right) else {
            return self.sets.apply(op, [left, right], &mut self.graph, &mut self.budget);
        };
        let answer = match op {
            Op::Arithmetic(operation) => self.graph.fold_or_apply(operation, a, b),
            Op::Compare => self.graph.apply(op, a, b),
        };
        settle(answer, &mut self.graph, &mut self.budget).map(Scalar::Node)
    }

    /// Enters all that `scalar` may be in the census. A set that is not listed is free of parameters.
    pub fn count(&mut self, scalar: Scalar, site: Site, as_predicate: bool) {
        if site.assuming
            || matches!(scalar, Scalar::Set(set) if !self.counted_sets.insert((set, site.line, as_predicate)))
        {
            return;
        }
        let add = if as_predicate { Census::add_predicate } else { Census::add_result };
        for &member in self.sets.members(&scalar).unwrap_or_default() {
            add(&mut self.census, &self.graph, self.graph.product_of(member), site.line);
        }
    }
}

impl Arithmetic for Symbolic {
    type Scalar = Scalar;

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Scalar> {
        self.budget.compute(value.significant_bits())?;
        self.budget.hold(self.graph.size())?;
        Ok(Scalar::Node(self.graph.constant(value)))
    }

    fn apply(&mut self, operation: Operation, left: &Scalar, right: &Scalar) -> Step<Scalar> {
        self.operations += match (self.as_constant(*left), self.as_constant(*right)) {
            (Some(_), Some(_)) => 0,
            // By repeated squaring.
            (_, Some(exponent)) if operation == Operation::Power => {
                let size = exponent.numerator_ref();
                let ones = size.limbs().map(|limb| u64::from(limb.count_ones())).sum::<u64>();
                (size.significant_bits() + ones).saturating_sub(2) + u64::from(*exponent < 0u8)
            }
            _ => 1,
        };
        self.combine(Op::Arithmetic(operation), *left, *right)
    }

    fn known(&mut self, scalar: &Scalar) -> Step<Option<Rational>> {
        let Scalar::Set(set) = *scalar else { return Ok(self.as_constant(*scalar).cloned()) };
        if let Some((_, member)) = self.chosen.iter().find(|chosen| chosen.0 == set) {
            return Ok(self.graph.as_constant(*member).cloned());
        }
        if self.sets.dependence(*scalar, &self.graph) != Dependence::Nothing {
            return Ok(None);
        }
        self.sets.list(set, &mut self.graph, &mut self.budget)?;
        self.unchosen = set;
        Err(Fault::new(Cause::SeveralValues))
    }

    fn observe(&mut self, result: &Scalar, site: Site) {
        self.count(*result, site, false);
    }
}

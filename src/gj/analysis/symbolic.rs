//! The arithmetic of an analysis: scalars are nodes of the graph, or sets of them.

use super::census::Census;
use super::hazards::Need;
use super::sets::{Dependence, Scalar, Setback, Sets, settle};
use crate::gj::graph::{Function, Graph, IndexSet, NodeId, Op};
use crate::gj::interp::{
    Arithmetic, Budget, Cause, Elementary, Fault, Limits, Operation, Site, SizedProgram, Step,
    power_by_functions,
};
use crate::gj::lang::Role;
use crate::numeric::{Matrix, Rational};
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
    /// The divisors and arguments of the statement in hand, but for constants, each with its line and what it must be.
    pub needs: IndexSet<(usize, Scalar, Need)>,
    /// Those of the operator in hand, whose line is told with its result.
    unplaced_needs: Vec<(Scalar, Need)>,
    counted_sets: FxHashSet<(u32, usize, bool)>,
}

impl Symbolic {
    /// The graph has the program's variables, and after them the threshold for a scalar loss.
    pub fn new(program: &SizedProgram, limits: Limits) -> Step<Self> {
        let budget = program.budget_within(limits);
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
            needs: IndexSet::default(),
            unplaced_needs: Vec::new(),
            counted_sets: FxHashSet::default(),
        })
    }

    pub fn as_constant(&self, scalar: Scalar) -> Option<&Rational> {
        let Scalar::Node(node) = scalar else { return None };
        self.graph.as_constant(node)
    }

    /// Whether it is a known number on each path, though perhaps not the same on all.
    pub fn is_known(&self, scalar: Scalar) -> bool {
        match scalar {
            Scalar::Node(node) => self.graph.as_constant(node).is_some(),
            Scalar::Set(_) => self.sets.dependence(scalar, &self.graph) == Dependence::Nothing,
        }
    }

    /// Forgets the last statement. Each of the `chosen` sets is taken to be that member.
    pub fn begin_statement(&mut self, chosen: Vec<(u32, NodeId)>) {
        (self.chosen, self.operations) = (chosen, 0);
        self.needs.clear();
        self.unplaced_needs.clear();
    }

    /// For a set of known numbers, each member in turn. Anything else stays as it is.
    pub fn each_member(&mut self, scalar: Scalar) -> Step<Scalar> {
        self.known(&scalar)?.map_or(Ok(scalar), |member| self.constant(&member))
    }

    fn note_need(&mut self, value: Scalar, need: Need) -> Step<()> {
        if self.sets.is_counter(value) {
            return Err(self.sets.give_up(Setback::CounterMatters));
        }
        if self.as_constant(value).is_none() && self.unplaced_needs.last() != Some(&(value, need)) {
            self.unplaced_needs.push((value, need));
        }
        Ok(())
    }

    fn call(&mut self, function: Function, arguments: &[Scalar]) -> Step<Scalar> {
        self.operations += 1;
        let as_node = |argument: &Scalar| if let Scalar::Node(node) = argument { Some(*node) } else { None };
        let Some(nodes) = arguments.iter().map(as_node).collect::<Option<Vec<NodeId>>>() else {
            return self.sets.call(function, arguments, &mut self.graph, &mut self.budget);
        };
        let result = self.graph.call(function, &nodes);
        settle(Ok(result), &mut self.graph, &mut self.budget).map(Scalar::Node)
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
        match operation {
            Operation::Divide => self.note_need(*right, Need::NotZero)?,
            Operation::Power if self.as_constant(*right).is_some_and(|exponent| *exponent < 0u8) => {
                self.note_need(*left, Need::NotZero)?;
            }
            _ => {}
        }
        self.operations += match self.as_constant(*right) {
            _ if self.is_known(*left) && self.is_known(*right) => 0,
            // By repeated squaring.
            Some(exponent) if operation == Operation::Power => {
                let size = exponent.numerator_ref();
                let ones = size.limbs().map(|limb| u64::from(limb.count_ones())).sum::<u64>();
                (size.significant_bits() + ones).saturating_sub(2) + u64::from(*exponent < 0u8)
            }
            _ => 1,
        };
        self.combine(Op::Arithmetic(operation), *left, *right)
    }

    fn elementary(&mut self, function: Elementary, argument: &Scalar) -> Step<Scalar> {
        match function {
            Elementary::Root(_) => self.note_need(*argument, Need::NotNegative)?,
            Elementary::Log => self.note_need(*argument, Need::Positive)?,
            Elementary::Exp => {}
        }
        self.call(function.into(), &[*argument])
    }

    fn real_power(&mut self, base: &Scalar, exponent: &Scalar) -> Step<Scalar> {
        self.note_need(*base, Need::Positive)?;
        power_by_functions(self, base, exponent)
    }

    fn eigenvalue(&mut self, symmetric: &Matrix<Scalar>, index: usize) -> Step<Scalar> {
        let size = symmetric.rows();
        let triangle: Vec<Scalar> =
            (0..size).flat_map(|i| (i..size).map(move |j| symmetric[(i, j)])).collect();
        self.call(Function::Eigenvalue { size, index }, &triangle)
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
        while let Some((value, need)) = self.unplaced_needs.pop() {
            self.needs.insert((site.line, value, need));
        }
        self.count(*result, site, false);
    }
}

//! Values that differ between paths which were pooled.
//!
//! A set stands for one value on any one run, and is never a node or an atom. Operations on sets take
//! every combination of members, so max(x, y) − min(x, y) is not 0. A set that is free of parameters is
//! not listed until a parameter meets it, so values that never reach a predicate cost nothing.

use crate::gj::graph::{Function, Graph, IndexSet, NodeId, Op, Reads, Refusal};
use crate::gj::interp::{Budget, Cause, Fault, Step};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// A set of constants is listed at once up to this much work, as it may decide a test.
const CHEAP_LISTING: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Node(NodeId),
    Set(u32),
}

/// What a value may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    Nothing,
    Inputs,
    Parameters,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// One of these, by the way in which a run entered the join at this step.
    Choice(u32, Box<[Scalar]>),
    Result(Op, [Scalar; 2]),
    Call(Function, Box<[Scalar]>),
}

pub struct Set {
    pub origin: Origin,
    pub members: Option<Box<[NodeId]>>,
    dependence: Dependence,
    /// It comes from a counter that was pooled early, and is never listed.
    is_counter: bool,
}

/// Why an exploration gave up, to start again with other tactics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    CounterMatters,
    ManyCombinations,
}

#[derive(Default)]
pub struct Sets {
    pub all: Vec<Set>,
    results: FxHashMap<(Op, [Scalar; 2]), u32>,
    calls: FxHashMap<(Function, Box<[Scalar]>), u32>,
    stored_members: usize,
    /// An operation with more combinations than this is a setback.
    pub most_combinations: Option<usize>,
    pub setback: Option<Setback>,
}

impl Origin {
    pub fn operands(&self) -> &[Scalar] {
        match self {
            Origin::Choice(_, values) | Origin::Call(_, values) => values,
            Origin::Result(_, operands) => operands,
        }
    }
}

/// Turns the graph's answer into the interpreter's, and pays for its work.
pub fn settle(answer: Result<NodeId, Refusal>, graph: &mut Graph, budget: &mut Budget) -> Step<NodeId> {
    budget.spend(graph.take_work())?;
    budget.hold(graph.size())?;
    answer.map_err(|refusal| match refusal {
        Refusal::DivisionByZero => Fault::new(Cause::DivisionByZero),
        Refusal::TooManyBits => budget.too_many_bits(),
    })
}

impl Sets {
    /// The nodes that `scalar` may be, if they are listed.
    pub fn members<'s>(&'s self, scalar: &'s Scalar) -> Option<&'s [NodeId]> {
        match scalar {
            Scalar::Node(node) => Some(std::slice::from_ref(node)),
            Scalar::Set(set) => self.all[*set as usize].members.as_deref(),
        }
    }

    pub fn dependence(&self, scalar: Scalar, graph: &Graph) -> Dependence {
        match scalar {
            Scalar::Set(set) => self.all[set as usize].dependence,
            Scalar::Node(node) if graph.as_constant(node).is_some() => Dependence::Nothing,
            Scalar::Node(node) if graph.may_depend_on_parameters(graph.product_of(node)) => {
                Dependence::Parameters
            }
            Scalar::Node(_) => Dependence::Inputs,
        }
    }

    pub fn reads(&self, scalar: &Scalar, graph: &Graph) -> Reads {
        let Some(members) = self.members(scalar) else {
            return Reads {
                parameters: false,
                inputs: self.dependence(*scalar, graph) == Dependence::Inputs,
            };
        };
        members.iter().fold(Reads::default(), |all, &member| all | graph.reads(graph.product_of(member)))
    }

    pub fn is_counter(&self, scalar: Scalar) -> bool {
        matches!(scalar, Scalar::Set(set) if self.all[set as usize].is_counter)
    }

    /// The fault ends this attempt, and is never shown.
    pub fn give_up(&mut self, setback: Setback) -> Box<Fault> {
        self.setback = Some(setback);
        Fault::beyond("the analyser has to start again")
    }

    pub fn apply(
        &mut self,
        op: Op,
        operands: [Scalar; 2],
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Step<Scalar> {
        budget.spend(2)?;
        if let Some(&known) = self.results.get(&(op, operands)) {
            return Ok(Scalar::Set(known));
        }
        self.results.insert((op, operands), self.all.len() as u32);
        self.add(Origin::Result(op, operands), false, graph, budget)
    }

    pub fn call(
        &mut self,
        function: Function,
        arguments: &[Scalar],
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Step<Scalar> {
        budget.spend(2 + arguments.len() as u64)?;
        if let Some(&known) = self.calls.get(&(function, arguments.into())) {
            return Ok(Scalar::Set(known));
        }
        self.calls.insert((function, arguments.into()), self.all.len() as u32);
        self.add(Origin::Call(function, arguments.into()), false, graph, budget)
    }

    /// Always a new set: two choices among the same values need not choose alike.
    pub fn choice(
        &mut self,
        join: u32,
        mut options: Vec<Scalar>,
        is_counter: bool,
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Step<Scalar> {
        options.sort_unstable();
        options.dedup();
        match options[..] {
            [only] => Ok(only),
            _ => self.add(Origin::Choice(join, options.into()), is_counter, graph, budget),
        }
    }

    fn add(
        &mut self,
        origin: Origin,
        is_counter: bool,
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Step<Scalar> {
        let dependences = origin.operands().iter().map(|&operand| self.dependence(operand, graph));
        // The result of a call is no known number.
        let least = if matches!(origin, Origin::Call(..)) { Dependence::Inputs } else { Dependence::Nothing };
        let (dependence, set) = (dependences.fold(least, Dependence::max), self.all.len() as u32);
        let is_counter = is_counter || origin.operands().iter().any(|&operand| self.is_counter(operand));
        let wanted = match dependence {
            Dependence::Nothing if is_counter => false,
            Dependence::Nothing => self.listing_cost(&origin).is_some_and(|cost| cost <= CHEAP_LISTING),
            Dependence::Inputs => false,
            Dependence::Parameters => true,
        };
        budget.spend(4 + origin.operands().len() as u64)?;
        budget.hold(self.all.len() / 2)?;
        self.all.push(Set { origin, members: None, dependence, is_counter });
        if wanted {
            self.list(set, graph, budget)?;
        }
        Ok(Scalar::Set(set))
    }

    /// `None` if an operand is not listed.
    fn listing_cost(&self, origin: &Origin) -> Option<usize> {
        let mut sizes = origin.operands().iter().map(|operand| self.members(operand).map(<[_]>::len));
        match origin {
            Origin::Choice(..) => sizes.sum(),
            Origin::Result(_, [left, right]) if left == right => sizes.next()?,
            Origin::Result(..) => sizes.product(),
            Origin::Call(_, arguments) => (arguments.iter().collect::<BTreeSet<_>>().into_iter())
                .try_fold(1usize, |all, argument| Some(all.saturating_mul(self.members(argument)?.len()))),
        }
    }

    /// Lists a set, and before it those that it comes from.
    pub fn list(&mut self, set: u32, graph: &mut Graph, budget: &mut Budget) -> Step<()> {
        if self.is_counter(Scalar::Set(set)) {
            return Err(self.give_up(Setback::CounterMatters));
        }
        let (mut pending, mut unlisted) = (vec![Scalar::Set(set)], BTreeSet::new());
        while let Some(scalar) = pending.pop() {
            if let (Scalar::Set(set), None) = (scalar, self.members(&scalar))
                && unlisted.insert(set as usize)
            {
                pending.extend(self.all[set as usize].origin.operands());
            }
        }
        for set in unlisted {
            self.afford(set, budget)?;
            let members = self.combinations(&self.all[set].origin, graph, budget)?;
            self.stored_members += members.len();
            budget.hold(self.stored_members / 32)?;
            self.all[set].members = Some(members.into_iter().collect());
        }
        Ok(())
    }

    /// Refuses an operation with too many combinations before the first. At least half are distinct operations.
    fn afford(&mut self, set: usize, budget: &Budget) -> Step<()> {
        let origin @ (Origin::Result(..) | Origin::Call(..)) = &self.all[set].origin else { return Ok(()) };
        let combinations = self.listing_cost(origin).unwrap_or(0);
        if self.most_combinations.is_some_and(|most| combinations > most) {
            return Err(self.give_up(Setback::ManyCombinations));
        }
        budget.hold(combinations / 2)
    }

    fn combinations(
        &self,
        origin: &Origin,
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Step<IndexSet<NodeId>> {
        budget.spend(self.listing_cost(origin).unwrap_or(0) as u64)?;
        let (op, [left, right]) = match origin {
            Origin::Choice(_, options) => {
                return Ok(options
                    .iter()
                    .flat_map(|option| self.members(option))
                    .flatten()
                    .copied()
                    .collect());
            }
            Origin::Call(function, arguments) => {
                return self.calls_on_members(*function, arguments, graph, budget);
            }
            Origin::Result(op, operands) => (*op, operands),
        };
        let mut members = IndexSet::default();
        for a in self.members(left).unwrap_or_default() {
            let partners =
                if left == right { std::slice::from_ref(a) } else { self.members(right).unwrap_or_default() };
            for &b in partners {
                // A zero divisor drops this combination, not the others.
                match graph.apply(op, *a, b) {
                    Err(Refusal::DivisionByZero) => continue,
                    answer => members.insert(settle(answer, graph, budget)?),
                };
            }
        }
        Ok(members)
    }

    /// One value that is given twice is the same member twice.
    fn calls_on_members(
        &self,
        function: Function,
        arguments: &[Scalar],
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Step<IndexSet<NodeId>> {
        let distinct: IndexSet<&Scalar> = arguments.iter().collect();
        let options: Vec<&[NodeId]> =
            distinct.iter().map(|value| self.members(value).unwrap_or_default()).collect();
        let places: Vec<usize> = arguments.iter().filter_map(|value| distinct.get_index_of(value)).collect();
        let mut members = IndexSet::default();
        for mut combination in
            0..options.iter().fold(1usize, |all, options| all.saturating_mul(options.len()))
        {
            let mut choose = |options: &&[NodeId]| {
                let member = options[combination % options.len()];
                combination /= options.len();
                member
            };
            let chosen: Vec<NodeId> = options.iter().map(&mut choose).collect();
            let result = graph.call(function, &places.iter().map(|&place| chosen[place]).collect::<Vec<_>>());
            members.insert(settle(Ok(result), graph, budget)?);
        }
        Ok(members)
    }
}

//! Runs a program on all its paths at once: each statement takes a list of states to a list of states.

mod branching;
mod statements;
mod tactics;

pub use tactics::{Pooling, Tactics};

use super::hazards::{HazardLog, Visit, of_needs};
use super::merge::{Locals, Merger, State};
use super::paths::{Edge, Path, PathStep, Paths};
use super::sets::Scalar;
use super::symbolic::Symbolic;
use crate::gj::graph::{NodeId, Reads};
use crate::gj::interp::{Cause, Evaluator, Fault, Limits, SizedProgram, Step, Value};
use crate::gj::lang::program::Function;
use crate::gj::lang::{Program, Span};
use crate::refusal::{message, setting};
use tactics::Failed;

pub struct Explored {
    pub symbolic: Symbolic,
    pub paths: Vec<PathStep>,
    pub longest_path: u64,
    pub hazards: HazardLog,
}

struct Explorer<'p> {
    program: &'p Program,
    tactics: Tactics,
    evaluator: Evaluator<Symbolic>,
    paths: Paths,
    merger: Merger,
    /// The user's statement in hand.
    span: Span,
    longest_path: u64,
    hazards: HazardLog,
    /// What the tests read that decide whether a run reaches the statement in hand.
    control: Reads,
    /// The differences tested so far in the assumption in hand.
    assumed: Vec<Scalar>,
    /// Such a test may let through a path that no run takes.
    has_tested_counter: bool,
}

/// States that have left the normal flow.
#[derive(Default)]
struct Departed {
    states: Vec<State>,
    /// What the tests read that decide whether a run has left so.
    control: Reads,
}

/// One call of a function.
struct Frame<'p> {
    function: &'p Function,
    is_main: bool,
    /// Each holds just its result.
    returned: Departed,
    broken: Departed,
    continued: Departed,
}

/// The member that each of some sets is taken to be.
type Chosen = Vec<(u32, NodeId)>;

pub fn explore(sized: &SizedProgram) -> Step<Explored> {
    explore_from(sized, Tactics::FIRST)
}

pub fn explore_from(sized: &SizedProgram, mut tactics: Tactics) -> Step<Explored> {
    loop {
        let mut explorer = Explorer::new(sized, tactics)?;
        let start = State { locals: Vec::new(), path: Path::default() };
        let Err(fault) = explorer.call(&sized.program.main, start, true) else {
            let Explorer { evaluator, paths, longest_path, hazards, .. } = explorer;
            return Ok(Explored { symbolic: evaluator.arithmetic, paths: paths.0, longest_path, hazards });
        };
        let Merger { pooled_counters, pooled_integers, .. } = explorer.merger;
        let setback = explorer.evaluator.arithmetic.sets.setback;
        let next = tactics.after(&Failed { cause: &fault.cause, setback, pooled_counters, pooled_integers });
        tactics = next.ok_or_else(|| explorer.explained(fault))?;
    }
}

impl Departed {
    /// Past this many states, each with many facts of its own, the memory would be gigabytes.
    const MANY_STATES: usize = 20_000;
    const MANY_FACTS: usize = 64;

    fn add(&mut self, mut state: State, control: Reads) {
        if let Some(last) = self.states.last()
            && self.states.len() > Self::MANY_STATES
            && state.path.facts.len() > Self::MANY_FACTS
        {
            state.path.facts = state.path.facts.oldest(Self::MANY_FACTS, &last.path.facts);
        }
        self.states.push(state);
        self.control |= control;
    }
}

impl Frame<'_> {
    /// What decides whether a run is still in the normal flow.
    fn departures(&self) -> Reads {
        self.returned.control | self.broken.control | self.continued.control
    }
}

impl<'p> Explorer<'p> {
    fn new(sized: &'p SizedProgram, tactics: Tactics) -> Step<Self> {
        // Patience is a bet, and another attempt follows if it is lost.
        let share = if tactics.pooling == Pooling::Patient { 4 } else { 1 };
        let symbolic = Symbolic::new(sized, Limits { steps: sized.limits.steps / share, ..sized.limits })?;
        let variable =
            |symbolic: &mut Symbolic, index: usize| Ok(Scalar::Node(symbolic.graph.variable(index)));
        Ok(Self {
            program: &sized.program,
            tactics,
            evaluator: sized.evaluator(symbolic, variable)?,
            paths: Paths(vec![PathStep::Start]),
            merger: Merger::new(tactics),
            span: Span::default(),
            longest_path: 0,
            hazards: HazardLog::default(),
            control: Reads::default(),
            assumed: Vec::new(),
            has_tested_counter: false,
        })
    }

    /// The states in which `function` returns, from one whose locals are its arguments.
    fn call(&mut self, function: &'p Function, mut state: State, is_main: bool) -> Step<Vec<State>> {
        self.evaluator.arithmetic.budget.spend(function.last_use.len() as u64)?;
        state.locals.resize(function.last_use.len(), Value::Unset);
        let (returned, broken, continued) = Default::default();
        let (mut frame, control) = (Frame { function, is_main, returned, broken, continued }, self.control);
        let unfinished = self.block(&function.body, vec![state], &mut frame)?;
        self.control = control;
        match unfinished.first() {
            Some(state) => Err(on_path(Fault::no_result(function), &state.path)),
            None => Ok(frame.returned.states),
        }
    }

    fn merge(&mut self, states: Vec<State>, last_use: &[usize], position: usize) -> Step<Vec<State>> {
        self.merger.merge(
            states,
            (last_use, position),
            self.span,
            &mut self.evaluator.arithmetic,
            &mut self.paths,
        )
    }

    fn step(&mut self, step: PathStep) -> Step<Edge> {
        let budget = &mut self.evaluator.arithmetic.budget;
        budget.spend(8)?;
        budget.hold(self.paths.0.len() / 4)?;
        Ok(self.paths.push(step))
    }

    fn end(&mut self, path: &Path, answers: bool) -> Step<()> {
        self.longest_path = self.longest_path.max(path.length);
        self.step(PathStep::End { from: path.edge, answers }).map(drop)
    }

    /// Does `work` in each state. A state in which it is undefined is dropped, and one in which an index
    /// has several values is split. `work` changes nothing if it fails.
    fn in_each<T>(
        &mut self,
        states: Vec<State>,
        work: impl Fn(&mut Evaluator<Symbolic>, &mut Locals) -> Step<T>,
    ) -> Step<Vec<(State, T)>> {
        let (mut done, mut visit) = (Vec::with_capacity(states.len()), Visit::default());
        let (mut fresh, mut split) = (states.into_iter().map(|state| (state, Vec::new())), Vec::new());
        while let Some((mut state, chosen)) = split.pop().or_else(|| fresh.next()) {
            self.evaluator.arithmetic.begin_statement(chosen);
            match work(&mut self.evaluator, &mut state.locals) {
                Ok(result) => {
                    let Symbolic { operations, needs, graph, sets, .. } = &self.evaluator.arithmetic;
                    state.path.length += operations * u64::from(!self.evaluator.site.assuming);
                    visit.add(of_needs(needs, &state.path, graph, sets), &state.path);
                    done.push((state, result));
                }
                Err(fault) if fault.cause.is_undefined() => {
                    self.hazards.record_undefined(fault.at(self.span), &state.path);
                    self.end(&state.path, false)?;
                }
                Err(fault) if fault.cause == Cause::SeveralValues => {
                    self.split(&state, done.len(), &mut split)?
                }
                Err(fault) => return Err(on_path(fault, &state.path)),
            }
        }
        self.hazards.record(visit, self.control);
        Ok(done)
    }

    /// Adds to `cases` a copy of `state` for each member of the set that had several values. `held` other
    /// states are in memory.
    fn split(&mut self, state: &State, held: usize, cases: &mut Vec<(State, Chosen)>) -> Step<()> {
        let unchosen = self.evaluator.arithmetic.unchosen;
        let (set, counted) = (Scalar::Set(unchosen), !self.evaluator.site.assuming);
        let edge = self.step(PathStep::Split { from: state.path.edge, set, counted })?;
        let Symbolic { sets, budget, chosen, .. } = &mut self.evaluator.arithmetic;
        let mut holders = Vec::new();
        for (slot, value) in state.locals.iter().enumerate() {
            if self.tactics.splits_at_tests || matches!(value, Value::Scalar(_)) {
                budget.spend(value.entries().len() as u64 / 8)?;
                let places = value.entries().iter().enumerate().filter(|(_, entry)| **entry == set);
                holders.extend(places.map(|(at, _)| (slot, at)));
            }
        }
        for (&member, outcome) in sets.members(&set).unwrap_or_default().iter().zip(0..) {
            budget.spend(8 + (state.locals.len() + chosen.len()) as u64)?;
            budget.hold(16 * (held + cases.len()))?;
            let mut case = state.clone();
            case.path.edge = Edge { outcome, ..edge };
            holders.iter().for_each(|&(slot, at)| case.locals[slot].set_entry(at, Scalar::Node(member)));
            cases.push((case, [&chosen[..], &[(unchosen, member)]].concat()));
        }
        Ok(())
    }

    /// Says where the states multiplied, if that may be behind `fault`.
    fn explained(&self, mut fault: Box<Fault>) -> Box<Fault> {
        let Some(Span { line, .. }) = self.merger.first_pooled else {
            return if matches!(fault.cause, Cause::Limit(_)) {
                fault.with_help(message!["or try smaller sizes with ", setting("set")])
            } else {
                fault
            };
        };
        match &fault.cause {
            Cause::Invalid(reason) if self.merger.pooled_integers => {
                let reason = format!("past the limit on states, the analyser cannot rule out that {reason}");
                fault.cause = Fault::beyond(reason).cause;
            }
            Cause::Invalid(_) => return fault,
            _ => {}
        }
        fault.with_help(message![
            format!("the states multiplied at line {line}. Try smaller sizes with "),
            setting("set"),
            ", a larger ",
            setting("max_states"),
            ", or a form that carries less from one round to the next: test each candidate against the \
             threshold in place of keeping the best",
        ])
    }
}

/// A mistake after a test may lie on a path that no point takes.
fn on_path(mut fault: Box<Fault>, path: &Path) -> Box<Fault> {
    if let (Cause::Invalid(reason), true) = (&mut fault.cause, path.edge != Edge::default()) {
        reason.push_str(" (on a path that may be unreachable)");
    }
    fault
}

//! Runs a program on all its paths at once: each statement takes a list of states to a list of states.

mod branching;
mod statements;

use super::merge::{Locals, Merger, State};
use super::paths::{Edge, Path, PathStep, Paths};
use super::sets::Scalar;
use super::symbolic::Symbolic;
use crate::gj::interp::{Cause, Evaluator, Fault, SizedProgram, Step, Value};
use crate::gj::lang::program::Function;
use crate::gj::lang::{Program, Span};

pub struct Explored {
    pub symbolic: Symbolic,
    pub paths: Vec<PathStep>,
    pub longest_path: u64,
}

struct Explorer<'p> {
    program: &'p Program,
    evaluator: Evaluator<Symbolic>,
    paths: Paths,
    merger: Merger,
    /// The user's statement in hand.
    span: Span,
    longest_path: u64,
}

/// One call of a function, with the states that have left the normal flow.
struct Frame<'p> {
    function: &'p Function,
    is_main: bool,
    /// Each holds just its result.
    returned: Vec<State>,
    broken: Vec<State>,
    continued: Vec<State>,
}

pub fn explore(sized: &SizedProgram) -> Step<Explored> {
    let variable = |symbolic: &mut Symbolic, index: usize| Ok(Scalar::Node(symbolic.graph.variable(index)));
    let mut explorer = Explorer {
        program: &sized.program,
        evaluator: sized.evaluator(Symbolic::new(sized)?, variable)?,
        paths: Paths(vec![PathStep::Start]),
        merger: Merger::default(),
        span: Span::default(),
        longest_path: 0,
    };
    let start = State { locals: Vec::new(), path: Path::default() };
    explorer.call(&sized.program.main, start, true).map_err(|fault| explorer.explained(fault))?;
    Ok(Explored {
        symbolic: explorer.evaluator.arithmetic,
        paths: explorer.paths.0,
        longest_path: explorer.longest_path,
    })
}

impl<'p> Explorer<'p> {
    /// The states in which `function` returns, from one whose locals are its arguments.
    fn call(&mut self, function: &'p Function, mut state: State, is_main: bool) -> Step<Vec<State>> {
        self.evaluator.arithmetic.budget.spend(function.last_use.len() as u64)?;
        state.locals.resize(function.last_use.len(), Value::Unset);
        let mut frame =
            Frame { function, is_main, returned: Vec::new(), broken: Vec::new(), continued: Vec::new() };
        match self.block(&function.body, vec![state], &mut frame)?.first() {
            Some(state) => Err(on_path(Fault::no_result(function), &state.path)),
            None => Ok(frame.returned),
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

    /// Does `work` in each state. A state that divides by zero is dropped, and one in which an index
    /// has several values is split. `work` changes nothing if it fails.
    fn in_each<T>(
        &mut self,
        states: Vec<State>,
        work: impl Fn(&mut Evaluator<Symbolic>, &mut Locals) -> Step<T>,
    ) -> Step<Vec<(State, T)>> {
        let mut done = Vec::with_capacity(states.len());
        let (mut fresh, mut split) = (states.into_iter().map(|state| (state, Vec::new())), Vec::new());
        while let Some((mut state, chosen)) = split.pop().or_else(|| fresh.next()) {
            self.evaluator.arithmetic.chosen = chosen;
            self.evaluator.arithmetic.operations = 0;
            let result = work(&mut self.evaluator, &mut state.locals);
            let (chosen, counted) =
                (std::mem::take(&mut self.evaluator.arithmetic.chosen), !self.evaluator.site.assuming);
            match result {
                Ok(result) => {
                    state.path.length += self.evaluator.arithmetic.operations * u64::from(counted);
                    done.push((state, result));
                }
                Err(fault) if fault.cause == Cause::DivisionByZero => self.end(&state.path, false)?,
                Err(fault) if fault.cause == Cause::SeveralValues => {
                    let unchosen = self.evaluator.arithmetic.unchosen;
                    let set = Scalar::Set(unchosen);
                    let edge = self.step(PathStep::Split { from: state.path.edge, set, counted })?;
                    let Symbolic { sets, budget, .. } = &mut self.evaluator.arithmetic;
                    for (&member, outcome) in sets.members(&set).unwrap_or_default().iter().zip(0..) {
                        budget.spend(8 + (state.locals.len() + chosen.len()) as u64)?;
                        budget.hold(16 * (done.len() + split.len()))?;
                        let mut case = state.clone();
                        case.path.edge = Edge { outcome, ..edge };
                        let holders = case.locals.iter_mut().filter(|value| **value == Value::Scalar(set));
                        holders.for_each(|value| *value = Value::Scalar(Scalar::Node(member)));
                        split.push((case, [&chosen[..], &[(unchosen, member)]].concat()));
                    }
                }
                Err(fault) => return Err(on_path(fault, &state.path)),
            }
        }
        Ok(done)
    }

    /// Says where the states multiplied, if that may be behind `fault`.
    fn explained(&self, mut fault: Box<Fault>) -> Box<Fault> {
        const REMEDIES: &str = "Try smaller sizes with --set, a larger --max-states, or a form that carries less \
                                from one round to the next: test each candidate against the threshold in place of keeping the best";
        let Some(Span { line, .. }) = self.merger.first_pooled else {
            return if matches!(fault.cause, Cause::Limit(_)) {
                fault.with_help("or try smaller sizes with --set")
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
        fault.with_help(format!("the states multiplied at line {line}. {REMEDIES}"))
    }
}

/// A mistake after a test may lie on a path that no point takes.
fn on_path(mut fault: Box<Fault>, path: &Path) -> Box<Fault> {
    if let (Cause::Invalid(reason), true) = (&mut fault.cause, path.edge != Edge::default()) {
        reason.push_str(" (on a path that may be unreachable)");
    }
    fault
}

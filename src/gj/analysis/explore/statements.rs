//! What each statement does to a list of states.

use super::{Explorer, Frame, on_path};
use crate::gj::analysis::hazards::{Doubt, Subject, Visit};
use crate::gj::analysis::merge::{State, grouped};
use crate::gj::analysis::paths::Path;
use crate::gj::analysis::sets::Scalar;
use crate::gj::analysis::symbolic::Symbolic;
use crate::gj::interp::{Fault, Step, Value};
use crate::gj::lang::Comparison;
use crate::gj::lang::program::{Condition, Expr, Loop, Slot, Statement, StatementKind};
use std::mem::{replace, take};

/// After this many rounds, a loop of the library is judged by its growth so far.
const ROUNDS_TO_FORESEE: usize = 1 << 15;

impl<'p> Explorer<'p> {
    pub(super) fn block(
        &mut self,
        statements: &'p [Statement],
        mut states: Vec<State>,
        frame: &mut Frame<'p>,
    ) -> Step<Vec<State>> {
        let outer = self.span;
        for statement in statements {
            if states.is_empty() {
                break;
            }
            if !statement.span.in_library {
                self.span = statement.span;
            }
            let before = states.len();
            let merged = self.statement(statement, states, frame).and_then(|after| {
                let is_plain = matches!(statement.kind, StatementKind::Assign(..) | StatementKind::Store(..));
                if is_plain && after.len() <= before {
                    Ok(after)
                } else {
                    self.merge(after, &frame.function.last_use, statement.position)
                }
            });
            states = merged.map_err(|fault| fault.at(statement.span))?;
        }
        self.span = outer;
        Ok(states)
    }

    fn statement(
        &mut self,
        statement: &'p Statement,
        states: Vec<State>,
        frame: &mut Frame<'p>,
    ) -> Step<Vec<State>> {
        let mut after = Vec::new();
        match &statement.kind {
            StatementKind::Assign(slot, value) => {
                let assigned = self.in_each(states, |evaluator, locals| {
                    evaluator.evaluate(value, locals).map(|value| locals[*slot] = value)
                })?;
                after.extend(assigned.into_iter().map(|(state, ())| state));
            }
            StatementKind::Store(slot, indices, value) => {
                let stored =
                    self.in_each(states, |evaluator, locals| evaluator.store(*slot, indices, value, locals))?;
                after.extend(stored.into_iter().map(|(state, ())| state));
            }
            StatementKind::Call { result, function, arguments } => {
                after = self.call_in_each(states, statement, *result, *function, arguments)?;
            }
            StatementKind::If(arms, otherwise) => after = self.choose(arms, otherwise, states, frame)?,
            StatementKind::For(repeat) => after = self.repeat(repeat, states, frame)?,
            StatementKind::Break => {
                states.into_iter().for_each(|state| frame.broken.add(state, self.control))
            }
            StatementKind::Continue => {
                states.into_iter().for_each(|state| frame.continued.add(state, self.control));
            }
            StatementKind::Return(value) => {
                frame.returned.control |= self.control;
                for (State { path, .. }, value) in
                    self.in_each(states, |evaluator, locals| evaluator.evaluate(value, locals))?
                {
                    let state = State { locals: vec![value], path };
                    self.evaluator.visit(statement.span);
                    if frame.is_main { self.answer(state)? } else { frame.returned.add(state, self.control) }
                }
            }
            StatementKind::Assume(condition) => {
                let mut visit = Visit::default();
                for state in states {
                    after.extend(self.assume(condition, state, &mut visit, frame)?);
                }
                self.hazards.record(visit, self.control);
            }
        }
        Ok(after)
    }

    fn choose(
        &mut self,
        arms: &'p [(Condition, Vec<Statement>)],
        otherwise: &'p [Statement],
        mut states: Vec<State>,
        frame: &mut Frame<'p>,
    ) -> Step<Vec<State>> {
        let (outer, mut after) = (self.control, Vec::new());
        for (condition, body) in arms {
            let [failing, passing] = self.branch(condition, states, frame)?;
            let control = self.control;
            after.extend(self.block(body, passing, frame)?);
            (self.control, states) = (control, failing);
        }
        after.extend(self.block(otherwise, states, frame)?);
        self.control = outer | frame.departures();
        Ok(after)
    }

    fn call_in_each(
        &mut self,
        states: Vec<State>,
        call: &Statement,
        result: Slot,
        function: usize,
        arguments: &[Expr],
    ) -> Step<Vec<State>> {
        let (program, mut after) = (self.program, Vec::new());
        for (State { locals, path }, (function, arguments)) in self.in_each(states, |evaluator, locals| {
            evaluator.prepare_call(program, function, arguments, locals)
        })? {
            self.evaluator.visit(call.span);
            self.evaluator.foresee(call.position)?;
            let returned = self
                .call(function, State { locals: arguments, path }, false)
                .map_err(|fault| fault.inside(&function.name))?;
            for State { locals: value, path } in self.merge(returned, &[], call.position)? {
                let budget = &mut self.evaluator.arithmetic.budget;
                budget.spend(1 + locals.len() as u64 / 4)?;
                budget.hold(after.len() * (1 + locals.len() / 8))?;
                let mut locals = locals.clone();
                locals[result] = value.into_iter().next().unwrap_or_default();
                after.push(State { locals, path });
            }
        }
        Ok(after)
    }

    fn repeat(&mut self, repeat: &'p Loop, states: Vec<State>, frame: &mut Frame<'p>) -> Step<Vec<State>> {
        let (outer, mut after) = ((take(&mut frame.broken), take(&mut frame.continued)), Vec::new());
        let (last_use, control) = (&frame.function.last_use, self.control);
        let starts = self.in_each(states, |evaluator, locals| evaluator.rounds(repeat, locals))?;
        for group in grouped(starts, |(_, rounds)| rounds.clone()) {
            let mut rounds = group[0].1.clone();
            let mut states: Vec<State> = group.into_iter().map(|(state, _)| state).collect();
            let (mut done, size_before) = (0, self.evaluator.arithmetic.graph.size());
            while let Some(value) = self.evaluator.next_round(&mut rounds)?.filter(|_| !states.is_empty()) {
                done += 1;
                if done == ROUNDS_TO_FORESEE && repeat.body.iter().all(|statement| statement.span.in_library)
                {
                    // No constant ends `floor` or `ceil` early, as one may a user's loop.
                    let Symbolic { graph, budget, .. } = &self.evaluator.arithmetic;
                    budget
                        .hold(((graph.size() - size_before) / done).saturating_mul(rounds.known_to_come()))?;
                }
                self.evaluator.arithmetic.budget.spend(states.len() as u64)?;
                states.iter_mut().for_each(|state| state.locals[repeat.variable] = value.clone());
                states = self.block(&repeat.body, states, frame)?;
                states.append(&mut take(&mut frame.continued).states);
                self.control = control | frame.departures();
                states = self.merge(states, last_use, repeat.round_end)?;
                let symbolic = &mut self.evaluator.arithmetic;
                states = self.merger.pool_counters(states, repeat.round_end, symbolic, &mut self.paths)?;
            }
            after.append(&mut states);
        }
        after.append(&mut frame.broken.states);
        (frame.broken, frame.continued) = outer;
        self.control = control | frame.departures();
        Ok(after)
    }

    /// All ways of meeting the condition join again, so that its tests cannot affect the answer.
    fn assume(
        &mut self,
        condition: &'p Condition,
        state: State,
        visit: &mut Visit,
        frame: &mut Frame<'p>,
    ) -> Step<Option<State>> {
        let (before, outer) = (state.clone(), replace(&mut self.evaluator.site.assuming, true));
        let (mut passing, mut failing, mut doubts) = (vec![state], Vec::new(), Vec::new());
        // Each conjunct is judged alone: `w > 0 and x > 0` ties nothing.
        for part in conjuncts(condition) {
            let (control, earlier) = (self.control, self.assumed.len());
            let [broken, met] = self.branch(part, passing, frame)?;
            let (tested, Symbolic { sets, graph, .. }) =
                (self.assumed.split_off(earlier), &self.evaluator.arithmetic);
            let reads = tested
                .iter()
                .fold(replace(&mut self.control, control), |all, one| all | sets.reads(one, graph));
            if !broken.is_empty() {
                doubts.push(Doubt { line: self.span.line, subject: Subject::Assumption(tested), reads });
            }
            failing.extend(broken);
            passing = met;
        }
        self.evaluator.site.assuming = outer;
        visit.add(doubts, &before.path);
        failing.iter().try_for_each(|state| self.end(&state.path, false))?;
        let joined = self.paths.join(passing.into_iter().map(|state| state.path).collect());
        Ok(joined
            .map(|path| State { path: Path { tested: before.path.tested, ..path }, locals: before.locals }))
    }

    /// Ends the main program. A scalar is a loss, and is tested against a threshold.
    fn answer(&mut self, state: State) -> Step<()> {
        let loss = match &state.locals[0] {
            Value::Boolean(_) => return self.end(&state.path, true),
            result => *result
                .as_scalar()
                .ok_or_else(|| on_path(Fault::not_an_answer(&result.describe()), &state.path))?,
        };
        let graph = &mut self.evaluator.arithmetic.graph;
        let threshold = Scalar::Node(graph.variable(graph.is_parameter().len() - 1));
        let mut outcomes = [Vec::new(), Vec::new()];
        self.compare(state, loss, Comparison::AtLeast, threshold, &mut outcomes)?;
        outcomes.iter().flatten().try_for_each(|state| self.end(&state.path, true))
    }
}

fn conjuncts(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

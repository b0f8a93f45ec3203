//! What each statement does to a list of states.

use super::{Explorer, Frame, on_path};
use crate::gj::analysis::merge::{State, grouped};
use crate::gj::analysis::sets::Scalar;
use crate::gj::interp::{Fault, Step, Value};
use crate::gj::lang::Comparison;
use crate::gj::lang::program::{Condition, Expr, Loop, Slot, Statement, StatementKind};
use std::mem::{replace, take};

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
        mut states: Vec<State>,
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
            StatementKind::If(arms, otherwise) => {
                for (condition, body) in arms {
                    let [failing, passing] = self.branch(condition, states, frame)?;
                    after.extend(self.block(body, passing, frame)?);
                    states = failing;
                }
                after.extend(self.block(otherwise, states, frame)?);
            }
            StatementKind::For(repeat) => after = self.repeat(repeat, states, frame)?,
            StatementKind::Break => frame.broken.extend(states),
            StatementKind::Continue => frame.continued.extend(states),
            StatementKind::Return(value) => {
                for (State { path, .. }, value) in
                    self.in_each(states, |evaluator, locals| evaluator.evaluate(value, locals))?
                {
                    let state = State { locals: vec![value], path };
                    self.evaluator.visit(statement.span);
                    if frame.is_main { self.answer(state)? } else { frame.returned.push(state) }
                }
            }
            StatementKind::Assume(condition) => {
                for state in states {
                    after.extend(self.assume(condition, state, frame)?);
                }
            }
        }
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
        let (function, mut after) = (&self.program.functions[function], Vec::new());
        for (State { locals, path }, arguments) in
            self.in_each(states, |evaluator, locals| evaluator.evaluate_all(arguments, locals))?
        {
            self.evaluator.visit(call.span);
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
        let last_use = &frame.function.last_use;
        let starts = self.in_each(states, |evaluator, locals| evaluator.rounds(repeat, locals))?;
        for group in grouped(starts, |(_, rounds)| rounds.clone()) {
            let mut rounds = group[0].1.clone();
            let mut states: Vec<State> = group.into_iter().map(|(state, _)| state).collect();
            while let Some(value) = self.evaluator.next_round(&mut rounds)?.filter(|_| !states.is_empty()) {
                self.evaluator.arithmetic.budget.spend(states.len() as u64)?;
                states.iter_mut().for_each(|state| state.locals[repeat.variable] = value.clone());
                states = self.block(&repeat.body, states, frame)?;
                states.append(&mut frame.continued);
                states = self.merge(states, last_use, repeat.round_end)?;
            }
            after.append(&mut states);
        }
        after.append(&mut frame.broken);
        (frame.broken, frame.continued) = outer;
        Ok(after)
    }

    /// All ways of meeting the condition join again, so that its tests cannot affect the answer.
    fn assume(
        &mut self,
        condition: &'p Condition,
        state: State,
        frame: &mut Frame<'p>,
    ) -> Step<Option<State>> {
        let (locals, outer) = (state.locals.clone(), replace(&mut self.evaluator.site.assuming, true));
        let [failing, passing] = self.branch(condition, vec![state], frame)?;
        self.evaluator.site.assuming = outer;
        failing.iter().try_for_each(|state| self.end(&state.path, false))?;
        Ok(self
            .paths
            .join(passing.into_iter().map(|state| state.path).collect())
            .map(|path| State { locals, path }))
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

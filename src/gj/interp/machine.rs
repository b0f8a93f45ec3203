//! Follows the one path that given values take.

use super::arithmetic::Decide;
use super::evaluate::{Evaluator, Operands};
use super::fault::{Cause, Fault, Step};
use super::value::Value;
use crate::gj::lang::program::{Condition, Function, Loop, Program, Statement, StatementKind};

enum Flow<S> {
    Next,
    Break,
    Continue,
    Return(Value<S>),
}

struct Machine<'m, A: Decide> {
    program: &'m Program,
    evaluator: &'m mut Evaluator<A>,
    /// That of the function which is running.
    last_use: &'m [usize],
}

/// Runs a function of no arguments, such as the main one. The evaluator's site is then at its `return`.
pub fn run<A: Decide>(
    program: &Program,
    function: &Function,
    evaluator: &mut Evaluator<A>,
) -> Step<Value<A::Scalar>> {
    call(program, function, evaluator, Vec::new())
}

fn call<A: Decide>(
    program: &Program,
    function: &Function,
    evaluator: &mut Evaluator<A>,
    mut locals: Vec<Value<A::Scalar>>,
) -> Step<Value<A::Scalar>> {
    evaluator.arithmetic.budget().spend(function.last_use.len() as u64)?;
    locals.resize(function.last_use.len(), Value::Unset);
    match (Machine { program, evaluator, last_use: &function.last_use }).block(&function.body, &mut locals)? {
        Flow::Return(value) => Ok(value),
        _ => Err(Fault::no_result(function)),
    }
}

impl<A: Decide> Machine<'_, A> {
    fn block(&mut self, statements: &[Statement], locals: &mut [Value<A::Scalar>]) -> Step<Flow<A::Scalar>> {
        for statement in statements {
            match self.statement(statement, locals).map_err(|fault| fault.at(statement.span))? {
                Flow::Next => {}
                leaving => return Ok(leaving),
            }
            if self.evaluator.arithmetic.budget().holds_much() {
                let dead =
                    locals.iter_mut().zip(self.last_use).filter(|(_, last)| **last <= statement.position);
                dead.for_each(|(value, _)| *value = Value::Unset);
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, statement: &Statement, locals: &mut [Value<A::Scalar>]) -> Step<Flow<A::Scalar>> {
        match &statement.kind {
            StatementKind::Assign(slot, value) => locals[*slot] = self.evaluator.evaluate(value, locals)?,
            StatementKind::Store(slot, indices, value) => {
                self.evaluator.store(*slot, indices, value, locals)?
            }
            StatementKind::Call { result, function, arguments } => {
                let (function, arguments) =
                    self.evaluator.prepare_call(self.program, *function, arguments, locals)?;
                self.evaluator.visit(statement.span);
                self.evaluator.foresee(statement.position)?;
                locals[*result] = call(self.program, function, self.evaluator, arguments)
                    .map_err(|fault| fault.inside(&function.name))?;
            }
            StatementKind::If(arms, otherwise) => {
                for (condition, body) in arms {
                    if self.holds(condition, locals)? {
                        return self.block(body, locals);
                    }
                }
                return self.block(otherwise, locals);
            }
            StatementKind::For(repeat) => return self.repeat(repeat, locals),
            StatementKind::Break => return Ok(Flow::Break),
            StatementKind::Continue => return Ok(Flow::Continue),
            StatementKind::Return(value) => {
                let value = self.evaluator.evaluate(value, locals)?;
                self.evaluator.visit(statement.span);
                return Ok(Flow::Return(value));
            }
            StatementKind::Assume(condition) => {
                let outer = std::mem::replace(&mut self.evaluator.site.assuming, true);
                if !self.holds(condition, locals)? {
                    return Err(Fault::new(Cause::BrokenAssumption));
                }
                self.evaluator.site.assuming = outer;
            }
        }
        Ok(Flow::Next)
    }

    fn repeat(&mut self, repeat: &Loop, locals: &mut [Value<A::Scalar>]) -> Step<Flow<A::Scalar>> {
        let mut rounds = self.evaluator.rounds(repeat, locals)?;
        while let Some(value) = self.evaluator.next_round(&mut rounds)? {
            locals[repeat.variable] = value;
            match self.block(&repeat.body, locals)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => break,
                returning => return Ok(returning),
            }
        }
        Ok(Flow::Next)
    }

    fn holds(&mut self, condition: &Condition, locals: &mut [Value<A::Scalar>]) -> Step<bool> {
        let (parts, decisive) = match condition {
            Condition::Not(inner) => return Ok(!self.holds(inner, locals)?),
            Condition::All(parts) => (parts, false),
            Condition::Any(parts) => (parts, true),
            Condition::Test(test) => {
                self.block(&test.setup, locals)?;
                return match self.evaluator.operands(test, locals)? {
                    Operands::Settled(truth) => Ok(truth),
                    Operands::Compare(left, comparison, right) => {
                        self.evaluator.arithmetic.holds(&left, comparison, &right, self.evaluator.site)
                    }
                };
            }
        };
        for part in parts {
            if self.holds(part, locals)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }
}

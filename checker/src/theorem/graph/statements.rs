//! Translates statements. Where paths meet, a variable becomes a `choose`.

use super::making::Translation;
use super::{Id, Op, TRUE, ZERO};
use crate::Checked;
use crate::language::syntax::{Arm, Expr, Function, Index, Operator, Slot, Statement, StatementKind, Text};
use std::collections::{BTreeMap, BTreeSet};

/// The node that each variable so far declared holds.
pub(super) type Values = BTreeMap<Slot, Id>;

pub(super) enum Exit {
    Return(Id),
    Break(Values),
    /// The end of a loop's body is one too.
    Continue(Values),
}

/// One inlined call.
pub(super) struct Frame {
    /// `None` at a place that no run gets to.
    pub values: Option<Values>,
    /// The conditions of the `if`s around this place, inside the innermost loop. A run is here if they hold
    /// and it has taken none of `exits`.
    pub condition: Id,
    /// The ways out of the innermost loop's body so far, or else out of the function, with their conditions.
    pub exits: Vec<(Id, Exit)>,
    /// The matrices that stand for the one cell of them that the current loop touches.
    pub cells: BTreeSet<Slot>,
}

impl Frame {
    pub fn new(arguments: &[Id]) -> Self {
        let values = arguments.iter().enumerate().map(|(slot, &value)| (Slot(slot), value)).collect();
        Self { values: Some(values), condition: TRUE, exits: Vec::new(), cells: BTreeSet::new() }
    }

    pub fn declared(&self, slot: Slot) -> Option<Id> {
        self.values.as_ref()?.get(&slot).copied()
    }

    /// The parser lets no text read a variable before its declaration.
    pub fn value(&self, slot: Slot) -> Id {
        self.declared(slot).unwrap_or(ZERO)
    }

    pub fn set(&mut self, slot: Slot, value: Id) {
        if let Some(values) = &mut self.values {
            values.insert(slot, value);
        }
    }

    pub fn leave(&mut self, exit: impl FnOnce(Values) -> Exit) {
        if let Some(values) = self.values.take() {
            self.exits.push((self.condition, exit(values)));
        }
    }

    pub fn variables(&self) -> usize {
        self.values.as_ref().map_or(0, Values::len)
    }
}

impl Translation<'_> {
    /// Rule: a call has the value of the first `return` whose condition holds. A run that meets none fails.
    pub fn call(&mut self, function: &Function, arguments: &[Id]) -> Checked<Id> {
        let caller = std::mem::replace(&mut self.frame, Frame::new(arguments));
        self.block(&function.body)?;
        let returns =
            std::mem::replace(&mut self.frame, caller).exits.into_iter().filter_map(|exit| match exit {
                (condition, Exit::Return(value)) => Some((condition, value)),
                _ => None,
            });
        Ok(self.first_of(returns.collect()).unwrap_or(ZERO))
    }

    pub fn block(&mut self, statements: &[Statement]) -> Checked<()> {
        let line_outside = self.line;
        for statement in statements {
            if self.frame.values.is_none() {
                break;
            }
            if statement.place.text == Text::Source {
                self.line = statement.place.line;
            }
            self.pay(1)?;
            self.statement(&statement.kind)?;
        }
        self.line = line_outside;
        Ok(())
    }

    fn statement(&mut self, statement: &StatementKind) -> Checked<()> {
        match statement {
            StatementKind::Let(slot, value) => self.assign(*slot, &[], None, value)?,
            StatementKind::Assign { target, indices, operator, value } => {
                self.assign(*target, indices, *operator, value)?
            }
            StatementKind::If { arms, otherwise } => self.branches(arms, otherwise)?,
            StatementKind::For { variable, over, body } => self.repeat(*variable, over, body)?,
            StatementKind::Break => self.frame.leave(Exit::Break),
            StatementKind::Continue => self.frame.leave(Exit::Continue),
            StatementKind::Return(value) => {
                let value = self.expression(value)?;
                self.frame.leave(|_| Exit::Return(value));
            }
            // Rule: an assumption only removes runs, and changes no variable.
            StatementKind::Assume(_) => {}
        }
        Ok(())
    }

    fn assign(
        &mut self,
        slot: Slot,
        indices: &[Index],
        operator: Option<Operator>,
        value: &Expr,
    ) -> Checked<()> {
        let matrix = self.frame.value(slot);
        let is_whole = indices.is_empty() || self.frame.cells.contains(&slot);
        let places = if is_whole { Vec::new() } else { self.places(matrix, indices)? };
        let mut value = self.expression(value)?;
        if let Some(operator) = operator {
            let old = if is_whole { matrix } else { self.read(matrix, places.clone()) };
            value = self.make(Op::Binary(operator, old, value));
        }
        let new = if is_whole { value } else { self.make(Op::Store { matrix, value, places }) };
        self.frame.set(slot, new);
        Ok(())
    }

    /// Rule: an arm whose condition is a literal is always taken, or never. Any other is translated under its
    /// condition, and what follows it under the negation.
    fn branches(&mut self, arms: &[Arm], otherwise: &[Statement]) -> Checked<()> {
        let (condition_outside, mut last_block) = (self.frame.condition, otherwise);
        let mut after_arms: Vec<(Id, Values)> = Vec::new();
        for arm in arms {
            let condition = self.expression(&arm.condition)?;
            match self.graph[condition].op {
                Op::Boolean(true) => {
                    last_block = &arm.body;
                    break;
                }
                Op::Boolean(false) => {}
                _ => after_arms.extend(self.arm(condition, &arm.body)?.map(|values| (condition, values))),
            }
        }
        self.block(last_block)?;
        self.frame.condition = condition_outside;
        after_arms.into_iter().rev().try_for_each(|(condition, values)| self.meet(condition, values))
    }

    /// The variables at the end of the arm, unless every run leaves it by an exit.
    fn arm(&mut self, condition: Id, body: &[Statement]) -> Checked<Option<Values>> {
        self.pay_for_variables()?;
        let (around, before) = (self.frame.condition, self.frame.values.clone());
        self.frame.condition = self.make(Op::And(around, condition));
        self.block(body)?;
        let negation = self.make(Op::Not(condition));
        self.frame.condition = self.make(Op::And(around, negation));
        Ok(std::mem::replace(&mut self.frame.values, before))
    }

    /// Rule: after an `if`, a variable has its value from the arm if the condition held, and else its value from
    /// the other way. If no run comes by one of the ways, it has its value from the other.
    fn meet(&mut self, condition: Id, after_arm: Values) -> Checked<()> {
        self.pay(after_arm.len())?;
        let Some(after_other) = self.frame.values.take() else {
            self.frame.values = Some(after_arm);
            return Ok(());
        };
        let merged = after_arm.into_iter().filter_map(|(slot, then)| {
            let otherwise = *after_other.get(&slot)?;
            Some((slot, self.make(Op::Choose { condition, then, otherwise })))
        });
        self.frame.values = Some(merged.collect());
        Ok(())
    }
}

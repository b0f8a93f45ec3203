//! The local names of the function being lowered, and how long each value is needed.

use crate::gj::lang::program::{Condition, Expr, ExprKind, Index, Slot, StatementKind};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Local {
    pub slot: Slot,
    pub writable: bool,
}

#[derive(Default)]
struct OpenLoop {
    /// Slots below this one were made before the loop.
    first_slot: Slot,
    /// Those of them that the body reads: the next round may read them again.
    carried: Vec<Slot>,
    may_leave: bool,
}

#[derive(Default)]
pub struct Frame<'f> {
    /// Only the main program sees parameters and inputs.
    pub is_main: bool,
    visible: FxHashMap<&'f str, Vec<Local>>,
    declared: Vec<&'f str>,
    last_use: Vec<usize>,
    loops: Vec<OpenLoop>,
}

impl<'f> Frame<'f> {
    pub fn new(is_main: bool) -> Self {
        Self { is_main, ..Self::default() }
    }

    pub fn into_last_uses(self) -> Vec<usize> {
        self.last_use
    }

    pub fn temporary(&mut self) -> Slot {
        self.last_use.push(0);
        self.last_use.len() - 1
    }

    pub fn declare(&mut self, name: &'f str, writable: bool) -> Slot {
        let slot = self.temporary();
        self.visible.entry(name).or_default().push(Local { slot, writable });
        self.declared.push(name);
        slot
    }

    pub fn find(&self, name: &str) -> Option<Local> {
        self.visible.get(name)?.last().copied()
    }

    pub fn open_scope(&self) -> usize {
        self.declared.len()
    }

    pub fn close_scope(&mut self, scope: usize) {
        for name in self.declared.drain(scope..) {
            self.visible.entry(name).or_default().pop();
        }
    }

    pub fn in_loop(&self) -> bool {
        !self.loops.is_empty()
    }

    pub fn open_loop(&mut self) {
        self.loops.push(OpenLoop { first_slot: self.last_use.len(), ..OpenLoop::default() });
    }

    /// Keeps what the loop carries alive past `round_end`. Returns whether the body may leave early.
    pub fn close_loop(&mut self, round_end: usize) -> bool {
        let closed = self.loops.pop().unwrap_or_default();
        for slot in closed.carried {
            self.read(slot, round_end + 1);
        }
        closed.may_leave
    }

    pub fn record_reads(&mut self, statement: &StatementKind, position: usize) {
        match statement {
            StatementKind::Assign(_, value) => self.read_in(value, position),
            StatementKind::Store(slot, indices, value) => {
                self.read(*slot, position);
                self.read_in_indices(indices, position);
                self.read_in(value, position);
            }
            StatementKind::Call { arguments, .. } => arguments.iter().for_each(|e| self.read_in(e, position)),
            StatementKind::For(repeat) => {
                [&repeat.first, &repeat.second].into_iter().for_each(|e| self.read_in(e, position));
            }
            StatementKind::Return(value) => {
                self.read_in(value, position);
                self.loops.iter_mut().for_each(|open| open.may_leave = true);
            }
            StatementKind::Break => self.loops.last_mut().into_iter().for_each(|open| open.may_leave = true),
            // A condition's reads are recorded as soon as it is lowered, ahead of its branches.
            StatementKind::If(..) | StatementKind::Assume(_) | StatementKind::Continue => {}
        }
    }

    pub fn record_test(&mut self, condition: &Condition, position: usize) {
        if let Condition::Test(test) = condition {
            self.read_in(&test.left, position);
            test.against.iter().for_each(|(_, right)| self.read_in(right, position));
        }
    }

    fn read(&mut self, slot: Slot, position: usize) {
        self.last_use[slot] = self.last_use[slot].max(position);
        if let Some(open) = self.loops.last_mut().filter(|open| slot < open.first_slot) {
            open.carried.push(slot);
        }
    }

    fn read_in(&mut self, expr: &Expr, position: usize) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Boolean(_) | ExprKind::Global(_) => {}
            ExprKind::Local(slot) => self.read(*slot, position),
            ExprKind::List(items) | ExprKind::Builtin(_, items) => {
                items.iter().for_each(|e| self.read_in(e, position))
            }
            ExprKind::Layer { layers, index, .. } => {
                self.read(*layers, position);
                self.read_in(index, position);
            }
            ExprKind::Negate(inner) => self.read_in(inner, position),
            ExprKind::Chain(first, rest) => {
                self.read_in(first, position);
                rest.iter().for_each(|(_, e)| self.read_in(e, position));
            }
            ExprKind::Index(base, indices) => {
                self.read_in(base, position);
                self.read_in_indices(indices, position);
            }
        }
    }

    fn read_in_indices(&mut self, indices: &[Index<Expr>], position: usize) {
        for index in indices {
            match index {
                Index::At(at) => self.read_in(at, position),
                Index::Range(first, last) => first.iter().chain(last).for_each(|e| self.read_in(e, position)),
            }
        }
    }
}

//! Finds the reads of inputs with a finite domain that may flow into an index, a size or an exponent.
//!
//! Only those are turned into known numbers, as that takes a test for each value of the domain.

use crate::gj::lang::program::{
    Condition, Expr, ExprKind, Function, GlobalKind, Index, Program, Slot, Statement, StatementKind,
};
use crate::gj::lang::{Builtin, Operator, Role};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where each starts and ends in the source.
pub type Reads = FxHashSet<(usize, usize)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// Every position that takes a known integer.
    Known,
    Result,
    /// A side of a test, or a value of which only the shape is used.
    Ignored,
    Local(Slot),
    Read(usize, usize),
}

/// What flows, within one function, into the positions that take a known integer and into the result.
struct Demand {
    known: FxHashSet<Place>,
    result: FxHashSet<Place>,
}

struct Flow<'p> {
    program: &'p Program,
    callees: &'p [Demand],
    sources: FxHashMap<Place, Vec<Place>>,
}

pub fn inputs_that_must_be_known(program: &Program) -> Reads {
    if !(0..program.globals.len()).any(|global| is_finite_input(program, global)) {
        return Reads::default();
    }
    // A function comes after those that it calls.
    let mut callees = Vec::new();
    for function in &program.functions {
        callees.push(demand(program, function, &callees));
    }
    let reads = demand(program, &program.main, &callees).known.into_iter().filter_map(|place| match place {
        Place::Read(start, end) => Some((start, end)),
        _ => None,
    });
    reads.collect()
}

/// The global that `expr` is, or is a part of.
pub fn global_read_by(expr: &Expr) -> Option<usize> {
    match &expr.kind {
        ExprKind::Global(global) | ExprKind::Layer { array: global, .. } => Some(*global),
        ExprKind::Index(base, _) => global_read_by(base),
        _ => None,
    }
}

fn is_finite_input(program: &Program, global: usize) -> bool {
    matches!(&program.globals[global].kind, GlobalKind::Variable { role: Role::Input, domain, .. } if !domain.is_empty())
}

fn demand(program: &Program, function: &Function, callees: &[Demand]) -> Demand {
    let mut flow = Flow { program, callees, sources: FxHashMap::default() };
    flow.block(&function.body);
    Demand { known: flow.reaching(Place::Known), result: flow.reaching(Place::Result) }
}

impl Flow<'_> {
    fn reaching(&self, target: Place) -> FxHashSet<Place> {
        let (mut found, mut pending) = (FxHashSet::default(), vec![target]);
        while let Some(place) = pending.pop() {
            pending.extend(
                self.sources.get(&place).into_iter().flatten().filter(|source| found.insert(**source)),
            );
        }
        found
    }

    fn block(&mut self, statements: &[Statement]) {
        for statement in statements {
            match &statement.kind {
                StatementKind::Assign(slot, value) => self.expression(value, Place::Local(*slot)),
                StatementKind::Store(slot, indices, value) => {
                    self.indices(indices);
                    self.expression(value, Place::Local(*slot));
                }
                StatementKind::Call { result, function, arguments } => {
                    self.call(*result, *function, arguments)
                }
                StatementKind::If(arms, otherwise) => {
                    for (condition, body) in arms {
                        self.condition(condition);
                        self.block(body);
                    }
                    self.block(otherwise);
                }
                StatementKind::For(repeat) => {
                    self.expression(&repeat.first, Place::Known);
                    self.expression(&repeat.second, Place::Known);
                    self.block(&repeat.body);
                }
                StatementKind::Return(value) => self.expression(value, Place::Result),
                StatementKind::Assume(condition) => self.condition(condition),
                StatementKind::Break | StatementKind::Continue => {}
            }
        }
    }

    fn call(&mut self, result: Slot, function: usize, arguments: &[Expr]) {
        let callee = &self.callees[function];
        for (slot, argument) in arguments.iter().enumerate() {
            let target = match Place::Local(slot) {
                place if callee.known.contains(&place) => Place::Known,
                place if callee.result.contains(&place) => Place::Local(result),
                _ => Place::Ignored,
            };
            self.expression(argument, target);
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Test(test) => {
                self.block(&test.setup);
                self.expression(&test.left, Place::Ignored);
                test.against.iter().for_each(|(_, right)| self.expression(right, Place::Ignored));
            }
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.condition(part))
            }
        }
    }

    fn expression(&mut self, expr: &Expr, target: Place) {
        if global_read_by(expr).is_some_and(|global| is_finite_input(self.program, global)) {
            self.sources.entry(target).or_default().push(Place::Read(expr.span.start, expr.span.end));
            return self.parts(expr, Place::Ignored);
        }
        self.parts(expr, target);
    }

    fn parts(&mut self, expr: &Expr, target: Place) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Boolean(_) | ExprKind::Global(_) => {}
            ExprKind::Local(slot) => self.sources.entry(target).or_default().push(Place::Local(*slot)),
            ExprKind::List(items) => items.iter().for_each(|item| self.expression(item, target)),
            ExprKind::Negate(inner) => self.expression(inner, target),
            ExprKind::Chain(first, rest) => self.chain(first, rest, target),
            ExprKind::Builtin(builtin, arguments) => {
                for (position, argument) in arguments.iter().enumerate() {
                    self.expression(argument, of_argument(*builtin, position, target));
                }
            }
            ExprKind::Index(base, indices) => {
                self.parts(base, target);
                self.indices(indices);
            }
            ExprKind::Layer { index, .. } => self.expression(index, Place::Known),
        }
    }

    /// All that stands to the left of a `//` or a `%` is its operand.
    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], mut target: Place) {
        for (operator, operand) in rest.iter().rev() {
            if matches!(operator, Operator::Quotient | Operator::Remainder) {
                target = Place::Known;
            }
            self.expression(operand, if *operator == Operator::Power { Place::Known } else { target });
        }
        self.expression(first, target);
    }

    fn indices(&mut self, indices: &[Index<Expr>]) {
        for index in indices {
            match index {
                Index::At(at) => self.expression(at, Place::Known),
                Index::Range(first, end) => {
                    first.iter().chain(end).for_each(|bound| self.expression(bound, Place::Known))
                }
            }
        }
    }
}

/// Where an argument flows if the built-in's result flows to `target`.
fn of_argument(builtin: Builtin, position: usize, target: Place) -> Place {
    match builtin {
        Builtin::Rows | Builtin::Cols => Place::Ignored,
        Builtin::Zeros | Builtin::Ones | Builtin::Identity => Place::Known,
        Builtin::Binom | Builtin::BinomSum | Builtin::Xor | Builtin::Log2 => Place::Known,
        Builtin::Root | Builtin::Eigenvalue if position == 1 => Place::Known,
        _ => target,
    }
}

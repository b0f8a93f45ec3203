//! The lines at which a run may fail to finish, found without unrolling a loop.
//!
//! It errs towards listing a line: a variable may hold whatever is assigned to it anywhere in its function,
//! and a divisor is guarded only by a test of that very expression.

mod guards;
#[cfg(test)]
mod tests;
mod values;

use crate::gj::analysis::{Hazards, SourceLine};
use crate::gj::graph::Reads;
use crate::gj::lang::Program;
use crate::gj::lang::program::{Condition, Function, Loop, Statement, StatementKind};
use crate::numeric::Rational;
use guards::Guards;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use values::{Known, Site};

/// The library calls it only on the Gram matrix of rows that it has found to be independent.
const INVERTS_INDEPENDENT_ROWS: &str = "csanky_inverse";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hazard {
    Tie,
    Divisor,
    Argument,
    Index,
}

/// One call of a function.
struct Frame {
    slots: Vec<Known>,
    result: Known,
    /// What decides whether a run has made the call, and has not returned from it.
    running: Reads,
    /// What decides whether it has jumped out of this pass of a loop.
    jumped: Reads,
    /// The line of the user's text that is being walked, or that called this library code.
    line: usize,
}

impl Frame {
    /// `around` is what the enclosing tests read.
    fn site<'s, 'p>(&'s self, around: Reads, guards: &'s Guards<'p>) -> Site<'s, 'p> {
        Site { line: self.line, control: self.running | self.jumped | around, slots: &self.slots, guards }
    }
}

struct Walk<'p> {
    program: &'p Program,
    /// The value of each global that is a scalar constant.
    constants: &'p [Option<Rational>],
    results: FxHashMap<(usize, Vec<Known>, Reads, usize), Known>,
    /// Each line at which a run may fail, and how.
    lines: BTreeSet<(usize, Hazard)>,
}

pub fn hazards(program: &Program, constants: &[Option<Rational>]) -> Hazards {
    let mut walk = Walk { program, constants, results: FxHashMap::default(), lines: BTreeSet::new() };
    walk.function(&program.main, Vec::new(), Reads::default(), 1);
    let texts: Vec<&str> = program.source.text.lines().collect();
    let quoted = |kind: Hazard| {
        let text = |line: usize| texts.get(line.wrapping_sub(1)).map_or("", |text| text.trim()).into();
        let lines = walk.lines.iter().filter(|&&(line, hazard)| {
            hazard == kind && (kind == Hazard::Tie || !walk.lines.contains(&(line, Hazard::Tie)))
        });
        lines.map(|&(line, _)| SourceLine { line, text: text(line) }).collect()
    };
    Hazards {
        ties: quoted(Hazard::Tie),
        divisors: quoted(Hazard::Divisor),
        arguments: quoted(Hazard::Argument),
        indices: quoted(Hazard::Index),
        ..Hazards::default()
    }
}

impl<'p> Walk<'p> {
    /// Walks the body until no variable can hold more.
    fn function(
        &mut self,
        function: &'p Function,
        mut slots: Vec<Known>,
        running: Reads,
        line: usize,
    ) -> Known {
        slots.resize(function.last_use.len(), Known::NOTHING_YET);
        let mut frame = Frame { slots, result: Known::NOTHING_YET, running, jumped: Reads::default(), line };
        loop {
            let before = frame.slots.clone();
            frame.running = running;
            self.block(&function.body, &mut frame, Reads::default(), Guards::default());
            if frame.slots == before {
                return frame.result;
            }
        }
    }

    /// The guards at its end, or `None` if no run gets there.
    fn block(
        &mut self,
        statements: &'p [Statement],
        frame: &mut Frame,
        around: Reads,
        guards: Guards<'p>,
    ) -> Option<Guards<'p>> {
        statements.iter().try_fold(guards, |guards, statement| {
            if !statement.span.in_library {
                frame.line = statement.span.line;
            }
            self.statement(statement, frame, around, guards)
        })
    }

    fn statement(
        &mut self,
        statement: &'p Statement,
        frame: &mut Frame,
        around: Reads,
        mut guards: Guards<'p>,
    ) -> Option<Guards<'p>> {
        let site = frame.site(around, &guards);
        let control = site.control;
        let (slot, value) = match &statement.kind {
            StatementKind::Assign(slot, value) => (*slot, self.value(value, site).shaped_by(control)),
            StatementKind::Store(slot, indices, value) => {
                (*slot, self.value(value, site).stored().chosen_by(self.places(indices, site).reads))
            }
            StatementKind::Call { result, function, arguments } => {
                let arguments = arguments.iter().map(|given| self.value(given, site)).collect();
                (*result, self.call(*function, arguments, site, statement.span.in_library).shaped_by(control))
            }
            StatementKind::If(arms, otherwise) => {
                return self.branches(arms, otherwise, frame, around, guards);
            }
            StatementKind::For(repeat) => return Some(self.repeat(repeat, frame, around, guards)),
            StatementKind::Assume(condition) => {
                self.assume(condition, frame, around, &mut guards);
                return Some(guards);
            }
            StatementKind::Return(value) => {
                frame.result = frame.result.or(self.value(value, site).shaped_by(control));
                frame.running = control;
                return None;
            }
            StatementKind::Break | StatementKind::Continue => {
                frame.jumped |= around;
                return None;
            }
        };
        frame.slots[slot] = frame.slots[slot].or(value.chosen_by(control));
        guards.forget(&|read| read == slot);
        Some(guards)
    }

    /// The parts of a conjunction are judged one by one.
    fn assume(
        &mut self,
        condition: &'p Condition,
        frame: &mut Frame,
        around: Reads,
        guards: &mut Guards<'p>,
    ) {
        if let Condition::All(parts) = condition {
            return parts.iter().for_each(|part| self.assume(part, frame, around, guards));
        }
        let reads = self.condition(condition, frame, around, guards);
        if (reads | frame.site(around, guards).control).is_both() {
            self.lines.insert((frame.line, Hazard::Tie));
        }
        guards.learn(condition, true);
    }

    fn call(&mut self, function: usize, arguments: Vec<Known>, site: Site, is_from_library: bool) -> Known {
        let callee = &self.program.functions[function];
        if is_from_library && callee.bare_name() == INVERTS_INDEPENDENT_ROWS {
            return arguments.into_iter().fold(Known::ANY_NUMBER, Known::or);
        }
        let context = (function, arguments, site.control, site.line);
        if let Some(&result) = self.results.get(&context) {
            return result;
        }
        let result = self.function(callee, context.1.clone(), site.control, site.line);
        self.results.insert(context, result);
        result
    }

    fn branches(
        &mut self,
        arms: &'p [(Condition, Vec<Statement>)],
        otherwise: &'p [Statement],
        frame: &mut Frame,
        mut around: Reads,
        mut guards: Guards<'p>,
    ) -> Option<Guards<'p>> {
        let mut ends = Vec::new();
        for (condition, body) in arms {
            around |= self.condition(condition, frame, around, &guards);
            let mut taken = guards.clone();
            taken.learn(condition, true);
            ends.extend(self.block(body, frame, around, taken));
            guards.learn(condition, false);
        }
        ends.extend(self.block(otherwise, frame, around, guards));
        ends.into_iter().reduce(Guards::shared_with)
    }

    fn repeat(
        &mut self,
        repeat: &'p Loop,
        frame: &mut Frame,
        around: Reads,
        mut guards: Guards<'p>,
    ) -> Guards<'p> {
        let [first, second] =
            [&repeat.first, &repeat.second].map(|end| self.value(end, frame.site(around, &guards)));
        let counter =
            if repeat.over_subsets { Known::ANY_INTEGER.chosen_by(first.reads) } else { first.or_above() };
        let counter =
            if repeat.over_subsets { counter.sized_by(second) } else { counter.chosen_by(second.reads) };
        frame.slots[repeat.variable] = frame.slots[repeat.variable].or(counter);
        guards.forget_changed_by(repeat);
        let jumped = frame.jumped;
        // A jump late in one pass decides whether the next begins.
        loop {
            let before = (frame.running, frame.jumped);
            self.block(&repeat.body, frame, around | counter.reads, guards.clone());
            if (frame.running, frame.jumped) == before {
                frame.jumped = jumped;
                return guards;
            }
        }
    }

    /// What its outcome reads.
    fn condition(
        &mut self,
        condition: &'p Condition,
        frame: &mut Frame,
        around: Reads,
        guards: &Guards<'p>,
    ) -> Reads {
        match condition {
            Condition::Test(test) => {
                let line = frame.line;
                let guards = self.block(&test.setup, frame, around, guards.clone()).unwrap_or_default();
                frame.line = line;
                let sides = [&test.left].into_iter().chain(test.against.as_ref().map(|(_, right)| right));
                sides.fold(Reads::default(), |reads, side| {
                    reads | self.value(side, frame.site(around, &guards)).reads
                })
            }
            Condition::Not(inner) => self.condition(inner, frame, around, guards),
            Condition::All(parts) | Condition::Any(parts) => {
                let (mut reads, mut guards) = (Reads::default(), guards.clone());
                for part in parts {
                    reads |= self.condition(part, frame, around | reads, &guards);
                    guards.learn(part, matches!(condition, Condition::All(_)));
                }
                reads
            }
        }
    }
}

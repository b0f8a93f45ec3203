//! Translates the declarations, and makes nodes.

use super::statements::Frame;
use super::{Graph, Id, LoopId, Node, ONE, Op, TRUE, ZERO};
use crate::language::Program;
use crate::language::syntax::{GlobalKind, Operator, Role};
use crate::{Checked, Meter, unreadable};
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::collections::{BTreeMap, HashMap, HashSet};

const MAX_NODES: usize = 40_000;
/// The rules pay a fixed price for rounding a number.
const MAX_NUMBER_BITS: u64 = 16_384;
/// Longer numbers are not folded.
const MAX_FOLDED_BITS: u64 = 256;
const WORK_OF_A_STEP: f64 = 500.0;
const WORDS_OF_A_VARIABLE: usize = 3;

pub(super) struct Translation<'p> {
    pub program: &'p Program,
    pub graph: Graph,
    pub globals: HashMap<&'p str, Id>,
    /// The rows of one layer of each array.
    pub layer_heights: HashMap<&'p str, Id>,
    /// For each call so far that may work entry by entry, the arguments that were taken for scalars.
    pub entrywise_calls: Vec<Vec<Id>>,
    /// The ranks among those of the calls that are taken to be on matrices.
    pub calls_on_matrices: HashSet<usize>,
    pub frame: Frame,
    pub site: Option<LoopId>,
    pub line: usize,
    meter: &'p Meter,
    made: HashMap<Op, Id>,
}

/// Rule: a constant is a number if it is `fixed`, a letter if it is among `letters`, and else its definition.
/// The last node tests the result against a threshold, which is part of the instance.
///
/// Every call is taken to be on scalars, until a finished graph shows that it may not be.
pub fn translate(
    program: &Program,
    letters: &[String],
    fixed: &BTreeMap<&str, BigRational>,
    meter: &Meter,
) -> Checked<Graph> {
    let mut calls_on_matrices = HashSet::new();
    loop {
        let translation = attempt(program, letters, fixed, meter, calls_on_matrices)?;
        translation.pay(translation.graph.nodes.len())?;
        let misjudged = translation.misjudged_calls();
        if misjudged.is_empty() {
            return Ok(translation.graph);
        }
        calls_on_matrices = translation.calls_on_matrices;
        calls_on_matrices.extend(misjudged);
    }
}

fn attempt<'p>(
    program: &'p Program,
    letters: &[String],
    fixed: &BTreeMap<&str, BigRational>,
    meter: &'p Meter,
    calls_on_matrices: HashSet<usize>,
) -> Checked<Translation<'p>> {
    let (graph, globals, layer_heights, entrywise_calls, made) = Default::default();
    let mut translation = Translation {
        program,
        graph,
        globals,
        layer_heights,
        entrywise_calls,
        calls_on_matrices,
        frame: Frame::new(&[]),
        site: None,
        line: 0,
        meter,
        made,
    };
    for op in [Op::Number(BigRational::zero()), Op::Number(BigRational::one()), Op::Boolean(true)] {
        translation.make(op);
    }
    for global in &program.globals {
        let GlobalKind::Constant(definition) = &global.kind else { continue };
        translation.pay(letters.len())?;
        let value = match fixed.get(global.name.as_str()) {
            Some(value) => translation.number(value)?,
            None if letters.contains(&global.name) => translation.make(Op::Letter(global.name.clone())),
            None => translation.expression(definition)?,
        };
        translation.globals.insert(&global.name, value);
    }
    translation.variables()?;
    let result = translation.call(&program.main, &[])?;
    translation.line = program.main.body.last().map_or(0, |statement| statement.place.line);
    translation.fresh(Op::Test { left: result, right: ZERO, is_equality: false });
    Ok(translation)
}

fn bits(value: &BigRational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

impl Translation<'_> {
    fn variables(&mut self) -> Checked<()> {
        for global in &self.program.globals {
            let GlobalKind::Variable(variable) = &global.kind else { continue };
            self.pay(1)?;
            let mut sizes = self.expressions(&variable.sizes)?;
            if let [layers, height, width] = sizes[..] {
                self.layer_heights.insert(&global.name, height);
                sizes = vec![self.make(Op::Binary(Operator::Multiply, layers, height)), width];
            }
            let [rows, cols] = [0, 1].map(|axis| sizes.get(axis).copied().unwrap_or(ONE));
            let op = match variable.role {
                Role::Parameter => Op::Parameter { rows, cols },
                Role::Input => Op::Input { rows, cols, domain: self.expressions(&variable.domain)? },
            };
            let id = self.fresh(op);
            self.graph.symmetric.extend(variable.symmetric.then_some(id));
            self.globals.insert(&global.name, id);
        }
        Ok(())
    }

    pub fn number(&mut self, value: &BigRational) -> Checked<Id> {
        if bits(value) > MAX_NUMBER_BITS {
            return unreadable(format!("a number is past the checker's limit of {MAX_NUMBER_BITS} bits"));
        }
        self.pay((bits(value) as usize / 64).pow(2))?;
        Ok(self.make(Op::Number(value.clone())))
    }

    /// Pays for a copy of the variables, which an exit may keep.
    pub fn pay_for_variables(&self) -> Checked<()> {
        self.meter.hold(WORDS_OF_A_VARIABLE * self.frame.variables())?;
        self.pay(self.frame.variables())
    }

    pub fn pay(&self, steps: usize) -> Checked<()> {
        if self.graph.nodes.len() > MAX_NODES {
            return unreadable(format!("its graph is past the checker's limit of {MAX_NODES} nodes"));
        }
        self.meter.spend(WORK_OF_A_STEP * steps as f64)
    }

    /// Rule: a node belongs to the loops that its operands belong to. Those are all under way, so the one
    /// that began last is the innermost.
    pub fn fresh(&mut self, op: Op) -> Id {
        let home = op.operands().into_iter().filter_map(|operand| self.graph[operand].home).max();
        self.fresh_in(home, op)
    }

    pub fn fresh_in(&mut self, home: Option<LoopId>, op: Op) -> Id {
        let id = Id(self.graph.nodes.len());
        let shape = self.graph.shape_of_new(id, &op);
        self.graph.nodes.push(Node { op, home, site: self.site, line: self.line, shape });
        id
    }

    /// Rule: equal operations on equal operands are one node, and what changes no value makes none.
    pub fn make(&mut self, op: Op) -> Id {
        let op = match op {
            Op::Choose { then, otherwise, .. } if then == otherwise => return then,
            Op::And(TRUE, other) => return other,
            Op::Binary(Operator::Multiply, ONE, other) | Op::Binary(Operator::Multiply, other, ONE) => {
                return other;
            }
            op => self.folded(&op).unwrap_or(op),
        };
        if let Some(&id) = self.made.get(&op) {
            return id;
        }
        let id = self.fresh(op.clone());
        self.made.insert(op, id);
        id
    }

    /// Rule: arithmetic on short numbers, and `not` of a literal, is done at once.
    fn folded(&self, op: &Op) -> Option<Op> {
        let short = |id: Id| self.graph.number(id).filter(|value| bits(value) <= MAX_FOLDED_BITS);
        Some(match *op {
            Op::Negate(a) => Op::Number(-short(a)?.clone()),
            Op::Binary(Operator::Add, a, b) => Op::Number(short(a)? + short(b)?),
            Op::Binary(Operator::Subtract, a, b) => Op::Number(short(a)? - short(b)?),
            Op::Binary(Operator::Multiply, a, b) => Op::Number(short(a)? * short(b)?),
            Op::Binary(Operator::Divide, a, b) => Op::Number(short(a)? / short(b).filter(|b| !b.is_zero())?),
            Op::Not(a) => match self.graph[a].op {
                Op::Boolean(truth) => Op::Boolean(!truth),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Rule: of several (condition, value) ways, the first whose condition holds is taken. A run that needs
    /// the value takes one of them, so the last needs no condition.
    pub fn first_of(&mut self, mut ways: Vec<(Id, Id)>) -> Option<Id> {
        let (_, mut otherwise) = ways.pop()?;
        while let Some((condition, then)) = ways.pop() {
            otherwise = self.make(Op::Choose { condition, then, otherwise });
        }
        Some(otherwise)
    }
}

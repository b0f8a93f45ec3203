//! The state of a translation, the making of nodes, and the declarations.

use super::{Graph, LoopId, Node, NodeId, ONE, Op, TRUE, ZERO};
use crate::gj::lang::Role;
use crate::gj::lang::syntax::{Expr, File, Function, GlobalKind};
use crate::gj::sizes::theorem::Quote;
use crate::gj::sizes::work::{Work, too_large};
use crate::numeric::Rational;
use crate::refusal::Result;
use malachite::base::num::logic::traits::SignificantBits;
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_NODES: usize = 20_000;
/// Arithmetic on longer numbers is left in the graph.
const MAX_FOLDED_BITS: u64 = 256;
const MAX_QUOTE_CHARACTERS: usize = 60;

pub(super) struct Local<'f> {
    pub name: &'f str,
    /// It stands for the one cell of it that the current loop touches.
    pub is_cell: bool,
}

pub(super) enum Leaving {
    Return(NodeId),
    Break(Vec<NodeId>),
    Continue(Vec<NodeId>),
}

/// It is taken if its condition holds and no earlier exit was taken.
pub(super) struct Exit {
    pub condition: NodeId,
    pub leaving: Leaving,
}

/// One inlined call.
pub(super) struct Frame<'f> {
    pub function: Option<&'f str>,
    /// The text that its spans point into.
    pub text: &'f str,
    pub locals: Vec<Local<'f>>,
    /// The value of each local. `None` where no run gets.
    pub values: Option<Vec<NodeId>>,
    /// The conditions around this point, inside the innermost loop.
    pub condition: NodeId,
    /// The exits so far from the innermost loop's body, or else from the function.
    pub exits: Vec<Exit>,
}

impl<'f> Frame<'f> {
    pub fn new(function: Option<&'f str>, text: &'f str) -> Self {
        Self {
            function,
            text,
            locals: Vec::new(),
            values: Some(Vec::new()),
            condition: TRUE,
            exits: Vec::new(),
        }
    }

    pub fn declare(&mut self, name: &'f str, value: NodeId) {
        self.locals.push(Local { name, is_cell: false });
        self.values.iter_mut().for_each(|values| values.push(value));
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| local.name == name)
    }

    pub fn value(&self, slot: usize) -> NodeId {
        self.values.as_ref().map_or(ZERO, |values| values[slot])
    }

    pub fn set(&mut self, slot: usize, value: NodeId) {
        self.values.iter_mut().for_each(|values| values[slot] = value);
    }

    pub fn keep_locals(&mut self, count: usize) {
        self.locals.truncate(count);
        self.values.iter_mut().for_each(|values| values.truncate(count));
    }
}

pub(super) struct Translation<'f> {
    pub graph: Graph,
    pub work: &'f Work,
    pub source: &'f str,
    pub functions: FxHashMap<&'f str, &'f Function>,
    pub globals: FxHashMap<&'f str, NodeId>,
    /// The rows of one layer of each array.
    pub layer_heights: FxHashMap<&'f str, NodeId>,
    /// For each call so far that may work entry by entry, the arguments that were taken for scalars.
    pub entrywise_calls: Vec<Vec<NodeId>>,
    /// The ranks among those of the calls that may be on a matrix.
    pub calls_on_matrices: FxHashSet<usize>,
    pub frame: Frame<'f>,
    pub site: Option<LoopId>,
    pub line: usize,
    shared: FxHashMap<(Op, Vec<NodeId>), NodeId>,
}

/// `file` must be the tree of `source`, and must compile. Other constants keep their definitions.
pub fn translate(
    file: &File,
    source: &str,
    letters: &[String],
    fixed: &[(String, Rational)],
    work: &Work,
) -> Result<Graph> {
    let mut calls_on_matrices = FxHashSet::default();
    loop {
        let translation = attempt(file, source, letters, fixed, work, calls_on_matrices)?;
        let misjudged = translation.misjudged_calls();
        if misjudged.is_empty() {
            return Ok(translation.graph);
        }
        calls_on_matrices = translation.calls_on_matrices;
        calls_on_matrices.extend(misjudged);
    }
}

fn attempt<'f>(
    file: &'f File,
    source: &'f str,
    letters: &[String],
    fixed: &[(String, Rational)],
    work: &'f Work,
    calls_on_matrices: FxHashSet<usize>,
) -> Result<Translation<'f>> {
    let mut translation = Translation {
        graph: Graph::default(),
        work,
        source,
        functions: file.functions.iter().map(|function| (function.name.text.as_str(), function)).collect(),
        globals: FxHashMap::default(),
        layer_heights: FxHashMap::default(),
        entrywise_calls: Vec::new(),
        calls_on_matrices,
        frame: Frame::new(None, source),
        site: None,
        line: 0,
        shared: FxHashMap::default(),
    };
    for op in [Op::Number(0.into()), Op::Number(1.into()), Op::Boolean(true)] {
        translation.make(op, &[]);
    }
    translation.constants(file, letters, fixed)?;
    translation.variables(file)?;
    let result = translation.result_of(&file.body)?;
    translation.line = file.body.last().map_or(0, |last| last.span.line);
    let loss_test = translation.fresh(Op::Test { is_equality: false }, &[result, ZERO]);
    translation.label(loss_test, "the loss");
    translation.graph.of_the_text = translation.graph.nodes.len();
    Ok(translation)
}

impl<'f> Translation<'f> {
    fn constants(&mut self, file: &'f File, letters: &[String], fixed: &[(String, Rational)]) -> Result<()> {
        for global in &file.globals {
            let (name, GlobalKind::Constant(definition)) = (&global.name.text, &global.kind) else {
                continue;
            };
            let value = match fixed.iter().rfind(|(fixed, _)| fixed == name) {
                Some((_, value)) => self.make(Op::Number(value.clone()), &[]),
                None if letters.contains(name) => self.make(Op::Letter(name.clone()), &[]),
                None => self.expression(definition)?,
            };
            self.globals.insert(name, value);
        }
        Ok(())
    }

    fn variables(&mut self, file: &'f File) -> Result<()> {
        for (position, global) in file.globals.iter().enumerate() {
            let GlobalKind::Variable { role, sizes, domain, symmetric, .. } = &global.kind else { continue };
            let mut operands = self.expressions(sizes)?;
            if let [layers, height, width] = operands[..] {
                self.layer_heights.insert(&global.name.text, height);
                operands = vec![self.make(Op::Multiply, &[layers, height]), width];
            }
            operands.resize(2, ONE);
            let variable = if *role == Role::Parameter {
                let parameter = self.fresh(Op::Parameter, &operands);
                self.graph.parameters.push((parameter, position));
                parameter
            } else {
                operands.extend(self.expressions(domain)?);
                self.fresh(Op::Input, &operands)
            };
            self.graph.symmetric.extend(symmetric.then_some(variable));
            self.label_at(variable, &global.name.text, global.name.span.line);
            self.globals.insert(&global.name.text, variable);
        }
        Ok(())
    }

    pub fn spend(&self, steps: usize) -> Result<()> {
        if self.graph.nodes.len() > MAX_NODES {
            return Err(too_large());
        }
        if self.work.spend(steps) { Ok(()) } else { self.work.check() }
    }

    /// A node that belongs to the loops of its operands, and is shared with no other.
    pub fn fresh(&mut self, op: Op, operands: &[NodeId]) -> NodeId {
        self.fresh_in(self.graph.home_of(operands), op, operands)
    }

    pub fn fresh_in(&mut self, home: Option<LoopId>, op: Op, operands: &[NodeId]) -> NodeId {
        let id = NodeId(self.graph.nodes.len());
        let shape = self.graph.shape_of_new(id, &op, operands);
        let (site, line) = (self.site, self.line);
        self.graph.nodes.push(Node { op, operands: operands.to_vec(), home, site, line, quote: None, shape });
        id
    }

    /// The one node of this operation on these operands, or a simpler one of the same value.
    pub fn make(&mut self, op: Op, operands: &[NodeId]) -> NodeId {
        match (&op, operands) {
            (Op::Choose, &[_, a, b]) if a == b => return a,
            (Op::And, &[TRUE, other]) | (Op::Multiply, &[ONE, other] | &[other, ONE]) => return other,
            _ => {}
        }
        let key = self.folded(&op, operands).map_or((op, operands.to_vec()), |value| (value, Vec::new()));
        self.shared.get(&key).copied().unwrap_or_else(|| {
            let id = self.fresh(key.0.clone(), &key.1);
            self.shared.insert(key, id);
            id
        })
    }

    fn folded(&self, op: &Op, operands: &[NodeId]) -> Option<Op> {
        let short = |at: usize| -> Option<&Rational> {
            let value = self.graph.number(operands[at])?;
            let bits =
                value.numerator_ref().significant_bits().max(value.denominator_ref().significant_bits());
            (bits <= MAX_FOLDED_BITS).then_some(value)
        };
        Some(match op {
            Op::Negate => Op::Number(-short(0)?.clone()),
            Op::Add => Op::Number(short(0)? + short(1)?),
            Op::Subtract => Op::Number(short(0)? - short(1)?),
            Op::Multiply => Op::Number(short(0)? * short(1)?),
            Op::Divide if operands[1] != ZERO => Op::Number(short(0)? / short(1)?),
            Op::Not => match self.graph[operands[0]].op {
                Op::Boolean(truth) => Op::Boolean(!truth),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The value of the first way whose condition holds. The last way needs none.
    pub fn first_of(&mut self, ways: &[(NodeId, NodeId)]) -> Option<NodeId> {
        let (&(_, last), earlier) = ways.split_last()?;
        Some(
            earlier
                .iter()
                .rfold(last, |rest, &(condition, value)| self.make(Op::Choose, &[condition, value, rest])),
        )
    }

    /// Names a node for the reports, unless it has a name.
    pub fn label(&mut self, id: NodeId, text: &str) {
        self.label_at(id, text, self.line);
    }

    pub fn label_as_written(&mut self, id: NodeId, expr: &Expr) {
        let line = if expr.span.in_library { self.line } else { expr.span.line };
        self.label_at(id, self.frame.text.get(expr.span.start..expr.span.end).unwrap_or_default(), line);
    }

    fn label_at(&mut self, id: NodeId, text: &str, line: usize) {
        self.graph.nodes[id.0].quote.get_or_insert_with(|| {
            let cut = if text.chars().nth(MAX_QUOTE_CHARACTERS).is_some() { "…" } else { "" };
            let text = format!("{text:.MAX_QUOTE_CHARACTERS$}{cut}").replace(char::is_control, " ");
            Quote { text, line, function: self.frame.function.map(str::to_string) }
        });
    }
}

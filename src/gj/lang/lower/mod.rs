//! Turns the syntax tree into a [`Program`]: resolves names, and links the functions that are called.

mod declared;
mod demand;
mod expressions;
mod frame;
mod statements;

use super::program::{self, Entrywise, Function, Program, StatementKind};
use super::source::{Diagnostic, Source, Span};
use super::{library, refusals, syntax};
use declared::Formula;
use demand::Reads;
use frame::Frame;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

type Lowered<T> = Result<T, Diagnostic>;

/// A function that has been lowered, and the nesting that a call of it adds.
#[derive(Clone, Copy)]
struct Linked {
    index: usize,
    depth: usize,
}

struct Lowering<'f> {
    file: &'f syntax::File,
    source: &'f Source,
    globals: FxHashMap<&'f str, usize>,
    own_functions: FxHashMap<&'f str, &'f syntax::Function>,
    /// By name and whether it is the library's. `None` while its body is being lowered.
    linked: FxHashMap<(&'f str, bool), Option<Linked>>,
    functions: Vec<Function>,
    /// The function that gives each of these, by its global.
    formulas: FxHashMap<(usize, Formula), usize>,
    /// The reads of inputs that are turned into known numbers.
    listed: &'f Reads,
    /// By their place in the source.
    assumptions: BTreeMap<usize, String>,
    frame: Frame<'f>,
    position: usize,
    /// Nesting through blocks, expressions and calls, which bounds the stack of whatever runs it.
    depth: usize,
    deepest: usize,
    max_depth: usize,
    /// The last place seen in the user's text.
    site: Span,
}

pub fn lower(file: &syntax::File, source: &Source, max_depth: usize) -> Lowered<Program> {
    let program = lower_listing(file, source, max_depth, &Reads::default())?;
    let listed = demand::inputs_that_must_be_known(&program);
    if listed.is_empty() { Ok(program) } else { lower_listing(file, source, max_depth, &listed) }
}

fn lower_listing(file: &syntax::File, source: &Source, max_depth: usize, listed: &Reads) -> Lowered<Program> {
    let mut lowering = Lowering {
        file,
        source,
        globals: unique(file.globals.iter().map(|global| &global.name).zip(0..))?,
        own_functions: unique(file.functions.iter().map(|function| (&function.name, function)))?,
        linked: FxHashMap::default(),
        functions: Vec::new(),
        formulas: FxHashMap::default(),
        listed,
        assumptions: BTreeMap::new(),
        frame: Frame::default(),
        position: 0,
        depth: 0,
        deepest: 0,
        max_depth,
        site: file.end,
    };
    let globals = file.globals.iter().map(|global| lowering.global(global)).collect::<Lowered<_>>()?;
    let mut claims = Vec::new();
    for claim in &file.claims {
        let (per_instance, measure) = (claim.per_instance, claim.measure);
        claims.push(program::Claim { per_instance, measure, bound: lowering.formula(&claim.bound)? });
    }
    for function in &file.functions {
        lowering.link(function, function.name.span)?;
    }
    let main = lowering.function("the program", file.end, true, |lowering| lowering.block(&file.body))?;
    let Lowering { functions, assumptions, .. } = lowering;
    let assumptions = assumptions.into_values().collect();
    Ok(Program { source: source.clone(), globals, functions, main, claims, assumptions })
}

fn unique<'f, T>(named: impl Iterator<Item = (&'f syntax::Name, T)>) -> Lowered<FxHashMap<&'f str, T>> {
    let mut table = FxHashMap::default();
    for (name, meaning) in named {
        if table.insert(name.text.as_str(), meaning).is_some() {
            return Err(Diagnostic::new(name.span, format!("`{}` is declared twice", name.text)));
        }
    }
    Ok(table)
}

impl<'f> Lowering<'f> {
    fn global(&mut self, global: &'f syntax::Global) -> Lowered<program::Global> {
        let kind = match &global.kind {
            syntax::GlobalKind::Constant(value) => program::GlobalKind::Constant(self.formula(value)?),
            syntax::GlobalKind::Variable { role, sizes, symmetric, domain } => {
                program::GlobalKind::Variable {
                    role: *role,
                    sizes: sizes.iter().map(|size| self.formula(size)).collect::<Lowered<_>>()?,
                    symmetric: *symmetric,
                    domain: domain.iter().map(|value| self.formula(value)).collect::<Lowered<_>>()?,
                }
            }
        };
        Ok(program::Global { name: global.name.text.clone(), span: global.name.span, kind })
    }

    /// An expression in the constants, as a function of no arguments.
    fn formula(&mut self, expr: &'f syntax::Expr) -> Lowered<Function> {
        self.function("a declaration", expr.span, false, |lowering| {
            let mut body = Vec::new();
            let value = lowering.expression(expr, &mut body)?;
            lowering.emit(&mut body, StatementKind::Return(value), expr.span);
            Ok(body)
        })
    }

    fn function(
        &mut self,
        name: &str,
        span: Span,
        is_main: bool,
        body: impl FnOnce(&mut Self) -> Lowered<Vec<program::Statement>>,
    ) -> Lowered<Function> {
        let outer = std::mem::replace(&mut self.frame, Frame::new(is_main));
        let body = body(self)?;
        let last_use = std::mem::replace(&mut self.frame, outer).into_last_uses();
        Ok(Function { name: name.to_string(), span, body, last_use, entrywise: None })
    }

    /// Library code sees only the library, so that a user's function cannot change what it does.
    fn own_function(&self, name: &syntax::Name) -> Option<&'f syntax::Function> {
        self.own_functions.get(name.text.as_str()).copied().filter(|_| !name.span.in_library)
    }

    fn callee(&self, name: &syntax::Name, arguments: usize) -> Lowered<&'f syntax::Function> {
        let found = self.own_function(name).or_else(|| library::function(&name.text, arguments));
        found.ok_or_else(|| refusals::function(&name.text, name.span))
    }

    fn link(&mut self, function: &'f syntax::Function, call: Span) -> Lowered<usize> {
        let syntax::Function { name, arguments, body } = function;
        let key = (name.text.as_str(), name.span.in_library);
        match self.linked.get(&key).copied() {
            Some(Some(Linked { index, depth })) => return self.reach(self.depth + depth).map(|()| index),
            Some(None) => return Err(refusals::recursion(&name.text, call)),
            None => self.linked.insert(key, None),
        };
        unique(arguments.iter().zip(0..))?;
        let deepest_outside = std::mem::replace(&mut self.deepest, self.depth);
        let mut lowered = self.function(&format!("`{}`", name.text), name.span, false, |lowering| {
            for argument in arguments {
                lowering.frame.declare(&argument.text, true);
            }
            lowering.block(body)
        })?;
        if let Some(variant) = library::entrywise(function) {
            lowered.entrywise = Some(Entrywise {
                function: self.link(variant, call)?,
                spread: if name.text == library::LISTED { 1 } else { arguments.len() },
                needs_several_entries: matches!(name.text.as_str(), "abs" | "smaller" | "larger"),
            });
        }
        let index = self.functions.len();
        self.functions.push(lowered);
        self.linked.insert(key, Some(Linked { index, depth: self.deepest - self.depth }));
        self.deepest = self.deepest.max(deepest_outside);
        Ok(index)
    }

    fn reach(&mut self, depth: usize) -> Lowered<()> {
        self.deepest = self.deepest.max(depth);
        if depth > self.max_depth { Err(Diagnostic::too_deep(self.site, self.max_depth)) } else { Ok(()) }
    }

    fn nested<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        if !span.in_library {
            self.site = span;
        }
        self.depth += 1;
        self.reach(self.depth)?;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn next_position(&mut self) -> usize {
        self.position += 1;
        self.position
    }

    /// Appends a statement, which fixes the position of the reads that it makes itself.
    fn emit(&mut self, out: &mut Vec<program::Statement>, kind: StatementKind, span: Span) {
        let position = self.next_position();
        self.frame.record_reads(&kind, position);
        out.push(program::Statement { kind, span, position });
    }
}

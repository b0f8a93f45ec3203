//! A program with its constants fixed: ready to run or to analyse.

use super::arithmetic::Arithmetic;
use super::budget::{Budget, Limits};
use super::concrete::{Exact, Tagged};
use super::declaration::Declaration;
use super::evaluate::Evaluator;
use super::fault::{Fault, Step};
use super::forecast::{Forecast, Known};
use super::machine::run;
use super::tracked::{Doubt, Tracked};
use super::value::Value;
use crate::gj::lang::program::{Function, GlobalKind};
use crate::gj::lang::{self, Measure, Program, Source};
use crate::hooks::Hooks;
use crate::numeric::Rational;
use crate::refusal::{Refusal, Result};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Claim {
    pub line: usize,
    /// It is about the predicates of the worst single instance.
    pub per_instance: bool,
    pub measure: Measure,
    pub bound: Rational,
    /// The bound as it is written.
    pub formula: String,
}

#[derive(Clone, Debug)]
pub struct SizedProgram {
    pub program: Program,
    pub limits: Limits,
    /// Every budget of this program asks them whether to stop.
    pub hooks: Hooks,
    /// Every `const`, in the order of the source.
    pub constants: Vec<(String, Value<Rational>)>,
    pub declarations: Vec<Declaration>,
    pub claims: Vec<Claim>,
    /// Public only so that a copy can be made with other limits.
    pub forecast: Arc<Forecast>,
}

impl SizedProgram {
    /// Compiles `source`, with `settings` in place of the constants that they name.
    pub fn new(source: Source, settings: &[(String, Rational)], limits: Limits) -> Result<Self> {
        Self::with_hooks(source, settings, limits, &Hooks::default())
    }

    pub fn with_hooks(
        source: Source,
        settings: &[(String, Rational)],
        limits: Limits,
        hooks: &Hooks,
    ) -> Result<Self> {
        let program = lang::compile(source, limits.depth)?;
        let constants =
            program.globals.iter().filter(|global| matches!(global.kind, GlobalKind::Constant(_)));
        let names: Vec<&str> = constants.map(|global| global.name.as_str()).collect();
        if let Some((name, _)) = settings.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            let known = if names.is_empty() { "none".to_string() } else { names.join(", ") };
            return Err(Refusal::input(format!(
                "{} has no constant `{name}` to set; it has {known}",
                program.source.name
            )));
        }
        let mut sized = Self {
            program,
            limits,
            hooks: hooks.clone(),
            constants: Vec::new(),
            declarations: Vec::new(),
            claims: Vec::new(),
            forecast: Arc::default(),
        };
        sized.work_out(settings).map_err(|fault| sized.error(&fault))?;
        sized.forecast = Arc::new(Forecast::new(&sized.program, &sized.program.main, &sized.known_globals()));
        Ok(sized)
    }

    /// What is known so far: nothing of a constant or a declaration that is yet to be worked out.
    fn known_globals(&self) -> Vec<Known> {
        let (mut constants, mut declarations) = (self.constants.iter(), self.declarations.iter());
        let shape = |declaration: &Declaration| {
            Known::Shape(declaration.shape().0 as i64, declaration.shape().1 as i64)
        };
        let known = self.program.globals.iter().map(|global| match global.kind {
            GlobalKind::Constant(_) => constants.next().map(|(_, value)| Known::of(value)),
            GlobalKind::Variable { .. } => declarations.next().map(shape),
        });
        known.map(|known| known.unwrap_or(Known::Nothing)).collect()
    }

    fn work_out(&mut self, settings: &[(String, Rational)]) -> Step<()> {
        let program = &self.program;
        let mut exact = Evaluator::new(Exact(self.budget()), vec![Value::Unset; program.globals.len()]);
        for (index, global) in program.globals.iter().enumerate() {
            let GlobalKind::Constant(formula) = &global.kind else { continue };
            exact.globals[index] = match settings.iter().rfind(|(name, _)| *name == global.name) {
                Some((_, value)) => {
                    Value::Scalar(exact.arithmetic.constant(value).map_err(|fault| fault.at(global.span))?)
                }
                None => {
                    // Only a formula that calls a function has more statements than its `return`.
                    let forecast = || Arc::new(Forecast::new(program, formula, &self.known_globals()));
                    exact.forecast = (formula.body.len() > 1).then(forecast);
                    run(program, formula, &mut exact)?
                }
            };
            self.constants
                .push((global.name.clone(), exact.globals[index].map(|entry| (*entry.number).clone())));
        }
        exact.forecast = None;
        for global in &program.globals {
            let GlobalKind::Variable { role, sizes, symmetric, domain } = &global.kind else { continue };
            let sizes =
                sizes.iter().map(|size| run(program, size, &mut exact).and_then(|value| exact.size(&value)));
            let declaration = Declaration {
                name: global.name.clone(),
                role: *role,
                sizes: sizes.collect::<Step<_>>().map_err(|fault| fault.at(global.span))?,
                symmetric: *symmetric,
                domain: domain.iter().map(|value| number(program, value, &mut exact)).collect::<Step<_>>()?,
                first: self.variables(),
            };
            let (rows, cols) = declaration.shape();
            exact.arithmetic.budget().allocate(rows, cols).map_err(|fault| fault.at(global.span))?;
            if let [layers, rows, _] = declaration.sizes[..] {
                exact.arithmetic.budget().allocate(layers, rows).map_err(|fault| fault.at(global.span))?;
            }
            if *symmetric && (declaration.sizes.len() != 2 || rows != cols) {
                return Err(Fault::invalid("only a square matrix can be symmetric").at(global.span));
            }
            self.declarations.push(declaration);
        }
        for claim in &program.claims {
            let (span, bound) = (claim.bound.span, number(program, &claim.bound, &mut exact)?);
            let formula = program.source.text.get(span.start..span.end).unwrap_or_default().to_string();
            let (per_instance, measure) = (claim.per_instance, claim.measure);
            self.claims.push(Claim { line: span.line, per_instance, measure, bound, formula });
        }
        Ok(())
    }

    /// What one run or analysis may spend.
    pub fn budget(&self) -> Budget {
        self.budget_within(self.limits)
    }

    pub fn budget_within(&self, limits: Limits) -> Budget {
        Budget::with_hooks(limits, &self.hooks)
    }

    pub fn error(&self, fault: &Fault) -> Refusal {
        fault.to_error(&self.program.source)
    }

    /// The length of a point.
    pub fn variables(&self) -> usize {
        self.declarations.last().map_or(0, |last| last.variables().end)
    }

    pub fn declaration_of(&self, variable: usize) -> Option<&Declaration> {
        self.declarations
            .get(self.declarations.partition_point(|declaration| declaration.variables().end <= variable))
    }

    /// An evaluator whose globals are the constants, and the scalar that `variable` gives for each variable.
    pub fn evaluator<A: Arithmetic>(
        &self,
        mut arithmetic: A,
        mut variable: impl FnMut(&mut A, usize) -> Step<A::Scalar>,
    ) -> Step<Evaluator<A>> {
        let (mut constants, mut declarations) = (self.constants.iter(), self.declarations.iter());
        let globals = self.program.globals.iter().filter_map(|global| {
            let value = match global.kind {
                GlobalKind::Constant(_) => constants.next()?.1.try_map(|entry| arithmetic.constant(entry)),
                GlobalKind::Variable { .. } => {
                    declarations.next()?.value(|index| variable(&mut arithmetic, index))
                }
            };
            Some(value.map_err(|fault| fault.at(global.span)))
        });
        let globals = globals.collect::<Step<_>>()?;
        Ok(Evaluator { forecast: Some(self.forecast.clone()), ..Evaluator::new(arithmetic, globals) })
    }

    /// `point` has a value for each variable, within its declared domain. Only for rational programs: any other
    /// needs [`Self::run_real`].
    pub fn run_exact(&self, point: &[Rational]) -> Step<Value<Rational>> {
        let variable =
            |_: &mut Exact, index: usize| Ok(Tagged { number: Rc::new(point[index].clone()), known: false });
        let mut evaluator = self.evaluator(Exact(self.budget()), variable)?;
        Ok(run(&self.program, &self.program.main, &mut evaluator)?.map(|entry| (*entry.number).clone()))
    }

    /// The result, and the first reason to doubt it.
    pub fn run_float(&self, point: &[Rational]) -> Step<(Value<f64>, Option<Doubt>)> {
        let mut evaluator =
            self.evaluator(Tracked::new(self.budget()), |_, index| Tracked::nearest(&point[index], false))?;
        let result = run(&self.program, &self.program.main, &mut evaluator)?;
        Ok(evaluator.arithmetic.judged(&result))
    }
}

fn number(program: &Program, formula: &Function, exact: &mut Evaluator<Exact>) -> Step<Rational> {
    let value = run(program, formula, exact)?;
    Ok((*value.scalar().map_err(|fault| fault.at(formula.span))?.number).clone())
}

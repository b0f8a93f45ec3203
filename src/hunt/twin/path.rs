//! Follows one path of a program, with every value written out as a rational function.

use super::functions::{Function, Functions};
use crate::gj::interp::{Arithmetic, Budget, Cause, Decide, Fault, Site, SizedProgram, Step, Value, run};
use crate::gj::lang::Comparison;
use crate::numeric::{Operation, Rational};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::rc::Rc;

/// What decides the tests.
pub enum Guide<'g> {
    Point(&'g [Rational]),
    /// The outcomes of the tests that could go either way. Past its end they are false, and it grows.
    Outcomes(&'g mut Vec<bool>),
}

/// What one or more paths count.
#[derive(Clone, Debug, Default)]
pub struct Counted {
    pub degree: usize,
    pub predicates: BTreeSet<Function>,
    /// Those of one path. They are not joined.
    pub tests: Vec<Tested>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tested {
    /// `None` for the test of a loss against its threshold.
    pub line: Option<usize>,
    pub predicate: Function,
    pub degree: usize,
    pub is_assumed: bool,
    pub outcome: bool,
}

impl Tested {
    pub fn is_counted(&self) -> bool {
        self.degree > 0 && !self.is_assumed
    }
}

impl Counted {
    pub fn join(&mut self, other: &Self) {
        self.degree = self.degree.max(other.degree);
        self.predicates.extend(&other.predicates);
    }
}

#[derive(Clone)]
struct Scalar {
    function: Function,
    /// Its value at the guiding point, if there is one.
    value: Option<Rc<Rational>>,
}

struct Path<'p> {
    functions: &'p mut Functions,
    guide: Guide<'p>,
    budget: Budget,
    /// The signs that each predicate may still have.
    signs: FxHashMap<Function, Vec<Ordering>>,
    open_tests: usize,
    counted: Counted,
}

/// `None` for a path that divides by zero or breaks an assumption, which counts nothing.
pub fn follow(program: &SizedProgram, functions: &mut Functions, guide: Guide) -> Step<Option<Counted>> {
    let (budget, (signs, counted)) = (program.budget(), Default::default());
    let path = Path { functions, guide, budget, signs, open_tests: 0, counted };
    let mut evaluator = program.evaluator(path, |path, variable| Ok(path.variable(variable)))?;
    let result = match run(&program.program, &program.program.main, &mut evaluator) {
        Err(fault) if matches!(fault.cause, Cause::DivisionByZero | Cause::BrokenAssumption) => {
            return Ok(None);
        }
        result => result?,
    };
    let mut path = evaluator.arithmetic;
    if !matches!(result, Value::Boolean(_)) {
        // A loss is tested against a threshold, which is one more input.
        let threshold = path.functions.variable(program.variables());
        let (predicate, _) = path.predicate(result.scalar()?.function, threshold)?;
        path.count(predicate);
        path.record(predicate, None, true);
    }
    Ok(Some(path.counted))
}

fn too_large() -> Box<Fault> {
    Fault::beyond("a value is too large for the twin to write out")
}

impl Path<'_> {
    fn variable(&mut self, variable: usize) -> Scalar {
        let value =
            if let Guide::Point(point) = self.guide { Some(Rc::new(point[variable].clone())) } else { None };
        Scalar { function: self.functions.variable(variable), value }
    }

    /// The predicate of `left` − `right`, and whether its sign is the opposite. A constant stays as it is.
    fn predicate(&mut self, left: Function, right: Function) -> Step<(Function, bool)> {
        let difference = self.functions.apply(Operation::Subtract, left, right).ok_or_else(too_large)?;
        let is_constant = self.functions.as_constant(difference).is_some();
        Ok(if is_constant { (difference, false) } else { self.functions.predicate(difference) })
    }

    fn record(&mut self, predicate: Function, site: Option<Site>, outcome: bool) {
        let (line, is_assumed) = (site.map(|site| site.line), site.is_some_and(|site| site.assuming));
        self.counted.tests.push(Tested {
            line,
            predicate,
            degree: self.functions.degree(predicate),
            is_assumed,
            outcome,
        });
    }

    fn count(&mut self, predicate: Function) {
        let degree = self.functions.degree(predicate);
        self.counted.degree = self.counted.degree.max(degree);
        self.counted.predicates.extend((degree > 0).then_some(predicate));
    }
}

impl Arithmetic for Path<'_> {
    type Scalar = Scalar;

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Scalar> {
        let at_point = matches!(self.guide, Guide::Point(_)).then(|| Rc::new(value.clone()));
        Ok(Scalar { function: self.functions.constant(value), value: at_point })
    }

    fn apply(&mut self, operation: Operation, left: &Scalar, right: &Scalar) -> Step<Scalar> {
        let values = left.value.as_ref().zip(right.value.as_ref());
        let value = values.map(|(a, b)| self.budget.operate(operation, a, b)).transpose()?;
        let sign = |scalar: &Scalar| self.functions.as_constant(scalar.function)?.partial_cmp(&0);
        if let (Operation::Divide, _, Some(Ordering::Equal))
        | (Operation::Power, Some(Ordering::Equal), Some(Ordering::Less)) =
            (operation, sign(left), sign(right))
        {
            return Err(Fault::new(Cause::DivisionByZero));
        }
        let function =
            self.functions.apply(operation, left.function, right.function).ok_or_else(too_large)?;
        Ok(Scalar { function, value: value.map(Rc::new) })
    }

    fn known(&mut self, scalar: &Scalar) -> Step<Option<Rational>> {
        Ok(self.functions.as_constant(scalar.function).cloned())
    }

    fn observe(&mut self, result: &Scalar, site: Site) {
        if !site.assuming {
            self.counted.degree = self.counted.degree.max(self.functions.degree(result.function));
        }
    }
}

impl Decide for Path<'_> {
    fn holds(&mut self, left: &Scalar, comparison: Comparison, right: &Scalar, site: Site) -> Step<bool> {
        let (predicate, is_flipped) = self.predicate(left.function, right.function)?;
        if let Some(sign) = self.functions.as_constant(predicate).and_then(|value| value.partial_cmp(&0)) {
            self.record(predicate, Some(site), comparison.holds(sign));
            return Ok(comparison.holds(sign));
        }
        let passes = |sign: &Ordering| comparison.holds(if is_flipped { sign.reverse() } else { *sign });
        let signs =
            self.signs.entry(predicate).or_insert(vec![Ordering::Less, Ordering::Equal, Ordering::Greater]);
        let is_open = signs.iter().any(passes) && !signs.iter().all(passes);
        let outcome = match &mut self.guide {
            Guide::Point(_) => comparison.holds(left.value.cmp(&right.value)),
            Guide::Outcomes(_) if !is_open => signs.iter().all(passes),
            Guide::Outcomes(outcomes) => {
                self.open_tests += 1;
                outcomes.resize(outcomes.len().max(self.open_tests), false);
                outcomes[self.open_tests - 1]
            }
        };
        signs.retain(|sign| passes(sign) == outcome);
        self.record(predicate, Some(site), outcome);
        if !site.assuming {
            self.count(predicate);
        }
        Ok(outcome)
    }
}

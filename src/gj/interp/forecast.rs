//! Finds, before a run, the loops and calls that are sure to take very many steps, so that they are refused at once.
//!
//! It walks the program with what is known without running it: a range for an integer, or a matrix's shape.
//! Each count is a lower bound for every execution that does not end in a fault.

use super::value::Value;
use crate::gj::lang::program::{
    Condition, Expr, ExprKind, Function, Index, Loop, Program, Statement, StatementKind,
};
use crate::gj::lang::{Builtin, Operator};
use crate::numeric::Rational;
use rustc_hash::FxHashMap;

/// Less work than this is refused soon enough once it has been done.
const NOTABLE: u64 = 1_000_000;
/// A function is walked for this many lists of arguments, and then once for all others.
const MOST_CONTEXTS: usize = 8;
/// The outermost loops are walked in two halves, so that an inner `0..i` is not taken for empty.
const HALVED_DEPTH: usize = 3;
/// What [`Evaluator::next_round`](super::Evaluator::next_round) spends.
pub const ROUND_STEPS: u64 = 4;

/// The fewest steps of a call, by its position, and of a loop's rounds, by its `round_end`.
#[derive(Debug, Default)]
pub struct Forecast(FxHashMap<usize, u64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Known {
    Nothing,
    /// A whole number from the first to the second.
    Between(i64, i64),
    Shape(i64, i64),
}

impl Known {
    pub fn of(value: &Value<Rational>) -> Self {
        match value {
            Value::Scalar(number) => Self::number(number),
            Value::Matrix(matrix) => Self::Shape(matrix.rows() as i64, matrix.cols() as i64),
            _ => Self::Nothing,
        }
    }

    fn number(number: &Rational) -> Self {
        i64::try_from(number).map_or(Self::Nothing, |whole| Self::Between(whole, whole))
    }

    fn exactly(self) -> Option<i64> {
        if let Self::Between(low, high) = self { (low == high).then_some(low) } else { None }
    }

    /// The operators here are monotone in each operand, so the extremes lie at the corners.
    fn combined(self, operator: Operator, other: Self) -> Option<Self> {
        let (Self::Between(a, b), Self::Between(c, d)) = (self, other) else { return None };
        let apply = |x: i64, y: i64| match operator {
            Operator::Add => x.checked_add(y),
            Operator::Subtract => x.checked_sub(y),
            Operator::Multiply => x.checked_mul(y),
            Operator::Quotient if c > 0 => x.checked_div_euclid(y),
            Operator::Power if a > 0 => x.checked_pow(y.try_into().ok()?),
            _ => None,
        };
        let corners = [apply(a, c)?, apply(a, d)?, apply(b, c)?, apply(b, d)?];
        Some(Self::Between(*corners.iter().min()?, *corners.iter().max()?))
    }
}

impl Forecast {
    /// It holds for runs that start at `entry`.
    pub fn new(program: &Program, entry: &Function, globals: &[Known]) -> Self {
        let contexts = vec![FxHashMap::default(); program.functions.len()];
        let mut walk = Walk { program, globals, contexts, fewest: FxHashMap::default(), depth: 0 };
        walk.function(entry, Vec::new());
        walk.fewest.retain(|_, steps| *steps >= NOTABLE);
        Self(walk.fewest)
    }

    #[inline]
    pub fn fewest_steps(&self, position: usize) -> u64 {
        if self.0.is_empty() { 0 } else { self.0.get(&position).copied().unwrap_or(0) }
    }
}

struct Walk<'w> {
    program: &'w Program,
    globals: &'w [Known],
    /// For each function, its steps by its arguments.
    contexts: Vec<FxHashMap<Vec<Known>, u64>>,
    /// The least over all visits. Every execution falls under one of them.
    fewest: FxHashMap<usize, u64>,
    /// Loops around the statement, within its function.
    depth: usize,
}

/// The steps that a piece of code is sure to take, and whether it may jump out before its end.
#[derive(Clone, Copy, Default)]
struct Cost {
    steps: u64,
    may_jump: bool,
    may_return: bool,
}

impl Cost {
    fn of(steps: u64) -> Self {
        Self { steps, ..Self::default() }
    }

    fn then(self, next: Self) -> Self {
        let steps = self.steps.saturating_add(if self.may_jump { 0 } else { next.steps });
        Self { steps, ..self.or(next) }
    }

    fn or(self, other: Self) -> Self {
        let (may_jump, may_return) = (self.may_jump || other.may_jump, self.may_return || other.may_return);
        Self { steps: self.steps.min(other.steps), may_jump, may_return }
    }
}

impl Walk<'_> {
    fn function(&mut self, function: &Function, mut locals: Vec<Known>) -> u64 {
        locals.resize(function.last_use.len(), Known::Nothing);
        let depth = std::mem::take(&mut self.depth);
        let steps = self.block(&function.body, &mut locals).steps;
        self.depth = depth;
        steps.saturating_add(locals.len() as u64)
    }

    fn call(&mut self, function: usize, mut arguments: Vec<Known>) -> u64 {
        if self.contexts[function].len() >= MOST_CONTEXTS && !self.contexts[function].contains_key(&arguments)
        {
            arguments.fill(Known::Nothing);
        }
        if let Some(&steps) = self.contexts[function].get(&arguments) {
            return steps;
        }
        let steps = self.function(&self.program.functions[function], arguments.clone());
        self.contexts[function].insert(arguments, steps);
        steps
    }

    fn noted(&mut self, position: usize, steps: u64) -> u64 {
        self.fewest.entry(position).and_modify(|fewest| *fewest = steps.min(*fewest)).or_insert(steps);
        steps
    }

    fn block(&mut self, statements: &[Statement], locals: &mut [Known]) -> Cost {
        statements
            .iter()
            .fold(Cost::default(), |cost, statement| cost.then(self.statement(statement, locals)))
    }

    fn statement(&mut self, statement: &Statement, locals: &mut [Known]) -> Cost {
        match &statement.kind {
            StatementKind::Assign(slot, value) => {
                locals[*slot] = self.known(value, locals);
                Cost::of(size(value))
            }
            StatementKind::Store(_, _, value) => Cost::of(size(value)),
            StatementKind::Call { result, function, arguments } => {
                let steps = self
                    .call(*function, arguments.iter().map(|argument| self.known(argument, locals)).collect());
                locals[*result] = Known::Nothing;
                Cost::of(arguments.iter().map(size).sum())
                    .then(Cost::of(self.noted(statement.position, steps)))
            }
            StatementKind::If(arms, otherwise) => self.choice(arms, otherwise, locals),
            StatementKind::For(repeat) => self.repeat(repeat, locals),
            StatementKind::Break | StatementKind::Continue => Cost { may_jump: true, ..Cost::default() },
            StatementKind::Return(value) => Cost { steps: size(value), may_jump: true, may_return: true },
            StatementKind::Assume(condition) => self.condition(condition, locals),
        }
    }

    fn choice(
        &mut self,
        arms: &[(Condition, Vec<Statement>)],
        otherwise: &[Statement],
        locals: &mut [Known],
    ) -> Cost {
        let (mut tests, mut cheapest) = (Cost::default(), Cost::of(u64::MAX));
        for (condition, body) in arms {
            tests = tests.then(self.condition(condition, locals));
            cheapest = cheapest.or(tests.then(self.block(body, locals)));
            forget(body, locals);
        }
        cheapest = cheapest.or(tests.then(self.block(otherwise, locals)));
        forget(otherwise, locals);
        cheapest
    }

    /// Only the first test is sure to be made. A test's setup assigns only slots that no other code reads.
    fn condition(&mut self, condition: &Condition, locals: &mut [Known]) -> Cost {
        match condition {
            Condition::Test(test) => {
                let sides = size(&test.left) + test.against.as_ref().map_or(0, |(_, right)| size(right));
                self.block(&test.setup, locals).then(Cost::of(sides))
            }
            Condition::Not(inner) => self.condition(inner, locals),
            Condition::All(parts) | Condition::Any(parts) => parts
                .iter()
                .map(|part| self.condition(part, locals))
                .reduce(|first, _| first)
                .unwrap_or_default(),
        }
    }

    fn repeat(&mut self, repeat: &Loop, locals: &mut [Known]) -> Cost {
        let bounds = (self.known(&repeat.first, locals), self.known(&repeat.second, locals));
        let (mut steps, mut may_return) = (0u64, false);
        self.depth += 1;
        for (variable, count) in stretches(repeat, bounds, self.depth <= HALVED_DEPTH) {
            forget(&repeat.body, locals);
            locals[repeat.variable] = variable;
            let round = self.block(&repeat.body, locals);
            steps = steps.saturating_add(count.saturating_mul(round.steps.saturating_add(ROUND_STEPS)));
            may_return |= round.may_return;
        }
        self.depth -= 1;
        forget(&repeat.body, locals);
        let steps = self.noted(repeat.round_end, if repeat.may_leave { 0 } else { steps });
        Cost { steps, may_jump: may_return, may_return }
    }

    fn known(&self, expr: &Expr, locals: &[Known]) -> Known {
        let found = match &expr.kind {
            ExprKind::Number(number) => Some(Known::number(number)),
            ExprKind::Local(slot) => Some(locals[*slot]),
            ExprKind::Global(index) => Some(self.globals[*index]),
            ExprKind::Negate(inner) => {
                Known::Between(0, 0).combined(Operator::Subtract, self.known(inner, locals))
            }
            ExprKind::Chain(first, rest) => {
                rest.iter().try_fold(self.known(first, locals), |left, (operator, right)| {
                    left.combined(*operator, self.known(right, locals))
                })
            }
            ExprKind::Builtin(builtin, arguments) => of_builtin(
                *builtin,
                &arguments.iter().map(|argument| self.known(argument, locals)).collect::<Vec<_>>(),
            ),
            ExprKind::Index(base, indices) => match (self.known(base, locals), &indices[..]) {
                (Known::Shape(rows, cols), [Index::Range(None, None)]) => {
                    rows.checked_mul(cols).map(|all| Known::Shape(all, 1))
                }
                _ => None,
            },
            ExprKind::Boolean(_) | ExprKind::List(_) | ExprKind::Layer { .. } => None,
        };
        found.unwrap_or(Known::Nothing)
    }
}

fn of_builtin(builtin: Builtin, arguments: &[Known]) -> Option<Known> {
    Some(match (builtin, arguments) {
        (Builtin::Rows, &[Known::Shape(size, _)]) | (Builtin::Cols, &[Known::Shape(_, size)]) => {
            Known::Between(size, size)
        }
        (Builtin::Zeros | Builtin::Ones, [rows]) => Known::Shape(rows.exactly()?, 1),
        (Builtin::Zeros | Builtin::Ones, [rows, cols]) => Known::Shape(rows.exactly()?, cols.exactly()?),
        (Builtin::Identity, [size]) => Known::Shape(size.exactly()?, size.exactly()?),
        _ => return None,
    })
}

/// Ranges that together hold every value of a loop's variable, each with the rounds that are sure to fall in it.
fn stretches(repeat: &Loop, bounds: (Known, Known), halved: bool) -> Vec<(Known, u64)> {
    let (Known::Between(lowest, first), Known::Between(end, highest)) = bounds else {
        return vec![(Known::Nothing, 0)];
    };
    let count = |from: i64, to: i64| if from < to { to.abs_diff(from) } else { 0 };
    let below = |from: i64, to: i64| Known::Between(from, to.saturating_sub(1).max(from));
    if repeat.over_subsets {
        let subsets = (first == lowest && end == highest && (0..=first).contains(&end))
            .then(|| binomial(first as u64, end as u64));
        vec![(Known::Nothing, subsets.unwrap_or(0))]
    } else if halved && count(first, end) > 1 {
        let middle = first.midpoint(end);
        vec![(below(lowest, middle), count(first, middle)), (below(middle, highest), count(middle, end))]
    } else {
        vec![(below(lowest, highest), count(first, end))]
    }
}

/// C(n, k) for k ≤ n, or `u64::MAX` if it is larger.
fn binomial(n: u64, k: u64) -> u64 {
    let next =
        |count: u64, j: u64| u64::try_from(u128::from(count) * u128::from(n - j) / u128::from(j + 1)).ok();
    (0..k.min(n - k)).try_fold(1, next).unwrap_or(u64::MAX)
}

/// Drops what is known of each slot that these statements may assign. A store keeps a matrix's shape.
fn forget(statements: &[Statement], locals: &mut [Known]) {
    for statement in statements {
        match &statement.kind {
            StatementKind::Assign(slot, _) | StatementKind::Call { result: slot, .. } => {
                locals[*slot] = Known::Nothing
            }
            StatementKind::If(arms, otherwise) => {
                arms.iter().for_each(|(_, body)| forget(body, locals));
                forget(otherwise, locals);
            }
            StatementKind::For(repeat) => forget(&repeat.body, locals),
            _ => {}
        }
    }
}

/// Evaluating a node takes a step.
fn size(expr: &Expr) -> u64 {
    1 + match &expr.kind {
        ExprKind::List(items) | ExprKind::Builtin(_, items) => items.iter().map(size).sum(),
        ExprKind::Negate(inner) | ExprKind::Index(inner, _) => size(inner),
        ExprKind::Chain(first, rest) => size(first) + rest.iter().map(|(_, next)| size(next)).sum::<u64>(),
        _ => 0,
    }
}

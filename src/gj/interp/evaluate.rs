//! Evaluates expressions, which make no test and call no function.

use super::arithmetic::{Arithmetic, Operation, Site};
use super::fault::{Fault, Step};
use super::forecast::Forecast;
use super::value::Value;
use crate::gj::lang::program::{Expr, ExprKind, Test};
use crate::gj::lang::{Comparison, Span};
use crate::numeric::{Integer, Matrix, Rational};
use std::sync::Arc;

pub struct Evaluator<A: Arithmetic> {
    pub arithmetic: A,
    pub globals: Vec<Value<A::Scalar>>,
    pub site: Site,
    pub(super) forecast: Option<Arc<Forecast>>,
}

/// What is left of a test once its operands are evaluated.
pub enum Operands<S> {
    Settled(bool),
    Compare(S, Comparison, S),
}

impl<A: Arithmetic> Evaluator<A> {
    pub fn new(arithmetic: A, globals: Vec<Value<A::Scalar>>) -> Self {
        Self { arithmetic, globals, site: Site::default(), forecast: None }
    }

    /// Refuses at once a call, or the rounds of a loop, that is sure to pass the limit on steps.
    #[inline]
    pub fn foresee(&mut self, position: usize) -> Step<()> {
        let steps = self.forecast.as_ref().map_or(0, |forecast| forecast.fewest_steps(position));
        self.arithmetic.budget().afford(steps)
    }

    /// Attributes what follows to `span`, unless that is library text.
    pub fn visit(&mut self, span: Span) {
        if !span.in_library {
            self.site.line = span.line;
        }
    }

    #[inline]
    pub fn evaluate(&mut self, expr: &Expr, locals: &[Value<A::Scalar>]) -> Step<Value<A::Scalar>> {
        match self.shortcut(expr, locals) {
            Some(scalar) => self.arithmetic.budget().spend(1).map(|()| Value::Scalar(scalar)),
            None => self.evaluate_fully(expr, locals),
        }
    }

    fn evaluate_fully(&mut self, expr: &Expr, locals: &[Value<A::Scalar>]) -> Step<Value<A::Scalar>> {
        let value = self.evaluate_kind(expr, locals).map_err(|fault| fault.at(expr.span))?;
        self.arithmetic.budget().keep(&value, A::ENTRY_BYTES).map_err(|fault| fault.at(expr.span))?;
        Ok(value)
    }

    pub(super) fn evaluate_all(
        &mut self,
        exprs: &[Expr],
        locals: &[Value<A::Scalar>],
    ) -> Step<Vec<Value<A::Scalar>>> {
        exprs.iter().map(|expr| self.evaluate(expr, locals)).collect()
    }

    fn evaluate_kind(&mut self, expr: &Expr, locals: &[Value<A::Scalar>]) -> Step<Value<A::Scalar>> {
        self.arithmetic.budget().spend(1)?;
        match &expr.kind {
            ExprKind::Number(value) => Ok(Value::Scalar(self.arithmetic.constant(value)?)),
            ExprKind::Boolean(truth) => Ok(Value::Boolean(*truth)),
            ExprKind::Local(slot) => Ok(locals[*slot].clone()),
            ExprKind::Global(index) => match &self.globals[*index] {
                Value::Unset => Err(Fault::invalid("this constant is used before it is defined")),
                value => Ok(value.clone()),
            },
            ExprKind::List(items) => {
                let items = self.evaluate_all(items, locals)?;
                self.list(&items)
            }
            ExprKind::Index(base, indices) => {
                let base = self.evaluate(base, locals)?;
                self.select(&base, indices, locals)
            }
            ExprKind::Layer { array, layers, index } => {
                let (stack, layers) = (self.globals[*array].clone(), self.size(&locals[*layers])?);
                let index = self.evaluate(index, locals)?;
                self.layer(stack.matrix()?, layers, index.scalar()?).map(Value::from)
            }
            ExprKind::Negate(inner) => {
                let (inner, minus_one) = (self.evaluate(inner, locals)?, self.whole(-1)?);
                let negated = self.scale(&inner, Operation::Multiply, &minus_one)?;
                Ok(self.observed(negated, expr.span))
            }
            ExprKind::Chain(first, rest) => {
                let mut value = self.evaluate(first, locals)?;
                for (operator, next) in rest {
                    let right = self.evaluate(next, locals)?;
                    let result = self.operate(*operator, &value, &right);
                    value =
                        self.observed(result.map_err(|fault| fault.at(first.span.to(next.span)))?, expr.span);
                }
                Ok(value)
            }
            ExprKind::Builtin(builtin, arguments) => {
                let arguments = self.evaluate_all(arguments, locals)?;
                let result = self.builtin(*builtin, &arguments)?;
                Ok(self.observed(result, expr.span))
            }
        }
    }

    pub fn observed(&mut self, result: Value<A::Scalar>, span: Span) -> Value<A::Scalar> {
        self.visit(span);
        result.entries().iter().for_each(|entry| self.arithmetic.observe(entry, self.site));
        result
    }

    /// Evaluates the two sides of a test whose setup has run.
    pub fn operands(&mut self, test: &Test, locals: &[Value<A::Scalar>]) -> Step<Operands<A::Scalar>> {
        let left = self.evaluate(&test.left, locals)?;
        let against =
            test.against.as_ref().map(|(comparison, right)| Ok((*comparison, self.evaluate(right, locals)?)));
        let against: Step<_> = against.transpose();
        self.visit(test.span);
        let operands = match (&left, against?) {
            (Value::Boolean(truth), None) => Ok(Operands::Settled(*truth)),
            (_, None) => {
                Err(left.mismatch("true or false").with_help("compare it with something, as in `x != 0`"))
            }
            (
                Value::Boolean(a),
                Some((comparison @ (Comparison::Equal | Comparison::Unequal), Value::Boolean(b))),
            ) => Ok(Operands::Settled(comparison.holds(a.cmp(&b)))),
            (_, Some((comparison, right))) => match (left.as_scalar(), right.as_scalar()) {
                (Some(a), Some(b)) => Ok(Operands::Compare(a.clone(), comparison, b.clone())),
                _ => Err(Fault::invalid(format!(
                    "cannot compare {} with {}",
                    left.describe(),
                    right.describe()
                ))
                .with_help("compare scalars; two matrices are equal when `sumsq(A - B) == 0`")),
            },
        };
        operands.map_err(|fault| fault.at(test.span))
    }

    /// Scalars make a vector, and vectors make the rows of a matrix.
    fn list(&mut self, items: &[Value<A::Scalar>]) -> Step<Value<A::Scalar>> {
        let width = items.first().map_or(1, |first| first.entries().len());
        for item in items {
            let (rows, cols) = item.shape()?;
            if (rows != 1 && cols != 1) || rows * cols != width {
                return Err(item.mismatch(&format!("a row of size {width}, like the first")));
            }
        }
        self.arithmetic.budget().allocate(items.len(), width)?;
        Ok(Matrix::new(items.len(), width, items.iter().flat_map(Value::entries).cloned().collect()).into())
    }

    pub fn whole(&mut self, number: impl Into<Rational>) -> Step<A::Scalar> {
        self.arithmetic.constant(&number.into())
    }

    /// The integer that `scalar` must be to serve as `what`.
    pub fn integer(&mut self, scalar: &A::Scalar, what: &str) -> Step<Integer> {
        let Some(value) = self.arithmetic.known(scalar)? else {
            let reason = format!("{what} must be an integer that is known without the parameters and inputs");
            return Err(Fault::invalid(reason)
                .with_help("use a `const`, an input with a finite domain such as `input k in {0, 1, 2}`, or `floor(x, low, high)`"));
        };
        Integer::try_from(&value).map_err(|_| {
            Fault::invalid(format!("{what} must be a whole number, not {:.40}", value.to_string()))
        })
    }

    /// A number of rows or columns. One too large for memory is left for the budget to refuse.
    pub fn size(&mut self, value: &Value<A::Scalar>) -> Step<usize> {
        let size = self.integer(value.scalar()?, "a size")?;
        if size < 0 {
            return Err(Fault::invalid("a size cannot be negative"));
        }
        Ok(usize::try_from(&size).unwrap_or(usize::MAX))
    }
}

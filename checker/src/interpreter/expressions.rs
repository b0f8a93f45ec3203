//! Works out expressions. None changes a variable.

use super::{Locals, Run, STEP_COST, Scalar, Value, builtins, operators};
use crate::language::Callee;
use crate::language::syntax::{CallSite, Expr, ExprKind};
use crate::number::{product_cost, words};
use crate::{Checked, wrong};
use num_rational::BigRational;
use num_traits::ToPrimitive;

impl Run<'_> {
    pub(super) fn evaluate(&self, expr: &Expr, locals: &Locals) -> Checked<Value> {
        let meter = self.meter;
        meter.spend(STEP_COST)?;
        match &expr.kind {
            ExprKind::Number(number) => self.literal(number).map(Value::Scalar),
            ExprKind::Boolean(truth) => Ok(Value::Boolean(*truth)),
            ExprKind::Local(slot) => defined(&locals[slot.0]),
            ExprKind::Global(name) => {
                self.pay_for_lookup(name)?;
                defined(&self.globals[self.program.global(name)?.0])
            }
            ExprKind::List(items) => Ok(builtins::list(&self.evaluate_all(items, locals)?, meter)?.into()),
            ExprKind::Negate(inner) => {
                self.evaluate(inner, locals)?.map(meter, |entry, _| Scalar::small(0).minus(entry, meter))
            }
            ExprKind::Chain(first, rest) => {
                rest.iter().try_fold(self.evaluate(first, locals)?, |left, (operator, right)| {
                    operators::apply(*operator, &left, &self.evaluate(right, locals)?, meter)
                })
            }
            ExprKind::Call(site, arguments) => self.call(site, self.evaluate_all(arguments, locals)?),
            ExprKind::Index(whole, indices) => {
                if let Some(layer) = self.layer(whole, indices, locals)? {
                    return Ok(layer.into());
                }
                let whole = self.evaluate(whole, locals)?;
                let matrix = whole.matrix()?;
                self.part(matrix.shape, indices, locals)?.read(matrix, meter)
            }
            ExprKind::Compare(left, comparison, right) => {
                let (left, right) = (self.evaluate(left, locals)?, self.evaluate(right, locals)?);
                operators::holds(*comparison, &left, &right, meter).map(Value::Boolean)
            }
            ExprKind::Not(inner) => Ok(Value::Boolean(!self.holds(inner, locals)?)),
            ExprKind::All(operands) => Ok(Value::Boolean(!self.one_is(false, operands, locals)?)),
            ExprKind::Any(operands) => Ok(Value::Boolean(self.one_is(true, operands, locals)?)),
        }
    }

    pub(super) fn holds(&self, condition: &Expr, locals: &Locals) -> Checked<bool> {
        self.evaluate(condition, locals)?.boolean()
    }

    fn evaluate_all(&self, exprs: &[Expr], locals: &Locals) -> Checked<Vec<Value>> {
        exprs.iter().map(|expr| self.evaluate(expr, locals)).collect()
    }

    /// Rule: `and` and `or` stop at the first operand that decides them.
    fn one_is(&self, deciding: bool, operands: &[Expr], locals: &Locals) -> Checked<bool> {
        for operand in operands {
            if self.holds(operand, locals)? == deciding {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn literal(&self, number: &BigRational) -> Checked<Scalar> {
        if let Some(small) = number.numer().to_i64().filter(|_| number.is_integer()) {
            return Ok(Scalar::small(small));
        }
        let length = words(number.numer()) + words(number.denom());
        self.meter.spend(product_cost(length, 1.0))?;
        self.meter.hold(length)?;
        Ok(Scalar::known(number.clone()))
    }

    fn call(&self, site: &CallSite, arguments: Vec<Value>) -> Checked<Value> {
        self.pay_for_lookup(&site.name)?;
        match self.program.callee(site)? {
            Callee::Builtin(builtin) => builtins::call(builtin, &arguments, self.meter),
            Callee::Function(id) => self.call_function(id, arguments),
        }
    }

    fn pay_for_lookup(&self, name: &str) -> Checked<()> {
        self.meter.spend(2.0 * STEP_COST + name.len() as f64)
    }
}

pub fn defined(variable: &Option<Value>) -> Checked<Value> {
    variable.clone().map_or_else(|| wrong("a name is used before it is defined"), Ok)
}

//! Carries out statements.

use super::counting::next_subset;
use super::expressions::defined;
use super::{Locals, Matrix, Run, STEP_COST, Scalar, Shape, Value, operators};
use crate::language::syntax::{Expr, Function, Index, Operator, Sequence, Slot, Statement, StatementKind};
use crate::{Checked, wrong};

/// Where a run goes after a statement.
enum Flow {
    Onward,
    Break,
    Continue,
    Return(Value),
}

/// The values that a loop's variable has still to take.
enum Passes {
    Range { next: Scalar, end: Scalar },
    Subsets { next: Option<Vec<usize>>, of: usize },
    Entries { vector: Value, next: usize },
}

impl Run<'_> {
    /// Rule: a function sees its own copies of its arguments, and must reach a `return`.
    pub(super) fn function(&self, function: &Function, arguments: Vec<Value>) -> Checked<Value> {
        self.meter.spend(STEP_COST + 4.0 * function.locals.len() as f64)?;
        let mut locals: Vec<Option<Value>> = arguments.into_iter().map(Some).collect();
        locals.resize(function.locals.len(), None);
        match self.block(&function.body, &mut locals)? {
            Flow::Return(value) => Ok(value),
            _ => wrong(format!("{}: `{:.40}` ends without a result", function.place, function.name)),
        }
    }

    fn block(&self, statements: &[Statement], locals: &mut Locals) -> Checked<Flow> {
        for statement in statements {
            match self
                .statement(&statement.kind, locals)
                .map_err(|failure| failure.within(statement.place))?
            {
                Flow::Onward => {}
                leaving => return Ok(leaving),
            }
        }
        Ok(Flow::Onward)
    }

    fn statement(&self, statement: &StatementKind, locals: &mut Locals) -> Checked<Flow> {
        self.meter.spend(STEP_COST)?;
        match statement {
            StatementKind::Let(slot, value) => locals[slot.0] = Some(self.evaluate(value, locals)?),
            StatementKind::Assign { target, indices, operator, value } => {
                self.assign(*target, indices, *operator, value, locals)?;
            }
            StatementKind::If { arms, otherwise } => {
                for arm in arms {
                    if self.holds(&arm.condition, locals)? {
                        return self.block(&arm.body, locals);
                    }
                }
                return self.block(otherwise, locals);
            }
            StatementKind::For { variable, over, body } => return self.repeat(*variable, over, body, locals),
            StatementKind::Break => return Ok(Flow::Break),
            StatementKind::Continue => return Ok(Flow::Continue),
            StatementKind::Return(value) => return self.evaluate(value, locals).map(Flow::Return),
            StatementKind::Assume(condition) => {
                require!(self.holds(condition, locals)?, "it breaks an assumption");
            }
        }
        Ok(Flow::Onward)
    }

    /// Rule: `x += e` is `x = x + e`, and likewise with indices and the other operators.
    fn assign(
        &self,
        target: Slot,
        indices: &[Index],
        operator: Option<Operator>,
        value: &Expr,
        locals: &mut Locals,
    ) -> Checked<()> {
        let (old, mut new) = (defined(&locals[target.0])?, self.evaluate(value, locals)?);
        if indices.is_empty() {
            if let Some(operator) = operator {
                new = operators::apply(operator, &old, &new, self.meter)?;
            }
            locals[target.0] = Some(new);
            return Ok(());
        }
        let Value::Matrix(mut matrix) = old else { return wrong("a vector or a matrix is needed") };
        let part = self.part(matrix.shape, indices, locals)?;
        if let Some(operator) = operator {
            new = operators::apply(operator, &part.read(&matrix, self.meter)?, &new, self.meter)?;
        }
        // The slot lets go of the matrix, so that it is copied only if another variable shares it.
        locals[target.0] = None;
        part.write(&mut matrix, &new, self.meter)?;
        locals[target.0] = Some(Value::Matrix(matrix));
        Ok(())
    }

    fn repeat(
        &self,
        variable: Slot,
        over: &Sequence,
        body: &[Statement],
        locals: &mut Locals,
    ) -> Checked<Flow> {
        let mut passes = self.passes(over, locals)?;
        while let Some(value) = self.next_pass(&mut passes)? {
            locals[variable.0] = Some(value);
            match self.block(body, locals)? {
                Flow::Onward | Flow::Continue => {}
                Flow::Break => break,
                returning @ Flow::Return(_) => return Ok(returning),
            }
        }
        Ok(Flow::Onward)
    }

    fn passes(&self, over: &Sequence, locals: &Locals) -> Checked<Passes> {
        let integer = |expr| -> Checked<Scalar> {
            Ok(Scalar::known(self.evaluate(expr, locals)?.scalar()?.integer(self.meter)?.into()))
        };
        Ok(match over {
            Sequence::Range { from, to } => Passes::Range { next: integer(from)?, end: integer(to)? },
            Sequence::Subsets { of, size } => {
                let (of, size) = (integer(of)?, integer(size)?);
                let has_any = size.order(&of, self.meter)?.is_le();
                let (of, size) = (of.size()?, size.size()?);
                Shape::column(if has_any { size } else { 0 }).pay(self.meter)?;
                Passes::Subsets { next: has_any.then(|| (0..size).collect()), of }
            }
            Sequence::Entries(vector) => {
                let vector = self.evaluate(vector, locals)?;
                require!(vector.matrix()?.shape.is_line(), "a loop runs over a vector");
                Passes::Entries { vector, next: 0 }
            }
        })
    }

    fn next_pass(&self, passes: &mut Passes) -> Checked<Option<Value>> {
        self.meter.spend(STEP_COST)?;
        Ok(match passes {
            Passes::Range { next, end } if next.order(end, self.meter)?.is_ge() => None,
            Passes::Range { next, .. } => {
                let following = next.plus(&Scalar::small(1), self.meter)?;
                Some(Value::Scalar(std::mem::replace(next, following)))
            }
            Passes::Subsets { next, of } => {
                let Some(subset) = next.take() else { return Ok(None) };
                let member = |place: usize, _| Ok(Scalar::count(subset[place]));
                let members = Matrix::build(Shape::column(subset.len()), self.meter, member)?;
                *next = next_subset(&subset, *of);
                Some(members.into())
            }
            Passes::Entries { vector, next } => {
                *next += 1;
                vector.entries().get(*next - 1).cloned().map(Value::Scalar)
            }
        })
    }
}

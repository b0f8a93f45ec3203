//! Calls that work entry by entry.

use super::arithmetic::Arithmetic;
use super::evaluate::Evaluator;
use super::fault::{Fault, Step};
use super::value::Value;
use crate::gj::lang::program::{Entrywise, Expr, Function, Program};
use crate::numeric::Matrix;

pub(super) const EQUAL_SHAPES: &str = "the shapes must be equal, unless one is a scalar";

/// The function that a call runs, and its arguments.
type Call<'p, S> = (&'p Function, Vec<Value<S>>);

impl<A: Arithmetic> Evaluator<A> {
    /// Evaluates the arguments, which decide whether the function or its [`Entrywise`] form runs.
    pub fn prepare_call<'p>(
        &mut self,
        program: &'p Program,
        function: usize,
        arguments: &[Expr],
        locals: &[Value<A::Scalar>],
    ) -> Step<Call<'p, A::Scalar>> {
        let (function, mut arguments) = (&program.functions[function], self.evaluate_all(arguments, locals)?);
        let Some(entrywise) = function.entrywise else { return Ok((function, arguments)) };
        let Some((rows, cols)) = shape_to_fill(entrywise, &arguments) else {
            return Ok((function, arguments));
        };
        self.spread(&mut arguments[..entrywise.spread], rows, cols)
            .map_err(|fault| fault.inside(&function.name))?;
        arguments.extend([self.whole(rows)?, self.whole(cols)?].map(Value::Scalar));
        Ok((&program.functions[entrywise.function], arguments))
    }

    fn spread(&mut self, arguments: &mut [Value<A::Scalar>], rows: usize, cols: usize) -> Step<()> {
        for argument in arguments {
            if let Some(scalar) = argument.as_scalar() {
                self.arithmetic.budget().allocate(rows, cols)?;
                *argument = Matrix::new(rows, cols, vec![scalar.clone(); rows * cols]).into();
            } else if argument.shape()? != (rows, cols) {
                let reason = format!("cannot pair the shape {rows} × {cols} with {}", argument.describe());
                return Err(Fault::invalid(reason).with_help(EQUAL_SHAPES));
            }
        }
        Ok(())
    }
}

fn shape_to_fill<S: Clone>(entrywise: Entrywise, arguments: &[Value<S>]) -> Option<(usize, usize)> {
    let mut found = None;
    for argument in &arguments[..entrywise.spread] {
        match argument {
            Value::Matrix(matrix) if matrix.entries().len() != 1 => {
                return Some((matrix.rows(), matrix.cols()));
            }
            Value::Matrix(_) if !entrywise.needs_several_entries => found = Some((1, 1)),
            _ => {}
        }
    }
    found
}

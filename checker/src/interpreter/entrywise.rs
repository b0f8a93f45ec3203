//! Calls that work entry by entry.

use super::{Matrix, Run, Scalar, Shape, Value};
use crate::Checked;
use crate::language::{Entrywise, FunctionId};

impl Run<'_> {
    /// Rule: on matrices, a function that works entry by entry is its [`Entrywise`] form. Each argument has
    /// their shape, or one entry that is spread to it.
    pub(super) fn call_function(&self, id: FunctionId, arguments: Vec<Value>) -> Checked<Value> {
        let form = self.program.entrywise(id).and_then(|form| Some((form, shape_to_fill(form, &arguments)?)));
        let Some((form, shape)) = form else { return self.function(self.program.function(id), arguments) };
        let mut spread = Vec::new();
        for argument in arguments {
            spread.push(match argument.entries() {
                [only] => Matrix::build(shape, self.meter, |_, _| Ok(only.clone()))?.into(),
                _ => {
                    require!(argument.shape()? == shape, "the shapes differ");
                    argument
                }
            });
        }
        spread.extend([shape.rows, shape.cols].map(|size| Value::Scalar(Scalar::count(size))));
        self.function(self.program.function(form.function()?), spread)
    }
}

fn shape_to_fill(form: Entrywise, arguments: &[Value]) -> Option<Shape> {
    let shapes = || arguments.iter().filter_map(|argument| Some(argument.matrix().ok()?.shape));
    shapes().find(|shape| *shape != Shape::SCALAR).or(shapes().next().filter(|_| !form.needs_several_entries))
}

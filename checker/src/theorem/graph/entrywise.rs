//! Calls that work entry by entry, and the layers of arrays.

use super::making::Translation;
use super::shapes::{Extent, SCALAR};
use super::{Id, Op, ZERO};
use crate::Checked;
use crate::language::FunctionId;
use crate::language::syntax::{Expr, ExprKind, Index, Operator};
use crate::theorem::sorts::Sorts;

impl Translation<'_> {
    /// Rule: the loops of an entrywise form are right for any shapes, as any cell of a scalar is that scalar.
    /// The function itself is right if each argument has one entry, which [`Self::misjudged_calls`] checks.
    pub fn call_function(&mut self, id: FunctionId, mut arguments: Vec<Id>) -> Checked<Id> {
        let program = self.program;
        let Some(form) = program.entrywise(id) else { return self.call(program.function(id), &arguments) };
        if !self.calls_on_matrices.contains(&self.entrywise_calls.len()) {
            self.entrywise_calls.push(arguments.clone());
            return self.call(program.function(id), &arguments);
        }
        self.entrywise_calls.push(Vec::new());
        // A sum has the shape to which its operands are spread.
        let sum =
            arguments.iter().copied().reduce(|sum, next| self.make(Op::Binary(Operator::Add, sum, next)));
        let sum = sum.unwrap_or(ZERO);
        arguments.extend([self.rows(sum), self.cols(sum)]);
        self.call(program.function(form.function()?), &arguments)
    }

    /// The ranks of the calls whose arguments were taken for scalars, and may be none. If there is no such call,
    /// the graph is right, by induction on the steps of a run.
    pub fn misjudged_calls(&self) -> Vec<usize> {
        let sorts = Sorts::of(&self.graph);
        let is_scalar = |&id: &Id| sorts.is_scalar(id) || self.graph[id].shape == SCALAR;
        (0..self.entrywise_calls.len())
            .filter(|&rank| !self.entrywise_calls[rank].iter().all(is_scalar))
            .collect()
    }

    /// Rule: an array is one matrix, and its layer l is the `height` rows from l × `height` on.
    pub fn layer(&mut self, base: &Expr, indices: &[Index]) -> Checked<Option<Id>> {
        let (ExprKind::Global(name), [Index::At(layer)]) = (&base.kind, indices) else { return Ok(None) };
        let Some(&height) = self.layer_heights.get(name.as_str()) else { return Ok(None) };
        let (matrix, layer) = (self.expression(base)?, self.expression(layer)?);
        let from = self.make(Op::Binary(Operator::Multiply, layer, height));
        let to = self.make(Op::Binary(Operator::Add, from, height));
        let rows = self.make(Op::Span { from, to });
        self.graph.nodes[rows.0].shape.rows = Extent::Is(height);
        let width = self.cols(matrix);
        let cols = self.make(Op::Span { from: ZERO, to: width });
        Ok(Some(self.make(Op::Index { matrix, places: vec![rows, cols] })))
    }
}

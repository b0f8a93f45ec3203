//! Calls that work entry by entry, and the layers of arrays.
//!
//! Such a call is first inlined as if on scalars, which keeps the graph plain. Whether its arguments are
//! scalars shows only in the finished graph; where they may not be, the program is translated again.

use super::shapes::{Extent, SCALAR};
use super::translation::Translation;
use super::{Flows, NodeId, Op, ZERO};
use crate::gj::lang::library;
use crate::gj::lang::syntax::{Expr, ExprKind, Function, Index};
use crate::refusal::Result;

impl<'f> Translation<'f> {
    /// The function that is inlined for a call of this one. `arguments` become that function's.
    pub fn form_of(&mut self, function: &'f Function, arguments: &mut Vec<NodeId>) -> &'f Function {
        let Some(entrywise) = library::entrywise(function) else { return function };
        if !self.calls_on_matrices.contains(&self.entrywise_calls.len()) {
            self.entrywise_calls.push(arguments.clone());
            return function;
        }
        self.entrywise_calls.push(Vec::new());
        let shaped = arguments[1..].iter().fold(arguments[0], |sum, &next| self.make(Op::Add, &[sum, next]));
        arguments.extend([self.extent(shaped, 0), self.extent(shaped, 1)]);
        entrywise
    }

    /// The calls, by their rank, that were inlined as if on scalars and may be on a matrix.
    pub fn misjudged_calls(&self) -> Vec<usize> {
        let flows = Flows::of(&self.graph);
        let is_scalar = |&id: &NodeId| flows.is_scalar(id) || self.graph[id].shape == SCALAR;
        (0..self.entrywise_calls.len())
            .filter(|&rank| !self.entrywise_calls[rank].iter().all(is_scalar))
            .collect()
    }

    /// `base[indices]`, if `base` is an array. Its layers are consecutive rows of one matrix.
    pub fn layer(&mut self, base: &'f Expr, indices: &'f [Index<Expr>]) -> Result<Option<NodeId>> {
        let (ExprKind::Name(name), [Index::At(layer)]) = (&base.kind, indices) else { return Ok(None) };
        let Some(&height) = self.layer_heights.get(name.as_str()).filter(|_| self.frame.slot(name).is_none())
        else {
            return Ok(None);
        };
        let (stack, layer) = (self.expression(base)?, self.expression(layer)?);
        let first = self.make(Op::Multiply, &[layer, height]);
        let end = self.make(Op::Add, &[first, height]);
        let rows = self.make(Op::Span, &[first, end]);
        self.graph.nodes[rows.0].shape[0] = Extent::Value(height);
        let width = self.extent(stack, 1);
        let cols = self.make(Op::Span, &[ZERO, width]);
        Ok(Some(self.make(Op::Index, &[stack, rows, cols])))
    }
}

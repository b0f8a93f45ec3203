//! Makes new parameters of expressions in parameters alone.
//!
//! Each old point gives a new one with the same answers, so this only adds behaviours.

use super::sketch::{Piece, PieceId, Powers, Shape, Sketch, Term};
use crate::gj::interp::Step;
use crate::numeric::Integer;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// Which expressions become parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Each call, such as exp(θ).
    Calls,
    /// In each term, the product of all the factors, such as 1/σ².
    Products,
}

struct Changer<'s> {
    sketch: &'s mut Sketch,
    change: Change,
    copies: FxHashMap<PieceId, PieceId>,
    new_parameters: FxHashMap<Powers, PieceId>,
}

fn is_of_parameters_alone(piece: &Piece) -> bool {
    piece.reads.parameters && !piece.reads.inputs
}

impl Sketch {
    /// Each of `products` in the new parameters, but for a constant factor.
    pub fn changed(&mut self, products: &[Powers], change: Change) -> Step<Vec<Powers>> {
        let pieces = self.under(products.iter().flat_map(Powers::pieces), |piece| match change {
            Change::Calls => piece.has_nodes,
            Change::Products => piece.reads.is_both(),
        })?;
        let mut changer =
            Changer { sketch: self, change, copies: <_>::default(), new_parameters: <_>::default() };
        for piece in pieces {
            let copy = changer.copy(piece)?;
            changer.copies.insert(piece, copy);
        }
        products.iter().map(|product| Ok(changer.value(&product.clone().into())?.powers)).collect()
    }
}

impl Changer<'_> {
    fn copy(&mut self, piece: PieceId) -> Step<PieceId> {
        let shape = match self.sketch[piece].shape.clone() {
            Shape::Call(..) if is_of_parameters_alone(&self.sketch[piece]) => Shape::Parameter(None),
            Shape::Call(function, arguments) => Shape::Call(
                function,
                arguments.iter().map(|argument| self.value(argument)).collect::<Step<_>>()?,
            ),
            Shape::Sum(terms) => Shape::Sum(terms.iter().map(|term| self.term(term)).collect::<Step<_>>()?),
            leaf => leaf,
        };
        self.sketch.add(shape)
    }

    /// A sum has been put over one denominator. Spreading it finds 1/σ² in (a + b σ²)/σ² again.
    fn value(&mut self, value: &Term) -> Step<Term> {
        if self.change == Change::Calls {
            return self.term(value);
        }
        let terms = self.sketch.spread(value, |piece| piece.reads.is_both())?;
        let terms = terms.iter().map(|term| self.term(term)).collect::<Step<_>>()?;
        self.sketch.sum(terms)
    }

    fn term(&mut self, term: &Term) -> Step<Term> {
        let replaced = (term.powers)
            .only(|piece| self.change == Change::Products && is_of_parameters_alone(&self.sketch[piece]));
        let copy = |(piece, exponent): (PieceId, &Integer)| {
            (*self.copies.get(&piece).unwrap_or(&piece), exponent.clone())
        };
        let kept: Powers = term.powers.over(&replaced).iter().map(copy).collect();
        Ok(term.with(kept.times(&self.parameter_for(replaced)?)))
    }

    fn parameter_for(&mut self, product: Powers) -> Step<Powers> {
        let is_parameter = |piece: PieceId| matches!(self.sketch[piece].shape, Shape::Parameter(_));
        if product.is_empty() || product.as_piece().is_some_and(is_parameter) {
            return Ok(product);
        }
        if let Some(&known) = self.new_parameters.get(&product) {
            return Ok(Powers::of(known));
        }
        let parameter = self.sketch.add(Shape::Parameter(None))?;
        self.new_parameters.insert(product, parameter);
        Ok(Powers::of(parameter))
    }
}

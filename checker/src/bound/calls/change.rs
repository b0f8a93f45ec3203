//! Rule: an expression in parameters alone may become a new parameter. Each old point gives a new one, at which
//! every cut that its runs use has the same value. So the patterns can only grow.

use super::sketch::{Piece, Powers, Shape, Sketch, Term};
use crate::Checked;
use crate::bound::evidence::Change;
use crate::bound::ids::PieceId;
use std::collections::HashMap;

struct Changer<'s, 'm> {
    sketch: &'s mut Sketch<'m>,
    change: Change,
    copies: HashMap<PieceId, PieceId>,
    new_parameters: HashMap<Powers, PieceId>,
}

fn is_mixed(piece: &Piece) -> bool {
    piece.has_parameters && piece.has_inputs
}

fn is_of_parameters_alone(piece: &Piece) -> bool {
    piece.has_parameters && !piece.has_inputs
}

impl Sketch<'_> {
    /// Each of `predicates` in the new parameters, but for a constant factor.
    pub fn changed(&mut self, predicates: Vec<Powers>, change: Change) -> Checked<Vec<Powers>> {
        let may_change: fn(&Piece) -> bool = match change {
            Change::Calls => |piece| piece.has_nodes,
            Change::Products => is_mixed,
        };
        let pieces = self.under(predicates.iter().flat_map(Powers::atoms), may_change)?;
        let mut changer =
            Changer { sketch: self, change, copies: HashMap::new(), new_parameters: HashMap::new() };
        for piece in pieces {
            let copy = changer.copy(piece)?;
            changer.copies.insert(piece, copy);
        }
        predicates.into_iter().map(|predicate| Ok(changer.value(predicate.into())?.powers)).collect()
    }
}

impl Changer<'_, '_> {
    fn copy(&mut self, piece: PieceId) -> Checked<PieceId> {
        let shape = match self.sketch[piece].shape.clone() {
            Shape::Call(..) if is_of_parameters_alone(&self.sketch[piece]) => Shape::Parameter(None),
            Shape::Call(function, arguments) => Shape::Call(
                function,
                arguments.into_iter().map(|argument| self.value(argument)).collect::<Checked<_>>()?,
            ),
            Shape::Sum(terms) => Shape::Sum(self.terms(terms)?),
            leaf => leaf,
        };
        self.sketch.add(shape)
    }

    /// A predicate or an argument. For [`Change::Products`] it is spread first, which gives each term its own
    /// denominator back.
    fn value(&mut self, value: Term) -> Checked<Term> {
        let terms =
            if self.change == Change::Products { self.sketch.spread(value, is_mixed)? } else { vec![value] };
        let terms = self.terms(terms)?;
        self.sketch.sum(terms)
    }

    fn terms(&mut self, mut terms: Vec<Term>) -> Checked<Vec<Term>> {
        for term in &mut terms {
            let is_replaced =
                |piece| self.change == Change::Products && is_of_parameters_alone(&self.sketch[piece]);
            let (replaced, kept) =
                (term.powers.only(is_replaced), term.powers.only(|piece| !is_replaced(piece)));
            let kept: Powers = kept
                .iter()
                .map(|(piece, exponent)| (*self.copies.get(piece).unwrap_or(piece), exponent.clone()))
                .collect();
            term.powers = kept.times_power(&self.parameter_for(replaced)?, 1, self.sketch.meter)?;
        }
        Ok(terms)
    }

    /// Equal products become one parameter. The empty product stays, and so does a parameter.
    fn parameter_for(&mut self, product: Powers) -> Checked<Powers> {
        let is_parameter = |piece: PieceId| matches!(self.sketch[piece].shape, Shape::Parameter(_));
        if product == Powers::default() || product.as_atom().is_some_and(is_parameter) {
            return Ok(product);
        }
        if !self.new_parameters.contains_key(&product) {
            self.sketch.meter.hold(product.size())?;
            self.new_parameters.insert(product.clone(), self.sketch.add(Shape::Parameter(None))?);
        }
        Ok(Powers::atom(self.new_parameters[&product]))
    }
}

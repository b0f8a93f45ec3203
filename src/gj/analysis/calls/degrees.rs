//! Plain degrees of the pieces of a sketch, in its parameters, its nodes or both.

use super::sketch::{PieceId, Powers, Shape, Sketch};
use crate::gj::interp::Step;
use crate::numeric::Natural;
use malachite::base::num::logic::traits::SignificantBits;
use rustc_hash::FxHashMap;

pub struct Degrees(FxHashMap<PieceId, Natural>);

/// The degree of each kind of variable.
#[derive(Clone, Copy)]
pub struct Counted {
    pub parameter: u8,
    pub node: u8,
}

impl Degrees {
    /// `pieces` ascend, and may depend on a parameter. Any other has degree 0.
    pub fn new(sketch: &Sketch, pieces: &[PieceId], counted: Counted) -> Step<Self> {
        let mut degrees = Self(FxHashMap::default());
        for &piece in pieces {
            let degree = match &sketch[piece].shape {
                Shape::Sum(terms) => {
                    terms.iter().map(|term| degrees.of(&term.powers)).max().unwrap_or_default()
                }
                Shape::Call(..) => counted.node.into(),
                Shape::Parameter(_) | Shape::Input => counted.parameter.into(),
            };
            sketch.compute(degree.significant_bits())?;
            degrees.0.insert(piece, degree);
        }
        Ok(degrees)
    }

    /// No exponent is negative.
    pub fn of(&self, product: &Powers) -> Natural {
        product
            .iter()
            .filter_map(|(piece, exponent)| Some(self.0.get(&piece)? * exponent.unsigned_abs_ref()))
            .sum()
    }
}

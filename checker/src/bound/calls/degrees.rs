//! Plain degrees of pieces, in some of their variables. A node is a variable here.

use super::sketch::{Piece, Powers, Shape, Sketch};
use crate::bound::ids::PieceId;
use crate::number::words;
use crate::{Checked, Meter};
use num_bigint::BigInt;
use std::collections::{BTreeSet, HashMap};

pub struct Degrees<'m> {
    /// A free piece has none.
    of_piece: HashMap<PieceId, BigInt>,
    meter: &'m Meter,
}

impl<'m> Degrees<'m> {
    /// Rule: a variable that `counts` has degree 1, and a sum has the largest degree of its terms.
    pub fn new(sketch: &Sketch<'m>, pieces: &BTreeSet<PieceId>, counts: fn(&Piece) -> bool) -> Checked<Self> {
        let mut degrees = Self { of_piece: HashMap::new(), meter: sketch.meter };
        for &piece in pieces {
            let degree = match &sketch[piece].shape {
                Shape::Sum(terms) => terms
                    .iter()
                    .try_fold(BigInt::ZERO, |most, term| Ok(most.max(degrees.of(&term.powers)?)))?,
                _ => u8::from(counts(&sketch[piece])).into(),
            };
            sketch.meter.hold(6.0 + words(&degree))?;
            degrees.of_piece.insert(piece, degree);
        }
        Ok(degrees)
    }

    /// No exponent is negative.
    pub fn of(&self, product: &Powers) -> Checked<BigInt> {
        let mut total = BigInt::ZERO;
        for (piece, exponent) in product.iter() {
            let degree = self.of_piece.get(piece).unwrap_or(&BigInt::ZERO);
            self.meter.spend(8.0 + words(degree) * words(exponent))?;
            total += degree * exponent;
        }
        Ok(total)
    }
}

//! Formula B: in one parameter, a sum of t exponentials with coefficients of degree δ has fewer than t (δ + 1) zeros.

use super::Costs;
use super::degrees::{Counted, Degrees};
use super::sketch::{PieceId, Powers, Shape, Sketch, Term};
use crate::gj::graph::Function;
use crate::gj::interp::Step;
use crate::numeric::Natural;
use malachite::base::num::arithmetic::traits::BinomialCoefficient;
use malachite::base::num::basic::traits::One;
use malachite::base::num::logic::traits::SignificantBits;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// A count of terms that may have more bits than this is not worked out. The checker has the same limit.
const MOST_BITS: u64 = 1 << 18;

struct Terms<'s> {
    sketch: &'s Sketch,
    /// How many products of exponentials each piece that holds any has when multiplied out, unless that is too many.
    counts: FxHashMap<PieceId, Option<Natural>>,
}

/// `pieces` are those under `cuts` that may depend on the one parameter. A cut costs its zeros.
/// `None` unless every node is exp(a θ + b).
pub fn costs(sketch: &Sketch, cuts: &[Powers], pieces: &[PieceId]) -> Step<Option<Costs>> {
    let in_parameter = Degrees::new(sketch, pieces, Counted { parameter: 1, node: 0 })?;
    let is_linear = |Term { powers, .. }: &Term| {
        !sketch.reads(&powers.below()).parameters
            && powers.pieces().all(|piece| !sketch[piece].has_nodes)
            && in_parameter.of(&powers.above()) <= 1u8
    };
    let mut nodes = pieces.iter().filter_map(|&piece| sketch[piece].as_node());
    if !nodes.all(|(function, arguments)| function == Function::Exp && is_linear(&arguments[0])) {
        return Ok(None);
    }
    let in_nodes = Degrees::new(sketch, pieces, Counted { parameter: 0, node: 1 })?;
    let terms = Terms::new(sketch, pieces)?;
    let mut zeros: FxHashMap<PieceId, Natural> = FxHashMap::default();
    for factor in cuts.iter().flat_map(Powers::pieces).collect::<BTreeSet<_>>() {
        let (alone, exponentials) = (Powers::of(factor), sketch.nodes_under([factor])?.len());
        let monomials = terms.monomials(&exponentials.into(), &in_nodes.of(&alone))?;
        let Some(count) = terms.of_product(&alone)?.into_iter().chain(monomials).min() else {
            return Ok(None);
        };
        zeros.insert(factor, count * (in_parameter.of(&alone) + Natural::ONE) - Natural::ONE);
    }
    let of_cut =
        |cut: &Powers| cut.iter().map(|(factor, times)| &zeros[&factor] * times.unsigned_abs_ref()).sum();
    Ok(Some(Costs { cuts: cuts.iter().map(of_cut).collect(), guards: FxHashMap::default() }))
}

impl<'s> Terms<'s> {
    fn new(sketch: &'s Sketch, pieces: &[PieceId]) -> Step<Self> {
        let mut terms = Self { sketch, counts: FxHashMap::default() };
        for &piece in pieces.iter().filter(|&&piece| sketch[piece].has_nodes) {
            let mut count = Some(Natural::ONE);
            if let Shape::Sum(summed) = &sketch[piece].shape {
                let exponential = |term: &Term| term.powers.only(|part| sketch[part].has_nodes);
                let products: BTreeSet<Powers> = summed.iter().map(exponential).collect();
                let counts = products.iter().map(|product| terms.of_product(product));
                count = counts.collect::<Step<Option<Vec<_>>>>()?.map(|counts| counts.into_iter().sum());
            }
            terms.counts.insert(piece, count);
        }
        Ok(terms)
    }

    /// The e-th power of t terms has as many as there are monomials of degree at most e in t − 1 variables.
    fn of_product(&self, product: &Powers) -> Step<Option<Natural>> {
        let mut count = Natural::ONE;
        for (piece, exponent) in product.iter() {
            let Some(known) = self.counts.get(&piece) else { continue };
            let Some(base) = known else { return Ok(None) };
            let Some(power) = self.monomials(&(base - Natural::ONE), exponent.unsigned_abs_ref())? else {
                return Ok(None);
            };
            count *= power;
            self.sketch.pay(count.significant_bits() / 64)?;
            if count.significant_bits() > MOST_BITS {
                return Ok(None);
            }
        }
        Ok(Some(count))
    }

    /// Of at most this degree, in so many variables.
    fn monomials(&self, variables: &Natural, degree: &Natural) -> Step<Option<Natural>> {
        let (total, factors) = (variables + degree, variables.min(degree));
        let bits = u64::try_from(&(factors * Natural::from(total.significant_bits()))).unwrap_or(u64::MAX);
        if bits > MOST_BITS {
            return Ok(None);
        }
        self.sketch.compute(bits)?;
        Ok(Some(Natural::binomial_coefficient(&total, factors)))
    }
}

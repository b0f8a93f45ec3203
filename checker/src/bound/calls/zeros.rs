//! Formula B, for one parameter θ and nodes of the form exp(a θ + b). A cut costs its zeros.

use super::degrees::Degrees;
use super::sketch::{Powers, Shape, Sketch, Term};
use super::{Costs, Counting};
use crate::bound::evidence::Function;
use crate::bound::ids::PieceId;
use crate::number::words;
use crate::{Checked, unreadable};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use std::collections::{BTreeSet, HashMap};

/// A count of terms that may have more bits than this is not worked out, and stands as `None`.
const MOST_BITS: u64 = 1 << 18;

/// For each piece with nodes, how many distinct products of them it has when it is multiplied out.
struct Terms<'s> {
    sketch: &'s Sketch<'s>,
    counts: HashMap<PieceId, Option<BigInt>>,
}

/// `pieces` are those under `cuts` that have the one parameter.
///
/// Rule: t exponentials with coefficients of degree δ vanish everywhere, or have fewer than t (δ + 1) zeros. The zeros
/// of a cut are those of its factors.
pub fn costs(sketch: &Sketch, cuts: &[Powers], pieces: &BTreeSet<PieceId>) -> Checked<Costs> {
    let in_parameter = Degrees::new(sketch, pieces, |variable| !variable.has_nodes)?;
    for &piece in pieces {
        if let Shape::Call(function, arguments) = &sketch[piece].shape {
            let argument = &arguments[0].powers;
            let is_linear = argument.atoms().all(|part| !sketch[part].has_nodes)
                && sketch.is_free(&argument.denominator())
                && in_parameter.of(&argument.clone().numerator())? <= BigInt::one();
            require!(
                *function == Function::Exp && is_linear,
                "formula B does not apply: a node is not exp(a θ + b)"
            );
        }
    }
    let (in_nodes, terms) =
        (Degrees::new(sketch, pieces, |variable| variable.has_nodes)?, Terms::new(sketch, pieces)?);
    let mut zeros = HashMap::new();
    for factor in cuts.iter().flat_map(Powers::atoms).collect::<BTreeSet<_>>() {
        let (alone, nodes) = (Powers::atom(factor), sketch.nodes_under([factor].into_iter())?.len());
        let counts = [terms.of_product(&alone)?, terms.monomials(&nodes.into(), &in_nodes.of(&alone)?)?];
        let Some(count) = counts.into_iter().flatten().min() else {
            return unreadable(format!("a count of terms is past the checker's limit of {MOST_BITS} bits"));
        };
        let degree = in_parameter.of(&alone)?;
        sketch.meter.pass(words(&count) * words(&degree))?;
        zeros.insert(factor, count * (degree + 1u8) - 1u8);
    }
    let of_cut = |cut: &Powers| {
        sketch.meter.hold(cut.atoms().map(|factor| words(&zeros[&factor])).sum::<f64>())?;
        Ok(cut.iter().map(|(factor, times)| &zeros[factor] * times).sum())
    };
    Ok(Costs {
        counting: Counting::Zeros,
        cuts: cuts.iter().map(of_cut).collect::<Checked<_>>()?,
        guards: HashMap::new(),
    })
}

impl<'s> Terms<'s> {
    /// Rule: a node has one term. A sum adds those of its distinct products of pieces with nodes.
    fn new(sketch: &'s Sketch, pieces: &BTreeSet<PieceId>) -> Checked<Self> {
        let mut terms = Self { sketch, counts: HashMap::new() };
        for &piece in pieces.iter().filter(|&&piece| sketch[piece].has_nodes) {
            let count = match &sketch[piece].shape {
                Shape::Sum(summed) => {
                    let with_nodes = |term: &Term| term.powers.only(|part| sketch[part].has_nodes);
                    let mut total = Some(BigInt::ZERO);
                    for product in summed.iter().map(with_nodes).collect::<BTreeSet<_>>() {
                        total = total.zip(terms.of_product(&product)?).map(|(total, more)| total + more);
                    }
                    total
                }
                _ => Some(BigInt::one()),
            };
            sketch.meter.hold(8.0 + count.as_ref().map_or(0.0, words))?;
            terms.counts.insert(piece, count);
        }
        Ok(terms)
    }

    /// Rule: counts multiply. The e-th power of t terms has one for each monomial of degree at most e in t − 1 variables.
    fn of_product(&self, product: &Powers) -> Checked<Option<BigInt>> {
        let mut count = BigInt::one();
        for (piece, exponent) in product.iter() {
            let Some(known) = self.counts.get(piece) else { continue };
            let Some(base) = known else { return Ok(None) };
            let Some(power) = self.monomials(&(base - 1u8), exponent)? else { return Ok(None) };
            self.sketch.meter.spend(words(&count) * words(&power))?;
            count *= power;
            if count.bits() > MOST_BITS {
                return Ok(None);
            }
        }
        Ok(Some(count))
    }

    /// C(variables + degree, degree).
    fn monomials(&self, variables: &BigInt, degree: &BigInt) -> Checked<Option<BigInt>> {
        let (total, factors) = (variables + degree, variables.min(degree).to_u64().unwrap_or(u64::MAX));
        self.sketch.meter.spend(words(&total))?;
        if factors.saturating_mul(total.bits()) > MOST_BITS {
            return Ok(None);
        }
        let mut count = BigInt::one();
        for taken in 0..factors {
            self.sketch.meter.spend(words(&count) * (words(&total) + 1.0))?;
            count = count * (&total - taken) / (taken + 1);
        }
        Ok(Some(count))
    }
}

//! Formula A with roots and eigenvalues: a cut's degree is its weight times the sheets under it.
//!
//! A node is y/D, where y is a root of a monic polynomial, and D is the denominator of its argument with the
//! denominators of earlier nodes cleared.

use super::Costs;
use super::sketch::{PieceId, Powers, Shape, Sketch, Term};
use crate::gj::graph::Function;
use crate::gj::interp::Step;
use crate::numeric::{Integer, Natural, Rational};
use malachite::base::num::arithmetic::traits::{Floor, Parity, UnsignedAbs};
use malachite::base::num::logic::traits::SignificantBits;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How a polynomial in parameters and nodes grows. Times each node's D to its power here, it is a polynomial
/// in the parameters and the y, whose weight is `excess` more than that of those powers.
#[derive(Clone, Default)]
struct Growth {
    excess: Rational,
    /// Its degree in each node whose D is not free.
    degrees: BTreeMap<PieceId, Integer>,
}

impl Growth {
    fn covering(mut self, other: Self) -> Self {
        for (node, degree) in other.degrees {
            let most = self.degrees.entry(node).or_default();
            *most = degree.max(most.clone());
        }
        Self { excess: self.excess.max(other.excess), ..self }
    }
}

struct Scales<'s> {
    sketch: &'s Sketch,
    growths: FxHashMap<PieceId, Growth>,
    /// The weight of each node's D.
    denominators: FxHashMap<PieceId, Rational>,
    guards: FxHashMap<PieceId, Natural>,
}

/// `pieces` are those under `cuts` that may depend on a parameter. `None` if one is an exponential or a logarithm.
pub fn costs(sketch: &Sketch, cuts: &[Powers], pieces: &[PieceId]) -> Step<Option<Costs>> {
    if pieces.iter().any(|&piece| matches!(sketch[piece].as_node(), Some((Function::Exp | Function::Log, _))))
    {
        return Ok(None);
    }
    let mut scales =
        Scales { sketch, growths: <_>::default(), denominators: <_>::default(), guards: <_>::default() };
    let mut stored = 0;
    for &piece in pieces {
        let growth = match &sketch[piece].shape {
            Shape::Call(function, arguments) => scales.of_node(piece, *function, arguments)?,
            Shape::Sum(terms) => scales.of_sum(terms.iter().map(|term| term.powers.clone()))?,
            Shape::Parameter(_) | Shape::Input => Growth { excess: 1.into(), ..Growth::default() },
        };
        stored += growth.degrees.len();
        sketch.hold(stored)?;
        scales.growths.insert(piece, growth);
    }
    let degrees = cuts.iter().map(|cut| scales.degree_of_cut(cut)).collect::<Step<_>>()?;
    Ok(Some(Costs { cuts: degrees, guards: scales.guards }))
}

impl Scales<'_> {
    /// No exponent is negative.
    fn of_product(&self, product: &Powers) -> Step<Growth> {
        let mut growth = Growth::default();
        for (piece, exponent) in product.iter() {
            let Some(Growth { excess, degrees }) = self.growths.get(&piece) else { continue };
            growth.excess += excess * Rational::from(exponent);
            self.sketch.compute(growth.excess.significant_bits())?;
            self.sketch.pay(degrees.len() as u64 * (4 + growth.excess.significant_bits() / 64))?;
            for (node, degree) in degrees {
                *growth.degrees.entry(*node).or_default() += degree * exponent;
            }
        }
        Ok(growth)
    }

    fn of_sum(&self, mut products: impl Iterator<Item = Powers>) -> Step<Growth> {
        products.try_fold(Growth::default(), |sum, product| Ok(sum.covering(self.of_product(&product)?)))
    }

    /// The weight of the product of the nodes' D, each to its power.
    fn clearing(&self, powers: impl Iterator<Item = (PieceId, Integer)>) -> Rational {
        powers.map(|(node, power)| &self.denominators[&node] * Rational::from(power)).sum()
    }

    fn of_node(&mut self, node: PieceId, function: Function, arguments: &[Term]) -> Step<Growth> {
        let denominator = Powers::common_denominator(arguments);
        let below = self.of_product(&denominator)?;
        let both = self
            .of_sum(arguments.iter().map(|term| term.powers.times(&denominator)))?
            .covering(below.clone());
        let clearing = self.clearing(both.degrees.into_iter());
        let (most, below) = (both.excess + &clearing, below.excess + clearing);
        let (excess, guard, guarded) = match function {
            Function::Root(index) => {
                ((&most - &below) / Rational::from(index), most + &below, &arguments[0].powers)
            }
            _ => (most - &below, &below << 1u8, &denominator),
        };
        if guarded.pieces().any(|piece| self.sketch[piece].may_change_sign()) {
            let tops = arguments.iter().flat_map(|term| term.powers.pieces());
            self.guards.insert(node, self.times_sheets(guard, tops)?);
        }
        let degrees = (below > 0u8).then(|| (node, 1.into())).into_iter().collect();
        self.denominators.insert(node, below);
        Ok(Growth { excess, degrees })
    }

    /// Even powers of the D clear the nodes' denominators and keep the sign.
    fn degree_of_cut(&self, cut: &Powers) -> Step<Natural> {
        let Growth { excess, degrees } = self.of_product(cut)?;
        let even =
            degrees.into_iter().map(|(node, degree)| (node, Integer::from(u8::from(degree.odd())) + degree));
        self.times_sheets(excess + self.clearing(even), cut.pieces())
    }

    fn times_sheets(&self, weight: Rational, tops: impl Iterator<Item = PieceId>) -> Step<Natural> {
        let mut sheets = Natural::from(1u8);
        for (_, function) in self.sketch.nodes_under(tops)? {
            sheets *= match function {
                Function::Root(index) => Natural::from(index),
                Function::Eigenvalue { size, .. } => size.into(),
                Function::Exp | Function::Log => 1u8.into(),
            };
            self.sketch.pay(1 + sheets.significant_bits() / 512)?;
        }
        Ok((weight * Rational::from(sheets)).floor().unsigned_abs())
    }
}

//! Formula A. A root or an eigenvalue is y/D, where y is a root of a monic polynomial, and D is the denominator of
//! its argument with the denominators of earlier nodes cleared.

use super::sketch::{Powers, Shape, Sketch, Term};
use super::{Costs, Counting};
use crate::bound::evidence::Function;
use crate::bound::ids::PieceId;
use crate::number::{compare, words};
use crate::{Checked, wrong};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Of a polynomial in parameters and nodes. Times each node's D to its power in `degrees`, it is a polynomial in
/// the parameters and the y. The weight of that is at most `excess` more than the weight of those powers.
#[derive(Clone, Default)]
struct Growth {
    excess: BigRational,
    /// A node whose D is free is left out.
    degrees: BTreeMap<PieceId, BigInt>,
}

struct Scales<'s> {
    sketch: &'s Sketch<'s>,
    /// A free piece has none.
    growths: HashMap<PieceId, Growth>,
    /// The weight of each node's D.
    denominators: HashMap<PieceId, BigRational>,
    guards: HashMap<PieceId, BigInt>,
}

/// `pieces` are those under `cuts` that have parameters.
pub fn costs(sketch: &Sketch, cuts: &[Powers], pieces: &BTreeSet<PieceId>) -> Checked<Costs> {
    let (growths, denominators, guards) = Default::default();
    let mut scales = Scales { sketch, growths, denominators, guards };
    for &piece in pieces {
        let growth = match &sketch[piece].shape {
            Shape::Call(function, arguments) => scales.of_node(piece, *function, arguments)?,
            Shape::Sum(terms) => scales.of_sum(terms, &Powers::default())?,
            // Rule: a parameter weighs 1.
            Shape::Parameter(_) | Shape::Input => Growth { excess: BigRational::one(), ..Growth::default() },
        };
        let held: f64 = growth.degrees.values().map(|degree| 6.0 + words(degree)).sum();
        sketch.meter.hold(16.0 + held + words(growth.excess.numer()) + words(growth.excess.denom()))?;
        scales.growths.insert(piece, growth);
    }
    let cuts = cuts.iter().map(|cut| scales.degree_of_cut(cut)).collect::<Checked<_>>()?;
    Ok(Costs { counting: Counting::Regions, cuts, guards: scales.guards })
}

impl Scales<'_> {
    /// `total` + `weight` · `times`.
    fn add_multiple(&self, total: &mut BigRational, weight: &BigRational, times: &BigInt) -> Checked<()> {
        let times = times.clone().into();
        self.sketch.pay(weight, &times)?;
        let multiple = weight * times;
        self.sketch.pay(total, &multiple)?;
        *total += multiple;
        Ok(())
    }

    /// Rule: a product adds excesses and degrees. No exponent is negative.
    fn of_product(&self, product: &Powers) -> Checked<Growth> {
        let mut growth = Growth::default();
        for (piece, exponent) in product.iter() {
            let Some(Growth { excess, degrees }) = self.growths.get(piece) else { continue };
            self.add_multiple(&mut growth.excess, excess, exponent)?;
            for (node, degree) in degrees {
                self.sketch.meter.spend(16.0 + words(degree) * words(exponent))?;
                *growth.degrees.entry(*node).or_default() += degree * exponent;
            }
        }
        Ok(growth)
    }

    /// Rule: a sum has the largest excess and the largest degrees of its terms. Each is taken times `factor` first,
    /// and `factor` itself counts as one of them.
    fn of_sum(&self, terms: &[Term], factor: &Powers) -> Checked<Growth> {
        let mut sum = self.of_product(factor)?;
        for term in terms {
            let Growth { excess, degrees } =
                self.of_product(&term.powers.times_power(factor, 1, self.sketch.meter)?)?;
            self.sketch.pay(&excess, &sum.excess)?;
            if compare(&excess, &sum.excess).is_gt() {
                sum.excess = excess;
            }
            for (node, degree) in degrees {
                let so_far = sum.degrees.entry(node).or_default();
                *so_far = degree.max(so_far.clone());
            }
        }
        Ok(sum)
    }

    fn weight(&self, excess: &BigRational, degrees: &BTreeMap<PieceId, BigInt>) -> Checked<BigRational> {
        let mut weight = excess.clone();
        for (node, degree) in degrees {
            self.add_multiple(&mut weight, &self.denominators[node], degree)?;
        }
        Ok(weight)
    }

    /// Rule: let D weigh b, and let neither it nor a numerator over it weigh more than M. A k-th root has the excess
    /// (M − b)/k, and a guard of weight M + b. An eigenvalue has the excess M − b, and the guard D². A guard is left
    /// out if no factor that it rests on may change its sign.
    fn of_node(&mut self, node: PieceId, function: Function, arguments: &[Term]) -> Checked<Growth> {
        let denominator = self.sketch.common_denominator(arguments)?;
        let both = self.of_sum(arguments, &denominator)?;
        let most = self.weight(&both.excess, &both.degrees)?;
        let below = self.weight(&self.of_product(&denominator)?.excess, &both.degrees)?;
        self.sketch.pay(&most, &below)?;
        let (excess, guard, signed) = match function {
            Function::Root(index) => {
                ((&most - &below) / BigInt::from(index), &most + &below, &arguments[0].powers)
            }
            Function::Eigenvalue(..) => (&most - &below, &below + &below, &denominator),
            Function::Exp | Function::Log => {
                return wrong("formula A does not apply: a cut holds `exp` or `log`");
            }
        };
        if signed.atoms().any(|piece| self.sketch[piece].may_change_sign()) {
            let degree = self.times_sheets(&guard, arguments.iter().flat_map(|term| term.powers.atoms()))?;
            self.guards.insert(node, degree);
        }
        let degrees = if below.is_zero() { BTreeMap::new() } else { BTreeMap::from([(node, BigInt::one())]) };
        self.denominators.insert(node, below);
        Ok(Growth { excess, degrees })
    }

    /// Rule: even powers of the D clear the nodes' denominators, and keep the cut's sign.
    fn degree_of_cut(&self, cut: &Powers) -> Checked<BigInt> {
        let Growth { excess, mut degrees } = self.of_product(cut)?;
        for degree in degrees.values_mut().filter(|degree| degree.bit(0)) {
            *degree += 1u8;
        }
        self.times_sheets(&self.weight(&excess, &degrees)?, cut.atoms())
    }

    /// Rule: a degree is the weight times the sheets of all the nodes under it, rounded down.
    fn times_sheets(&self, weight: &BigRational, tops: impl Iterator<Item = PieceId>) -> Checked<BigInt> {
        let mut product = weight.numer().clone();
        for (_, function) in self.sketch.nodes_under(tops)? {
            if let Function::Root(sheets) | Function::Eigenvalue(sheets, _) = function {
                self.sketch.meter.spend(words(&product))?;
                product *= sheets;
            }
        }
        self.sketch.meter.spend(words(&product) * words(weight.denom()))?;
        self.sketch.meter.hold(words(&product))?;
        Ok(product / weight.denom())
    }
}

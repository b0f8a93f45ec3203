//! The cuts of predicates that hold calls on parameters. docs/reference/roots-and-exponentials.md has the proofs.
//!
//! The certificate's `reading` only chooses among the rules. They are applied here, in this order:
//! 1. `sketch`: the predicates as products of pieces.
//! 2. `rewrites`: factors are replaced by others of the same sign.
//! 3. `change`: expressions in parameters alone become parameters.
//! 4. `sheets`, `zeros` or `chain`: formula A, B or C measures the cuts, or refuses them.

mod chain;
mod change;
mod degrees;
mod rewrites;
mod sheets;
mod sketch;
mod zeros;

use super::circuit::Circuit;
use super::count::Predicates;
use super::cuts::Space;
use super::evidence::{Certificate, Formula, Reading};
use super::ids::{PieceId, ProductId};
use crate::number::words;
use crate::patterns::{CHAIN_THEOREM, Cuts, PATTERN_THEOREM, SHEET_THEOREM, ZERO_THEOREM};
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_traits::Signed;
use sketch::{Powers, Shape, Sketch};
use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

const REWRITE_THEOREM: &str = "The rewrites of tests and the change of parameter, from \
    docs/reference/roots-and-exponentials.md.";

/// What counts the patterns of the cuts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    Regions,
    /// There is one parameter, and the degree of a cut stands for its zeros.
    Zeros,
    /// With the most nodes of each kind under one cut.
    Chain {
        exponentials: usize,
        roots: usize,
    },
}

/// What a formula charges for each cut, in order, and for the guard of each node that has one.
struct Costs {
    counting: Counting,
    cuts: Vec<BigInt>,
    guards: HashMap<PieceId, BigInt>,
}

/// The cuts of any of the predicates.
pub struct Tariff {
    counting: Counting,
    /// For each predicate, the degree of its cuts, and the guarded nodes under them.
    predicates: HashMap<ProductId, (BigInt, Vec<PieceId>)>,
    guards: HashMap<PieceId, BigInt>,
}

impl Counting {
    pub fn theorems(self) -> &'static [&'static str] {
        match self {
            Self::Regions => &[REWRITE_THEOREM, SHEET_THEOREM, PATTERN_THEOREM],
            Self::Zeros => &[REWRITE_THEOREM, ZERO_THEOREM],
            Self::Chain { .. } => &[REWRITE_THEOREM, CHAIN_THEOREM],
        }
    }
}

impl Display for Counting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Regions => write!(out, "formula A"),
            Self::Zeros => write!(out, "formula B"),
            Self::Chain { exponentials, roots } => {
                write!(out, "formula C with q = {exponentials} and ρ = {roots}")
            }
        }
    }
}

pub fn read(
    reading: &Reading,
    predicates: &Predicates,
    circuit: &Circuit,
    certificate: &Certificate,
) -> Checked<(Space, Tariff)> {
    let mut sketch = Sketch::new(circuit, certificate)?;
    let mut products: Vec<ProductId> = predicates.keys().copied().collect();
    products.sort_unstable();
    let cuts = cuts_of(&products, reading, circuit, &mut sketch)?;
    let pieces = sketch.under(cuts.iter().flat_map(Powers::atoms), |piece| piece.has_parameters)?;
    let (mut own, mut new) = (HashSet::new(), 0);
    for &piece in &pieces {
        match sketch[piece].shape {
            Shape::Parameter(Some(variable)) => own.extend([variable]),
            Shape::Parameter(None) => new += 1,
            _ => {}
        }
    }
    let Costs { counting, cuts: degrees, guards } = match reading.formula {
        Formula::A => sheets::costs(&sketch, &cuts, &pieces)?,
        Formula::B => {
            require!(own.len() + new <= 1, "formula B does not apply: there is more than one parameter");
            zeros::costs(&sketch, &cuts, &pieces)?
        }
        Formula::C => chain::costs(&sketch, &cuts, &pieces)?,
    };
    let mut tariff = Tariff { counting, predicates: HashMap::new(), guards };
    for ((product, cut), degree) in products.into_iter().zip(&cuts).zip(degrees) {
        let nodes = sketch.nodes_under(cut.atoms())?.into_iter().map(|(node, _)| node);
        let guarded: Vec<PieceId> = nodes.filter(|node| tariff.guards.contains_key(node)).collect();
        sketch.meter.hold(12 + guarded.len())?;
        tariff.predicates.insert(product, (degree, guarded));
    }
    Ok((Space::new(&own, &certificate.domains).counted_by(counting, new), tariff))
}

/// For each predicate, a polynomial in pieces that has its sign, but for a factor of one sign on each instance.
fn cuts_of(
    predicates: &[ProductId],
    reading: &Reading,
    circuit: &Circuit,
    sketch: &mut Sketch,
) -> Checked<Vec<Powers>> {
    let mut products = Vec::new();
    for &predicate in predicates {
        let written = sketch.powers(circuit.atoms.factors(predicate))?;
        // Rule: a factor that is free or positive is left out.
        let product =
            sketch.rewritten(written, &reading.rewrites)?.only(|piece| sketch[piece].may_change_sign());
        sketch.meter.hold(product.size())?;
        products.push(product);
    }
    if let Some(change) = reading.change {
        products = sketch.changed(products, change)?;
    }
    // Rule: an odd power has the sign of its base, and an even one that of its square. No factor below the line is 0.
    let for_sign = |(piece, exponent): &(PieceId, BigInt)| {
        (*piece, BigInt::from(if exponent.bit(0) { 1 } else { 2 * u8::from(exponent.is_positive()) }))
    };
    let cut = |product: &Powers| {
        product.only(|piece| sketch[piece].may_change_sign()).iter().map(for_sign).collect()
    };
    Ok(products.iter().map(cut).collect())
}

impl Tariff {
    /// Rule: each predicate has its cuts, and each node under any of them has its guard once. Formula B needs
    /// only the sum of the zeros. `predicates` are among those that were read.
    pub fn cuts(&self, predicates: &Predicates, meter: &Meter) -> Checked<Cuts> {
        let (mut cuts, mut guarded) = (Cuts::default(), HashSet::<PieceId>::new());
        for (predicate, questions) in predicates {
            let (degree, nodes) = &self.predicates[predicate];
            meter.spend(words(degree) + 16.0 * nodes.len() as f64)?;
            cuts.add(degree.magnitude().clone(), questions.count());
            guarded.extend(nodes);
        }
        for degree in guarded.iter().map(|node| &self.guards[node]) {
            meter.spend(words(degree))?;
            cuts.add(degree.magnitude().clone(), 1u8);
        }
        Ok(if self.counting == Counting::Zeros { Cuts::of(cuts.total_degree(), 1u8) } else { cuts })
    }
}

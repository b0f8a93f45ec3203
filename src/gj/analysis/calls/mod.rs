//! The cuts of predicates that hold roots, exponentials, logarithms or eigenvalues of parameters. Such a call is a
//! *node*. docs/reference/roots-and-exponentials.md has the rules and their proofs.
//!
//! The predicates are read with and without the `rewrites`, under each `change` of parameter, and by each
//! formula that then applies: `sheets` (A), `zeros` (B) and `chain` (C). The least bound wins.

mod chain;
mod change;
mod degrees;
mod rewrites;
mod sheets;
mod sketch;
mod zeros;

pub use change::Change;
pub use rewrites::Rewrite;

use super::cuts::{Asked, Space};
use crate::gj::bounds::Cuts;
use crate::gj::graph::{Graph, ProductId};
use crate::gj::interp::{SizedProgram, Step};
use crate::numeric::{Integer, Natural};
use malachite::base::num::arithmetic::traits::Parity;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use sketch::{PieceId, Powers, Shape, Sketch};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "name")]
pub enum Formula {
    /// The regions of polynomials, whose degrees count the sheets of roots and eigenvalues.
    A,
    /// The zeros of sums of exponentials. An instance has one cut, whose degree is the number of zeros.
    B,
    /// Khovanskii's bound, with the most nodes of each kind under one cut.
    C { exponentials: usize, roots: usize },
}

impl Formula {
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::C { .. } => "C",
        }
    }

    /// The theorem that its proof cites.
    pub fn source(self) -> &'static str {
        match self {
            Self::A => "the count of critical points by Catanese, Hosten, Khetan and Sturmfels (2006)",
            Self::B => "Rolle's theorem, as in Jameson (2006)",
            Self::C { .. } => "Khovanskii's bound, as in Gabrielov and Vorobjov (2004, Theorem 3.1)",
        }
    }
}

/// How the predicates were turned into cuts, and what counts their patterns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    #[serde(flatten)]
    pub formula: Formula,
    pub rewrites: BTreeSet<Rewrite>,
    pub change: Option<Change>,
}

/// What a formula charges for each cut, in order, and for the guard of each node that has one.
struct Costs {
    cuts: Vec<Natural>,
    guards: FxHashMap<PieceId, Natural>,
}

/// The cuts of any of a program's predicates, under one reading.
pub struct Tariff {
    formula: Formula,
    /// For each predicate, the degree of its cuts, and the guarded nodes under them.
    predicates: FxHashMap<ProductId, (Natural, Vec<PieceId>)>,
    guards: FxHashMap<PieceId, Natural>,
}

impl Tariff {
    /// Adds its steps to `work`.
    pub fn cuts(&self, asked: &Asked, work: &mut usize) -> Cuts {
        let (mut cuts, mut guarded) = (Cuts::default(), FxHashSet::<PieceId>::default());
        for (predicate, questions) in asked {
            let (degree, nodes) = &self.predicates[predicate];
            cuts.add(degree.clone(), questions.count());
            guarded.extend(nodes);
            *work += nodes.len();
        }
        guarded.iter().for_each(|node| cuts.add(self.guards[node].clone(), 1u8));
        if self.formula == Formula::B { Cuts::of(cuts.total_degree(), 1u8) } else { cuts }
    }
}

struct Reader<'r> {
    sketch: Sketch,
    asked: &'r Asked,
    program: &'r SizedProgram,
    /// With its bound on the dimension.
    best: Option<(Natural, Space, Tariff)>,
}

/// The reading that gives the least dimension over all instances together. Of equals, the first that is tried wins.
/// `None` if no formula applies.
pub fn read(asked: &Asked, graph: &Graph, program: &SizedProgram) -> Step<Option<(Space, Tariff)>> {
    let predicates: Vec<ProductId> = asked.keys().copied().collect();
    let (sketch, written) = Sketch::of(graph, &predicates, program.budget_within(program.limits))?;
    let mut reader = Reader { sketch, asked, program, best: None };
    let mut rewrites = BTreeSet::new();
    let rewritten = written.iter().map(|predicate| reader.sketch.rewritten(predicate, &mut rewrites));
    let rewritten = rewritten.collect::<Step<Vec<_>>>()?;
    if !rewrites.is_empty() {
        reader.try_each_change(&rewritten, &rewrites)?;
    }
    reader.try_each_change(&written, &BTreeSet::new())?;
    Ok(reader.best.map(|(_, space, tariff)| (space, tariff)))
}

impl Reader<'_> {
    fn try_each_change(&mut self, predicates: &[Powers], rewrites: &BTreeSet<Rewrite>) -> Step<()> {
        let signed = |predicate: &Powers| predicate.only(|piece| self.sketch[piece].may_change_sign());
        let predicates: Vec<Powers> = predicates.iter().map(signed).collect();
        for change in [None, Some(Change::Calls), Some(Change::Products)] {
            let changed = match change {
                Some(change) => self.sketch.changed(&predicates, change)?,
                None => predicates.clone(),
            };
            let cuts: Vec<Powers> = changed.iter().map(|predicate| self.sign_polynomial(predicate)).collect();
            self.try_each_formula(&cuts, |formula| Reading { formula, rewrites: rewrites.clone(), change })?;
        }
        Ok(())
    }

    /// An odd power has the sign of its base, an even one that of its square, and an even one below the line is positive.
    fn sign_polynomial(&self, predicate: &Powers) -> Powers {
        let reduced = |exponent: &Integer| if exponent.odd() { 1u8 } else { 2 * u8::from(*exponent > 0u8) };
        let signed = predicate.iter().filter(|(piece, _)| self.sketch[*piece].may_change_sign());
        signed.map(|(piece, exponent)| (piece, reduced(exponent).into())).collect()
    }

    fn try_each_formula(&mut self, cuts: &[Powers], reading: impl Fn(Formula) -> Reading) -> Step<()> {
        let sketch = &self.sketch;
        let pieces = sketch.under(cuts.iter().flat_map(Powers::pieces), |piece| piece.reads.parameters)?;
        let parameters: Vec<Option<usize>> = (pieces.iter())
            .filter_map(|&piece| {
                if let Shape::Parameter(variable) = sketch[piece].shape { Some(variable) } else { None }
            })
            .collect();
        let mut priced: Vec<_> =
            sheets::costs(sketch, cuts, &pieces)?.map(|costs| (Formula::A, costs)).into_iter().collect();
        if pieces.iter().any(|&piece| sketch[piece].has_nodes) {
            if parameters.len() == 1 {
                priced.extend(zeros::costs(sketch, cuts, &pieces)?.map(|costs| (Formula::B, costs)));
            }
            priced.extend(chain::costs(sketch, cuts, &pieces)?);
        }
        let own: FxHashSet<usize> = parameters.iter().flatten().copied().collect();
        for (formula, costs) in priced {
            let space =
                Space { reading: Some(reading(formula)), ..Space::new(parameters.len(), &own, self.program) };
            let tariff = self.tariff(formula, cuts, costs)?;
            let dimension = space.bound(tariff.cuts(self.asked, &mut 0)).patterns.pdim_upper();
            if self.best.as_ref().is_none_or(|best| dimension < best.0) {
                self.best = Some((dimension, space, tariff));
            }
        }
        Ok(())
    }

    fn tariff(
        &self,
        formula: Formula,
        cuts: &[Powers],
        Costs { cuts: degrees, guards }: Costs,
    ) -> Step<Tariff> {
        let (mut predicates, mut stored) = (FxHashMap::default(), 0);
        for ((&predicate, cut), degree) in self.asked.keys().zip(cuts).zip(degrees) {
            let nodes = if guards.is_empty() { Vec::new() } else { self.sketch.nodes_under(cut.pieces())? };
            let guarded: Vec<PieceId> =
                nodes.into_iter().map(|node| node.0).filter(|node| guards.contains_key(node)).collect();
            stored += guarded.len() / 4;
            self.sketch.hold(stored)?;
            predicates.insert(predicate, (degree, guarded));
        }
        Ok(Tariff { formula, predicates, guards })
    }
}

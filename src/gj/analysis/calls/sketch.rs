//! The predicates of a program as expressions that can be rewritten and measured, apart from its graph.

use crate::gj::graph::{AtomId, Function, Graph, NodeId, ProductId, Reads};
use crate::gj::interp::{Budget, Step};
use crate::numeric::{Integer, Rational};
use malachite::base::num::arithmetic::traits::Parity;
use malachite::base::num::logic::traits::SignificantBits;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

/// A term that takes more steps than this to spread is left as it is. The checker has the same limit.
const MOST_STEPS_TO_SPREAD: usize = 1 << 16;

/// A piece comes after those that it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceId(usize);

/// Pieces in ascending order, each with a non-zero exponent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Powers(Vec<(PieceId, Integer)>);

#[derive(Clone, Debug)]
pub struct Term {
    pub coefficient: Rational,
    pub powers: Powers,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// With the program's variable, unless it is a new parameter.
    Parameter(Option<usize>),
    /// A number that the instance fixes.
    Input,
    Call(Function, Vec<Term>),
    /// No exponent in it is negative.
    Sum(Vec<Term>),
}

/// What is plain from the way in which something is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Unknown,
    NotNegative,
    Positive,
}

pub struct Piece {
    pub shape: Shape,
    pub reads: Reads,
    /// Whether it is, or holds, a call on a value that may depend on a parameter.
    pub has_nodes: bool,
    sign: Sign,
}

pub struct Sketch {
    pieces: Vec<Piece>,
    stored_powers: usize,
    budget: RefCell<Budget>,
}

impl FromIterator<(PieceId, Integer)> for Powers {
    fn from_iter<I: IntoIterator<Item = (PieceId, Integer)>>(powers: I) -> Self {
        let mut exponents: BTreeMap<PieceId, Integer> = BTreeMap::new();
        for (piece, exponent) in powers {
            *exponents.entry(piece).or_default() += exponent;
        }
        Self(exponents.into_iter().filter(|(_, exponent)| *exponent != 0u8).collect())
    }
}

impl Powers {
    pub fn of(piece: PieceId) -> Self {
        Self(vec![(piece, 1.into())])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (PieceId, &Integer)> + Clone {
        self.0.iter().map(|(piece, exponent)| (*piece, exponent))
    }

    pub fn pieces(&self) -> impl Iterator<Item = PieceId> + Clone {
        self.0.iter().map(|power| power.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn exponent(&self, piece: PieceId) -> Integer {
        self.0.binary_search_by_key(&piece, |power| power.0).map_or(0.into(), |at| self.0[at].1.clone())
    }

    /// The piece that it is, if it is one piece to the power 1.
    pub fn as_piece(&self) -> Option<PieceId> {
        match &self.0[..] {
            [(piece, exponent)] if *exponent == 1u8 => Some(*piece),
            _ => None,
        }
    }

    pub fn only(&self, is_kept: impl Fn(PieceId) -> bool) -> Self {
        Self(self.0.iter().filter(|power| is_kept(power.0)).cloned().collect())
    }

    pub fn raised(&self, power: &Integer) -> impl Iterator<Item = (PieceId, Integer)> {
        self.iter().map(move |(piece, exponent)| (piece, exponent * power))
    }

    pub fn times(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub fn over(&self, other: &Self) -> Self {
        self.0.iter().cloned().chain(other.raised(&Integer::from(-1))).collect()
    }

    pub fn above(&self) -> Self {
        Self(self.0.iter().filter(|power| power.1 > 0u8).cloned().collect())
    }

    pub fn below(&self) -> Self {
        self.above().over(self)
    }

    /// The least product that leaves none of `terms` a negative exponent.
    pub fn common_denominator(terms: &[Term]) -> Self {
        let mut exponents: BTreeMap<PieceId, Integer> = BTreeMap::new();
        for (piece, exponent) in terms.iter().flat_map(|term| term.powers.below().0) {
            let most = exponents.entry(piece).or_default();
            *most = exponent.max(most.clone());
        }
        Self(exponents.into_iter().collect())
    }

    /// About the steps that it takes to go through it.
    pub fn size(&self) -> u64 {
        4 + self.0.iter().map(|power| 2 + power.1.significant_bits() / 64).sum::<u64>()
    }
}

impl From<Powers> for Term {
    fn from(powers: Powers) -> Self {
        Self { coefficient: 1.into(), powers }
    }
}

impl Term {
    pub fn with(&self, powers: Powers) -> Self {
        Self { coefficient: self.coefficient.clone(), powers }
    }
}

impl Piece {
    /// What it is made of.
    pub fn terms(&self) -> &[Term] {
        match &self.shape {
            Shape::Call(_, terms) | Shape::Sum(terms) => terms,
            Shape::Parameter(_) | Shape::Input => &[],
        }
    }

    /// Its function and arguments, if it is a call on a value that may depend on a parameter.
    pub fn as_node(&self) -> Option<(Function, &[Term])> {
        match &self.shape {
            Shape::Call(function, arguments) if self.has_nodes => Some((*function, arguments)),
            _ => None,
        }
    }

    pub fn is_positive(&self) -> bool {
        self.sign == Sign::Positive
    }

    /// Whether its sign may differ between two runs on one instance.
    pub fn may_change_sign(&self) -> bool {
        self.reads.parameters && !self.is_positive()
    }
}

impl Index<PieceId> for Sketch {
    type Output = Piece;

    fn index(&self, piece: PieceId) -> &Piece {
        &self.pieces[piece.0]
    }
}

impl Sketch {
    /// With each of `predicates` as a product of pieces.
    pub fn of(graph: &Graph, predicates: &[ProductId], budget: Budget) -> Step<(Self, Vec<Powers>)> {
        let mut sketch = Self { pieces: Vec::new(), stored_powers: 0, budget: RefCell::new(budget) };
        let mut pieces: FxHashMap<AtomId, PieceId> = FxHashMap::default();
        let powers_of = |product: ProductId, pieces: &FxHashMap<AtomId, PieceId>| -> Powers {
            graph.factors(product).iter().map(|(atom, exponent)| (pieces[atom], exponent.integer())).collect()
        };
        for atom in atoms_under(graph, predicates) {
            let term = |coefficient, product| Term { coefficient, powers: powers_of(product, &pieces) };
            let argument = |&node: &NodeId| term(graph.coefficient(node).clone(), graph.product_of(node));
            let shape = if let Some((_, call)) = graph.call_of(atom.index()) {
                Shape::Call(call.function, call.arguments.iter().map(argument).collect())
            } else if let Some(variable) = graph.as_variable(atom) {
                if graph.is_parameter()[variable] { Shape::Parameter(Some(variable)) } else { Shape::Input }
            } else if let Some(sum) = graph.sum(atom) {
                Shape::Sum(sum.terms.iter().map(|(times, product)| term(times.into(), *product)).collect())
            } else {
                let power = |&(variable, exponent): &(u32, u32)| {
                    (pieces[&AtomId::of_variable(variable)], Integer::from(exponent))
                };
                let terms = graph.polynomial(atom).into_iter().flat_map(|polynomial| polynomial.terms());
                let terms = terms.map(|(monomial, coefficient)| Term {
                    coefficient: coefficient.into(),
                    powers: monomial.iter().map(power).collect(),
                });
                Shape::Sum(terms.collect())
            };
            pieces.insert(atom, sketch.add(shape)?);
        }
        Ok((sketch, predicates.iter().map(|&predicate| powers_of(predicate, &pieces)).collect()))
    }

    pub fn pay(&self, steps: u64) -> Step<()> {
        self.budget.borrow_mut().spend(steps)
    }

    /// Pays for an operation on numbers of this many bits.
    pub fn compute(&self, bits: u64) -> Step<()> {
        self.budget.borrow_mut().compute(bits)
    }

    /// Refuses a table beside the sketch that has grown to this many entries.
    pub fn hold(&self, entries: usize) -> Step<()> {
        self.budget.borrow().hold((self.stored_powers + entries) / 4)
    }

    pub fn add(&mut self, shape: Shape) -> Step<PieceId> {
        let reads =
            Reads { parameters: matches!(shape, Shape::Parameter(_)), inputs: matches!(shape, Shape::Input) };
        let mut piece = Piece { sign: self.sign_of(&shape), shape, reads, has_nodes: false };
        let (mut reads, mut has_nodes) = (reads, false);
        for term in piece.terms() {
            self.pay(term.powers.size())?;
            self.stored_powers += 2 + term.powers.0.len();
            reads |= self.reads(&term.powers);
            has_nodes |= term.powers.pieces().any(|part| self[part].has_nodes);
        }
        piece.reads = reads;
        piece.has_nodes = has_nodes || (reads.parameters && matches!(piece.shape, Shape::Call(..)));
        self.hold(0)?;
        self.pieces.push(piece);
        Ok(PieceId(self.pieces.len() - 1))
    }

    pub fn reads(&self, powers: &Powers) -> Reads {
        powers.pieces().fold(Reads::default(), |all, piece| all | self[piece].reads)
    }

    fn sign_of(&self, shape: &Shape) -> Sign {
        match shape {
            Shape::Call(Function::Exp, _) => Sign::Positive,
            Shape::Call(Function::Root(_), radicand) => {
                self.sign_of_term(&radicand[0]).max(Sign::NotNegative)
            }
            Shape::Sum(terms) => {
                let signs = terms.iter().map(|term| self.sign_of_term(term));
                signs.clone().max().filter(|_| signs.min() > Some(Sign::Unknown)).unwrap_or(Sign::Unknown)
            }
            _ => Sign::Unknown,
        }
    }

    fn sign_of_term(&self, term: &Term) -> Sign {
        let of_power = |(piece, exponent): (PieceId, &Integer)| {
            self[piece].sign.max(if exponent.even() { Sign::NotNegative } else { Sign::Unknown })
        };
        let of_coefficient = if term.coefficient > 0u8 { Sign::Positive } else { Sign::Unknown };
        term.powers.iter().map(of_power).fold(of_coefficient, Sign::min)
    }

    /// The sum of `terms`: one new piece over their common denominator.
    pub fn sum(&mut self, mut terms: Vec<Term>) -> Step<Term> {
        terms.retain(|term| term.coefficient != 0u8);
        if terms.len() < 2 {
            return Ok(terms.pop().unwrap_or(Term { coefficient: 0.into(), powers: Powers::default() }));
        }
        let below = Powers::common_denominator(&terms);
        self.hold(terms.len().saturating_mul(below.0.len()))?;
        let cleared = terms.iter().map(|term| term.with(term.powers.times(&below))).collect();
        Ok(Powers::of(self.add(Shape::Sum(cleared))?).over(&below).into())
    }

    /// Terms whose sum is `term`. One is multiplied out while just one of its pieces `matters`, and that is a sum
    /// to the power 1.
    pub fn spread(&self, term: &Term, matters: impl Fn(&Piece) -> bool) -> Step<Vec<Term>> {
        let (mut pending, mut spread) = (vec![term.clone()], Vec::new());
        for _ in 0..MOST_STEPS_TO_SPREAD {
            let Some(next) = pending.pop() else { return Ok(spread) };
            self.pay(next.powers.size() + next.coefficient.significant_bits() / 8)?;
            let only = next.powers.only(|piece| matters(&self[piece]));
            let Some(Shape::Sum(inner)) = only.as_piece().map(|piece| &self[piece].shape) else {
                spread.push(next);
                continue;
            };
            let rest = next.powers.over(&only);
            self.hold((pending.len() + spread.len() + inner.len()).saturating_mul(rest.0.len()))?;
            pending.extend(inner.iter().map(|part| Term {
                coefficient: &part.coefficient * &next.coefficient,
                powers: part.powers.times(&rest),
            }));
        }
        Ok(vec![term.clone()])
    }

    /// The pieces that `matter` among `tops`, and those that matter in them, and so on, in ascending order.
    pub fn under(
        &self,
        tops: impl IntoIterator<Item = PieceId>,
        matters: impl Fn(&Piece) -> bool,
    ) -> Step<Vec<PieceId>> {
        let (mut pending, mut seen): (Vec<PieceId>, _) = (tops.into_iter().collect(), FxHashSet::default());
        while let Some(piece) = pending.pop() {
            self.pay(1)?;
            if matters(&self[piece]) && seen.insert(piece) {
                pending.extend(self[piece].terms().iter().flat_map(|term| term.powers.pieces()));
            }
        }
        let mut found: Vec<PieceId> = seen.into_iter().collect();
        found.sort_unstable();
        Ok(found)
    }

    /// The calls on parameters among `tops`, in their arguments, and so on.
    pub fn nodes_under(&self, tops: impl IntoIterator<Item = PieceId>) -> Step<Vec<(PieceId, Function)>> {
        let pieces = self.under(tops, |piece| piece.has_nodes)?.into_iter();
        Ok(pieces.filter_map(|piece| Some((piece, self[piece].as_node()?.0))).collect())
    }
}

/// In ascending order, so each comes after its parts.
fn atoms_under(graph: &Graph, products: &[ProductId]) -> BTreeSet<AtomId> {
    let atoms_of = |product: ProductId| graph.factors(product).iter().map(|factor| factor.0);
    let (mut pending, mut seen): (Vec<AtomId>, _) =
        (products.iter().copied().flat_map(atoms_of).collect(), BTreeSet::new());
    while let Some(atom) = pending.pop() {
        if !seen.insert(atom) {
            continue;
        }
        graph.for_each_part(atom, |part| pending.push(part));
        if let Some((_, call)) = graph.call_of(atom.index()) {
            pending.extend(call.arguments.iter().flat_map(|&argument| atoms_of(graph.product_of(argument))));
        }
    }
    seen
}

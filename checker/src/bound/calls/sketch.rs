//! The circuit's atoms as *pieces*, which can be rewritten and measured. A piece comes after its parts.

use crate::bound::atoms::Body;
use crate::bound::circuit::Circuit;
use crate::bound::evidence::{Certificate, Function};
use crate::bound::ids::{AtomId, Id, List, PieceId, at};
use crate::bound::polynomial::Factors;
use crate::number::words;
use crate::{Checked, Meter, wrong};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Index;

/// A term that takes more steps than this to spread is left as it is.
const MOST_STEPS_TO_SPREAD: usize = 1 << 16;

pub type Powers = Factors<PieceId>;

#[derive(Clone)]
pub struct Term {
    pub coefficient: BigRational,
    pub powers: Powers,
}

#[derive(Clone)]
pub enum Shape {
    /// With its variable, unless it is a new parameter.
    Parameter(Option<AtomId>),
    /// A number that the instance fixes.
    Input,
    Call(Function, Vec<Term>),
    /// No exponent in it is negative.
    Sum(Vec<Term>),
}

/// What holds wherever something is defined. Each says more than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Any,
    NotNegative,
    Positive,
}

pub struct Piece {
    pub shape: Shape,
    pub has_parameters: bool,
    pub has_inputs: bool,
    /// A *node* is a call that has parameters. This says whether the piece is one, or holds one.
    pub has_nodes: bool,
    sign: Sign,
}

pub struct Sketch<'m> {
    pub meter: &'m Meter,
    pieces: List<PieceId, Piece>,
    of_atom: HashMap<AtomId, PieceId>,
}

impl From<Powers> for Term {
    fn from(powers: Powers) -> Self {
        Self { coefficient: BigRational::one(), powers }
    }
}

impl Shape {
    pub fn terms(&self) -> &[Term] {
        match self {
            Shape::Call(_, terms) | Shape::Sum(terms) => terms,
            Shape::Parameter(_) | Shape::Input => &[],
        }
    }
}

impl Piece {
    /// Its function, if it is a node.
    pub fn as_node(&self) -> Option<Function> {
        match self.shape {
            Shape::Call(function, _) if self.has_parameters => Some(function),
            _ => None,
        }
    }

    pub fn is_positive(&self) -> bool {
        self.sign == Sign::Positive
    }

    /// Whether its sign may differ between two runs on one instance.
    pub fn may_change_sign(&self) -> bool {
        self.has_parameters && !self.is_positive()
    }
}

impl Index<PieceId> for Sketch<'_> {
    type Output = Piece;

    fn index(&self, piece: PieceId) -> &Piece {
        &self.pieces[piece]
    }
}

impl<'m> Sketch<'m> {
    /// Each atom becomes a piece at the first entry that has it.
    pub fn new(circuit: &'m Circuit, certificate: &Certificate) -> Checked<Self> {
        let mut sketch = Self { meter: &circuit.meter, pieces: List::default(), of_atom: HashMap::new() };
        for (place, kind) in
            certificate.variables.chars().enumerate().filter(|(_, kind)| "pi".contains(*kind))
        {
            let variable = AtomId::at(place);
            sketch.add_atom(
                variable,
                if kind == 'p' { Shape::Parameter(Some(variable)) } else { Shape::Input },
            )?;
        }
        for (entry, (id, form)) in certificate.circuit.iter().zip(circuit.forms.iter()) {
            if let (Some(variable), Some(call)) = (entry.variable, &entry.call) {
                let forms = call.arguments.iter().map(|&argument| &circuit.forms[argument]);
                let arguments =
                    forms.map(|form| sketch.term(&form.coefficient, circuit.atoms.factors(form.product)));
                let arguments = arguments.collect::<Checked<_>>()?;
                sketch.add_atom(variable, Shape::Call(call.function, arguments))?;
            }
            for atom in circuit.atoms.factors(form.product).atoms() {
                if !sketch.of_atom.contains_key(&atom) {
                    let terms = at("circuit", id, sketch.terms_of(atom, circuit))?;
                    sketch.add_atom(atom, Shape::Sum(terms))?;
                }
            }
        }
        Ok(sketch)
    }

    fn terms_of(&self, atom: AtomId, circuit: &Circuit) -> Checked<Vec<Term>> {
        match circuit.atoms.body(atom) {
            Body::Written(polynomial) => (polynomial.terms().iter())
                .map(|(monomial, coefficient)| self.term(&coefficient.clone().into(), monomial))
                .collect(),
            Body::Sum([u, v], ratio) => Ok(vec![
                self.term(&BigRational::one(), circuit.atoms.factors(*u))?,
                self.term(ratio, circuit.atoms.factors(*v))?,
            ]),
            Body::Variable => wrong(format!("variable {atom} is used before its call")),
        }
    }

    fn add_atom(&mut self, atom: AtomId, shape: Shape) -> Checked<()> {
        let piece = self.add(shape)?;
        self.of_atom.insert(atom, piece);
        Ok(())
    }

    fn term(&self, coefficient: &BigRational, factors: &Factors) -> Checked<Term> {
        Ok(Term { coefficient: coefficient.clone(), powers: self.powers(factors)? })
    }

    pub fn powers(&self, factors: &Factors) -> Checked<Powers> {
        self.meter.pass(factors.size())?;
        let power = |(atom, exponent): &(AtomId, BigInt)| match self.of_atom.get(atom) {
            Some(&piece) => Ok((piece, exponent.clone())),
            None => wrong(format!("atom {atom} is used before it is made")),
        };
        factors.iter().map(power).collect()
    }

    /// Rule: a piece has the parameters, the inputs and the nodes of its parts.
    pub fn add(&mut self, shape: Shape) -> Checked<PieceId> {
        let size = |term: &Term| 12.0 + term.powers.size() + length(&term.coefficient);
        self.meter.hold(16.0 + shape.terms().iter().map(size).sum::<f64>())?;
        let some_part = |has: fn(&Piece) -> bool| {
            shape.terms().iter().flat_map(|term| term.powers.atoms()).any(|part| has(&self[part]))
        };
        let has_parameters = matches!(shape, Shape::Parameter(_)) || some_part(|part| part.has_parameters);
        let has_inputs = matches!(shape, Shape::Input) || some_part(|part| part.has_inputs);
        let has_nodes =
            (has_parameters && matches!(shape, Shape::Call(..))) || some_part(|part| part.has_nodes);
        let sign = self.sign_of(&shape);
        Ok(self.pieces.push(Piece { shape, has_parameters, has_inputs, has_nodes, sign }))
    }

    /// Rule: an exponential is positive. A root is not negative, and is positive if its radicand is. A sum of
    /// terms that are not negative is not negative, and is positive if one of them is.
    fn sign_of(&self, shape: &Shape) -> Sign {
        let signs: BTreeSet<Sign> = shape.terms().iter().map(|term| self.sign_of_term(term)).collect();
        let best = signs.last().copied().unwrap_or(Sign::Any);
        match shape {
            Shape::Call(Function::Exp, _) => Sign::Positive,
            Shape::Call(Function::Root(_), _) => best.max(Sign::NotNegative),
            Shape::Sum(_) if !signs.contains(&Sign::Any) => best,
            _ => Sign::Any,
        }
    }

    /// Rule: an even power is not negative, and a product says only what all its factors say.
    fn sign_of_term(&self, term: &Term) -> Sign {
        let mut sign = if term.coefficient.is_positive() { Sign::Positive } else { Sign::Any };
        for (piece, exponent) in term.powers.iter() {
            let of_base = self[*piece].sign;
            sign = sign.min(if exponent.bit(0) { of_base } else { of_base.max(Sign::NotNegative) });
        }
        sign
    }

    pub fn is_free(&self, powers: &Powers) -> bool {
        powers.atoms().all(|piece| !self[piece].has_parameters)
    }

    /// Pays for arithmetic on two fractions. Reducing the result takes quadratic time.
    pub fn pay(&self, x: &BigRational, y: &BigRational) -> Checked<()> {
        self.meter.spend(8.0 * (length(x) + length(y)).powi(2))
    }

    /// Each piece to the highest power that any of `terms` has below the line.
    pub fn common_denominator(&self, terms: &[Term]) -> Checked<Powers> {
        let mut highest: BTreeMap<PieceId, BigInt> = BTreeMap::new();
        for term in terms {
            self.meter.pass(term.powers.size())?;
            for (piece, exponent) in term.powers.denominator().iter() {
                let so_far = highest.entry(*piece).or_default();
                *so_far = exponent.max(so_far).clone();
            }
        }
        Ok(highest.into_iter().collect())
    }

    /// Rule: several terms sum to one new piece, over their common denominator.
    pub fn sum(&mut self, mut terms: Vec<Term>) -> Checked<Term> {
        terms.retain(|term| !term.coefficient.is_zero());
        if terms.len() < 2 {
            return Ok(terms
                .pop()
                .unwrap_or(Term { coefficient: BigRational::zero(), powers: Powers::default() }));
        }
        let below = self.common_denominator(&terms)?;
        self.meter.pass(terms.len() as f64 * below.size())?;
        for term in &mut terms {
            term.powers = term.powers.times_power(&below, 1, self.meter)?;
        }
        Ok(Powers::atom(self.add(Shape::Sum(terms))?).times_power(&below, -1, self.meter)?.into())
    }

    /// Terms whose sum is `term`. One is multiplied out while just one of its pieces `matters`, and that is a sum
    /// to the power 1.
    pub fn spread(&self, term: Term, matters: fn(&Piece) -> bool) -> Checked<Vec<Term>> {
        self.meter.passing(|| {
            let (mut pending, mut spread) = (vec![term.clone()], Vec::new());
            for _ in 0..MOST_STEPS_TO_SPREAD {
                let Some(next) = pending.pop() else { return Ok(spread) };
                let mattering = next.powers.only(|piece| matters(&self[piece]));
                let Some(Shape::Sum(parts)) = mattering.as_atom().map(|piece| &self[piece].shape) else {
                    spread.push(next);
                    continue;
                };
                let rest = next.powers.only(|piece| !matters(&self[piece]));
                for part in parts {
                    self.pay(&next.coefficient, &part.coefficient)?;
                    let (coefficient, powers) = (
                        &next.coefficient * &part.coefficient,
                        rest.times_power(&part.powers, 1, self.meter)?,
                    );
                    self.meter.hold(12.0 + length(&coefficient) + powers.size())?;
                    pending.push(Term { coefficient, powers });
                }
            }
            Ok(vec![term])
        })
    }

    /// The pieces that matter among `tops`, those that matter among their parts, and so on.
    pub fn under(
        &self,
        tops: impl Iterator<Item = PieceId>,
        matters: fn(&Piece) -> bool,
    ) -> Checked<BTreeSet<PieceId>> {
        let (mut pending, mut found): (Vec<PieceId>, _) = (tops.collect(), BTreeSet::new());
        while let Some(piece) = pending.pop() {
            self.meter.spend(8)?;
            if matters(&self[piece]) && found.insert(piece) {
                pending.extend(self[piece].shape.terms().iter().flat_map(|term| term.powers.atoms()));
            }
        }
        Ok(found)
    }

    /// The nodes among `tops`, in their parts, and so on.
    pub fn nodes_under(&self, tops: impl Iterator<Item = PieceId>) -> Checked<Vec<(PieceId, Function)>> {
        let pieces = self.under(tops, |piece| piece.has_nodes)?.into_iter();
        Ok(pieces.filter_map(|piece| Some((piece, self[piece].as_node()?))).collect())
    }
}

fn length(fraction: &BigRational) -> f64 {
    words(fraction.numer()) + words(fraction.denom())
}

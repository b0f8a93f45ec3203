//! The degree of a test: of the numerator and of the denominator of the difference of its sides.

mod cancellation;
mod denominator;
mod loops;

use super::graph::{Id, Op};
use super::induction::{Context, Known};
use super::measures::{Measure, Measures};
use super::size::Size;
use super::sorts::spread;
use crate::language::Builtin;
use crate::language::syntax::Operator;
use denominator::{Atom, Denominator, Polynomial};
use num_traits::Signed;
use serde::Deserialize;
use std::collections::HashSet;

/// Which rules bound a test's degree.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// Denominators, where a `choose` has a common multiple of its sides'.
    BothSides,
    /// Denominators, where a `choose` has an atom for the side that it took.
    OneSide,
    /// [`Measure::Degree`].
    EachEntry,
}

type InForce<'c> = &'c dyn Known<Id, Denominator>;

pub struct Degrees<'g> {
    measures: &'g Measures<'g>,
    both_sides: Denominators<'g>,
    one_side: Denominators<'g>,
    /// Every node that may be no polynomial in the parameters.
    quotients: HashSet<Id>,
}

impl<'g> Degrees<'g> {
    pub fn new(measures: &'g Measures<'g>) -> Self {
        let is_learned = |id: &Id| measures.sorts.is_learned(*id);
        let divides_by_a_parameter = |op: &Op| match op {
            Op::Binary(Operator::Divide, _, divisor) => is_learned(divisor),
            Op::Binary(Operator::Power, base, exponent) | Op::Powers { base, exponents: exponent, .. } => {
                is_learned(base) && !measures.of(*exponent, Measure::Below).is_zero()
            }
            Op::Builtin(Builtin::Inverse, matrix) => is_learned(&matrix[0]),
            _ => false,
        };
        let [both_sides, one_side] = [false, true].map(|names_the_side| Denominators {
            measures,
            names_the_side,
            outright: Context::outright(),
        });
        Self {
            measures,
            both_sides,
            one_side,
            quotients: spread(measures.graph, Op::inflows, divides_by_a_parameter),
        }
    }

    /// Of one value, or of the difference of two.
    pub fn of(&self, sides: &[Id], variant: Variant) -> Size {
        let denominators = match variant {
            Variant::BothSides => &self.both_sides,
            Variant::OneSide => &self.one_side,
            Variant::EachEntry => {
                return self
                    .measures
                    .allowance
                    .sum(sides.iter().map(|&side| self.measures.of(side, Measure::Degree)));
            }
        };
        denominators.common_multiple(&denominators.of_each(sides, &denominators.outright)).weight()
    }

    pub fn are_polynomials(&self, sides: &[Id]) -> bool {
        !sides.iter().any(|side| self.quotients.contains(side))
    }
}

struct Denominators<'g> {
    measures: &'g Measures<'g>,
    names_the_side: bool,
    outright: Context<'static, Id, Denominator>,
}

impl Denominators<'_> {
    fn of_each(&self, ids: &[Id], context: InForce) -> Vec<Denominator> {
        ids.iter().map(|&id| self.of(id, context)).collect()
    }

    fn common_multiple(&self, all: &[Denominator]) -> Denominator {
        all.iter().fold(Denominator::default(), |multiple, next| {
            let is_paid = self.measures.allowance.pay_for_pairs(multiple.symbols(), next.symbols());
            if is_paid { multiple.common_multiple(next) } else { Denominator::unbounded() }
        })
    }

    /// Rule: what no parameter flows into has the empty denominator.
    fn of(&self, id: Id, context: InForce) -> Denominator {
        let (allowance, context) = (self.measures.allowance, context.proper_to(&id));
        if !self.measures.sorts.is_learned(id) {
            return Denominator::default();
        }
        if context.get(&id).is_none() {
            allowance.apply(|| {
                let (ids, denominators) = match self.measures.graph[id].op {
                    Op::Carried { of: repeat, .. } => self.by_induction(id, repeat, context),
                    _ => (vec![id], vec![self.by_rule(id, context)]),
                };
                allowance.keep(denominators.iter().map(Denominator::symbols).sum());
                context.record(&ids, denominators);
            });
        }
        let found = context.get(&id).filter(|found| allowance.pay_for_symbols(found.symbols()));
        found.unwrap_or_else(Denominator::unbounded)
    }

    /// An atom that is made from the node `id`, and so belongs to its loops.
    fn atom(&self, polynomial: fn(Id) -> Polynomial, id: Id, weight: Size) -> Denominator {
        Atom { polynomial: polynomial(id), weight, home: self.measures.graph[id].home }.into()
    }

    fn by_rule(&self, id: Id, context: InForce) -> Denominator {
        let (op, measures) = (&self.measures.graph[id].op, self.measures);
        match (op, &self.of_each(&op.inflows(), context)[..]) {
            // Rule: a parameter times 1 has degree 1. An exponential or a logarithm is one more variable.
            (Op::Parameter { .. } | Op::Builtin(Builtin::Exp | Builtin::Log, _), _) => {
                Atom { polynomial: Polynomial::One, weight: Size::one(), home: None }.into()
            }
            (
                Op::Binary(Operator::Multiply | Operator::MatrixProduct, ..) | Op::Builtin(Builtin::Dot, _),
                [a, b],
            ) => a.times(b),
            (Op::Builtin(Builtin::Sumsq, _), [a]) => a.times(a),
            // Rule: each term of a determinant is a product of one entry from each row.
            (Op::Builtin(Builtin::Det, matrix), [a]) => a.power(&measures.of(matrix[0], Measure::Rows)),
            // Rule: for M = N / D, the inverse is D adj(N) / det(N).
            (Op::Builtin(Builtin::Inverse, matrix), [a]) => self.atom(
                Polynomial::Determinant,
                matrix[0],
                a.weight() * measures.of(matrix[0], Measure::Rows),
            ),
            // Rule: (A / a) / (B / b) = A b / (a B), and b cancels what it shares with a.
            (Op::Binary(Operator::Divide, _, divisor), [a, b]) => {
                a.beyond(b).times(&self.atom(Polynomial::Numerator, *divisor, b.weight()))
            }
            // Rule: (A / a)^e has the denominator a^e, or A^-e if e is negative.
            (Op::Binary(Operator::Power, base, exponent), [a, _]) => self.common_multiple(&[
                a.power(&measures.of(*exponent, Measure::Above)),
                self.atom(Polynomial::Numerator, *base, a.weight())
                    .power(&measures.of(*exponent, Measure::Below)),
            ]),
            // Rule: the same holds for each factor of an entry, with the numerators of all entries as one atom.
            (Op::Powers { base, exponents, .. }, [a]) => {
                let numerators = self.atom(Polynomial::Numerator, *base, a.weight() * measures.cells(*base));
                let of_a_factor = self.common_multiple(&[
                    a.power(&measures.of(*exponents, Measure::Above)),
                    numerators.power(&measures.of(*exponents, Measure::Below)),
                ]);
                of_a_factor.power(&measures.terms(id))
            }
            // Rule: if x has the denominator E^k, then y = E times its k-th root has the weight of E, and y^k is a
            // polynomial. In the same way an eigenvalue, or a root of any order, has the denominator of its argument.
            (Op::Builtin(Builtin::Root, x), [a]) => {
                let order = measures.graph.number(x[1]).filter(|k| k.is_integer() && k.is_positive());
                order.map_or_else(|| a.clone(), |k| a.root(k.numer().magnitude()))
            }
            (Op::Builtin(Builtin::Eigenvalue, _), [a]) => a.clone(),
            // Rule: only one side is taken, so what it has beyond a common divisor is one polynomial.
            (Op::Choose { .. }, [a, b])
                if self.names_the_side && !a.beyond(b).is_empty() && !b.beyond(a).is_empty() =>
            {
                let common = a.common_divisor(b);
                let weight = a.beyond(&common).weight().join(b.beyond(&common).weight());
                common.times(&self.atom(Polynomial::TakenSide, id, weight))
            }
            // Rule: copies and sums, which are all that is left, have a common multiple.
            (_, parts) => self.common_multiple(parts),
        }
    }
}

//! Two recurrences whose values are quotients of determinants, and so have far lower degrees than an induction on
//! the pass would show. Each is recognised by its graph. docs/internals/all-sizes.md has the proofs.

mod conjugate;
mod elimination;

use super::denominator::{Atom, Denominator, Polynomial};
use super::{Denominators, InForce};
use crate::language::syntax::Operator;
use crate::theorem::graph::{Graph, Id, LoopId, Op};
use crate::theorem::size::Size;

/// On all of its T passes, its values have one denominator of weight `factor` (T + 1)^`exponent` w, where w is the
/// sum of the weights for its `data`.
struct Recurrence {
    /// The carried value that names the denominator.
    name: Id,
    repeat: LoopId,
    data: Vec<Id>,
    factor: u8,
    exponent: u8,
}

impl Denominators<'_> {
    /// The denominator of all the members of a group, if they are values of such a recurrence.
    pub(super) fn by_cancellation(&self, members: &[Id], context: InForce) -> Option<Denominator> {
        let measures = self.measures;
        let Recurrence { name, repeat, data, factor, exponent } = match *members {
            [matrix] => elimination::recognise(matrix, measures),
            _ => conjugate::recognise(members, measures),
        }?;
        let data = measures.allowance.sum(self.of_each(&data, context).iter().map(Denominator::weight));
        let growth = (measures.passes(repeat) + Size::one()).bracketed().power(&Size::number(exponent));
        let weight = measures.allowance.product([Size::number(factor), growth, data]);
        Some(
            Atom { polynomial: Polynomial::Accumulated(name), weight, home: measures.graph[repeat].parent }
                .into(),
        )
    }
}

impl Graph {
    /// Its loop, its first value and its next.
    fn as_carried(&self, id: Id) -> Option<(LoopId, Id, Id)> {
        if let Op::Carried { of, first, next } = self[id].op { Some((of, first, next)) } else { None }
    }

    fn sides(&self, id: Id, operator: Operator) -> Option<(Id, Id)> {
        match self[id].op {
            Op::Binary(own, a, b) if own == operator => Some((a, b)),
            _ => None,
        }
    }

    /// The sides of a sum or a product, in both orders.
    fn commuted(&self, id: Id, operator: Operator) -> impl Iterator<Item = (Id, Id)> + use<> {
        self.sides(id, operator).into_iter().flat_map(|(a, b)| [(a, b), (b, a)])
    }
}

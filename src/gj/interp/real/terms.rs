//! The record of how a run computed its irrational numbers, from which one may be proved to be 0.

use super::Real;
use super::cancellation::Expansions;
use super::separation::Height;
use crate::gj::interp::{Budget, Elementary, Operation, Step};
use crate::numeric::Rational;
use crate::numeric::interval::Interval;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// Later numbers go unrecorded, which bounds the memory.
const MOST_TERMS: usize = 1 << 20;

/// A term's operands are earlier terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(usize);

/// Every term was computed: no divisor is 0, and every radicand and argument of `log` is positive.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Number(Rc<Rational>),
    Operation(Operation, [TermId; 2]),
    Function(Elementary, TermId),
    /// The entries of a symmetric matrix, by rows.
    Eigenvalue {
        entries: Vec<TermId>,
        index: usize,
    },
}

impl Term {
    pub fn operation(operation: Operation, left: TermId, right: TermId) -> Self {
        let commutes = matches!(operation, Operation::Add | Operation::Multiply);
        Self::Operation(operation, if commutes && right < left { [right, left] } else { [left, right] })
    }

    pub fn operands(&self) -> &[TermId] {
        match self {
            Self::Number(_) => &[],
            Self::Operation(_, operands) => operands,
            Self::Function(_, argument) => std::slice::from_ref(argument),
            Self::Eigenvalue { entries, .. } => entries,
        }
    }
}

/// Equal terms have one place.
#[derive(Default)]
pub struct Table {
    terms: IndexSet<Term, FxBuildHasher>,
    /// For each term, if it is algebraic and of a modest degree.
    heights: Vec<Option<Height>>,
}

impl Table {
    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id.0]
    }

    pub fn height(&self, id: TermId) -> Option<&Height> {
        self.heights[id.0].as_ref()
    }

    /// The value of a term that is a short integer, as an exponent is.
    pub fn whole(&self, id: TermId) -> Option<i64> {
        if let Term::Number(number) = self.term(id) { i64::try_from(&**number).ok() } else { None }
    }

    fn insert(&mut self, term: Term) -> Option<TermId> {
        if self.terms.len() >= MOST_TERMS {
            return self.terms.get_index_of(&term).map(TermId);
        }
        let (place, is_new) = self.terms.insert_full(term);
        if is_new {
            self.heights.push(Height::of(TermId(place), self));
        }
        Some(TermId(place))
    }
}

#[derive(Default)]
pub struct Terms {
    table: Table,
    expansions: Expansions,
}

impl Terms {
    pub fn record<'r>(
        &mut self,
        operands: impl IntoIterator<Item = &'r Real>,
        term: impl FnOnce(Vec<TermId>) -> Term,
    ) -> Option<TermId> {
        let ids = operands.into_iter().map(|operand| match operand {
            Real::Rational(number) => self.table.insert(Term::Number(Rc::clone(number))),
            Real::Enclosed(number) => number.term,
        });
        let term = term(ids.collect::<Option<_>>()?);
        self.table.insert(term)
    }

    /// True only if the term, whose value is in `interval`, is exactly 0.
    pub fn is_zero(&mut self, id: TermId, interval: &Interval, budget: &mut Budget) -> Step<bool> {
        if matches!(self.table.term(id), Term::Operation(Operation::Subtract, [left, right]) if left == right)
        {
            return Ok(true);
        }
        let least = self.table.height(id).and_then(Height::least_magnitude);
        Ok(least.is_some_and(|least| interval.magnitude() <= least)
            || self.expansions.cancels(id, &self.table, budget)?)
    }
}

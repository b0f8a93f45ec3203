//! Arithmetic on real numbers: rational while they can be, and otherwise enclosed in intervals.
//!
//! A sign is read from an interval that excludes 0, or from a proof that the number is 0. A small number is
//! never taken for 0: the run stops as undecided, and may be repeated with more digits.

mod cancellation;
mod functions;
mod polynomial;
mod refining;
mod separation;
mod terms;
#[cfg(test)]
mod tests;

use super::arithmetic::{Arithmetic, Decide, Elementary, Operation, Site};
use super::budget::Budget;
use super::concrete::{Exact, Tagged};
use super::fault::{Cause, Fault, Step};
use crate::gj::lang::Comparison;
use crate::numeric::interval::{Interval, LARGEST_MAGNITUDE, operation_steps, product_steps};
use crate::numeric::logarithm::Enclosure;
use crate::numeric::{Matrix, Rational};
use malachite::base::num::logic::traits::SignificantBits;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;
use terms::{Term, TermId, Terms};

/// The bits that a first run keeps.
pub const FIRST_PRECISION: u64 = 128;

#[derive(Clone, Debug)]
pub enum Real {
    Rational(Rc<Rational>),
    Enclosed(Rc<Enclosed>),
}

#[derive(Debug)]
pub struct Enclosed {
    interval: Interval,
    /// How it was computed, if that is recorded.
    term: Option<TermId>,
}

impl From<Rational> for Real {
    fn from(number: Rational) -> Self {
        Self::Rational(Rc::new(number))
    }
}

impl Real {
    /// As the value of a parameter or an input.
    pub fn unknown(self) -> Tagged<Self> {
        Tagged { number: self, known: false }
    }

    pub fn as_rational(&self) -> Option<&Rational> {
        if let Self::Rational(number) = self { Some(number) } else { None }
    }

    /// An interval's ends become multiples of 2^-`bits`, and there is no result if they pass 2^`bits`.
    pub fn enclosure(&self, bits: u64) -> Option<Enclosure> {
        match self {
            Self::Rational(number) => Some(Enclosure::point((**number).clone())),
            Self::Enclosed(number) => number.interval.enclosure_within(bits),
        }
    }

    fn is(&self, whole: u8) -> bool {
        self.as_rational().is_some_and(|number| *number == whole)
    }

    fn sign(&self) -> Step<Ordering> {
        match self {
            Self::Rational(number) => (**number).partial_cmp(&0u8),
            Self::Enclosed(number) => number.interval.sign(),
        }
        .ok_or_else(|| Fault::new(Cause::Undecided))
    }
}

/// Follows a run from outside.
pub trait Watch {
    /// Whether the evaluator may work out indices without asking it.
    const ALLOWS_SHORTCUT: bool = false;

    /// Asked before each operation. A fault ends the run.
    fn step(&mut self, _budget: &Budget) -> Step<()> {
        Ok(())
    }

    /// Told of each test that was decided.
    fn test(&mut self, _sides: [&Tagged<Real>; 2], _comparison: Comparison, _order: Ordering, _site: Site) {}
}

impl Watch for () {
    const ALLOWS_SHORTCUT: bool = true;
}

pub struct Reals<W = ()> {
    pub watch: W,
    budget: Budget,
    precision: u64,
    /// A real power is kept rational only if it has at most about this many bits.
    longest_power: u64,
    /// Without them, only a number and its copies are known to cancel.
    terms: Option<Terms>,
}

impl<W> Reals<W> {
    /// For a search, which discards what it cannot decide at once. It knows no more ties than the checker.
    pub fn new(budget: Budget, watch: W) -> Self {
        Self { watch, budget, precision: FIRST_PRECISION, longest_power: 4096, terms: None }
    }

    /// How the two compare.
    pub fn order(&mut self, left: &Real, right: &Real) -> Step<Ordering> {
        let (Real::Rational(left), Real::Rational(right)) = (left, right) else {
            return self.operate(Operation::Subtract, left, right)?.sign();
        };
        self.budget.compute(left.significant_bits().max(right.significant_bits()))?;
        Ok(left.cmp(right))
    }

    fn operate(&mut self, operation: Operation, left: &Real, right: &Real) -> Step<Real> {
        if let (Real::Rational(left), Real::Rational(right)) = (left, right) {
            return self.budget.operate(operation, left, right).map(Real::from);
        }
        self.budget.spend(operation_steps(self.precision))?;
        if let Some(result) = by_identity(operation, left, right)? {
            return Ok(result);
        }
        let (a, b, bits) = (self.interval(left)?, self.interval(right)?, self.precision);
        let interval = match operation {
            Operation::Add => a.plus(&b, bits),
            Operation::Subtract => a.minus(&b, bits),
            Operation::Multiply => a.times(&b, bits),
            Operation::Divide => a.over(&b, bits).ok_or_else(|| Fault::new(Cause::Undecided))?,
            Operation::Power => self.whole_power(&a, right)?,
        };
        self.enclosed(interval, [left, right], |ids| Term::operation(operation, ids[0], ids[1]))
    }

    fn whole_power(&mut self, base: &Interval, exponent: &Real) -> Step<Interval> {
        let times = exponent.as_rational().and_then(|whole| u64::try_from(whole.numerator_ref()).ok());
        let times = times.ok_or_else(|| Fault::new(Cause::OutOfRange))?;
        self.budget.spend(times.significant_bits() * operation_steps(self.precision))?;
        let power = base.power(times, self.precision).ok_or_else(|| out_of_range(base))?;
        if exponent.sign()?.is_gt() {
            return Ok(power);
        }
        Interval::whole(1).over(&power, self.precision).ok_or_else(|| Fault::new(Cause::Undecided))
    }

    fn interval<'r>(&mut self, number: &'r Real) -> Step<Cow<'r, Interval>> {
        Ok(match number {
            Real::Enclosed(number) => Cow::Borrowed(&number.interval),
            Real::Rational(number) => {
                self.budget.spend(product_steps(number.significant_bits(), self.precision))?;
                Cow::Owned(Interval::around(number, self.precision))
            }
        })
    }

    /// The result of a step on these operands. It is the rational 0 wherever that can be proved.
    fn enclosed<'r>(
        &mut self,
        interval: Interval,
        operands: impl IntoIterator<Item = &'r Real>,
        term: impl FnOnce(Vec<TermId>) -> Term,
    ) -> Step<Real> {
        if interval.magnitude().abs() > LARGEST_MAGNITUDE {
            return Err(out_of_range(&interval));
        }
        let term = self.terms.as_mut().and_then(|terms| terms.record(operands, term));
        if let (None, Some(terms), Some(term)) = (interval.sign(), &mut self.terms, term)
            && terms.is_zero(term, &interval, &mut self.budget)?
        {
            return Ok(Rational::default().into());
        }
        Ok(Real::Enclosed(Rc::new(Enclosed { interval, term })))
    }

    /// The same number, as a rational if it can be proved to be a short one.
    fn simplified(&mut self, number: &Real) -> Step<Real> {
        if let (Real::Enclosed(enclosed), Some(_)) = (number, &self.terms) {
            self.budget.spend(20 * operation_steps(FIRST_PRECISION))?;
            if let Some(candidate) = enclosed.interval.short_rational().map(Real::from)
                && self.operate(Operation::Subtract, number, &candidate)?.is(0)
            {
                return Ok(candidate);
            }
        }
        Ok(number.clone())
    }
}

/// The result where it needs no arithmetic. A copy stays the same object, and so is known to be equal.
fn by_identity(operation: Operation, left: &Real, right: &Real) -> Step<Option<Real>> {
    use Operation::{Add, Divide, Multiply, Power, Subtract};
    let are_copies = matches!((left, right), (Real::Enclosed(a), Real::Enclosed(b)) if Rc::ptr_eq(a, b));
    Ok(Some(match operation {
        Divide if right.sign()?.is_eq() => return Err(Fault::new(Cause::DivisionByZero)),
        Add | Subtract if right.is(0) => left.clone(),
        Multiply | Divide | Power if left.is(0) || right.is(1) => left.clone(),
        Add if left.is(0) => right.clone(),
        Multiply if left.is(1) || right.is(0) => right.clone(),
        Subtract if are_copies => Rational::from(0).into(),
        Power if right.is(0) => Rational::from(1).into(),
        _ => return Ok(None),
    }))
}

/// An interval that holds 0 may be out of range only for want of digits.
fn out_of_range(interval: &Interval) -> Box<Fault> {
    Fault::new(if interval.sign().is_some() { Cause::OutOfRange } else { Cause::Undecided })
}

impl<W: Watch> Arithmetic for Reals<W> {
    type Scalar = Tagged<Real>;

    const ENTRY_BYTES: usize = Exact::ENTRY_BYTES + size_of::<usize>();

    const HAS_SHORTCUT: bool = W::ALLOWS_SHORTCUT;

    #[inline]
    fn from_short(number: i64) -> Option<Self::Scalar> {
        Some(Tagged { number: Rational::from(number).into(), known: true })
    }

    #[inline]
    fn as_short(scalar: &Self::Scalar) -> Option<i64> {
        i64::try_from(scalar.number.as_rational().filter(|_| scalar.known)?).ok()
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn constant(&mut self, value: &Rational) -> Step<Self::Scalar> {
        self.watch.step(&self.budget)?;
        self.budget.compute(value.significant_bits())?;
        Ok(Tagged { number: value.clone().into(), known: true })
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: &Self::Scalar,
        right: &Self::Scalar,
    ) -> Step<Self::Scalar> {
        self.watch.step(&self.budget)?;
        let number = self.operate(operation, &left.number, &right.number)?;
        Ok(Tagged { number, known: left.known && right.known })
    }

    fn elementary(&mut self, function: Elementary, argument: &Self::Scalar) -> Step<Self::Scalar> {
        self.watch.step(&self.budget)?;
        self.function(function, &argument.number).map(Real::unknown)
    }

    fn real_power(&mut self, base: &Self::Scalar, exponent: &Self::Scalar) -> Step<Self::Scalar> {
        self.watch.step(&self.budget)?;
        self.power(&base.number, &exponent.number).map(Real::unknown)
    }

    fn eigenvalue(&mut self, symmetric: &Matrix<Self::Scalar>, index: usize) -> Step<Self::Scalar> {
        self.watch.step(&self.budget)?;
        self.eigenvalue_of(&symmetric.map(|entry| entry.number.clone()), index).map(Real::unknown)
    }

    fn known(&mut self, scalar: &Self::Scalar) -> Step<Option<Rational>> {
        Ok(scalar.number.as_rational().filter(|_| scalar.known).cloned())
    }

    /// A pivot that may be 0 is the last choice, and dividing by it leaves the run undecided.
    fn pivot_quality(&self, scalar: &Self::Scalar) -> Option<f64> {
        Some(match &scalar.number {
            Real::Rational(number) if **number == 0 => 0.0,
            Real::Rational(number) => 1.0 / number.significant_bits() as f64,
            Real::Enclosed(number) if number.interval.sign().is_none() => f64::MIN_POSITIVE,
            Real::Enclosed(number) => 1e-30 * (1 + number.interval.accuracy()) as f64,
        })
    }
}

impl<W: Watch> Decide for Reals<W> {
    fn holds(
        &mut self,
        left: &Self::Scalar,
        comparison: Comparison,
        right: &Self::Scalar,
        site: Site,
    ) -> Step<bool> {
        let order = self.order(&left.number, &right.number)?;
        self.watch.test([left, right], comparison, order, site);
        Ok(comparison.holds(order))
    }
}

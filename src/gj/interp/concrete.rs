//! Arithmetic on exact rationals and on floats.

use super::arithmetic::{Arithmetic, Decide, Elementary, Operation, Site};
use super::budget::Budget;
use super::fault::{Cause, Domain, Fault, Step};
use crate::gj::lang::Comparison;
use crate::numeric::{Rational, to_float};
use crate::refusal::{message, setting};
use malachite::base::num::logic::traits::SignificantBits;
use std::rc::Rc;

/// A number, and whether it is known without the parameters and inputs, as an index must be.
#[derive(Clone, Debug)]
pub struct Tagged<T> {
    pub number: T,
    pub known: bool,
}

pub struct Exact(pub Budget);

pub struct Float(pub Budget);

impl Arithmetic for Exact {
    type Scalar = Tagged<Rc<Rational>>;

    /// The number lies on the heap, with two counts and the allocator's word.
    const ENTRY_BYTES: usize = size_of::<Self::Scalar>() + size_of::<Rational>() + 3 * size_of::<usize>();

    fn budget(&mut self) -> &mut Budget {
        &mut self.0
    }

    fn constant(&mut self, value: &Rational) -> Step<Self::Scalar> {
        self.0.compute(value.significant_bits())?;
        Ok(Tagged { number: Rc::new(value.clone()), known: true })
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: &Self::Scalar,
        right: &Self::Scalar,
    ) -> Step<Self::Scalar> {
        let number = Rc::new(self.0.operate(operation, &left.number, &right.number)?);
        Ok(Tagged { number, known: left.known && right.known })
    }

    fn known(&mut self, scalar: &Self::Scalar) -> Step<Option<Rational>> {
        Ok(scalar.known.then(|| (*scalar.number).clone()))
    }

    fn pivot_quality(&self, scalar: &Self::Scalar) -> Option<f64> {
        Some(if *scalar.number == 0 { 0.0 } else { 1.0 / scalar.number.significant_bits() as f64 })
    }
}

impl Decide for Exact {
    fn holds(
        &mut self,
        left: &Self::Scalar,
        comparison: Comparison,
        right: &Self::Scalar,
        _: Site,
    ) -> Step<bool> {
        self.0.compute(left.number.significant_bits().max(right.number.significant_bits()))?;
        Ok(comparison.holds(left.number.cmp(&right.number)))
    }
}

fn overflow() -> Box<Fault> {
    Fault::beyond(message![
        "a number is past the limit of floating point; ",
        setting("mode").to("exact"),
        " has room for it"
    ])
}

/// The result may be infinite.
pub fn float_function(function: Elementary, x: f64) -> Step<f64> {
    match function {
        Elementary::Root(_) if x < 0.0 => Err(Fault::new(Cause::OutsideDomain(Domain::Root))),
        Elementary::Log if x <= 0.0 => Err(Fault::new(Cause::OutsideDomain(Domain::Log))),
        Elementary::Root(2) => Ok(x.sqrt()),
        Elementary::Root(3) => Ok(x.cbrt()),
        Elementary::Root(index) => Ok(x.powf(f64::from(index).recip())),
        Elementary::Exp => Ok(x.exp()),
        Elementary::Log => Ok(x.ln()),
    }
}

/// A real power. The result may be infinite.
pub fn float_power(base: f64, exponent: f64) -> Step<f64> {
    if base > 0.0 { Ok(base.powf(exponent)) } else { Err(Fault::new(Cause::OutsideDomain(Domain::Power))) }
}

impl Float {
    pub fn finite(number: f64, known: bool) -> Step<Tagged<f64>> {
        if number.is_finite() { Ok(Tagged { number, known }) } else { Err(overflow()) }
    }

    /// The nearest float, refused where that would be the largest one in place of a larger number.
    pub fn nearest(value: &Rational, known: bool) -> Step<Tagged<f64>> {
        let number = to_float(value);
        if number.abs() == f64::MAX { Err(overflow()) } else { Self::finite(number, known) }
    }
}

impl Arithmetic for Float {
    type Scalar = Tagged<f64>;

    fn budget(&mut self) -> &mut Budget {
        &mut self.0
    }

    fn constant(&mut self, value: &Rational) -> Step<Self::Scalar> {
        Self::nearest(value, true)
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: &Self::Scalar,
        right: &Self::Scalar,
    ) -> Step<Self::Scalar> {
        self.0.spend(1)?;
        let (a, b) = (left.number, right.number);
        let number = match operation {
            Operation::Add => a + b,
            Operation::Subtract => a - b,
            Operation::Multiply => a * b,
            Operation::Divide if b == 0.0 => return Err(Fault::new(Cause::DivisionByZero)),
            Operation::Divide => a / b,
            Operation::Power if a == 0.0 && b < 0.0 => return Err(Fault::new(Cause::DivisionByZero)),
            Operation::Power => a.powf(b),
        };
        Self::finite(number, left.known && right.known)
    }

    fn known(&mut self, scalar: &Self::Scalar) -> Step<Option<Rational>> {
        Ok(Rational::try_from(scalar.number).ok().filter(|_| scalar.known))
    }

    fn pivot_quality(&self, scalar: &Self::Scalar) -> Option<f64> {
        Some(scalar.number.abs())
    }
}

impl Decide for Float {
    fn holds(
        &mut self,
        left: &Self::Scalar,
        comparison: Comparison,
        right: &Self::Scalar,
        _: Site,
    ) -> Step<bool> {
        Ok(left.number.partial_cmp(&right.number).is_some_and(|order| comparison.holds(order)))
    }
}

//! Roots, exponentials, logarithms, powers and eigenvalues of real numbers.

use super::terms::Term;
use super::{Real, Reals, out_of_range};
use crate::gj::interp::{Cause, Domain, Elementary, Fault, Operation, Step};
use crate::numeric::interval::{
    Eigenvalue, Interval, eigenvalue_of_intervals, eigenvalue_of_rationals, exact_root, function_steps,
};
use crate::numeric::{Matrix, Rational, operation_bits};
use malachite::base::num::logic::traits::SignificantBits;
use std::borrow::Cow;
use std::cmp::Ordering;

/// An exponent p/q that is no longer than this is taken as the p-th power of a q-th root.
const SHORT_EXPONENT_BITS: u64 = 24;

impl<W> Reals<W> {
    pub(super) fn function(&mut self, function: Elementary, argument: &Real) -> Step<Real> {
        let argument = self.simplified(argument)?;
        let outside = |domain| Err(Fault::new(Cause::OutsideDomain(domain)));
        match function {
            Elementary::Root(_) if argument.sign()? == Ordering::Less => return outside(Domain::Root),
            Elementary::Log if argument.sign()? != Ordering::Greater => return outside(Domain::Log),
            _ => {}
        }
        if let Some(result) = self.rational_result(function, &argument)? {
            return Ok(result.into());
        }
        self.budget.spend(function_steps(self.precision))?;
        let (interval, bits) = (self.interval(&argument)?, self.precision);
        let result = match function {
            Elementary::Root(index) => interval.root(index.into(), bits),
            Elementary::Exp => interval.exp(bits),
            Elementary::Log => interval.log(bits),
        };
        let result = result.ok_or_else(|| out_of_range(&interval))?;
        self.enclosed(result, [&argument], |ids| Term::Function(function, ids[0]))
    }

    fn rational_result(&mut self, function: Elementary, argument: &Real) -> Step<Option<Rational>> {
        let Some(argument) = argument.as_rational() else { return Ok(None) };
        self.budget.compute(argument.significant_bits())?;
        Ok(match function {
            Elementary::Root(index) => exact_root(argument, index.into()),
            Elementary::Exp => (*argument == 0).then(|| 1.into()),
            Elementary::Log => (*argument == 1).then(|| 0.into()),
        })
    }

    pub(super) fn power(&mut self, base: &Real, exponent: &Real) -> Step<Real> {
        if base.sign()? != Ordering::Greater {
            return Err(Fault::new(Cause::OutsideDomain(Domain::Power)));
        }
        let exponent = self.simplified(exponent)?;
        if let Some(ratio) =
            exponent.as_rational().filter(|ratio| ratio.significant_bits() <= SHORT_EXPONENT_BITS)
            && let Ok(index) = u32::try_from(ratio.denominator_ref())
        {
            let times = ratio * Rational::from(index);
            let root = if index == 1 { base.clone() } else { self.function(Elementary::Root(index), base)? };
            let bits = root.as_rational().map_or(0, |root| operation_bits(Operation::Power, root, &times));
            if times == 1 || bits <= self.longest_power {
                return self.operate(Operation::Power, &root, &times.into());
            }
        }
        let logarithm = self.function(Elementary::Log, base)?;
        let product = self.operate(Operation::Multiply, &exponent, &logarithm)?;
        self.function(Elementary::Exp, &product)
    }

    pub(super) fn eigenvalue_of(&mut self, symmetric: &Matrix<Real>, index: usize) -> Step<Real> {
        let (size, bits) = (symmetric.rows(), self.precision);
        let entries =
            symmetric.entries().iter().map(|entry| self.simplified(entry)).collect::<Step<Vec<_>>>()?;
        let rationals: Option<Vec<Rational>> =
            entries.iter().map(|entry| entry.as_rational().cloned()).collect();
        let interval = if let Some(rationals) = rationals {
            let pay = &mut |steps| self.budget.spend(steps);
            match eigenvalue_of_rationals(&Matrix::new(size, size, rationals), index, bits, pay)? {
                Eigenvalue::Rational(eigenvalue) => return Ok(eigenvalue.into()),
                Eigenvalue::Within(interval) => interval,
            }
        } else {
            let intervals = entries.iter().map(|entry| self.interval(entry).map(Cow::into_owned));
            let intervals = Matrix::new(size, size, intervals.collect::<Step<Vec<Interval>>>()?);
            eigenvalue_of_intervals(&intervals, index, bits, &mut |steps| self.budget.spend(steps))?
        };
        self.enclosed(interval, &entries, |entries| Term::Eigenvalue { entries, index })
    }
}

//! Roots, exponentials, logarithms, powers and eigenvalues.
//!
//! A known argument with a rational result is dealt with here, so that every arithmetic knows the same values.

use super::arithmetic::{Arithmetic, Elementary, Operation};
use super::evaluate::Evaluator;
use super::fault::{Cause, Domain, Fault, Step};
use super::value::Value;
use crate::numeric::{Matrix, Rational};
use malachite::base::num::arithmetic::traits::CheckedRoot;
use malachite::base::num::logic::traits::SignificantBits;

fn outside<T>(domain: Domain) -> Step<T> {
    Err(Fault::new(Cause::OutsideDomain(domain)))
}

impl<A: Arithmetic> Evaluator<A> {
    pub(super) fn elementary(
        &mut self,
        function: Elementary,
        value: &Value<A::Scalar>,
    ) -> Step<Value<A::Scalar>> {
        value.shape()?;
        value.try_map(|entry| match self.known_result(function, entry)? {
            Some(result) => self.arithmetic.constant(&result),
            None => self.arithmetic.elementary(function, entry),
        })
    }

    pub(super) fn root(&mut self, value: &Value<A::Scalar>, index: &A::Scalar) -> Step<Value<A::Scalar>> {
        match u32::try_from(&self.integer(index, "the k of `root(x, k)`")?) {
            Ok(1) => value.shape().map(|_| value.clone()),
            Ok(index @ 2..) => self.elementary(Elementary::Root(index), value),
            _ => Err(Fault::invalid(format!("the k of `root(x, k)` must be from 1 to {}", u32::MAX))),
        }
    }

    pub(super) fn power(&mut self, base: &A::Scalar, exponent: &A::Scalar) -> Step<A::Scalar> {
        let known = self.arithmetic.known(exponent)?;
        if let Some(whole) = known.as_ref().filter(|exponent| *exponent.denominator_ref() == 1u8) {
            let whole = self.arithmetic.constant(whole)?;
            return self.arithmetic.apply(Operation::Power, base, &whole);
        }
        match (self.arithmetic.known(base)?, known) {
            (Some(base), _) if base <= 0u8 => return outside(Domain::Power),
            (Some(base), Some(exponent)) => {
                if let Ok(index) = u32::try_from(exponent.denominator_ref())
                    && let Some(root) = self.rational_root(&base, index)?
                {
                    let (root, numerator) =
                        (self.whole(root)?, self.whole(exponent * Rational::from(index))?);
                    return self.arithmetic.apply(Operation::Power, &root, &numerator);
                }
            }
            _ => {}
        }
        self.arithmetic.real_power(base, exponent)
    }

    /// Only the upper triangle is read.
    pub(super) fn eigenvalue(&mut self, matrix: &Matrix<A::Scalar>, index: &A::Scalar) -> Step<A::Scalar> {
        let size = matrix.rows();
        let index = self.position(index, size, size)?;
        if size == 1 {
            return Ok(matrix[(0, 0)].clone());
        }
        self.arithmetic.budget().allocate(size, size)?;
        let symmetric = Matrix::from_fn(size, size, |i, j| matrix[(i.min(j), i.max(j))].clone());
        self.arithmetic.eigenvalue(&symmetric, index)
    }

    fn known_result(&mut self, function: Elementary, argument: &A::Scalar) -> Step<Option<Rational>> {
        let Some(argument) = self.arithmetic.known(argument)? else { return Ok(None) };
        match function {
            Elementary::Root(_) if argument < 0u8 => outside(Domain::Root),
            Elementary::Root(index) => self.rational_root(&argument, index),
            Elementary::Exp => Ok((argument == 0u8).then(|| Rational::from(1))),
            Elementary::Log if argument <= 0u8 => outside(Domain::Log),
            Elementary::Log => Ok((argument == 1u8).then(|| Rational::from(0))),
        }
    }

    fn rational_root(&mut self, radicand: &Rational, index: u32) -> Step<Option<Rational>> {
        self.arithmetic.budget().compute(radicand.significant_bits())?;
        Ok(radicand.checked_root(u64::from(index)))
    }
}

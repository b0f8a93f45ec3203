//! The built-ins that make no test.

use super::arithmetic::{Arithmetic, Elementary};
use super::evaluate::Evaluator;
use super::fault::{Fault, Step};
use super::value::Value;
use crate::gj::lang::Builtin;
use crate::numeric::{Integer, Matrix, Natural, binomial_sum};
use malachite::base::num::arithmetic::traits::BinomialCoefficient;
use malachite::base::num::logic::traits::SignificantBits;

impl<A: Arithmetic> Evaluator<A> {
    /// The number of arguments was checked when the program was compiled.
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Value<A::Scalar>],
    ) -> Step<Value<A::Scalar>> {
        let (first, last) = (&arguments[0], &arguments[arguments.len() - 1]);
        let scalar = match builtin {
            Builtin::Zeros | Builtin::Ones => {
                let (rows, cols) =
                    (self.size(first)?, if arguments.len() == 2 { self.size(last)? } else { 1 });
                self.arithmetic.budget().allocate(rows, cols)?;
                let entry = self.whole(u8::from(builtin == Builtin::Ones))?;
                return Ok(Matrix::new(rows, cols, vec![entry; rows * cols]).into());
            }
            Builtin::Identity => {
                return self.size(first).and_then(|size| self.identity(size)).map(Value::from);
            }
            Builtin::Transpose => {
                self.arithmetic.budget().spend(first.entries().len() as u64)?;
                return Ok(first.matrix()?.transpose().into());
            }
            Builtin::Stack => return self.stack(arguments),
            Builtin::Inverse => return Ok(self.inverse(square(first)?)?.into()),
            Builtin::Sqrt => return self.elementary(Elementary::Root(2), first),
            Builtin::Root => return self.root(first, last.scalar()?),
            Builtin::Exp => return self.elementary(Elementary::Exp, first),
            Builtin::Log => return self.elementary(Elementary::Log, first),
            Builtin::Eigenvalue => self.eigenvalue(square(first)?, last.scalar()?)?,
            Builtin::Rows => self.whole(first.matrix()?.rows())?,
            Builtin::Cols => self.whole(first.matrix()?.cols())?,
            Builtin::Trace => self.trace(square(first)?)?,
            Builtin::Det => self.determinant(square(first)?)?,
            Builtin::Sum => first.shape().and_then(|_| self.total(first.entries().iter().cloned()))?,
            Builtin::Sumsq | Builtin::Dot => {
                if !line_up(first.shape()?, last.shape()?) {
                    let reason =
                        format!("`dot` needs equal sizes, not {} and {}", first.describe(), last.describe());
                    return Err(Fault::invalid(reason));
                }
                self.inner_product(first.entries().iter().zip(last.entries()))?
            }
            Builtin::Binom => {
                let [n, k] = self.integers([first.scalar()?, last.scalar()?], "an argument of `binom`")?;
                let count = self.binomial(&n, &k)?;
                self.whole(count)?
            }
            Builtin::BinomSum => {
                let [n, k] =
                    self.integers([first.scalar()?, last.scalar()?], "an argument of `binom_sum`")?;
                let count = self.subsets_up_to(&n, &k)?;
                self.whole(count)?
            }
            Builtin::Xor => {
                let [a, b] = self.integers([first.scalar()?, last.scalar()?], "an argument of `xor`")?;
                self.whole(a ^ b)?
            }
            Builtin::Log2 => match self.integer(first.scalar()?, "the argument of `log2`")? {
                positive if positive > 0 => self.whole(positive.significant_bits() - 1)?,
                _ => return Err(Fault::invalid("the argument of `log2` must be positive")),
            },
        };
        Ok(Value::Scalar(scalar))
    }

    pub(super) fn identity(&mut self, size: usize) -> Step<Matrix<A::Scalar>> {
        self.arithmetic.budget().allocate(size, size)?;
        let digits = [self.whole(0)?, self.whole(1)?];
        Ok(Matrix::from_fn(size, size, |i, j| digits[usize::from(i == j)].clone()))
    }

    pub(super) fn trace(&mut self, matrix: &Matrix<A::Scalar>) -> Step<A::Scalar> {
        self.total((0..matrix.rows()).map(|i| matrix[(i, i)].clone()))
    }

    /// A part with no rows fits any width.
    fn stack(&mut self, parts: &[Value<A::Scalar>]) -> Step<Value<A::Scalar>> {
        let (mut rows, mut cols) = (0usize, parts[0].shape()?.1);
        for part in parts {
            match part.shape()? {
                (0, _) => {}
                (more, width) if rows == 0 || width == cols => {
                    (rows, cols) = (rows.saturating_add(more), width)
                }
                _ => {
                    return Err(
                        part.mismatch(&format!("a matrix with as many columns as the one above, {cols}"))
                    );
                }
            }
        }
        self.arithmetic.budget().allocate(rows, cols)?;
        Ok(Matrix::new(rows, cols, parts.iter().flat_map(Value::entries).cloned().collect()).into())
    }

    pub(super) fn binomial(&mut self, n: &Integer, k: &Integer) -> Step<Natural> {
        if *n < 0 {
            return Err(Fault::invalid("cannot choose from a negative number of things"));
        }
        let Ok(fewer) = Natural::try_from(k.clone().min(n - k)) else { return Ok(Natural::from(0u8)) };
        let factors = u64::try_from(&fewer).unwrap_or(u64::MAX);
        self.arithmetic.budget().compute(factors.saturating_mul(n.significant_bits()))?;
        Ok(Natural::binomial_coefficient(n.unsigned_abs_ref(), &fewer))
    }

    /// The number of subsets of at most `k` things out of `n`.
    fn subsets_up_to(&mut self, n: &Integer, k: &Integer) -> Step<Natural> {
        if *n < 0 {
            return Err(Fault::invalid("cannot choose from a negative number of things"));
        }
        let saturated = |count: &Integer| u64::try_from(count).unwrap_or(u64::MAX);
        if *k < 0 {
            return Ok(Natural::from(0u8));
        }
        // The larger subsets are the complements of those of at most this size.
        let rest = n - k - Integer::from(1);
        if rest < *k {
            self.arithmetic.budget().compute(saturated(n))?;
            return Ok((Natural::from(1u8) << saturated(n)) - self.subsets_up_to(n, &rest)?);
        }
        self.arithmetic.budget().compute(saturated(k).saturating_mul(n.significant_bits()))?;
        Ok(binomial_sum(n.unsigned_abs_ref(), saturated(k)))
    }
}

/// Whether entries pair up in order: equal shapes, or a row and a column of one length.
pub(super) fn line_up(a: (usize, usize), b: (usize, usize)) -> bool {
    a == b || (a == (b.1, b.0) && (a.0 == 1 || a.1 == 1))
}

fn square<S: Clone>(value: &Value<S>) -> Step<&Matrix<S>> {
    value
        .matrix()
        .ok()
        .filter(|matrix| matrix.rows() == matrix.cols())
        .ok_or_else(|| value.mismatch("a square matrix"))
}

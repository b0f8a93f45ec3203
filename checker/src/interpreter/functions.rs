//! Roots, exponentials, logarithms, real powers and eigenvalues.
//!
//! Rule: a rational result of rational arguments is exact, but for a long power. Any other is
//! enclosed. It is known only if it is exact and its arguments are known.

use super::enclosure::{Spectrum, eigenvalue_of_enclosures};
use super::{Matrix, Scalar};
use crate::number::{lcm, product_cost, quotient_cost, words};
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};
use std::cmp::Ordering;

/// A rational power of more bits than this is enclosed, unless it is known.
const LONGEST_POWER: u64 = 1 << 14;

fn sign(number: &Scalar, meter: &Meter) -> Checked<Ordering> {
    number.order(&Scalar::small(0), meter)
}

pub fn exp(x: &Scalar, meter: &Meter) -> Checked<Scalar> {
    if x.is(0) {
        return Ok(Scalar::small(1).known_if(x.is_known()));
    }
    Ok(x.enclosure(meter)?.exp(meter)?.into())
}

pub fn log(x: &Scalar, meter: &Meter) -> Checked<Scalar> {
    require!(sign(x, meter)?.is_gt(), "it takes the logarithm of a number that is not positive");
    if x.is(1) {
        return Ok(Scalar::small(0).known_if(x.is_known()));
    }
    Ok(x.enclosure(meter)?.log(meter)?.into())
}

/// Rule: the radicand is not negative, even for an odd index. But the first root is the number itself.
pub fn root(x: &Scalar, index: u32, meter: &Meter) -> Checked<Scalar> {
    if index == 1 {
        return Ok(x.clone());
    }
    require!(sign(x, meter)?.is_ge(), "it takes a root of a negative number");
    match exact_root(x, index, meter)? {
        Some(root) => Ok(root),
        None => Ok(x.enclosure(meter)?.root(index, meter)?.into()),
    }
}

/// The radicand is not negative.
fn exact_root(x: &Scalar, index: u32, meter: &Meter) -> Checked<Option<Scalar>> {
    let Some(fraction) = x.fraction() else { return Ok(None) };
    let whole_root = |whole: &BigInt| -> Checked<Option<BigInt>> {
        if whole.bits() <= index.into() {
            return Ok((whole.bits() <= 1).then(|| whole.clone()));
        }
        // Newton's method may take a step for each unit of the index.
        meter.spend((20.0 + f64::from(index)) * quotient_cost(2.0 * words(whole), words(whole)))?;
        Ok(Some(whole.nth_root(index)).filter(|root| root.pow(index) == *whole))
    };
    let roots = whole_root(fraction.numer())?.zip(whole_root(fraction.denom())?);
    Ok(roots.map(|(above, below)| Scalar::known(BigRational::new_raw(above, below)).known_if(x.is_known())))
}

/// Rule: unless the exponent is a known integer, the base must be positive, and x^y is exp(y log x).
pub fn power(base: &Scalar, exponent: &Scalar, meter: &Meter) -> Checked<Scalar> {
    let ratio = exponent.fraction();
    if exponent.is_known() && ratio.as_ref().is_some_and(|ratio| ratio.is_integer()) {
        return base.power(&exponent.integer(meter)?, meter);
    }
    require!(sign(base, meter)?.is_gt(), "it takes a real power of a number that is not positive");
    let is_known = base.is_known() && exponent.is_known();
    if let Some(ratio) = ratio
        && let Some(index) = ratio.denom().to_u32()
        && let Some(root) = if index == 1 { Some(base.clone()) } else { exact_root(base, index, meter)? }
    {
        let bits = root.fraction().map_or(1, |root| root.numer().bits() + root.denom().bits());
        if is_known || ratio.numer().is_one() || ratio.numer().magnitude() * bits <= LONGEST_POWER.into() {
            return Ok(root.power(ratio.numer(), meter)?.known_if(is_known));
        }
    }
    Ok(exp(&exponent.times(&log(base, meter)?, meter)?, meter)?.known_if(false))
}

/// Rule: only the upper triangle is read, and eigenvalues are counted from the least.
pub fn eigenvalue(matrix: &Matrix, index: usize, meter: &Meter) -> Checked<Scalar> {
    let size = matrix.shape.rows;
    require!(index < size, "the matrix has no such eigenvalue");
    if size == 1 {
        return Ok(matrix.at(0, 0).clone());
    }
    let symmetric = Matrix::build(matrix.shape, meter, |i, j| Ok(matrix.at(i.min(j), i.max(j)).clone()))?;
    if let Some(exact) = rational_eigenvalue(&symmetric, index, meter)? {
        return Ok(exact.known_if(false));
    }
    let enclosed =
        |row: &[Scalar]| row.iter().map(|entry| Ok(entry.enclosure(meter)?.into_owned())).collect();
    let rows = symmetric.entries.chunks(size).map(enclosed).collect::<Checked<Vec<_>>>()?;
    Ok(eigenvalue_of_enclosures(&rows, index, meter)?.into())
}

/// Times a common denominator of the entries, a rational eigenvalue is an integer.
fn rational_eigenvalue(symmetric: &Matrix, index: usize, meter: &Meter) -> Checked<Option<Scalar>> {
    let Some(entries) = symmetric.entries.iter().map(Scalar::fraction).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let common =
        entries.iter().try_fold(BigInt::one(), |common, entry| lcm(&common, entry.denom(), meter))?;
    let mut scaled = Vec::new();
    for entry in &entries {
        meter.spend(
            quotient_cost(words(&common), words(entry.denom()))
                + product_cost(words(&common), words(entry.numer())),
        )?;
        meter.hold(words(&common) + words(entry.numer()))?;
        scaled.push(&common / entry.denom() * entry.numer());
    }
    let rows: Vec<Vec<BigInt>> = scaled.chunks(symmetric.shape.cols).map(<[BigInt]>::to_vec).collect();
    let [floor, ceiling] = Spectrum::of(&rows, meter)?.bracket(index, meter)?;
    (floor == ceiling)
        .then(|| Scalar::known(floor.into()).over(&Scalar::known(common.into()), meter))
        .transpose()
}

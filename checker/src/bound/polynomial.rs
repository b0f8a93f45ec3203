//! Products of atoms, and polynomials with integer coefficients. Both are sorted lists of pairs.

use super::super::number::{integer, words};
use super::super::{Checked, Meter};
use num_bigint::BigInt;
use num_traits::Zero;

/// Atoms with their exponents. The variables are the first atoms, so a monomial is such a list too.
pub type Factors = Vec<(usize, BigInt)>;
/// Monomials with their coefficients.
pub type Polynomial = Vec<(Factors, BigInt)>;
/// Terms, each a coefficient and pairs of a variable and its exponent.
pub type Spelt = Vec<(String, Vec<(usize, u32)>)>;

/// The normal form: keys ascend, the numbers of equal keys are added, and none is zero.
pub fn collected<K: Ord>(pairs: impl IntoIterator<Item = (K, BigInt)>) -> Vec<(K, BigInt)> {
    let mut pairs: Vec<_> = pairs.into_iter().collect();
    pairs.sort_by(|a, b| a.0.cmp(&b.0));
    pairs.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += &later.1).is_some());
    pairs.retain(|pair| !pair.1.is_zero());
    pairs
}

pub fn factors(powers: &[(usize, u32)]) -> Factors {
    collected(powers.iter().map(|&(atom, exponent)| (atom, exponent.into())))
}

/// About how many words the list takes.
pub fn size(factors: &Factors) -> f64 {
    factors.iter().map(|(_, exponent)| 4.0 + words(exponent)).sum()
}

pub fn read(terms: &Spelt, variables: usize) -> Checked<Polynomial> {
    let is_known = terms.iter().flat_map(|(_, powers)| powers).all(|power| power.0 < variables);
    require!(is_known, "a variable is unknown");
    let terms = terms.iter().map(|(coefficient, powers)| Ok((factors(powers), integer(coefficient)?)));
    terms.collect::<Checked<Polynomial>>().map(collected)
}

pub fn times(left: &Polynomial, right: &Polynomial, meter: &Meter) -> Checked<Polynomial> {
    let pairs = || left.iter().flat_map(|first| right.iter().map(move |second| (first, second)));
    meter.pass(32.0 * (1 + left.len()) as f64 * (1 + right.len()) as f64)?;
    meter.pass(pairs().map(|((a, x), (b, y))| size(a) + size(b) + words(x) * words(y)).sum())?;
    Ok(collected(pairs().map(|((a, x), (b, y))| (collected(a.iter().chain(b).cloned()), x * y))))
}

//! Binomial coefficients, and the subsets that they count.

use crate::number::{product_cost, quotient_cost, words};
use crate::{Checked, Meter};
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// C(n, k), which is 0 unless 0 ≤ k ≤ n.
pub fn binomial(n: &BigInt, k: &BigInt, meter: &Meter) -> Checked<BigInt> {
    Ok(row_up_to(n, &(n - k).min(k.clone()), meter)?.last)
}

/// The sum of C(n, j) over j ≤ k.
pub fn binomial_sum(n: &BigInt, k: &BigInt, meter: &Meter) -> Checked<BigInt> {
    Ok(row_up_to(n, k.min(n), meter)?.sum)
}

/// The start of a row of Pascal's triangle.
struct Row {
    last: BigInt,
    sum: BigInt,
}

/// By C(n, j + 1) = C(n, j) (n − j) / (j + 1), for k ≤ n.
fn row_up_to(n: &BigInt, k: &BigInt, meter: &Meter) -> Checked<Row> {
    require!(!n.is_negative(), "it chooses from a negative number of things");
    if k.is_negative() {
        return Ok(Row { last: BigInt::zero(), sum: BigInt::zero() });
    }
    let mut row = Row { last: BigInt::one(), sum: BigInt::one() };
    for j in 0..k.to_u64().unwrap_or(u64::MAX) {
        meter.spend(product_cost(words(&row.sum), words(n)) + quotient_cost(words(&row.sum), 1.0))?;
        row.last = row.last * (n - j) / (j + 1);
        row.sum += &row.last;
    }
    Ok(row)
}

/// The next subset of `0..of` of the same size, in lexicographic order. Both ascend.
pub fn next_subset(subset: &[usize], of: usize) -> Option<Vec<usize>> {
    let room_after = |place: usize| subset.len() - place;
    let raised = (0..subset.len()).rev().find(|&place| of - subset[place] > room_after(place))?;
    Some(subset[..raised].iter().copied().chain((subset[raised] + 1..).take(room_after(raised))).collect())
}

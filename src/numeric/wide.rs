//! Passes over long vectors of floats, in the widest registers that the processor has.
//!
//! The lengths alone fix the order of every sum, so the registers' width changes no result.

use fearless_simd::{Level, dispatch};

/// Enough partial sums to keep the widest registers busy.
const PARTS: usize = 32;
/// A smaller sum of squares may have lost terms to underflow.
const SAFE_SQUARES: f64 = 1e-280;

#[inline(always)]
fn sum_of_products(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<PARTS>(), b.as_chunks::<PARTS>());
    let mut sums = [0.0; PARTS];
    for (a, b) in a.iter().zip(b) {
        for part in 0..PARTS {
            sums[part] += a[part] * b[part];
        }
    }
    let whole = if a.is_empty() { 0.0 } else { sums.iter().sum() };
    a_rest.iter().zip(b_rest).fold(whole, |sum, (a, b)| sum + a * b)
}

/// Of vectors of one length.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    dispatch!(Level::new(), _simd => sum_of_products(a, b))
}

pub fn add_multiple(sum: &mut [f64], factor: f64, addend: &[f64]) {
    dispatch!(Level::new(), _simd => super::add_multiple(sum, factor, addend));
}

/// The Euclidean length, also where the squares underflow.
pub fn length(vector: &[f64]) -> f64 {
    length_from(dot(vector, vector), vector.iter().copied())
}

/// The same, given the rounded sum of the squares.
pub fn length_from(squares: f64, entries: impl Iterator<Item = f64>) -> f64 {
    const GROWTH: f64 = 1e250;
    if squares < SAFE_SQUARES {
        entries.map(|x| (x * GROWTH).powi(2)).sum::<f64>().sqrt() / GROWTH
    } else {
        squares.sqrt()
    }
}

pub fn all_finite(vector: &[f64]) -> bool {
    // x · 0 is ±0 for a finite x and NaN otherwise. Unlike a search, this is vectorised.
    #[inline(always)]
    fn bits(vector: &[f64]) -> u64 {
        vector.iter().fold(0, |bits, x| bits | (x * 0.0).to_bits())
    }
    dispatch!(Level::new(), _simd => bits(vector)) << 1 == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_counts_at_any_length_and_scale() {
        for count in 1..100 {
            let mut vector: Vec<f64> = (0..count).map(|i| f64::from(i % 7 - 3)).collect();
            let squares: f64 = vector.iter().map(|x| x * x).sum();
            assert_eq!(dot(&vector, &vector), squares);
            let tiny: Vec<f64> = vector.iter().map(|x| x * 1e-170).collect();
            assert!((length(&tiny) * 1e170 / squares.sqrt() - 1.0).abs() < 1e-14);
            assert!(all_finite(&vector));
            vector[count as usize * 5 / 6] = f64::NEG_INFINITY;
            assert!(!all_finite(&vector));
        }
    }
}

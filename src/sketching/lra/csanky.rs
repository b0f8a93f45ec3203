//! Csanky's recurrence: B₁ = I, cᵢ = −tr(M Bᵢ) / i, Bᵢ₊₁ = M Bᵢ + cᵢ I.
//!
//! The cᵢ are the coefficients of M's characteristic polynomial, so on integers every division is exact.

use crate::numeric::{Matrix, Ring};
use std::ops::Div;

pub trait Scalar: Ring + PartialEq + Div<Output = Self> {}

impl<T: Ring + PartialEq + Div<Output = T>> Scalar for T {}

/// The pairs (Bᵢ, cᵢ) for i from 1 to the size of M.
pub fn csanky<T: Scalar>(m: &Matrix<T>) -> impl Iterator<Item = (Matrix<T>, T)> {
    csanky_of_quotient(m, T::from(1))
}

/// The pairs (g Bᵢ, g cᵢ) for M = `numerator` / g. They are integers if M = G⁻¹H and g = det G for integer
/// G and H, as they are then the coefficients of adj(xG − H) G and det(xG − H).
pub fn csanky_of_quotient<T: Scalar>(numerator: &Matrix<T>, g: T) -> impl Iterator<Item = (Matrix<T>, T)> {
    let mut b = Matrix::identity(numerator.rows()).map(|entry: &T| entry.times(&g));
    (1..).take(numerator.rows()).map(move |i| {
        let mut next = numerator.product(&b).map(|entry| entry.clone() / g.clone());
        let c = next.trace() / T::from(-i);
        (0..next.rows()).for_each(|j| next[(j, j)] += c.clone());
        (std::mem::replace(&mut b, next), c)
    })
}

/// For the Gram matrix M of rank ρ: (ρ, B_ρ, c_ρ). On M's range, −B_ρ / c_ρ inverts it. None if M = 0.
pub fn decell<T: Scalar>(gram: &Matrix<T>) -> Option<(usize, Matrix<T>, T)> {
    (1..).zip(csanky(gram)).filter(|(_, (_, c))| *c != T::from(0)).last().map(|(rank, (b, c))| (rank, b, c))
}

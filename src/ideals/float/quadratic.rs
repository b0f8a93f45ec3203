//! The function that is minimised for one border term.

use crate::ideals::wolfe::Vertex;
use crate::numeric::{add_multiple, dot};

/// f(c) = `own` + 2⟨`cross`, c⟩ + cᵀ `gram` c, on ‖c‖₁ ≤ `radius`.
pub struct Quadratic<'a> {
    pub gram: &'a [Vec<f64>],
    pub cross: &'a [f64],
    pub own: f64,
    pub radius: f64,
}

impl Quadratic<'_> {
    /// Half of ∇f(c).
    pub fn slope(&self, c: &[f64]) -> Vec<f64> {
        let mut slope = self.cross.to_vec();
        for (row, &weight) in self.gram.iter().zip(c).filter(|(_, weight)| **weight != 0.0) {
            add_multiple(&mut slope, weight, row);
        }
        slope
    }

    /// The vertex toward which f falls fastest.
    pub fn steepest(slope: &[f64]) -> Vertex {
        let term =
            (0..slope.len()).fold(0, |best, i| if slope[i].abs() > slope[best].abs() { i } else { best });
        Vertex { term, negative: slope[term] > 0.0 }
    }

    /// f(c), and how far at most it lies above the minimum.
    pub fn value_and_gap(&self, c: &[f64], slope: &[f64]) -> (f64, f64) {
        let (along, steepest) = (dot(c, slope), slope[Self::steepest(slope).term].abs());
        (self.own + dot(c, self.cross) + along, 2.0 * (along + self.radius * steepest))
    }
}

pub fn l1_norm(c: &[f64]) -> f64 {
    c.iter().map(|x| x.abs()).sum()
}

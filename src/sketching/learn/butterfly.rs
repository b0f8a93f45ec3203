//! The first m rows of a butterfly network on n inputs, where n is a power of 2.

use super::training::Model;
use crate::numeric::Random;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use std::f64::consts::FRAC_1_SQRT_2;

/// Output j of layer i weighs its inputs j and j xor 2^i. Layer 0 is applied first.
pub struct Butterfly {
    m: usize,
    n: usize,
}

impl Butterfly {
    /// With the starting weights of a Hadamard transform whose layers have random signs.
    pub fn new(m: usize, n: usize, random: &mut Random) -> (Self, DVector<f64>) {
        let mut start = Vec::new();
        for (layer, j) in (0..n.ilog2()).flat_map(|layer| (0..n).map(move |j| (layer, j))) {
            let size = if random.random() { FRAC_1_SQRT_2 } else { -FRAC_1_SQRT_2 };
            start.extend([size, if j >> layer & 1 == 1 { -size } else { size }]);
        }
        (Self { m, n }, start.into())
    }

    /// A layer's weights: the place of each, its output and its input.
    fn edges(&self, layer: usize) -> impl Iterator<Item = (usize, usize, usize)> {
        let first = 2 * self.n * layer;
        (0..self.n).flat_map(move |j| [(first + 2 * j, j, j), (first + 2 * j + 1, j, j ^ (1 << layer))])
    }

    /// The first m rows of the products of the last 0, 1, 2, … layers.
    fn partial_products(&self, weights: &DVector<f64>) -> Vec<DMatrix<f64>> {
        let mut products = vec![DMatrix::identity(self.m, self.n)];
        for (done, layer) in (0..self.n.ilog2() as usize).rev().enumerate() {
            let mut next = DMatrix::zeros(self.m, self.n);
            for (at, output, input) in self.edges(layer) {
                next.column_mut(input).axpy(weights[at], &products[done].column(output), 1.0);
            }
            products.push(next);
        }
        products
    }
}

impl Model for Butterfly {
    fn matrix(&self, weights: &DVector<f64>) -> DMatrix<f64> {
        self.partial_products(weights).swap_remove(self.n.ilog2() as usize)
    }

    fn pull_back(&self, weights: &DVector<f64>, mut gradient: DMatrix<f64>) -> DVector<f64> {
        let mut pulled = DVector::zeros(weights.len());
        for (layer, later) in self.partial_products(weights).iter().rev().skip(1).enumerate() {
            let mut next = DMatrix::zeros(self.m, self.n);
            for (at, output, input) in self.edges(layer) {
                pulled[at] = later.column(output).dot(&gradient.column(input));
                next.column_mut(output).axpy(weights[at], &gradient.column(input), 1.0);
            }
            gradient = next;
        }
        pulled
    }
}

#[cfg(test)]
mod tests {
    use super::super::scw::Scw;
    use super::super::training::tests::{assert_gradient, random_matrix};
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn the_sketch_is_the_top_of_the_layers_product() {
        let (butterfly, start) = Butterfly::new(3, 8, &mut seeded(0, 0));
        let weights: DVector<f64> = random_matrix(48, 1, 0).column(0).into();
        let layer = |i: usize| {
            DMatrix::from_fn(8, 8, |j, input| match j ^ input {
                0 => weights[16 * i + 2 * j],
                other => f64::from(other == 1 << i) * weights[16 * i + 2 * j + 1],
            })
        };
        assert!((butterfly.matrix(&weights) - (layer(2) * layer(1) * layer(0)).rows(0, 3)).norm() < 1e-14);
        assert!(butterfly.matrix(&start).transpose().is_orthogonal(1e-14));
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let a = random_matrix(8, 6, 7).normalize();
        assert_gradient(&Butterfly::new(3, 8, &mut seeded(0, 0)).0, 48, &Scw { a: &a, k: 2 });
    }
}

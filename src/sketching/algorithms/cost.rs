//! How long the library's programs are, from their sizes alone.

use super::{Algorithm, Cycles, LossProgram, Method};
use crate::numeric::Natural;
use crate::sketching::closed_form::{Projection, Sizes};
use malachite::base::num::arithmetic::traits::{BinomialCoefficient, Pow, PowerOf2};

fn natural(count: u64) -> Natural {
    count.into()
}

/// A product of an a × b and a b × c matrix.
fn product(a: u64, b: u64, c: u64) -> Natural {
    (natural(a) * natural(b) * natural(c)) << 1u8
}

/// Csanky's recurrence, on a matrix of this size.
fn csanky(size: Natural) -> Natural {
    (size + natural(1)).pow(4) << 1u8
}

fn binomial(n: u64, k: u64) -> Natural {
    Natural::binomial_coefficient(natural(n), natural(k))
}

/// Either form of the projection, from a Gram matrix of this size up to its inverse.
fn gram_inverse(size: u64) -> Natural {
    natural(size + 2) * csanky(natural(size))
}

/// The part of a program that all paths share, and the part that comes once for each of its `branches`.
struct Length {
    shared: Natural,
    branch: Natural,
    branches: Natural,
}

impl LossProgram {
    /// At least the scalar operations and tests on the longest path: the T of the classic bound.
    pub fn steps(&self) -> Natural {
        let Length { shared, branch, .. } = self.length();
        shared + branch
    }

    /// About the operations on all paths together, which is what the analyser has to visit.
    pub fn work(&self) -> Natural {
        let Length { shared, branch, branches } = self.length();
        shared + branch * branches
    }

    fn length(&self) -> Length {
        let Sizes { n, d, m, k, sparsity } = self.sketch_sizes();
        let sketch = match self.algorithm {
            Algorithm::Butterfly => product(n, n + 8, 2 * u64::from(n.ilog2())),
            _ => product(n, sparsity, 4),
        };
        let (shared, branch, branches) = match self.method {
            Method::Spectral => {
                let shared = product(m, n, d) * natural(3) + product(m, d, m) + product(m, n, m);
                let size = binomial(m, k);
                let compound = (&size).pow(2) * product(k + 2, k + 2, 2) + csanky(size);
                (shared + csanky(natural(m)) * natural(3), compound, natural(m - k))
            }
            Method::Power { q, projection } => {
                let projector = product(m, d, 2 * m) + gram_inverse(m) + product(d, m, m) + product(d, m, d);
                let starts = product(n, d, d) * natural(3) + product(d, n, n) * (natural(q) + natural(2));
                let candidate = gram_inverse(k) + product(k, k, 2);
                let forms = match projection {
                    Projection::Subsets => Natural::power_of_2(m) - natural(1),
                    Projection::Decell => natural(m),
                };
                (product(m, n, d), projector + starts + binomial(d, k) * candidate, forms)
            }
            Method::Surrogate => (product(m, n, n.min(d)), product(k, m + 2, n.min(d)), natural(1)),
            Method::Residual(Cycles { q, pre, post }) => {
                let coarse = product(m, n, n) + product(m, n, m) * natural(2);
                // Up to size 10, `det` and `inverse` go by minors.
                let inverse = csanky(natural(m)) * natural(2) + (product(m + 2, m, 1) << m.min(10));
                let sweeps = natural(pre) + natural(post) + natural(3);
                (coarse + inverse, (natural(q) * sweeps + natural(1)) * product(n, n + 2, 1), natural(2))
            }
        };
        Length { shared: sketch + shared + natural(8), branch, branches }
    }
}

//! The closed forms. Each is derived under the same name in docs/reference/algorithms.md.

use super::claims::{Algorithm, Argument, Loss, Sizes, Subject};
use crate::patterns::{Cuts, Patterns};
use num_bigint::BigUint;
use num_traits::{One, Zero};

pub struct ClosedForm {
    pub parameters: BigUint,
    /// The signs of this many polynomials, of at most this degree, fix the answer on an instance.
    pub degree: BigUint,
    pub polynomials: BigUint,
    /// And so do these cuts.
    pub cuts: Cuts,
    /// The rows of the sketches whose scale the loss ignores. Each holds a weight.
    pub scaled_rows: u64,
}

impl ClosedForm {
    /// Rule (scale): with r scaled rows among N weights, B(s) is at most 2^r times the count for N − r parameters.
    pub fn patterns(&self) -> Patterns {
        if self.cuts.is_empty() {
            return Patterns::one();
        }
        let free = &self.parameters - self.scaled_rows;
        Patterns::of(free, self.cuts.clone()).times(Patterns::constant(2u8, self.scaled_rows))
    }

    /// One sparse sketch, for which each polynomial is one cut.
    fn of_cuts(sizes: Sizes, degree: BigUint, count: BigUint) -> Self {
        let (parameters, cuts) =
            (BigUint::from(sizes.n) * sizes.sparsity, Cuts::of(degree.clone(), count.clone()));
        Self { parameters, degree, polynomials: count, cuts, scaled_rows: 0 }
    }

    fn with_degrees_times(self, factor: u32) -> Self {
        let mut cuts = Cuts::default();
        self.cuts.iter().for_each(|(degree, count)| cuts.add(degree * factor, count.clone()));
        Self { degree: self.degree * factor, cuts, ..self }
    }

    /// Rule (butterfly): an entry has degree log₂n in the weights. Of the layer that sets bit b − 1, an output reaches
    /// the sketch if its lowest b bits are below m, and it has two weights. No row has a scale of its own.
    fn for_butterfly(self, Sizes { n, m, .. }: Sizes) -> Self {
        let reaching = |bits: u32| BigUint::from(m.min(1 << bits)) * (n >> bits) * 2u8;
        let parameters = (1..=n.ilog2()).map(reaching).sum();
        Self { parameters, scaled_rows: 0, ..self.with_degrees_times(n.ilog2()) }
    }

    /// Rule (the returned matrix): the right sketch adds its weights and its rows, and doubles each degree.
    fn for_both_sketches(self, Sizes { d, m, sparsity, .. }: Sizes) -> Self {
        let parameters = &self.parameters + BigUint::from(d) * sparsity;
        Self { parameters, scaled_rows: self.scaled_rows + m, ..self.with_degrees_times(2) }
    }
}

impl Subject {
    pub fn closed_form(&self) -> ClosedForm {
        let sizes @ Sizes { d, m, k, .. } = self.sizes;
        let sparse = match &self.argument {
            // A form of a projection is a non-empty set of rows or of columns.
            Argument::Power { steps } => {
                power(sizes, *steps, (BigUint::one() << m) - 1u8, small_subsets(d, k))
            }
            // A form is a rank, for B and for each k-subset of the columns.
            Argument::PowerDecell { steps } => power(sizes, *steps, m.into(), binomial(d, k) * k),
            Argument::Spectral => spectral(sizes),
            Argument::EigenvalueSum => eigenvalue_sum(sizes),
            Argument::Inertia { levels } => inertia(sizes, levels),
            Argument::Surrogate => ClosedForm::of_cuts(sizes, 4u8.into(), BigUint::one()),
            Argument::Residual { cycles } => residual(sizes, *cycles),
        };
        match (self.algorithm, self.loss) {
            (Algorithm::Butterfly, _) => sparse.for_butterfly(sizes),
            (_, Loss::Returned) => sparse.for_both_sketches(sizes),
            _ => sparse,
        }
    }
}

/// Rule (power method): one test for each form of B, and under it two for each form of a candidate. Each is one cut
/// of degree 4m (k(2q + 1) + 1), or a numerator and a denominator.
fn power(sizes: Sizes, steps: u64, forms: BigUint, candidates: BigUint) -> ClosedForm {
    let degree = ((BigUint::from(steps) * 2u8 + 1u8) * sizes.k + 1u8) * sizes.m * 4u8;
    let tests = forms * (candidates * 2u8 + 1u8);
    ClosedForm { polynomials: &tests * 2u8, ..ClosedForm::of_cuts(sizes, degree, tests) }
}

/// Rule (spectral test): m tests of rank and k of a trace have degree 2m. Each of the m − k higher ranks has C(m, k)
/// tests of degree 2m C(m, k). The count of polynomials allows that many for every rank, and two for each test.
fn spectral(sizes: Sizes) -> ClosedForm {
    let (Sizes { m, k, .. }, subsets) = (sizes, binomial(sizes.m, sizes.k));
    let mut form = ClosedForm::of_cuts(sizes, &subsets * m * 2u8, &subsets * (m - k));
    form.cuts.add(2 * m, m + k);
    ClosedForm { polynomials: (subsets + 1u8) * m * 2u8, ..form }
}

/// Rule (one cut): its degree is 2k C(m, k).
fn eigenvalue_sum(sizes: Sizes) -> ClosedForm {
    let degree = binomial(sizes.m, sizes.k) * sizes.k * 2u8;
    ClosedForm { scaled_rows: sizes.m, ..ClosedForm::of_cuts(sizes, degree, BigUint::one()) }
}

/// Rule (inertia): a cut of degree 2m for each level but the last.
fn inertia(sizes: Sizes, levels: &BigUint) -> ClosedForm {
    ClosedForm {
        scaled_rows: sizes.m,
        ..ClosedForm::of_cuts(sizes, BigUint::from(sizes.m) * 2u8, levels - 1u8)
    }
}

/// Rule (multigrid): det PᵀAP is a polynomial of degree 2m, and two cuts. The loss is a fraction of degree 4mq over
/// a square, and so one cut.
fn residual(sizes: Sizes, cycles: u64) -> ClosedForm {
    let determinant = BigUint::from(sizes.m) * 2u8;
    let mut form = ClosedForm::of_cuts(sizes, &determinant * cycles * 2u8, BigUint::one());
    form.cuts.add(determinant, 2u8);
    ClosedForm { polynomials: 3u8.into(), ..form }
}

/// C(n, 1), …, C(n, k), for k ≤ n.
fn binomials(n: u64, k: u64) -> impl Iterator<Item = BigUint> {
    (0..k).scan(BigUint::one(), move |last, j| {
        *last = &*last * (n - j) / (j + 1);
        Some(last.clone())
    })
}

fn binomial(n: u64, k: u64) -> BigUint {
    binomials(n, k).last().unwrap_or_else(BigUint::one)
}

/// The non-empty subsets of at most k among n things.
fn small_subsets(n: u64, k: u64) -> BigUint {
    binomials(n, k).fold(BigUint::zero(), |sum, next| sum + next)
}

//! The measures of the library's programs. They hold at every size, and for any positions of the weights.

use super::{ClosedForm, Projection, Sizes};
use crate::gj::bounds::{Complexity, Cuts};
use crate::numeric::Natural;
use malachite::base::num::arithmetic::traits::{BinomialCoefficient, DivExact, PowerOf2};
use malachite::base::num::basic::traits::{One, Zero};

/// Any predicate may have a denominator, and so counts as two polynomials.
fn of_fractions(sizes: &Sizes, degree: Natural, predicates: Natural, cuts: Cuts) -> ClosedForm {
    let complexity = Complexity { parameters: sizes.parameters(), degree, polynomials: &predicates << 1u8 };
    ClosedForm { predicates, complexity, cuts, scaled_rows: 0 }
}

/// SCW's proxy loss after q power steps.
///
/// B has degree 2m over one denominator, so Z has 2m(2q + 1), its projector 2k times that, and a
/// candidate's loss 4m more. Each non-zero form of B costs one test. Under it, each non-zero form of a
/// candidate's projector costs one test of rank and one of loss. With `subsets` a form is a set of rows
/// or columns. With `decell` it is a rank, for each k-subset of the columns.
///
/// Each test is one cut: a test of rank is of a sum of Gram determinants, which is never negative, and
/// every denominator is a product of such sums.
pub fn power(sizes: &Sizes, q: u64, projection: Projection) -> ClosedForm {
    let [d, m, k] = [sizes.d, sizes.m, sizes.k].map(Natural::from);
    let degree = (&m << 2u8) * (&k * ((Natural::from(q) << 1u8) + Natural::ONE) + Natural::ONE);
    let (forms, candidates) = match projection {
        Projection::Subsets => (Natural::power_of_2(sizes.m) - Natural::ONE, small_subsets(sizes.d, sizes.k)),
        Projection::Decell => (m, &k * Natural::binomial_coefficient(&d, &k)),
    };
    let predicates = forms * (Natural::ONE + (candidates << 1u8));
    of_fractions(sizes, degree.clone(), predicates.clone(), Cuts::of(degree, predicates))
}

/// The non-empty subsets of at most k among d things.
fn small_subsets(d: u64, k: u64) -> Natural {
    let (mut binomial, mut sum) = (Natural::ONE, Natural::ZERO);
    for j in 0..k.min(d) {
        binomial = (binomial * Natural::from(d - j)).div_exact(Natural::from(j + 1));
        sum += &binomial;
    }
    sum
}

/// SCW's true loss, by the spectral test: m tests of rank, and for each rank the C(m, k) coefficients of
/// a characteristic polynomial whose matrix has degree 2m. Up to rank k, one test of the trace stands for those.
pub fn spectral(sizes: &Sizes) -> ClosedForm {
    let [m, k] = [sizes.m, sizes.k].map(Natural::from);
    let coefficients = Natural::binomial_coefficient(&m, &k);
    let degree = (&m * &coefficients) << 1u8;
    let cuts = Cuts::from_iter([(&m << 1u8, &m + &k), (degree.clone(), (&m - k) * &coefficients)]);
    of_fractions(sizes, degree, &m * (coefficients + Natural::ONE), cuts)
}

/// The closed form `scw` with the sketch replaced by a butterfly, whose entries have degree log₂n.
/// n is a power of 2.
pub fn butterfly(sizes: &Sizes, scw: ClosedForm) -> ClosedForm {
    let layers = Natural::from(sizes.n.ilog2());
    let cuts = scw.cuts.iter().map(|(degree, count)| (degree * &layers, count.clone())).collect();
    let (parameters, degree) = (sizes.butterfly_parameters(), scw.complexity.degree * layers);
    let complexity = Complexity { parameters, degree, ..scw.complexity };
    ClosedForm { complexity, cuts, scaled_rows: 0, predicates: scw.predicates }
}

/// The few-shot surrogate: one polynomial of degree 4.
pub fn fewshot(sizes: &Sizes) -> ClosedForm {
    let complexity =
        Complexity { parameters: sizes.parameters(), degree: 4u8.into(), polynomials: Natural::ONE };
    ClosedForm { predicates: Natural::ONE, complexity, cuts: Cuts::of(4u8, 1u8), scaled_rows: 0 }
}

/// The residual after q two-grid cycles, each of degree 2m. The test of det PᵀAP against 0 is two cuts.
/// That of the loss is one, as its denominator is a square.
pub fn amg(n: u64, m: u64, sparsity: u64, q: u64) -> ClosedForm {
    let degree = (Natural::from(m) * Natural::from(q)) << 2u8;
    let cuts = Cuts::from_iter([(Natural::from(m) << 1u8, 2u8), (degree.clone(), 1)]);
    let complexity = Complexity { parameters: n.saturating_mul(sparsity), degree, polynomials: 3u8.into() };
    ClosedForm { predicates: 2u8.into(), complexity, cuts, scaled_rows: 0 }
}

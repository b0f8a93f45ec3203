//! Degrees and predicate counts of the five algorithms, as formulas in their sizes.
//!
//! They hold at every size and for any positions of the non-zeros, and are looser than the analyser.

use crate::choice::choices;
use crate::gj::bounds::Complexity;
use crate::numeric::Natural;
use crate::refusal::{Refusal, Result};
use malachite::base::num::arithmetic::traits::{BinomialCoefficient, DivExact, PowerOf2};
use malachite::base::num::basic::traits::{One, Zero};

/// The counts have about m bits and take about m steps, so this keeps them quick.
const MAX_SKETCH_ROWS: u64 = 20_000;

/// How the projector onto a row space is computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    #[default]
    Subsets,
    Decell,
}

choices!(Projection {
    Subsets = "subsets": "Keep each row that is independent of those kept before",
    Decell = "decell": "Decell's formula, from the Gram matrix's last non-zero characteristic coefficient",
});

/// An m × n sketch with `sparsity` parameters in each column, for rank k on n × d matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub n: u64,
    pub d: u64,
    pub m: u64,
    pub k: u64,
    pub sparsity: u64,
}

impl Sizes {
    /// The formulas need 1 ≤ k ≤ m ≤ n, k ≤ d and 1 ≤ sparsity ≤ m.
    pub fn validated(self) -> Result<Self> {
        let Self { n, d, m, k, sparsity } = self;
        let cause = if k == 0 {
            "--k must be at least 1".into()
        } else if k > m {
            format!("--k is {k}, but a sketch with --m {m} rows has rank at most {m}")
        } else if m > n {
            format!("--m is {m}, but the matrix to be sketched has only n = {n} rows")
        } else if k > d {
            format!("--k is {k}, but the matrix has only d = {d} columns")
        } else if !(1..=m).contains(&sparsity) {
            format!("--sparsity is {sparsity}, but must be from 1 to --m, which is {m}")
        } else if m > MAX_SKETCH_ROWS {
            return Err(Refusal::limit(format!(
                "--m is {m}, past the limit of {MAX_SKETCH_ROWS} for every method"
            )));
        } else if n.checked_mul(sparsity.max(128)).is_none() {
            return Err(Refusal::limit(format!(
                "--n is {n}, which gives more parameters than the limit of 2^64"
            )));
        } else {
            return Ok(self);
        };
        Err(Refusal::input(cause))
    }

    pub fn parameters(&self) -> u64 {
        self.n.saturating_mul(self.sparsity)
    }
}

/// Multigrid's q cycles, each with `pre` and `post` smoothing steps around its coarse correction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles {
    pub q: u64,
    pub pre: u64,
    pub post: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClosedForm {
    pub predicates: Natural,
    pub complexity: Complexity,
}

impl ClosedForm {
    /// Any predicate may have a denominator, and so counts as two polynomials.
    fn of_fractions(sizes: &Sizes, degree: Natural, predicates: Natural) -> Self {
        let complexity =
            Complexity { parameters: sizes.parameters(), degree, polynomials: &predicates << 1u8 };
        Self { predicates, complexity }
    }
}

/// SCW's proxy loss after q power steps.
///
/// B has degree 2m over one denominator, so Z has 2m(2q + 1), its projector 2k times that, and a
/// candidate's loss 4m more. Each non-zero form of B costs one test. Under it, each non-zero form of a
/// candidate's projector costs one test of rank and one of loss. With `subsets` a form is a set of rows
/// or columns. With `decell` it is a rank, for each k-subset of the columns.
pub fn power(sizes: &Sizes, q: u64, projection: Projection) -> ClosedForm {
    let [d, m, k] = [sizes.d, sizes.m, sizes.k].map(Natural::from);
    let degree = (&m << 2u8) * (&k * ((Natural::from(q) << 1u8) + Natural::ONE) + Natural::ONE);
    let (forms, candidates) = match projection {
        Projection::Subsets => (Natural::power_of_2(sizes.m) - Natural::ONE, small_subsets(sizes.d, sizes.k)),
        Projection::Decell => (m, &k * Natural::binomial_coefficient(&d, &k)),
    };
    ClosedForm::of_fractions(sizes, degree, forms * (Natural::ONE + (candidates << 1u8)))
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
/// a characteristic polynomial whose matrix has degree 2m.
pub fn spectral(sizes: &Sizes) -> ClosedForm {
    let m = Natural::from(sizes.m);
    let coefficients = &m * Natural::binomial_coefficient(m.clone(), sizes.k.into());
    ClosedForm::of_fractions(sizes, &coefficients << 1u8, m + coefficients)
}

/// The closed form `scw` with the sketch replaced by a butterfly, whose entries have degree log₂n.
/// n is a power of 2.
pub fn butterfly(sizes: &Sizes, scw: ClosedForm) -> ClosedForm {
    let degree = scw.complexity.degree * Natural::from(sizes.n.ilog2());
    let parameters = butterfly_parameters(sizes.n, sizes.m);
    ClosedForm { complexity: Complexity { parameters, degree, ..scw.complexity }, ..scw }
}

/// The weights that can reach the first m rows. Later layers change only the higher bits of an index, so
/// an output of layer i counts if its lowest i + 1 bits are below m.
pub fn butterfly_parameters(n: u64, m: u64) -> u64 {
    (1..=n.ilog2()).map(|bits| 2 * m.min(1 << bits) * (n >> bits)).sum()
}

/// The few-shot surrogate: one polynomial of degree 4.
pub fn fewshot(sizes: &Sizes) -> ClosedForm {
    let complexity =
        Complexity { parameters: sizes.parameters(), degree: 4u8.into(), polynomials: Natural::ONE };
    ClosedForm { predicates: Natural::ONE, complexity }
}

/// The residual after q two-grid cycles, each of degree 2m. The tests are det PᵀAP, which is a
/// polynomial, and the loss, which has a denominator.
pub fn amg(n: u64, m: u64, sparsity: u64, q: u64) -> ClosedForm {
    let degree = (Natural::from(m) * Natural::from(q)) << 2u8;
    let complexity = Complexity { parameters: n.saturating_mul(sparsity), degree, polynomials: 3u8.into() };
    ClosedForm { predicates: 2u8.into(), complexity }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    const HEADLINE: Sizes = Sizes { n: 8, d: 8, m: 3, k: 2, sparsity: 1 };

    fn figures(form: &ClosedForm) -> [u64; 3] {
        let ClosedForm { predicates, complexity } = form;
        [&complexity.degree, predicates, &complexity.pdim_upper()].map(|x| u64::try_from(x).unwrap())
    }

    #[test]
    fn known_figures() {
        assert_eq!(figures(&power(&HEADLINE, 8, Projection::Subsets)), [420, 511, 219]);
        assert_eq!(figures(&power(&HEADLINE, 8, Projection::Decell))[..2], [420, 339]);
        assert_eq!(figures(&spectral(&HEADLINE)), [18, 12, 133]);
        assert_eq!(figures(&butterfly(&HEADLINE, spectral(&HEADLINE)))[..2], [54, 12]);
        assert_eq!(figures(&fewshot(&HEADLINE))[..2], [4, 1]);
        assert_eq!(figures(&amg(8, 3, 1, 2))[..2], [24, 2]);
    }

    #[test]
    fn butterfly_weights_are_those_that_reach_the_sketch() {
        for (n, m) in [1u64, 2, 8, 32].into_iter().flat_map(|n| (1..=n).map(move |m| (n, m))) {
            let (mut live, mut weights): (BTreeSet<u64>, u64) = ((0..m).collect(), 0);
            for layer in (0..n.ilog2()).rev() {
                weights += 2 * live.len() as u64;
                live = live.iter().flat_map(|&j| [j, j ^ (1 << layer)]).collect();
            }
            assert_eq!(butterfly_parameters(n, m), weights);
        }
    }

    #[test]
    fn impossible_sizes_name_their_flag() {
        assert_eq!(HEADLINE.validated(), Ok(HEADLINE));
        for (sizes, flag) in [
            (Sizes { k: 0, ..HEADLINE }, "--k"),
            (Sizes { k: 4, ..HEADLINE }, "--k"),
            (Sizes { d: 1, ..HEADLINE }, "--k"),
            (Sizes { m: 9, ..HEADLINE }, "--m"),
            (Sizes { sparsity: 4, ..HEADLINE }, "--sparsity"),
        ] {
            assert!(sizes.validated().unwrap_err().to_string().starts_with(flag));
        }
    }
}

//! An algorithm at one size, and the methods that its bound is to come from.

use super::{Algorithm, Cycles, LossProgram, Method, Side};
use crate::choice::choices;
use crate::refusal::{Refusal, Result, message, setting};
use crate::sketching::closed_form::{Projection, Sizes, size_is};

/// Which methods to try on SCW's loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Methods {
    Power,
    Spectral,
    EigenvalueSum,
    Inertia,
    #[default]
    All,
}

choices!(Methods {
    Power = "power": "The published proof: a proxy loss, from the derandomised power method",
    Spectral = "spectral": "The spectral test, which decides the true loss",
    EigenvalueSum = "eigenvalue-sum": "One cut for the true loss, by a written proof",
    Inertia = "inertia": "A proxy loss that rounds the eigenvalues, by a written proof",
    All = "all": "All of them, and report the best",
});

/// Its sizes are possible ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(super) algorithm: Algorithm,
    pub(super) sizes: Sizes,
    /// The method that decides the loss itself.
    exact: Method,
    pub(super) methods: Methods,
    pub(super) projection: Projection,
}

impl Problem {
    /// Any algorithm but amg.
    pub fn sketching(
        algorithm: Algorithm,
        sizes: Sizes,
        methods: Methods,
        projection: Projection,
    ) -> Result<Self> {
        let Sizes { n, d, m, .. } = sizes;
        if algorithm == Algorithm::Butterfly && (n < 2 || !n.is_power_of_two()) {
            return Err(Refusal::input(size_is("n", n, "a butterfly needs a power of 2, from 2 on")));
        }
        if algorithm == Algorithm::Multisketch {
            if m > d && m <= n {
                let need = message![
                    "the right sketch needs it to be at most ",
                    setting("d"),
                    format!(", which is {d}")
                ];
                return Err(Refusal::input(size_is("m", m, need)));
            }
            sizes.validated()?;
            Sizes { n: n.saturating_add(d), ..sizes }.validated()?;
        }
        let exact = if algorithm == Algorithm::Fewshot { Method::Surrogate } else { Method::Spectral };
        Ok(Self { algorithm, sizes: sizes.validated()?, exact, methods, projection })
    }

    pub fn multigrid(n: u64, m: u64, sparsity: u64, cycles: Cycles) -> Result<Self> {
        let cause = if !(1..=n).contains(&m) {
            size_is(
                "m",
                m,
                message!["the coarse grid needs from 1 to ", setting("n"), format!(" points, which is {n}")],
            )
        } else if !(1..=m).contains(&sparsity) {
            size_is(
                "sparsity",
                sparsity,
                message!["must be from 1 to ", setting("m"), format!(", which is {m}")],
            )
        } else if cycles.q == 0 {
            message![setting("q"), " must be at least 1"]
        } else if n.checked_mul(sparsity).is_none() {
            let cause = message![
                setting("n"),
                " times ",
                setting("sparsity"),
                " is past the limit of 2^64 parameters"
            ];
            return Err(Refusal::limit(cause));
        } else {
            let (sizes, exact) = (Sizes { n, d: n, m, k: 1, sparsity }, Method::Residual(cycles));
            let (methods, projection) = Default::default();
            return Ok(Self { algorithm: Algorithm::Amg, sizes, exact, methods, projection });
        };
        Err(Refusal::input(cause))
    }

    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The program that decides the loss itself.
    pub fn program(&self, side: Side) -> LossProgram {
        LossProgram { algorithm: self.algorithm, sizes: self.sizes, method: self.exact, side }
    }

    /// That of each sketch, or of the prolongation.
    pub fn programs(&self) -> impl Iterator<Item = LossProgram> {
        let right = (self.algorithm == Algorithm::Multisketch).then_some(Side::Right);
        std::iter::once(Side::Left).chain(right).map(|side| self.program(side))
    }

    pub(super) fn has(&self, method: Methods) -> bool {
        self.algorithm.has_scw_loss() && [method, Methods::All].contains(&self.methods)
    }
}

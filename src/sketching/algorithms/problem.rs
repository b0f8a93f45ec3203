//! An algorithm at one size, and the programs that its bound can come from.

use super::{Algorithm, Cycles, Decider, Method, Side};
use crate::refusal::{Refusal, Result};
use crate::sketching::closed_form::{Projection, Sizes};

/// Which methods to try on SCW's loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Methods {
    /// The published proof: a proxy loss, from the derandomised power method
    Power,
    /// The spectral test, which decides the true loss
    Spectral,
    /// Both, and report the better
    #[default]
    All,
}

/// Its sizes are possible ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(super) algorithm: Algorithm,
    pub(super) sizes: Sizes,
    /// The one method of fewshot or amg.
    pub(super) direct: Option<Method>,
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
            return Err(Refusal::input(format!("--n is {n}, but a butterfly needs a power of 2, from 2 on")));
        }
        if algorithm == Algorithm::Multisketch {
            if m > d && m <= n {
                return Err(Refusal::input(format!(
                    "--m is {m}, but the right sketch needs --m at most --d, which is {d}"
                )));
            }
            sizes.validated()?;
            Sizes { n: n.saturating_add(d), ..sizes }.validated()?;
        }
        let direct = (algorithm == Algorithm::Fewshot).then_some(Method::Surrogate);
        Ok(Self { algorithm, sizes: sizes.validated()?, direct, methods, projection })
    }

    pub fn multigrid(n: u64, m: u64, sparsity: u64, cycles: Cycles) -> Result<Self> {
        let cause = if !(1..=n).contains(&m) {
            format!("--m is {m}, but the coarse grid needs from 1 to --n points, which is {n}")
        } else if !(1..=m).contains(&sparsity) {
            format!("--sparsity is {sparsity}, but must be from 1 to --m, which is {m}")
        } else if cycles.q == 0 {
            "--q must be at least 1".into()
        } else if n.checked_mul(sparsity).is_none() {
            return Err(Refusal::limit("--n times --sparsity is past the limit of 2^64 parameters"));
        } else {
            let (sizes, direct) = (Sizes { n, d: n, m, k: 1, sparsity }, Some(Method::Residual(cycles)));
            return Ok(Self {
                algorithm: Algorithm::Amg,
                sizes,
                direct,
                methods: Methods::All,
                projection: Projection::Subsets,
            });
        };
        Err(Refusal::input(cause))
    }

    pub fn sizes(&self) -> Sizes {
        self.sizes
    }

    pub(super) fn sides(&self) -> &'static [Side] {
        if self.algorithm == Algorithm::Multisketch { &[Side::Left, Side::Right] } else { &[Side::Left] }
    }

    pub(super) fn decider(&self, method: Method, side: Side) -> Decider {
        Decider { algorithm: self.algorithm, sizes: self.sizes, method, side }
    }
}

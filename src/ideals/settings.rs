//! What a fit is asked for, and where it gives up.

use crate::hooks::Hooks;
use crate::numeric::Rational;
use crate::refusal::{Refusal, Result, message, setting};

/// Only ψ and τ decide O and the leading terms.
#[derive(Clone, Debug)]
pub struct Settings {
    pub psi: Rational,
    pub tau: Rational,
    /// Whether every witness is checked in rationals, and `auto` gives the true minimum.
    pub exact: bool,
    pub oracle: Oracle,
    /// Whether a generator with few terms is preferred to the one with the least mean square.
    pub sparse: bool,
    /// The last degree whose border is examined.
    pub up_to_degree: Option<usize>,
    pub limits: FitLimits,
    pub hooks: Hooks,
}

/// The solver that is tried first on each border term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oracle {
    Auto,
    Cg,
    Pcg,
    Bpcg,
    Agd,
}

crate::choice::choices!(Oracle {
    Auto = "auto": "An updated factorisation, and an active-set method where the l1 constraint binds",
    Cg = "cg": "Conditional gradients",
    Pcg = "pcg": "Pairwise conditional gradients",
    Bpcg = "bpcg": "Blended pairwise conditional gradients",
    Agd = "agd": "Accelerated gradient descent, projected on the l1 ball",
});

/// Each holds for one ideal.
#[derive(Clone, Copy, Debug)]
pub struct FitLimits {
    pub max_degree: usize,
    /// Of terms and generators together.
    pub max_terms: usize,
    /// Of exact elimination, in billions of products of machine words.
    pub max_work: u64,
}

impl Default for FitLimits {
    fn default() -> Self {
        Self { max_degree: 64, max_terms: 10_000, max_work: 10 }
    }
}

impl FitLimits {
    /// `size` is |O| + |G|.
    pub(super) fn check_size(&self, size: usize, degree: usize) -> Result<()> {
        if size <= self.max_terms {
            return Ok(());
        }
        let reason =
            format!("at degree {degree} the ideal needs more than {} terms and generators", self.max_terms);
        Err(Refusal::past(setting("max_terms"), reason))
    }
}

impl Settings {
    /// Float mode with the `auto` oracle and the default limits.
    pub fn new(psi: Rational, tau: Rational) -> Result<Self> {
        if psi < 0 {
            return Err(Refusal::input(message![setting("psi"), format!(" must be at least 0, not {psi}")]));
        }
        if tau < 2 {
            return Err(Refusal::input(message![setting("tau"), format!(" must be at least 2, not {tau}")]));
        }
        Ok(Self {
            psi,
            tau,
            exact: false,
            oracle: Oracle::Auto,
            sparse: false,
            up_to_degree: None,
            limits: FitLimits::default(),
            hooks: Hooks::default(),
        })
    }

    /// The bound on ‖c‖₁ that the leading 1 leaves.
    pub(super) fn radius(&self) -> Rational {
        &self.tau - Rational::from(1)
    }
}

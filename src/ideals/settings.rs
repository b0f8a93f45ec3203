//! What a fit is asked for, and where it gives up.

use crate::numeric::Rational;
use crate::refusal::{Refusal, Result};

/// Only ψ and τ decide O and the leading terms.
#[derive(Clone, Debug)]
pub struct Settings {
    pub psi: Rational,
    pub tau: Rational,
    /// Whether every witness is checked in rationals, and `auto` gives the true minimum.
    pub exact: bool,
    pub oracle: Oracle,
    pub limits: Limits,
}

/// The solver that is tried first on each border term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Oracle {
    /// An updated factorisation, and an active-set method where the l1 constraint binds
    #[default]
    Auto,
    /// Conditional gradients
    Cg,
    /// Pairwise conditional gradients
    Pcg,
    /// Blended pairwise conditional gradients
    Bpcg,
    /// Accelerated gradient descent, projected on the l1 ball
    Agd,
}

/// Each holds for one ideal.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Limits {
    /// Stop if the border is not empty past this degree
    #[arg(long, default_value_t = Self::default().max_degree)]
    pub max_degree: usize,
    /// Stop if an ideal needs more terms and generators than this
    #[arg(long, default_value_t = Self::default().max_terms)]
    pub max_terms: usize,
    /// Stop if exact elimination needs more than this many billion products of machine words
    #[arg(long, default_value_t = Self::default().max_work)]
    pub max_work: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_degree: 64, max_terms: 10_000, max_work: 10 }
    }
}

impl Limits {
    /// `size` is |O| + |G|.
    pub(super) fn check_size(&self, size: usize, degree: usize) -> Result<()> {
        if size <= self.max_terms {
            return Ok(());
        }
        Err(Refusal::limit(format!(
            "at degree {degree} the ideal needs more than {} terms and generators; raise --max-terms",
            self.max_terms
        )))
    }
}

impl Settings {
    /// Float mode with the `auto` oracle and the default limits.
    pub fn new(psi: Rational, tau: Rational) -> Result<Self> {
        if psi < 0 {
            return Err(Refusal::input(format!("--psi must be at least 0, not {psi}")));
        }
        if tau < 2 {
            return Err(Refusal::input(format!("--tau must be at least 2, not {tau}")));
        }
        Ok(Self { psi, tau, exact: false, oracle: Oracle::Auto, limits: Limits::default() })
    }

    /// The bound on ‖c‖₁ that the leading 1 leaves.
    pub(super) fn radius(&self) -> Rational {
        &self.tau - Rational::from(1)
    }
}

//! What a closed form's certificate claims, and which of its combinations have a meaning.

use crate::patterns::{SampleClaim, natural};
use crate::{Checked, Version, unreadable};
use num_bigint::BigUint;
use num_traits::Zero;
use serde::Deserialize;
use serde_json::Number;

/// The binomials of SCW's closed forms take about m steps on numbers of m words.
const MAX_ROWS: u64 = 20_000;

/// Reducing a fraction takes quadratic time.
const MAX_LEVEL_BITS: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    Scw,
    Butterfly,
    Multisketch,
    Fewshot,
    Amg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    /// Of one sketch.
    Scw,
    /// Of the matrix that multisketch returns.
    Returned,
    Surrogate,
    Residual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Method {
    Power,
    PowerDecell,
    Spectral,
    Direct,
    EigenvalueSum,
    Inertia,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Proxy {
    Power,
    Inertia,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claims {
    algorithm: Algorithm,
    method: Method,
    n: u64,
    d: u64,
    m: u64,
    k: u64,
    sparsity: u64,
    q: Option<u64>,
    pub parameters: Number,
    pub degree: Number,
    pub polynomials: Number,
    pub pdim_upper: Number,
    // Version 1 has none of the rest.
    loss: Option<Loss>,
    proxy: Option<Proxy>,
    levels: Option<Number>,
    sample_levels: Option<Number>,
    pub samples: Option<SampleClaim>,
    #[serde(default)]
    pub further: Vec<Claims>,
}

/// An m × n sketch with `sparsity` weights in each column, for rank k on n × d matrices. For multigrid, the
/// prolongation is n × m.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub n: u64,
    pub d: u64,
    pub m: u64,
    pub k: u64,
    pub sparsity: u64,
}

/// Which closed form applies.
pub enum Argument {
    Power {
        steps: u64,
    },
    PowerDecell {
        steps: u64,
    },
    Spectral,
    EigenvalueSum,
    /// `levels` is not 0.
    Inertia {
        levels: BigUint,
    },
    Surrogate,
    Residual {
        cycles: u64,
    },
}

/// A loss at possible sizes, and an argument that applies to it.
pub struct Subject {
    pub algorithm: Algorithm,
    pub loss: Loss,
    pub sizes: Sizes,
    pub argument: Argument,
}

impl Claims {
    pub fn subject(&self, version: Version) -> Checked<Subject> {
        let loss = self.loss(version)?;
        let (sizes, argument) = (self.sizes(loss)?, self.argument(loss)?);
        let proxy = match argument {
            Argument::Power { .. } | Argument::PowerDecell { .. } => Some(Proxy::Power),
            Argument::Inertia { .. } => Some(Proxy::Inertia),
            _ => None,
        };
        require!(version == Version::One || self.proxy == proxy, "`proxy` is not what this method bounds");
        Ok(Subject { algorithm: self.algorithm, loss, sizes, argument })
    }

    /// Rule: the loss is the one that the algorithm trains, or for multisketch that of the returned matrix.
    fn loss(&self, version: Version) -> Checked<Loss> {
        let trained = match self.algorithm {
            Algorithm::Scw | Algorithm::Butterfly | Algorithm::Multisketch => Loss::Scw,
            Algorithm::Fewshot => Loss::Surrogate,
            Algorithm::Amg => Loss::Residual,
        };
        match (version, self.loss) {
            (Version::One, _) if self.needs_version_two() => unreadable("these claims need version 2"),
            (Version::One, _) => Ok(trained),
            (Version::Two, None) => unreadable("the claims have no `loss`"),
            (Version::Two, Some(loss)) => {
                let is_returned = loss == Loss::Returned && self.algorithm == Algorithm::Multisketch;
                require!(loss == trained || is_returned, "`loss` is no loss of this algorithm");
                Ok(loss)
            }
        }
    }

    fn needs_version_two(&self) -> bool {
        matches!(self.method, Method::EigenvalueSum | Method::Inertia)
            || self.loss.is_some()
            || self.proxy.is_some()
            || self.samples.is_some()
            || !self.further.is_empty()
    }

    /// Rule: 1 ≤ k ≤ m ≤ n, k ≤ d and 1 ≤ sparsity ≤ m. A butterfly's n is a power of 2, and a right sketch has m ≤ d.
    fn sizes(&self, loss: Loss) -> Checked<Sizes> {
        let Self { n, d, m, k, sparsity, .. } = *self;
        let is_possible = (1..=m.min(d)).contains(&k)
            && (1..=m).contains(&sparsity)
            && m <= n
            && (self.algorithm != Algorithm::Butterfly || n.is_power_of_two())
            && (loss != Loss::Returned || m <= d);
        require!(is_possible, "the sizes are impossible");
        if m > MAX_ROWS && self.method != Method::Direct {
            return unreadable(format!("m is past the checker's limit of {MAX_ROWS}"));
        }
        Ok(Sizes { n, d, m, k, sparsity })
    }

    /// Rule: a method has the counts that it needs and no other, and applies to these losses alone.
    fn argument(&self, loss: Loss) -> Checked<Argument> {
        Ok(match (loss, self.method, self.q, &self.levels, &self.sample_levels) {
            (Loss::Scw, Method::Power, Some(steps), None, None) => Argument::Power { steps },
            (Loss::Scw, Method::PowerDecell, Some(steps), None, None) => Argument::PowerDecell { steps },
            (Loss::Scw, Method::Spectral, None, None, None) => Argument::Spectral,
            (Loss::Scw | Loss::Returned, Method::EigenvalueSum, None, None, None) => Argument::EigenvalueSum,
            (Loss::Scw | Loss::Returned, Method::Inertia, None, Some(claimed), Some(_)) => {
                Argument::Inertia { levels: levels(claimed)? }
            }
            (Loss::Surrogate, Method::Direct, None, None, None) => Argument::Surrogate,
            (Loss::Residual, Method::Direct, Some(cycles @ 1..), None, None) => Argument::Residual { cycles },
            _ => return unreadable("no closed form fits this algorithm, method, q and levels"),
        })
    }

    /// Those of the inertia proxy behind the sample counts.
    pub fn sample_levels(&self) -> Checked<Option<BigUint>> {
        self.sample_levels.as_ref().map(levels).transpose()
    }
}

fn levels(claimed: &Number) -> Checked<BigUint> {
    let levels = natural("a count of levels", claimed)?;
    require!(!levels.is_zero(), "a count of levels is 0");
    if levels.bits() > MAX_LEVEL_BITS {
        return unreadable(format!("a count of levels is past the checker's limit of {MAX_LEVEL_BITS} bits"));
    }
    Ok(levels)
}

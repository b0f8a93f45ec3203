//! Which of the library's programs decides "is the loss at least r?", and with which constants.

use crate::choice::{Choice, choices};
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::library;
use crate::hooks::Hooks;
use crate::refusal::{Refusal, Result};
use crate::sketching::closed_form::{self, ClosedForm, Cycles, Projection, Sizes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Scw,
    Butterfly,
    Multisketch,
    Fewshot,
    Amg,
}

choices!(Algorithm {
    Scw = "scw": "Low-rank approximation with a sparse sketch",
    Butterfly = "butterfly": "The same with a butterfly sketch",
    Multisketch = "multisketch": "The same with a sparse sketch on each side",
    Fewshot = "fewshot": "A sparse sketch that is learned on the few-shot surrogate loss",
    Amg = "amg": "Algebraic multigrid with a learned prolongation",
});

impl Algorithm {
    pub fn name(self) -> &'static str {
        self.word()
    }

    pub fn has_scw_loss(self) -> bool {
        !matches!(self, Self::Fewshot | Self::Amg)
    }
}

/// How the loss is decided. The first two are for SCW's loss, and the others for fewshot and amg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Power { q: u64, projection: Projection },
    Spectral,
    Surrogate,
    Residual(Cycles),
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Power { .. } => "power",
            Self::Spectral => "spectral",
            Self::Surrogate | Self::Residual(_) => "direct",
        }
    }
}

/// Only multisketch has a sketch on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn sketch_name(self) -> &'static str {
        if self == Self::Left { "S" } else { "R" }
    }
}

/// One of the library's programs at one size. For amg, `sizes` has d = n and k = 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LossProgram {
    pub algorithm: Algorithm,
    pub sizes: Sizes,
    pub method: Method,
    pub side: Side,
}

impl LossProgram {
    /// The name that `gjcheck show` knows the text by.
    pub fn text_name(&self) -> &'static str {
        match (self.algorithm, self.method) {
            (Algorithm::Scw, Method::Power { .. }) => "scw_power",
            (Algorithm::Scw, _) => "scw_spectral",
            (other, _) => other.name(),
        }
    }

    /// The sizes as the sketch sees them: a right sketch works on the transpose.
    pub fn sketch_sizes(&self) -> Sizes {
        match self.side {
            Side::Left => self.sizes,
            Side::Right => self.sizes.transposed(),
        }
    }

    /// The constants that are sizes.
    pub fn named_sizes(&self) -> Vec<(&'static str, u64)> {
        let Sizes { n, d, m, k, sparsity } = self.sizes;
        let mut named = match self.method {
            Method::Residual(Cycles { q, pre, post }) => {
                vec![("n", n), ("m", m), ("q", q), ("pre", pre), ("post", post)]
            }
            Method::Power { q, .. } => vec![("n", n), ("d", d), ("m", m), ("k", k), ("q", q)],
            Method::Spectral | Method::Surrogate => vec![("n", n), ("d", d), ("m", m), ("k", k)],
        };
        if self.algorithm != Algorithm::Butterfly {
            named.push(("sparsity", sparsity));
        }
        named
    }

    pub fn text(&self, limits: Limits, hooks: &Hooks) -> Result<SizedProgram> {
        let mut constants = self.named_sizes();
        if let Method::Power { projection, .. } = self.method {
            constants.push(("decell", u64::from(projection == Projection::Decell)));
            if self.algorithm != Algorithm::Scw {
                constants.push(("power", 1));
            }
        }
        if self.side == Side::Right {
            constants.push(("right", 1));
        }
        let settings: Vec<_> =
            constants.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let entry = library::entry(self.text_name())
            .ok_or_else(|| Refusal::input(format!("the library has no {}", self.text_name())))?;
        SizedProgram::with_hooks(entry.source(), &settings, limits, hooks)
    }

    pub fn closed_form(&self) -> ClosedForm {
        let sizes = self.sketch_sizes();
        let form = match self.method {
            Method::Power { q, projection } => closed_form::power(&sizes, q, projection),
            Method::Spectral => closed_form::spectral(&sizes),
            Method::Surrogate => closed_form::fewshot(&sizes),
            Method::Residual(cycles) => closed_form::amg(sizes.n, sizes.m, sizes.sparsity, cycles.q),
        };
        if self.algorithm == Algorithm::Butterfly { closed_form::butterfly(&sizes, form) } else { form }
    }
}

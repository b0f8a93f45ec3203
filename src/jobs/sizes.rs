//! The options that give one of the five algorithms its sizes and its methods.

use crate::refusal::{Place, Refusal, Result, message, setting};
use crate::sketching::algorithms::{Algorithm, Cycles, Methods, Problem};
use crate::sketching::closed_form::{Projection, Sizes};

/// Sums of a few sizes then fit in 64 bits.
const LARGEST: u64 = 1_000_000_000_000_000;

/// Those that were given. An algorithm refuses the ones that mean nothing to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SizeOptions {
    /// Rows of the input matrix.
    pub n: Option<u64>,
    /// Rows of the sketch; for amg, points of the coarse grid.
    pub m: Option<u64>,
    /// Rank of the approximation.
    pub k: Option<u64>,
    /// Columns of the input matrix; by default n.
    pub d: Option<u64>,
    /// Weights in each column of the sketch, or each row of the prolongation; by default 1.
    pub sparsity: Option<u64>,
    /// Two-grid cycles.
    pub q: Option<u64>,
    /// Smoothing steps before each coarse correction; by default 1.
    pub pre: Option<u64>,
    /// Smoothing steps after it; by default 1.
    pub post: Option<u64>,
    pub method: Option<Methods>,
    pub projection: Option<Projection>,
}

/// The options that mean nothing to an algorithm.
pub fn foreign_options(algorithm: Algorithm) -> &'static [&'static str] {
    match algorithm {
        Algorithm::Scw | Algorithm::Multisketch => &["q", "pre", "post"],
        Algorithm::Butterfly => &["q", "pre", "post", "sparsity"],
        Algorithm::Fewshot => &["q", "pre", "post", "method", "projection"],
        Algorithm::Amg => &["k", "d", "method", "projection"],
    }
}

fn out_of_range(name: &'static str) -> Refusal {
    Refusal::input("it must be a whole number from 0 to 1e15").at(Place::Argument(setting(name)))
}

impl SizeOptions {
    fn numbers(&mut self) -> [(&'static str, &mut Option<u64>); 8] {
        let Self { n, m, k, d, sparsity, q, pre, post, .. } = self;
        [
            ("n", n),
            ("m", m),
            ("k", k),
            ("d", d),
            ("sparsity", sparsity),
            ("q", q),
            ("pre", pre),
            ("post", post),
        ]
    }

    /// The names of the options that were given.
    pub fn given(mut self) -> Vec<&'static str> {
        let numbers = self.numbers().map(|(name, value)| (name, value.is_some()));
        let choices = [("method", self.method.is_some()), ("projection", self.projection.is_some())];
        numbers.into_iter().chain(choices).filter(|(_, is_given)| *is_given).map(|(name, _)| name).collect()
    }

    /// The sizes that were given.
    pub fn values(mut self) -> impl Iterator<Item = (&'static str, u64)> {
        self.numbers().map(|(name, value)| value.map(|value| (name, value))).into_iter().flatten()
    }

    /// Gives the size of this name a value, as a sweep does.
    pub fn set(&mut self, name: &str, value: i64) -> Result<()> {
        let (name, size) = self.numbers().into_iter().find(|(known, _)| *known == name).ok_or_else(|| {
            Refusal::input(format!("`{name}` is no size; they are n, m, k, d, sparsity, q, pre and post"))
                .at(Place::Argument(setting("vary")))
        })?;
        *size = Some(u64::try_from(value).map_err(|_| out_of_range(name))?);
        Ok(())
    }

    pub fn problem(mut self, algorithm: Algorithm) -> Result<Problem> {
        if let Some((name, _)) = self.numbers().into_iter().find(|(_, size)| **size > Some(LARGEST)) {
            return Err(out_of_range(name));
        }
        if let Some(name) = self.given().into_iter().find(|name| foreign_options(algorithm).contains(name)) {
            let refusal = Refusal::input(message![format!("{algorithm} has no "), setting(name)]);
            let help = message!["the count of power steps follows from ", setting("eps")];
            return Err(if name == "q" && algorithm.has_scw_loss() {
                refusal.with_help(help)
            } else {
                refusal
            });
        }
        let needed = |name: &'static str, size: Option<u64>| match size {
            None => Err(Refusal::input(message![format!("{algorithm} needs "), setting(name)])),
            Some(0) => Err(Refusal::input(message![setting(name), " must be at least 1"])),
            Some(size) => Ok(size),
        };
        let (n, m, sparsity) = (needed("n", self.n)?, needed("m", self.m)?, self.sparsity.unwrap_or(1));
        if algorithm == Algorithm::Amg {
            let (q, pre, post) = (needed("q", self.q)?, self.pre.unwrap_or(1), self.post.unwrap_or(1));
            return Problem::multigrid(n, m, sparsity, Cycles { q, pre, post });
        }
        let sizes = Sizes { n, d: needed("d", self.d.or(self.n))?, m, k: needed("k", self.k)?, sparsity };
        Problem::sketching(
            algorithm,
            sizes,
            self.method.unwrap_or_default(),
            self.projection.unwrap_or_default(),
        )
    }
}

//! The sizes of the five algorithms.

use crate::choice::choices;
use crate::refusal::{Message, Refusal, Result, message, setting};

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

/// Multigrid's q cycles, each with `pre` and `post` smoothing steps around its coarse correction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles {
    pub q: u64,
    pub pre: u64,
    pub post: u64,
}

/// Reads "m is 9, but …".
pub fn size_is(name: &'static str, size: u64, but: impl Into<Message>) -> Message {
    message![setting(name), format!(" is {size}, but "), but]
}

impl Sizes {
    /// The formulas need 1 ≤ k ≤ m ≤ n, k ≤ d and 1 ≤ sparsity ≤ m.
    pub fn validated(self) -> Result<Self> {
        let Self { n, d, m, k, sparsity } = self;
        let cause = if k == 0 {
            message![setting("k"), " must be at least 1"]
        } else if k > m {
            size_is(
                "k",
                k,
                message!["a sketch with ", setting("m"), format!(" {m} rows has rank at most {m}")],
            )
        } else if m > n {
            size_is("m", m, format!("the matrix to be sketched has only n = {n} rows"))
        } else if k > d {
            size_is("k", k, format!("the matrix has only d = {d} columns"))
        } else if !(1..=m).contains(&sparsity) {
            size_is(
                "sparsity",
                sparsity,
                message!["must be from 1 to ", setting("m"), format!(", which is {m}")],
            )
        } else if m > MAX_SKETCH_ROWS {
            let limit = format!("the limit is {MAX_SKETCH_ROWS} for every method");
            return Err(Refusal::limit(size_is("m", m, limit)));
        } else if n.checked_mul(sparsity.max(128)).is_none() {
            return Err(Refusal::limit(size_is("n", n, "that gives more parameters than the limit of 2^64")));
        } else {
            return Ok(self);
        };
        Err(Refusal::input(cause))
    }

    /// Of a sparse sketch. Validated sizes have fewer than 2^64.
    pub fn parameters(&self) -> u64 {
        self.n.saturating_mul(self.sparsity)
    }

    /// The weights of a butterfly that can reach its first m rows. Later layers change only the higher bits of
    /// an index, so an output of layer i counts if its lowest i + 1 bits are below m. They are at most 128 n.
    pub fn butterfly_parameters(&self) -> u64 {
        let in_layer = |bits: u32| (self.m.min(1 << bits) * (self.n >> bits)).saturating_mul(2);
        (1..=self.n.ilog2()).map(in_layer).fold(0, u64::saturating_add)
    }

    /// As a sketch on the right sees them.
    pub fn transposed(&self) -> Self {
        Self { n: self.d, d: self.n, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    const HEADLINE: Sizes = Sizes { n: 8, d: 8, m: 3, k: 2, sparsity: 1 };

    #[test]
    fn butterfly_weights_are_those_that_reach_the_sketch() {
        for (n, m) in [1u64, 2, 8, 32].into_iter().flat_map(|n| (1..=n).map(move |m| (n, m))) {
            let (mut live, mut weights): (BTreeSet<u64>, u64) = ((0..m).collect(), 0);
            for layer in (0..n.ilog2()).rev() {
                weights += 2 * live.len() as u64;
                live = live.iter().flat_map(|&j| [j, j ^ (1 << layer)]).collect();
            }
            assert_eq!(Sizes { n, m, ..HEADLINE }.butterfly_parameters(), weights);
        }
    }

    #[test]
    fn impossible_sizes_name_their_option() {
        assert_eq!(HEADLINE.validated(), Ok(HEADLINE));
        for (sizes, option) in [
            (Sizes { k: 0, ..HEADLINE }, "`k` must"),
            (Sizes { k: 4, ..HEADLINE }, "`k` is"),
            (Sizes { d: 1, ..HEADLINE }, "`k` is"),
            (Sizes { m: 9, ..HEADLINE }, "`m` is"),
            (Sizes { sparsity: 4, ..HEADLINE }, "`sparsity` is"),
        ] {
            assert!(sizes.validated().unwrap_err().to_string().contains(option));
        }
    }
}

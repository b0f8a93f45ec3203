//! The flags that give one of the five algorithms its sizes and its method.

use super::choice::choice;
use crate::jobs::sizes::{SizeOptions, foreign_options};
use crate::numeric::parse_exact;
use crate::sketching::algorithms::{Algorithm, Methods};
use crate::sketching::closed_form::Projection;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct SizeArgs {
    /// Rows of the input matrix
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    n: Option<u64>,
    /// Rows of the sketch; for amg, points of the coarse grid
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    m: Option<u64>,
    /// Rank of the approximation
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    k: Option<u64>,
    /// Columns of the input matrix [default: n]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    d: Option<u64>,
    /// Weights in each column of the sketch, or each row of the prolongation [default: 1]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    sparsity: Option<u64>,
    /// Two-grid cycles
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    q: Option<u64>,
    /// Smoothing steps before each coarse correction [default: 1]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    pre: Option<u64>,
    /// Smoothing steps after it [default: 1]
    #[arg(long, value_parser = whole, allow_negative_numbers = true)]
    post: Option<u64>,
    /// How to bound SCW's loss [default: all]
    #[arg(long, value_parser = choice::<Methods>())]
    method: Option<Methods>,
    /// The form of the power method's projections [default: subsets]
    #[arg(long, value_parser = choice::<Projection>())]
    projection: Option<Projection>,
}

pub fn whole(text: &str) -> Result<u64, String> {
    u64::try_from(&parse_exact(text)?).map_err(|_| "it must be a whole number from 0 to 1e15".into())
}

/// Leaves the flags that mean nothing to an algorithm out of its help.
pub fn hide_foreign(algorithm: Algorithm) -> impl Fn(clap::Arg) -> clap::Arg {
    move |flag| {
        let is_foreign = foreign_options(algorithm).contains(&flag.get_id().as_str());
        flag.hide(is_foreign)
    }
}

impl SizeArgs {
    pub fn options(&self) -> SizeOptions {
        let Self { n, m, k, d, sparsity, q, pre, post, method, projection } = *self;
        SizeOptions { n, m, k, d, sparsity, q, pre, post, method, projection }
    }
}

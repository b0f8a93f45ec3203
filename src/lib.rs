//! Exact runs, numeric generalisation bounds and checkable certificates for learned algorithms.
//!
//! - [`Program`] bounds the pseudo-dimension of an algorithm in the .gj language.
//! - [`Oavi`] fits an approximate vanishing ideal to [`Points`].
//! - [`verify()`] checks the certificate of either.
//!
//! The command `gjcheck` does these and more.

#[warn(missing_docs)]
mod api;
#[doc(hidden)]
pub mod binding;
mod certificate;
mod choice;
mod cli;
#[doc(hidden)]
pub mod fuzz;
mod gj;
mod hooks;
mod hunt;
mod ideals;
mod io;
mod jobs;
mod numeric;
mod refusal;
mod report;
mod sketching;

pub use api::{Bound, Error, Generator, Limit, Oavi, Points, Program, VanishingIdeal, Verdict, verify};

#[doc(hidden)]
pub use cli::{command_line, command_line_of};

/// What the benchmarks reach for. It is no part of the API.
#[doc(hidden)]
pub mod internal {

    pub use crate::ideals::{Gram, Scale, Scaling, Subset, Term};
    pub use crate::io::parse_mtx_float;
    pub use crate::numeric::{Grid, Matrix, Rational, seeded};
    pub use crate::sketching::lra::exact::{loss_interval, proxy_loss};
    pub use crate::sketching::lra::float::{Approximation, Operand};
    pub use crate::sketching::lra::{Budget, count_sketch};
}

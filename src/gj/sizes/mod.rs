//! Bounds for all sizes: reads a program with its constants left as letters, and unrolls nothing.

pub mod notation;
pub mod order;
pub mod size;
mod theorem;

pub use size::{Letter, Size, Sizes, Term};
pub use theorem::{ClaimForAllSizes, CountedTest, CutValue, NamedLoop, Quote, Round, Theorem, ValueRule};

//! Bounds for all sizes: reads a program with its constants left as letters, and unrolls nothing.
//!
//! docs/internals/all-sizes.md has the rules, and why each is sound.

mod carried;
mod claims;
mod counting;
mod defeat;
mod degrees;
mod derivation;
mod evidence;
mod functions;
mod graph;
mod hazards;
mod induction;
mod measures;
pub mod notation;
mod numbers;
pub mod order;
mod proof;
mod rounds;
pub mod size;
mod test_degree;
mod theorem;
mod work;

pub use evidence::Evidence;
pub use functions::{Calls, Formula, Rewrite};
pub use numbers::Numbers;
pub use proof::{Proof, Request, prove};
pub use size::{Letter, Size, Sizes, Term};
pub use theorem::{CountedTest, CutValue, Lemma, NamedLoop, NewParameter, Quote, Round, Theorem, ValueRule};

//! Results as LaTeX: a small document whose body can be pasted into a paper.

mod algorithm;
mod analysis;
mod document;
mod finding;
mod functions;
mod ideals;
mod notation;
pub(super) mod numbers;
mod text;
mod theorem;

pub use algorithm::algorithm;
pub use analysis::{analysis, by_cuts};
pub use ideals::ideals;
pub(super) use notation::Typeset;
pub(super) use numbers::exact as exact_number;
pub use theorem::theorem;

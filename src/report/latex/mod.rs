//! Results as LaTeX: a small document whose body can be pasted into a paper.

mod algorithm;
mod analysis;
mod document;
mod finding;
mod ideals;
pub(super) mod numbers;
mod text;

pub use algorithm::algorithm;
pub use analysis::{analysis, by_cuts};
pub use ideals::ideals;
pub(super) use numbers::exact as exact_number;

//! Learned linear algebra: projection, low-rank approximation, the five algorithms, and their training.

pub mod algorithms;
pub mod closed_form;
pub mod learn;
pub mod lra;
pub mod power;

//! Exact mode, and what float mode falls back on. It works in integers over common denominators.

mod bareiss;
mod integers;
mod moments;
mod solver;

pub use integers::IntegerPoints;
pub use moments::Moments;
pub use solver::ExactSolver;

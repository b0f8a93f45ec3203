//! Low-rank approximation in floats, for matrices of any size.

mod approximation;
mod basis;
mod kernel;
mod operand;
mod optimal;
mod proxy;

pub use crate::numeric::eigen::descending_eigen;
pub use approximation::Approximation;
pub use basis::Basis;
pub use operand::Operand;
pub use optimal::{optimal_loss, optimal_loss_entries};

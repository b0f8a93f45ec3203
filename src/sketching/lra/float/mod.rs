//! Low-rank approximation in floats, for matrices of any size.

mod approximation;
mod basis;
mod operand;
mod optimal;
mod proxy;

pub use approximation::{Approximation, descending_eigen};
pub use basis::Basis;
pub use operand::Operand;
pub use optimal::{optimal_loss, optimal_loss_entries};

//! Float mode: the Gram matrix, the solvers, and the bound on their rounding errors.
//!
//! A solver may return anything. Only `rounding` decides, as docs/internals/rounding.md derives.

mod cholesky;
mod column;
mod first_order;
mod gram;
mod kernel;
mod quadratic;
mod rounding;
mod solver;
mod sparse;

pub use cholesky::Cholesky;
pub use column::Column;
pub use gram::Gram;
pub use kernel::Kernel;
pub use solver::FloatSolver;

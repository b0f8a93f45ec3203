//! The oracle approximate vanishing ideal algorithm, with a witness for each border term.
//!
//! `fit_points`, `fit_table` and `fit_cloud` are the usual entries. To fit one set of points at several
//! values of ψ, make a `Sample` and call `Sample::fit` on it again and again.

mod blocks;
mod classify;
mod cloud;
mod exact;
mod fit;
mod float;
mod generalisation;
mod held;
mod ideal;
pub mod laws;
mod model;
mod order;
mod points;
mod scaling;
mod settings;
mod table;
mod term;
#[cfg(test)]
mod tests;
pub mod twin;
mod wolfe;

pub use blocks::{AskBlocks, Blocks, answer_for_block};
pub use classify::{Choice, Effort, Overflow, Protocol, Run, SavedModel, Search, best_class};
pub use cloud::Cloud;
pub use fit::Sample;
pub use float::Gram;
pub use generalisation::{GeneralisationGap, IdealSize};
pub use ideal::{Coefficients, Decision, Ideal, SettledBy, Witness};
pub use model::Model;
pub use order::Order;
pub use points::Subset;
pub use scaling::{Scale, Scaling};
pub use settings::{FitLimits, Oracle, Settings};
pub use table::{Fitted, fit_cloud, fit_points, fit_table, rows_by_class};
pub use term::Term;

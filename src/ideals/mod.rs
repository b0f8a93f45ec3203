//! The oracle approximate vanishing ideal algorithm, with a witness for each border term.
//!
//! `fit_points` and `fit_table` are the usual entries. To fit one set of points at several values of
//! ψ, make a `Sample` and call `Sample::fit` on it again and again.

mod classify;
mod exact;
mod fit;
mod float;
mod generalisation;
mod ideal;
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

pub use classify::{Choice, NewPoints, Protocol, Run, SavedModel, Search};
pub use fit::Sample;
pub use float::Gram;
pub use generalisation::{GeneralisationGap, IdealSize};
pub use ideal::{Coefficients, Decider, Ideal, Step, Witness};
pub use model::Model;
pub use order::Order;
pub use points::Subset;
pub use scaling::{Scale, Scaling};
pub use settings::{Limits, Oracle, Settings};
pub use table::{Fitted, fit_points, fit_table};
pub use term::Term;

//! Classification: an ideal for each class, the map x ↦ (|g(x)|) over all generators g, and a linear
//! classifier on that.

mod columns;
mod features;
mod linear;
mod pipeline;
mod products;
mod protocol;
mod saved;
mod split;
mod svm;

pub use linear::StoredClassifier;
pub use pipeline::Search;
pub use protocol::{Choice, Protocol, Run};
pub use saved::{NewPoints, SavedModel};

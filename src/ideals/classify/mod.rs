//! Classification: an ideal for each class, the map x ↦ (|g(x)|) over all generators g, and a linear
//! classifier on that.

mod features;
mod linear;
mod pipeline;
mod products;
mod protocol;
mod saved;
mod search;
mod split;
mod svm;

pub use linear::best_class;
pub use protocol::{Choice, Protocol, Run};
pub use saved::{Overflow, SavedModel};
pub use search::{Effort, Search};

//! Results as self-contained web pages. Each has a size limit that no input can pass.

mod algorithm;
mod analysis;
mod bars;
mod chart;
mod finding;
mod ideals;
mod laws;
mod learning;
mod listing;
mod page;
mod parts;
mod plane;
mod risk;
mod sweep;
mod theorem;
mod tuning;
mod zero_set;

pub use algorithm::algorithm;
pub use analysis::analysis;
pub use ideals::ideals;
pub use laws::laws;
pub use learning::learning;
pub use page::Page;
pub use sweep::sweep;
pub use theorem::theorem;
pub use tuning::tuning;

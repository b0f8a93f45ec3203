//! The public Rust API: opaque types over the private modules.

mod bound;
mod error;
mod ideal;
mod points;
mod program;
mod progress;
mod verify;

pub use bound::Bound;
pub use error::Error;
pub use ideal::{Generator, Oavi, VanishingIdeal};
pub use points::Points;
pub use program::{Limit, Program};
pub use verify::{Verdict, verify};

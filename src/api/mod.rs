//! The public Rust API: opaque types over the private modules.

mod error;
mod ideal;
mod points;
mod program;
mod verify;

pub use error::Error;
pub use ideal::{Generator, Oavi, VanishingIdeal};
pub use points::Points;
pub use program::{Bound, Program};
pub use verify::{Verdict, verify};

//! Goldberg-Jerrum algorithms: their language, their runs, their analysis, and the bounds that follow.

pub mod analysis;
pub mod bounds;
pub mod graph;
pub mod interp;
pub mod lang;
pub mod shatter;
pub mod sizes;
pub mod sweep;
pub mod tuning;

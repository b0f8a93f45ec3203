//! The jobs on approximate vanishing ideals.

pub mod apply;
pub mod classify;
mod columns;
pub mod fit;
pub mod laws;
pub mod points;
pub mod predict;
pub mod transform;

use crate::numeric::Rational;
use crate::refusal::{Refusal, Result, message, setting};

pub const DEFAULT_TAU: u32 = 1000;
/// 1.6 GB of floats.
pub const MAX_ENTRIES: u64 = 200_000_000;

pub fn default_delta() -> Rational {
    Rational::from_unsigneds(1u8, 20)
}

fn check_delta(delta: &Rational) -> Result<()> {
    if *delta > 0 && *delta < 1 {
        return Ok(());
    }
    Err(Refusal::input(message![setting("delta"), format!(" must be above 0 and below 1, not {delta}")]))
}

fn check_degree(up_to_degree: Option<usize>) -> Result<()> {
    match up_to_degree {
        Some(0) => Err(Refusal::input(message![setting("up_to_degree"), " must be at least 1"])),
        _ => Ok(()),
    }
}

//! Verifies gjcheck's certificates. It uses nothing of gjcheck itself, and searches for nothing.
//!
//! [`verify`] reads a certificate's envelope and hands the rest to the rules of its kind, each of which is
//! one module. docs/formats/certificates.md defines the format.

/// Fails unless the condition holds. The message names the step.
macro_rules! require {
    ($holds:expr, $($step:tt)+) => {
        if !$holds {
            return Err($crate::Failure::Wrong(format!($($step)+)));
        }
    };
}

mod bound;
mod closed_form;
mod conclusion;
mod dimension;
mod envelope;
mod failure;
mod ideal;
pub mod interpreter;
pub mod language;
mod meter;
mod number;
pub mod patterns;
mod shattering;
mod theorem;
mod wording;

pub use bound::program_digest;
pub use conclusion::{Conclusion, Hypothesis, Proved};
pub use envelope::{Envelope, FORMAT, Kind, Version};
pub use failure::Failure;
pub use ideal::{Points, ReadPoints};
pub use meter::{Meter, Watcher};
pub use number::decimal;
pub use wording::visible;

use envelope::Case;
use failure::{Checked, unreadable, wrong};
use std::sync::Arc;

/// Holds the deepest program that [`language`] reads. Untouched pages cost nothing.
const STACK_BYTES: usize = 128 << 20;

/// What a check may use besides the certificate.
#[derive(Clone, Default)]
pub struct Surroundings<'a> {
    /// Only an ideal needs it.
    pub data: Option<&'a ReadPoints<'a>>,
    pub watcher: Option<Arc<dyn Watcher>>,
}

/// A certificate whose claims follow from its evidence.
#[derive(Clone, Debug)]
pub struct Verified {
    pub envelope: Envelope,
    pub conclusion: Conclusion,
}

/// Checks the JSON text of a certificate. Only an ideal needs `data`.
pub fn verify(text: &str, data: Option<&ReadPoints>) -> Result<Verified, Failure> {
    verify_in(text, &Surroundings { data, watcher: None })
}

/// [`verify`], for a caller who follows the check and may stop it.
pub fn verify_in(text: &str, surroundings: &Surroundings) -> Result<Verified, Failure> {
    on_deep_stack(|| judge(text, surroundings))
}

/// For the writer of an ideal's certificate: finds out quickly whether it can be read, and checked within
/// the limits. Success proves nothing of its claims.
pub fn rehearse(text: &str, points: &dyn Points, surroundings: &Surroundings) -> Result<(), Failure> {
    ideal::rehearse(&Case::new(text, &Envelope::read(text)?, surroundings), points)
}

fn on_deep_stack<T: Send>(work: impl FnOnce() -> Checked<T> + Send) -> Checked<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        match thread.spawn_scoped(scope, work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(cause) => unreadable(format!("the checker's thread cannot start: {cause}")),
        }
    })
}

fn judge(text: &str, surroundings: &Surroundings) -> Checked<Verified> {
    let envelope = Envelope::read(text)?;
    envelope.check_library()?;
    let case = Case::new(text, &envelope, surroundings);
    let conclusion = match envelope.kind {
        Kind::Bound => bound::check(&case)?,
        Kind::ClosedForm => closed_form::check(&case)?,
        Kind::Ideal => ideal::check(&case)?,
        Kind::Shattering => shattering::check(&case)?,
        Kind::Theorem => theorem::check(&case)?,
    };
    Ok(Verified { envelope, conclusion })
}

//! Verifies certificates. It uses no other part of this crate, and searches for nothing.
//!
//! docs/formats/certificates.md defines the format.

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
mod dimension;
mod ideal;
mod meter;
mod number;
pub mod patterns;
mod shattering;

pub use bound::program_digest;
pub use ideal::{Points, ReadPoints};

use meter::Meter;
use serde::Deserialize;
use serde_json::Value;

pub const FORMAT: &str = "gjcheck-certificate";
pub const VERSION: u64 = 1;
/// Each takes up to about 100 bytes once it is read.
const MAX_ITEMS: usize = 40_000_000;

/// A certificate whose claims follow from its evidence.
#[derive(Clone, Debug)]
pub struct Verified {
    pub claims: Value,
    /// What was checked, a sentence each.
    pub proved: Vec<String>,
    /// What the claims rest on that was not checked.
    pub trusted: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The certificate or its data cannot be read, or is past a limit. This says nothing of the claims.
    Unreadable(String),
    /// The evidence does not show the claims. The message names the step that fails.
    Wrong(String),
}

type Checked<T> = Result<T, Failure>;

/// What the rules for one kind of certificate conclude.
struct Findings {
    proved: Vec<String>,
    trusted: Vec<String>,
}

#[derive(Deserialize)]
struct Envelope {
    format: Option<String>,
    version: Option<u64>,
    #[serde(default)]
    kind: Value,
    #[serde(default)]
    claims: Value,
}

/// Only an ideal needs `data`.
pub fn verify(text: &str, data: Option<&ReadPoints>) -> Result<Verified, Failure> {
    if text.bytes().filter(|byte| matches!(byte, b'{' | b'[' | b',')).count() > MAX_ITEMS {
        return unreadable(format!("it is past the checker's limit of {MAX_ITEMS} JSON values"));
    }
    let envelope: Envelope = parse(text)?;
    if envelope.format.as_deref() != Some(FORMAT) {
        return unreadable(format!("not a certificate: its `format` is not \"{FORMAT}\""));
    }
    if envelope.version != Some(VERSION) {
        let found = envelope.version.map_or("no version".into(), |version| format!("version {version}"));
        return unreadable(format!("it has {found}, and this checker reads version {VERSION}"));
    }
    let Findings { proved, trusted } = match envelope.kind.as_str() {
        Some("bound") => bound::check(&parse(text)?, text.len() as f64)?,
        Some("closed-form") => closed_form::check(&parse(text)?)?,
        Some("ideal") => ideal::check(&parse(text)?, data)?,
        Some("shattering") => shattering::check(&parse(text)?)?,
        _ => return unreadable(format!("the kind {} is unknown", envelope.kind)),
    };
    Ok(Verified { claims: envelope.claims, proved, trusted })
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Checked<T> {
    serde_json::from_str(text).or_else(|cause| unreadable(format!("not a readable certificate: {cause}")))
}

fn unreadable<T>(cause: impl Into<String>) -> Checked<T> {
    Err(Failure::Unreadable(cause.into()))
}

fn wrong<T>(step: impl Into<String>) -> Checked<T> {
    Err(Failure::Wrong(step.into()))
}

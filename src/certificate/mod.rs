//! Writes certificates, and hands them with their data to the checker.

mod bound;
mod closed_form;
mod data;
mod ideal;
mod shattering;

pub use bound::bound;
pub use closed_form::closed_form;
pub use data::{points_in, read_points};
pub use ideal::of_ideals;
pub use shattering::{Margin, shattering};

use crate::io::write_whole;
use crate::refusal::Result;
use gjcheck_checker::{FORMAT, VERSION};
use serde::Serialize;
use std::path::Path;

/// A whole certificate. `evidence` is a struct or a map, whose keys stand beside the others.
#[derive(Serialize)]
pub struct Certificate<Claims, Evidence> {
    format: &'static str,
    version: u64,
    kind: &'static str,
    claims: Claims,
    #[serde(flatten)]
    evidence: Evidence,
}

impl<Claims: Serialize, Evidence: Serialize> Certificate<Claims, Evidence> {
    pub fn new(kind: &'static str, claims: Claims, evidence: Evidence) -> Self {
        Self { format: FORMAT, version: VERSION, kind, claims, evidence }
    }

    pub fn text(&self) -> String {
        // Every key is a string, so this cannot fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        write_whole(path, |file| {
            serde_json::to_writer(&mut *file, self)?;
            writeln!(file)
        })
    }
}

//! Writes certificates, and hands them with their data to the checker.

mod bound;
mod checking;
mod closed_form;
mod data;
mod ideal;
mod limits;
mod replay;
mod shattering;
mod theorem;

pub use bound::{bound, bound_at};
pub use checking::{check, refusal};
pub use closed_form::closed_form;
pub use data::{read_points, to_checker};
pub use gjcheck_checker::Kind;
pub use ideal::of_ideals;
pub use replay::{Replayed, replay};
pub use shattering::{Margin, shattering};
pub use theorem::theorem;

use crate::gj::interp::Limits;
use crate::gj::lang::{Program, library};
use crate::hooks::Hooks;
use crate::io::write_whole;
use crate::refusal::Result;
use gjcheck_checker::language::Library;
use gjcheck_checker::{FORMAT, Version};
use limits::RecordedLimits;
use serde::Serialize;
use serde_json::Value;
use std::path::Path;

/// A whole certificate. `evidence` is a struct or a map, whose keys stand beside the others.
#[derive(Serialize)]
pub struct Certificate<Claims, Evidence> {
    format: &'static str,
    version: Version,
    kind: Kind,
    claims: Claims,
    #[serde(skip_serializing_if = "Library::is_empty")]
    library: Library,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<RecordedLimits>,
    #[serde(flatten)]
    evidence: Evidence,
}

impl<Claims: Serialize, Evidence: Serialize> Certificate<Claims, Evidence> {
    pub fn new(kind: Kind, claims: Claims, evidence: Evidence) -> Self {
        let (library, limits) = Default::default();
        Self { format: FORMAT, version: Version::NEWEST, kind, claims, library, limits, evidence }
    }

    /// Carries the library files that the program calls, directly or not.
    pub fn calling(self, program: &Program) -> Self {
        Self { library: called_files(program), ..self }
    }

    /// Records the limits under which the source was unrolled, so that `verify` can unroll it again.
    pub fn within(self, limits: Limits) -> Self {
        Self { limits: Some(limits.into()), ..self }
    }

    /// This evidence under another certificate's claims, which are read by that one's version.
    pub fn under(self, claims: &Value, version: Version) -> Certificate<&Value, Evidence> {
        let Self { format, kind, library, limits, evidence, .. } = self;
        Certificate { format, version, kind, claims, library, limits, evidence }
    }

    pub fn claims(&self) -> Value {
        serde_json::to_value(&self.claims).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        // Every key is a string, so this cannot fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Its text, which is refused unless the checker accepts it.
    pub fn checked_text(&self, hooks: &Hooks) -> Result<String> {
        let text = self.text();
        checking::admit(&text, None, hooks)?;
        self.limits
            .iter()
            .flat_map(|limits| limits.warnings(text.len()))
            .for_each(|remark| hooks.warn(remark));
        Ok(text)
    }

    /// Writes nothing unless the checker accepts it.
    pub fn write(&self, path: &Path, hooks: &Hooks) -> Result<()> {
        save(&self.checked_text(hooks)?, path)
    }

    /// [`Self::write`] for an ideal, which was fitted to `table`.
    pub fn write_for(&self, table: &crate::io::Table, path: &Path, hooks: &Hooks) -> Result<()> {
        let text = self.text();
        checking::admit(&text, Some(table), hooks)?;
        save(&text, path)
    }
}

fn save(text: &str, path: &Path) -> Result<()> {
    write_whole(path, |file| writeln!(file, "{text}"))
}

fn called_files(program: &Program) -> Library {
    let linked = program.functions.iter().filter(|function| function.span.in_library);
    let called: Vec<&str> = linked.map(|function| function.name.trim_matches('`')).collect();
    let files =
        library::FUNCTIONS.iter().filter(|file| file.function_names().any(|name| called.contains(&name)));
    files.map(|file| (file.name, file.text)).collect()
}

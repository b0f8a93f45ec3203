//! The keys that every certificate has, and what the rules of its kind are given.

use crate::language::{Library, Program};
use crate::{Checked, Meter, Surroundings, unreadable, wrong};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const FORMAT: &str = "gjcheck-certificate";

/// Each takes up to about 100 bytes once it is read.
const MAX_JSON_VALUES: usize = 40_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "u64")]
pub enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    /// The version in which certificates are written.
    pub const NEWEST: Self = Self::Two;
}

impl From<Version> for u64 {
    fn from(version: Version) -> Self {
        version as Self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Bound,
    ClosedForm,
    Ideal,
    Shattering,
    Theorem,
}

#[derive(Clone, Debug)]
pub struct Envelope {
    pub version: Version,
    pub kind: Kind,
    pub claims: Value,
    /// The text that gives the source's calls their meaning.
    pub library: Library,
}

/// Any JSON object fits, so that a file of another format or version is told so.
#[derive(Deserialize)]
struct Written {
    format: Option<String>,
    version: Option<u64>,
    #[serde(default)]
    kind: Value,
    #[serde(default)]
    claims: Value,
    #[serde(default)]
    library: Value,
}

impl Envelope {
    pub fn read(text: &str) -> Checked<Self> {
        if text.bytes().filter(|byte| matches!(byte, b'{' | b'[' | b',')).count() > MAX_JSON_VALUES {
            return unreadable(format!("it is past the checker's limit of {MAX_JSON_VALUES} JSON values"));
        }
        let written: Written = parse(text)?;
        if written.format.as_deref() != Some(FORMAT) {
            return unreadable(format!("not a certificate: its `format` is not \"{FORMAT}\""));
        }
        let version = version(written.version)?;
        let Ok(kind) = Kind::deserialize(&written.kind) else {
            return unreadable(format!("the kind {:.40} is unknown", written.kind.to_string()));
        };
        if !written.claims.is_object() {
            return unreadable("`claims` is not an object, which would name each claim");
        }
        Ok(Self { version, kind, claims: written.claims, library: library(version, written.library)? })
    }

    /// Rule: each library file is one that a release had. Otherwise a certificate could give a well-known
    /// name, such as `loss_reaches`, a meaning of its own.
    pub(crate) fn check_library(&self) -> Checked<()> {
        match self.library.unreleased().next() {
            Some(name) => {
                wrong(format!("the library file `{name:.40}` is of no release that this checker knows"))
            }
            None => Ok(()),
        }
    }
}

fn version(written: Option<u64>) -> Checked<Version> {
    let found = match written {
        Some(1) => return Ok(Version::One),
        Some(2) => return Ok(Version::Two),
        Some(other) => format!("version {other}"),
        None => "no version".into(),
    };
    unreadable(format!("it has {found}, and this checker reads versions 1 and 2"))
}

/// Rule: a certificate carries the library files that its source calls. Version 1 carries none, and only the
/// first release wrote it, so it means that release's library.
fn library(version: Version, written: Value) -> Checked<Library> {
    match (version, written) {
        (Version::One, _) => Ok(Library::first_release()),
        (Version::Two, Value::Null) => Ok(Library::default()),
        (Version::Two, files) => serde_json::from_value(files)
            .or_else(|_| unreadable("`library` is not an object from names to texts")),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Checked<T> {
    serde_json::from_str(text).or_else(|cause| unreadable(format!("not a readable certificate: {cause}")))
}

/// A certificate, as the rules of its kind see it.
pub struct Case<'a> {
    pub version: Version,
    pub library: &'a Library,
    pub surroundings: &'a Surroundings<'a>,
    text: &'a str,
}

impl<'a> Case<'a> {
    pub fn new(text: &'a str, envelope: &'a Envelope, surroundings: &'a Surroundings<'a>) -> Self {
        Self { version: envelope.version, library: &envelope.library, surroundings, text }
    }

    /// The whole certificate, in the shape that its kind gives it.
    pub fn read<T: Deserialize<'a>>(&self) -> Checked<T> {
        parse(self.text)
    }

    pub fn bytes(&self) -> f64 {
        self.text.len() as f64
    }

    /// A budget of this much work and memory, which also stops when the caller asks.
    pub fn meter(&self, work: f64, words: f64) -> Meter {
        Meter::new(work, words).watched_by(self.surroundings.watcher.clone())
    }

    /// `source`, parsed and linked with the certificate's library.
    pub fn program(&self, source: &str, meter: &Meter) -> Checked<Program> {
        Program::read(source, self.library, meter)
    }
}

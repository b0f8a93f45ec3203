//! What a reader reads: a file, standard input, or bytes in memory, with a name for messages.

use crate::refusal::{Message, Place, Refusal, Result};
use std::borrow::Cow;
use std::ffi::OsString;
use std::fmt::{self, Debug, Display};
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Clones share what was read, so a pipe is read once however many readers ask.
#[derive(Clone)]
pub struct Input(Arc<Shared>);

struct Shared {
    name: String,
    /// `None` for standard input, and for bytes that were in memory from the start.
    path: Option<PathBuf>,
    storage: OnceLock<std::result::Result<Storage, String>>,
}

enum Storage {
    /// A regular file stays where it is, so that a large array is never held whole.
    File(PathBuf),
    Memory(Vec<u8>),
}

/// An input's bytes, from any position.
pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

impl Input {
    /// Any path, also that of a pipe. `-` is a file of that name.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(path.display().to_string(), Some(path), OnceLock::new())
    }

    pub fn standard() -> Self {
        Self::new("standard input".into(), None, OnceLock::new())
    }

    /// What a file would hold.
    pub fn bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name.into(), None, Ok(Storage::Memory(bytes)).into())
    }

    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::bytes(name, text.into().into_bytes())
    }

    fn new(
        name: String,
        path: Option<PathBuf>,
        storage: OnceLock<std::result::Result<Storage, String>>,
    ) -> Self {
        Self(Arc::new(Shared { name, path, storage }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    pub fn place(&self) -> Place {
        Place::file(self.name())
    }

    /// Refuses this input as bad.
    pub fn refusal(&self, reason: impl Into<Message>) -> Refusal {
        Refusal::input(reason).at(self.place())
    }

    pub fn read_bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self.storage()? {
            Storage::File(path) => {
                std::fs::read(path).map(Cow::Owned).map_err(|cause| self.unreadable(cause))
            }
            Storage::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// UTF-8, or what the byte-order mark says.
    pub fn read_text(&self) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(&self.read_bytes()?).0.into_owned())
    }

    /// Each reader has a position of its own, so that several threads can read at once.
    pub(super) fn reader(&self) -> Result<Box<dyn Reader + '_>> {
        match self.storage()? {
            Storage::File(path) => Ok(Box::new(File::open(path).map_err(|cause| self.unreadable(cause))?)),
            Storage::Memory(bytes) => Ok(Box::new(Cursor::new(bytes))),
        }
    }

    /// Whether the content starts with these bytes.
    pub(super) fn starts_with(&self, magic: &[u8]) -> Result<bool> {
        let mut start = Vec::new();
        self.reader()?
            .take(magic.len() as u64)
            .read_to_end(&mut start)
            .map_err(|cause| self.unreadable(cause))?;
        Ok(start == magic)
    }

    pub(super) fn unreadable(&self, cause: impl Display) -> Refusal {
        self.refusal(cause.to_string())
    }

    fn storage(&self) -> Result<&Storage> {
        let stored = self.0.storage.get_or_init(|| store(self.path()).map_err(|cause| cause.to_string()));
        stored.as_ref().map_err(|cause| self.unreadable(cause))
    }
}

fn store(path: Option<&Path>) -> std::io::Result<Storage> {
    let mut bytes = Vec::new();
    match path {
        Some(path) if path.metadata()?.is_file() => return Ok(Storage::File(path.to_owned())),
        Some(path) => File::open(path)?.read_to_end(&mut bytes)?,
        None => std::io::stdin().read_to_end(&mut bytes)?,
    };
    Ok(Storage::Memory(bytes))
}

/// A word of a command line, where `-` is standard input.
impl From<OsString> for Input {
    fn from(word: OsString) -> Self {
        if word == "-" { Self::standard() } else { Self::file(word) }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Input {
    fn from(path: &P) -> Self {
        Self::file(path.as_ref())
    }
}

impl From<&Input> for Input {
    fn from(input: &Input) -> Self {
        input.clone()
    }
}

impl Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Input").field(&self.name()).finish()
    }
}

//! What a reader reads: a file, standard input, or bytes in memory, with a name for messages.

use super::unpack::Room;
use crate::refusal::{Message, Place, Refusal, Result};
use std::borrow::Cow;
use std::ffi::OsString;
use std::fmt::{self, Debug, Display};
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const GZIP: &[u8] = b"\x1f\x8b";

/// Clones share what was read, so a pipe is read once however many readers ask. Gzip is unpacked.
#[derive(Clone)]
pub struct Input(Arc<Shared>);

struct Shared {
    name: String,
    /// `None` for standard input, and for bytes that were in memory from the start.
    path: Option<PathBuf>,
    storage: OnceLock<Result<Storage>>,
}

#[derive(Clone)]
enum Storage {
    /// A regular file stays where it is, so that a large array is never held whole.
    File(PathBuf),
    Memory(Arc<Vec<u8>>),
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
        Self::new(name.into(), None, in_memory(bytes).into())
    }

    /// Bytes that have been unpacked once. To unpack them again would escape the limit on their size.
    pub(super) fn unpacked(name: String, bytes: Vec<u8>) -> Self {
        Self::new(name, None, Ok(Storage::Memory(Arc::new(bytes))).into())
    }

    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::bytes(name, text.into().into_bytes())
    }

    /// The same bytes under another name.
    pub(super) fn renamed(&self, name: String) -> Self {
        Self::new(name, self.0.path.clone(), self.storage().cloned().into())
    }

    fn new(name: String, path: Option<PathBuf>, storage: OnceLock<Result<Storage>>) -> Self {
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
            Storage::Memory(bytes) => Ok(Cow::Borrowed(&bytes[..])),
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
            Storage::Memory(bytes) => Ok(Box::new(Cursor::new(&bytes[..]))),
        }
    }

    /// Fewer if the content is shorter.
    pub(super) fn first_bytes(&self, count: usize) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        self.reader()?.take(count as u64).read_to_end(&mut start).map_err(|cause| self.unreadable(cause))?;
        Ok(start)
    }

    pub(super) fn unreadable(&self, cause: impl Display) -> Refusal {
        self.refusal(cause.to_string())
    }

    fn storage(&self) -> Result<&Storage> {
        let stored = self.0.storage.get_or_init(|| match (self.path(), bytes_to_hold(self.path())) {
            (_, Err(cause)) => Err(self.unreadable(cause)),
            (Some(path), Ok(None)) => Ok(Storage::File(path.to_owned())),
            (_, Ok(bytes)) => in_memory(bytes.unwrap_or_default()),
        });
        stored.as_ref().map_err(|refusal| refusal.clone().at(self.place()))
    }
}

/// All the bytes of a file or of standard input, unless they can be read again from a plain file.
fn bytes_to_hold(path: Option<&Path>) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let Some(path) = path else { return std::io::stdin().read_to_end(&mut bytes).map(|_| Some(bytes)) };
    let mut file = File::open(path)?;
    (&mut file).take(GZIP.len() as u64).read_to_end(&mut bytes)?;
    if bytes != GZIP && file.metadata()?.is_file() {
        return Ok(None);
    }
    file.read_to_end(&mut bytes).map(|_| Some(bytes))
}

fn in_memory(mut bytes: Vec<u8>) -> Result<Storage> {
    if bytes.starts_with(GZIP) {
        bytes = Room::for_packed(bytes.len() as u64).unpack(flate2::read::MultiGzDecoder::new(&bytes[..]))?;
    }
    Ok(Storage::Memory(Arc::new(bytes)))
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

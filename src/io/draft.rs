//! Writes a file whole or not at all: as a draft in its folder, which is synced and then renamed.

use crate::refusal::{Place, Refusal, Result};
use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::{Builder, TempPath};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// An interrupted run leaves an earlier file as it was. A link stays a link, and a file keeps its permissions.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    publish(vec![Draft::new(path)?.filled(fill)?])
}

/// Puts filled drafts in their files' places. All that can run out of room is done before the first rename.
pub fn publish(drafts: Vec<Draft>) -> Result<()> {
    let named = drafts.into_iter().map(Draft::named).collect::<Result<Vec<_>>>()?;
    let mut folders = Vec::new();
    for (name, target) in named.into_iter().flatten() {
        name.persist(&target).map_err(|cause| cannot_write(&target, cause.error))?;
        folders.push(folder_of(&target).to_owned());
    }
    // Not every system can sync a folder, and the files are whole either way.
    folders.iter().for_each(|folder| drop(File::open(folder).and_then(|folder| folder.sync_all())));
    Ok(())
}

pub struct Draft {
    /// As the user gave it.
    path: PathBuf,
    file: File,
    /// What it will replace. A stream has none, and is written at once.
    target: Option<PathBuf>,
    /// Linux lets a draft go without a name until it is whole, so that no signal can leave it behind.
    name: Option<TempPath>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::start(path).map_err(|cause| cannot_write(path, cause))
    }

    fn start(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let file = own_stream(path).map_or_else(|| OpenOptions::new().write(true).open(path), Ok)?;
            return Ok(Self { path: path.to_owned(), file, target: None, name: None });
        }
        let target = target_of(path)?;
        check_replaceable(&target)?;
        let (file, name) = match nameless::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                let draft = Builder::new().make_in(folder_of(&target), |name| File::create_new(name))?;
                let (file, name) = draft.into_parts();
                (file, Some(name))
            }
        };
        if let Ok(earlier) = target.metadata() {
            file.set_permissions(earlier.permissions())?;
        }
        Ok(Self { path: path.to_owned(), file, target: Some(target), name })
    }

    pub fn filled(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let mut writer = BufWriter::with_capacity(1 << 16, &self.file);
        let sync = |()| if self.target.is_some() { self.file.sync_all() } else { Ok(()) };
        let written = fill(&mut writer).and_then(|()| writer.flush()).and_then(sync);
        drop(writer);
        written.map_err(|cause| cannot_write(&self.path, cause)).map(|()| self)
    }

    /// The draft's name and its target, unless it is a stream.
    fn named(self) -> Result<Option<(TempPath, PathBuf)>> {
        let Some(target) = self.target else { return Ok(None) };
        let link = || Builder::new().make_in(folder_of(&target), |name| nameless::link(&self.file, name));
        let name = self.name.map_or_else(|| link().map(|linked| linked.into_temp_path()), Ok);
        Ok(Some((name.map_err(|cause| cannot_write(&self.path, cause))?, target)))
    }
}

pub fn cannot_write(path: &Path, cause: impl Display) -> Refusal {
    Refusal::input(format!("cannot write it: {cause}")).at(Place::file(path.display()))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` leads through links. Nothing need be there yet.
pub fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !target.is_symlink() {
            return Ok(target);
        }
        target = folder_of(&target).join(target.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A rename asks only the folder's leave, so the file's own protection is checked here.
fn check_replaceable(target: &Path) -> io::Result<()> {
    let cause = match target.metadata() {
        Ok(found) if found.is_dir() => "it is a folder",
        Ok(found) if !found.is_file() => "it is not a regular file",
        Ok(found) if found.permissions().readonly() => "it is write-protected",
        Ok(_) => return OpenOptions::new().write(true).open(target).map(drop),
        Err(_) if !folder_of(target).is_dir() => "its folder does not exist",
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(cause) => return Err(cause),
    };
    Err(io::Error::other(cause))
}

/// A pipe, a terminal or the like, or the file that this process prints to.
#[cfg(unix)]
pub fn is_stream(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    let kind = path.metadata().map(|found| found.file_type());
    kind.is_ok_and(|kind| kind.is_fifo() || kind.is_char_device()) || own_stream(path).is_some()
}

/// Standard output or standard error, if `path` is the same file. To replace it would lose what is printed.
#[cfg(unix)]
fn own_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let identity = |found: std::fs::Metadata| (found.dev(), found.ino());
    let wanted = identity(path.metadata().ok()?);
    let streams = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    streams
        .into_iter()
        .flatten()
        .map(File::from)
        .find(|stream| stream.metadata().ok().map(identity) == Some(wanted))
}

#[cfg(not(unix))]
pub fn is_stream(_path: &Path) -> bool {
    false
}

#[cfg(not(unix))]
fn own_stream(_path: &Path) -> Option<File> {
    None
}

#[cfg(target_os = "linux")]
mod nameless {
    use super::*;
    use rustix::fs::{AtFlags, CWD, Mode, OFlags};
    use std::os::fd::AsRawFd;

    /// `None` where the file system has no such files, or they could not be given a name later.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::*;

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs::read_to_string;

    #[test]
    fn an_earlier_file_stands_until_the_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let (path, files) = (folder.path().join("out"), || folder.path().read_dir().unwrap().count());
        std::fs::write(&path, "earlier").unwrap();
        let cut_short = write_whole(&path, |file| {
            file.write_all(b"half").and_then(|()| file.flush())?;
            assert_eq!(read_to_string(&path).unwrap(), "earlier");
            assert_eq!(files(), if nameless::create(folder.path()).is_some() { 1 } else { 2 });
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(cut_short.is_err());
        assert_eq!((read_to_string(&path).unwrap(), files()), ("earlier".into(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn only_the_content_of_a_writable_file_is_replaced() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link, circle] = ["file", "link", "circle"].map(|name| folder.path().join(name));
        let write = |path: &Path, text: &str| write_whole(path, |out| out.write_all(text.as_bytes()));
        symlink("file", &link).unwrap();
        write(&link, "first").unwrap();
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        write(&link, "second").unwrap();
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
        assert!(write(&link, "third").unwrap_err().to_string().contains("write-protected"));
        assert!(link.is_symlink() && read_to_string(&file).unwrap() == "second");
        symlink("circle", &circle).unwrap();
        assert!(write(&circle, "").unwrap_err().to_string().contains("circle"));
    }
}

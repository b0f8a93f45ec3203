//! Reads a file as text, and writes one whole or not at all.

use super::Input;
use crate::refusal::{Refusal, Result};
use std::io::{BufWriter, Write};
use std::path::Path;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// The file's text: UTF-8, or what its byte-order mark says.
pub fn read_text(input: impl Into<Input>) -> Result<String> {
    input.into().read_text()
}

/// Refuses, before any work, an output that cannot be written or would replace the input or another output.
/// Where the input is a folder, all files in it are input.
pub fn check_distinct<'p>(input: impl Into<Option<&'p Path>>, outputs: &[Option<&Path>]) -> Result<()> {
    let resolved = |path: &Path| {
        let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
    };
    let mut taken = vec![resolved(input.into().unwrap_or(Path::new("")))];
    for output in outputs.iter().flatten() {
        check_folder(output)?;
        if resolved(output).parent() == Some(&taken[0]) {
            let cause = "every file in its folder is read as input";
            return Err(Refusal::input(format!("cannot write {}: {cause}", output.display())));
        }
        if taken.contains(&resolved(output)) {
            return Err(Refusal::input(format!(
                "{}: writing it would overwrite another file of this run",
                output.display()
            )));
        }
        taken.push(resolved(output));
    }
    Ok(())
}

/// Refuses, before any work, an output whose folder does not exist, or whose place something else holds.
pub fn check_folder(output: &Path) -> Result<()> {
    let cause = match (output.is_dir(), folder_of(output).is_dir()) {
        (true, _) => "it is a folder",
        (_, false) => "its folder does not exist",
        _ if output.exists() && !output.is_file() => "it is not a regular file",
        _ => return Ok(()),
    };
    Err(Refusal::input(format!("cannot write {}: {cause}", output.display())))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes beside `path` and renames, so that an interrupted run leaves an earlier file as it was.
/// A link to that file stays a link, and the file keeps its permissions.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    check_folder(path)?;
    let write = || -> std::io::Result<()> {
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(path), |draft| std::fs::File::create_new(draft))?;
        if let Ok(earlier) = path.metadata() {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        let mut writer = BufWriter::new(draft.as_file_mut());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Refusal::input(format!("cannot write {}: {cause}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_file_stands_until_the_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        std::fs::write(&path, "earlier").unwrap();
        let cut_short = write_whole(&path, |file| {
            file.write_all(b"half").and_then(|()| file.flush())?;
            assert_eq!(read_text(&path).unwrap(), "earlier");
            Err(std::io::ErrorKind::StorageFull.into())
        });
        assert!(cut_short.is_err());
        assert_eq!(
            (read_text(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            ("earlier".into(), 1)
        );
    }

    #[cfg(unix)]
    #[test]
    fn only_the_content_of_a_regular_file_is_replaced() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let [private, link, special] = ["private", "link", "special"].map(|name| folder.path().join(name));
        std::fs::write(&private, "earlier").unwrap();
        std::fs::set_permissions(&private, PermissionsExt::from_mode(0o600)).unwrap();
        std::os::unix::fs::symlink(&private, &link).unwrap();
        write_whole(&link, |file| file.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && read_text(&private).unwrap() == "new");
        assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        std::os::unix::net::UnixListener::bind(&special).unwrap();
        assert!(write_whole(&special, |_| Ok(())).unwrap_err().to_string().contains("not a regular file"));
    }
}

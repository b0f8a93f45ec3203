//! Checks, before any work, that a run's outputs can be written.

use super::draft::{Draft, cannot_write, folder_of, is_stream, target_of};
use crate::refusal::Result;
use std::path::Path;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// Refuses an output that cannot be written, or would replace the input or another output. Where the input is
/// a folder, all files in it are input.
pub fn check_distinct<'p>(input: impl Into<Option<&'p Path>>, outputs: &[Option<&Path>]) -> Result<()> {
    let resolved = |path: &Path| {
        let target = target_of(path).unwrap_or_else(|_| path.to_owned());
        let in_folder = || Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?));
        target.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| target.clone())
    };
    let input = input.into().map(resolved);
    let mut taken = Vec::from_iter(input.clone());
    for &output in outputs.iter().flatten().filter(|output| !is_stream(output)) {
        check_folder(output)?;
        let target = resolved(output);
        if input.is_some() && target.parent() == input.as_deref() {
            return Err(cannot_write(output, "every file in its folder is read as input"));
        }
        if taken.contains(&target) {
            return Err(cannot_write(output, "it would overwrite another file of this run"));
        }
        taken.push(target);
    }
    Ok(())
}

/// Refuses an output that cannot be written, by starting a draft of it.
pub fn check_folder(output: &Path) -> Result<()> {
    // To open a pipe and close it would end its reader's input.
    if is_stream(output) { Ok(()) } else { Draft::new(output).map(drop) }
}

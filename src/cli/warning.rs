//! Doubts about a file that are no reason to refuse it.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

/// Prints each doubt on standard error. If that is closed, it is no reason to stop.
pub fn warn(file: &Path, doubts: impl IntoIterator<Item = impl Display>) {
    for doubt in doubts {
        let _ = writeln!(std::io::stderr(), "warning: {}: {doubt}", file.display());
    }
}

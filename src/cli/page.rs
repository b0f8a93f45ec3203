//! The flag that writes a result as an HTML page.

use crate::io::{check_distinct, write_whole};
use crate::jobs::shell::shell_word;
use crate::refusal::{Result, Setting};
use crate::report::{Report, html::Page};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct PageArgs {
    /// Write the result as one self-contained web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl PageArgs {
    /// Refuses, before any work, a page or another output that has no folder or would replace a file of the run.
    pub fn check(&self, input: Option<&Path>, other_outputs: &[Option<&Path>]) -> Result<()> {
        let outputs = [other_outputs, &[self.html.as_deref()]].concat();
        check_distinct(input.unwrap_or(Path::new("")), &outputs)
    }

    pub fn write_report(&self, result: &impl Report) -> Result<()> {
        self.html.as_ref().and_then(|_| result.page(Setting::flag)).map_or(Ok(()), |page| self.write(|| page))
    }

    pub fn write(&self, page: impl FnOnce() -> Page) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        let text = page().finished(&command_line());
        write_whole(path, |out| out.write_all(text.as_bytes()))
    }
}

/// This run's command, as a POSIX shell would take it.
fn command_line() -> String {
    let words = super::words().iter().skip(1).map(|word| shell_word(&word.to_string_lossy()));
    words.fold("gjcheck".into(), |line, word| line + " " + &word)
}

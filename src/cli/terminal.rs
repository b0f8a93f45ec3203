//! Progress, warnings and refusals, on standard error and in the command line's words.

use crate::hooks::{Hooks, Meter, Observer};
use crate::refusal::{Remark, Setting};
use crate::report::printable::printable;
use indicatif::ProgressBar;
use std::io::Write;
use std::sync::Arc;

pub fn hooks() -> Hooks {
    Hooks::new(Arc::new(Terminal))
}

/// If standard error is closed, that is no reason to stop.
pub fn tell(heading: &str, remark: &Remark) {
    let message = remark.spelt(Setting::flag).lines().map(printable).collect::<Vec<_>>().join("\n");
    let _ = writeln!(std::io::stderr(), "{heading}: {message}");
}

struct Terminal;

impl Observer for Terminal {
    fn begin(&self, label: &str, steps: Option<u64>) -> Option<Box<dyn Meter>> {
        Some(Box::new(match steps {
            Some(steps) => super::progress::progress_bar(label, steps),
            None => super::progress::spinner(label),
        }))
    }

    fn warn(&self, warning: Remark) {
        tell("warning", &warning);
    }
}

impl Meter for ProgressBar {
    fn advance(&self, steps: u64) {
        self.inc(steps);
    }
}

//! Signs of progress, on standard error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

/// A bar that is drawn on a terminal only, and wiped when it is dropped. Any thread may call `inc(1)` on it.
pub fn progress_bar(label: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(label.to_string())
        .with_finish(ProgressFinish::AndClear)
}

/// The same for work of unknown length. It turns by itself.
pub fn spinner(label: &str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(label.to_string()).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}

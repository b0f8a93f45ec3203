//! The closures by which a caller follows a job and stops it.

use crate::hooks::{Hooks, Meter, Observer};
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

type StageListener = dyn Fn(&str) + Send + Sync;

#[derive(Clone, Default)]
pub struct Progress {
    on_stage: Option<Arc<StageListener>>,
    is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

// A `Program` can be used across `catch_unwind`, and nothing here changes while a job runs.
impl UnwindSafe for Progress {}
impl RefUnwindSafe for Progress {}

impl Progress {
    pub fn on_stage(&mut self, report: impl Fn(&str) + Send + Sync + 'static) {
        self.on_stage = Some(Arc::new(report));
    }

    pub fn cancel_when(&mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) {
        self.is_cancelled = Some(Arc::new(is_cancelled));
    }

    pub fn hooks(&self) -> Hooks {
        Hooks::new(Arc::new(self.clone()))
    }
}

impl Observer for Progress {
    fn begin(&self, label: &str, _: Option<u64>) -> Option<Box<dyn Meter>> {
        self.on_stage.as_ref()?(label);
        None
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.as_ref().is_some_and(|is_cancelled| is_cancelled())
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Progress")
    }
}

//! How a caller follows a job, hears its warnings, and stops it.

use crate::refusal::{Refusal, Remark, Result};
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// What a front end supplies. Any thread may call it.
pub trait Observer: Send + Sync {
    /// A stage of the work begins. It has `steps` steps, if that is known, and ends when its meter is dropped.
    fn begin(&self, _label: &str, _steps: Option<u64>) -> Option<Box<dyn Meter>> {
        None
    }

    /// A doubt that is no reason to stop.
    fn warn(&self, _warning: Remark) {}

    /// It is asked often, so it must be quick.
    fn is_cancelled(&self) -> bool {
        false
    }
}

pub trait Meter: Send + Sync {
    fn advance(&self, steps: u64);
}

/// The default shows nothing, and never stops a job.
#[derive(Clone, Default)]
pub struct Hooks(Option<Arc<dyn Observer>>);

// The public types that hold hooks can be used across `catch_unwind`. No result depends on an observer's state.
impl UnwindSafe for Hooks {}
impl RefUnwindSafe for Hooks {}

impl Hooks {
    pub fn new(observer: Arc<dyn Observer>) -> Self {
        Self(Some(observer))
    }

    /// Fails if the caller has cancelled the job. Long loops call this.
    pub fn check(&self) -> Result<()> {
        match &self.0 {
            Some(observer) if observer.is_cancelled() => Err(Refusal::cancelled()),
            _ => Ok(()),
        }
    }

    pub fn warn(&self, warning: Remark) {
        if let Some(observer) = &self.0 {
            observer.warn(warning);
        }
    }

    pub fn stage(&self, label: &str, steps: Option<u64>) -> Stage {
        Stage {
            meter: self.0.as_ref().and_then(|observer| observer.begin(label, steps)),
            hooks: self.clone(),
        }
    }
}

impl fmt::Debug for Hooks {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Hooks")
    }
}

/// A part of a job that is under way until this is dropped.
#[must_use = "the stage ends when this is dropped"]
pub struct Stage {
    meter: Option<Box<dyn Meter>>,
    hooks: Hooks,
}

impl Stage {
    /// Fails if the caller has cancelled the job.
    pub fn advance(&self, steps: u64) -> Result<()> {
        if let Some(meter) = &self.meter {
            meter.advance(steps);
        }
        self.hooks.check()
    }
}

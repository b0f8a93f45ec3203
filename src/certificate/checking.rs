//! Runs the checker under a job's hooks.

use crate::hooks::{Hooks, Stage};
use crate::io::Table;
use crate::refusal::{Place, Refusal, Result, message, setting};
use gjcheck_checker::{Failure, ReadPoints, Surroundings, Verified, Watcher, rehearse, verify_in};
use std::sync::Arc;

impl Watcher for Stage {
    fn may_go_on(&self) -> bool {
        self.advance(1).is_ok()
    }
}

fn surroundings<'a>(label: &str, data: Option<&'a ReadPoints<'a>>, hooks: &Hooks) -> Surroundings<'a> {
    Surroundings { data, watcher: Some(Arc::new(hooks.stage(label, None))) }
}

/// Shows progress under `label`.
pub fn check(
    text: &str,
    data: Option<&ReadPoints>,
    label: &str,
    hooks: &Hooks,
) -> std::result::Result<Verified, Failure> {
    verify_in(text, &surroundings(label, data, hooks))
}

/// The one guard on what is written. An ideal's sums over its points would take far longer than its fit,
/// so they are paid for but not done.
pub(super) fn admit(text: &str, table: Option<&Table>, hooks: &Hooks) -> Result<()> {
    const LABEL: &str = "checking the certificate";
    let verdict = match table {
        Some(table) => rehearse(text, table, &surroundings(LABEL, None, hooks)),
        None => check(text, None, LABEL, hooks).map(drop),
    };
    let reason = match verdict {
        Ok(()) => return Ok(()),
        Err(Failure::Wrong(step)) => {
            format!("the checker rejects it, so none is written and the result is in doubt: {step}")
        }
        Err(Failure::Unreadable(cause)) => {
            format!("the checker could not verify it, so none is written: {cause}")
        }
        Err(failure) => return Err(refusal(failure)),
    };
    Err(Refusal::limit(reason).at(Place::Argument(setting("certificate"))))
}

/// For a caller who has no verdict to give.
pub fn refusal(failure: Failure) -> Refusal {
    match failure {
        Failure::Cancelled => Refusal::cancelled(),
        Failure::NoData => {
            Refusal::input(message!["an ideal is checked against its points; give ", setting("data")])
        }
        Failure::Unreadable(cause) | Failure::Wrong(cause) => Refusal::input(cause),
    }
}

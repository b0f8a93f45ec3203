//! The ways in which a check can end without a proof.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The certificate or its data cannot be read, or is past a limit. This says nothing of the claims.
    Unreadable(String),
    /// The evidence does not show the claims. The message names the step that fails.
    Wrong(String),
    /// An ideal is checked against its points, and none were given.
    NoData,
    /// The caller's [`Watcher`](crate::Watcher) asked to stop.
    Cancelled,
}

impl Failure {
    /// Says where a step failed.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Wrong(step) => Self::Wrong(format!("{place}: {step}")),
            other => other,
        }
    }
}

pub type Checked<T> = Result<T, Failure>;

pub fn unreadable<T>(cause: impl Into<String>) -> Checked<T> {
    Err(Failure::Unreadable(cause.into()))
}

pub fn wrong<T>(step: impl Into<String>) -> Checked<T> {
    Err(Failure::Wrong(step.into()))
}

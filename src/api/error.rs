//! A refusal, in the API's words.

use crate::refusal::{Kind, Refusal, Setting};

/// Why a job was refused. The message is complete, and ready to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad usage or input. The message names the file, the line and the cause.
    #[error("{0}")]
    Input(String),
    /// A stated limit was reached. The message names the option that raises it.
    #[error("{0}")]
    Limit(String),
    /// The caller asked the job to stop.
    #[error("the job was cancelled")]
    Cancelled,
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let message = refusal.spelt(Setting::plain);
        match refusal.kind() {
            Kind::Input => Self::Input(message),
            Kind::Limit { .. } => Self::Limit(message),
            Kind::Cancelled => Self::Cancelled,
        }
    }
}

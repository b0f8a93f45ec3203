//! The measures of a program at its own sizes, and the lesser of its two bounds.

mod keys;
mod listed;
mod outlook;
mod unlisted;

pub use keys::{AnalysisKeys, BlameKeys, ClaimKeys, SampleKeys, examples};
pub use listed::{Listed, emptiness, list, loss_outside_range};
pub use outlook::check_outlook;
pub use unlisted::Unlisted;

use super::prove::{self, Proved};
use super::{Outcome, Status, program};
use crate::gj::bounds::Accuracy;
use crate::gj::interp::SizedProgram;
use crate::gj::lang::Source;
use crate::gj::sizes::Request;
use crate::hooks::Hooks;
use crate::io::{Input, check_distinct};
use crate::refusal::{Kind, Result};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Options {
    pub program: program::Options,
    pub accuracy: Accuracy,
    /// A claim that is likely, though not proved, leaves the job done.
    pub accept_likely: bool,
    /// Write a few predicates of each line out.
    pub explain: bool,
    /// A program that is too large to list is refused, and not answered from its theorem.
    pub needs_listing: bool,
    pub certificate: Option<PathBuf>,
    pub seed: u64,
}

impl Options {
    pub fn new(file: Input) -> Self {
        let (accuracy, accept_likely, explain, needs_listing, certificate, seed) = Default::default();
        Self {
            program: program::Options::new(file),
            accuracy,
            accept_likely,
            explain,
            needs_listing,
            certificate,
            seed,
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "source")]
pub enum Analysed {
    #[serde(rename = "analyser")]
    Listed(Box<Listed>),
    #[serde(rename = "all-sizes")]
    Unlisted(Box<Unlisted>),
}

impl Analysed {
    pub fn listed(&self) -> Option<&Listed> {
        if let Self::Listed(listed) = self { Some(listed) } else { None }
    }
}

impl Outcome for Analysed {
    fn status(&self) -> Status {
        match self {
            Self::Listed(listed) => listed.status(),
            Self::Unlisted(unlisted) => unlisted.status(),
        }
    }
}

pub fn analyze(options: &Options, hooks: &Hooks) -> Result<Analysed> {
    options.accuracy.validate()?;
    check_distinct(options.program.file.path(), &[options.certificate.as_deref()])?;
    let (source, settings) = (options.program.source()?, &options.program.settings);
    let limits = options.program.limits.limits()?;
    let theorem = theorem_if_any(&source, &Request::of_settings(settings, limits), &options.accuracy, hooks)?;
    let fallback = theorem.as_ref().filter(|_| !options.needs_listing && !options.program.limits.any());
    let listed = fallback
        .map_or(Ok(()), |proved| check_outlook(&proved.proof, &proved.proof.at, settings, hooks))
        .and_then(|()| SizedProgram::with_hooks(source, settings, limits, hooks))
        .and_then(|program| list(program, theorem.as_ref(), options, hooks));
    match (listed, fallback) {
        (Err(refusal), Some(proved)) if refusal.is_limit() => {
            Ok(Analysed::Unlisted(Box::new(Unlisted::new(proved.clone(), &refusal, options, hooks)?)))
        }
        (listed, _) => {
            let listed = listed?;
            listed.publish(hooks)?;
            Ok(Analysed::Listed(Box::new(listed)))
        }
    }
}

/// A program that has no theorem can still be listed, and the listing says best what is wrong with one.
pub fn theorem_if_any(
    source: &Source,
    request: &Request,
    accuracy: &Accuracy,
    hooks: &Hooks,
) -> Result<Option<Proved>> {
    match prove::of_source(source, request, accuracy, hooks) {
        Err(refusal) if refusal.kind() == Kind::Cancelled => Err(refusal),
        proved => Ok(proved.ok()),
    }
}

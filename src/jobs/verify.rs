//! Judges a certificate.

use super::program::GivenLimits;
use super::{Outcome, Status};
use crate::certificate::{Kind, Replayed, check, read_points, refusal, replay};
use crate::gj::interp::with_deep_stack;
use crate::hooks::Hooks;
use crate::io::{Input, PointFile};
use crate::refusal::{Kind as RefusalKind, Refusal, Remark, Result};
use gjcheck_checker::{Envelope, Failure, ReadPoints, Verified};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Options {
    pub certificate: Input,
    /// The points that an ideal was fitted to.
    pub data: Option<Input>,
    /// For unrolling a bound's source, in place of the limits that its certificate records.
    pub limits: GivenLimits,
}

impl Options {
    pub fn new(certificate: Input) -> Self {
        Self { certificate, data: None, limits: GivenLimits::default() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    pub valid: bool,
    pub kind: Kind,
    pub claims: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// Each starts with the name by which `proved` refers to it.
    pub hypotheses: Vec<String>,
    pub proved: Vec<String>,
    pub trusted: Vec<String>,
    #[serde(skip)]
    pub verified: Option<Verified>,
}

impl Outcome for Verification {
    fn status(&self) -> Status {
        if self.valid { Status::Done } else { Status::Refuted }
    }
}

pub fn verify(options: &Options, hooks: &Hooks) -> Result<Verification> {
    let text = options.certificate.read_text()?;
    let points = options.data.clone().map(PointFile::open).transpose()?;
    verify_text(&text, points.as_ref(), options.limits, hooks).map_err(|refusal| match refusal.kind() {
        RefusalKind::Cancelled => refusal,
        _ => refusal.at(options.certificate.place()),
    })
}

/// A limit that is reached is refused as bad input is, so that no exit code reads as a verdict.
pub fn verify_text(
    text: &str,
    points: Option<&PointFile>,
    limits: GivenLimits,
    hooks: &Hooks,
) -> Result<Verification> {
    limits.limits()?;
    let reader = points.map(|file| |features: &[usize], label| read_points(file, features, label));
    let mut verified =
        match check(text, reader.as_ref().map(|reader| reader as &ReadPoints), "verifying", hooks) {
            Ok(verified) => verified,
            Err(Failure::Wrong(step)) => {
                return Ok(Verification::failed(Envelope::read(text).map_err(refusal)?, step));
            }
            Err(failure) => return Err(refusal(failure)),
        };
    if verified.conclusion.trusts_unrolling() {
        match with_deep_stack(|| replay(text, &verified, |recorded| limits.over(recorded), hooks)) {
            Ok(Replayed::Holds(conclusion)) => verified.conclusion = conclusion,
            Ok(Replayed::Fails(step)) => return Ok(Verification::failed(verified.envelope, step)),
            Err(limit) if limit.is_limit() => {
                // The analyser's advice, such as smaller sizes, is of no use to a reader.
                return Err(Refusal::new(
                    RefusalKind::Input,
                    Remark { help: None, ..limit.remark().clone() },
                ));
            }
            Err(other) => return Err(other),
        }
    }
    Ok(Verification::of(verified))
}

impl Verification {
    fn of(verified: Verified) -> Self {
        let Verified { envelope, conclusion } = &verified;
        Self {
            valid: true,
            kind: envelope.kind,
            claims: envelope.claims.clone(),
            failure: None,
            hypotheses: conclusion.hypotheses().map(|(name, text)| format!("{name}: {text}")).collect(),
            proved: conclusion.proved().iter().map(ToString::to_string).collect(),
            trusted: conclusion.trusted().map(String::from).collect(),
            verified: Some(verified),
        }
    }

    fn failed(Envelope { kind, claims, .. }: Envelope, step: String) -> Self {
        let (hypotheses, proved, trusted) = Default::default();
        Self { valid: false, kind, claims, failure: Some(step), hypotheses, proved, trusted, verified: None }
    }
}

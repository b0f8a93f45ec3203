//! Ties a bound's claims to its source: unrolls the source again, and has the checker judge the claims on
//! that evidence. The stored evidence could be of any program.

use super::limits::RecordedLimits;
use super::{bound, called_files, check, refusal};
use crate::gj::analysis::{Hazards, Proof, SourceLine, prove};
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::Source;
use crate::hooks::Hooks;
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Refusal, Result, setting};
use gjcheck_checker::{Conclusion, Envelope, Failure, Verified};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// The claims that say what the numbers are about. The checker cannot hold them against any evidence.
const ABOUT_THE_SOURCE: [&str; 3] = ["source", "constants", "assumptions"];

const UNROLLING: &str = "gjcheck's parser and unrolling, which turned the source into evidence again here and \
                         found the lines at which a run may not finish. The claims were checked on that evidence.";

pub enum Replayed {
    /// With what the new evidence shows. What the stored evidence shows may be false of the source.
    Holds(Conclusion),
    /// The step that fails.
    Fails(String),
}

#[derive(Deserialize)]
struct Stored {
    claims: Subject,
    /// Version 1 records none.
    limits: Option<RecordedLimits>,
}

#[derive(Deserialize)]
struct Subject {
    source: String,
    constants: BTreeMap<String, String>,
}

/// `text` is a bound that the checker has accepted. `adjust` may change the limits that it records.
/// A limit that is reached is a refusal, since it says nothing of the claims.
pub fn replay(
    text: &str,
    Verified { envelope, conclusion }: &Verified,
    adjust: impl Fn(Limits) -> Result<Limits>,
    hooks: &Hooks,
) -> Result<Replayed> {
    let stored: Stored = serde_json::from_str(text)
        .map_err(|cause| Refusal::input(format!("not a readable certificate: {cause}")))?;
    let limits = adjust(stored.limits.map_or(Limits::default(), |recorded| recorded.granted(text.len())))?;
    let unrolled = {
        let _stage = hooks.stage("unrolling the source", None);
        stored.claims.load(limits, hooks).and_then(|program| Ok((prove(&program)?, program)))
    };
    let (proof, program) = match unrolled {
        Err(refusal) if refusal.is_input() => {
            return Ok(Replayed::Fails(format!("the source has no bound: {refusal}")));
        }
        other => other?,
    };
    let fresh = bound(&program, &proof);
    if let Some(step) = other_subject(envelope, &fresh.claims(), &program) {
        return Ok(Replayed::Fails(step));
    }
    // Pooling loosens a bound, so under another limit on states than the writer's a true claim can fail.
    let may_be_looser = !proof.sets.all.is_empty()
        && stored.limits.is_none_or(|recorded| limits.states < recorded.max_states);
    let replayed = fresh.under(&envelope.claims, envelope.version).text();
    let failing_lines = failing_lines(&proof, &program);
    drop(proof);
    let holds = |conclusion| Ok(Replayed::Holds(tied(conclusion, &program, &failing_lines)));
    if replayed == text.trim_end() {
        return holds(conclusion.clone());
    }
    match check(&replayed, None, "checking the new evidence", hooks) {
        Ok(verified) => holds(verified.conclusion),
        Err(Failure::Wrong(step)) if may_be_looser => Err(Refusal::past(
            setting("max_states"),
            format!("states were pooled past the limit of {}, and then {step}", limits.states),
        )),
        Err(Failure::Wrong(step)) => Ok(Replayed::Fails(format!("on the source as it unrolls here, {step}"))),
        Err(failure) => Err(refusal(failure)),
    }
}

/// A sentence for each line at which a run may fail to finish.
fn failing_lines(proof: &Proof, program: &SizedProgram) -> Vec<String> {
    // Each field is named, since a kind of line that was missed here would lose its hypothesis.
    let Hazards { ties, divisors, arguments, indices: _, zero_divisions: _ } = proof.summary(program).hazards;
    let told = |(lines, doubt): (Vec<SourceLine>, &'static str)| {
        lines.into_iter().map(move |SourceLine { line, text }| format!("line {line} {doubt}: {text}"))
    };
    let doubts = [
        (ties, "is unchecked, and may tie parameters to inputs"),
        (divisors, "may divide by zero"),
        (arguments, "may leave a function's domain"),
    ];
    doubts.into_iter().flat_map(told).collect()
}

fn tied(mut conclusion: Conclusion, program: &SizedProgram, failing_lines: &[String]) -> Conclusion {
    conclusion.tie_to_source(UNROLLING);
    conclusion.locate_failing_runs(failing_lines);
    conclusion.leave_out_claim_lines(program.claims.len());
    conclusion
}

impl Subject {
    /// Only a constant that is a number can have been set. The others follow from the source.
    fn load(&self, limits: Limits, hooks: &Hooks) -> Result<SizedProgram> {
        let number = |(name, text): (&String, &String)| Some((name.clone(), parse_exact(text).ok()?));
        let settings: Vec<(String, Rational)> = self.constants.iter().filter_map(number).collect();
        SizedProgram::with_hooks(Source::new("source", &self.source), &settings, limits, hooks)
    }
}

/// How the certificate misstates what was unrolled, if it does.
fn other_subject(envelope: &Envelope, fresh: &Value, program: &SizedProgram) -> Option<String> {
    if let Some(key) = ABOUT_THE_SOURCE.into_iter().find(|key| envelope.claims[key] != fresh[key]) {
        return Some(format!("the claim `{key}` is not what the source gives, which is {}", fresh[key]));
    }
    let called = called_files(&program.program);
    // A certificate may be older than the file that is linked without being called.
    let (name, _) = called
        .files()
        .filter(|(name, _)| *name != crate::gj::lang::library::IMPLICIT)
        .find(|file| envelope.library.files().all(|carried| carried != *file))?;
    Some(format!("the source calls the library file `{name}`, and the certificate does not carry its text"))
}

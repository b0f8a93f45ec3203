//! The measures of a program at its own sizes, and the bounds that follow.

mod keys;

pub use keys::{AnalysisKeys, BlameKeys, ClaimKeys, examples};

use super::{Outcome, Status, program};
use crate::certificate;
use crate::gj::analysis::{Analysis, Summary, Verdict, examine, prove};
use crate::gj::bounds::Accuracy;
use crate::gj::interp::SizedProgram;
use crate::gj::shatter::{Goal, search};
use crate::hooks::Hooks;
use crate::io::{Input, check_distinct};
use crate::numeric::to_float;
use crate::refusal::{Remark, Result, message, setting};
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
    pub certificate: Option<PathBuf>,
    pub seed: u64,
}

impl Options {
    pub fn new(file: Input) -> Self {
        let (accuracy, accept_likely, explain, certificate, seed) = Default::default();
        Self { program: program::Options::new(file), accuracy, accept_likely, explain, certificate, seed }
    }
}

/// What listing every predicate of a program showed.
#[derive(Serialize)]
pub struct Listed {
    #[serde(flatten)]
    pub keys: AnalysisKeys,
    pub claims: Vec<ClaimKeys>,
    pub blame: Vec<BlameKeys>,
    pub some_run_finished: Option<bool>,
    #[serde(skip)]
    pub program: SizedProgram,
    #[serde(skip)]
    pub analysis: Analysis,
    #[serde(skip)]
    pub options: Options,
}

pub fn analyze(options: &Options, hooks: &Hooks) -> Result<Listed> {
    options.accuracy.validate()?;
    check_distinct(options.program.file.path(), &[options.certificate.as_deref()])?;
    list(options.program.load(hooks)?, options, hooks)
}

/// Fails with a limit if the program has too many predicates to list.
pub fn list(program: SizedProgram, options: &Options, hooks: &Hooks) -> Result<Listed> {
    let proof = during("listing the predicates", hooks, || prove(&program))?;
    let analysis = during("searching for witnesses", hooks, || examine(&program, proof, options.seed))?;
    let listed = Listed {
        keys: AnalysisKeys::new(&analysis.summary, &options.accuracy),
        claims: ClaimKeys::of(&program, &analysis.claims),
        blame: BlameKeys::of(&program, &analysis, options.explain),
        some_run_finished: analysis.summary.some_run_finished,
        program,
        analysis,
        options: options.clone(),
    };
    for warning in listed.warnings() {
        hooks.warn(warning.at(options.program.file.place()));
    }
    if let Some(path) = &options.certificate {
        certificate::bound_at(&listed.program, &listed.analysis.proof, &options.accuracy)
            .write(path, hooks)?;
    }
    Ok(listed)
}

fn during<T>(label: &str, hooks: &Hooks, work: impl FnOnce() -> T) -> T {
    let _stage = hooks.stage(label, None);
    work()
}

/// Why the bounds may say nothing, if no run was seen to finish.
pub fn emptiness(summary: &Summary) -> Option<&'static str> {
    (summary.some_run_finished == Some(false)).then_some(if summary.assumptions.is_empty() {
        "no point was found on which a run finishes, so nothing is witnessed; each run tried divided by zero or grew too long"
    } else {
        "no point was found that meets the assumptions and finishes; if there is none, every bound is empty"
    })
}

/// Says so if a run returned a loss outside the range that the sample counts are for.
pub fn loss_outside_range(analysis: &Analysis, Accuracy { low, high, .. }: &Accuracy) -> Option<Remark> {
    let [least, greatest] = analysis.losses.as_ref()?;
    let loss = [greatest, least].into_iter().find(|loss| !(low..=high).contains(loss))?;
    let exact = loss.to_string();
    let shown = if exact.len() <= 20 { exact } else { format!("about {:.3e}", to_float(loss)) };
    let reason =
        format!("a run returned the loss {shown}, but the sample counts are for a loss in {low}..{high}");
    Some(Remark::new(reason).with_help(message!["give its true range with ", setting("range")]))
}

impl Listed {
    pub fn warnings(&self) -> Vec<Remark> {
        let summary = &self.analysis.summary;
        let mut warnings = summary.hazards.zero_divisions.clone();
        warnings.extend(emptiness(summary).map(Remark::new));
        warnings.extend(loss_outside_range(&self.analysis, &self.options.accuracy));
        warnings
    }

    /// The size of a set that a short search shatters. A search that stops gives 0, which is a lower bound too.
    pub fn shattered(&self) -> u64 {
        const STEPS: u64 = 1_000_000;
        let size = u64::try_from(&self.keys.per_instance.pdim_upper).unwrap_or(u64::MAX);
        search(&self.program, Goal { size, effort: STEPS }, self.options.seed)
            .map_or(0, |searched| searched.set.instances.len() as u64)
    }
}

impl Outcome for Listed {
    fn status(&self) -> Status {
        let has = |verdict: Verdict| self.analysis.claims.iter().any(|claim| claim.verdict == verdict);
        let may_be_empty = self.some_run_finished == Some(false) && !self.keys.assumptions.is_empty();
        if has(Verdict::Refuted) {
            Status::Refuted
        } else if has(Verdict::Open) || (has(Verdict::Likely) && !self.options.accept_likely) || may_be_empty
        {
            Status::Undecided
        } else {
            Status::Done
        }
    }
}

//! The answer for a program whose predicates could all be listed.

use super::{AnalysisKeys, BlameKeys, ClaimKeys, Options};
use crate::certificate;
use crate::gj::analysis::{Analysis, Fractions, Summary, Verdict, examine, prove};
use crate::gj::bounds::{Accuracy, Patterns};
use crate::gj::interp::SizedProgram;
use crate::gj::shatter::{Goal, search};
use crate::hooks::Hooks;
use crate::jobs::prove::Proved;
use crate::jobs::{Outcome, Status};
use crate::numeric::logarithm::Enclosure;
use crate::numeric::to_float;
use crate::refusal::{Remark, Result, message, setting};
use serde::Serialize;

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
    /// The theorem for all sizes, if it gave the lesser dimension. `per_instance` then holds its bounds.
    #[serde(skip)]
    pub lesser: Option<Proved>,
}

/// Fails with a limit if the program has too many predicates to list.
pub fn list(
    program: SizedProgram,
    theorem: Option<&Proved>,
    options: &Options,
    hooks: &Hooks,
) -> Result<Listed> {
    let proof = during("listing the predicates", hooks, || prove(&program))?;
    let analysis = during("searching for witnesses", hooks, || {
        examine(&program, proof, Fractions::Reduced, options.seed)
    })?;
    let mut keys = AnalysisKeys::new(&analysis.summary, &options.accuracy);
    let lesser = theorem.filter(|proved| keys.per_instance.take_if_lesser(proved)).cloned();
    Ok(Listed {
        keys,
        claims: ClaimKeys::of(&program, &analysis.claims),
        blame: BlameKeys::of(&program, &analysis, options.explain),
        some_run_finished: analysis.summary.some_run_finished,
        program,
        analysis,
        options: options.clone(),
        lesser,
    })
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
pub fn loss_outside_range(losses: &[Enclosure], Accuracy { low, high, .. }: &Accuracy) -> Option<Remark> {
    let loss = &losses.iter().rev().find(|loss| loss.high < *low || loss.low > *high)?.low;
    let exact = loss.to_string();
    let shown = if exact.len() <= 20 { exact } else { format!("about {:.3e}", to_float(loss)) };
    let reason =
        format!("a run returned the loss {shown}, but the sample counts are for a loss in {low}..{high}");
    Some(Remark::new(reason).with_help(message!["give its true range with ", setting("range")]))
}

impl Listed {
    /// What a job does that answers with this listing: it warns, and certifies the listing's own bound.
    pub(super) fn publish(&self, hooks: &Hooks) -> Result<()> {
        for warning in self.warnings() {
            hooks.warn(warning.at(self.options.program.file.place()));
        }
        let certified = || certificate::bound_at(&self.program, &self.analysis.proof, &self.options.accuracy);
        self.options.certificate.as_ref().map_or(Ok(()), |path| certified().write(path, hooks))
    }

    /// What the sample counts of `per_instance` are from.
    pub fn patterns(&self) -> &Patterns {
        let by_theorem = self.lesser.as_ref().filter(|proved| {
            proved.samples.as_ref().is_some_and(|keys| keys.samples == self.keys.per_instance.samples.samples)
        });
        by_theorem.and_then(|proved| proved.proof.at.patterns()).unwrap_or(self.analysis.summary.patterns())
    }

    pub fn loss_outside_range(&self) -> Option<Remark> {
        loss_outside_range(self.analysis.losses.as_ref()?, &self.options.accuracy)
    }

    pub fn warnings(&self) -> Vec<Remark> {
        let summary = &self.analysis.summary;
        let mut warnings = summary.hazards.zero_divisions.clone();
        warnings.extend(emptiness(summary).map(Remark::new));
        warnings.extend(self.loss_outside_range());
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

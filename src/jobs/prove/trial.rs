//! A few runs at a theorem's sizes, to see whether the loss leaves the range that its sample counts are for.

use crate::gj::analysis::fresh_point;
use crate::gj::bounds::Accuracy;
use crate::gj::interp::{Limits, SizedProgram, Value};
use crate::gj::sizes::Proof;
use crate::hooks::Hooks;
use crate::jobs::analyze;
use crate::numeric::{Rational, seeded};
use crate::refusal::Remark;

const RUNS: usize = 12;
/// A theorem takes milliseconds, so larger programs are not run.
const STEPS_OF_A_RUN: u64 = 100_000;
const MOST_VARIABLES: usize = 10_000;

pub fn loss_outside_range(proof: &Proof, accuracy: &Accuracy, hooks: &Hooks) -> Option<Remark> {
    let sizes = proof.at.sizes.iter().map(|(name, size)| (name.clone(), Rational::from(size)));
    let settings: Vec<_> = proof.fixed.iter().cloned().chain(sizes).collect();
    let limits = Limits { steps: STEPS_OF_A_RUN, entries: MOST_VARIABLES, ..Limits::default() };
    let program = SizedProgram::with_hooks(proof.program.source.clone(), &settings, limits, hooks).ok()?;
    let (mut random, mut losses) = (seeded(0, 0), Vec::new());
    for round in 0..RUNS {
        match program.run_real(&fresh_point(&program, round, &mut random)) {
            Ok(Value::Scalar(loss)) => losses.push(loss),
            Err(fault) if fault.cause.is_unsettled() || !program.error(&fault).is_limit() => {}
            _ => break,
        }
    }
    analyze::loss_outside_range(&losses, accuracy)
}

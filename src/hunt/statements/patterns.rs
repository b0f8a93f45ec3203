//! Counts the patterns that a program's answers really form.

use super::analyser::{compiled, grid};
use crate::gj::analysis::{Summary, prove};
use crate::gj::interp::{Point, SizedProgram, Value};
use crate::hunt::case::{Case, Stop, Verdict, require};
use crate::hunt::generate::{Answer, arrangement, program};
use crate::numeric::{Natural, Rational};
use std::collections::BTreeSet;

const PARAMETER_POINTS: usize = 48;

pub fn within_the_bound(case: &mut Case) -> Verdict {
    let (instances, seed) = (case.draw.between(1, 8), case.draw.below(256) as u64);
    let (text, arranged) = if case.draw.one_in(5) {
        let (text, groups) = arrangement(&mut case.draw, instances, seed);
        (text, Some(groups))
    } else {
        (program(&mut case.draw, Answer::Boolean), None)
    };
    case.show("program", || text.as_str().into());
    case.show_count("instances", instances);
    let program = compiled(&text)?;
    let groups = arranged.unwrap_or_else(|| grid(&program, seed, instances, PARAMETER_POINTS));
    let count = answer_patterns(&program, &groups);
    if count == 0 {
        return Ok(());
    }
    let bound = cuts_allow(count, instances, &prove(&program)?.summary(&program))?;
    // Without a predicate there is one pattern, which says nothing of how tight the bound is.
    if bound > 1 {
        case.compared(count, bound);
    }
    Ok(())
}

/// Each group is an instance, with the same parameter points. A loss answers whether it reaches 0.
pub fn answer_patterns(program: &SizedProgram, groups: &[Vec<Point>]) -> usize {
    let answer =
        |value: Value<Rational>| value.as_scalar().map_or(value == Value::Boolean(true), |loss| *loss >= 0);
    let pattern =
        |at: usize| groups.iter().map(|group| program.run_exact(&group[at]).ok().map(answer)).collect();
    (0..groups[0].len()).filter_map(pattern).collect::<BTreeSet<Vec<bool>>>().len()
}

/// Returns the worst instance's B(s), which is never above that of all instances together.
pub fn cuts_allow(count: usize, instances: usize, summary: &Summary) -> Result<Natural, Stop> {
    let [bound, overall] =
        [summary.patterns(), &summary.overall.patterns].map(|one| one.exactly(&instances.into()));
    require!(count <= bound, "the answers form {count} patterns, and B({instances}) is {bound}");
    require!(bound <= overall, "B({instances}) is {bound} for the worst instance, and {overall} for all");
    let dimension = summary.pdim_upper();
    require!(
        count < 1 << instances || instances <= dimension,
        "{instances} instances are shattered, past {dimension}"
    );
    Ok(bound)
}

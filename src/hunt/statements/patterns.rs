//! Counts the patterns that a program's answers really form.

use super::analyser::{compiled, grid};
use crate::gj::analysis::prove;
use crate::gj::interp::Value;
use crate::hunt::case::{Case, Verdict, require};
use crate::hunt::generate::{Answer, arrangement, program};
use crate::numeric::Natural;
use std::collections::BTreeSet;

const PARAMETER_POINTS: usize = 48;

/// The bound for the worst single instance is never above the overall one, so it is the one to try.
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
    let pattern =
        |at: usize| groups.iter().map(|group| program.run_exact(&group[at]).ok()).collect::<Option<Vec<_>>>();
    let answers = |values: Vec<Value<_>>| values.iter().map(|value| *value == Value::Boolean(true)).collect();
    let patterns: BTreeSet<Vec<bool>> = (0..groups[0].len()).filter_map(pattern).map(answers).collect();
    if patterns.is_empty() {
        return Ok(());
    }
    let (summary, count) = (prove(&program)?.summary(&program), patterns.len());
    for patterns in [&summary.overall.patterns, summary.patterns()] {
        let (bound, dimension) = (patterns.exactly(&Natural::from(instances)), patterns.pdim_upper());
        require!(count <= bound, "the answers form {count} patterns, and B({instances}) is {bound}");
        require!(
            count < 1 << instances || instances <= dimension,
            "{instances} instances are shattered, past {dimension}"
        );
        // Without a predicate there is one pattern, which says nothing of how tight the bound is.
        if bound > 1 {
            case.compared(count, bound);
        }
    }
    Ok(())
}

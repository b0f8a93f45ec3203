//! Searches for a shattered set of any program: first around one point, and then by varying points and instances.

use super::{ShatteredSet, cells, tangent};
use crate::gj::interp::{STACK_BYTES, SizedProgram};
use crate::numeric::seeded;
use crate::refusal::{Refusal, Result};
use rayon::prelude::*;

/// Independent searches that start from nothing.
const SEARCHES: u64 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Stop at a set of this size.
    pub size: u64,
    /// Give up after this many steps of the interpreter without a larger set.
    pub effort: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Searched {
    pub set: ShatteredSet,
    pub runs: u64,
    /// Whether any run met the assumptions and had a result that was decided.
    pub was_defined: bool,
}

pub fn search(program: &SizedProgram, goal: Goal, seed: u64) -> Result<Searched> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|cause| Refusal::limit(format!("cannot start the search's threads: {cause}")))?;
    pool.install(|| best_of_all(program, goal, seed))
}

fn best_of_all(program: &SizedProgram, goal: Goal, seed: u64) -> Result<Searched> {
    let allowance = goal.effort.saturating_mul(SEARCHES);
    let built = tangent::build(program, goal, allowance, seeded(seed, SEARCHES + 1))?;
    let size = built.set.instances.len() as u64;
    let first = Searched { set: built.set, runs: built.runs, was_defined: size > 0 };
    if size > 0 && (size >= goal.size.min(super::LARGEST_SET) || built.is_at_limit) {
        return Ok(first);
    }
    let nothing = ShatteredSet::default();
    let one = |stream| {
        let start = if stream < SEARCHES { &nothing } else { &first.set };
        cells::enlarge(program, start, goal, seeded(seed, stream))
    };
    let searches: Vec<Result<Searched>> =
        (0..SEARCHES + u64::from(size > 0)).into_par_iter().map(one).collect();
    // The sets from nothing come first and win a tie, as they have the shorter numbers.
    searches.into_iter().try_fold(Searched { set: nothing, ..first }, |best, next| {
        let next = next?;
        let set = if next.set.instances.len() > best.set.instances.len() { next.set } else { best.set };
        Ok(Searched { set, runs: best.runs + next.runs, was_defined: best.was_defined || next.was_defined })
    })
}

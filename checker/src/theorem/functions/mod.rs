//! Roots, eigenvalues, exponentials and logarithms of learned values, which are the *calls*.
//! docs/internals/all-sizes-functions.md has the proofs.
//!
//! The predicates of a test are counted as for any other program. These rules say which cuts of the parameter space
//! decide one predicate.

mod calls;
mod changes;
mod cuts;
mod images;
mod powers;
mod rewrites;

pub use calls::{Call, Calls, Tally};
pub use changes::Change;
pub use cuts::{CallCount, Cutting, Formula, TestCuts, chain_bits};
pub use rewrites::Question;

use super::graph::{Graph, Id};
use crate::{Checked, Meter, unreadable};
use std::collections::BTreeMap;

const MAX_NODES: usize = 160_000;
const WORK_OF_A_NODE: f64 = 2_000.0;

/// Pays for a walk through this many nodes.
fn pay(nodes: usize, graph: &Graph, meter: &Meter) -> Checked<()> {
    if graph.ids().len() > MAX_NODES {
        return unreadable(format!("its rewritten graph is past the checker's limit of {MAX_NODES} nodes"));
    }
    meter.spend(WORK_OF_A_NODE * nodes as f64)
}

/// Spells out real powers, changes parameters, and rewrites each counted test.
pub fn prepare(
    graph: &mut Graph,
    changes: &[Change],
    products: bool,
    meter: &Meter,
) -> Checked<BTreeMap<Id, Question>> {
    let loss_test = graph.ids().last();
    powers::spell_out(graph);
    pay(graph.ids().len().saturating_mul(1 + changes.len() / 16), graph, meter)?;
    changes::apply(graph, changes)?;
    rewrites::questions(graph, loss_test, products, meter)
}

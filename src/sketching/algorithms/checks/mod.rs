//! Tries the lemmas and the library's text exactly. This finds mistakes; it proves nothing.

mod direct;
mod instance;
mod statements;

pub use instance::{Instance, Kind};
pub use statements::{projection_holds, proxy_is_close, text_agrees};

use super::{Algorithm, Cycles, Decider, Method};
use crate::numeric::seeded;
use crate::refusal::Result;
use crate::sketching::closed_form::{Projection, Sizes};
use rayon::prelude::*;

/// A longer program, or a larger matrix, is tried at a smaller size.
const MOST_STEPS: u64 = 200_000;
const LARGEST_SIDE: u64 = 32;
/// Exact numbers grow with each power step or smoothing step.
const MOST_ITERATIONS: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    /// Lemma 1.
    Projection(Projection),
    /// Lemma 2.
    PowerMethod { q: u64 },
    /// The program against a direct implementation.
    Text,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub statement: Statement,
    /// What it was tried on.
    pub decider: Decider,
    /// Whether that is smaller than what the bound is for.
    pub is_smaller: bool,
    pub instances: u64,
    pub violations: Vec<Instance>,
}

impl Check {
    pub fn name(&self) -> String {
        match (self.statement, self.decider.method) {
            (Statement::Projection(Projection::Subsets), _) => "projection".into(),
            (Statement::Projection(Projection::Decell), _) => "projection-decell".into(),
            (Statement::PowerMethod { .. }, _) => "power-method".into(),
            (Statement::Text, Method::Spectral) => "spectral".into(),
            (Statement::Text, Method::Power { .. }) => "proxy-loss".into(),
            (Statement::Text, _) => self.decider.algorithm.name().into(),
        }
    }
}

impl Statement {
    fn holds(self, decider: &Decider, instance: &Instance) -> Result<bool> {
        let k = decider.sizes.k as usize;
        match self {
            Self::Projection(form) => {
                projection_holds(&instance.sketch(decider).product(&instance.sketched(decider)), form)
            }
            Self::PowerMethod { q } => {
                proxy_is_close(&instance.sketched(decider), &instance.sketch(decider), k, q)
            }
            Self::Text => text_agrees(decider, instance),
        }
    }
}

/// Tries each statement that the bound for `wanted` rests on, at its size if that is quick enough.
pub fn run(wanted: &Decider, instances: u64, seed: u64) -> Result<Vec<Check>> {
    let decider = affordable(wanted);
    let statements = match decider.method {
        Method::Power { q, projection } => {
            vec![Statement::Projection(projection), Statement::PowerMethod { q }, Statement::Text]
        }
        _ => vec![Statement::Text],
    };
    let check = |statement: Statement| {
        let violation = |index: u64| {
            let kind = Kind::CYCLE[index as usize % Kind::CYCLE.len()];
            let instance = Instance::draw(&decider, kind, &mut seeded(seed, index));
            statement.holds(&decider, &instance).map(|holds| (!holds).then_some(instance)).transpose()
        };
        let violations: Vec<Result<Instance>> =
            (0..instances).into_par_iter().filter_map(violation).collect();
        let violations = violations.into_iter().collect::<Result<_>>()?;
        Ok(Check { statement, decider, is_smaller: decider != *wanted, instances, violations })
    };
    statements.into_iter().map(check).collect()
}

fn affordable(wanted: &Decider) -> Decider {
    let is_short = wanted.steps() <= MOST_STEPS && wanted.sizes.n.max(wanted.sizes.d) <= LARGEST_SIDE;
    let Sizes { n, d, m, k, sparsity } = wanted.sizes;
    let (rows, most_iterations) = if is_short { (m, MOST_ITERATIONS) } else { (m.min(4), 4) };
    let (n, d, k) = if is_short { (n, d, k) } else { (n.min(8), d.min(6), k.min(2)) };
    let d = if wanted.algorithm == Algorithm::Amg { n } else { d };
    let method = match wanted.method {
        Method::Power { q, projection } => Method::Power { q: q.min(most_iterations), projection },
        Method::Residual(Cycles { q, pre, post }) => {
            let (pre, post) = (pre.min(3), post.min(3));
            Method::Residual(Cycles { q: q.min(most_iterations / (pre + post).max(1)).max(1), pre, post })
        }
        other => other,
    };
    Decider { sizes: Sizes { n, d, m: rows, k, sparsity: sparsity.min(rows) }, method, ..*wanted }
}

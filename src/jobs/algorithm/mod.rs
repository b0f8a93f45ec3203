//! The bounds of one of the five algorithms.

mod keys;

pub use keys::{MethodKeys, loss};

use super::program::GivenLimits;
use super::sizes::SizeOptions;
use super::{Outcome, Status};
use crate::certificate;
use crate::gj::bounds::Accuracy;
use crate::hooks::Hooks;
use crate::io::check_distinct;
use crate::refusal::Result;
use crate::sketching::algorithms::{Algorithm, Bounds, Counting, Effort, bounds};
use serde::{Serialize, Serializer};
use std::path::PathBuf;

pub const DEFAULT_INSTANCES: u64 = 16;

#[derive(Clone, Debug)]
pub struct Options {
    pub algorithm: Algorithm,
    pub sizes: SizeOptions,
    pub accuracy: Accuracy,
    pub source: Counting,
    /// How many instances each lemma is tried on.
    pub instances: u64,
    /// Where to write the evidence for the best bound.
    pub certificate: Option<PathBuf>,
    pub limits: GivenLimits,
    pub seed: u64,
}

impl Options {
    pub fn new(algorithm: Algorithm) -> Self {
        let (sizes, accuracy, source, limits) = Default::default();
        Self {
            algorithm,
            sizes,
            accuracy,
            source,
            instances: DEFAULT_INSTANCES,
            certificate: None,
            limits,
            seed: 0,
        }
    }
}

pub struct Bounded {
    pub bounds: Bounds,
}

impl Serialize for Bounded {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        keys::AlgorithmKeys::new(&self.bounds).serialize(out)
    }
}

impl Outcome for Bounded {
    fn status(&self) -> Status {
        if self.bounds.is_contradicted() { Status::Refuted } else { Status::Done }
    }
}

pub fn algorithm(options: &Options, hooks: &Hooks) -> Result<Bounded> {
    let &Options { source, instances, seed, ref accuracy, .. } = options;
    let problem = options.sizes.problem(options.algorithm)?;
    accuracy.validate()?;
    check_distinct(None, &[options.certificate.as_deref()])?;
    let effort = Effort { counting: source, limits: options.limits.limits()?, instances, seed };
    let bounds = {
        let _stage = hooks.stage("analysing and checking", None);
        bounds(&problem, accuracy, &effort, hooks)?
    };
    if let Some(path) = options.certificate.as_deref().filter(|_| !bounds.is_contradicted()) {
        match bounds.best().proof.as_deref() {
            Some((program, proof)) => {
                certificate::bound_at(program, proof, bounds.accuracy()).write(path, hooks)?
            }
            None => certificate::closed_form(&bounds).write(path, hooks)?,
        }
    }
    Ok(Bounded { bounds })
}

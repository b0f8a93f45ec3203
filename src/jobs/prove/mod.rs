//! A theorem for all sizes, of a file or of one of the five algorithms.

mod algorithms;
mod keys;
mod trial;

pub use keys::AtKeys;

use super::Outcome;
use super::analyze::SampleKeys;
use super::program::{self, GivenLimits};
use crate::certificate;
use crate::gj::bounds::Accuracy;
use crate::gj::lang::Source;
use crate::gj::lang::library;
use crate::gj::lang::program::{Function, Global, GlobalKind};
use crate::gj::sizes::{self, Numbers, Proof, Request};
use crate::hooks::Hooks;
use crate::io::{Input, check_distinct};
use crate::numeric::{Natural, Rational};
use crate::refusal::{Place, Remark, Result};
use algorithms::Algorithm;
use std::path::{Path, PathBuf};

/// A chart follows a size from 1 to this many doublings past its value.
const DOUBLINGS_PAST: u64 = 8;
const MOST_POINTS_OF_A_CHART: u64 = 24;

#[derive(Clone, Debug)]
pub struct Options {
    /// A program. The paths `scw`, `butterfly`, `multisketch`, `fewshot` and `amg` stand for those algorithms.
    pub file: Input,
    /// Constants that are fixed, and so are no sizes of the theorem.
    pub settings: Vec<(String, Rational)>,
    /// The sizes at which the theorem is also evaluated.
    pub at: Vec<(String, Rational)>,
    pub limits: GivenLimits,
    pub accuracy: Accuracy,
    /// Where the theorem's certificate is written.
    pub certificate: Option<PathBuf>,
}

impl Options {
    pub fn new(file: Input) -> Self {
        let (settings, at, limits, accuracy, certificate) = Default::default();
        Self { file, settings, at, limits, accuracy, certificate }
    }
}

#[derive(Clone)]
pub struct Proved {
    pub proof: Proof,
    pub accuracy: Accuracy,
    /// At the sizes that were asked for. `None` if a measure has over a million bits.
    pub samples: Option<SampleKeys>,
    pub loss_outside_range: Option<Remark>,
}

impl Outcome for Proved {}

pub fn prove(options: &Options, hooks: &Hooks) -> Result<Proved> {
    options.accuracy.validate()?;
    let algorithm = Algorithm::named_by(&options.file);
    check_distinct(options.file.path().filter(|_| algorithm.is_none()), &[options.certificate.as_deref()])?;
    let source = match algorithm.and_then(Algorithm::source) {
        Some(source) => source,
        None => program::Options::new(options.file.clone()).source()?,
    };
    let fixed = algorithm.map_or_else(|| options.settings.clone(), |algorithm| algorithm.fixed(options));
    let request = Request { fixed, at: options.at.clone(), limits: options.limits.limits()? };
    let mut proved = of_source(&source, &request, &options.accuracy, hooks)?;
    proved.publish(options.certificate.as_deref(), options.file.place(), hooks)?;
    Ok(proved)
}

/// The theorem alone: it runs nothing, and writes nothing.
pub fn of_source(source: &Source, request: &Request, accuracy: &Accuracy, hooks: &Hooks) -> Result<Proved> {
    let _stage = hooks.stage("bounding all sizes", None);
    let proof = sizes::prove(source, request, hooks)?;
    let mut proved = Proved { proof, accuracy: accuracy.clone(), samples: None, loss_outside_range: None };
    proved.samples = proved.samples_at(&proved.proof.at);
    Ok(proved)
}

impl Proved {
    /// What a job does that answers with this theorem: it warns of a loss outside the range, and certifies.
    pub(super) fn publish(&mut self, certificate: Option<&Path>, file: Place, hooks: &Hooks) -> Result<()> {
        self.loss_outside_range = trial::loss_outside_range(&self.proof, &self.accuracy, hooks);
        if let Some(warning) = &self.loss_outside_range {
            hooks.warn(warning.clone().at(file));
        }
        certificate.map_or(Ok(()), |path| certificate::theorem(&self.proof).write(path, hooks))
    }

    pub fn samples_at(&self, numbers: &Numbers) -> Option<SampleKeys> {
        numbers
            .samples(&self.accuracy)
            .map(|samples| SampleKeys { samples, unchecked: self.proof.hazards.ties.clone() })
    }

    /// What the declarations assume beyond their shapes, as it is written.
    pub fn restrictions(&self) -> Vec<String> {
        let program = &self.proof.program;
        let written =
            |value: &Function| program.source.text.get(value.span.start..value.span.end).unwrap_or_default();
        let restriction = |global: &Global| {
            let GlobalKind::Variable { symmetric, domain, .. } = &global.kind else { return None };
            crate::gj::interp::restriction(&global.name, *symmetric, domain.iter().map(written))
        };
        program.globals.iter().filter_map(restriction).collect()
    }

    /// The text of each function of the library that the program calls.
    pub fn library(&self) -> Vec<String> {
        let is_the_librarys = |function: &&Function| function.body.iter().any(|line| line.span.in_library);
        let called = self.proof.program.functions.iter().filter(is_the_librarys);
        called.filter_map(|function| library::text_of(function.bare_name())).collect()
    }

    /// The theorem's numbers as one size doubles. Sizes at which it has none are left out.
    pub fn along(&self, letter: &str) -> Vec<Numbers> {
        let given = self.proof.at.sizes.get(letter).map_or(0.0, sizes::size::rough_log2);
        let last = given as u64 + DOUBLINGS_PAST;
        let at = |bits: u64| {
            let size = (letter.to_string(), (Natural::from(1u8) << bits).into());
            self.proof.numbers_at(&[size], &Hooks::default()).ok()
        };
        (0..=last).step_by(last.div_ceil(MOST_POINTS_OF_A_CHART) as usize).filter_map(at).collect()
    }
}

//! What `learn` is told, and which of it fits together.

use crate::choice::choices;
use crate::gj::bounds::Accuracy;
use crate::io::Input;
use crate::jobs::matrix_limits::MatrixLimits;
use crate::refusal::{Message, Refusal, Result, message, setting};
use crate::sketching::learn::{SketchKind, Training};
use std::ffi::OsString;
use std::path::PathBuf;

pub const USUAL_RATE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    Ivy,
    Butterfly,
    Multisketch,
    Fewshot,
    Amg,
}

choices!(Learner {
    Ivy = "ivy": "A sparse sketch, trained on the approximation's loss",
    Butterfly = "butterfly": "A butterfly network as the sketch",
    Multisketch = "multisketch": "A sparse sketch on each side",
    Fewshot = "fewshot": "A sparse sketch, trained on a surrogate loss",
    Amg = "amg": "The prolongation of a two-grid solver",
});

impl Learner {
    pub fn sketch(self) -> Option<SketchKind> {
        match self {
            Self::Ivy => Some(SketchKind::Ivy),
            Self::Butterfly => Some(SketchKind::Butterfly),
            Self::Multisketch => Some(SketchKind::Multisketch),
            Self::Fewshot => Some(SketchKind::Fewshot),
            Self::Amg => None,
        }
    }
}

/// Where the weights stand.
#[derive(Clone, Debug)]
pub enum Pattern {
    Chosen,
    Random,
    Adjacent,
    /// At the non-zeros of this matrix.
    File(Input),
}

/// One of the three names, or else a file.
impl From<OsString> for Pattern {
    fn from(word: OsString) -> Self {
        match word.to_ascii_lowercase().to_str() {
            Some("chosen") => Self::Chosen,
            Some("random") => Self::Random,
            Some("adjacent") => Self::Adjacent,
            _ => Self::File(word.into()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub file: Input,
    pub algorithm: Learner,
    pub m: Option<usize>,
    pub k: Option<usize>,
    pub sparsity: Option<usize>,
    pub q: Option<u64>,
    pub pre: Option<u64>,
    pub post: Option<u64>,
    pub safeguard: bool,
    pub pattern: Option<Pattern>,
    pub start: Option<Input>,
    pub epochs: Option<usize>,
    pub rate: f64,
    pub out: Option<PathBuf>,
    pub accuracy: Accuracy,
    pub limits: MatrixLimits,
    pub seed: u64,
}

impl Options {
    pub fn new(file: Input, algorithm: Learner) -> Self {
        Self {
            file,
            algorithm,
            m: None,
            k: None,
            sparsity: None,
            q: None,
            pre: None,
            post: None,
            safeguard: false,
            pattern: None,
            start: None,
            epochs: None,
            rate: USUAL_RATE,
            out: None,
            accuracy: Accuracy::default(),
            limits: MatrixLimits::default(),
            seed: 0,
        }
    }

    /// The files that the job writes: the sketch or the prolongation, and then any right sketch.
    pub fn outputs(&self) -> Vec<PathBuf> {
        let right =
            self.out.as_deref().filter(|_| self.algorithm == Learner::Multisketch).map(super::right_path);
        self.out.iter().cloned().chain(right).collect()
    }

    pub(super) fn pattern_file(&self) -> Option<&Input> {
        match &self.pattern {
            Some(Pattern::File(file)) => Some(file),
            _ => None,
        }
    }

    pub(super) fn training(&self) -> Training {
        Training { epochs: self.epochs, rate: self.rate, seed: self.seed, budget: self.limits.work() }
    }

    /// An option that the algorithm has no use for is refused, so that nobody believes it took effect.
    pub(super) fn validate(&self) -> Result<()> {
        self.accuracy.validate()?;
        let [is_amg, is_butterfly] = [Learner::Amg, Learner::Butterfly].map(|name| self.algorithm == name);
        let has_file = self.start.is_some() || self.pattern_file().is_some();
        let lies_in_unit = !is_amg && self.algorithm != Learner::Fewshot;
        let rule = |name: &'static str, rule: &str| -> Message { message![setting(name), " ", rule] };
        let broken = [
            (is_amg && self.k.is_some(), rule("k", "does not apply to amg")),
            (is_amg && self.safeguard, rule("safeguard", "does not apply to amg")),
            (
                !is_amg && self.q.or(self.pre).or(self.post).is_some(),
                message![setting("q"), ", ", setting("pre"), " and ", rule("post", "apply to amg only")],
            ),
            (is_butterfly && self.sparsity.is_some(), rule("sparsity", "does not apply to butterfly")),
            (is_butterfly && self.pattern.is_some(), rule("pattern", "does not apply to butterfly")),
            (is_butterfly && self.start.is_some(), rule("start", "does not apply to butterfly")),
            (
                has_file && self.sparsity.is_some(),
                rule("sparsity", "does not apply where a file gives the positions"),
            ),
            (
                self.start.is_some() && self.pattern.is_some() && self.pattern_file().is_none(),
                message!["with ", setting("start"), ", ", rule("pattern", "must be a file")],
            ),
            (
                !is_amg && self.k.is_none(),
                message!["a sketch needs ", setting("k"), ", the rank of the approximation"],
            ),
            (
                !is_amg && !has_file && self.m.is_none(),
                message!["a sketch needs ", setting("m"), ", its number of rows"],
            ),
            (is_amg && self.q.is_none(), message!["amg needs ", setting("q"), ", the number of cycles"]),
            (self.m == Some(0), rule("m", "must be at least 1")),
            (!(self.rate > 0.0 && self.rate <= 10.0), rule("rate", "must be above 0 and at most 10")),
            (
                lies_in_unit && (self.accuracy.low > 0 || self.accuracy.high < 1),
                rule("range", "must include 0..1, where this algorithm's loss lies"),
            ),
        ];
        broken
            .into_iter()
            .find(|(is_broken, _)| *is_broken)
            .map_or(Ok(()), |(_, reason)| Err(Refusal::input(reason)))
    }
}

//! A theorem for all sizes, of a file or of one of the five algorithms.

use super::Outcome;
use super::program::{self, GivenLimits};
use crate::certificate;
use crate::gj::bounds::{Accuracy, Samples};
use crate::gj::lang::library;
use crate::gj::sizes::{self, CountedTest, Numbers, Proof, Request, Round, Size, order::order};
use crate::hooks::Hooks;
use crate::io::{Input, check_distinct};
use crate::numeric::serial::{count, optional_count};
use crate::numeric::{Natural, Rational};
use crate::refusal::Result;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// An algorithm that is proved from a text of the library.
struct Algorithm {
    name: &'static str,
    text: &'static str,
    /// The constants that choose a method, and are no sizes. Each is fixed at 0 unless it is set.
    switches: &'static [&'static str],
}

static ALGORITHMS: [Algorithm; 5] = [
    Algorithm { name: "scw", text: "scw_spectral", switches: &[] },
    Algorithm { name: "butterfly", text: "butterfly", switches: &["power", "decell"] },
    Algorithm { name: "multisketch", text: "multisketch", switches: &["right", "power", "decell"] },
    Algorithm { name: "fewshot", text: "fewshot", switches: &[] },
    Algorithm { name: "amg", text: "amg", switches: &[] },
];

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

pub struct Proved {
    /// The algorithm, if the text is the library's.
    pub algorithm: Option<&'static str>,
    pub proof: Proof,
    /// The dimension's order of growth, as a paper writes it.
    pub order: String,
    /// At the sizes that were asked for. `None` if a measure has over a million bits.
    pub samples: Option<Samples>,
}

impl Outcome for Proved {}

impl Proved {
    /// The text of the theorem's certificate, which is refused unless the checker accepts it.
    pub fn certificate(&self, hooks: &Hooks) -> Result<String> {
        certificate::theorem(&self.proof).checked_text(hooks)
    }
}

pub fn prove(options: &Options, hooks: &Hooks) -> Result<Proved> {
    options.accuracy.validate()?;
    let algorithm =
        ALGORITHMS.iter().find(|algorithm| options.file.path() == Some(Path::new(algorithm.name)));
    check_distinct(options.file.path().filter(|_| algorithm.is_none()), &[options.certificate.as_deref()])?;
    let source = match algorithm.and_then(|algorithm| library::entry(algorithm.text)) {
        Some(entry) => entry.source(),
        None => program::Options::new(options.file.clone()).source()?,
    };
    let fixed = algorithm.map_or_else(|| options.settings.clone(), |algorithm| algorithm.fixed(options));
    let request = Request { fixed, at: options.at.clone(), limits: options.limits.limits()? };
    let proof = sizes::prove(&source, &request, hooks)?;
    if let Some(path) = &options.certificate {
        certificate::theorem(&proof).write(path, hooks)?;
    }
    Ok(Proved {
        algorithm: algorithm.map(|algorithm| algorithm.name),
        order: order(&proof.theorem),
        samples: proof.at.samples(&options.accuracy),
        proof,
    })
}

impl Algorithm {
    /// The user's settings, the switches, and the power steps `q` of a text that is told to take none.
    fn fixed(&self, options: &Options) -> Vec<(String, Rational)> {
        let setting =
            |name: &str| options.settings.iter().rfind(|(set, _)| set == name).map(|(_, value)| value);
        let has_idle_steps = self.switches.contains(&"power")
            && setting("power").is_none_or(|power| *power != 1)
            && options.at.iter().all(|(size, _)| size != "q");
        let unset = self
            .switches
            .iter()
            .copied()
            .chain(has_idle_steps.then_some("q"))
            .filter(|name| setting(name).is_none());
        unset.map(|name| (name.to_string(), 0.into())).chain(options.settings.iter().cloned()).collect()
    }
}

#[derive(Serialize)]
struct Keys<'p> {
    sizes: &'p [String],
    fixed: BTreeMap<&'p str, String>,
    assumptions: &'p [String],
    parameters: &'p Size,
    predicate_degree: &'p Size,
    predicates: Option<&'p Size>,
    rounds: Option<&'p [Round]>,
    dimension: &'p Size,
    order: &'p str,
    at: AtKeys<'p>,
    tests: Vec<TestKeys<'p>>,
    claims: Vec<ClaimKeys<'p>>,
}

#[derive(Serialize)]
struct Count<'p>(#[serde(serialize_with = "count")] &'p Natural);

#[derive(Serialize)]
struct AtKeys<'p> {
    sizes: BTreeMap<&'p str, Count<'p>>,
    parameters: Count<'p>,
    #[serde(serialize_with = "optional_count")]
    predicate_degree: &'p Option<Natural>,
    #[serde(serialize_with = "optional_count")]
    predicates: &'p Option<Natural>,
    pdim_upper: Count<'p>,
    samples: Option<&'p Samples>,
}

#[derive(Serialize)]
struct TestKeys<'p> {
    #[serde(flatten)]
    test: &'p CountedTest,
    /// Its position in `rounds`.
    round: Option<usize>,
}

#[derive(Serialize)]
struct ClaimKeys<'p> {
    line: usize,
    measure: &'static str,
    bound: &'p str,
    proved: bool,
}

impl Serialize for Proved {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let Proof { theorem, program, fixed, at, .. } = &self.proof;
        let tests = theorem.rounds.iter().enumerate().flat_map(|(position, round)| {
            round
                .tests
                .iter()
                .map(move |test| TestKeys { test, round: theorem.has_rounds().then_some(position) })
        });
        let claims = theorem.claims.iter().map(|claim| ClaimKeys {
            line: claim.line,
            measure: claim.measure.name(),
            bound: &claim.bound,
            proved: claim.is_proved,
        });
        let keys = Keys {
            sizes: &theorem.letters,
            fixed: fixed.iter().map(|(name, value)| (name.as_str(), value.to_string())).collect(),
            assumptions: &program.assumptions,
            parameters: &theorem.parameters,
            predicate_degree: &theorem.predicate_degree,
            predicates: theorem.predicates.as_ref(),
            rounds: theorem.has_rounds().then_some(&theorem.rounds),
            dimension: &theorem.dimension,
            order: &self.order,
            at: AtKeys::new(at, self.samples.as_ref()),
            tests: tests.collect(),
            claims: claims.collect(),
        };
        keys.serialize(out)
    }
}

impl<'p> AtKeys<'p> {
    fn new(at: &'p Numbers, samples: Option<&'p Samples>) -> Self {
        Self {
            sizes: at.sizes.iter().map(|(name, value)| (name.as_str(), Count(value))).collect(),
            parameters: Count(&at.parameters),
            predicate_degree: &at.predicate_degree,
            predicates: &at.predicates,
            pdim_upper: Count(&at.pdim_upper),
            samples,
        }
    }
}

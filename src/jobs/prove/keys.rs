//! A theorem in JSON.

use super::Proved;
use crate::gj::sizes::{CountedTest, NewParameter, Numbers, Proof, Round, Size, order::order};
use crate::jobs::analyze::SampleKeys;
use crate::numeric::Natural;
use crate::numeric::serial::{count, optional_count};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Keys<'p> {
    sizes: &'p [String],
    fixed: BTreeMap<&'p str, String>,
    assumptions: &'p [String],
    restrictions: Vec<String>,
    parameters: &'p Size,
    new_parameters: &'p [NewParameter],
    formula: FormulaKeys,
    predicate_degree: &'p Size,
    predicates: Option<&'p Size>,
    rounds: Option<&'p [Round]>,
    dimension: &'p Size,
    order: String,
    at: AtKeys<'p>,
    tests: Vec<TestKeys<'p>>,
    claims: Vec<ClaimKeys<'p>>,
}

#[derive(Serialize)]
struct FormulaKeys {
    name: char,
    cites: &'static str,
}

#[derive(Serialize)]
struct Count<'p>(#[serde(serialize_with = "count")] &'p Natural);

#[derive(Serialize)]
pub struct AtKeys<'p> {
    sizes: BTreeMap<&'p str, Count<'p>>,
    parameters: Count<'p>,
    #[serde(serialize_with = "optional_count")]
    predicate_degree: &'p Option<Natural>,
    #[serde(serialize_with = "optional_count")]
    predicates: &'p Option<Natural>,
    pdim_upper: Count<'p>,
    samples: Option<&'p SampleKeys>,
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
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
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
            restrictions: self.restrictions(),
            parameters: &theorem.parameters,
            new_parameters: &theorem.new_parameters,
            formula: FormulaKeys { name: theorem.formula.letter(), cites: theorem.formula.cites() },
            predicate_degree: &theorem.predicate_degree,
            predicates: theorem.predicates.as_ref(),
            rounds: theorem.has_rounds().then_some(&theorem.rounds),
            dimension: &theorem.dimension,
            order: order(theorem),
            at: AtKeys::new(at, self.samples.as_ref()),
            tests: tests.collect(),
            claims: claims.collect(),
        };
        keys.serialize(out)
    }
}

impl<'p> AtKeys<'p> {
    pub fn new(at: &'p Numbers, samples: Option<&'p SampleKeys>) -> Self {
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

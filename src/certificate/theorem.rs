//! The certificate of a theorem for all sizes.

use super::{Certificate, Kind};
use crate::gj::sizes::{Evidence, Proof, Size};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Claims<'p> {
    source: &'p str,
    sizes: &'p [String],
    constants: BTreeMap<&'p str, String>,
    parameters: &'p Size,
    predicate_degree: &'p Size,
    predicates: Option<&'p Size>,
    dimension: &'p Size,
}

pub fn theorem(proof: &Proof) -> Certificate<Claims<'_>, &Evidence> {
    let Proof { theorem, program, fixed, .. } = proof;
    let claims = Claims {
        source: &program.source.text,
        sizes: &theorem.letters,
        constants: fixed.iter().map(|(name, value)| (name.as_str(), value.to_string())).collect(),
        parameters: &theorem.parameters,
        predicate_degree: &theorem.predicate_degree,
        predicates: theorem.predicates.as_ref(),
        dimension: &theorem.dimension,
    };
    Certificate::new(Kind::Theorem, claims, proof.evidence()).calling(program)
}

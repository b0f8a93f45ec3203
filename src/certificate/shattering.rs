//! The certificate of a shattered set. The checker runs the source, so the numbers are all the evidence.

use super::{Certificate, Kind};
use crate::gj::interp::{FIRST_PRECISION, SizedProgram};
use crate::gj::shatter::ShatteredSet;
use crate::io::json::{exact, inline};
use crate::numeric::Rational;
use serde::Serialize;
use std::collections::BTreeMap;

/// The checker rounds in its own way, so it gets twice the bits that decided each run in the search.
const PRECISION: u64 = 2 * FIRST_PRECISION;

/// The answers stand when each threshold is moved `shift` against them, which is more than `eps`.
pub struct Margin {
    pub eps: Rational,
    pub shift: Rational,
}

#[derive(Serialize)]
pub struct Claims {
    shattered: usize,
    eps: Option<String>,
    source: String,
    constants: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub struct Evidence {
    shift: Option<String>,
    precision: u64,
    instances: Vec<Vec<String>>,
    points: Vec<Vec<String>>,
}

pub fn shattering(
    program: &SizedProgram,
    set: &ShatteredSet,
    margin: Option<Margin>,
) -> Certificate<Claims, Evidence> {
    let (eps, shift) = margin.map(|Margin { eps, shift }| (eps.to_string(), shift.to_string())).unzip();
    let constants = program.constants.iter().map(|(name, value)| (name.clone(), inline(&value.map(exact))));
    let source = program.program.source.text.clone();
    let claims = Claims { shattered: set.instances.len(), eps, source, constants: constants.collect() };
    let evidence = Evidence {
        shift,
        precision: PRECISION,
        instances: spelt(&set.instances),
        points: spelt(&set.points),
    };
    Certificate::new(Kind::Shattering, claims, evidence).calling(&program.program)
}

fn spelt(lists: &[Vec<Rational>]) -> Vec<Vec<String>> {
    lists.iter().map(|list| list.iter().map(Rational::to_string).collect()).collect()
}

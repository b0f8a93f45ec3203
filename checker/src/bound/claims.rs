//! What a bound's certificate claims, and of which text.

use crate::patterns::SampleClaim;
use serde::Deserialize;
use serde_json::Number;
use std::collections::BTreeMap;

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// It ends each text in the digest, and is in no UTF-8.
const SEPARATOR: u8 = 0xff;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claims {
    pub parameters: u32,
    pub degree: Number,
    pub polynomials: Number,
    pub pdim_upper: Number,
    pub per_instance: PerInstance,
    /// In version 2, and only there.
    pub samples: Option<SampleClaim>,
    pub source: String,
    pub constants: BTreeMap<String, String>,
    pub assumptions: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerInstance {
    pub polynomials: Number,
    pub pdim_upper: Number,
}

/// FNV-1a. It shows that the text was not edited after it was unrolled; it does not check the unrolling.
pub fn program_digest(source: &str, constants: &BTreeMap<String, String>, assumptions: &[String]) -> String {
    let constants = constants.iter().flat_map(|(name, value)| [name, value]);
    let texts = [source].into_iter().chain(constants.chain(assumptions).map(String::as_str));
    let bytes = texts.flat_map(|text| text.bytes().chain([SEPARATOR]));
    format!("{:016x}", bytes.fold(FNV_START, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)))
}

//! Changes single fields of real certificates. Whatever the checker then accepts must still be true.

use crate::meaning::{Reached, reached};
use gjcheck_checker::verify;
use num_bigint::BigInt;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use std::process::Command;

/// Each bound is exact, so that any loss of a predicate or a degree makes a false claim.
const PROGRAMS: [&str; 7] = [
    "if x == y { return false }\nreturn (x * x - y * y) / (x - y) >= a",
    "if (x + y) * a >= b { return b - a * y - x * a < 0 and x / (y + 1) > 1 }\nreturn (x + 1) * (y - 1) > 0",
    "if a > 0 and y > 1 { return true }\nreturn a <= 0 and (y * x > 1 or x < b)",
    "assume x^3 > y or a > 0\nassume b != 0\nif b == 0 { return x^4 > 1 }\nreturn x * y > b",
    "let m = x\nif y > 0 { m = x * y }\nif m > a { m = 1 / y }\nreturn m * m >= b",
    "let s = 0\nif x > 0 { s = a }\nif y > 0 { s += b }\nreturn s >= 1 and x * x > y",
    "let k = 0\nfor i in -5..6 { if x > i { k += 1 } }\nreturn y^(k % 2 + 1) >= a",
];

const MEASURES: [&str; 3] = ["/claims/degree", "/claims/polynomials", "/claims/per_instance/polynomials"];
const DIMENSIONS: [&str; 2] = ["/claims/pdim_upper", "/claims/per_instance/pdim_upper"];

/// With a single state, values are pooled into sets.
fn certificate(body: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.gj"), format!("param x, y\ninput a, b\n{body}\n")).unwrap();
    let line = "analyze p.gj --max-states 1 --certificate c.json";
    let mut command = Command::new(env!("CARGO_BIN_EXE_gjcheck"));
    let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&std::fs::read(folder.path().join("c.json")).unwrap()).unwrap()
}

/// The same evidence under the claims of version 1, whose dimensions follow from the three measures alone.
fn in_version_1(mut certificate: Value) -> Value {
    certificate["version"] = 1.into();
    certificate["claims"].as_object_mut().unwrap().remove("samples");
    let [degree, counts @ ..] = MEASURES.map(|claim| claimed(&certificate, claim));
    for (claim, polynomials) in DIMENSIONS.into_iter().zip(counts) {
        let least = (0..).find(|dimension| outgrows(2, degree, polynomials, dimension + 1));
        *certificate.pointer_mut(claim).unwrap() = json!(least);
    }
    certificate
}

fn claimed(certificate: &Value, pointer: &str) -> u64 {
    certificate.pointer(pointer).unwrap().as_u64().unwrap()
}

/// Changes one number or word, or adds or drops one item or key, somewhere in `value`.
fn edit(value: &mut Value, random: &mut Pcg64) {
    const WORDS: [&[&str]; 3] = [
        &["add", "subtract", "multiply", "divide", "power", "compare"],
        &["<", "<=", "==", "!=", ">=", ">", "start", "join", "split", "answer", "excluded"],
        &["0", "1", "-1", "2", "-2", "1/2"],
    ];
    let descends = random.random_bool(0.8);
    match value {
        Value::Array(items) if !items.is_empty() => match random.random_range(0..items.len()) {
            at if descends => edit(&mut items[at], random),
            at if random.random() => drop(items.remove(at)),
            at => items.push(items[at].clone()),
        },
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(random.random_range(0..fields.len())).unwrap().clone();
            let (new, number) = (["same", "expands"].choose(random).unwrap(), random.random_range(0..12));
            match () {
                () if descends => edit(&mut fields[&key], random),
                () if random.random() => drop(fields.remove(&key)),
                () if fields.contains_key("kind") => drop(fields.insert("assumed".into(), true.into())),
                () => drop(fields.insert(new.to_string(), number.into())),
            }
        }
        Value::Number(number) => {
            let old = number.as_u64().unwrap();
            let options = [old + 1, old.saturating_sub(1), random.random_range(0..=2 * old), 1 << 40];
            *value = json!(options.choose(random));
        }
        Value::String(text) => match WORDS.iter().find(|words| words.contains(&text.as_str())) {
            Some(words) => *value = json!(words.choose(random)),
            None if text.starts_with("pp") => {
                *value = json!(["piiii", "pipii", "ipiip", "ppi"].choose(random))
            }
            None => *value = json!(WORDS[2].choose(random)),
        },
        Value::Bool(truth) => *truth = !*truth,
        _ => *value = json!([random.random_range(0..6), 1]),
    }
}

/// 2^s > B(s), from the definition.
fn outgrows(parameters: u32, degree: u64, polynomials: u64, s: u64) -> bool {
    let choose =
        |j: u64| (0..j).fold(BigInt::from(1), |c, i| c * (BigInt::from(s * polynomials) - i) / (i + 1));
    let sum: BigInt = (0..=u64::from(parameters)).map(|j| choose(j) << (2 * j)).sum();
    degree == 0 || (sum * degree * (2 * degree - 1).pow(parameters - 1)).bits() <= s
}

/// Why the claims are false of the program that the certificate describes, or do not follow from its measures.
fn fault(certificate: &Value) -> Option<String> {
    let Reached { degree, polynomials, per_instance } = match reached(certificate) {
        Ok(reached) => reached,
        Err(fault) => return Some(fault),
    };
    let parameters = certificate["variables"].as_str().unwrap().matches('p').count() as u32;
    let mut measures = MEASURES.into_iter().zip([degree, polynomials, per_instance]);
    let mut dimensions = DIMENSIONS.into_iter().zip([polynomials, per_instance]);
    let too_low = measures.find(|&(claim, reached)| claimed(certificate, claim) < reached).or_else(|| {
        dimensions
            .find(|&(claim, count)| !outgrows(parameters, degree, count, claimed(certificate, claim) + 1))
    });
    too_low.map(|(claim, reached)| format!("{claim} is too low for {reached}"))
}

fn lowered(certificate: &Value, claim: &str) -> Option<Value> {
    let mut lowered = certificate.clone();
    let number = lowered.pointer_mut(claim)?;
    *number = number.as_u64()?.checked_sub(1)?.into();
    Some(lowered)
}

#[test]
fn no_edit_makes_the_checker_accept_a_false_claim() {
    let small_parts = ["claims", "variables", "polynomials", "factorings", "cases"];
    let parts = [&small_parts[..], &["sets", "circuit", "steps"].repeat(3)].concat();
    let (mut accepted, mut refused) = (0, 0);
    for (seed, body) in (0..).zip(PROGRAMS) {
        let (original, random) = (in_version_1(certificate(body)), &mut Pcg64::seed_from_u64(seed));
        assert!(verify(&original.to_string(), None).is_ok() && fault(&original).is_none(), "{body}");
        for claim in MEASURES.iter().chain(&DIMENSIONS) {
            assert!(fault(&lowered(&original, claim).unwrap()).is_some(), "{claim} is not exact in {body}");
        }
        for _ in 0..400 {
            let mut edited = original.clone();
            edit(&mut edited[parts.choose(random).unwrap()], random);
            // Evidence that hides something shows only beside a claim that counts on it.
            let tighter = MEASURES.iter().chain(&DIMENSIONS).filter_map(|claim| lowered(&edited, claim));
            for edited in tighter.chain([edited.clone()]).filter(|edited| *edited != original) {
                if verify(&edited.to_string(), None).is_err() {
                    refused += 1;
                    continue;
                }
                accepted += 1;
                assert_eq!(fault(&edited), None, "{edited}");
                for key in ["source", "constants", "assumptions", "parameters"] {
                    assert_eq!(edited["claims"][key], original["claims"][key]);
                }
            }
        }
    }
    assert!(accepted > 100 && refused > 10_000, "{accepted} accepted and {refused} refused");
}

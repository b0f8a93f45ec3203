//! `verify`: a valid certificate is about its source, and says all that it rests on.

use crate::scratch::Scratch;
use gjcheck_checker::program_digest;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const HALFSPACE: &str = "const n = 2\nparam w[n]\ninput x[n]\nreturn abs(dot(w, x)) >= 1\n";

fn bound(scratch: &Scratch, source: &str, flags: &str) -> Value {
    scratch.write("p.gj", source).json(&format!("analyze p.gj --certificate c.json {flags}"));
    serde_json::from_str(&scratch.read("c.json")).unwrap()
}

/// With the digest of its edited claims, so that the checker alone accepts it.
fn resealed(mut certificate: Value) -> String {
    let claims = &certificate["claims"];
    let constants: BTreeMap<String, String> = serde_json::from_value(claims["constants"].clone()).unwrap();
    let assumptions: Vec<String> = serde_json::from_value(claims["assumptions"].clone()).unwrap();
    certificate["program_digest"] =
        program_digest(claims["source"].as_str().unwrap(), &constants, &assumptions).into();
    certificate.to_string()
}

#[test]
fn evidence_for_something_else_is_not_valid() {
    let scratch = Scratch::new();
    let original = bound(&scratch, HALFSPACE, "");
    for (pointer, value) in [
        ("/claims/constants/n", json!("9")),
        ("/claims/source", json!(HALFSPACE.replace(">= 1", ">= sumsq(w)^3"))),
        ("/claims/source", json!(HALFSPACE.replace("return", "assume x[0] > 0\nreturn"))),
        ("/claims/source", json!("no program")),
        ("/library", json!({})),
    ] {
        let mut forged = original.clone();
        *forged.pointer_mut(pointer).unwrap() = value.clone();
        let forged = resealed(forged);
        let alone = gjcheck_checker::verify(&forged, None);
        assert!(alone.is_err() || alone.unwrap().to_string().contains("NOT been tied"), "{value}");
        scratch.write("c.json", &forged).run("verify c.json", 1);
    }
}

#[test]
fn a_limit_is_no_verdict() {
    let scratch = Scratch::new();
    let deep = format!("param w\ninput x\nreturn {}w{} > x\n", "(".repeat(300), ")".repeat(300));
    let mut certificate = bound(&scratch, &deep, "--max-depth 400");
    scratch.run("verify c.json", 0);
    scratch.refuses("verify c.json --max-steps 2", 2, "--max-steps");
    certificate.as_object_mut().unwrap().remove("limits");
    scratch.write("c.json", &certificate.to_string()).refuses("verify c.json", 2, "--max-depth");
    scratch.run("verify c.json --max-depth 400", 0);
}

#[test]
fn recorded_limits_cannot_ask_for_unbounded_work() {
    let scratch = Scratch::new();
    let mut forged = bound(&scratch, HALFSPACE, "");
    forged["limits"]["max_steps"] = json!(1u64 << 62);
    forged["claims"]["source"] = json!(HALFSPACE.replace("return", "for i in 0..10^15 { }\nreturn"));
    scratch.write("c.json", &resealed(forged)).refuses("verify c.json", 2, "--max-steps");
}

#[test]
fn every_assumption_is_printed_and_named_by_what_is_proved() {
    let scratch = Scratch::new();
    let condition = format!("x > {}1", "0 + ".repeat(40));
    bound(&scratch, &format!("param w\ninput x\nassume {condition}\nreturn w * x > 1 # \u{1b}[2J\n"), "");
    let text = scratch.text("verify c.json");
    let hypothesis =
        text.lines().find(|line| line.starts_with("  - H") && line.contains(&condition)).unwrap();
    let dimension = text.lines().find(|line| line.contains("pseudo-dimension is at most")).unwrap();
    assert!(dimension.contains(&hypothesis[4..6]), "{text}");
    assert!(!text.contains('\u{1b}') && !text.contains("NOT"), "{text}");
}

#[test]
fn extreme_numbers_in_an_ideal_are_verified() {
    let scratch = Scratch::new();
    for (points, psi) in [("0,0\n1e-9999,1\n1,0.5\n", "0.001"), ("0\n1\n", "1e-9000")] {
        scratch
            .write("points.csv", points)
            .json(&format!("oavi fit points.csv --psi {psi} --certificate c.json"));
        scratch.run("verify c.json --data points.csv", 0);
    }
    scratch.refuses("verify c.json", 2, "--data");
}

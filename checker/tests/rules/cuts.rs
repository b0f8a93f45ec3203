//! The rules that version 2 of a bound's certificate adds: cuts, tested parameters, domains and samples.

use super::bound::{apply, certificate, steps};
use gjcheck_checker::{Failure, Verified, verify};
use serde_json::{Value, json};

const STORED: &str = include_str!("../../../tests/stored/bound-v2.json");

fn verdict(evidence: &Value, per_instance: u64) -> Result<Verified, Failure> {
    let mut whole: Value = serde_json::from_str(&certificate(evidence, [99; 3])).unwrap();
    whole["version"] = 2.into();
    whole["claims"]["per_instance"]["pdim_upper"] = per_instance.into();
    whole["claims"]["samples"] = json!({"count": 99_999, "uniform_count": 99_999, "eps": "1/10", "delta": "1/20", "range": ["0", "1"]});
    verify(&whole.to_string(), None)
}

fn least_dimension(evidence: &Value) -> u64 {
    (0..99).find(|&claimed| verdict(evidence, claimed).is_ok()).unwrap()
}

#[test]
fn each_question_is_a_cut_of_its_own_degree() {
    // Entries 6 to 11 are −x, x², x³, y / x, y / x² and x + a.
    let circuit = json!([
        apply("multiply", 0, 5),
        apply("multiply", 0, 0),
        apply("multiply", 7, 0),
        apply("divide", 1, 0),
        apply("divide", 1, 7),
        apply("add", 0, 2),
    ]);
    for (first, second, cuts) in [
        (">= 0", "< 0", "1 cuts of degree at most 1, in 1 of"),
        (">= 0", "<= 6", "1 cuts of degree at most 1, in 1 of"),
        (">= 0", ">= 6", "2 cuts of degree at most 1, in 1 of"),
        ("> 0", "== 0", "2 cuts of degree at most 1, in 1 of"),
        ("> 7", "> 2", "1 cuts of degree at most 2, in 1 of"),
        ("!= 7", "> 2", "2 cuts of degree at most 1, in 1 of"),
        ("> 8", "> 2", "1 cuts of degree at most 1, in 1 of"),
        ("> 9", "> 2", "1 cuts of degree at most 2, in 2 of"),
        ("> 9", "== 9", "2 cuts of degree at most 2, in 2 of"),
        ("== 9", "> 2", "2 cuts of degree at most 1, in 2 of"),
        ("> 10", "> 2", "1 cuts of degree at most 1, in 2 of"),
        ("> 11", "> 2", "1 cuts of degree at most 1, in 1 of"),
    ] {
        let steps = steps(&format!("{first} 0.0; join 1.0 1.1; {second} 2.0; answer 3.0; answer 3.1"));
        let conclusion = verdict(&json!({"circuit": circuit, "steps": steps}), 99).unwrap().conclusion;
        let is_told = conclusion.proved().iter().any(|proved| proved.statement.starts_with(cuts));
        assert!(is_told, "{first}, {second}: {conclusion:?}");
    }
}

#[test]
fn cases_and_domains_lower_the_dimension() {
    // An instance tests x or y, and never both.
    let steps = steps("> 2 0.0; > 0 1.0; > 1 1.1; answer 2.0 3.0; answer 2.1 3.1");
    // With two cuts, B(s) = 1 + 2s + s (2s − 1), which 2^s first exceeds at 7.
    assert_eq!(least_dimension(&json!({ "steps": steps })), 6);
    assert_eq!(least_dimension(&json!({"steps": steps, "cases": [[1, 1], null, null]})), 2);
    assert_eq!(least_dimension(&json!({"steps": steps, "domains": [[0, 2], [1, 3]]})), 2);
    // B(s) = 2 (1 + 2s).
    assert_eq!(least_dimension(&json!({"steps": steps, "domains": [[0, 2]]})), 4);
    assert_eq!(least_dimension(&json!({"steps": steps, "domains": [[2, 1]]})), 6);
}

#[test]
fn the_stored_sample_passes_with_no_stronger_claim() {
    let stored: Value = serde_json::from_str(STORED).unwrap();
    assert_eq!(verify(STORED, None).unwrap().envelope.claims, stored["claims"]);
    let less =
        |pointer: &'static str| (pointer, json!(stored.pointer(pointer).unwrap().as_u64().unwrap() - 1));
    for (pointer, value) in [
        less("/claims/pdim_upper"),
        less("/claims/per_instance/pdim_upper"),
        less("/claims/samples/count"),
        less("/claims/samples/uniform_count"),
        ("/claims/samples/eps", json!("1/11")),
        ("/claims/samples/delta", json!("1/21")),
        ("/claims/samples/delta", json!("1")),
        ("/claims/samples/range", json!(["-1/9", "1"])),
        ("/claims/samples/range", json!(["1", "0"])),
        ("/domains", json!([])),
    ] {
        let mut edited = stored.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        assert!(matches!(verify(&edited.to_string(), None), Err(Failure::Wrong(_))), "{pointer}");
    }
    let mut older = stored;
    older["version"] = 1.into();
    assert!(matches!(verify(&older.to_string(), None), Err(Failure::Unreadable(_))));
}

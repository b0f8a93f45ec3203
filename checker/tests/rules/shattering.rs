//! A shattered set written by hand, and the edits that must fail.

use gjcheck_checker::{Failure, program_digest, verify};
use serde_json::{Value, json};

/// The loss w is 1 above or below the threshold 0, so any shift below 1 leaves the answers.
fn changed(edits: Value) -> Result<(), Failure> {
    let source = "param w\ninput r\nreturn w >= r\n";
    let mut certificate = json!({
        "format": "gjcheck-certificate", "version": 1, "kind": "shattering",
        "claims": {"shattered": 1, "eps": "1/2", "constants": {}, "source": source},
        "program_digest": program_digest(source, &Default::default(), &[]),
        "shift": "3/4", "instances": [["0"]], "points": [["-1"], ["1"]],
        "tree": [
            {"steps": [], "test": [">=", "p0", "x0"], "next": [1, 2]},
            {"steps": [], "answer": false},
            {"steps": [], "answer": true}
        ]
    });
    for (pointer, value) in edits.as_object().unwrap() {
        *certificate.pointer_mut(pointer).unwrap() = value.clone();
    }
    verify(&certificate.to_string(), None).map(drop)
}

#[test]
fn true_claims_pass() {
    for edits in [
        json!({}),
        json!({"/claims/eps": "0.99", "/shift": "0.999"}),
        json!({"/claims/eps": null, "/shift": null}),
    ] {
        assert_eq!(changed(edits), Ok(()));
    }
}

#[test]
fn a_wrong_step_is_named() {
    for (edits, step) in [
        (json!({"/claims/shattered": 2}), "2 instances are claimed"),
        (json!({"/claims/eps": "3/4"}), "eps < shift"),
        (json!({"/shift": "1"}), "point 0 does not answer false"),
        (json!({"/points": [["1"]]}), "need 2^1 points"),
        (json!({"/tree/0/next/1": null}), "point 1 does not answer true"),
        (json!({"/claims/eps": "5", "/shift": "6", "/instances/0": ["0", "0"]}), "ends in no threshold"),
    ] {
        let found = changed(edits);
        assert!(matches!(&found, Err(Failure::Wrong(named)) if named.contains(step)), "{found:?}");
    }
}

//! `verify`: a valid certificate is about its source, and says all that it rests on.

use crate::scratch::Scratch;
use gjcheck_checker::{Version, program_digest};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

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
fn what_is_printed_as_proved_comes_from_the_source() {
    let scratch = Scratch::new();
    let mut forged = bound(&scratch, "param w\ninput x\nreturn 1 / (w - x) > w\n", "");
    let honest = scratch.text("verify c.json");
    for key in ["polynomials", "factorings", "circuit", "sets"] {
        forged[key] = json!([]);
    }
    forged["steps"] = json!([{"kind": "start", "from": []}, {"kind": "answer", "from": [[0, 0]]}]);
    assert_eq!(scratch.write("c.json", &forged.to_string()).text("verify c.json"), honest);
}

#[test]
fn only_lines_that_may_not_finish_are_hypotheses() {
    let scratch = Scratch::new();
    let hypotheses = |body: &str| {
        bound(&scratch, &format!("param w\ninput x\n{body}\n"), "");
        let verdict = scratch.json("verify c.json");
        let all: Vec<String> = serde_json::from_value(verdict["hypotheses"].clone()).unwrap();
        let names: Vec<String> = (1..=all.len()).map(|number| format!("H{number}")).collect();
        let samples = verdict["proved"].as_array().unwrap().last().unwrap().as_str().unwrap();
        assert!(samples.ends_with(&format!("[under {}]", names.join(", "))), "{samples}");
        all.concat()
    };
    let tied = hypotheses("let p = x - w\nreturn p / p");
    assert!(tied.contains("line 4 is unchecked, and may tie parameters to inputs: return p / p"), "{tied}");
    let apart = hypotheses("return w > 1 / x");
    assert!(apart.contains("line 3 may divide by zero") && !apart.contains("tie "), "{apart}");
    let partial = hypotheses("return sqrt(w) > x");
    assert!(partial.contains("line 3 may leave a function's domain"), "{partial}");
    let guarded = hypotheses("assume w > 0\nif w == x { return false }\nreturn 1 / (w - x) > 1");
    assert!(guarded.starts_with("H1: w > 0H2: ") && !guarded.contains("finish"), "{guarded}");
}

#[test]
fn a_false_claim_line_is_not_passed_off_as_checked() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param w\ninput x\nclaim degree <= 1\nreturn w^3 > x\n");
    for command in ["analyze", "prove", "shatter --size 1"] {
        scratch
            .write("c.json", "")
            .command(&format!("{command} p.gj --certificate c.json"))
            .output()
            .unwrap();
        let verdict = scratch.json("verify c.json");
        assert!(verdict["trusted"].to_string().contains("`claim` lines"), "{command}");
    }
}

#[test]
fn an_algorithms_certificate_has_the_sample_count_of_its_report() {
    let scratch = Scratch::new();
    for method in ["--source analyser --method spectral", "--method inertia"] {
        let report = scratch
            .json(&format!("scw --n 4 --m 2 --k 1 --eps 0.3 --delta 0.2 {method} --certificate c.json"));
        let claims = &scratch.json("verify c.json")["claims"];
        assert_eq!(claims["samples"]["count"], report["samples"]["count"], "{method}");
    }
}

#[test]
fn each_kind_has_a_valid_sample_in_each_version() {
    let (scratch, stored) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored"));
    let read = |name: &str| std::fs::read_to_string(stored.join(name)).unwrap();
    scratch.write("points.csv", &read("points.csv"));
    for kind in ["bound", "closed-form", "ideal", "shattering"] {
        for version in 1..=u64::from(Version::NEWEST) {
            let text = read(&format!("{kind}-v{version}.json"));
            assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["version"], version);
            assert_eq!(scratch.write("c.json", &text).json("verify c.json --data points.csv")["kind"], kind);
        }
    }
}

/// The first release wrote these. Each calls its library, and carries none of it.
#[test]
fn the_first_releases_library_keeps_its_meaning() {
    let scratch = Scratch::new();
    for text in
        [include_str!("../stored/bound-v1-library.json"), include_str!("../stored/shattering-v1-margin.json")]
    {
        scratch.write("c.json", text).run("verify c.json", 0);
    }
}

#[test]
fn the_writer_warns_of_a_limit_that_will_not_be_granted() {
    let scratch = Scratch::new();
    scratch.write("p.gj", HALFSPACE);
    assert_eq!(scratch.run("analyze p.gj --max-bits 10000000 --certificate c.json", 0).stderr, b"");
    scratch.refuses("analyze p.gj --max-bits 10000001 --certificate c.json", 0, "--max-bits only up to");
}

#[test]
fn a_long_closed_form_is_refused_unread() {
    let padded = format!("{}{}", include_str!("../stored/closed-form-v2.json"), " ".repeat(2_000_000));
    Scratch::new().write("c.json", &padded).refuses("verify c.json", 2, "bytes for a closed form");
}

#[test]
fn a_proxys_scale_is_printed() {
    let scratch = Scratch::new();
    let text = scratch.write("c.json", include_str!("../stored/closed-form-v1.json")).text("verify c.json");
    assert!(text.contains("the proxy error, 12/3 · 16^16/17^17."), "{text}");
}

#[test]
fn claims_without_their_names_are_not_read() {
    let unnamed = json!({
        "format": "gjcheck-certificate", "version": 2, "kind": "shattering",
        "claims": [0, null, "return true", {}], "instances": [], "points": [],
    });
    Scratch::new().write("c.json", &unnamed.to_string()).refuses("verify c.json", 2, "not an object");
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

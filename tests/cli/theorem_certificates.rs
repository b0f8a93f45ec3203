//! The certificates of theorems: every example has one, and no piece of one can be spared or changed.

use crate::scratch::Scratch;
use gjcheck_checker::{Failure, verify};
use serde_json::{Value, json};

const STORED: &str = include_str!("../stored/theorem-v2.json");

fn stored() -> Value {
    serde_json::from_str(STORED).unwrap()
}

fn verdict(certificate: &Value) -> Result<(), Failure> {
    verify(&certificate.to_string(), None).map(drop)
}

fn certificate_of(text: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("p.gj", text).text("prove p.gj --certificate c.json");
    serde_json::from_str(&scratch.read("c.json")).unwrap()
}

/// The pointers to all that lies inside `value`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (format!("{at}/{index}"), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, field)| (format!("{at}/{key}"), field)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(at, child)| pointers(child, &at).into_iter().chain([at])).collect()
}

fn with(certificate: &Value, pointer: &str, value: Value) -> Value {
    let mut changed = certificate.clone();
    *changed.pointer_mut(pointer).unwrap() = value;
    changed
}

fn without(certificate: &Value, pointer: &str) -> Value {
    let (mut changed, (parent, last)) = (certificate.clone(), pointer.rsplit_once('/').unwrap());
    match changed.pointer_mut(parent).unwrap() {
        Value::Array(items) => drop(items.remove(last.parse().unwrap())),
        fields => drop(fields.as_object_mut().unwrap().remove(last)),
    }
    changed
}

#[test]
fn the_stored_theorem_verifies_with_both_programs() {
    let scratch = Scratch::new();
    let report = scratch.write("c.json", STORED).json("verify c.json");
    assert_eq!((&report["valid"], &report["kind"]), (&json!(true), &json!("theorem")));
    assert!(
        report["proved"][0]
            .as_str()
            .unwrap()
            .starts_with("For all natural values of n, L, the pseudo-dimension")
    );
    let alone = verify(STORED, None).unwrap().to_string();
    assert!(alone.starts_with("The certificate is valid.") && alone.contains("Warren"), "{alone}");
}

#[test]
fn every_example_and_algorithm_has_a_certificate() {
    let scratch = Scratch::new();
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let files = examples
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "gj"));
    for program in files.chain(["scw", "butterfly", "multisketch", "fewshot", "amg"].map(Into::into)) {
        let output = scratch.command("prove --certificate c.json").arg(&program).output().unwrap();
        assert!(output.status.success(), "{program:?}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(verify(&scratch.read("c.json"), None).is_ok(), "{program:?}");
    }
}

#[test]
fn no_piece_of_the_evidence_can_be_left_out() {
    let stored = stored();
    let pieces =
        ["degrees", "facts", "rounds"].map(|key| pointers(&stored[key], &format!("/{key}"))).concat();
    assert!(pieces.len() > 100 && pieces.iter().any(|piece| piece.ends_with("reset")));
    for piece in pieces.into_iter().chain(["/library/choices".into()]) {
        assert!(verdict(&without(&stored, &piece)).is_err(), "{piece}");
    }
}

/// Two rules may give one bound: 0 has one value by either, and a scalar as many values as its operands.
fn is_equivalent(old: &Value, new: &Value) -> bool {
    old == new || (old == "range" && new == "lattice") || (old == "scalar" && new == "made")
}

#[test]
fn no_edit_of_a_cut_a_rule_or_a_start_passes() {
    let stored = stored();
    let rules = "boolean pass stop scalar cells whole_copies made range copies made_entries entrywise lattice monomials cut";
    for piece in ["facts", "rounds"].iter().flat_map(|key| pointers(&stored[key], &format!("/{key}"))) {
        let edits: Vec<Value> = match stored.pointer(&piece).unwrap() {
            Value::String(_) if piece.ends_with("rule") => rules.split(' ').map(Value::from).collect(),
            Value::String(_) => vec!["0:1".into(), "99:0".into()],
            Value::Bool(truth) => vec![(!truth).into()],
            _ => continue,
        };
        for edit in edits.into_iter().filter(|edit| !is_equivalent(stored.pointer(&piece).unwrap(), edit)) {
            let verdict = verdict(&with(&stored, &piece, edit.clone()));
            assert!(matches!(verdict, Err(Failure::Wrong(_))), "{piece} as {edit}: {verdict:?}");
        }
    }
}

#[test]
fn the_claims_are_about_the_source_and_its_library() {
    let stored = stored();
    let replaced = |pointer: &str, old: &str, new: &str| {
        let text = stored.pointer(pointer).unwrap().as_str().unwrap();
        assert!(text.contains(old), "{old}");
        with(&stored, pointer, text.replace(old, new).into())
    };
    for changed in [
        replaced("/claims/source", "0..L", "0..L * L"),
        replaced("/claims/source", "param w[n]", "param w[n + 1]"),
        replaced("/claims/dimension", "2 *", ""),
        replaced("/library/choices", "b > a", "true"),
        with(&stored, "/claims/parameters", "1".into()),
        with(&stored, "/claims/predicate_degree", "1".into()),
        with(&stored, "/claims/predicates", "1".into()),
        with(&stored, "/claims/sizes", json!(["n"])),
        with(&stored, "/claims/sizes", json!(["n", "L", "w"])),
        with(&stored, "/claims/constants", json!({"n": "2"})),
        with(&stored, "/rounds", Value::Null),
        with(&stored, "/version", 1.into()),
    ] {
        assert!(matches!(verdict(&changed), Err(Failure::Wrong(_))), "{}", changed["claims"]);
    }
}

/// Nothing uses these facts, so only the conditions of their rules stand in their way.
#[test]
fn no_rule_applies_where_it_would_be_unsound() {
    let cut = |node: &str, vertex: Value| json!({"node": node, "rule": "cut", "cut": [vertex]});
    let reset = |node: &str, over: &[&str], condition: &str| {
        cut("13:0", json!({"node": node, "over": over, "reset": {"condition": condition, "when": true}}))
    };
    let fact = |node: &str, rule: &str| json!({"node": node, "rule": rule});
    let (whole, layer) = ("/facts", "/rounds/1/facts");
    for (list, fact, step) in [
        (whole, fact("7:5", "made"), "do not decide it"),
        (whole, fact("7:5", "made_entries"), "do not decide it"),
        (whole, fact("7:2", "cut"), "do not decide it"),
        (whole, fact("7:9", "cut"), "do not decide it"),
        (whole, fact("7:4", "boolean"), "does not apply"),
        (whole, fact("7:4", "range"), "does not apply"),
        (whole, fact("7:4", "pass"), "does not apply"),
        (whole, fact("7:0", "stop"), "does not apply"),
        (whole, fact("9:2", "scalar"), "does not apply"),
        (whole, fact("13:0", "entrywise"), "does not apply"),
        (whole, fact("11:3", "copies"), "a fact is missing"),
        (whole, cut("8:0", json!({"node": "7:0", "over": []})), "not a current one"),
        (whole, reset("9:2", &[], "11:6"), "cannot reset"),
        (whole, reset("7:2", &["7:0"], "7:5"), "cannot reset"),
        (whole, reset("7:4", &[], "7:5"), "cannot reset"),
        (layer, fact("11:5", "lattice"), "began before its round"),
    ] {
        let mut certificate = stored();
        certificate.pointer_mut(list).unwrap().as_array_mut().unwrap().push(fact.clone());
        let verdict = verdict(&certificate);
        assert!(
            matches!(&verdict, Err(Failure::Wrong(found)) if found.contains(step)),
            "{fact}: {verdict:?}"
        );
    }
}

/// With the formulas that it would give, each of these would understate the dimension.
#[test]
fn a_round_must_lie_in_the_loops_of_its_tests() {
    let folding =
        "const q = 9\nparam x\nlet y = x\nfor i in 0..q {\ny = 1 - abs(2 * y - 1)\n}\nreturn y > 0\n";
    let certificate = certificate_of(folding);
    let mut tests = certificate["degrees"].as_object().unwrap().keys();
    let (inside, after) = (tests.next().unwrap(), tests.next().unwrap());
    let round = |start: &str, tests: &[&String]| json!({"start": start, "facts": tests.iter().map(|test| json!({"node": test, "rule": "cut"})).collect::<Vec<_>>()});
    for (rounds, step) in [
        (json!([round(after, &[after])]), "before the first round"),
        (json!([round(inside, &[inside, after])]), "not in the loops of its round"),
        (json!([round(after, &[after]), round(inside, &[inside])]), "not in the order"),
        (json!([round("0:0", &[inside]), round(after, &[after])]), "its cut misses"),
        (json!([round("0:1", &[inside, after])]), "neither a test nor a loop"),
        (json!([round(inside, &[inside]), round(after, &[after])]), "`dimension` is claimed"),
    ] {
        let verdict = verdict(&with(&certificate, "/rounds", rounds));
        assert!(
            matches!(&verdict, Err(Failure::Wrong(found)) if found.contains(step)),
            "{step}: {verdict:?}"
        );
    }
}

#[test]
fn a_source_too_large_to_check_gets_no_verdict() {
    let doubling: String =
        (1..60).map(|k| format!("fn f{k}(x) {{ return f{}(x + 1) * f{}(x * x) }}\n", k - 1, k - 1)).collect();
    let nested = format!("{}s = s * x{}", "for i in 0..n { ".repeat(40), " }".repeat(40));
    let long_number = format!("return x > {}", "7".repeat(6_000));
    for body in [
        format!("fn f0(x) {{ return x }}\n{doubling}return f59(x)"),
        format!("let s = x\n{nested}\nreturn s"),
        long_number,
    ] {
        let source = format!("const n = 1\nconst L = 1\nparam x\n{body}\n");
        let verdict = verdict(&with(&stored(), "/claims/source", source.into()));
        assert!(
            matches!(&verdict, Err(Failure::Unreadable(cause)) if cause.contains("limit")),
            "{verdict:?}"
        );
    }
}

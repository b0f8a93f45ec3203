//! A shattered set written by hand, and the edits that must fail.

use gjcheck_checker::language::Library;
use gjcheck_checker::{Failure, Surroundings, Watcher, verify, verify_in};
use serde_json::{Value, json};
use std::sync::Arc;

/// The loss w is 1 above or below the threshold 0, so any shift below 1 leaves the answers.
fn certificate(edits: Value) -> String {
    let mut certificate = json!({
        "format": "gjcheck-certificate", "version": 2, "kind": "shattering",
        "claims": {"shattered": 1, "eps": "1/2", "constants": {}, "source": "param w\ninput r\nreturn w >= r\n"},
        "library": null, "precision": null, "shift": "3/4", "instances": [["0"]], "points": [["-1"], ["1"]],
    });
    for (pointer, value) in edits.as_object().unwrap() {
        *certificate.pointer_mut(pointer).unwrap() = value.clone();
    }
    certificate.to_string()
}

fn changed(edits: Value) -> Result<(), Failure> {
    verify(&certificate(edits), None).map(drop)
}

fn source(text: &str) -> Value {
    json!({"/claims/source": text})
}

fn assert_wrong(edits: Value, step: &str) {
    let found = changed(edits.clone());
    assert!(matches!(&found, Err(Failure::Wrong(named)) if named.contains(step)), "{edits}: {found:?}");
}

#[test]
fn true_claims_pass() {
    for edits in [
        json!({}),
        json!({"/claims/eps": "0.99", "/shift": "0.999"}),
        json!({"/claims/eps": null, "/shift": null}),
        source("param w\nreturn w"),
        source("param w in {-1, 1}\ninput r\nif w > 0 { return r < w }\nreturn w > r"),
        json!({"/claims/source": "const c = 0\nparam w\nreturn c * w", "/claims/constants": {"c": "1"}}),
        json!({"/claims/source": "const c = [2]\nparam w\nreturn c * w", "/claims/constants": {"c": "[[2]]"}}),
        json!({"/claims/source": "param w\nreturn w * abs(w)", "/library": Library::first_release()}),
        source("claim per_instance predicates <= binom_sum(3, 1)\nparam w\nreturn w * binom_sum(3, 1)"),
    ] {
        assert_eq!(changed(edits.clone()), Ok(()), "{edits}");
    }
}

#[test]
fn a_wrong_step_is_named() {
    for (edits, step) in [
        (json!({"/claims/shattered": 2}), "2 instances are claimed"),
        (json!({"/claims/eps": "3/4"}), "eps < shift"),
        (json!({"/shift": "1"}), "point 0: it does not answer false"),
        (json!({"/points": [["1"]]}), "need 2^1 points"),
        (json!({"/points/1": ["1", "1"]}), "it has 2 numbers"),
        (json!({"/instances/0": ["0", "0"]}), "a scalar is needed"),
        (json!({"/claims/constants": {"w": "1"}}), "no constant"),
        (
            json!({"/claims/source": "const c = [2]\nparam w\nreturn c * w", "/claims/constants": {"c": "[[3]]"}}),
            "stated",
        ),
        (json!({"/version": 1}), "not those that the set was found for"),
        (source("param w\nreturn w / 2"), "does not answer"),
        (source("param w\nassume w > 0\nreturn w"), "line 2 of the source: it breaks an assumption"),
        (source("param w in {0, 1}\nreturn w"), "domain"),
        (source("param w\nreturn 2 / (w + 1)"), "divides by zero"),
        (source("param w\nreturn [1, 2][w]"), "known integer"),
        (source("fn f(x) { return f(x) }\nparam w\nreturn w"), "calls itself"),
        (source("param w\n# \rreturn 0\nreturn w"), "does not answer"),
    ] {
        assert_wrong(edits, step);
    }
}

/// Each of these gives the right answers when r is shifted, though no loss is that far from r.
#[test]
fn a_margin_needs_a_loss_that_does_not_read_its_threshold() {
    for (body, step) in [
        ("return 100 * w >= r / 100", "a margin needs a loss"),
        ("let t = r\nreturn w >= t", "a margin needs a loss"),
        ("return w > 0", "a margin needs a loss"),
        ("return w / 100 + r >= r", "depends on its threshold"),
        ("if r > 0 { return 1 >= r }\nreturn -1 >= r", "depends on its threshold"),
        (
            "fn loss_reaches(a, b, c, r) { return a > 0 }\nreturn loss_reaches(w, 0, 0, r)",
            "a margin needs a loss",
        ),
    ] {
        assert_wrong(source(&format!("param w\ninput r\n{body}")), step);
    }
}

#[test]
fn library_text_must_be_carried_and_released() {
    let calls = "param w\nreturn abs(w)";
    assert_wrong(source(calls), "nor the library defines `abs`");
    assert_wrong(
        json!({"/claims/source": calls, "/library": {"choices": "fn abs(x) { return x }"}}),
        "no release",
    );
}

#[test]
fn what_is_too_large_is_refused() {
    let nested =
        |open: &str, close: &str| format!("return {}w{}", open.repeat(100_000), close.repeat(100_000));
    let calls: String = (0..5000).map(|i| format!("fn f{}(x) {{ return f{i}(x) }}\n", i + 1)).collect();
    for body in [
        nested("(", ")"),
        nested("-", ""),
        nested("", "[..]"),
        format!("fn f0(x) {{ return x }}\n{calls}return f5000(w)"),
        "return 1e999999999".into(),
        "return sum(zeros(100000, 100000))".into(),
        "return rows(zeros(10^30, 0))".into(),
        "for s in subsets(10^12, 10^11) { }\nreturn w".into(),
        "input big[10^10, 10^10]\nreturn w".into(),
        "return 2^(10^30)".into(),
    ] {
        let found = changed(source(&format!("param w\n{body}")));
        assert!(
            matches!(&found, Err(Failure::Unreadable(cause)) if cause.contains("limit")),
            "{body:.60}: {found:?}"
        );
    }
}

#[test]
fn a_long_check_can_be_stopped() {
    struct Impatient;
    impl Watcher for Impatient {
        fn may_go_on(&self) -> bool {
            false
        }
    }
    let endless = certificate(source("param w\nfor i in 0..10^18 { }\nreturn w"));
    let surroundings = Surroundings { data: None, watcher: Some(Arc::new(Impatient)) };
    assert_eq!(verify_in(&endless, &surroundings).map(drop), Err(Failure::Cancelled));
}

#[test]
fn irrational_numbers_are_enclosed_at_the_stated_precision() {
    let with = |text: &str, precision: Value| {
        let source = format!("param w\ninput r\nreturn {text}");
        json!({"/claims/source": source, "/claims/eps": null, "/shift": null, "/precision": precision})
    };
    for test in [
        "exp(w) > 2.71828182845904523536 and exp(w) < 2.71828182845904523537",
        "log(w + 9) > 2.30258509299404568401 and log(w + 9) < 2.30258509299404568402",
        "root(w + 9, 100)^100 > 9.99999999999999999999 and sqrt(w + 3) == 2",
        "8^(w / 3) == 2 and exp(-1e9 * w) > 0",
        "eigenvalue([[w, 2], [0, w]], 0) == -1 and eigenvalue([[exp(w), 1], [1, 0]], 0) < -0.3282",
    ] {
        assert_eq!(changed(with(test, json!(128))), Ok(()), "{test}");
    }
    let close = "exp(w * 1e-20) > 1";
    assert_eq!(changed(with(close, json!(128))), Ok(()));
    assert_wrong(with(close, json!(32)), "does not tell two numbers apart");
    assert_wrong(with(close, Value::Null), "no precision is stated");
    assert_wrong(with("w > 0 and sqrt(2 * w)^2 >= 2", json!(4096)), "does not tell two numbers apart");
    assert_wrong(with("sqrt(w) > 0", json!(128)), "a root of a negative number");
    assert_wrong(with("log(w + 1) > 0", json!(128)), "not positive");
    assert_wrong(with("w^w > 0", json!(128)), "not positive");
    for unreadable in [with(close, json!(1_000_000)), with("exp(1e99 * w) > 1", json!(128))] {
        assert!(matches!(changed(unreadable), Err(Failure::Unreadable(_))));
    }
}

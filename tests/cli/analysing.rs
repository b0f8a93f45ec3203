//! `analyze`, and `verify` on its certificates.

use crate::scratch::Scratch;
use serde_json::{Value, json};

const MINIMUM: &str = include_str!("../../examples/minimum.gj");

fn exactly(count: u64) -> Value {
    json!({ "lower": count, "likely": count, "upper": count })
}

fn json_with_exit(scratch: &Scratch, line: &str, code: i32) -> Value {
    serde_json::from_slice(&scratch.run(&format!("{line} --json"), code).stdout).unwrap()
}

#[test]
fn paths_merge_and_each_line_is_blamed() {
    let analysis = Scratch::new().write("p.gj", MINIMUM).json("analyze p.gj --set t=20 --explain");
    assert_eq!(analysis["predicates"], exactly(190 + 20));
    assert_eq!(analysis["predicate_degree"], exactly(1));
    let tested = analysis["blame"].as_array().unwrap().iter().filter(|line| line["predicates"] != 0);
    let counts: Vec<_> = tested.map(|line| json!([line["line"], line["predicates"]])).collect();
    assert_eq!(counts, [json!([12, 190]), json!([14, 20])]);
}

#[test]
fn a_false_claim_is_refuted_by_a_point_that_runs() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param x\ninput a, b\nclaim degree <= 1\nreturn 1 / (x - a) + 1 / (x - b) >= 0");
    let claim = &json_with_exit(&scratch, "analyze p.gj", 1)["claims"][0];
    assert_eq!((&claim["line"], &claim["verdict"]), (&json!(3), &json!("refuted")));
    scratch.write("v.json", &claim["witnesses"][0].to_string());
    assert!(scratch.json("run p.gj --values v.json")["result"].is_boolean());
}

#[test]
fn a_claim_that_rests_on_chance_is_undecided_unless_accepted() {
    let scratch = Scratch::new();
    // The two sides are equal, and too large to write out.
    let text =
        "param v[9]\nclaim predicates <= 0\nlet s = sum(v)\nreturn (s + 1)^9 * (s - 1)^9 == (s^2 - 1)^9";
    scratch.write("p.gj", text);
    assert_eq!(json_with_exit(&scratch, "analyze p.gj", 3)["claims"][0]["verdict"], "likely");
    let accepted = scratch.json("analyze p.gj --accept-likely");
    assert!(accepted["pdim_upper"].as_u64() > Some(0) && accepted["pdim_upper_likely"] == 0);
}

#[test]
fn the_worst_instance_leads_the_report() {
    let scratch = Scratch::new();
    let text = "param w\ninput on[4] in {0, 1}, x[4]\nlet s = w\nfor i in 0..4 { if on[i] == 1 { s += x[i] } }\nreturn s > 0";
    let analysis = scratch.write("p.gj", text).json("analyze p.gj");
    assert_eq!(analysis["predicates"], exactly(16));
    assert_eq!(analysis["per_instance"]["predicates"], 1);
    let lead = format!("p.gj: pseudo-dimension ≤ {}, proved", analysis["per_instance"]["pdim_upper"]);
    assert!(scratch.text("analyze p.gj").starts_with(&lead));
}

#[test]
fn assumptions_that_nothing_meets_are_reported() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param x\nassume x^2 < 0\nreturn x > 1");
    scratch.refuses("analyze p.gj", 3, "no point was found that meets the assumptions");
}

#[test]
fn a_program_that_is_too_large_says_where_and_what_to_try() {
    let scratch = Scratch::new();
    scratch.write("p.gj", include_str!("../../examples/relu.gj"));
    let line = "analyze p.gj --set h=30 --max-nodes 20000 --max-states 50";
    for part in ["--max-nodes", "multiplied at line 7", "Try smaller sizes"] {
        scratch.refuses(line, 3, part);
    }
}

#[test]
fn a_weaker_bound_verifies_and_a_stronger_one_does_not() {
    let scratch = Scratch::new();
    let analysis = scratch.write("p.gj", MINIMUM).json("analyze p.gj --certificate c.json");
    let mut certificate: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
    let bound = analysis["pdim_upper"].as_u64().unwrap();
    for (claimed, code) in [(bound, 0), (bound + 1, 0), (bound - 1, 1)] {
        certificate["claims"]["pdim_upper"] = claimed.into();
        scratch.write("c.json", &certificate.to_string());
        assert_eq!(json_with_exit(&scratch, "verify c.json", code)["valid"], code == 0);
    }
    certificate["version"] = 99.into();
    scratch.write("c.json", &certificate.to_string()).refuses("verify c.json", 2, "version");
}

#[test]
fn a_sample_count_says_what_it_has_not_checked() {
    let scratch = Scratch::new();
    scratch.write("tied.gj", "param w\ninput x\nlet p = x - w\nreturn p / p").write("p.gj", MINIMUM);
    let unchecked = json!([{"line": 4, "text": "return p / p"}]);
    assert_eq!(scratch.json("analyze tied.gj")["samples"]["unchecked"], unchecked);
    for format in ["", "--latex"] {
        assert!(scratch.text(&format!("analyze tied.gj {format}")).contains("unchecked: line 4"));
        let plain = scratch.text(&format!("analyze p.gj {format}"));
        assert!(!plain.contains("unchecked") && !plain.contains("divide"), "{plain}");
    }
}

#[test]
fn a_loss_outside_its_range_is_warned_of() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param w\ninput x\nif w * x > 0 { return 1 }\nreturn 100");
    scratch.refuses("analyze p.gj", 0, "--range");
    assert!(scratch.run("analyze p.gj --range 1..100", 0).stderr.is_empty());
}

#[test]
fn counts_made_by_hand_give_what_the_analyser_does() {
    let scratch = Scratch::new();
    let analysis = scratch.write("p.gj", MINIMUM).json("analyze p.gj --samples 500");
    let by_hand = scratch
        .json("bound --parameters 2 --degree 1 --predicates 15 --polynomial --one-sided --samples 500");
    assert_eq!((&by_hand["pdim_upper"], &by_hand["cuts"]), (&analysis["pdim_upper"], &analysis["cuts"]));
    assert_eq!(by_hand["samples"]["excess_risk"], analysis["samples"]["excess_risk"]);
    assert!(by_hand["samples"]["excess_risk"].as_f64() > Some(0.1));
    assert_eq!(
        scratch.json("bound --parameters 2 --degree 5 --predicates 4")["cuts"],
        json!([{"degree": 5, "count": 12}])
    );
    scratch.refuses("bound --parameters 2 --degree -1 --predicates 4", 2, "--degree");
}

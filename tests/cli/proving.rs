//! `prove`'s reports, and what `analyze` takes from a theorem.

use crate::scratch::Scratch;
use serde_json::json;

fn with_example(name: &str) -> Scratch {
    let scratch = Scratch::new();
    let text = std::fs::read_to_string(format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    scratch.write(name, &text);
    scratch
}

#[test]
fn the_documented_orders_are_those_that_are_found() {
    let rows = include_str!("../../docs/guide/theorems.md")
        .lines()
        .filter(|line| line.contains("](../../examples/"));
    let rows: Vec<Vec<&str>> = rows
        .filter(|line| line.starts_with('|'))
        .map(|row| row.split('|').map(str::trim).collect())
        .collect();
    assert!(rows.len() >= 12);
    for row in rows {
        let name = row[1].rsplit('/').next().unwrap().trim_end_matches(')');
        assert_eq!(with_example(name).json(&format!("prove {name}"))["order"], row[row.len() - 2], "{name}");
    }
}

#[test]
fn the_report_leads_with_the_order_and_explains_each_test() {
    let text = with_example("minimum.gj").text("prove minimum.gj --at t=1000");
    assert!(text.starts_with("minimum.gj: the pseudo-dimension is O(log t).\n\nfor all t: "), "{text}");
    assert!(text.contains("at t = 1000: ") && text.contains("only ever a copy"), "{text}");
}

#[test]
fn latex_has_the_listing_and_only_the_hypotheses_that_apply() {
    let scratch = Scratch::new();
    let latex = |body: &str| {
        scratch
            .write("p.gj", &format!("const my_n = 2\nparam w[my_n]\ninput x[my_n]\n{body}"))
            .text("prove p.gj --latex")
    };
    let plain = latex("return max(dot(w, x), 0) > 1  # 100% \\input");
    assert!(
        plain.contains(r"\begin{theorem}") && plain.contains(r"fn\ larger") && plain.contains("Warren"),
        "{plain}"
    );
    assert!(!plain.contains("unchecked") && !plain.contains(r"\input") && !plain.contains("my_n"), "{plain}");
    assert!(latex("return 1 / dot(w, x) > 1").contains("unchecked: line 4"));
    assert_eq!(scratch.json("prove p.gj")["at"]["samples"]["unchecked"][0]["line"], 4);
}

#[test]
fn the_page_has_a_chart_for_each_size() {
    let scratch = with_example("deep_relu.gj");
    let sizes = scratch.json("prove deep_relu.gj --html page.html")["sizes"].clone();
    for size in sizes.as_array().unwrap() {
        assert!(scratch.read("page.html").contains(&format!("Dimension against {}", size.as_str().unwrap())));
    }
    assert_eq!(sizes.as_array().unwrap().len(), 3);
}

#[test]
fn a_loss_outside_its_range_is_warned_of() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param w; input x; if w > x { return 5 }; return 100");
    scratch.refuses("prove p.gj", 0, "--range");
    assert_eq!(scratch.run("prove p.gj --range 5..100", 0).stderr, b"");
}

#[test]
fn analyze_leads_with_the_lesser_bound() {
    let scratch = Scratch::new();
    let summed = "let s = 0\nfor i in 0..11 { if z[0] * i > z[1] { s += z[0]^i } }";
    let report =
        scratch.write("p.gj", &format!("param w\ninput z[2]\n{summed}\nreturn w > s")).json("analyze p.gj");
    assert_eq!((&report["source"], &report["per_instance"]["pdim_upper"]), (&json!("analyser"), &json!(1)));
    assert!(scratch.text("analyze p.gj").contains("The bound is from the theorem"));
    assert!(scratch.text("analyze p.gj --latex").contains(r"\begin{theorem}"));
    assert!(with_example("minimum.gj").text("analyze minimum.gj").contains("The bound is from 15 cuts"));
}

#[test]
fn analyze_answers_at_any_size_unless_it_was_given_a_limit() {
    let scratch = with_example("deep_relu.gj");
    let large = "analyze deep_relu.gj --set d=1e6 --set h=1e4 --set H=100";
    let report = scratch.json(&format!("{large} --certificate c.json"));
    let theorem = scratch.json("prove deep_relu.gj --at d=1e6 --at h=1e4 --at H=100");
    assert_eq!(
        (&report["source"], &report["pdim_upper"]),
        (&json!("all-sizes"), &theorem["at"]["pdim_upper"])
    );
    assert_eq!(report["per_instance"]["samples"], theorem["at"]["samples"]);
    assert_eq!(scratch.json("verify c.json")["valid"], true);
    scratch.refuses(&format!("{large} --max-steps 1e9"), 3, "--max-entries");
    scratch.refuses(&format!("{large} --dot graph.dot"), 3, "--max-entries");
}

#[test]
fn a_claim_that_no_formula_meets_stays_open_where_there_is_no_listing() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "const t = 3\nparam w\ninput a[t]\nclaim predicate_degree <= 1\nclaim predicates <= t\nreturn min(w * a + a * 2) > 0");
    let output = scratch.run("analyze p.gj --set t=1e9 --json", 3);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["claims"][0]["verdict"], &report["claims"][1]["verdict"]], ["proved", "open"]);
}

#[test]
fn the_stored_theorem_with_exponentials_stays_valid() {
    let stored = include_str!("../stored/theorem-v2-calls.json");
    assert_eq!(Scratch::new().write("c.json", stored).json("verify c.json")["kind"], "theorem");
}

use crate::scratch::Scratch;
use serde_json::{Value, json};

const MINIMUM: &str = "const t = 5
const n = 2
param w[n]
input a[t, n], r
claim degree <= 1
claim predicates <= binom(t, 2) + t
return min(a @ w) >= r";

fn column(report: &Value, path: &str) -> Value {
    report["rows"].as_array().unwrap().iter().map(|row| row.pointer(path).unwrap().clone()).collect()
}

#[test]
fn claims_become_a_formula_over_two_sizes() {
    let scratch = Scratch::new();
    let report = scratch.write("p.gj", MINIMUM).json("sweep p.gj --vary t=2..6 --vary n=2..4");
    assert_eq!(
        (&report["fitted"]["predicates"], &report["fitted"]["parameters"]),
        (&json!("(t^2 + t) / 2"), &json!("n"))
    );
    assert_eq!(report["dimension"]["formula"], "2 * n * log2(44 * max(1, binom(t, 2) + t))");
    assert_eq!(report["dimension"]["verified_on"].as_array().unwrap().len(), 15);
    assert_eq!(report["rows"][1]["sizes"], json!({ "t": 2, "n": 3 }));
    let text = scratch.text("sweep p.gj --vary t=2..6");
    assert!(
        text.contains("Verified at t = 2..6. Not proved for other sizes.") && text.contains("Fitted"),
        "{text}"
    );
}

#[test]
fn a_claim_refuted_at_one_size_gives_no_formula() {
    let scratch = Scratch::new();
    let output = scratch
        .write("p.gj", &MINIMUM.replace("binom(t, 2) + t", "2 * t"))
        .run("sweep p.gj --vary t=2..4 --json", 1);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(column(&report, "/claims/1/verdict"), json!(["proved", "proved", "refuted"]));
    assert!(report["dimension"].is_null());
}

#[test]
fn an_algorithm_skips_the_sizes_that_it_cannot_have() {
    let scratch = Scratch::new();
    let report = scratch.json("sweep amg --n 6 --m 2 --vary q=1..4");
    assert_eq!(report["fitted"]["predicate_degree"], "8 * q");
    assert_eq!(
        column(&scratch.json("sweep butterfly --m 2 --k 1 --method spectral --vary n=2..9"), "/value"),
        json!([2, 4, 8])
    );
    let report = scratch.json("sweep fewshot --n 4 --vary m=1..2 --vary k=1..2");
    assert_eq!(column(&report, "/value"), json!([[1, 1], [2, 1], [2, 2]]));
    assert_eq!(report["skipped"][0]["sizes"], json!({ "m": 1, "k": 2 }));
}

#[test]
fn a_limit_keeps_the_rows_before_it() {
    let scratch = Scratch::new();
    let output = scratch.write("p.gj", MINIMUM).run("sweep p.gj --vary t=2..9 --max-entries 8 --json", 3);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(column(&report, "/value"), json!([2, 3, 4]));
    assert!(report["skipped"][0]["reason"].as_str().unwrap().contains("--max-entries"));
}

#[test]
fn bad_ranges_are_refused() {
    let scratch = Scratch::new();
    scratch.write("p.gj", MINIMUM);
    for (flags, code, naming) in [
        ("p.gj --vary t=6..2", 2, "A ≤ B"),
        ("p.gj --vary t=2,,3", 2, "NAME=A..B"),
        ("p.gj --vary u=2..3", 2, "`u`"),
        ("p.gj --vary t=2..3 --set t=4", 2, "twice"),
        ("p.gj --vary t=0..3", 2, "at t = 0"),
        ("p.gj --vary t=1..1e18", 3, "--max-sizes"),
        ("scw --n 8 --m 3 --vary k=3..4 --method spectral", 2, "--k"),
        ("scw --n 8 --m 3 --k 2 --vary t=1..2", 2, "`t`"),
    ] {
        scratch.refuses(&format!("sweep {flags}"), code, naming);
    }
}

#[test]
fn a_list_of_sizes_goes_past_what_can_be_listed() {
    let scratch = Scratch::new();
    scratch.write("p.gj", &MINIMUM.replace("claim", "# claim"));
    let report = scratch.json("sweep p.gj --vary t=10,3..4,3,1e9");
    assert_eq!(column(&report, "/value"), json!([3, 4, 10]));
    assert_eq!(report["skipped"][0]["sizes"], json!({ "t": 1_000_000_000 }));
    let last = &report["theorem"]["rows"][3];
    assert_eq!(last["pdim_upper"], scratch.json("prove p.gj --at t=1e9")["at"]["pdim_upper"]);
    let text = scratch.text("sweep p.gj --vary t=1e9 --html page.html");
    assert!(text.contains("O(n log t)") && text.contains(&last["pdim_upper"].to_string()), "{text}");
    scratch.refuses("sweep p.gj --vary t=1e9 --max-steps 1e9", 3, "--max-entries");
}

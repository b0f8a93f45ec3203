//! The short forms of the language, through every command that reads a program by rules of its own.

use crate::scratch::Scratch;
use serde_json::{Value, json};

const DECLARATIONS: &str = "const n = 2\nparam w[n], t\ninput x[n], k in {0, 1}\n";

/// Each short form, and the same loss in scalar steps.
const WRITTEN_OUT: [(&str, &str); 7] = [
    ("sum(abs(w .* x - t))", "for i in 0..n { s += abs(w[i] * x[i] - t) }"),
    ("sum(x ./ (t + w))", "for i in 0..n { s += x[i] / (t + w[i]) }"),
    ("sum((w - x) .^ 3)", "for i in 0..n { s += (w[i] - x[i])^3 }"),
    ("sum(relu(t * w - x))", "for i in 0..n { s += max(t * w[i] - x[i], 0) }"),
    ("sum(min(t, x))", "for i in 0..n { s += min(t, x[i]) }"),
    ("max(t * x + t^2)", "s = max(t * x + t^2 * ones(n))"),
    ("w[k]^(k + 1)", "if k == 0 { s = w[0] } else { s = w[1]^2 }"),
];

fn with_loss(steps: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("p.gj", &format!("{DECLARATIONS}let s = 0\n{steps}\nreturn s"));
    scratch
}

/// The report, once its certificate is verified.
fn certified(scratch: &Scratch, command: &str) -> Value {
    let report = scratch.json(&format!("{command} p.gj --certificate c.json"));
    assert_eq!(scratch.json("verify c.json")["valid"], true);
    report
}

#[test]
fn a_short_form_has_the_measures_of_its_scalar_steps() {
    for (short, steps) in WRITTEN_OUT {
        let (found, expected) = (
            certified(&with_loss(&format!("s = {short}")), "analyze"),
            with_loss(steps).json("analyze p.gj"),
        );
        for measure in ["/predicate_degree/upper", "/predicates/upper", "/per_instance/pdim_upper"] {
            assert_eq!(
                found.pointer(measure).unwrap(),
                expected.pointer(measure).unwrap(),
                "{short}: {measure}"
            );
        }
    }
}

/// A theorem that took a vector for a scalar would not grow with n.
#[test]
fn a_theorem_counts_a_test_for_each_entry() {
    for short in [
        "sum(abs(t - x))",
        "sum(max(t, x))",
        "sum(relu((t - x) .^ 3))",
        "max(t + x .* x)",
        "sum(1 ./ (t - x))",
    ] {
        let scratch = with_loss(&format!("s = {short}"));
        certified(&scratch, "prove");
        let [few, many] = ["2", "1000000"]
            .map(|n| scratch.json(&format!("prove p.gj --at n={n}"))["at"]["pdim_upper"].as_u64().unwrap());
        assert!(many >= 20 && many > few && many < 200, "{short}: {few}, {many}");
    }
}

#[test]
fn layers_have_the_theorem_of_a_stack_that_is_cut_by_hand() {
    let by_hand = "const d = 2; const h = 3; const H = 1
        param W0[h, d], b0[h], W[(H - 1) * h, h], b[(H - 1) * h], out[h], c
        input x[d]
        fn rectified(v) { for i in 0..rows(v) { v[i] = max(v[i], 0) }; return v }
        let a = rectified(W0 @ x + b0)
        for l in 0..H - 1 { a = rectified(W[l * h..(l + 1) * h, ..] @ a + b[l * h..(l + 1) * h]) }
        return dot(out, a) + c >= 0";
    let [by_hand, by_layers] = [by_hand, include_str!("../../examples/deep_relu.gj")].map(|text| {
        certified(Scratch::new().write("p.gj", text), "prove --at H=20 --at h=100 --at d=50")["at"]["pdim_upper"]
            .as_u64()
            .unwrap()
    });
    assert_eq!(by_layers, by_hand);
}

#[test]
fn an_array_is_given_as_a_list_of_matrices_or_by_its_entries() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "input A[2, 1, 2], k in {0, 1}\nreturn A[k, 0, 0]");
    scratch.write("v.json", &json!({ "A": [[[1, 2]], [[3, 4]]], "k": 1 }).to_string());
    assert_eq!(scratch.json("run p.gj --values v.json")["result"], "3");
    scratch.write("d.csv", "k;A[1,0,0];A[1,0,1];A[0,0,0];A[0,0,1]\n0;3;4;1;2\n1;3;4;1;2\n");
    assert_eq!(scratch.json("run p.gj --data d.csv")["results"], json!(["1", "3"]));
    scratch.write("v.json", &json!({ "A": [[[1, 2]]], "k": 1 }).to_string());
    scratch.refuses("run p.gj --values v.json", 2, "a list of 2 matrices");
}

#[test]
fn a_certificate_from_before_the_entrywise_file_is_valid() {
    let scratch = with_loss("s = abs(t - x[0])");
    certified(&scratch, "analyze");
    let mut certificate: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
    certificate["library"].as_object_mut().unwrap().remove("entrywise").unwrap();
    assert_eq!(scratch.write("c.json", &certificate.to_string()).json("verify c.json")["valid"], true);
}

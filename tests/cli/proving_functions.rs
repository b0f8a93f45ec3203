//! `prove` on roots, eigenvalues, exponentials and logarithms.

use crate::scratch::Scratch;
use serde_json::{Value, json};

const KNAPSACK: &str = "const n = 5; param rho; input value[n], size[n]
    let score = value ./ size .^ rho
    return value[argmax(score)]";
const KERNEL: &str = "const t = 5; param width; input distance[t], label[t]
    return dot(label, exp(-distance / width^2)) > 0";
const LOGISTIC: &str = "const d = 3; param w[d]; input x[d]
    return sigmoid(dot(w, x))";
const TEMPERATURE: &str = "const m = 2; const k = 3; param heat; input logit[m, k]
    let loss = 0
    for i in 0..m { loss -= log(softmax(logit[i, ..] / heat)[0]) }
    return loss / m";
const NETWORK: &str = "const h = 2; const d = 2; param A[h, d], out[h]; input x[d]
    return dot(out, tanh(A @ x))";
const FOLDS: &str = "const n = 1; const q = 2; param theta[n]; input pick[n], depth[q + 1]
    let x = dot(pick, theta)
    let read = depth[0] * x
    for k in 1..q + 1 { x = 1 - sqrt((2 * x - 1)^2); read += depth[k] * x }
    return read >= 1 / 2";
const POWER_METHOD: &str = "const d = 2; const h = 2; param shift; input A[d, d], start[d]
    let v = start
    for i in 0..h { v = A @ v - shift * v; v = v / norm(v) }
    return dot(v, A @ v)";
const SPECTRUM: &str = "const m = 2; param s[m]; input A[m, m] symmetric
    let M = A .* (s @ transpose(s))
    return eigenvalue(M, m - 1) / eigenvalue(M, 0)";
const HALF_REPLACED: &str = "param theta; input a, b, c
    return a + b * theta + c * exp(theta) >= 0";
const NORMALISED: &str = "const L = 3; const h = 2; param W[L, h, h]; input x[h]
    let v = x
    for l in 0..L { v = relu(W[l] @ v); v = v / norm(v) }
    return v[0]";
const CLASSIFIER: &str = "const N = 3; const k = 3; const d = 2; param W[k, d]; input X[d, N], cost[k, N]
    let total = 0
    for i in 0..N { total += cost[argmax(softmax(W @ X[.., i])), i] }
    return total";
const FREE: &str = "const d = 3; param w[d]; input x[d]
    return dot(w, log(x)) / norm(x)";

fn proved(text: &str, flags: &str) -> (Scratch, Value) {
    let scratch = Scratch::new();
    let report = scratch.write("p.gj", text).json(&format!("prove p.gj --certificate c.json {flags}"));
    (scratch, report)
}

#[test]
fn each_program_gets_its_formula_and_its_order_and_verifies() {
    for (text, formula, order) in [
        (KNAPSACK, "A", "O(log n)"),
        (KERNEL, "B", "O(log t)"),
        (LOGISTIC, "A", "O(d)"),
        (TEMPERATURE, "B", "O(m log k)"),
        (NETWORK, "C", "O(d^2 h^4)"),
        (FOLDS, "A", "O(n q)"),
        (POWER_METHOD, "A", "O(h)"),
        (SPECTRUM, "A", "O(m log m)"),
        (NORMALISED, "A", "O(L^2 h^3)"),
        (CLASSIFIER, "A", "O(d k log(N k))"),
        (FREE, "A", "O(d)"),
    ] {
        let (scratch, report) = proved(text, "");
        assert_eq!(
            (&report["formula"]["name"], &report["order"]),
            (&json!(formula), &json!(order)),
            "{text}"
        );
        assert_eq!(scratch.json("verify c.json")["valid"], true, "{text}");
    }
}

#[test]
fn no_bound_is_below_a_shattered_set() {
    let bound = |text: &str, at: &str| proved(text, at).1["at"]["pdim_upper"].as_u64().unwrap();
    assert_eq!(bound(LOGISTIC, "--at d=40"), 40);
    // Each fold reads another bit of a parameter.
    assert!(bound(FOLDS, "--at n=7 --at q=50") >= 7 * 51);
    // The parameter is still in use beside its exponential.
    assert!(bound(HALF_REPLACED, "") >= 2);
    // A sum of 1024 exponentials can have any 1023 zeros.
    assert!(bound(KERNEL, "--at t=1024") >= 10);
}

#[test]
fn an_exponent_that_may_be_whole_or_not_is_taken_both_ways() {
    let (scratch, report) = proved("const n = 4; param w; input x\nreturn (w + x)^(n / 2) > w", "");
    assert_eq!(report["formula"]["name"], "C");
    assert!(report["predicate_degree"].as_str().unwrap().contains('n'), "{report}");
    scratch.run("verify c.json", 0);
}

#[test]
fn an_eigenvalue_of_exponentials_has_no_formula() {
    let text = "const m = 2; param a, b; input A[m, m], B[m, m]\nreturn eigenvalue(exp(a * A + b * B), 0)";
    Scratch::new().write("p.gj", text).refuses("prove p.gj", 3, "no formula covers the eigenvalue");
}

#[test]
fn edited_certificates_fail() {
    let fails = |text: &str, edit: &dyn Fn(&mut Value), naming: &str| {
        let (scratch, _) = proved(text, "");
        let mut certificate: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
        edit(&mut certificate);
        let output = scratch.write("c.json", &certificate.to_string()).run("verify c.json", 1);
        let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(told.contains(naming), "{text}\n{told}");
    };
    let set =
        |key: &'static str, value: Value| move |certificate: &mut Value| certificate[key] = value.clone();
    let replace = |old: &'static str, new: &'static str| {
        move |certificate: &mut Value| {
            let source = certificate["claims"]["source"].as_str().unwrap().replace(old, new);
            certificate["claims"]["source"] = source.into();
        }
    };
    fails(KERNEL, &set("formula", json!("sheets")), "does not cover");
    fails(KERNEL, &set("changes", json!([])), "does not cover");
    fails(KERNEL, &set("calls", json!({})), "does not count the calls");
    fails(KERNEL, &replace("exp(", "log("), "does not cover");
    fails(KERNEL, &replace("width^2", "(width * label)"), "parameters alone");
    fails(FOLDS, &set("formula", json!("polynomials")), "does not cover");
    fails(FOLDS, &replace("sqrt(", "exp("), "does not cover");
    fails(NETWORK, &set("formula", json!("zeros")), "one parameter");
    fails(SPECTRUM, &set("formula", json!("chain")), "eigenvalue");
    fails(TEMPERATURE, &set("products", json!(false)), "does not cover");
    // Without the 1, the divisor may be negative, and its reciprocal is not monotone.
    let signed = "param w; input x\nreturn 1 / (exp(w * x) + 1)";
    fails(signed, &replace("+ 1", "- 1"), "does not count the calls");
}

#[test]
fn a_proof_is_that_of_its_formula() {
    let steps = ["Calls.", "Sheets.", "Zeros.", "Khovanskii", "Warren", "change of parameter"];
    for (text, expected) in [
        (FREE, [false, false, false, false, true, false]),
        (KNAPSACK, [true, false, false, false, true, false]),
        (FOLDS, [true, true, false, false, true, false]),
        (KERNEL, [true, false, true, false, false, true]),
        (NETWORK, [true, false, false, true, false, false]),
    ] {
        let latex = Scratch::new().write("p.gj", text).text("prove p.gj --latex");
        assert_eq!(steps.map(|step| latex.contains(step)), expected, "{text}");
    }
    let report = Scratch::new().write("p.gj", KERNEL).text("prove p.gj");
    assert!(report.contains("formula B") && report.contains("Rolle's theorem"), "{report}");
}

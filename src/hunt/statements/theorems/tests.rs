//! Programs that tempt an unsound rule, each with what its runs reach.

use super::*;
use crate::gj::sizes::order::order;
use crate::hunt::{Effort, Statement};

const HEAD: &str = "const n = 3\nparam w[n], x\n";

fn proof_of(text: &str) -> Proof {
    certified(&with_passes_marked(text)).unwrap_or_else(|stop| panic!("{stop:?}\n{text}"))
}

fn reached(text: &str, n: usize, points: usize) -> [usize; 2] {
    let proof = proof_of(text);
    let at = |n: usize| {
        holds_at(&proof, &[("n", n)], 0, points).unwrap_or_else(|stop| panic!("{stop:?} at {n}\n{text}"))
    };
    for small in 0..3 {
        at(small);
    }
    at(n)
}

/// Each program, at its size, reaches at least this many predicates.
fn assert_counts(cases: &[(&str, usize, usize)]) {
    for &(body, n, least) in cases {
        let [predicates, _] = reached(&format!("{HEAD}{body}"), n, 400);
        assert!(predicates >= least, "only {predicates} predicates in\n{body}");
    }
}

fn assert_degrees(cases: &[(&str, usize, usize)]) {
    for &(body, n, degree) in cases {
        assert_eq!(reached(&format!("const n = 3\nparam x, y\n{body}"), n, 20)[1], degree, "{body}");
    }
}

#[test]
fn random_programs_stay_within_their_theorems() {
    let effort = Effort { seed: 1, cases: 400, deadline: None };
    let tally = Statement::named("all-sizes").unwrap().hunt(&effort, &|_| Ok(())).unwrap();
    assert_eq!(tally.violation, None);
    assert!(tally.judged() > 300, "{tally:?}");
}

#[test]
fn every_way_to_keep_a_choice_is_paid_for() {
    assert_counts(&[
        ("let best = w[0]\nfor i in 1..n {\nif w[i] < best { best = w[i] }\n}\nreturn true", 6, 15),
        ("let s = 0\nfor i in 0..n {\nif w[i] > 0 { s += 2^i }\n}\nreturn x > s", 6, 60),
        ("let s = 0\nfor i in 0..n {\nif w[i] > 0 { s += w[i] }\n}\nreturn s > x", 6, 60),
        ("let s = 1\nfor i in 0..n {\nif w[i] > 0 { s *= w[i] }\n}\nreturn s > x", 6, 60),
        ("let s = 0\nfor i in 0..n {\nif w[i] > 0 { continue }\ns += w[i]\n}\nreturn s > x", 6, 60),
        ("let s = 0\nfor i in 0..n {\nif w[i] > 0 { break }\ns += w[i]\n}\nreturn s > x", 4, 9),
        (
            "let s = 0\nfor i in 0..n {\nfor j in 0..1 {\nif w[i] > 0 { break }\ns += w[i]\n}\n}\nreturn s > x",
            6,
            60,
        ),
        ("let s = 0\nfor i in 0..n {\nfor j in 0..floor(w[i], 0, 1) {\ns += w[i]\n}\n}\nreturn s > x", 5, 30),
        (
            "let a = 0; let b = 0; let c = 0\nfor i in 0..n {\nif w[i] > 0 { c = b; b = a; a = w[i] }\n}\nreturn a + b + c > 1",
            6,
            40,
        ),
        ("let s = 0\nlet v = sort(w)\nfor i in 0..n {\ns += (i + 1) * v[i]\n}\nreturn s > 1", 4, 30),
        (
            "let bin = zeros(2, n)\nfor i in 0..n {\nbin[floor(w[i], 0, 1), i] = w[i]\n}\nreturn sum(bin[0, ..]) > 2",
            5,
            30,
        ),
        ("let v = zeros(0)\nfor i in 0..n {\nif w[i] > 0 { v = stack(v, [x]) }\n}\nreturn sum(v) > 1", 4, 8),
        (
            "for k in 1..n + 1 {\nfor s in subsets(n, k) {\nif sum(w[s]) > 1 { return true }\n}\n}\nreturn false",
            5,
            31,
        ),
        ("let v = w\nfor i in 1..n {\nif w[i] > 0 { v[i] += v[i - 1] }\n}\nreturn v[n - 1] > x", 5, 9),
        (
            "let v = w\nfor i in 0..n - 1 {\nif w[i] > 0 { v[i + 1] += v[i] } else { v[i + 1] -= v[i] }\n}\nreturn v[n - 1] > x",
            6,
            35,
        ),
        ("let k = 0\nfor i in 0..n {\nif w[i] > 0 { k -= 1 }\n}\nreturn x > k", 4, 9),
        (
            "let v = zeros(n)\nfor i in 0..n {\nfor j in 0..n {\nif w[i] > 0 { v[i] = 1 }\n}\n}\nreturn dot(v, w) > x",
            6,
            60,
        ),
        (
            "fn first(v) {\nfor i in 0..rows(v) {\nif v[i] > 0 { return v[i] }\n}\nreturn 0\n}\nreturn first(w) > x",
            4,
            9,
        ),
    ]);
}

#[test]
fn each_pass_of_a_split_loop_is_a_round() {
    let layers = format!(
        "{HEAD}let v = w\nfor layer in 0..n {{\nlet total = sum(v)\nfor i in 0..n {{\nv[i] = abs(v[i] * x - total)\n}}\n}}\nreturn true"
    );
    assert!(proof_of(&layers).theorem.has_rounds());
    assert!(reached(&layers, 3, 20)[0] > 9);
}

const KADANE: &str =
    "let s = 0\nlet best = 0\nfor i in 0..n {\ns = max(s + w[i], 0)\nbest = max(best, s)\n}\nreturn best";

#[test]
fn a_sum_that_restarts_costs_its_last_reset() {
    let restarting = "let s = 0\nfor i in 0..n {\nif w[i] < x { s = 0 }\ns += w[i]\n}\nreturn s";
    for body in [KADANE, restarting] {
        assert_eq!(order(&proof_of(&format!("{HEAD}{body}")).theorem), "O(n log n)", "{body}");
    }
    assert_counts(&[
        (KADANE, 6, 40),
        (restarting, 6, 11),
        // The restart keeps another value, which remembers all that came before.
        (
            "let s = 0\nlet t = 0\nfor i in 0..n {\nif w[i] > 0 { s = t; t += w[i] } else { s += 1 }\n}\nreturn s > x",
            8,
            90,
        ),
        (
            "let s = 0\nlet t = 0\nfor i in 0..n {\nif w[i] > 0 { let old = s; s = t; t = old } else { s += w[i] }\n}\nreturn s > x",
            8,
            80,
        ),
        (
            "let s = 0\nlet t = 0\nfor i in 0..n {\nif w[i] > 0 { t += w[i] }\nif w[i] > x { s = t } else { s += 1 }\n}\nreturn s > x",
            7,
            120,
        ),
        (
            "let s = 0\nlet t = 0\nfor i in 0..n {\nlet old = t\nif w[i] > 0 { t += w[i]; s = 0 } else { s += 1 }\ns += old\n}\nreturn s > x",
            7,
            100,
        ),
        (
            "let s = 0\nfor i in 0..n {\nif w[i] > 9 { s = 0 } else if w[i] > 0 { s += w[i] }\n}\nreturn s > x",
            7,
            100,
        ),
    ]);
}

#[test]
fn degrees_cover_every_way_to_grow() {
    assert_degrees(&[
        ("let s = 0\nfor i in 0..n {\ns += 1 / (x - i)\n}\nreturn s > 1", 5, 5),
        ("let s = x\nfor i in 0..n {\ns = s * s + y\n}\nreturn s > 1", 4, 16),
        ("let s = x\nfor i in 0..n {\ns = s + 1 / s\n}\nreturn s > 1", 4, 16),
        (
            "let a = 1; let b = 1; let c = 1; let d = 1; let e = 1; let f = x\nfor i in 0..n {\nf = x * a * a; a = b; b = c; c = d; d = e; e = f\n}\nreturn f > 1",
            18,
            15,
        ),
        (
            "let M = [x * ones(n), x * ones(n)]\nlet p = 1\nfor j in 0..cols(M) {\np *= M[0, j]\n}\nreturn p > 1",
            5,
            5,
        ),
        ("let p = 1\nfor i in 0..n {\nfor j in 0..n {\np *= x\n}\n}\nreturn p > 1", 4, 16),
        ("return det(x * identity(n)) > 1", 5, 5),
        ("let M = identity(n)\nfor i in 0..n {\nM[i, i] = x + i\n}\nreturn sum(inverse(M)) > 1", 4, 4),
        ("return x^(-n) + x^n > 1", 3, 6),
        ("return sumsq([x, y]) / (y + 1) + 1 / x > 1", 3, 3),
        ("let c = 0\nfor i in 0..n {\nc = 2 * c + 1\n}\nreturn x^c > 1", 5, 31),
        ("let v = zeros(0)\nfor i in 0..n {\nv = stack(v, v, [1])\n}\nreturn x^rows(v) > 1", 5, 31),
        ("return x^(-n * -n) + y^cols(transpose(zeros(n, 1))) > 1", 4, 16),
        ("return x^binom(n, n // 2) > 1", 6, 20),
        ("return x^sum(transpose(ones(n)) @ ones(n)) > 1", 5, 5),
        ("return x^sum(ones(n, n)) > 1", 3, 9),
        ("return x^(1 - -n) > 1", 4, 5),
        ("let v = zeros(n)\nif x > 0 { v = zeros(1) }\nreturn y^rows(v) > 1", 4, 4),
        ("let v = x * ones(n)\nfor i in 0..n - 1 {\nv[i + 1] = v[i] * v[i]\n}\nreturn v[n - 1] > 1", 5, 16),
    ]);
}

fn table(cell: &str) -> String {
    format!(
        "const n = 3\nparam x, y\ninput a[n], b[n]\nlet C = zeros(n, n)\nfor length in 1..n {{\nfor i in 0..n - length {{\n\
         let j = i + length\n{cell}\n}}\n}}\nreturn C[0, n - 1]"
    )
}

#[test]
fn a_table_may_add_two_cells_only_if_they_lie_apart() {
    let best = |sum: &str| {
        format!(
            "let best = C[i + 1, j]\nfor k in i..j {{\nif a[k] > b[i] {{ best = min(best, {sum}) }}\n}}\nC[i, j] = best + x"
        )
    };
    let in_place = "for k in i..j {\nC[i, j] = max(C[i, j], C[i, k] + C[k + 1, j] + x * (j - k) - y)\n}";
    let listed = "let all = zeros(length)\nfor k in i..j {\nall[k - i] = C[i, k] + C[k + 1, j] + k * y\n}\nC[i, j] = min(all) + x";
    for cell in [&best("C[i, k] + C[k + 1, j] - y"), in_place, listed] {
        assert_eq!(order(&proof_of(&table(cell)).theorem), "O(log n)", "{cell}");
        reached(&table(cell), 5, 60);
    }
    let kept = "let p = 0\nlet q = 0\nfor k in i..j {\np = min(p, C[i, k])\nq = min(q, C[k + 1, j])\n}\nC[i, j] = p + q + x - y";
    let summed = "for k in i..j {\nif C[i, k] > k * y { C[i, j] += C[i, k] + C[k + 1, j] + x }\n}";
    for cell in [
        &best("C[i, j - 1] + C[i + 1, j] - y"),
        &best("C[i, k] + C[i, k] - y"),
        &best("2 * C[i, k] + C[k + 1, j]"),
        kept,
        summed,
    ] {
        assert_ne!(order(&proof_of(&table(cell)).theorem), "O(log n)", "{cell}");
    }
}

const ELIMINATION: &str = "const n = 3\nparam x\nlet U = zeros(n, n)\n\
    for i in 0..n { for j in 0..n { U[i, j] = (i * i + 2 * j + 1) % 7 * x + (3 * i + j * j + i * j) % 5 + 1 } }\n\
    for c in 0..n {\nif U[c, c] == 0 { return false }\nfor i in c + 1..n {\nlet factor = U[i, c] / U[c, c]\n\
    for j in c..n { U[i, j] = U[i, j] - factor * U[c, j] }\n}\n}\nreturn sum(U) > 1";

const CONJUGATE: &str = "const n = 3\nparam x\nlet A = x * ones(4, 4)\nfor i in 0..4 { A[i, i] = i * i + 1 }\n\
    let M = identity(4)\nlet r = [1, 2, 0, -1]\nlet p = r\nlet solution = zeros(4)\nfor step in 0..n {\n\
    let alpha = dot(r, r) / dot(p, A @ p)\nsolution += alpha * p\nlet next = r - alpha * (A @ p)\n\
    p = next + sumsq(next) / sumsq(r) * p\nr = next\n}\nreturn sum(solution)";

/// Each edit replaces texts that occur in the program.
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text: String, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

fn has_polynomial_degree(text: &str) -> bool {
    match certified(text) {
        Ok(proof) => order(&proof.theorem) == "O(log n)",
        Err(Stop::TooLarge) => false,
        Err(stop) => panic!("{stop:?}\n{text}"),
    }
}

#[test]
fn elimination_cancels_only_in_its_own_form() {
    let columns = "for j in c..n { U[i, j] = U[i, j] - factor * U[c, j] }";
    for edit in [
        ("c..n", "c..n"),
        ("j in c..n", "j in 0..n"),
        (columns, "for j in c + 1..n { U[i, j] -= U[c, j] * U[i, c] / U[c, c] }"),
        (columns, "U[i, ..] -= factor * U[c, ..]"),
    ] {
        let text = edited(ELIMINATION, &[edit]);
        assert!(has_polynomial_degree(&text), "{edit:?}");
        assert!(reached(&text, 5, 4)[1] >= 5);
    }
    for edit in [
        ("- factor", "+ factor"),
        ("U[i, c] / U[c, c]", "U[c, i] / U[c, c]"),
        ("U[i, c] / U[c, c]", "U[i, c] / U[i, i]"),
        ("* U[c, j]", "* U[j, c]"),
        ("= U[i, j] -", "= U[j, i] -"),
        ("factor * U", "U[i, c] / U[c, c] * U"),
        ("i in c + 1..n", "i in c + 2..n"),
        ("i in c + 1..n", "i in c + 1..n - c % 2"),
        ("j in c..n", "j in c + 2..n"),
        ("j in c..n", "j in c..n - c % 2"),
        ("j in c..n", "j in 0..2"),
        ("let factor", "if i == 2 * c { break }\nlet factor"),
        ("let factor", "if i == 2 * c { continue }\nlet factor"),
    ] {
        assert!(!has_polynomial_degree(&edited(ELIMINATION, &[edit])), "{edit:?}");
    }
}

#[test]
fn conjugate_gradients_cancel_only_in_their_own_form() {
    let preconditioned = [
        ("let p = r", "let p = M @ r"),
        ("dot(r, r)", "dot(r, M @ r)"),
        ("next + sumsq(next) / sumsq(r)", "M @ next + dot(M @ next, next) / dot(r, M @ r)"),
        ("M = identity(4)", "M = identity(4)\nM[0, 0] = x"),
    ];
    let with_norm = [
        ("let p = r", "let p = r\nlet norm = sumsq(r)"),
        ("dot(r, r)", "norm"),
        ("sumsq(r) * p", "norm * p\nnorm = sumsq(next)"),
    ];
    let with_rows = [
        ("alpha * (A @ p)", "alpha * A @ p"),
        ("dot(r, r) / dot(p, A @ p)", "(transpose(r) @ r) / (transpose(p) @ A @ p)"),
    ];
    for edits in [&[][..], &preconditioned, &with_norm, &with_rows] {
        let text = edited(CONJUGATE, edits);
        assert!(has_polynomial_degree(&text), "{edits:?}");
        assert!(reached(&text, 3, 4)[1] >= 3);
    }
    for edits in [
        &[("A[i, i] =", "A[i, 0] =")][..],
        &[("let alpha", "A = A + identity(4)\nlet alpha")],
        &[("let p = r", "let p = 2 * r")],
        &[("dot(p, A @ p)", "dot(r, A @ p)")],
        &[("dot(r, r)", "dot(r, p)")],
        &[("r - alpha", "r + alpha")],
        &[("/ sumsq(r)", "/ sumsq(p)")],
        &[("sumsq(next) /", "dot(next, r) /")],
        &[("r = next", "r = 2 * next")],
        &[&preconditioned[..3], &[("M = identity(4)", "M = identity(4)\nM[0, 1] = x")]].concat(),
        &[&with_norm[..], &[("let norm = sumsq(r)", "let norm = 1")]].concat(),
    ] {
        assert!(!has_polynomial_degree(&edited(CONJUGATE, edits)), "{edits:?}");
    }
}

#[test]
fn a_claim_on_all_instances_needs_a_count_of_all_instances() {
    let proved = |declarations: &str, body: &str| {
        let claims = "claim predicates <= 3 * n\nclaim per_instance predicates <= 3 * n";
        let proof = proof_of(&format!("{HEAD}{declarations}\n{claims}\n{body}"));
        proof.theorem.claims.iter().map(|claim| claim.is_proved).collect::<Vec<_>>()
    };
    let steered = "let s = 0\nfor i in 0..n {\nif a[i] > 0 { s += w[i] }\n}\nreturn s > 0";
    assert_eq!(proved("input a[n]", steered), [false, true]);
    assert_eq!(
        proved("input a[n]", "for i in 0..n {\nif w[i] > a[i] { return a[i] > 0 }\n}\nreturn true"),
        [true, true]
    );
    let stopped =
        "let s = 0\nfor i in 0..n {\nfor j in 0..1 {\nif a[i] > 0 { break }\ns += w[i]\n}\n}\nreturn s > 0";
    assert_eq!(proved("input a[n]", stopped), [false, true]);
    assert_eq!(
        proved("input a[n] in {0, 1}", "let s = 0\nfor i in 0..n {\ns += w[i]^a[i]\n}\nreturn s > 0"),
        [false, true]
    );
    let by_value = "for i in 0..n {\nfor j in 0..n {\nif x > a[i, j] { return true }\n}\n}\nreturn false";
    assert_eq!(proved("input a[n, n] in {0, 1}", by_value), [false, true]);
    for picked in ["root(a[0, 0], k)", "eigenvalue(a, k)", "rows(zeros(k))", "cols(a[.., 0..k + 1])"] {
        let body = format!("return x * {picked} > 1");
        assert_eq!(proved("input a[n, n], k in {1, 2, 3, 4}", &body), [false, true], "{picked}");
    }
    let unsteered = "return x * root(a[0, 0], 3) * rows(a) > k";
    assert_eq!(proved("input a[n, n], k in {1, 2, 3, 4}", unsteered), [true, true]);
}

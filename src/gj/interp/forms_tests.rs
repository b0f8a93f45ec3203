//! Entrywise work, arrays, finite inputs, known results of the irrational functions, and the hints on them.

use super::tests::{compiled, exact, spelt};
use crate::gj::lang::{Program, library};
use crate::numeric::Rational;

fn assert_results(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let text = if text.contains("return") { text.to_string() } else { format!("return {text}") };
        assert_eq!(spelt(&exact(&text).unwrap_or_else(|refusal| panic!("{refusal}"))), *expected, "{text}");
    }
}

/// The message on a mistake in the lines after the first.
fn message(lines: &str) -> String {
    let refusal = exact(&format!("param x, W[2, 1, 2]; input k in {{0, 2}}\n{lines}")).err();
    refusal
        .filter(|refusal| refusal.is_input())
        .unwrap_or_else(|| panic!("{lines} is not refused"))
        .to_string()
}

fn assert_messages(cases: &[(&str, &str)]) {
    for (line, naming) in cases {
        let message = message(line);
        assert!(message.starts_with("test.gj:2:") && message.contains(naming), "{message}");
    }
}

#[test]
fn operators_and_choices_work_entry_by_entry() {
    assert_results(&[
        ("[1, 2] .* [3, 4]", "[3; 8]"),
        ("[[1, 2], [3, 4]] ./ [[2, 2], [3, 8]]", "[1/2 1; 1 1/2]"),
        ("1 ./ [2, 4]", "[1/2; 1/4]"),
        ("[-2, 3] .^ 2", "[4; 9]"),
        ("2 .^ [1, -1]", "[2; 1/2]"),
        ("[1, 2] + 1", "[2; 3]"),
        ("1 - [[1, 2], [3, 4]]", "[0 -1; -2 -3]"),
        ("let v = [1, 2]; v -= 1; return v", "[0; 1]"),
        ("abs([[-1, 2], [0, -3]])", "[1 2; 0 3]"),
        ("stack(max([1, -2], 0), min(0, [1, -2]), max([1, 4], [2, 3]))", "[1; 0; 0; -2; 2; 4]"),
        ("stack(relu([1, -2]), relu(-1), relu(3))", "[1; 0; 0; 3]"),
        ("[rows(abs(zeros(0, 3))), cols(zeros(0, 3) .* 2), cols(zeros(0, 3) + 1)]", "[0; 3; 3]"),
        (
            "[ceil(1.5, -3, 3), ceil(2, -3, 3), ceil(-0.5, -3, 3), ceil(9, -3, 3), ceil(-9, -3, 3)]",
            "[2; 2; 0; 3; -3]",
        ),
    ]);
}

#[test]
fn a_dotted_operator_binds_as_its_plain_one_does() {
    assert_results(&[
        ("[1./2, 2.*3, 2.^3, .5.*.5]", "[1/2; 6; 8; 1/4]"),
        ("8 ./ 2 * 3 ./ 6 / 2", "1"),
        ("1 + [2, 3] .* [4, 5] .^ 2", "[33; 76]"),
        ("-[2, 3] .^ 2", "[-4; -9]"),
        ("2 .^ 3 .^ 2", "512"),
        ("[[1, 1]] @ [1, 2] .*\n 2", "[6]"),
    ]);
}

#[test]
fn a_layer_of_width_one_is_still_a_vector() {
    assert_results(&[
        ("relu([-1])[0] + ([2] .* 3)[0] + abs([-1])[0]", "7"),
        ("[[2], [3]] @ max([-1], 1)", "[2; 3]"),
        ("max([-1], 0)", "0"),
    ]);
}

#[test]
fn a_program_keeps_its_own_meaning_of_a_new_name() {
    assert_results(&[
        ("fn sqrt(a) { return a + 1 }\nreturn [sqrt(4), norm([3, 4])]", "[5; 5]"),
        ("fn exp(a, b) { return a * b }\nreturn [exp(2, 3), sigmoid(0)]", "[6; 1/2]"),
        (
            "fn relu(v) { return 7 }\nfn abs_entrywise(v) { return 8 }\nreturn stack(relu([1, 2]), abs([-1, 2]))",
            "[7; 1; 2]",
        ),
        ("fn divided(a, b) { return 7 }\nreturn [divided(1, 2), 1 ./ 2]", "[7; 1/2]"),
        (
            "const log = 2; input norm; let exp = 3; for root in 0..2 { exp += root }; return log + norm + exp",
            "8",
        ),
    ]);
}

#[test]
fn a_rational_result_of_a_known_argument_is_known() {
    assert_results(&[
        ("sqrt([9/4, 0])", "[3/2; 0]"),
        (
            "[root(8, 3), root(-5, 1), exp(0), log(1), 8^(-2/3), eigenvalue([[7]], 0)]",
            "[2; -5; 1; 0; 1/4; 7]",
        ),
        ("const n = sqrt(16); return rows(zeros(n^0.5))", "2"),
        ("stack(softmax([0, 0]), tanh(0), sigmoid([0, 0]))", "[1/2; 1/2; 0; 1/2; 1/2]"),
    ]);
    assert!(compiled("const c = sqrt(2)\nreturn c").unwrap_err().to_string().contains("`let`"));
}

#[test]
fn an_array_is_read_by_layers() {
    let text = "const r = 2; param W[3, r, 2]\nlet r = 5\nreturn stack(W[2], W[1, 0, ..], [[W[0, 1, 1], W[1][1, 0]]])";
    let (program, point): (_, Vec<Rational>) = (compiled(text).unwrap(), (0..12).map(Into::into).collect());
    assert_eq!(spelt(&program.run_exact(&point).unwrap()), "[8 9; 10 11; 4 5; 3 6]");
    assert_eq!(program.declarations[0].entry_name(6), "W[1, 1, 0]");
    assert_results(&[("param W[2, 2, 2]\nlet W = [4, 5]\nreturn W[1]", "5")]);
    for sizes in ["[2, 2, 2] symmetric", "[1, 1, 1, 1]", "[10^18, 0, 1]"] {
        assert!(compiled(&format!("param W{sizes}\nreturn 0")).is_err(), "{sizes}");
    }
}

#[test]
fn an_input_with_a_finite_domain_is_a_known_integer() {
    for (body, expected) in [
        ("return [5, 6, -7][k]^k", "49"),
        ("let j = k - 1; return [5, 6][j]", "6"),
        ("fn at(v, i) { return v[abs(i)] }\nreturn at([5, 6, 7], -e[1])", "7"),
        ("return [5, 6, 7][e]", "[7; 7]"),
        ("let s = 0; for i in e { s += [5, 6, 7][i] }; return s", "14"),
        ("let s = 0; for i in 0..k { s += 1 }; return s + rows(zeros(k)) + 5 % k + binom(4, k)", "11"),
        ("let c = 9; return [5, 6, 7][T[1, 0, 0]]", "7"),
    ] {
        let declarations = "const c = 2; input k in {0, 2, 1}, e[2] in {1, 2}, T[2, 1, 1] in {0, c}";
        assert_results(&[(&format!("{declarations}\n{body}"), expected)]);
    }
}

#[test]
fn an_input_that_need_not_be_known_is_not_tested() {
    let tests_the_input = |program: &Program| {
        program.functions.iter().any(|function| function.name.trim_matches('`') == library::LISTED)
    };
    for body in [
        "return abs(e[0]) + v[abs(-1)]",
        "for i in 0..rows(e) { if e[i] == 1 { return v[i] } }; return 0",
        "return v[argmax(e)] * e[0]^2",
    ] {
        assert!(
            !tests_the_input(&compiled(&format!("input v[2], e[2] in {{0, 1}}\n{body}")).unwrap().program),
            "{body}"
        );
    }
    assert!(tests_the_input(&compiled("input v[2], e[2] in {0, 1}\nreturn v[e[0]]").unwrap().program));
}

#[test]
fn a_mistake_gets_the_hint_that_fits() {
    assert_messages(&[
        ("return [1, 2] * [1, 2]", "`.*`"),
        ("return [1, 2] / [1, 2]", "`./`"),
        ("return [1, 2]^2", "`.^`"),
        ("return max([1, 2], [1, 2, 3])", "in `max`: cannot pair"),
        ("return min(true, 1)", "in `min`:"),
        ("return [1, 2] .* [[1, 2]]", "in `.*`: cannot pair"),
        ("return 1 ./ [1, 0]", "in `./`: division by zero"),
        ("// the loss\nreturn x", "`#`"),
        ("return x // loss", "`#`"),
        ("return x // the user's loss", "`#`"),
        ("/* loss */ return x", "`#`"),
        ("- x", "end that line with `-`"),
        ("return sumsq(W)", "one layer at a time"),
        ("return W[0, 0]", "one layer at a time"),
        ("return W[2]", "out of range for a size of 2"),
        ("return W[1/2]", "whole number"),
        ("return [1, 2][k]", "out of range"),
        ("return listed(x, [1])", "no function"),
        ("return sqrt(-1)", "negative"),
        ("return log(0)", "not positive"),
        ("return 0^0.5", "not positive"),
        ("return root(x, 0)", "from 1"),
        ("return eigenvalue(ones(2, 3), 0)", "square"),
        ("return eigenvalue(ones(2, 2), 2)", "out of range"),
    ]);
    assert!(!message("return 4 // 2 + y").contains('#'));
}

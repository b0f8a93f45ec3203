use crate::gj::interp::SizedProgram;
use crate::gj::lang::{Source, library};
use crate::gj::sizes::{Request, prove};

/// The text starts on line 3.
fn source(text: &str) -> Source {
    Source::new("p.gj", &format!("const n = 3; param w, v[n]\ninput x, y[n]\n{text}"))
}

/// The lines that may tie, and the other lines that may fail.
fn lines(text: &str) -> [Vec<usize>; 2] {
    let hazards = prove(&source(text), &Request::default(), &<_>::default()).unwrap().hazards;
    [hazards.ties, [hazards.divisors, hazards.arguments].concat()]
        .map(|lines| lines.iter().map(|line| line.line).collect())
}

#[test]
fn a_tie_is_listed() {
    for (text, line) in [
        ("let p = x - w\nreturn p / p", 4),
        ("return sqrt(x - w) > 1", 3),
        ("assume w == x\nreturn 0", 3),
        ("if x > 0 { assume w > 0 }\nreturn 0", 3),
        ("if x > 0 { return 0 }\nreturn 1 / w", 4),
        ("let d = 1\nif x > w { d = 0 }\nreturn 1 / d", 5),
        ("let d = x - w\nif d == 0 { return 0 }\nd = d - 1\nreturn 1 / d", 6),
        (
            "let d = x - w\nif d == 0 { return 0 }\nlet s = 0\nfor i in 0..n {\ns += 1 / d\nd -= 1 }\nreturn s",
            7,
        ),
        ("let d = x - w\nif d != 0 or x > 0 { return 1 / d }\nreturn 0", 4),
        ("let d = x - w\nif d > -1 { return 1 / d }\nreturn 0", 4),
        ("fn f(a) {\nreturn a^(-1) }\nreturn f(x - w)", 4),
        ("return sum(csanky_inverse([[w, x], [x, w]]))", 3),
        ("if x > 5 {\nlet a = 1\n} else if 1 / (x - w) > 0 { return 1 }\nreturn 0", 5),
        ("return 1 +\n1 / (x - w)", 4),
        ("assume w >\nabs(x)\nreturn 0", 3),
        ("return 1 / (root(w, 1) + x^2 + 1)", 3),
        ("let k = argmin(y)\nreturn w^(k / 2)", 4),
        ("let s = 0\nfor i in 0..n {\ns += 1 / v[i]\nif y[i] > 0 { break } }\nreturn s", 5),
    ] {
        assert_eq!(lines(text), [vec![line], vec![]], "{text}");
        let listed = SizedProgram::new(source(text), &[], <_>::default()).unwrap();
        let listed = crate::gj::analysis::prove(&listed).unwrap().summary(&listed).hazards;
        assert!(listed.ties.iter().all(|tie| tie.line == line), "{text}");
    }
}

#[test]
fn a_guarded_divisor_is_not() {
    for text in [
        "assume w > 0 and x > 1\nif w == x { return false }\nreturn 1 / (w - x) >= 1 / (x + w)",
        "return log(1 + exp(w * x)) / sqrt(1 + x^2) > sigmoid(w)",
        "return log(sum(exp(w * y))) + softmax(w * y)[0] / rows(y)",
        "return sum(project_rows([[w, x], [x, w]]))",
        "return x / (1 + w^2 + sumsq(v - y)) / (n - 1)",
        "let s = 0\nfor i in 1..n { if v[i] - y[i] != 0 { s += 1 / (v[i] - y[i]) / i } }\nreturn s",
        "let M = [[w, x], [x, w]]\nif det(M) == 0 { return 0 }\nreturn sum(inverse(M) + pinv(M))",
    ] {
        assert_eq!(lines(text), [[0usize; 0]; 2], "{text}");
    }
}

#[test]
fn a_divisor_of_one_kind_ties_nothing() {
    assert_eq!(lines("let a = x / w\nreturn a / x"), [vec![], vec![3, 4]]);
    assert_eq!(lines("return 1 / x^(2 * w) > 3"), [vec![], vec![3]]);
    assert_eq!(lines("return 1 / w^x > 3"), [vec![], vec![3]]);
    assert_eq!(
        lines("let s = x * v\nfor i in 0..rows(s) { s[i] = s[i] / v[i] }\nreturn sum(s)"),
        [vec![], vec![4]]
    );
}

#[test]
fn the_sketches_finish_everywhere() {
    let proof =
        prove(&library::entry("scw_spectral").unwrap().source(), &Request::default(), &<_>::default());
    assert_eq!(proof.unwrap().hazards.ties, []);
}

#[test]
fn a_sum_of_no_terms_is_zero() {
    assert_eq!(lines("return log(sum(exp(w * y[1..1])))"), [vec![3], vec![]]);
}

#[test]
fn an_index_that_the_parameters_choose_is_listed() {
    let indices = |text| prove(&source(text), &Request::default(), &<_>::default()).unwrap().hazards.indices;
    assert_eq!(indices("let k = argmin(v - y)\nreturn y[k + 1] > x")[0].line, 4);
    assert_eq!(indices("return sort(v - y)[0] > x"), []);
}

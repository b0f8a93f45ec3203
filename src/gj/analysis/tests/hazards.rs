use super::*;

/// The body's lines, counted from 1, that tie parameters to inputs, and those with another divisor.
fn lines(body: &str) -> [Vec<usize>; 2] {
    let program = compiled(body, Limits::default().states);
    let hazards = prove(&program).unwrap().summary(&program).hazards;
    [hazards.ties, hazards.divisors].map(|lines| lines.iter().map(|found| found.line - 2).collect())
}

#[test]
fn what_may_tie_parameters_to_inputs_is_listed() {
    for (body, line) in [
        ("let p = x - a\nreturn p / p", 2),
        ("return (x - a)^-2", 1),
        ("return sum(inverse([[x, a], [b, y]]))", 1),
        ("fn over(p) {\nreturn 1 / p\n}\nreturn over(x + a)", 2),
        ("assume x == a\nreturn 0", 1),
        ("assume x > 0 or a > 0\nreturn 0", 1),
        ("let m = max(x, a)\nassume m > 0\nreturn 0", 2),
        ("if x > a {\nassume b > 0\n}\nreturn 0", 2),
        ("let ok = x > a\nassume ok\nreturn 0", 2),
        ("if x > a { return 0 }\nreturn 1 / b", 2),
        ("let d = 0\nif x > a { d = 1 }\nreturn 1 / d", 3),
        ("if x < a { return 0 }\nreturn 1 / (x - a)", 2),
        ("return 1 / ((x - a)^2 + b^2)", 1),
    ] {
        assert_eq!(lines(body), [vec![line], vec![]], "{body}");
    }
}

#[test]
fn a_guarded_divisor_is_not_listed() {
    for body in [
        "assume x > 0 and a > 0\nreturn x",
        "assume x > 0\nassume a > 0\nif x == a { return false }\nreturn 1 / (x - a) >= 1 / a",
        "if (x - a) * (y - b) != 0 { return 1 / (y - b) }\nreturn 0",
        "return x > a and 1 / (2 * a - 2 * x) > b",
        "return 1 / (1 + sumsq(x * v - ones(4)))",
        "let m = max(x, a)\nassume b > 0\nreturn m / b",
        "return sumsq(pinv([[x, a], [b, y]]))",
    ] {
        assert_eq!(lines(body), <[Vec<usize>; 2]>::default(), "{body}");
    }
}

#[test]
fn a_divisor_of_one_kind_ties_nothing() {
    for body in ["return 1 / x + 1 / a", "return 1 / (x * a)", "return max(x, a) / b"] {
        assert_eq!(lines(body), [vec![], vec![1]], "{body}");
    }
}

#[test]
fn a_path_that_always_divides_by_zero_is_pointed_at() {
    let summary = analysed("if a == 0 { return 0 }\nreturn trace(inverse(v @ transpose(v)))").summary;
    let [warning] = &summary.hazards.zero_divisions[..] else { panic!("{:?}", summary.hazards) };
    assert!(warning.spelt(crate::refusal::Setting::plain).starts_with("program:4:"));
}

use super::Formula;
use crate::gj::interp::{Limits, SizedProgram, Value};
use crate::gj::lang::Source;
use crate::gj::sizes::{Request, prove};
use crate::hooks::Hooks;
use crate::numeric::{Natural, Rational};

/// How often the answer changes as the parameter goes from -8 to 8, on the instance z = 0.
fn switches(source: &Source) -> usize {
    let program = SizedProgram::new(source.clone(), &[], Limits::default()).unwrap();
    let answers = (-2400..2400).filter_map(|step| {
        let theta = Rational::from(2 * step + 1) / Rational::from(600);
        match program.run_float(&[theta, 0.into()]) {
            Ok((Value::Boolean(answer), _)) => Some(answer),
            _ => None,
        }
    });
    answers.collect::<Vec<_>>().windows(2).filter(|pair| pair[0] != pair[1]).count()
}

/// Each program is one that a wrong rule would count as one cut of degree 1, or nearly so.
#[test]
fn on_a_line_no_answer_changes_more_often_than_its_cuts_allow() {
    let (a, sheets, b) = (Formula::Polynomials, Formula::Sheets, Formula::Zeros);
    for (body, formula, expected) in [
        ("x = (x + 8) / 16; for i in 0..t { x = 1 - sqrt((2 * x - 1)^2) }; return x > 1 / 2", sheets, 64),
        (
            "let M = zeros(t, t); for i in 0..t { M[i, i] = (x - i)^2 }; return eigenvalue(M, 0) > 0.1",
            sheets,
            12,
        ),
        ("let p = 1; for i in 0..t { p *= exp(x) - 2^i }; return p > 0", b, 6),
        ("let s = 0; for i in 0..t { s += 1 / (exp(x) - 2^i) }; return s > 0", b, 11),
        ("let s = 0; for i in 0..t { s -= log((x - i)^2) }; return s > -2", a, 12),
        ("return 2 * log(x) > log(3 * x - 2)", a, 2),
        ("let v = [x + 3, 0]; v = v / (exp(x) + 1); v[1] = 1; return v[0] > v[1]", b, 2),
        ("let v = zeros(2); for i in 0..2 { v[i] = (x^2 + i) / (exp(i * x) + 1) }; return v[0] > v[1]", b, 1),
        ("return exp(x) > 3 * x", b, 2),
        ("return 1 / (exp(x) - 1) > 1", b, 2),
        ("return exp(x^3) / 2 > exp(4 * x)", a, 3),
        ("return x^(1 / 2) > x / 4 + 0.9", sheets, 2),
        ("let v = [sqrt(x), x]; v = v .* [1, 1 / 4] + [0, 0.9]; return v[0] > v[1]", sheets, 2),
        ("let v = zeros(2); for i in 0..2 { v[i] = exp(x * (i + 1)) + 0.2 * i }; return v[0] > v[1]", b, 2),
    ] {
        let text = format!("const t = 6\nparam theta\ninput z\nlet x = theta + z\n{body}");
        let source = Source::new("line.gj", &text);
        let proof = prove(&source, &Request::default(), &Hooks::default()).unwrap();
        assert_eq!((proof.theorem.formula, switches(&source)), (formula, expected), "{body}");
        let allowed =
            proof.theorem.tests().map(|test| test.cuts.times(&test.cut_degree).value(&proof.at.sizes));
        assert!(allowed.sum::<Option<Natural>>().unwrap() >= expected, "{body}");
    }
}

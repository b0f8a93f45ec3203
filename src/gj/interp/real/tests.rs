use crate::gj::interp::{Cause, Domain, Limits, SizedProgram, Step, Value};
use crate::gj::lang::Source;
use crate::numeric::logarithm::Enclosure;
use crate::numeric::parse_exact;

/// It may keep up to 2,048 bits.
fn run(body: &str, x: &str) -> Step<Value<Enclosure>> {
    let limits = Limits { bits: 1 << 15, ..Limits::default() };
    let program = SizedProgram::new(Source::new("p.gj", &format!("input x\n{body}")), &[], limits).unwrap();
    program.run_real(&[parse_exact(x).unwrap()])
}

fn value(expression: &str, x: &str) -> Enclosure {
    run(&format!("return {expression}"), x).expect(expression).entries()[0].clone()
}

fn cause(expression: &str, x: &str) -> Cause {
    run(&format!("return {expression}"), x).expect_err(expression).cause
}

#[test]
fn known_digits_are_enclosed_narrowly() {
    for (expression, x, digits) in [
        ("exp(x)", "1", "2.71828182845904523536028747135266249775724709369995"),
        ("log(x)", "10", "2.30258509299404568401799145468436420760110148862877"),
        ("sqrt(x)", "2", "1.41421356237309504880168872420969807856967187537694"),
        ("x^(x / 4)", "2", "1.41421356237309504880168872420969807856967187537694"),
        ("eigenvalue([[x, 1], [9, 1]], 1)", "2", "2.61803398874989484820458683436563811772030917980576"),
        ("(sqrt(x^2 + 1) - x) * x", "1e60", "0.49999999999999999999999999999999999999999999999999"),
    ] {
        let (Enclosure { low, high }, digits) = (value(expression, x), parse_exact(digits).unwrap());
        assert!(low <= &digits + parse_exact("1e-50").unwrap() && digits < high, "{expression}");
        assert!(high - low < parse_exact("1e-22").unwrap(), "{expression}");
    }
}

#[test]
fn rational_results_are_exact() {
    for (expression, x, result) in [
        ("sqrt(x)", "9/4", "3/2"),
        ("8^x", "-2/3", "1/4"),
        ("exp(x) + log(x + 1) + sigmoid(x)", "0", "3/2"),
        ("eigenvalue([[x, 1], [1, x]], 0)", "1/3", "-2/3"),
        ("sqrt(x)^2", "2", "2"),
        ("exp(log(x))", "7/3", "7/3"),
        ("log(exp(x) * exp(2 * x))", "1/5", "3/5"),
        ("sum(softmax([x, 2, -1]))", "1", "1"),
        ("log(6 * x) - log(2) - log(3 * x)", "5", "0"),
        ("sqrt(x) + sqrt(3) - sqrt(5 + 2 * sqrt(6))", "2", "0"),
        ("eigenvalue([[sqrt(x), 1], [1, sqrt(1 / x)]], 0)", "2", "0"),
        ("det(ones(11, 11) * exp(x))", "1", "0"),
    ] {
        assert_eq!(value(expression, x), Enclosure::point(parse_exact(result).unwrap()), "{expression}");
    }
}

#[test]
fn cholesky_s_factor_gives_its_matrix_back() {
    let body = "let A = ones(14, 14) + x * identity(14)\nlet L = zeros(14, 14)\n\
                for j in 0..14 {\n L[j, j] = sqrt(A[j, j] - sumsq(L[j, ..]))\n\
                for i in j + 1..14 { L[i, j] = (A[i, j] - dot(L[i, ..], L[j, ..])) / L[j, j] }\n}\n\
                return sumsq(L @ transpose(L) - A) == 0";
    assert_eq!(run(body, "10").unwrap(), Value::Boolean(true));
}

#[test]
fn a_small_number_is_not_zero() {
    for test in [
        "exp(-1e12 * x) > 0",
        "sigmoid(-1e9 * x) < sigmoid(-1e8 * x)",
        "exp(x * 1e-300) > 1",
        "log(1 + x * 1e-300) < x * 1e-300",
        "sqrt(2 * x) + sqrt(3) > sqrt(5 + 2 * sqrt(6) - 1e-300)",
        "eigenvalue([[x, 1e-200], [0, 2]], 0) < x",
    ] {
        assert_eq!(run(&format!("return {test}"), "1").expect(test), Value::Boolean(true), "{test}");
    }
}

#[test]
fn what_the_precision_cannot_settle_is_undecided() {
    for expression in ["1 + exp(-1e6 * x) > 1", "1 / (1 + exp(-1e6 * x) - 1)", "sqrt(1 - exp(-1e6 * x) - 1)"]
    {
        assert_eq!(cause(expression, "1"), Cause::Undecided, "{expression}");
    }
    let Enclosure { low, high } = value("1 + exp(-1e6 * x) - 1", "1");
    assert!(low <= 0 && high > 0 && high < parse_exact("1e-600").unwrap());
}

#[test]
fn undefined_and_huge_values_are_refused() {
    for (expression, expected) in [
        ("sqrt(1 - exp(x))", Cause::OutsideDomain(Domain::Root)),
        ("root(-x, 3)", Cause::OutsideDomain(Domain::Root)),
        ("log(sqrt(x)^2 - x)", Cause::OutsideDomain(Domain::Log)),
        ("(x - 2)^(1/2)", Cause::OutsideDomain(Domain::Power)),
        ("(-x)^x", Cause::OutsideDomain(Domain::Power)),
        ("1 / (exp(x) - exp(x))", Cause::DivisionByZero),
        ("exp(1e100 * x) > 0", Cause::OutOfRange),
        ("exp(exp(exp(exp(x)))) > 0", Cause::OutOfRange),
        ("exp(x)^(10^30) > 0", Cause::OutOfRange),
        ("x^(x * 1e30) > 0", Cause::OutOfRange),
    ] {
        assert_eq!(cause(expression, "2"), expected, "{expression}");
    }
    assert!(matches!(cause("exp(1e9 * x)", "1"), Cause::Limit(_)));
}

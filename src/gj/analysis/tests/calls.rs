use super::*;

#[test]
fn calls_on_inputs_cost_nothing() {
    let [plain, rich] = ["b", "exp(b) / sqrt(sumsq(v) + 1) * log(2)"]
        .map(|factor| analysed(&format!("return (x * a + y) * {factor} >= b")).summary);
    assert_eq!((&rich.overall, &rich.space), (&plain.overall, &plain.space));
    assert!(rich.classic_pdim_upper().is_some());
}

#[test]
fn related_calls_refute_nothing() {
    for body in [
        "claim predicate_degree <= 1\nassume a > 0\nreturn x + (log(a^2) - 2 * log(a)) * x^5 > a",
        "claim predicates <= 1\nreturn x > exp(2 * a) and x > exp(a)^2",
        "claim per_instance predicates <= 1\nreturn exp(2 * x) > a and exp(x)^2 > a",
    ] {
        assert_eq!(analysed(body).claims[0].verdict, Verdict::Open, "{body}");
    }
    let rational = analysed("claim predicate_degree <= 1\nreturn x^2 > a and x > exp(b)");
    assert_eq!(rational.claims[0].verdict, Verdict::Refuted);
}

#[test]
fn a_value_with_a_call_on_parameters_has_no_degree_to_claim() {
    for (claim, verdict) in [
        ("predicate_degree <= 9", Verdict::Open),
        ("degree <= 9", Verdict::Open),
        ("predicates <= 1", Verdict::Proved),
    ] {
        assert_eq!(
            analysed(&format!("claim {claim}\nreturn exp(x) > a")).claims[0].verdict,
            verdict,
            "{claim}"
        );
    }
}

#[test]
fn arguments_that_may_leave_a_domain_are_listed() {
    let (ties, other, safe) = ([1, 0], [0, 1], [0, 0]);
    for (body, lines) in [
        ("return sqrt(x - a)", ties),
        ("return log((x - a)^2)", ties),
        ("return ((x - a)^2)^(1 / 2)", ties),
        ("if x < a { return 0 }\nreturn log(x - a)", ties),
        ("assume a < 0\nreturn sqrt(a * exp(x))", ties),
        ("return x * log(a)", other),
        ("return sqrt(x) * a^y", other),
        ("if x < a { return 0 }\nreturn sqrt(x - a)", safe),
        ("assume a > 0 and 1 - x > 0\nreturn log(a * (1 - x))", safe),
        ("return x / sqrt(2) / log(2) / sqrt(1 + x^2)", safe),
        ("if norm(x - v) == 0 { return 0 }\nreturn 1 / norm(x - v)", safe),
        ("return norm(x * v - 1)", safe),
        ("return log(1 + exp(x * a)) - log(softmax(x * v)[0])", safe),
        ("return x / (sqrt((x - a)^2) + 1)", safe),
    ] {
        let hazards = analysed(body).summary.hazards;
        assert_eq!(
            ([hazards.ties.len(), hazards.arguments.len()], hazards.divisors),
            (lines, vec![]),
            "{body}"
        );
    }
}

#[test]
fn a_path_that_always_leaves_a_domain_is_dropped_and_pointed_at() {
    let summary = analysed("let k = 1\nif a > 0 { k = 0 }\nreturn x * log(k + k) > b").summary;
    let [warning] = &summary.hazards.zero_divisions[..] else { panic!("{:?}", summary.hazards) };
    assert!(warning.spelt(crate::refusal::Setting::plain).contains("always takes the logarithm"));
    assert_eq!(summary.pdim_upper(), 1);
}

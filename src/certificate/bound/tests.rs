//! Programs with calls: the analyser and the checker reach the counts made by hand, and no edit lowers them.

use crate::gj::analysis::{Change, Formula, Rewrite, Summary, prove};
use crate::gj::bounds::Cuts;
use crate::gj::interp::{Limits, SizedProgram, Value as Returned};
use crate::gj::lang::Source;
use crate::numeric::{Random, Rational, seeded};
use gjcheck_checker::{Failure, verify};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

const DIMENSIONS: [&str; 2] = ["/claims/pdim_upper", "/claims/per_instance/pdim_upper"];

fn compiled(body: &str, states: usize) -> SizedProgram {
    let source = Source::new("program", &format!("param x, y\ninput a, b, c\n{body}"));
    SizedProgram::new(source, &[], Limits { states, ..Limits::default() }).unwrap()
}

fn certified(program: &SizedProgram) -> Option<(Summary, Value)> {
    let proof = prove(program).ok()?;
    Some((proof.summary(program), serde_json::from_str(&super::bound(program, &proof).text()).unwrap()))
}

fn certificate(body: &str) -> Value {
    certified(&compiled(body, 1)).unwrap().1
}

fn verdict(certificate: &Value) -> Result<(), Failure> {
    verify(&certificate.to_string(), None).map(drop)
}

/// The checker accepts each dimension, and none that is less.
fn assert_tight(certificate: &Value, body: &str) {
    assert_eq!(verdict(certificate), Ok(()), "{body}");
    for claim in DIMENSIONS {
        let Some(less) = certificate.pointer(claim).unwrap().as_u64().unwrap().checked_sub(1) else {
            continue;
        };
        let mut lowered = certificate.clone();
        *lowered.pointer_mut(claim).unwrap() = less.into();
        assert!(matches!(verdict(&lowered), Err(Failure::Wrong(_))), "{claim} of {body}");
    }
}

fn assert_counted(body: &str, formula: Formula, parameters: u64, cuts: &[(u8, u8)]) -> Summary {
    let (summary, certificate) = certified(&compiled(body, Limits::default().states)).unwrap();
    let found = (summary.space.reading.as_ref().unwrap().formula, summary.space.parameters);
    assert_eq!(found, (formula, parameters), "{body}");
    assert_eq!(summary.per_instance.bound.cuts, cuts.iter().copied().collect::<Cuts>(), "{body}");
    assert_eq!(summary.classic_pdim_upper(), None, "{body}");
    assert_tight(&certificate, body);
    summary
}

#[test]
fn a_root_multiplies_a_degree_by_its_sheets_and_adds_a_guard() {
    type DegreesAndCounts = &'static [(u8, u8)];
    let table: [(&str, u64, DegreesAndCounts); 11] = [
        ("return sqrt(x + a) + x >= b", 1, &[(2, 1), (1, 1)]),
        ("return root(x + a, 3) + x >= b", 1, &[(3, 1), (1, 1)]),
        ("return sqrt(x + a) + sqrt(y + b) >= c", 2, &[(2, 1), (1, 2)]),
        ("return sqrt(sqrt(x + a) + x) + x >= b", 1, &[(4, 1), (2, 1), (1, 1)]),
        // The root is y/(x + b), and the square of that denominator clears it.
        ("return sqrt(a / (x + b)) + x >= c", 1, &[(6, 1), (2, 1)]),
        ("return sqrt(x^2 + a^2 + 1) + x >= b", 1, &[(2, 1)]),
        ("let r = sqrt(x + a)\nreturn r + x >= b and r - x == c", 1, &[(2, 3), (1, 1)]),
        ("if c > 0 { return sqrt(x + a) + x >= b }\nreturn sqrt(x + b) + x >= a", 1, &[(2, 1), (1, 1)]),
        ("return x / (sqrt(x + a) + 1) >= 0", 1, &[(1, 1)]),
        ("return eigenvalue([[x, a], [a, y]], 1) >= b", 2, &[(2, 1)]),
        ("return eigenvalue([[x / (x + b), a], [a, c]], 0) >= b", 1, &[(4, 1), (2, 1)]),
    ];
    for (body, parameters, cuts) in table {
        assert_counted(body, Formula::A, parameters, cuts);
    }
}

#[test]
fn increasing_functions_and_two_terms_are_rewritten_away() {
    use Rewrite::{Logarithms, Roots, TwoTerms};
    let table: [(&str, &[Rewrite], u64, u8); 10] = [
        ("return sigmoid(x * a + y * b) >= 1 / 2", &[TwoTerms], 2, 1),
        ("return tanh(x * a + y * b)", &[TwoTerms], 2, 1),
        ("return a / b^x > c / a^x", &[TwoTerms], 1, 1),
        ("return log(1 + exp(-c * (x * a + y * b)))", &[Logarithms, TwoTerms], 2, 1),
        ("return (x + a)^c >= (y + b)^c", &[Logarithms, TwoTerms], 2, 1),
        ("return (a + b) * log(x + a) >= c", &[Logarithms], 1, 1),
        ("return (log(x + a) + 2 * log(x + b)) / c", &[Logarithms], 1, 3),
        ("return log(x + a) / 2 - log(y + b) / 3 > c", &[Logarithms], 2, 3),
        ("return sqrt(x * a + y) < c * sqrt(y * b + x)", &[Roots], 2, 1),
        ("return (x + a * y)^(3 / 2) >= b", &[Roots], 2, 3),
    ];
    for (body, rewrites, parameters, degree) in table {
        let summary = assert_counted(body, Formula::A, parameters, &[(degree, 1)]);
        assert!(summary.space.reading.as_ref().unwrap().rewrites.iter().eq(rewrites), "{body}");
        assert!(degree > 1 || summary.pdim_upper() == parameters, "{body}");
    }
}

#[test]
fn sums_of_exponentials_in_one_parameter_count_their_zeros() {
    for (body, change, zeros) in [
        ("return exp(a * x) + exp(b * x + c) >= c", None, 2),
        ("return x * exp(a * x) + exp(b * x) >= c", None, 5),
        ("return (exp(a * x) + exp(b * x) + 1)^9 >= c", None, 54),
        ("return (x - a) / (exp(a * x) + exp(b * x) - c) >= 0", None, 3),
        ("return x^a + x^b >= c", Some(Change::Calls), 2),
        ("return exp(a / x^2) + exp(b / x^2 + c) >= c", Some(Change::Products), 2),
        ("return exp(a * x * y) + exp(b * x * y) >= c", Some(Change::Products), 2),
        ("return log(exp(a / x) + exp(b / x)) - a / x", Some(Change::Products), 2),
    ] {
        let summary = assert_counted(body, Formula::B, 1, &[(zeros, 1)]);
        assert_eq!(summary.space.reading.unwrap().change, change, "{body}");
    }
}

#[test]
fn any_other_exponential_is_counted_by_its_chain() {
    for (body, [exponentials, roots], parameters, degree, cuts) in [
        ("return exp(a * x) + exp(b * y) >= c", [2, 0], 2, 1, 1),
        ("return exp(b * exp(a * x)) + x >= c", [2, 0], 1, 1, 1),
        ("return exp(a * x^2 + b * x) + exp(c * x) >= c", [2, 0], 1, 2, 1),
        ("return exp(a / (x + b)) + x >= c", [1, 0], 1, 2, 2),
        ("return log(x + a) * log(x + b) + root(x + c, 3) >= c", [2, 1], 1, 3, 4),
        // Exponentials on other paths add cuts, and nothing to q.
        ("return exp(a * x) + y >= c and exp(b * x) + y >= c", [1, 0], 2, 1, 2),
    ] {
        assert_counted(body, Formula::C { exponentials, roots }, parameters, &[(degree, cuts)]);
    }
}

#[test]
fn a_parameter_that_is_still_in_use_counts_beside_the_new_one() {
    assert_counted("return a + b * x + c * exp(x) >= 0", Formula::A, 2, &[(1, 1)]);
    assert_counted("return a + b * exp(y) + c * exp(x) >= 0", Formula::A, 2, &[(1, 1)]);
}

#[test]
fn no_formula_takes_both_an_eigenvalue_and_an_exponential() {
    let refusal = prove(&compiled("return eigenvalue([[exp(a * x), b], [b, y]], 0)", 1)).err().unwrap();
    assert!(refusal.is_limit() && refusal.to_string().contains("no formula"), "{refusal}");
}

/// Of at most this depth, in x and the inputs.
fn expression(depth: usize, functions: &[&str], random: &mut Random) -> String {
    const LEAVES: [&str; 8] = ["x", "a", "b", "2", "(x - a)", "(x * b)", "(x * c + a)", "(x - 1)"];
    const FORMS: [&str; 7] = ["(P + Q)", "(P - Q)", "(P - Q)", "(P * Q)", "(P / Q)", "(P^2)", "max(P, Q)"];
    if depth == 0 {
        return LEAVES.choose(random).unwrap().to_string();
    }
    let form =
        if random.random_bool(0.45) { functions.choose(random) } else { FORMS.choose(random) }.unwrap();
    let [p, q] = [depth - 1, random.random_range(0..depth)].map(|depth| expression(depth, functions, random));
    form.replace('P', &p).replace('Q', &q)
}

fn random_bodies(count: usize) -> impl Iterator<Item = String> {
    const FUNCTIONS: [&[&str]; 4] = [
        &["sqrt(P)", "root(P, 3)", "sqrt(P^2)", "eigenvalue([[P, Q], [0, x]], 1)"],
        &["exp(P)", "exp(x * a)", "exp(x * b)"],
        &["log(P)", "log(P^2)"],
        &["exp(P)", "log(P)", "sqrt(P)", "(P^c)", "exp(a / x)"],
    ];
    let mut random = seeded(0, 0);
    (0..count).map(move |round| {
        let [left, right] = [3, 2].map(|depth| expression(depth, FUNCTIONS[round % 4], &mut random));
        format!("return {left} {} {right}", [">=", ">", "<"][round % 3])
    })
}

#[test]
fn the_checker_reaches_the_same_bound_on_random_programs() {
    let (mut read, mut calls_on_sets) = (0, 0);
    for (round, body) in random_bodies(160).enumerate() {
        let Some((summary, certificate)) = certified(&compiled(&body, [1, 2000][round / 4 % 2])) else {
            continue;
        };
        read += usize::from(summary.space.reading.is_some());
        calls_on_sets +=
            certificate["sets"].as_array().unwrap().iter().filter(|set| !set["call"].is_null()).count();
        assert_tight(&certificate, &body);
    }
    assert!(read > 100 && calls_on_sets > 3, "{read} readings, and {calls_on_sets} calls on sets");
}

/// With one parameter that was not changed, formulas A and B bound how often the answer switches along the line.
#[test]
fn answers_switch_no_more_often_than_the_cuts_allow() {
    let (random, mut reached) = (&mut seeded(0, 1), 0);
    for body in random_bodies(240) {
        let program = compiled(&body, Limits::default().states);
        let Ok(Summary { space, per_instance, .. }) = prove(&program).map(|proof| proof.summary(&program))
        else {
            continue;
        };
        if space.reading.is_none_or(|read| read.change.is_some() || matches!(read.formula, Formula::C { .. }))
        {
            continue;
        }
        let most = per_instance.bound.cuts.total_degree();
        for _ in 0..5 {
            let mut point: Vec<Rational> =
                (0..5).map(|_| Rational::from_signeds(random.random_range(-40..40), 16)).collect();
            let mut answer_at = |place: i32| {
                point[0] = Rational::from_signeds(place, 13);
                match program.run_float(&point) {
                    Ok((Returned::Boolean(answer), None)) => Some(answer),
                    _ => None,
                }
            };
            let answers: Vec<bool> = (-60..60).filter_map(&mut answer_at).collect();
            let switches = answers.windows(2).filter(|pair| pair[0] != pair[1]).count();
            assert!(most >= switches, "{switches} switches of {body} at {point:?}");
            reached += usize::from(switches > 0 && most == switches);
        }
    }
    assert!(reached > 5, "only {reached} instances reach their bound");
}

fn entry_of_call(certificate: &mut Value) -> &mut Value {
    certificate["circuit"].as_array_mut().unwrap().iter_mut().find(|entry| !entry["call"].is_null()).unwrap()
}

#[test]
fn forged_evidence_of_calls_is_refused() {
    const SUM: &str = "return exp(a * x) + exp(b * x) >= c";
    const ROOT: &str = "return sqrt(x + a) + x >= b";
    const POOLED: &str = "let m = max(x, a * x)\nreturn sqrt(m + b) + x >= c";
    type Forgery = (&'static str, fn(&mut Value), &'static str);
    let table: [Forgery; 19] = [
        (SUM, |whole| whole["reading"] = Value::Null, "there is no `reading`"),
        (SUM, |whole| whole["reading"]["formula"] = "A".into(), "formula A does not apply"),
        (SUM, |whole| whole["variables"] = "ppiiiifn".into(), "marked as free"),
        (SUM, |whole| whole["variables"] = "ppiiiiin".into(), "must come together"),
        (SUM, |whole| entry_of_call(whole)["call"] = Value::Null, "must come together"),
        (SUM, |whole| entry_of_call(whole)["call"][0] = "log".into(), "formula B does not apply"),
        (SUM, |whole| entry_of_call(whole)["call"][1] = json!([]), "does not fit"),
        (SUM, |whole| entry_of_call(whole)["call"][1] = json!([9]), "no entry 9"),
        (SUM, |whole| entry_of_call(whole)["variable"] = 7.into(), "must come together"),
        (ROOT, |whole| entry_of_call(whole)["call"][0] = json!({"root": 1}), "does not fit"),
        (ROOT, |whole| entry_of_call(whole)["call"][0] = json!({"root": 9}), "does not follow"),
        (ROOT, |whole| entry_of_call(whole)["call"][0] = json!({"eigenvalue": [2, 0]}), "does not fit"),
        (
            "return exp(a * x) + exp(b * y) >= c",
            |whole| whole["reading"]["formula"] = "B".into(),
            "more than one parameter",
        ),
        (
            "return exp(a * x^2) + exp(b * x) >= c",
            |whole| whole["reading"]["formula"] = "B".into(),
            "not exp(a θ + b)",
        ),
        (
            "return eigenvalue([[x, a], [a, y]], 1)",
            |whole| whole["reading"]["formula"] = "C".into(),
            "holds an eigenvalue",
        ),
        (
            "return sigmoid(x * a + y * b)",
            |whole| whole["reading"]["rewrites"] = json!([]),
            "formula A does not apply",
        ),
        (
            "return exp(a / x) + exp(b / x) >= c",
            |whole| whole["reading"]["change"] = Value::Null,
            "formula B does not apply",
        ),
        (
            POOLED,
            |whole| {
                let set = whole["sets"].as_array_mut().unwrap().iter_mut().find(|set| !set["call"].is_null());
                set.unwrap()["members"].as_array_mut().unwrap().pop();
            },
            "combination of members is missing",
        ),
        (
            SUM,
            |whole| {
                whole["version"] = 1.into();
                whole["claims"].as_object_mut().unwrap().remove("samples");
            },
            "version 1 has no calls",
        ),
    ];
    for (body, forge, reason) in table {
        let mut forged = certificate(body);
        assert_eq!(verdict(&forged), Ok(()), "{body}");
        forge(&mut forged);
        let found = verdict(&forged);
        assert!(matches!(&found, Err(Failure::Wrong(step)) if step.contains(reason)), "{reason}: {found:?}");
    }
}

/// Times (x + 1)(x − 1)/(x² − 1), the form would read 0/0 on a run with x = 1.
#[test]
fn a_factoring_may_not_put_a_zero_below_the_line() {
    let mut forged = certificate("return sqrt(x + a) + x >= b");
    let first = forged["variables"].as_str().unwrap().len() + forged["polynomials"].as_array().unwrap().len();
    let polynomial = |power: u8, constant: &str| json!([["1", [[0, power]]], [constant, []]]);
    forged["polynomials"].as_array_mut().unwrap().extend([
        polynomial(2, "-1"),
        polynomial(1, "1"),
        polynomial(1, "-1"),
    ]);
    forged["factorings"] = json!([[first, [[first + 1, 1], [first + 2, 1]]]]);
    assert_eq!(verdict(&forged), Ok(()));
    forged["circuit"].as_array_mut().unwrap().last_mut().unwrap()["rewrites"] = json!([[0, "1"]]);
    assert!(matches!(verdict(&forged), Err(Failure::Wrong(step)) if step.contains("may be 0")));
}

/// The analyser tries every reading, so no other one lets a lesser dimension pass.
#[test]
fn no_other_reading_proves_less() {
    for body in random_bodies(24) {
        let Some((summary, mut forged)) = certified(&compiled(&body, Limits::default().states)) else {
            continue;
        };
        let Some(less) = forged["claims"]["pdim_upper"].as_u64().unwrap().checked_sub(1) else { continue };
        forged["claims"]["pdim_upper"] = less.into();
        for choice in (0..18).filter(|_| summary.space.reading.is_some()) {
            let rewrites = &["logarithms", "roots", "two_terms"][..3 * (choice % 2)];
            let (formula, change) =
                (["A", "B", "C"][choice / 2 % 3], [None, Some("calls"), Some("products")][choice / 6]);
            forged["reading"] = json!({"formula": formula, "rewrites": rewrites, "change": change});
            assert!(matches!(verdict(&forged), Err(Failure::Wrong(_))), "{} of {body}", forged["reading"]);
        }
    }
}

#[test]
fn a_stored_certificate_with_calls_stays_valid() {
    assert_tight(
        &serde_json::from_str(include_str!("../../../tests/stored/bound-calls-v2.json")).unwrap(),
        "stored",
    );
}

use super::case::{Case, Stop, require};
use super::draw::Draw;
use super::search::search;
use super::*;
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::Source;
use crate::numeric::seeded;
use crate::refusal::Refusal;
use rand::RngExt;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

fn effort(seed: u64, cases: u64) -> Effort {
    Effort { seed, cases, deadline: None }
}

fn lemma(text: &str, effort: &Effort) -> Result<Tally, Refusal> {
    let program = SizedProgram::new(Source::new("lemma.gj", text), &[], Limits::default()).unwrap();
    hunt_lemma(&program, effort, &|_| Ok(()))
}

fn counterexample(text: &str, seed: u64) -> Value {
    lemma(text, &effort(seed, 10_000)).unwrap().violation.expect(text).counterexample.into()
}

#[test]
fn every_true_statement_holds_on_arbitrary_tapes() {
    const CASES: usize = 64;
    for statement in STATEMENTS.iter().filter(|statement| statement.is_true) {
        let (mut random, mut judged) = (seeded(1, 0), 0);
        for _ in 0..CASES {
            let tape: Vec<u8> = (0..random.random_range(50..500)).map(|_| random.random()).collect();
            match (statement.judge)(&mut Case::new(Draw::replay(&tape))) {
                Ok(()) => judged += 1,
                Err(Stop::Violated(_)) => panic!("{}: {}", statement.id, statement.violation(&tape).unwrap()),
                Err(_) => {}
            }
        }
        assert!(2 * judged > CASES, "{}: only {judged} of {CASES} cases were judged", statement.id);
    }
}

#[test]
fn the_analyser_agrees_with_its_twin_on_thousands_of_programs() {
    let tally = Statement::named("analyser").unwrap().hunt(&effort(1, 3_000), &|_| Ok(())).unwrap();
    assert_eq!(tally.violation, None);
    assert!(tally.judged() > 2_700, "{tally:?}");
}

#[test]
fn every_false_statement_falls_from_any_seed_and_replays() {
    for statement in STATEMENTS.iter().filter(|statement| !statement.is_true) {
        for seed in 0..4 {
            let tally = statement.hunt(&effort(seed, 1_000), &|_| Ok(())).unwrap();
            assert!(statement.violation(&tally.violation.as_ref().expect(statement.id).tape).is_some());
            assert_eq!(statement.hunt(&effort(seed, tally.cases), &|_| Ok(())).unwrap(), tally);
        }
    }
}

#[test]
fn a_tape_shrinks_to_the_simplest_violation() {
    let judge = |case: &mut Case| {
        let numbers: Vec<usize> = (0..6).map(|_| case.draw.below(200)).collect();
        case.show("numbers", || numbers.clone().into());
        require!(numbers[1] < 37 || numbers[4] < 101, "both are large");
        Ok::<(), Stop>(())
    };
    let violation = search(&judge, &effort(0, 100), &|_| Ok(())).unwrap().violation.unwrap();
    assert_eq!(violation.counterexample["numbers"], json!([0, 37, 0, 0, 101, 0]));
}

#[test]
fn counterexamples_are_simple_and_obey_the_declarations() {
    for seed in 0..5 {
        assert_eq!(counterexample("input x\nreturn x != 4711", seed), json!({ "x": "4711" }));
        assert_eq!(counterexample("input x, y\nreturn x^2 <= 1000", seed)["y"], "0");
        assert_eq!(counterexample("input x\nassume x > 0\nreturn x^2 >= x", seed), json!({ "x": "1/2" }));
        assert_eq!(
            counterexample("input v[2] in {3, 5}\nreturn sum(v) < 10", seed),
            json!({ "v": ["5", "5"] })
        );
        let found = counterexample("input K[2, 2] symmetric\nreturn det(K) >= 0 or trace(K) != 0", seed);
        assert_eq!(found["K"][0][1], found["K"][1][0]);
        let found = counterexample("input A[3, 3]\nreturn sumsq(A @ A) > 0 or sumsq(A) == 0", seed);
        assert!(found.to_string().chars().all(|c| "{\"A:[],-01}".contains(c)), "{found}");
    }
}

#[test]
fn rare_assumptions_are_met() {
    for assumptions in [
        "for x in v { assume x > 0 and x < 1 }",
        "for x in v { assume x >= 0 }\nassume sum(v) == 1",
        "for i in 1..8 { assume v[i - 1] < v[i] }",
        "assume sumsq(v) == 1",
    ] {
        let tally = lemma(&format!("input v[8]\n{assumptions}\nreturn true"), &effort(0, 2_000)).unwrap();
        assert!(tally.judged() > 100, "{assumptions}: {tally:?}");
    }
}

#[test]
fn divisions_by_zero_are_counted_apart() {
    let tally = lemma("input x\nreturn x * (1 / x) == 1", &effort(0, 500)).unwrap();
    assert!(tally.violation.is_none() && (10..400).contains(&tally.divisions_by_zero), "{tally:?}");
    assert_eq!(tally.cases, 500);
}

#[test]
fn a_lemma_may_have_irrational_numbers() {
    let tally = lemma("input x\nreturn log(x) <= x - 1", &effort(0, 300)).unwrap();
    assert!(tally.violation.is_none() && tally.outside_domain > 30 && tally.judged() > 100, "{tally:?}");
    let tally = lemma("input x\nreturn 1 + exp(-x^2) > 1", &effort(0, 300)).unwrap();
    assert!(tally.violation.is_none() && tally.undecided > 0 && tally.judged() > 200, "{tally:?}");
    assert_eq!(counterexample("input x\nreturn exp(x) > 1 + x", 0), json!({ "x": "0" }));
}

#[test]
fn the_search_finds_how_tight_an_inequality_is() {
    let tally = lemma("input u[2], v[2]\nreturn dot(u, v)^2 <= 2 * sumsq(u) * sumsq(v)", &effort(0, 1_000));
    let (sides, _) = tally.unwrap().closest.unwrap();
    assert_eq!(sides.left << 1u8, sides.right);
}

#[test]
fn a_result_that_is_no_boolean_is_refused_at_its_line() {
    let refusal = lemma("input x\n\nreturn x + 1", &effort(0, 10));
    assert!(
        matches!(refusal, Err(refusal) if refusal.is_input() && refusal.to_string().starts_with("lemma.gj:3:1"))
    );
}

#[test]
fn the_deadline_cuts_a_run_short() {
    let deadline = Some(Instant::now() + Duration::from_millis(20));
    let endless = "input x\nlet y = x\nfor i in 0..10^7 { y = -y }\nreturn y == x";
    assert_eq!(lemma(endless, &Effort { deadline, ..effort(0, u64::MAX) }).unwrap().cases, 0);
}

#[test]
fn the_threads_change_no_finding() {
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| lemma("input x, y\nassume x > y\nreturn x^2 + y^2 > 1.9 * x * y", &effort(3, 700)))
    };
    assert_eq!(on(1), on(3));
}

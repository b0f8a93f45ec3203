//! Each rule of a bound's certificate, on small evidence written by hand: what it accepts and refuses.

use gjcheck_checker::{Failure, program_digest, verify};
use serde_json::{Value, json};

const STORED: &str = include_str!("../../../tests/stored/bound-v1.json");

/// What the checker should say: the least degree, count and count per instance that pass, or why none does.
#[derive(Debug)]
enum Expected {
    Measures(u64, u64, u64),
    Wrong(&'static str),
    Unreadable(&'static str),
}
use Expected::{Measures, Unreadable, Wrong};

/// Entries 0 to 5 are the parameters x and y, the input a, and the numbers 0, 1 and −1.
pub fn certificate(evidence: &Value, [degree, polynomials, per_instance]: [u64; 3]) -> String {
    let assumptions = ["as the steps say".to_string()];
    let mut whole = json!({
        "format": "gjcheck-certificate", "version": 1, "kind": "bound",
        "claims": {
            "parameters": 2, "degree": degree, "polynomials": polynomials, "pdim_upper": 10_000,
            "per_instance": {"polynomials": per_instance, "pdim_upper": 10_000},
            "source": "", "constants": {}, "assumptions": assumptions,
        },
        "program_digest": program_digest("", &Default::default(), &assumptions),
        "variables": "ppi", "polynomials": [], "factorings": [], "circuit": [], "sets": [], "cases": [null],
    });
    evidence.as_object().unwrap().iter().for_each(|(key, value)| whole[key] = value.clone());
    let variables = (0..3).map(|variable| json!({ "variable": variable }));
    let leaves = variables.chain(["0", "1", "-1"].map(|number| json!({ "number": number })));
    whole["circuit"].as_array_mut().unwrap().splice(0..0, leaves);
    if whole["steps"].is_null() {
        let count = |key: &str| whole[key].as_array().unwrap().len();
        whole["steps"] =
            steps(&format!("> {} 0.0; answer 1.0; answer 1.1", count("circuit") + count("sets") - 1));
    }
    whole.to_string()
}

/// The steps after the start, each as its kind, any value, and its ways in. A `?` marks one as assumed.
pub fn steps(text: &str) -> Value {
    let step = |text: &str| {
        let (ways, words): (Vec<_>, Vec<_>) = text.split_whitespace().partition(|word| word.contains('.'));
        let number = |word: &str| word.parse::<u64>().unwrap();
        let from: Vec<Vec<u64>> = ways.iter().map(|way| way.split('.').map(number).collect()).collect();
        let (kind, value) = (words[0].trim_end_matches('?'), words.get(1).map(|word| number(word)));
        json!({"kind": kind, "from": from, "value": value, "assumed": words[0].ends_with('?')})
    };
    ["start"].into_iter().chain(text.split(';')).map(step).collect()
}

pub fn apply(op: &str, left: usize, right: usize) -> Value {
    json!({"apply": [op, left, right]})
}

fn judge(table: impl IntoIterator<Item = (Value, Expected)>) {
    for (evidence, expected) in table {
        let verdict = |claims| verify(&certificate(&evidence, claims), None).map(drop);
        match (&expected, verdict([u64::MAX; 3])) {
            (&Measures(degree, polynomials, per_instance), Ok(())) => {
                let least = [degree, polynomials, per_instance];
                assert_eq!(verdict(least), Ok(()), "{evidence}");
                for at in (0..3).filter(|&at| least[at] > 0) {
                    let mut claims = least;
                    claims[at] -= 1;
                    assert!(matches!(verdict(claims), Err(Failure::Wrong(_))), "{claims:?} in {evidence}");
                }
            }
            (Wrong(part), Err(Failure::Wrong(found)))
            | (Unreadable(part), Err(Failure::Unreadable(found)))
                if found.contains(part) => {}
            (_, found) => panic!("{found:?} in place of {expected:?} for {:.2000}", evidence.to_string()),
        }
    }
}

#[test]
fn degrees_follow_the_operations() {
    let table = [
        (json!([apply("multiply", 0, 2)]), Measures(1, 1, 1)),
        (json!([apply("multiply", 0, 1), apply("add", 6, 0)]), Measures(2, 1, 1)),
        (json!([apply("divide", 0, 2)]), Measures(1, 1, 1)),
        (json!([apply("divide", 2, 0), apply("divide", 4, 1), apply("add", 6, 7)]), Measures(2, 2, 2)),
        (json!([apply("divide", 2, 0), apply("divide", 1, 0), apply("add", 6, 7)]), Measures(1, 2, 2)),
        (json!([{"number": "-7"}, apply("power", 0, 6)]), Measures(7, 2, 2)),
        (json!([apply("power", 3, 3)]), Measures(0, 0, 0)),
        (json!([apply("subtract", 0, 0)]), Measures(0, 0, 0)),
        (json!([{"number": format!("1{}", "0".repeat(9_000))}, apply("add", 0, 6)]), Measures(1, 1, 1)),
        (json!([apply("divide", 0, 3)]), Wrong("circuit[6]: it divides by zero")),
        (json!([apply("power", 3, 5)]), Wrong("divides by zero")),
        (json!([apply("power", 0, 1)]), Wrong("the exponent is no integer")),
        (json!([{"number": "1/2"}, apply("power", 0, 6)]), Wrong("the exponent is no integer")),
        (json!([apply("add", 0, 6)]), Wrong("no entry 6")),
        (json!([{"variable": 3}]), Wrong("one known variable")),
        (json!([{"variable": 0, "number": "1"}]), Wrong("not one number")),
        (json!([{"apply": ["multiply", 0, 4], "same": 0}]), Measures(1, 1, 1)),
        (json!([{"apply": ["multiply", 0, 5], "same": 0}]), Wrong("it is not entry 0")),
        (json!([{"apply": ["multiply", 0, 0], "same": 0}]), Wrong("it is not entry 0")),
        (json!([{"number": "1/0"}]), Unreadable("divides by zero")),
        (json!([apply("root", 0, 0)]), Unreadable("root")),
    ];
    judge(table.map(|(circuit, expected)| (json!({ "circuit": circuit }), expected)));
}

#[test]
fn identities_are_multiplied_out() {
    // Atoms 3 to 7 are x² − 1, x − 1, x + 1, 0 and 1. The last entry is (x² − 1) / (x − 1).
    let evidence = |above: usize, factoring: Value, rewrites: Value| {
        let plus = |power: u32, constant: &str| json!([["1", [[0, power]]], [constant, []]]);
        json!({
            "polynomials": [plus(2, "-1"), plus(1, "-1"), plus(1, "1"), [], [["1", []]]],
            "factorings": [factoring],
            "circuit": [
                apply("multiply", 0, 0),
                {"apply": ["subtract", 6, 4], "expands": above},
                {"apply": ["subtract", 4, 0], "expands": 4},
                {"apply": ["divide", 7, 8], "rewrites": rewrites},
            ],
        })
    };
    let (right, once) = (|| json!([3, [[4, 1], [5, 1]]]), || json!([[0, "1"]]));
    let no_multiple = || Wrong("circuit[7]: its sum is no multiple");
    judge([
        (evidence(3, right(), once()), Measures(1, 1, 1)),
        (evidence(3, right(), json!([])), Measures(2, 2, 2)),
        (evidence(3, right(), json!([[0, "-1"]])), Measures(4, 2, 2)),
        (evidence(3, right(), json!([[1, "1"]])), Wrong("no factoring 1")),
        (evidence(4, right(), once()), no_multiple()),
        (evidence(6, right(), once()), no_multiple()),
        (evidence(7, right(), once()), no_multiple()),
        (evidence(8, right(), once()), Wrong("atom 8 is no written polynomial")),
        (evidence(3, json!([3, [[4, 2]]]), once()), Wrong("factorings[0]: the parts do not multiply")),
        (evidence(3, json!([3, [[4, 1]]]), once()), Wrong("the parts do not multiply")),
        // 0 = 0 · x is true, but would let x cancel against nothing.
        (evidence(3, json!([6, [[6, 1], [0, 1]]]), once()), Wrong("the parts do not multiply")),
        (json!({"polynomials": [[["1", [[3, 1]]]]]}), Wrong("polynomials[0]: a variable is unknown")),
    ]);
}

#[test]
fn no_path_may_be_missed() {
    // Entries 6 and 7 are −x and a · x.
    let table = [
        ("> 0 0.0; answer 1.0", Wrong("steps[1]: a path is missed after outcome 1")),
        ("> 0 0.0; answer 1.0; >= 0 1.1; answer 3.1", Measures(1, 1, 1)),
        ("> 0 0.0; answer 1.0; < 6 1.1; answer 3.1", Measures(1, 1, 1)),
        ("> 0 0.0; answer 1.0; > 6 1.1; answer 3.1", Wrong("steps[3]: a path is missed after outcome 0")),
        (">= 0 0.0; answer 1.0; > 0 1.1; answer 3.1", Wrong("a path is missed")),
        ("> 0 0.0; answer 1.0; > 7 1.1; answer 3.1", Wrong("a path is missed")),
        (">= 0 0.0; answer 1.0; != 0 1.1; answer 3.0; > 0 3.1; answer 5.1", Measures(1, 1, 1)),
        ("> 0 0.0; join 1.0 1.1; > 0 2.0; answer 3.1", Wrong("a path is missed")),
        ("> 1 0.0; > 0 1.1; answer 2.0; join 1.0 2.1; > 0 4.0; answer 5.1", Wrong("a path is missed")),
        ("> 0 0.0; answer 1.0; > 1 1.1; join 3.0 3.1; > 0 4.0; answer 5.1", Measures(1, 2, 2)),
        ("== 3 0.0; < 5 1.1; answer 2.1", Measures(0, 0, 0)),
        ("== 3 0.0; answer 1.0", Wrong("a path is missed")),
        ("join 0.0", Wrong("a path is missed")),
        ("answer 0.0; answer 0.0", Wrong("steps[2]: step 0 has no free outcome 0")),
        ("join 0.0 1.0", Wrong("step 1 has no free outcome 0")),
        ("answer 0.0; answer", Wrong("only the start")),
        ("> 0.0", Wrong("its value does not fit")),
        ("> 8 0.0", Wrong("no value 8")),
        // A split is not counted, so it may not look at a parameter.
        ("split 0 0.0; answer 1.0", Wrong("its value does not fit")),
    ];
    let circuit = json!([apply("multiply", 0, 5), apply("multiply", 0, 2)]);
    judge(table.map(|(text, expected)| (json!({"circuit": circuit, "steps": steps(text)}), expected)));
    judge([(json!({"steps": []}), Wrong("no start"))]);
}

#[test]
fn an_assumed_test_may_not_affect_the_answer() {
    let choice = |join: usize| json!([{"join": join, "of": [3, 4]}]);
    let table = [
        (">? 0 0.0; excluded 1.0; > 1 1.1; answer 3.0; answer 3.1", json!([]), Measures(1, 1, 1)),
        (">? 0 0.0; >? 1 1.0; excluded 2.0; join 1.1 2.1; answer 4.0", json!([]), Measures(0, 0, 0)),
        (">? 0 0.0; answer 1.0; answer 1.1", json!([]), Wrong("steps[1]: an uncounted test affects")),
        (">? 0 0.0; > 2 1.1; join 1.0 2.0; answer 3.0; answer 2.1", json!([]), Wrong("an uncounted test")),
        // The outcome reaches the answer through a value that is chosen where the two sides meet.
        (">? 0 0.0; join 1.0 1.1; > 6 2.0; answer 3.0; answer 3.1", choice(2), Wrong("an uncounted test")),
        ("> 0 0.0; join 1.0 1.1; > 6 2.0; answer 3.0; answer 3.1", choice(2), Measures(1, 1, 1)),
        ("> 0 0.0; join 1.0 1.1; > 6 2.0; answer 3.0; answer 3.1", choice(1), Wrong("its step is no join")),
    ];
    judge(table.map(|(text, sets, expected)| (json!({"sets": sets, "steps": steps(text)}), expected)));
}

#[test]
fn a_set_lists_all_that_it_may_be() {
    // Entries 6 to 9 are x², y², x · y and 1 / x. The sets are values 10, 11 and so on.
    let squares = [apply("multiply", 0, 0), apply("multiply", 1, 1)];
    let circuit = [squares, [apply("multiply", 0, 1), apply("divide", 4, 0)]].concat();
    let choice = |of: &[usize]| json!({"join": 2, "of": of, "members": of});
    let of = |op: &str, of: [usize; 2], members: &[usize]| json!({"op": op, "of": of, "members": members});
    let (either, unlisted) = (choice(&[0, 1]), json!({"join": 2, "of": [2, 3]}));
    let table = [
        (json!([either]), Measures(1, 2, 2)),
        (
            json!([{"join": 2, "of": [0, 1], "members": [0]}]),
            Wrong("sets[0]: a member of value 1 is missing"),
        ),
        (json!([{"join": 2, "of": [0, 2]}]), Wrong("lists nothing")),
        (json!([unlisted, {"op": "add", "of": [10, 2]}]), Measures(0, 0, 0)),
        (json!([unlisted, of("multiply", [10, 0], &[])]), Wrong("value 10 is unlisted")),
        (json!([either, of("multiply", [10, 10], &[6, 7])]), Measures(2, 2, 2)),
        (json!([either, either, of("multiply", [10, 11], &[6, 7])]), Wrong("entries 0 and 1 is missing")),
        (json!([either, either, of("multiply", [10, 11], &[6, 7, 8])]), Measures(2, 3, 3)),
        (json!([choice(&[0, 3]), of("divide", [4, 10], &[9])]), Measures(1, 2, 2)),
        (json!([choice(&[0, 3]), of("divide", [10, 4], &[9])]), Wrong("is missing")),
        (json!([of("divide", [0, 3], &[]), of("add", [10, 99], &[])]), Wrong("no earlier value")),
        (json!([either, {"join": 2, "of": [10], "members": [10]}]), Wrong("not in the circuit")),
        (json!([{"of": [0, 1], "members": [0, 1]}]), Wrong("neither a choice")),
    ];
    judge(table.map(|(sets, expected)| {
        let last = 9 + sets.as_array().unwrap().len();
        let steps = steps(&format!("> 2 0.0; join 1.0 1.1; > {last} 2.0; answer 3.0; answer 3.1"));
        (json!({"circuit": circuit, "sets": sets, "steps": steps}), expected)
    }));
}

#[test]
fn instances_are_split_by_tests_of_inputs_alone() {
    let table = [
        (json!([null]), Measures(1, 2, 2)),
        (json!([[1, 1], null, null]), Measures(1, 2, 1)),
        (json!([[2, 1], null, null]), Wrong("cases[0]: it is not split by a test of inputs alone")),
        (json!([[4, 1], null, null]), Wrong("not split by a test")),
        (json!([[99, 1], null, null]), Wrong("not split by a test")),
        (json!([[1, 1], null]), Wrong("no case 2")),
        (json!([[1, 0], null]), Wrong("no later case")),
        (json!([]), Wrong("no case 0")),
    ];
    let steps = steps("> 2 0.0; > 0 1.0; > 1 1.1; answer 2.0 3.0; answer 2.1 3.1");
    judge(table.map(|(cases, expected)| (json!({"steps": steps, "cases": cases}), expected)));
}

#[test]
fn small_evidence_cannot_demand_great_work() {
    let squarings = (6..70).map(|last| apply("multiply", last, last));
    let squarings: Vec<_> = [json!({"number": "3/2"})].into_iter().chain(squarings).collect();
    let huge = json!({"number": "9".repeat(30)});
    let all_variables = json!([[["1", [[0, 1]]], ["1", [[1, 1]]], ["1", [[2, 1]]]]]);
    let wide: Vec<_> = (0..9_000).map(|power| json!(["1", [[0, power]]])).collect();
    let steps = steps("> 2 0.0; answer 1.0; answer 1.1");
    let mut cases: Vec<_> = (1..80).map(|next| json!([1, next])).collect();
    cases.extend([Value::Null, Value::Null]);
    let table = [
        json!({ "circuit": squarings }),
        json!({"circuit": [huge, apply("power", 6, 6)]}),
        json!({
            "polynomials": [[["1", [[0, 1]]], ["1", [[1, 1]]]]],
            "circuit": [
                huge,
                {"apply": ["add", 0, 1], "expands": 3},
                apply("power", 7, 6),
                {"apply": ["add", 8, 4], "expands": 3},
            ],
        }),
        json!({"polynomials": [wide], "factorings": [[3, [[3, 2]]]]}),
        json!({"polynomials": all_variables, "factorings": [[3, [[3, u32::MAX]]]]}),
        json!({"steps": steps, "cases": cases}),
    ];
    judge(table.map(|evidence| (evidence, Unreadable("past the checker's limit"))));
}

#[test]
fn the_stored_sample_passes_with_no_stronger_claim_and_no_other_program() {
    let stored: Value = serde_json::from_str(STORED).unwrap();
    assert_eq!(verify(STORED, None).unwrap().envelope.claims, stored["claims"]);
    let pdim_upper = stored["claims"]["pdim_upper"].as_u64().unwrap();
    for (pointer, value, step) in [
        ("/claims/pdim_upper", json!(pdim_upper - 1), "does not follow"),
        ("/claims/pdim_upper", json!(-1), "negative"),
        ("/claims/per_instance/pdim_upper", json!(0), "does not follow"),
        ("/claims/parameters", json!(1), "1 parameters are claimed"),
        ("/claims/source", json!("return true"), "another program"),
        ("/claims/constants", json!({"t": "9"}), "another program"),
        ("/claims/assumptions", json!([]), "another program"),
        ("/variables", json!("ppx"), "neither `p` nor `i`"),
    ] {
        let mut edited = stored.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        let failure = verify(&edited.to_string(), None).unwrap_err();
        assert!(matches!(&failure, Failure::Wrong(found) if found.contains(step)), "{pointer}: {failure:?}");
    }
    let mut unchecked = stored;
    unchecked["claims"]["predicates"] = 0.into();
    assert!(matches!(verify(&unchecked.to_string(), None), Err(Failure::Unreadable(_))));
}

#[test]
fn the_example_in_the_manual_passes() {
    let (_, example) =
        include_str!("../../../docs/formats/certificate-bound.md").split_once("```json").unwrap();
    assert_eq!(verify(example.split_once("```").unwrap().0, None).unwrap().envelope.claims["pdim_upper"], 3);
}

mod calls;
mod cuts;
mod hazards;
mod tactics;

use super::sampling::fresh_point;
use super::trace::trace;
use super::*;
use crate::gj::interp::Limits;
use crate::gj::lang::Source;
use std::collections::BTreeSet;

/// Every program here has these.
const DECLARATIONS: &str = "param x, y\ninput a, b, v[4]\n";

fn compiled(body: &str, states: usize) -> SizedProgram {
    let limits = Limits { states, steps: 300_000, ..Limits::default() };
    SizedProgram::new(Source::new("program", &format!("{DECLARATIONS}{body}")), &[], limits).unwrap()
}

fn analysed(body: &str) -> Analysis {
    analyze(&compiled(body, Limits::default().states), 0).unwrap()
}

fn small(number: &Natural) -> u64 {
    number.try_into().unwrap()
}

/// Programs with their true predicate degree, predicates, polynomials, and predicates per instance.
const KNOWN: [(&str, [u64; 4]); 16] = [
    ("return a >= b", [0, 0, 0, 0]),
    ("return x - x + a >= b", [0, 0, 0, 0]),
    ("return x * y * a", [2, 1, 1, 1]),
    ("return x / y >= a", [1, 1, 2, 1]),
    ("return (x * x - y * y) / (x - y) >= a", [1, 1, 1, 1]),
    ("return (x + y) * a >= b or 2 * b - 2 * a * y == 2 * x * a", [1, 1, 1, 1]),
    // A multiple by an input is another predicate: the input's sign is not known.
    ("return x > 0 and a * x > 0", [1, 2, 2, 2]),
    ("if x > 0 { if -2 * x >= 0 { return y^9 > 1 } }\nreturn true", [1, 1, 1, 1]),
    // What only one side of a join knows is forgotten.
    ("let t = 0\nif x > 0 { t = 0 }\nif x <= 0 { return y^3 > 1 }\nreturn true", [3, 2, 2, 2]),
    ("let d = 0\nif x > 0 { d = 1 }\nreturn y^(3 - 2 * d) / d > a", [1, 2, 2, 2]),
    ("assume x^5 > 1 or y > 7\nreturn x > a", [1, 1, 1, 1]),
    ("assume a > 0\nif a <= 0 { return x^4 > 1 }\nreturn x > b", [1, 1, 1, 1]),
    ("if a > 0 { return x > 1 and x < 2 }\nreturn y * y > b", [2, 3, 3, 2]),
    // The two tests of `a` have one outcome on an instance, so y > 1 and y > 2 never meet.
    ("if a > 0 and y > 1 { return true }\nreturn a <= 0 and y > 2", [1, 2, 2, 1]),
    ("return min(x * v + y * [1, 2, 3, 4]) >= a", [1, 10, 10, 10]),
    ("return [x, y, x * y][argmax([x, y, b])] >= a", [2, 6, 6, 6]),
];

#[test]
fn known_programs_are_measured_exactly() {
    for (body, [degree, predicates, polynomials, per_instance]) in KNOWN {
        let summary = analysed(body).summary;
        for (Measured { lower, likely, upper }, truth) in
            [(&summary.predicate_degree, degree), (&summary.predicates, predicates)]
        {
            assert_eq!([&lower.0, &likely.0, &upper.0].map(small), [truth; 3], "{body}");
        }
        let found = [&summary.polynomials, &summary.per_instance.predicates].map(small);
        assert_eq!(found, [polynomials, per_instance], "{body}");
    }
}

/// Programs whose states differ in ways that pooling must not confuse.
const TANGLED: [&str; 6] = [
    "return max(x, y) - min(x, y) >= a",
    "let s = 0\nfor i in 0..4 { if x * v[i] > y { s += v[i] } }\nreturn s * x >= a",
    "let p = 1\nfor i in 0..4 { if v[i] > 0 { p = p * (x + i) } else { p = p / y } }\nreturn p * p - p",
    "let k = 0\nfor i in 0..3 { if x > v[i] { k += 1 } }\nreturn v[k] * y^k >= a",
    "let m = x\nfor e in v { assume abs(m) > e or a > 0\nif e > y { m = m * y + e; continue }\nm -= 1 }\nreturn m",
    "let w = sort([x, y, a])\nlet n = 0\nif b > 0 { n = w[0] }\nreturn w[1] / n >= w[2]",
];

#[test]
fn every_run_stays_within_the_counts_however_states_are_pooled() {
    let mut sets = 0;
    for body in KNOWN.iter().map(|known| known.0).chain(TANGLED) {
        for states in [1, 2, Limits::default().states] {
            let (program, random) = (compiled(body, states), &mut seeded(0, 0));
            let mut proof = prove(&program).unwrap();
            sets += proof.sets.all.len();
            for instance in 0..12 {
                let (mut point, mut reached) = (fresh_point(&program, instance, random), BTreeSet::new());
                for round in 0..12 {
                    point[..2].clone_from_slice(&fresh_point(&program, round, random)[..2]);
                    let run = trace(&program, &point, &mut proof.graph, program.limits, Fractions::Reduced);
                    let tests = run.tests.iter().filter(|test| run.finished && test.counted);
                    reached.extend(tests.map(|test| test.product));
                }
                reached.retain(|&product| proof.graph.may_depend_on_parameters(product));
                assert!(reached.iter().all(|&product| proof.census.has_predicate(product)), "{body}");
                assert!(reached.len() <= proof.cases.predicates, "{body}");
            }
        }
    }
    assert!(sets > 20, "only {sets} sets were made");
}

#[test]
fn unreduced_fractions_leave_the_same_trace() {
    for body in KNOWN.iter().map(|known| known.0).chain(TANGLED) {
        let (program, random) = (compiled(body, Limits::default().states), &mut seeded(0, 0));
        let mut graph = prove(&program).unwrap().graph;
        for round in 0..40 {
            let point = fresh_point(&program, round, random);
            let [plain, fast] = [Fractions::Reduced, Fractions::Unreduced].map(|fractions| {
                let run = trace(&program, &point, &mut graph, program.limits, fractions);
                let tests: Vec<_> = run.tests.iter().map(|test| (test.product, test.sign)).collect();
                (run.finished, tests, run.results, run.loss.map(|loss| loss.low))
            });
            assert_eq!(fast, plain, "{body} at {point:?}");
        }
    }
}

#[test]
fn values_that_are_never_read_again_do_not_keep_states_apart() {
    let body = "let last = 0\nfor i in 0..60 { let side = x - i\nif side < 0 { side = y }\nlast = side }\nreturn last";
    let proof = prove(&compiled(body, 4)).unwrap();
    assert_eq!((proof.census.predicates().len(), proof.sets.all.len()), (62, 0));
}

#[test]
fn cancellation_inside_a_large_sum_is_only_likely() {
    let analysis =
        analysed("claim predicate_degree <= 1\nlet big = (x + y + a + 1)^40\nreturn big + x - big");
    let Measured { lower, likely, upper } = &analysis.summary.predicate_degree;
    assert_eq!([&lower.0, &likely.0, &upper.0].map(small), [1, 1, 40]);
    assert_eq!(analysis.claims[0].verdict, Verdict::Likely);
}

#[test]
fn a_claim_is_refuted_only_by_runs() {
    for (body, verdict, witnesses) in [
        ("claim predicates <= 2\nreturn x > 0 and y > 0", Verdict::Proved, 0),
        ("claim degree <= 1\nreturn x * y > 0", Verdict::Refuted, 1),
        // No point takes this path, but the analyser does not reason between predicates.
        ("claim predicates <= 2\nreturn x < 0 and x > 1 and y > 0", Verdict::Open, 0),
    ] {
        let judged = analysed(body).claims.remove(0);
        assert_eq!((judged.verdict, judged.witnesses.len()), (verdict, witnesses), "{body}");
    }
}

#[test]
fn assumptions_that_no_point_meets_are_noticed() {
    for (body, is_met) in [("assume x == 2 * a + 17\nreturn y", true), ("assume x * x < 0\nreturn y", false)]
    {
        assert_eq!(analysed(body).summary.some_run_finished, Some(is_met), "{body}");
    }
}

#[test]
fn a_hopeless_floor_is_refused_long_before_the_graph_is_full() {
    // The steps would run out after a tenth of the nodes.
    let limits = Limits { steps: 20_000_000, ..Limits::default() };
    let source = Source::new("program", "param w\nreturn floor(w, 0, 10^9)");
    let refusal = prove(&SizedProgram::new(source, &[], limits).unwrap()).err().unwrap();
    assert!(refusal.to_string().contains("the size of the graph"), "{refusal}");
}

#[test]
fn a_program_that_is_too_large_names_the_line_where_states_multiplied() {
    let body = "let s = 0\nfor i in 0..40 {\nif x > i { s += y^(i + 1) }\n}\nreturn s";
    let refusal = prove(&compiled(body, 8)).err().filter(|refusal| refusal.is_limit());
    let message = refusal.unwrap_or_else(|| panic!("it is not refused")).to_string();
    assert!(message.contains("the states multiplied at line 5"), "{message}");
}

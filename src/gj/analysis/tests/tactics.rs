use super::*;
use crate::gj::analysis::explore::{Pooling, Tactics, explore_from};

fn sized(text: &str, limits: Limits) -> SizedProgram {
    SizedProgram::new(Source::new("program", text), &[], limits).unwrap()
}

fn counting(tests: usize, ending: &str) -> String {
    format!("{DECLARATIONS}let s = 0\nfor i in 0..{tests} {{ if x > i * a {{ s += 1 }} }}\n{ending}")
}

#[test]
fn tests_that_feed_a_counter_take_linearly_many_steps() {
    for ending in ["return b > s", "return s / 7", "if s > 9 { return 1 }\nreturn s * b"] {
        let steps = |tests| prove(&sized(&counting(tests, ending), Limits::default())).unwrap().paths.len();
        assert_eq!(steps(400) - steps(300), steps(300) - steps(200), "{ending}");
    }
}

#[test]
fn pooling_counters_early_changes_no_count() {
    for ending in [
        "return b > s",
        "return s * y > s * x",
        "return v[s % 4] > y",
        "if b > s { return y > 0 }\nreturn y > 1",
        "if s > 40 { return y^9 > 1 }\nreturn true",
        "if s > 40 { return v[9] > 1 }\nreturn true",
        "if s == 0 { return 0 }\nreturn b / s",
    ] {
        let program = sized(&counting(40, ending), Limits::default());
        let [early, plain] = [true, false].map(|pools_counters| {
            let explored = explore_from(&program, Tactics { pools_counters, ..Tactics::FIRST }).unwrap();
            let symbolic::Symbolic { graph, sets, census, .. } = &explored.symbolic;
            (census.predicates().len(), instances::worst_instance(&explored.paths, graph, sets, None).cuts)
        });
        assert_eq!(early, plain, "{ending}");
    }
}

#[test]
fn states_stay_apart_where_pooling_would_multiply_them() {
    let text = "param W[3, 3], u[3], z[3], out[3]\ninput x\n\
                fn relu(v) { let r = v\nfor i in 0..3 { r[i] = max(v[i], 0) }\nreturn r }\n\
                let a = relu(W @ relu(W @ relu(x * u) + z) + u)\nreturn dot(out, a) >= 0";
    let count = |states| {
        prove(&sized(text, Limits { states, ..Limits::default() })).unwrap().census.predicates().len()
    };
    assert_eq!(count(200), count(2000));
    let pooled = sized(text, Limits { states: 200, nodes: 50_000, ..Limits::default() });
    assert!(explore_from(&pooled, Tactics { pooling: Pooling::Resolute, ..Tactics::FIRST }).is_err());
}

#[test]
fn a_guard_on_a_pooled_index_is_learned_from() {
    let search = |guard: &str| {
        let text = format!(
            "param h[6]\ninput on[6]\nlet seen = zeros(6)\nlet best = [-1]\n\
             for i in 0..6 {{ if on[i] > 0 {{ seen[i] = 1 }} }}\n\
             for i in 0..6 {{ if seen[i] == 1 and ({guard} h[i] < h[best[0]]) {{ best[0] = i }} }}\nreturn best[0]"
        );
        prove(&sized(&text, Limits { states: 1, ..Limits::default() }))
            .map(|proof| proof.census.predicates().len())
    };
    assert_eq!(search("best[0] == -1 or"), Ok(15));
    assert!(search("").is_err_and(|refusal| refusal.to_string().contains("out of range")));
}

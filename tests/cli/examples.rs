//! The programs in examples/.

use crate::scratch::Scratch;
use serde_json::{Value, json};
use std::path::Path;

/// The degree and the number of the predicates, and the dimension from the worst instance.
const MEASURES: [(&str, u64, u64, u64); 26] = [
    ("alignment", 1, 6, 16),
    ("auction", 1, 15, 28),
    ("best_first", 1, 1, 2),
    ("cauchy_schwarz", 0, 0, 0),
    ("chebyshev", 6, 1, 31),
    ("cutting_plane", 1, 6, 16),
    ("deep_relu", 2, 11, 109),
    ("descent", 8, 4, 10),
    ("elastic_net", 4, 28, 28),
    ("graph_network", 21, 1, 96),
    ("halfspace", 1, 1, 14),
    ("independent_set", 1, 6, 7),
    ("interval", 1, 2, 12),
    ("knapsack", 1, 6, 7),
    ("linkage", 1, 72, 6),
    ("lista", 4, 100, 118),
    ("lloyd", 2, 4, 26),
    ("minimum", 1, 15, 19),
    ("momentum", 8, 1, 18),
    ("neighbours", 2, 10, 21),
    ("nystrom", 4, 5, 34),
    ("relu", 2, 10, 103),
    ("ridge", 4, 2, 8),
    ("sor", 12, 3, 10),
    ("sorting", 1, 10, 8),
    ("sparse_graph", 4, 40, 9),
];

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"))
}

fn with_example(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("p.gj", &std::fs::read_to_string(folder().join(name).with_extension("gj")).unwrap());
    scratch
}

#[test]
fn every_example_has_exact_measures_and_a_valid_certificate() {
    let files = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(files.filter(|path| path.extension().is_some_and(|end| end == "gj")).count(), MEASURES.len());
    for (name, degree, predicates, dimension) in MEASURES {
        let scratch = with_example(name);
        // Exit 0 says that every claim is proved.
        let analysis = scratch.json("analyze p.gj --certificate c.json");
        for side in ["lower", "upper"] {
            assert_eq!(analysis["predicate_degree"][side], degree, "{name}");
            assert_eq!(analysis["predicates"][side], predicates, "{name}");
        }
        assert_eq!(
            scratch.json("verify c.json")["claims"]["per_instance"]["pdim_upper"],
            dimension,
            "{name}"
        );
    }
}

fn result(name: &str, values: &Value) -> Value {
    with_example(name).write("v.json", &values.to_string()).json("run p.gj --values v.json")["result"].take()
}

/// The results as one value changes.
fn results<const N: usize>(name: &str, mut values: Value, key: &str, options: [Value; N]) -> [Value; N] {
    options.map(|option| {
        values[key] = option;
        result(name, &values)
    })
}

#[test]
fn a_reserve_raises_the_price_or_loses_the_bidder() {
    let reserves = [json!([0, 0, 0]), json!([0, 8, 0]), json!([0, 10, 0]), json!([10, 10, 10])];
    assert_eq!(results("auction", json!({ "bid": [3, 9, 5] }), "reserve", reserves), ["5", "8", "3", "0"]);
}

#[test]
fn penalising_degree_passes_over_the_centre_of_a_star() {
    let star = serde_json::from_str(include_str!("../../examples/star.json")).unwrap();
    assert_eq!(results("independent_set", star, "rho", [json!(0), json!(2)]), [false, true]);
}

#[test]
fn single_linkage_chains_and_complete_linkage_does_not() {
    // Points at 0, 2, 5 and 9; the first two and the last two belong together.
    let line = json!({
        "distance": [[0, 2, 5, 9], [2, 0, 3, 7], [5, 3, 0, 4], [9, 7, 4, 0]],
        "together": [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]], "r": 1,
    });
    assert_eq!(results("linkage", line, "alpha", [json!(1), json!(0)]), [true, false]);
}

#[test]
fn a_cut_removes_the_fractional_optimum() {
    // 2x + 2y <= 3 allows a value of 3/2. Half of it, rounded down, is x + y <= 1.
    let program = json!({ "A": [[2, 2], [1, 0]], "b": [3, 5], "value": [1, 1], "r": 1.25 });
    assert_eq!(results("cutting_plane", program, "u", [json!([0, 0]), json!([0.5, 0])]), [false, true]);
}

#[test]
fn the_scales_choose_the_neighbours() {
    let data = json!({
        "points": [[0, 9], [0, 8], [9, 0], [8, 0], [5, 5]], "label": [1, 1, -1, -1, 1], "query": [0, 0], "truth": 1,
    });
    assert_eq!(results("neighbours", data, "scale", [json!([1, 0]), json!([0, 1])]), [false, true]);
}

#[test]
fn without_momentum_each_step_halves_the_residual() {
    let values = json!({ "Q": [[1, 0], [0, 1]], "b": [1, 0], "step": 0.5, "momentum": 0 });
    assert_eq!(result("momentum", &values), "1/256");
}

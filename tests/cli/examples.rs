//! The programs in examples/.

use crate::scratch::Scratch;
use serde_json::{Value, json};
use std::path::Path;

/// The degree and the number of the predicates, and the dimension from the worst instance.
const MEASURES: [(&str, u64, u64, u64); 25] = [
    ("alignment", 1, 6, 12),
    ("auction", 1, 15, 21),
    ("best_first", 1, 1, 2),
    ("cauchy_schwarz", 0, 0, 0),
    ("chebyshev", 6, 1, 31),
    ("cutting_plane", 1, 6, 11),
    ("deep_relu", 2, 11, 109),
    ("descent", 8, 4, 7),
    ("elastic_net", 4, 28, 21),
    ("graph_network", 21, 1, 96),
    ("halfspace", 1, 1, 3),
    ("interval", 1, 2, 6),
    ("knapsack_price", 1, 6, 4),
    ("linkage", 1, 72, 3),
    ("lista", 4, 100, 118),
    ("lloyd", 2, 4, 26),
    ("minimum", 1, 15, 14),
    ("momentum", 8, 1, 12),
    ("neighbours", 2, 10, 15),
    ("nystrom", 4, 5, 25),
    ("relu", 2, 10, 74),
    ("ridge", 4, 2, 6),
    ("sor", 12, 3, 7),
    ("sorting", 1, 10, 6),
    ("sparse_graph", 4, 40, 7),
];

/// The examples that leave the rational numbers, with their formula and their dimension.
const IRRATIONAL: [(&str, &str, u64); 7] = [
    ("adam", "A", 28),
    ("gaussian_vote", "B", 5),
    ("independent_set", "A", 4),
    ("knapsack", "A", 4),
    ("preconditioner", "A", 36),
    ("sigmoid_network", "C", 1225),
    ("temperature", "B", 2),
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
fn every_rational_example_has_exact_measures_and_a_valid_certificate() {
    let files = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(
        files.filter(|path| path.extension().is_some_and(|end| end == "gj")).count(),
        MEASURES.len() + IRRATIONAL.len()
    );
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

#[test]
fn every_other_example_has_its_formula_and_a_valid_certificate() {
    for (name, formula, dimension) in IRRATIONAL {
        let scratch = with_example(name);
        assert_eq!(scratch.json("analyze p.gj --certificate c.json")["formula"]["name"], formula, "{name}");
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

#[test]
fn dividing_by_the_size_passes_over_an_item_that_fills_the_knapsack() {
    let items = json!({ "value": [10, 7, 6, 1], "size": [10, 5, 5, 9], "capacity": 10, "r": 13 });
    assert_eq!(results("knapsack", items.clone(), "rho", [json!(0.1), json!(0.9)]), [false, true]);
    assert_eq!(results("knapsack_price", items, "price", [json!(0), json!(1)]), [false, true]);
}

#[test]
fn a_wide_kernel_lets_the_far_points_outvote_the_near_one() {
    let (mut points, mut label) = (vec![[3, 0]; 10], vec![-1; 10]);
    (points[0], label[0]) = ([1, 0], 1);
    let data = json!({ "points": points, "label": label, "query": [0, 0], "truth": 1 });
    assert_eq!(results("gaussian_vote", data, "width", [json!(1), json!(10)]), [false, true]);
}

#[test]
fn equal_logits_lose_the_logarithm_of_the_number_of_classes() {
    let loss = result("temperature", &json!({ "logit": [5, 5, 5], "label": 1, "temperature": 2 }));
    for end in ["low", "high"] {
        assert!((loss[end].as_str().unwrap().parse::<f64>().unwrap() - 3f64.ln()).abs() < 1e-12, "{loss}");
    }
}

#[test]
fn a_scaling_evens_out_a_diagonal_matrix() {
    let values = json!({ "A": [[1, 0, 0, 0], [0, 4, 0, 0], [0, 0, 4, 0], [0, 0, 0, 9]], "r": 2 });
    assert_eq!(
        results("preconditioner", values, "scale", [json!([1, 1, 1, 1]), json!([6, 3, 3, 2])]),
        [true, false]
    );
}

#[test]
fn without_memory_adam_steps_by_the_softened_sign_of_the_gradient() {
    // The gradient is -3 and then -2, so the steps are 3/6 and 2/5 of the rate.
    let values = json!({
        "Q": [[1, 0], [0, 1]], "b": [3, 0], "start": [0, 0], "epsilon": 3, "rate": 2, "beta1": 0, "beta2": 0,
    });
    assert_eq!(result("adam", &values), "36/25");
}

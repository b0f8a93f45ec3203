use crate::scratch::Scratch;
use serde_json::{Value, json};

pub fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-12, "{found} is not {expected}");
}

pub fn numbers(table: &str) -> Vec<Vec<f64>> {
    table.lines().map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

/// The sketch keeps the last two of three axes.
fn diagonal() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.csv", "3,0,0\n0,2,0\n0,0,1\n").write("s.csv", "0,5,0\n0,0,0.7\n");
    scratch
}

#[test]
fn float_mode_says_when_it_misjudges_the_rank() {
    let scratch = Scratch::new();
    scratch.write("z.csv", "0.1,0.2,0.3\n0.3,0.6,0.9\n").write("whole.csv", "1,2,3\n3,6,9\n");
    for form in ["subsets", "decell"] {
        let exact = scratch.json(&format!("project z.csv --projection {form}"));
        assert_eq!((&exact["rank"], &exact["projector"][0]), (&json!(1), &json!(["1/14", "1/7", "3/14"])));
    }
    assert!(
        scratch.text("project z.csv --mode float").starts_with("Rank 2 in floats, but the exact rank is 1")
    );
    assert!(scratch.text("project whole.csv --mode float").starts_with("Rank 1 in floats, as in exact"));
}

#[test]
fn dense_and_sparse_files_give_the_same_losses_in_both_modes() {
    let scratch = diagonal();
    scratch.write("a.mtx", "%%MatrixMarket matrix coordinate integer general\n3 3 3\n1 1 3\n2 2 2\n3 3 1\n");
    scratch.write("r.csv", "1,0\n0,0\n0,1\n");
    for (file, mode) in [("a.csv", "float"), ("a.mtx", "float"), ("a.csv", "exact"), ("a.mtx", "exact")] {
        let line = format!("lra {file} --k 1 --sketch s.csv --mode {mode}");
        let report = scratch.json(&format!("{line} --q 2"));
        assert_near(&report["loss"], 10.0 / 14.0);
        assert_near(&report["optimal_loss"], 5.0 / 14.0);
        match mode {
            "exact" => assert_eq!(report["proxy_loss"], "5/7"),
            _ => assert_near(&report["proxy_loss"], 10.0 / 14.0),
        }
        assert_near(&scratch.json(&format!("{line} --right-sketch r.csv"))["loss"], 13.0 / 14.0);
    }
}

#[test]
fn exact_mode_takes_numbers_that_floats_cannot_hold() {
    let scratch = diagonal();
    for exponent in [400, -400] {
        scratch.write("far.csv", &format!("3e{exponent},0,0\n0,2e{exponent},0\n0,0,1e{exponent}\n"));
        assert_eq!(
            scratch.json("lra far.csv --k 2 --sketch s.csv --mode exact")["loss_interval"],
            json!(["9/14", "9/14"])
        );
    }
}

#[test]
fn the_saved_factors_multiply_to_the_approximation() {
    let scratch = diagonal();
    scratch.run("lra a.csv --k 1 --sketch s.csv --out f.csv", 0);
    let factors = numbers(&scratch.read("f.csv")).concat();
    let product: Vec<f64> =
        factors[..3].iter().flat_map(|l| factors[3..].iter().map(move |r| l * r)).collect();
    assert_eq!(product, [0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_huge_sparse_matrix_is_never_made_dense() {
    let scratch = Scratch::new();
    scratch.write("a.mtx", "%%MatrixMarket matrix coordinate real general\n300000 300000 1\n7 299999 2.5\n");
    assert_eq!(scratch.json("lra a.mtx --k 1 --m 2"), json!({ "loss": 0.0 }));
    scratch.refuses("lra a.mtx --k 1 --m 2 --mode exact", 3, "--max-entries");
    scratch.refuses("lra a.mtx --k 1 --m 9000", 3, "--max-entries");
}

#[test]
fn the_threads_change_nothing() {
    let scratch = Scratch::new();
    let row = |i: usize| {
        (0..90).map(|j| ((i * i + 7) * (j + 3) % 101).to_string()).collect::<Vec<_>>().join(",") + "\n"
    };
    scratch.write("a.csv", &(0..1500).map(row).collect::<String>());
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = scratch.command("lra a.csv --k 2 --m 5 --q 3 --optimal --out f.csv --json");
        (command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout, scratch.read("f.csv"))
    });
    assert_eq!(one, three);
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_output_alone() {
    let scratch = diagonal();
    scratch.write("zero.csv", "0,0\n0,0\n").write("huge.csv", "1,2\n3,1e400\n").write("f.csv", "earlier");
    for (line, code, naming) in [
        ("zero.csv --k 1 --m 1", 2, "zero.csv: the matrix is zero"),
        ("zero.csv --k 1 --m 1 --mode exact", 2, "zero.csv: the matrix is zero"),
        ("huge.csv --k 1 --m 1", 2, "column 2"),
        ("a.csv --k 0 --m 2", 2, "--k"),
        ("a.csv --k 3 --sketch s.csv", 2, "--k is 3"),
        ("a.csv --k 1 --m 4", 2, "--m is 4"),
        ("a.csv --k 1 --sketch zero.csv", 2, "zero.csv: the sketch's shape is 2 × 2"),
        ("a.csv --k 1 --m 2 --right-sketch s.csv", 2, "needs 3 × m"),
        ("f.csv --k 1 --m 1", 2, "overwrite"),
        ("a.csv --k 1 --sketch ./f.csv", 2, "overwrite"),
        ("a.csv --k 1", 2, "--sketch"),
        ("a.csv --k 1 --sketch s.csv --mode exact --q 100000000000", 3, "--max-work"),
    ] {
        scratch.refuses(&format!("lra {line} --out f.csv"), code, naming);
    }
    assert_eq!(scratch.read("f.csv"), "earlier");
}

#[test]
fn a_stack_gives_each_loss_and_their_mean() {
    let scratch = Scratch::new();
    scratch.write("set/a.csv", "3,0\n0,4\n").write("set/b.csv", "1,0\n0,1\n").write("s.csv", "0,1\n");
    for mode in ["float", "exact"] {
        let report = scratch.json(&format!("lra set --k 1 --sketch s.csv --mode {mode} --out f.csv"));
        assert_near(&report["loss"], 0.43);
        assert_near(&report["results"][0]["loss"], 0.36);
        assert_eq!(numbers(&scratch.read("f.csv")).len(), 8);
    }
    assert_eq!(
        scratch.json("lra set --k 1 --sketch s.csv --mode exact")["loss_interval"],
        json!(["43/100", "43/100"])
    );
    scratch.write("set/c.csv", "1,0,0\n0,1,0\n").refuses(
        "lra set --k 1 --m 1",
        2,
        "c.csv: its shape is 2 × 3",
    );
}

#[test]
fn a_loss_that_floats_cannot_judge_names_exact_mode() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "1,0\n1,1e-15\n0,9\n").write("s.csv", "1,0,0\n0,1,0\n");
    scratch.refuses("lra a.csv --k 1 --sketch s.csv", 0, "--mode exact");
    assert!(diagonal().run("lra a.csv --k 1 --sketch s.csv", 0).stderr.is_empty());
}

#[test]
fn a_tall_matrix_is_projected_and_a_vast_one_refused() {
    let scratch = Scratch::new();
    scratch.write("z.csv", &(0..3000).map(|i| format!("{0},{0},{1}\n", i % 7, i % 11)).collect::<String>());
    let projector = json!([["1/2", "1/2", "0"], ["1/2", "1/2", "0"], ["0", "0", "1"]]);
    assert_eq!(
        scratch.json("project z.csv --projection decell"),
        json!({ "rank": 2, "projector": projector })
    );
    scratch.write("a.mtx", "%%MatrixMarket matrix coordinate real general\n50000000 2 1\n7 1 2.5\n");
    scratch.refuses("lra a.mtx --k 1 --m 1", 3, "--max-entries");
}

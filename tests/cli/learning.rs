use crate::low_rank::{assert_near, numbers};
use crate::scratch::Scratch;
use rand::{RngExt, SeedableRng};

/// `frames` holds 8 × 8 matrices near one plane of columns, and `systems` holds perturbed Laplacians.
pub fn examples() -> Scratch {
    let (scratch, mut random) = (Scratch::new(), rand_pcg::Pcg64::seed_from_u64(0));
    let mut draw =
        |count: usize| -> Vec<f64> { (0..count).map(|_| random.random_range(-1.0..1.0)).collect() };
    let table = |entry: &dyn Fn(usize, usize) -> f64| -> String {
        (0..8).map(|i| (0..8).map(|j| entry(i, j).to_string()).collect::<Vec<_>>().join(",") + "\n").collect()
    };
    let (left, right) = (draw(16), draw(16));
    for index in 0..25 {
        let (mix, noise) = (draw(2), draw(64));
        let signal = |i: usize, j: usize| {
            (0..2).map(|t| left[2 * i + t] * (2.0 + mix[t]) * right[2 * j + t]).sum::<f64>()
        };
        scratch.write(&format!("frames/{index}.csv"), &table(&|i, j| signal(i, j) + 0.1 * noise[8 * i + j]));
        let weight = |edge: usize| 1.0 + 0.2 * noise[edge];
        let laplacian = |i: usize, j: usize| match i.abs_diff(j) {
            0 => weight(i) + weight(i + 1),
            1 => -weight(i.max(j)),
            _ => 0.0,
        };
        scratch.write(&format!("systems/{index}.csv"), &table(&laplacian));
    }
    scratch
}

#[test]
fn each_algorithm_beats_its_unlearned_form() {
    let scratch = examples();
    for (line, parameters, curves) in [
        ("frames --algorithm ivy --k 2", 8, 1),
        ("frames --algorithm butterfly --k 2", 34, 1),
        ("frames --algorithm multisketch --k 2", 16, 2),
        ("frames --algorithm fewshot --k 2 --sparsity 2", 16, 1),
        ("systems --algorithm amg --q 2 --sparsity 2", 16, 1),
    ] {
        let report = scratch.json(&format!("learn {line} --m 3 --epochs 80"));
        let [learned, unlearned] =
            ["test_excess", "oblivious_excess"].map(|key| report[key].as_f64().unwrap());
        assert!((0.0..unlearned / 2.0).contains(&learned), "{line}: {learned} against {unlearned}");
        assert_eq!(
            (&report["parameters"], report["curves"].as_array().unwrap().len()),
            (&parameters.into(), curves)
        );
        assert_eq!(report["matrices"], serde_json::json!({ "training": 20, "held_out": 5 }));
        assert_eq!(report["samples"]["delta"], if curves == 2 { "1/40" } else { "1/20" });
        assert_eq!(report["guarantee"]["vacuous"], true);
    }
}

#[test]
fn the_trained_loss_is_the_loss_that_is_reported() {
    let report = examples().json("learn frames --algorithm ivy --m 3 --k 2 --epochs 9");
    let curve = &report["curves"][0];
    assert_near(
        &curve["held_out"][curve["kept"].as_u64().unwrap() as usize],
        report["test_loss"].as_f64().unwrap(),
    );
}

#[test]
fn chosen_positions_are_paid_for() {
    let scratch = examples();
    let dimension = |pattern: &str| {
        let report =
            scratch.json(&format!("learn frames --algorithm ivy --m 3 --k 2 --epochs 0 --pattern {pattern}"));
        report["guarantee"]["pdim_upper"].as_u64().unwrap()
    };
    assert_eq!(["random", "adjacent", "chosen"].map(dimension), [41, 41, 76]);
}

#[test]
fn the_matrices_held_out_certify_a_loss_and_a_gain() {
    let scratch = Scratch::new();
    for index in 0..300 {
        scratch
            .write(&format!("many/{index}.csv"), &format!("9,{}\n0,0\n-9,0\n{},9\n", index % 2, index % 3));
    }
    let report = scratch.json("learn many --algorithm ivy --m 1 --k 1 --epochs 3");
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let (loss, unlearned) = (number(&report["test_loss"]), number(&report["baselines"]["count_sketch"]));
    assert!((loss..loss + 0.06).contains(&number(&report["expected_loss_upper"])));
    assert!((0.0..unlearned - loss).contains(&number(&report["expected_gain_lower"])));
    assert!(loss < number(&report["baselines"]["row_means"]) - 0.1);
    assert!((loss - number(&report["baselines"]["stacked_svd"])).abs() < 1e-2);
}

#[test]
fn training_goes_on_from_a_saved_result_and_keeps_to_a_pattern() {
    let scratch = examples();
    for line in ["learn frames --algorithm multisketch --k 2", "learn systems --algorithm amg --q 2"] {
        let first = scratch.json(&format!("{line} --m 3 --epochs 4 --out first.mtx"));
        let again = scratch.json(&format!("{line} --epochs 0 --start first.mtx"));
        assert_near(&again["test_loss"], first["test_loss"].as_f64().unwrap());
        assert_near(&again["baselines"]["start"], first["test_loss"].as_f64().unwrap());
        assert_eq!(again["gain_over"], "start");
    }
    scratch
        .write("mask.csv", "1,1,0,0,0,0,0,1\n0,1,1,1,1,0,0,0\n")
        .write("full.csv", &"1,1,1,1,1,1,1,1\n".repeat(2));
    let line = "learn frames --algorithm ivy --k 2 --pattern mask.csv";
    scratch.run(&format!("{line} --epochs 3 --out s.csv"), 0);
    let filled = |name: &str| Vec::from_iter(numbers(&scratch.read(name)).concat().iter().map(|x| *x != 0.0));
    assert_eq!(filled("s.csv"), filled("mask.csv"));
    scratch.refuses(&format!("{line} --start full.csv"), 2, "row 1, column 3: the pattern has no weight");
    scratch.refuses(&format!("{line} --m 3"), 2, "must be 3 × 8");
}

#[test]
fn a_coarse_matrix_is_singular_by_its_own_terms_and_not_by_its_scale() {
    for (matrix, flags, loss) in [
        ("1e20,-1,0,0\n-1,2,-1,0\n0,-1,2,-1\n0,0,-1,2\n", "--m 4", 0.0),
        ("2,-2,0\n-2,5,-3\n0,-3,3\n", "--m 1 --pre 0 --post 0", 1.0),
        ("0.3,-0.1,-0.2\n-0.1,0.8,-0.7\n-0.2,-0.7,0.9\n", "--m 2 --pre 0 --post 0", 1.0),
    ] {
        let scratch = Scratch::new();
        scratch.write("set/0.csv", matrix).write("set/1.csv", matrix);
        assert_near(
            &scratch.json(&format!("learn set --algorithm amg --q 1 --epochs 1 {flags}"))["oblivious_loss"],
            loss,
        );
    }
}

#[test]
fn cycles_that_overflow_are_refused_before_the_training() {
    let scratch = Scratch::new();
    scratch.write("set/0.csv", "1,9\n9,1\n").write("set/1.csv", "1,9\n9,1\n");
    scratch.refuses(
        "learn set --algorithm amg --m 1 --q 1 --post 500 --epochs 1000000000 --max-work 1000000",
        2,
        "diverge",
    );
}

#[test]
fn what_training_holds_beside_the_matrices_counts_against_the_limit() {
    let (scratch, tall) =
        (Scratch::new(), "%%MatrixMarket matrix coordinate real general\n2000000 1 1\n1 1 1\n");
    scratch.write("set/0.mtx", tall).write("set/1.mtx", tall);
    scratch.refuses("learn set --algorithm ivy --m 1 --k 1", 3, "training needs room");
}

#[test]
fn the_guarantee_says_something_only_with_enough_samples() {
    let scratch = Scratch::new();
    (0..400).for_each(|index| _ = scratch.write(&format!("many/{index}.csv"), &format!("1,{index}\n2,3\n")));
    let text = |folder: &str| scratch.text(&format!("learn {folder} --algorithm ivy --m 1 --k 1 --epochs 1"));
    assert!(text("many").contains("Guarantee for 320 samples: the expected loss is within 0."));
    scratch.write("few/a.csv", "1,2\n3,4\n").write("few/b.csv", "1,2\n3,5\n").write("few/.DS_Store", "");
    assert!(text("few").contains(": vacuous."));
}

#[test]
fn safeguarded_sketches_are_saved_for_lra_whatever_the_threads() {
    let scratch = examples();
    let line = "learn frames --algorithm multisketch --m 3 --k 2 --epochs 5";
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = scratch.command(&format!("{line} --safeguard --out s.csv --json"));
        (command.env("RAYON_NUM_THREADS", threads).output().unwrap(), scratch.read("s.csv"))
    });
    assert_eq!(one, three);
    assert!(one.0.stderr.is_empty());
    scratch.run(&format!("{line} --out bare.csv"), 0);
    let (guarded, bare) = (numbers(&scratch.read("s.csv")), numbers(&scratch.read("bare.csv")));
    assert_eq!((guarded.len(), &guarded[..3]), (6, &bare[..]));
    let loss = |name: &str| {
        let line = format!("lra frames/0.csv --k 2 --sketch {name}.csv --right-sketch {name}.right.csv");
        scratch.json(&line)["loss"].as_f64().unwrap()
    };
    assert!(loss("s") < loss("bare"));
}

#[test]
fn a_stored_sketch_still_opens_and_a_later_version_is_refused() {
    let scratch = examples();
    scratch.write("a.csv", "1,0,0,0\n0,2,0,0\n0,0,2,0\n0,0,0,1\n");
    for (name, stored, has_version) in [
        ("s.csv", include_str!("../stored/sketch-v1.csv"), false),
        ("s.txt", include_str!("../stored/sketch-v1.txt"), true),
        ("s.mtx", include_str!("../stored/sketch-v1.mtx"), true),
    ] {
        let line = format!("lra a.csv --k 2 --sketch {name}");
        assert_near(&scratch.write(name, stored).json(&line)["loss"], 0.5);
        if has_version {
            scratch.write(name, &stored.replace("version 1", "version 12")).refuses(&line, 2, "version 12");
        }
        scratch.run(&format!("learn frames --algorithm ivy --m 3 --k 2 --epochs 0 --out {name}"), 0);
        assert_eq!(scratch.read(name).contains("gjcheck-sketch version 1\n"), has_version);
    }
}

#[test]
fn every_command_says_once_that_it_leaves_a_column_out() {
    let scratch = Scratch::new();
    scratch.write("gaps/a.tsv", "1\t\t2\n3\t\t4\n").write("gaps/b.tsv", "1\t\t2\n3\t\t5\n");
    for line in [
        "learn gaps --algorithm ivy --m 1 --k 1 --epochs 0",
        "lra gaps/a.tsv --m 1 --k 1 --mode exact",
        "project gaps/a.tsv",
        "oavi fit gaps/a.tsv --out m.json",
        "oavi transform m.json gaps/a.tsv",
    ] {
        let warnings = String::from_utf8(scratch.run(line, 0).stderr).unwrap();
        assert_eq!(warnings.matches("column 2 is empty, and is left out").count(), 1, "{line}: {warnings}");
    }
}

#[test]
fn bad_input_names_its_cause() {
    let scratch = examples();
    scratch
        .write("mixed/a.csv", "1,2\n3,4\n")
        .write("mixed/b.csv", "1,2,3\n4,5,6\n")
        .write("one/a.csv", "1\n");
    scratch.write("wide/a.csv", "1,2\n3,4\n5,6\n").write("wide/b.csv", "1,2\n3,4\n5,7\n");
    scratch.write("zero/a.csv", "1,2\n3,4\n").write("zero/b.csv", "0,0\n0,0\n");
    for (line, code, naming) in [
        ("mixed --algorithm ivy --m 1 --k 1", 2, "b.csv: its shape is 2 × 3, but"),
        ("one --algorithm ivy --m 1 --k 1", 2, "at least 2 matrices"),
        ("one/a.csv --algorithm ivy --m 1 --k 1", 2, "not a stack"),
        ("zero --algorithm ivy --m 1 --k 1", 2, "b.csv: the matrix is zero"),
        ("zero --algorithm amg --m 1 --q 1", 2, "b.csv: row 1 has a zero on the diagonal"),
        ("wide --algorithm amg --m 1 --q 1", 2, "square"),
        ("systems --algorithm amg --m 9 --q 1", 2, "the fine grid has only 8"),
        ("wide --algorithm butterfly --m 1 --k 1", 2, "power of 2"),
        ("wide --algorithm multisketch --m 3 --k 1", 2, "--m is 3"),
        ("frames --algorithm ivy --m 3 --k 2 --out wide/../frames/s.csv", 2, "read as input"),
        ("frames.npy --algorithm ivy --m 3 --k 2 --out frames.npy", 2, "overwrite"),
        ("frames --algorithm ivy --m 3", 2, "needs --k"),
        ("frames --algorithm ivy --m 3 --k 2 --q 1", 2, "amg only"),
        ("frames --algorithm ivy --m 3 --k 2 --range 0..0.5", 2, "--range"),
        ("frames --algorithm ivy --m 3 --k 2 --out s.xlsx", 2, "extension"),
        ("frames --algorithm ivy --m 3 --k 2 --epochs 1000000000", 3, "--max-work"),
        ("frames --algorithm ivy --m 3 --k 2 --max-entries 100", 3, "--max-entries"),
        ("systems --algorithm amg --m 3 --q 1000000000000 --epochs 0", 3, "--max-work"),
    ] {
        scratch.refuses(&format!("learn {line}"), code, naming);
    }
}

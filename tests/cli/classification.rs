use crate::scratch::Scratch;
use serde_json::{Value, json};

const POINTS: &str = include_str!("../stored/points.csv");
const MODEL: &str = include_str!("../stored/classifier-v1.json");

/// Three rings around one centre, which no line tells apart. A row is `id,x,y,label`.
fn rings(count: usize, labels: [&str; 3]) -> Vec<[String; 4]> {
    let row = |i: usize| {
        let (radius, (sin, cos)) = ((1 + i % 3) as f64, (0.7 * i as f64).sin_cos());
        let [x, y] = [radius * cos, 40.0 + radius * sin].map(|x| format!("{x:.2}"));
        [i.to_string(), x, y, labels[i % 3].into()]
    };
    (0..count).map(row).collect()
}

fn table(header: &str, rows: &[[String; 4]], columns: &[usize]) -> String {
    let line = |row: &[String; 4]| columns.iter().map(|&j| row[j].as_str()).collect::<Vec<_>>().join(",");
    header.to_owned() + &rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// With m.json trained on the first 90 of 120 rows, and the others.
fn trained(labels: [&str; 3]) -> (Scratch, Vec<[String; 4]>) {
    let (scratch, mut rows) = (Scratch::new(), rings(120, labels));
    let fresh = rows.split_off(90);
    scratch.write("old.csv", &table("id,x,y,ring\n", &rows, &[0, 1, 2, 3]));
    scratch
        .run("oavi classify old.csv --label ring --drop id --runs 1 --psi 0.0001 --cost 100 --out m.json", 0);
    (scratch, fresh)
}

fn stored() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("m.json", MODEL).write("p.csv", POINTS);
    scratch
}

#[test]
fn cross_validation_finds_the_psi_that_tells_rings_apart() {
    let scratch = Scratch::new();
    scratch.write("r.csv", &table("", &rings(300, ["a", "b", "c"]), &[1, 2, 3]));
    let report = scratch.json("oavi classify r.csv --label last --runs 2 --psi 1 --psi 0.0001");
    assert_eq!((&report["test_error_percent"], &report["converged"]), (&json!(0.0), &json!(true)));
    assert_eq!((&report["runs"][1]["psi"], &report["model"]), (&json!("1/10000"), &Value::Null));
    assert_eq!(report["classes"][2], json!({"label": "c", "points": 100}));
    assert!(scratch.text("oavi classify r.csv --label last --runs 1").contains("\nTest error: 0.00%"));
}

/// Forty features let the ideals learn their 60 training points by heart, so a leak would show.
#[test]
fn labels_that_are_noise_cannot_be_predicted() {
    let mut state = 1u64;
    let mut digit = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 40) % 10
    };
    let row = |i: usize| (0..40).map(|_| format!("{},", digit())).collect::<String>() + ["a\n", "b\n"][i % 2];
    let scratch = Scratch::new();
    scratch.write("n.csv", &(0..100).map(row).collect::<String>());
    let report = scratch.json("oavi classify n.csv --label last --runs 4 --psi 0.0001");
    let runs = report["runs"].as_array().unwrap();
    let mean = |key: &str| runs.iter().map(|run| run[key].as_f64().unwrap()).sum::<f64>() / 4.0;
    assert_eq!(report["test_error_percent"], mean("test_error_percent"));
    assert!(mean("test_error_percent") > 35.0 && mean("validation_error_percent") > 35.0, "{report}");
}

#[test]
fn the_seed_decides_the_model_and_the_threads_do_not() {
    let (scratch, mut rows) = (Scratch::new(), rings(12_000, ["a", "b", "c"]));
    rows.iter_mut().step_by(7).for_each(|row| row[3] = "a".into());
    scratch.write("r.csv", &table("", &rows, &[1, 2, 3]));
    let outputs = |threads: &str, seed: u64| {
        let line = "oavi classify r.csv --label 3 --runs 1 --psi 0.01 --psi 0.0001 --out m.json --json";
        let mut command = scratch.command(&format!("{line} --seed {seed}"));
        (command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout, scratch.read("m.json"))
    };
    let alone = outputs("1", 0);
    assert!(alone == outputs("5", 0) && alone.0 != outputs("1", 1).0);
}

#[test]
fn every_layout_of_new_points_gets_their_labels() {
    let (scratch, fresh) = trained(["a", "b", "c"]);
    let expected: Vec<&String> = fresh.iter().map(|row| &row[3]).collect();
    for (header, columns) in [
        ("id,x,y,ring\n", &[0, 1, 2, 3][..]),
        ("Y,note,X\n", &[2, 3, 1]),
        ("", &[0, 1, 2, 3]),
        ("", &[0, 1, 2]),
        ("", &[1, 2]),
    ] {
        scratch.write("new.csv", &table(header, &fresh, columns));
        assert_eq!(scratch.json("oavi predict m.json new.csv")["labels"], json!(expected), "{columns:?}");
        assert!(scratch.run("oavi predict m.json new.csv", 0).stderr.is_empty());
    }
}

#[test]
fn columns_that_do_not_match_are_named() {
    let (scratch, fresh) = trained(["1", "2", "3"]);
    for (header, columns, code, cause) in [
        ("x,z\n", &[1, 2][..], 2, "no column `y`"),
        ("x,y,y\n", &[1, 2, 2], 2, "several columns are named `y`"),
        ("", &[1], 2, "is 1, and the model takes 4 as in the fitted file, or 3 without its label, or 2"),
        ("", &[0, 1, 2, 3, 3], 2, "columns is 5"),
        ("", &[1, 2, 3], 0, "column 3 is read as a feature, but holds only the model's labels"),
        ("", &[2, 1], 0, "most of column 1 lies far outside"),
    ] {
        scratch.write("new.csv", &table(header, &fresh, columns));
        scratch.refuses("oavi predict m.json new.csv", code, cause);
        scratch.refuses("oavi transform m.json new.csv", code, cause);
    }
}

#[test]
fn labels_stay_text_in_a_spreadsheet() {
    let (scratch, fresh) = trained(["=1+1", "-1", "10-19"]);
    scratch.write("new.csv", &table("", &fresh[..3], &[1, 2]));
    assert_eq!(scratch.text("oavi predict m.json new.csv"), "=1+1\n-1\n10-19\n");
    scratch.run("oavi predict m.json new.csv --out labels.csv", 0);
    assert_eq!(scratch.read("labels.csv"), "'=1+1\n-1\n'10-19\n");
}

#[test]
fn the_stored_classifier_labels_its_points() {
    let expected: Vec<&str> = POINTS.lines().skip(1).map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(stored().json("oavi predict m.json p.csv")["labels"], json!(expected));
}

#[test]
fn transform_gives_the_sizes_of_the_generators() {
    let scratch = Scratch::new();
    scratch.write("line.csv", "0,2\n1,1\n2,0\n").write("new.csv", "4,6\n-2,0\n");
    scratch.run("oavi fit line.csv --psi 0 --out m.json", 0);
    // Scaled, the points are (2, 3) and (−1, 0), and the generators x + y − 1 and x(x − 1/2)(x − 1).
    let report = scratch.json("oavi transform m.json new.csv --out f.tsv");
    assert_eq!(report["features"], json!([[4.0, 3.0], [2.0, 3.0]]));
    assert_eq!(report["generators"][1], json!({"label": "", "leading": "x1^3"}));
    assert_eq!(scratch.read("f.tsv"), "4.0\t3.0\n2.0\t3.0\n");
    assert_eq!(scratch.text("oavi transform m.json new.csv"), "4.0,3.0\n2.0,3.0\n");
    scratch.refuses("oavi transform m.json new.csv --out f.npy --max-entries 3", 3, "--max-entries");
    scratch.refuses("oavi predict m.json new.csv", 2, "no classifier");
}

#[test]
fn a_bad_model_or_point_leaves_an_earlier_output_as_it_was() {
    let scratch = stored();
    let changed = |pointer: &str, value: Value| {
        let mut model: Value = serde_json::from_str(MODEL).unwrap();
        *model.pointer_mut(pointer).unwrap() = value;
        model.to_string()
    };
    for (model, points, cause) in [
        (MODEL[..MODEL.len() / 2].to_owned(), POINTS, "not a readable model"),
        (changed("/classifier/scores", json!([])), POINTS, "does not fit"),
        (changed("/classifier/scores/1/weights", json!(["1"])), POINTS, "does not fit"),
        (changed("/classifier/scores/0/intercept", json!("x")), POINTS, "damaged"),
        (changed("/classifier/scores/0/intercept", json!("1e400")), POINTS, "m.json: the model is damaged"),
        (changed("/ideals/0/generators", json!([])), POINTS, "no generators"),
        (MODEL.to_owned(), "0,0\n1e200,1\n", "point 2 lies so far outside"),
    ] {
        scratch.write("m.json", &model).write("p.csv", points).write("out.csv", "earlier");
        scratch.refuses("oavi predict m.json p.csv --out out.csv", 2, cause);
        scratch.refuses("oavi transform m.json p.csv --out out.csv", 2, cause);
        assert_eq!(scratch.read("out.csv"), "earlier");
    }
    scratch.refuses("oavi predict m.json p.csv --out p.csv", 2, "overwrite");
}

#[test]
fn what_cannot_be_classified_is_refused_with_its_cause() {
    let scratch = stored();
    scratch
        .write("one.csv", &format!("{POINTS}0,0,dot\n"))
        .write("same.csv", &POINTS.replace("line", "ring"));
    for (line, code, cause) in [
        ("one.csv --label shape", 2, "\"dot\" has a single point"),
        ("same.csv --label shape", 2, "two classes"),
        ("p.csv --label height --drop shape", 2, "check --label"),
        ("p.csv", 2, "--label"),
        ("p.csv --label shape --runs=-1", 2, "--runs"),
        ("p.csv --label shape --cost 0", 2, "--cost"),
        ("p.csv --label shape --psi -1", 2, "--psi"),
        ("p.csv --label shape --out no/m.json", 2, "folder"),
        ("p.csv --label shape --max-terms 4 --out m.json", 3, "--max-terms"),
        ("p.csv --label shape --max-entries 9", 3, "--max-entries"),
    ] {
        scratch.refuses(&format!("oavi classify {line}"), code, cause);
    }
    assert_eq!(scratch.read("m.json"), MODEL);
}

#[test]
fn a_test_file_gives_a_bound_unless_it_was_trained_on() {
    let (scratch, fresh) = trained(["a", "b", "c"]);
    scratch
        .write("new.csv", &table("ring,y,x\n", &fresh, &[3, 2, 1]))
        .write("bare.csv", &table("x,y\n", &fresh, &[1, 2]));
    let line = "oavi classify old.csv --label ring --drop id --psi 0.0001 --cost 100";
    let report = scratch.json(&format!("{line} --test new.csv"));
    assert_eq!((&report["test_error_percent"], &report["test_points"]), (&json!(0.0), &json!(30)));
    // With no error in 30 points, the bound u has (1 − u)³⁰ = δ.
    let excess = report["expected_loss_upper"].as_f64().unwrap() - (1.0 - 0.05f64.powf(1.0 / 30.0));
    assert!((0.0..1e-4).contains(&excess), "{report}");
    assert!(scratch.text(&format!("{line} --test new.csv")).starts_with("With probability 0.95"));
    for flags in ["--test old.csv", "--runs 0"] {
        assert_eq!(scratch.json(&format!("{line} {flags}"))["expected_loss_upper"], Value::Null);
    }
    scratch.refuses(&format!("{line} --test bare.csv"), 2, "no column of labels");
    scratch.refuses(&format!("{line} --test new.csv --runs 2"), 2, "not both");
}

#[test]
fn a_label_is_the_class_with_the_highest_score() {
    let report = stored().json("oavi predict m.json p.csv");
    assert_eq!(report["scores"].as_array().unwrap().len(), 13);
    for (row, scores) in report["scores"].as_array().unwrap().iter().enumerate() {
        let best = usize::from(scores[1].as_f64() > scores[0].as_f64());
        assert_eq!(report["labels"][row], report["classes"][best]);
    }
}

#[test]
fn a_heavy_class_wins_the_points_that_it_shares() {
    let scratch = Scratch::new();
    scratch.write("p.csv", &"0,a\n1,a\n0,b\n1,b\n".repeat(3));
    for heavy in ["a", "b"] {
        scratch
            .run(&format!("oavi classify p.csv --label 2 --runs 0 --class-weight {heavy}=3 --out m.json"), 0);
        assert_eq!(scratch.json("oavi predict m.json p.csv")["labels"], json!(vec![heavy; 12]));
    }
    scratch.refuses("oavi classify p.csv --label 2 --class-weight c=3", 2, "--class-weight");
}

use crate::scratch::Scratch;
use serde_json::{Value, json};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// `cut.gj` misclassifies a point by a threshold, and `cut.csv` has 200 points, labelled by one at 0.6.
fn thresholds() -> Scratch {
    let scratch = Scratch::new();
    let row = |at: i32| format!("{},{}\n", f64::from(at) / 200.0, if at >= 120 { 1 } else { -1 });
    scratch.write("cut.gj", "param t\ninput x, y\nreturn y * (x - t) <= 0\n");
    scratch.write("cut.csv", &format!("x,y\n{}", String::from_iter((0..200).map(row))));
    scratch
}

#[test]
fn the_best_parameter_is_saved_for_run_and_bounded_on_a_fifth() {
    let scratch = thresholds();
    let report = scratch.json("tune cut.gj --data cut.csv --out best.json");
    assert_eq!((&report["method"], number(&report["train_loss"])), (&json!("exact"), 0.0));
    assert_eq!(report["instances"], json!({ "training": 160, "held_out": 40 }));
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("best.json")).unwrap(), report["best"]);
    // No error on 40 instances, at half of δ.
    assert_eq!((number(&report["test_loss"]), &report["held_out_method"]), (0.0, &json!("relative_entropy")));
    assert!((number(&report["expected_loss_upper"]) - (1.0 - 0.025f64.powf(1.0 / 40.0))).abs() < 1e-12);
    assert!((0.1..number(&report["start_test_loss"])).contains(&number(&report["expected_gain_lower"])));
    assert_eq!((&report["uniform"]["pdim_upper"], &report["uniform"]["vacuous"]), (&json!(1), &json!(false)));
    let again = scratch.json("tune cut.gj --data cut.csv --start best.json --out best.json");
    assert_eq!((&again["start"], &again["expected_gain_lower"]), (&report["best"], &Value::Null));
}

#[test]
fn maximising_mirrors_the_result_in_the_range() {
    let scratch = thresholds();
    scratch.write("gain.gj", "param t\ninput x, y\nif y * (x - t) > 0 { return 7 }\nreturn 3\n");
    let [loss, gain] = ["cut.gj", "gain.gj --maximize --range 3..7"]
        .map(|line| scratch.json(&format!("tune {line} --data cut.csv")));
    assert_eq!(
        (&gain["best"], number(&gain["train_result"]), number(&gain["train_loss"])),
        (&loss["best"], 7.0, 3.0)
    );
    assert_eq!(number(&gain["expected_result_lower"]), 7.0 - 4.0 * number(&loss["expected_loss_upper"]));
}

#[test]
fn each_method_repeats_whatever_the_threads_and_has_a_page() {
    let scratch = thresholds();
    scratch.write("few.gj", "param t in {0, 0.6, 1}\ninput x, y\nreturn y * (x - t) < 0\n");
    scratch.write("fit.gj", "param a, b\ninput x, y\nreturn (a * x + b - y)^2 / 4\n");
    for (line, method, title) in [
        ("cut.gj", "exact", "Training loss against the parameter"),
        ("few.gj", "exact", "Training loss against the parameter"),
        ("cut.gj --method search --passes 200", "search", "Learning curve"),
        ("fit.gj", "gradient", "Learning curve"),
    ] {
        let line = format!("tune {line} --data cut.csv --html page.html --json");
        let [one, three] = ["1", "3"]
            .map(|threads| scratch.command(&line).env("RAYON_NUM_THREADS", threads).output().unwrap());
        assert_eq!(one, three);
        let report: Value = serde_json::from_slice(&one.stdout).unwrap();
        assert!(report["method"] == method && number(&report["train_loss"]) < 0.08, "{report}");
        assert!(scratch.read("page.html").contains(title));
    }
}

#[test]
fn a_parameter_that_is_held_fixed_leaves_the_other_to_the_exact_method() {
    let scratch = thresholds();
    scratch
        .write("two.gj", "param s, t\ninput x, y, r\nreturn y * (s * x - t) <= r\n")
        .write("v.json", r#"{"s": 10, "r": 0}"#);
    let report = scratch.json("tune two.gj --data cut.csv --values v.json --within t=..5");
    assert_eq!(
        (&report["method"], &report["best"]["s"], &report["best_piece"][1]),
        (&json!("exact"), &json!("10"), &json!("5"))
    );
}

#[test]
fn a_run_that_fails_is_reported_and_counts_as_the_worst_loss() {
    let scratch = Scratch::new();
    scratch
        .write("p.gj", "param t\ninput a\nreturn t < 1 / a\n")
        .write("train.csv", "a\n1\n0\n2\n4\n")
        .write("test.csv", "a\n0\n3\n");
    let output = scratch.run("tune p.gj --data train.csv --test test.csv --json", 0);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["train_loss"], &report["test_loss"]].map(number), [0.25, 0.5]);
    assert_eq!(report["failed"], json!({ "training": 1, "held_out": 1 }));
    assert!(
        report["failures"][1]["message"].as_str().unwrap().starts_with("test.csv: line 2: division by zero")
    );
    assert!(String::from_utf8(output.stderr).unwrap().contains("train.csv: line 3: 2 of the runs"));
    assert!(report["uniform"]["unavailable"].is_string());
}

#[test]
fn an_irrational_optimum_is_told_and_the_training_set_bounds_nothing() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param t\ninput a\nreturn t^2 != a\n").write("d.csv", "a\n2\n2\n9\n");
    let line = "tune p.gj --data d.csv --test d.csv --within t=0..";
    let report = scratch.json(line);
    assert_eq!(
        (&report["best"]["t"], &report["irrational_optimum"]["polynomial"]),
        (&json!("3"), &json!(["-2", "0", "1"]))
    );
    assert_eq!((&report["is_test_reused"], number(&report["expected_loss_upper"])), (&json!(true), 1.0));
    assert!(scratch.text(line).contains("An irrational point near 1.4142135623731"));
}

#[test]
fn a_test_set_that_is_copied_from_the_data_bounds_nothing_but_chance_repeats_do() {
    let scratch = thresholds();
    let rows = |part: &[usize]| {
        let lines = scratch.read("cut.csv");
        String::from_iter([0].iter().chain(part).map(|&at| format!("{}\n", lines.lines().nth(at).unwrap())))
    };
    scratch
        .write("part.csv", &rows(&[90, 7, 150, 33, 180, 121]))
        .write("coins.csv", &rows(&[1, 200].repeat(20)));
    scratch.write("more.csv", &rows(&[200, 1].repeat(10)));
    for (files, is_reused) in [("cut.csv --test part.csv", true), ("coins.csv --test more.csv", false)] {
        let report = scratch.json(&format!("tune cut.gj --data {files}"));
        assert_eq!(report["is_test_reused"], is_reused);
        assert_eq!(number(&report["expected_loss_upper"]) == 1.0, is_reused);
    }
}

#[test]
fn bad_input_names_its_cause() {
    let scratch = thresholds();
    scratch.write("positive.gj", "param t\ninput x, y\nassume t > 0\nassume x != 0.5\nreturn t < x\n");
    scratch
        .write("never.gj", "param t\ninput x, y\nassume t^2 < 0\nreturn t < x\n")
        .write("none.gj", "input x, y\nreturn x < y\n");
    scratch
        .write("list.gj", "param t\ninput x, y\nreturn [t, x]\n")
        .write("slope.gj", "param t\ninput x, y\nreturn t * x\n");
    scratch.write("one.csv", "x,y\n1,1\n").write("two.csv", "x,y\n1,1\n2,1\n");
    for (line, code, naming) in [
        (
            "positive.gj --data cut.csv",
            2,
            "cut.csv: line 102: the values break this assumption, at positive.gj:4",
        ),
        ("positive.gj --data two.csv --start t=-1", 2, "--start does not obey"),
        ("never.gj --data two.csv", 2, "no parameters were found that obey"),
        ("none.gj --data two.csv", 2, "no parameter that is free"),
        ("list.gj --data two.csv", 2, "must be a boolean or a scalar"),
        ("slope.gj --data two.csv --method exact", 2, "constant between tests"),
        ("cut.gj --data one.csv", 2, "at least 2 instances"),
        ("cut.gj --data two.csv --within x=0..1", 2, "no parameter `x`"),
        ("cut.gj --data two.csv --within t=1..0", 2, "no value is left for `t`"),
        ("cut.gj --data two.csv --within t=0..1 --start t=2", 2, "2 is outside"),
        ("cut.gj --data two.csv --out two.csv", 2, "overwrite"),
        ("cut.gj --data cut.csv --method exact --max-pieces 100", 3, "--max-pieces"),
    ] {
        scratch.refuses(&format!("tune {line}"), code, naming);
    }
}

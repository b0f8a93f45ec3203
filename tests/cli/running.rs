//! `run` and `show`.

use crate::scratch::Scratch;
use serde_json::json;

#[test]
fn exact_and_float_runs_differ_where_rounding_matters() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param x\nreturn x + 0.2 == 0.3").write("v.json", r#"{"x": 0.1}"#);
    assert_eq!(scratch.json("run p.gj --values v.json")["result"], true);
    assert_eq!(scratch.json("run p.gj --values v.json --mode float")["result"], false);
}

#[test]
fn a_matrix_is_a_list_of_rows_and_a_setting_changes_its_size() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "const n = 1\ninput v[n]\nreturn v @ transpose(v)");
    scratch.write("v.json", r#"{"v": ["1/2", 3]}"#);
    let result = &scratch.json("run p.gj --values v.json --set n=2")["result"];
    assert_eq!(*result, json!([["1/4", "3/2"], ["3/2", "9"]]));
    scratch.refuses("run p.gj --values v.json --set size=2", 2, "no constant `size`");
}

#[test]
fn a_program_reads_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    for text in ["\u{feff}let x = 2\r\nreturn x\r\n", "let x = 2\rreturn x", "\tlet x = 2 # é\n\n return x"]
    {
        assert_eq!(scratch.write("p.gj", text).json("run p.gj")["result"], "2");
    }
}

#[test]
fn bad_values_are_named() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "input K[2, 2] symmetric, e in {0, 1}\nreturn e");
    for (values, naming) in [
        (r#"{"e": 1}"#, "no value for `K`"),
        (r#"{"K": [1, 2], "e": 1}"#, "2 rows"),
        (r#"{"K": [[1, 2], [3, 4]], "e": 1}"#, "symmetry"),
        (r#"{"K": [[1, 2], [2, 4]], "e": 2}"#, "breaks the assumption"),
        (r#"{"K": [[1, 2], [2, 4]], "e": 1, "f": 1}"#, "`f`"),
        (r#"{"K": "#, "v.json"),
    ] {
        scratch.write("v.json", values).refuses("run p.gj --values v.json", 2, naming);
    }
}

#[test]
fn a_shown_program_can_be_analysed() {
    let scratch = Scratch::new();
    assert!(scratch.text("show").contains("project_rows_decell"));
    assert_eq!(scratch.text("show project_rows"), scratch.text("show projection"));
    let analysis = scratch.write("p.gj", &scratch.text("show fewshot")).json("analyze p.gj");
    assert_eq!(analysis["predicate_degree"]["upper"], 4);
    scratch.refuses("show nothing", 2, "`nothing`");
}

#[test]
fn a_spoilt_float_run_names_exact_mode() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "input x\nreturn (1 + x) - 1");
    scratch.write("v.json", r#"{"x": 1e-20}"#).refuses(
        "run p.gj --values v.json --mode float",
        0,
        "--mode exact",
    );
    assert!(
        scratch
            .write("v.json", r#"{"x": 0.1}"#)
            .run("run p.gj --values v.json --mode float", 0)
            .stderr
            .is_empty()
    );
}

#[test]
fn each_instance_has_a_result_or_a_failure() {
    let scratch = Scratch::new();
    scratch.write("p.gj", "param w\ninput x\nassume x < 9\nreturn w / x").write("w.json", r#"{"w": 3}"#);
    let line = "run p.gj --values w.json --data d.csv";
    assert_eq!(scratch.write("d.csv", "x\n1\n2\n").json(line)["results"], json!(["3", "3/2"]));
    let failed = scratch.write("d.csv", "x\n1\n0\n6\n").run(&format!("{line} --json"), 3);
    let report: serde_json::Value = serde_json::from_slice(&failed.stdout).unwrap();
    assert_eq!(
        (&report["results"], &report["failures"][0]["instance"]),
        (&json!(["3", null, "1/2"]), &json!(2))
    );
    scratch.refuses(line, 3, "d.csv: line 3: division by zero");
    scratch.write("d.csv", "x\n1\n\n9\n").refuses(
        line,
        2,
        "line 4 of d.csv: the values break this assumption",
    );
    scratch.refuses("run p.gj --data d.csv", 2, "--values: there is no value for `w`");
}

#[test]
fn an_irrational_result_is_an_enclosure() {
    let scratch = Scratch::new();
    scratch
        .write("p.gj", "input x\nreturn [sqrt(x), sqrt(2 * x), -exp(-100 * x)]")
        .write("v.json", r#"{"x": 2}"#);
    let result = &scratch.json("run p.gj --values v.json")["result"];
    assert_eq!(result[0][0], json!({"low": "1.4142135623730950488", "high": "1.4142135623730950489"}));
    assert_eq!(result[1][0], "2");
    let text = scratch.text("run p.gj --values v.json");
    assert!(text.contains("[-1.3838965267367375307e-87 .. -1.3838965267367375306e-87]"), "{text}");
    assert_eq!(
        scratch.json("run p.gj --values v.json --mode float")["result"][0][0],
        std::f64::consts::SQRT_2
    );
}

#[test]
fn a_tie_that_is_not_settled_is_undecided() {
    let scratch = Scratch::new();
    scratch
        .write("p.gj", "input x\nlet y = log(x)\nreturn 1 + exp(-x) > 1")
        .write("v.json", r#"{"x": 1000}"#);
    assert_eq!(scratch.json("run p.gj --values v.json")["result"], true);
    let json =
        |line: &str| serde_json::from_slice::<serde_json::Value>(&scratch.run(line, 3).stdout).unwrap();
    let once = json("run p.gj --values v.json --max-bits 8192 --json");
    assert!(once["result"].is_null() && once["undecided"].as_str().unwrap().contains("p.gj:3"), "{once}");
    let each = scratch
        .write("d.jsonl", "{\"x\": 1}\n{\"x\": 1000}\n{\"x\": 0}\n")
        .run("run p.gj --data d.jsonl --max-bits 8192", 3);
    assert_eq!(
        String::from_utf8(each.stdout).unwrap(),
        "true\nfailed: undecided: two numbers cannot be told apart on line 3 of the program\n\
         failed: the logarithm of a number that is not positive on line 2 of the program\n"
    );
}

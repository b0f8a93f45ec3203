use crate::scratch::Scratch;
use serde_json::{Value, json};

fn shapes() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("p.csv", include_str!("../stored/points.csv"));
    scratch
}

fn leading_terms(ideal: &Value) -> Vec<&str> {
    ideal["generators"]
        .as_array()
        .unwrap()
        .iter()
        .map(|generator| generator["leading"].as_str().unwrap())
        .collect()
}

#[test]
fn psi_zero_finds_the_circle_in_both_modes() {
    for (mode, zero) in [("exact", json!("0")), ("float", json!(0.0))] {
        let report =
            shapes().json(&format!("oavi fit p.csv --label Shape --scale none --psi 0 --mode {mode}"));
        let (ring, circle) = (&report["ideals"][1], &report["ideals"][1]["generators"][0]);
        assert_eq!((&ring["label"], ring["terms"].as_array().unwrap().len()), (&json!("ring"), 8));
        assert_eq!(circle["coefficients"], json!({"x2^2": "1", "x1^2": "1", "1": "-1"}));
        assert_eq!((&circle["mse"], &circle["mse_lower"]), (&zero, &zero));
        assert_eq!(ring["theorem_10"], json!({"applies": false, "size": 11, "bound": null}));
    }
}

#[test]
fn the_report_uses_the_names_and_states_the_hypotheses() {
    let scratch = shapes();
    let text = scratch.text("oavi fit p.csv --label 3 --scale -1..1");
    assert!(text.contains("height'^2 + width'^2 - height' - width' + 0.25"), "{text}");
    assert!(text.contains("vacuous") && !text.contains("conditional"));
    assert!(scratch.text("oavi fit p.csv --label 3").contains("conditional"));
    assert!(scratch.text("oavi fit p.csv --label 3 --tau 5").contains("it needs tau >= 1.5^4"));
}

#[test]
fn pearson_order_changes_the_border_and_not_the_names_of_the_variables() {
    let scratch = Scratch::new();
    scratch.write("p.csv", "0,0,1\n1,1,0\n2,2,0\n3,3,1\n");
    let report = scratch.json("oavi fit p.csv --order pearson --certificate c.json");
    assert_eq!(report["order"], json!([3, 1, 2]));
    assert_eq!(leading_terms(&report["ideals"][0])[..2], ["x2", "x3^2"]);
    assert_eq!(scratch.json("verify c.json --data p.csv")["valid"], true);
}

#[test]
fn every_format_gives_the_same_ideals() {
    let scratch = Scratch::new();
    scratch.write("p.csv", "0,9,0.5,1\n1,9,0.25,1\n2,9,4,2\n3,9,1,2\n");
    scratch.write(
        "p.MTX",
        "%%MatrixMarket matrix array real general\n4 4\n0\n1\n2\n3\n9\n9\n9\n9\n.5\n.25\n4\n1\n1\n1\n2\n2\n",
    );
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (4, 4), }\n";
    let floats =
        [0f32, 9., 0.5, 1., 1., 9., 0.25, 1., 2., 9., 4., 2., 3., 9., 1., 2.].map(f32::to_le_bytes).concat();
    let npy =
        [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), &floats].concat();
    std::fs::write(scratch.path("p.npy"), npy).unwrap();
    let fit = |file: &str| scratch.json(&format!("oavi fit {file} --label last --drop 2 --mode exact"));
    assert_eq!(fit("p.csv")["ideals"][1]["label"], "2");
    assert_eq!((fit("p.MTX"), fit("p.npy")), (fit("p.csv"), fit("p.csv")));
}

#[test]
fn verify_tells_valid_from_wrong_from_unreadable() {
    let scratch = shapes();
    scratch.run("oavi fit p.csv --label last --certificate c.json", 0);
    assert_eq!(scratch.json("verify c.json --data p.csv")["claims"]["psi"], "1/200");
    scratch.write("moved.csv", &scratch.read("p.csv").replace("0.8,0.6", "0.1,0.1"));
    let wrong: Value =
        serde_json::from_slice(&scratch.run("verify c.json --data moved.csv --json", 1).stdout).unwrap();
    assert_eq!(wrong["valid"], false);
    assert!(wrong["failure"].as_str().unwrap().contains("\"ring\": term"));
    scratch.write("more.csv", &(scratch.read("p.csv") + "0,0,dot\n")).run("verify c.json --data more.csv", 1);
    scratch.refuses("verify c.json", 2, "--data");
    scratch.write("narrow.csv", "1,2\n").refuses("verify c.json --data narrow.csv", 2, "no column 3");
    scratch.refuses("verify p.csv", 2, "p.csv");
}

#[test]
fn bad_input_names_its_cause_and_loses_nothing() {
    let scratch = shapes();
    for (flags, cause) in [
        ("", "line 2, column 3: `ring` is not a number, under `shape`; for a column of text, give --label 3"),
        ("--label kind", "no column `kind`"),
        ("--label 3 --drop 1 --drop height", "no column is left"),
        ("--label 3 --psi -1", "--psi"),
        ("--label 3 --tau 1.99", "--tau"),
        ("--label 3 --delta 1", "--delta"),
        ("--label 3 --scale 1..1", "--scale"),
        ("--label 3 --out ./p.csv", "would overwrite"),
        ("--label 3 --out m.json --certificate m.json", "would overwrite"),
    ] {
        scratch.refuses(&format!("oavi fit p.csv {flags}"), 2, cause);
    }
    assert_eq!(scratch.read("p.csv"), include_str!("../stored/points.csv"));
    scratch.write("far.csv", "3/2").refuses(
        "oavi fit far.csv --scale none --psi 0.1 --tau 2",
        3,
        "--max-degree",
    );
}

#[test]
fn a_label_that_may_be_a_slip_gets_a_warning() {
    let scratch = shapes();
    let warning = |label: &str| {
        scratch.write("slip.csv", &format!("{}0,1,{label}\n", scratch.read("p.csv")));
        String::from_utf8(scratch.run("oavi fit slip.csv --label last --json", 0).stderr).unwrap()
    };
    assert!(warning("Ring").contains("look alike") && warning("rnig").contains("only one row"));
    assert_eq!(warning("ring"), "");
}

#[test]
fn column_numbers_are_those_of_the_file_whatever_is_skipped() {
    let scratch = Scratch::new();
    let ideals =
        |text, flags| scratch.write("p.csv", text).json(&format!("oavi fit p.csv {flags}"))["ideals"].clone();
    let clean = ideals("5,2,a\n3,4,a\n9,7,b\n", "--label 3");
    for (text, flags) in [
        (",x,y,kind\n0,5,2,a\n1,3,4,a\n2,9,7,b\n", "--label 4"),
        (",x,y,kind\n0,5,2,a\n1,3,4,a\n2,9,7,b\n", "--label 4 --drop 1"),
        (",x,y,kind\n8,5,2,a\n1,3,4,a\n2,9,7,b\n", "--label 4 --drop 1"),
        ("x,,y,kind\n5,,2,a\n3,,4,a\n9,,7,b\n", "--label 4"),
        ("5,,2,a\n3,,4,a\n9,,7,b\n", "--label 4 --drop 2"),
        (",5,2,a\n,3,4,a\n,9,7,b\n", "--label 4"),
    ] {
        assert_eq!(ideals(text, flags), clean, "{text:?} {flags}");
    }
    scratch.refuses("oavi fit p.csv --label 1", 2, "column 1 is empty");
}

#[test]
fn sparse_and_unfinished_fits_are_certified() {
    let scratch = shapes();
    for flags in ["--sparse", "--sparse --mode exact", "--up-to-degree 1", "--up-to-degree 9"] {
        let report = scratch.json(&format!("oavi fit p.csv --label shape {flags} --certificate c.json"));
        let verified = scratch.json("verify c.json --data p.csv");
        assert_eq!(verified["claims"]["up_to_degree"], report["up_to_degree"]);
        assert_eq!(report["up_to_degree"].is_null(), flags != "--up-to-degree 1");
    }
}

#[test]
fn the_stored_model_of_an_unfinished_fit_opens() {
    let scratch = shapes();
    scratch.write("m.json", include_str!("../stored/model-v2.json"));
    let report = scratch.json("oavi transform m.json p.csv");
    assert_eq!(report["generators"], json!([{ "label": "line", "leading": "x2" }]));
    scratch.run("oavi fit p.csv --drop shape --up-to-degree 1 --out none.json", 0);
    assert_eq!(scratch.json("oavi transform none.json p.csv")["features"][12], json!([]));
}

#[test]
fn a_column_of_rounding_errors_is_warned_of() {
    let scratch = Scratch::new();
    scratch.write("p.csv", "1,0.3,1e9\n5,0.30000000000000004,1000000001\n");
    let warnings = String::from_utf8(scratch.run("oavi fit p.csv", 0).stderr).unwrap();
    assert!(warnings.contains("column 2 is constant but for rounding") && !warnings.contains("column 3"));
}

use crate::scratch::Scratch;
use serde_json::{Value, json};

fn without_violations(report: &Value) -> bool {
    let checks = report["checks"].as_array().unwrap();
    !checks.is_empty() && checks.iter().all(|check| check["violations"] == 0 && check["instances"] == 16)
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no count"))
}

fn methods(report: &Value) -> Vec<&str> {
    report["methods"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn the_headline_has_every_method_and_its_checks() {
    let scratch = Scratch::new();
    let report = scratch.json("scw --n 8 --m 3 --k 2");
    assert_eq!((count(&report["fat_lower"]), count(&report["fat_upper"])), (8, 41));
    assert_eq!((&report["method"], count(&report["samples"]["count"])), (&json!("eigenvalue-sum"), 7438));
    assert_eq!(methods(&report), ["power", "spectral", "eigenvalue-sum", "inertia"]);
    let power = &report["methods"]["power"];
    assert_eq!((&power["q"], &power["source"]), (&json!(8), &json!("analyser")));
    assert!(count(&power["pdim_upper"]) <= 206);
    assert!((0.189..0.1893).contains(&power["samples"]["excess_risk"].as_f64().unwrap()));
    assert!(without_violations(&report));
    let text = scratch.text("scw --n 4 --m 2 --k 1");
    for part in ["machine-checked", "rests on a written proof", "TAKEN AS GIVEN", "ONLY TRIED", "Lemma 2"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_long_power_method_has_witnesses_where_its_projector_cancels() {
    let report = Scratch::new().json("scw --n 2 --m 2 --k 1 --eps 0.0001 --method power --instances 0");
    assert_eq!(count(&report["methods"]["power"]["degree"]["lower"]), 4);
}

#[test]
fn a_method_or_the_analyser_leaves_the_others_out() {
    let scratch = Scratch::new();
    for (flags, expected) in [
        ("--method power", &["power"][..]),
        ("--method spectral", &["spectral"]),
        ("--source analyser", &["power", "spectral"]),
        ("--method eigenvalue-sum", &["eigenvalue-sum"]),
        ("--method inertia", &["inertia"]),
    ] {
        let report = scratch.json(&format!("multisketch --n 3 --m 2 --k 1 --instances 0 {flags}"));
        assert_eq!(methods(&report), expected);
        assert_eq!(report["returned"].is_null(), ["power", "spectral"].contains(&expected[0]), "{flags}");
    }
    scratch.refuses("scw --n 3 --m 2 --k 1 --method inertia --source analyser", 2, "--source analyser");
}

#[test]
fn inertia_wins_at_a_large_rank_and_its_samples_leave_room_for_its_error() {
    let report = Scratch::new().json("scw --n 1024 --m 20 --k 10 --instances 0");
    let inertia = &report["methods"]["inertia"];
    assert_eq!((&report["method"], &report["samples_method"]), (&json!("inertia"), &json!("inertia")));
    assert_eq!((count(&inertia["levels"]), count(&inertia["sample_levels"])), (51, 5000));
    assert!((16_530..16_600).contains(&count(&report["fat_upper"])));
    assert!((0.0999..=0.1).contains(&report["samples"]["excess_risk"].as_f64().unwrap()));
}

#[test]
fn the_excess_risk_is_at_the_given_sample_size() {
    let samples =
        &Scratch::new().json("scw --n 8 --m 3 --k 2 --source closed-form --samples 30000")["samples"];
    assert_eq!((count(&samples["count"]), count(&samples["given"])), (7438, 30000));
    assert!((0.05..0.055).contains(&samples["excess_risk"].as_f64().unwrap()));
}

#[test]
fn a_large_size_gets_the_closed_form_and_is_checked_at_a_small_one() {
    let scratch = Scratch::new();
    for line in [
        "scw --n 1000 --m 20 --k 10",
        "butterfly --n 1024 --m 20 --k 10",
        "multisketch --n 1000 --d 2000 --m 20 --k 10 --projection decell",
        "fewshot --n 1e6 --m 20 --k 10",
        "amg --n 1e6 --m 1e5 --q 50 --sparsity 3",
    ] {
        let report = scratch.json(line);
        assert!(
            report["methods"].as_object().unwrap().values().all(|method| method["source"] == "closed-form"),
            "{line}"
        );
        assert!(without_violations(&report) && report["checks"][0]["sizes"]["n"] == 8, "{line}");
    }
}

#[test]
fn the_source_can_be_forced() {
    let scratch = Scratch::new();
    let report = scratch.json("scw --n 8 --m 3 --k 2 --source closed-form --instances 0");
    assert!(report["methods"].as_object().unwrap().values().all(|method| method["source"] == "closed-form"));
    assert_eq!(
        report["methods"]["spectral"]["cuts"],
        json!([{"degree": 18, "count": 3}, {"degree": 6, "count": 5}])
    );
    scratch.refuses(
        "scw --n 8 --m 3 --k 2 --source analyser --max-nodes 100 --instances 0",
        3,
        "--max-nodes",
    );
    let fallen_back = scratch.json("scw --n 8 --m 3 --k 2 --max-nodes 100 --instances 0");
    assert_eq!(fallen_back["methods"]["spectral"]["source"], "closed-form");
}

#[test]
fn multisketch_reports_the_larger_sketch_at_half_delta() {
    let report = Scratch::new().json("multisketch --n 3 --d 5 --m 2 --k 1");
    assert_eq!(
        (&report["parameters"], &report["sketch"], &report["samples"]["delta"]),
        (&json!(8), &json!("R"), &json!("1/40"))
    );
    assert_eq!(report["methods"]["spectral"]["parameters"], 5);
    let (other, returned) = (&report["other_sketch"], &report["returned"]);
    assert_eq!((&other["sketch"], count(&other["methods"]["spectral"]["parameters"])), (&json!("S"), 3));
    assert!(count(&other["fat_upper"]) < count(&report["fat_upper"]));
    assert!(count(&report["fat_upper"]) < count(&returned["fat_upper"]));
    assert_eq!((count(&returned["parameters"]), &returned["samples"]["delta"]), (8, &json!("1/20")));
    assert_eq!(count(&report["fat_lower"]), 5);
}

#[test]
fn an_eps_too_small_for_the_power_method_leaves_the_spectral_bound() {
    let scratch = Scratch::new();
    let report = scratch.json("scw --n 4 --m 2 --k 1 --eps 1e-9");
    assert!(report["methods"]["power"].is_null() && report["refused"]["power"].is_string());
    scratch.refuses("scw --n 4 --m 2 --k 1 --eps 1e-9 --method power", 3, "--eps");
}

#[test]
fn impossible_sizes_name_their_flag() {
    let scratch = Scratch::new();
    for (line, flag) in [
        ("scw --n 8 --m 3 --k 4", "--k"),
        ("scw --n 8 --m 9 --k 2", "--m"),
        ("scw --n 8 --m 3", "--k"),
        ("scw --n 0 --m 3 --k 2", "--n"),
        ("scw --n -8 --m 3 --k 2", "--n"),
        ("scw --n 8 --m 3 --k 2 --sparsity 4", "--sparsity"),
        ("scw --n 8 --m 3 --k 2 --q 4", "--q"),
        ("butterfly --n 6 --m 3 --k 2", "--n"),
        ("butterfly --n 8 --m 3 --k 2 --sparsity 2", "--sparsity"),
        ("multisketch --n 8 --d 2 --m 3 --k 2", "--d"),
        ("amg --n 8 --m 3 --q 0", "--q"),
        ("amg --n 2 --m 3 --q 1", "--m"),
    ] {
        scratch.refuses(line, 2, flag);
    }
    scratch.refuses("scw --n 1e9 --m 1e6 --k 2", 3, "--m");
    scratch.refuses("scw --n 1000 --m 20 --k 10 --source analyser", 3, "--source closed-form");
    scratch.refuses("scw --n 8 --m 3 --k 2 --instances 1e12", 3, "--instances");
    scratch.refuses("scw --n 8 --m 3 --k 2 --certificate no/c.json", 2, "folder");
}

/// The exit code of `verify` once one claim has another value.
fn judged(scratch: &Scratch, certificate: &Value, pointer: &str, value: Value) -> Option<i32> {
    let mut changed = certificate.clone();
    *changed["claims"].pointer_mut(pointer).unwrap() = value;
    scratch
        .write("changed.json", &changed.to_string())
        .command("verify changed.json")
        .output()
        .unwrap()
        .status
        .code()
}

#[test]
fn the_analysers_bounds_have_certificates() {
    let scratch = Scratch::new();
    for line in [
        "scw --n 4 --m 2 --k 1",
        "butterfly --n 4 --m 2 --k 1 --method power",
        "multisketch --n 3 --d 4 --m 2 --k 2 --method power --projection decell",
        "fewshot --n 5 --m 3 --k 2 --sparsity 2",
        "amg --n 4 --m 2 --q 2",
    ] {
        let report = scratch.json(&format!("{line} --source analyser --instances 0 --certificate c.json"));
        let verdict = scratch.json("verify c.json");
        assert_eq!(count(&verdict["claims"]["pdim_upper"]), count(&report["fat_upper"]), "{line}");
        assert!(verdict["claims"]["source"].is_string(), "{line}");
    }
}

/// The checker's formulas are written apart from the product's, and must give the same numbers.
#[test]
fn each_closed_form_has_a_certificate_with_no_slack() {
    let scratch = Scratch::new();
    let sketches = ["scw --n 5 --sparsity 2", "butterfly --n 4", "multisketch --n 4 --d 5"];
    let methods = ["spectral", "power", "power --projection decell", "eigenvalue-sum", "inertia"];
    let lines = sketches
        .iter()
        .flat_map(|sketch| methods.map(|method| format!("{sketch} --m 3 --k 2 --method {method}")));
    for line in lines.chain(["fewshot --n 5 --m 3 --k 2 --sparsity 2".into(), "amg --n 4 --m 2 --q 2".into()])
    {
        let report = scratch.json(&format!("{line} --source closed-form --instances 0 --certificate c.json"));
        let certificate: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
        let claims = &scratch.json("verify c.json")["claims"];
        assert_eq!(count(&claims["pdim_upper"]), count(&report["fat_upper"]), "{line}");
        assert_eq!(count(&claims["samples"]["count"]), count(&report["samples"]["count"]), "{line}");
        let returned = claims["further"]
            .as_array()
            .and_then(|further| further.iter().position(|more| more["loss"] == "returned"));
        assert_eq!(returned.is_some(), report["returned"].is_object(), "{line}");
        for prefix in std::iter::once(String::new()).chain(returned.map(|place| format!("/further/{place}")))
        {
            for key in [
                "parameters",
                "degree",
                "polynomials",
                "pdim_upper",
                "samples/count",
                "samples/uniform_count",
            ] {
                let pointer = format!("{prefix}/{key}");
                let claimed = count(claims.pointer(&pointer).unwrap());
                // The checker counts exactly at some sizes where the product estimates.
                let less = claimed - 1 - claimed / 500;
                assert_eq!(
                    judged(&scratch, &certificate, &pointer, less.into()),
                    Some(1),
                    "{line}: {pointer}"
                );
            }
        }
    }
}

#[test]
fn a_closed_form_of_any_size_has_a_certificate() {
    let scratch = Scratch::new();
    for line in [
        "fewshot --n 1e9 --m 3 --k 2",
        "scw --n 1e12 --m 200 --k 90 --eps 1e-30",
        "amg --n 1e12 --m 1e11 --q 2",
    ] {
        let report = scratch.json(&format!("{line} --instances 0 --certificate c.json"));
        assert_eq!(
            count(&scratch.json("verify c.json")["claims"]["pdim_upper"]),
            count(&report["fat_upper"])
        );
    }
}

#[test]
fn the_stored_inertia_bound_is_for_its_own_loss_and_proxy() {
    let (scratch, stored) = (Scratch::new(), include_str!("../stored/closed-form-v2.json"));
    let verdict = scratch.write("c.json", stored).text("verify c.json");
    for part in
        ["inertia proxy, with 11 levels", "the matrix that multisketch returns", "no row of a sketch empty"]
    {
        assert!(verdict.contains(part), "{verdict}");
    }
    let certificate: Value = serde_json::from_str(stored).unwrap();
    for (pointer, value, code) in [
        ("/levels", json!(20), 1),
        ("/levels", json!(0), 1),
        ("/levels", Value::Null, 2),
        ("/sample_levels", json!(100), 1),
        ("/sample_levels", json!(10), 1),
        ("/proxy", Value::Null, 1),
        ("/loss", json!("returned"), 1),
        ("/loss", json!("surrogate"), 1),
        ("/loss", Value::Null, 2),
        ("/algorithm", json!("butterfly"), 1),
        ("/samples", Value::Null, 2),
        ("/samples/delta", json!("1/1000"), 1),
        ("/samples/eps", json!("9/100"), 1),
        ("/further/1/algorithm", json!("scw"), 1),
        ("/further/1/method", json!("spectral"), 2),
        ("/further/1/d", json!(2), 1),
        ("/further/1/pdim_upper", json!(1000), 0),
    ] {
        assert_eq!(judged(&scratch, &certificate, pointer, value), Some(code), "{pointer}");
    }
    scratch.write("old.json", &stored.replace("\"version\":2", "\"version\":1")).refuses(
        "verify old.json",
        2,
        "version 2",
    );
}

#[test]
fn the_stored_closed_form_fails_at_any_larger_size() {
    let (scratch, stored) = (Scratch::new(), include_str!("../stored/closed-form-v1.json"));
    assert_eq!(scratch.write("c.json", stored).json("verify c.json")["claims"]["pdim_upper"], 219);
    for (key, value, code) in [
        ("n", json!(9), 1),
        ("d", json!(9), 1),
        ("m", json!(4), 1),
        ("k", json!(3), 1),
        ("k", json!(0), 1),
        ("q", json!(9), 1),
        ("sparsity", json!(2), 1),
        ("algorithm", json!("butterfly"), 1),
        ("algorithm", json!("amg"), 2),
        ("method", json!("spectral"), 2),
        ("pdim_upper", json!(218), 1),
        ("pdim_upper", json!(300), 0),
    ] {
        let mut certificate: Value = serde_json::from_str(stored).unwrap();
        certificate["claims"][key] = value;
        scratch.write("c.json", &certificate.to_string()).run("verify c.json", code);
    }
}

#[test]
fn multigrid_has_a_closed_form_for_any_coarse_grid() {
    let report = Scratch::new().json("amg --n 1e12 --m 1e11 --q 2");
    assert_eq!(report["methods"]["direct"]["predicate_degree"]["upper"], 800_000_000_000u64);
}

use crate::scratch::Scratch;
use serde_json::json;

#[test]
fn each_algorithm_has_a_certified_family_of_the_size_that_it_reports() {
    let scratch = Scratch::new();
    for (line, count, family) in [
        ("butterfly --n 4 --m 3 --k 2", 4, "rank-one"),
        ("multisketch --n 3 --d 5 --m 2 --k 1", 5, "rank-one"),
        ("multisketch --n 2 --d 5 --m 2 --k 2 --sparsity 2", 6, "exchange"),
        ("fewshot --n 7 --d 3 --m 3 --k 2", 5, "basis"),
        ("fewshot --n 4 --m 2 --k 1 --sparsity 2", 4, "basis"),
        ("amg --n 7 --m 2 --q 2 --sparsity 2", 5, "rotation"),
    ] {
        let set = scratch.json(&format!("shatter {line} --certificate c.json"));
        assert_eq!((&set["shattered"], &set["family"]), (&json!(count), &json!(family)), "{line}");
        assert_eq!(scratch.json("verify c.json")["claims"]["shattered"], count, "{line}");
        let bounds = scratch.json(&format!("{line} --source closed-form --instances 0"));
        assert_eq!(bounds["fat_lower"], count, "{line}");
        assert!(bounds["fat_upper"].as_u64().unwrap() >= count, "{line}");
    }
}

#[test]
fn a_large_family_is_verified_in_parts() {
    let scratch = Scratch::new();
    for (line, count) in [
        ("butterfly --n 1048576 --m 20 --k 10", 1_048_576),
        ("fewshot --n 1e9 --m 20 --k 10", 999_999_990),
        ("amg --n 1e6 --m 1e5 --q 3", 900_000),
        ("amg --n 4 --m 4 --q 1", 0),
    ] {
        let set = scratch.json(&format!("shatter {line}"));
        assert_eq!((&set["shattered"], &set["violations"]), (&json!(count), &json!(0)), "{line}");
    }
    scratch.refuses("shatter amg --n 1e6 --m 2 --q 3", 3, "--size");
    assert_eq!(scratch.json("shatter amg --n 1e6 --m 2 --q 3 --size 12")["shattered"], 12);
}

#[test]
fn a_program_with_many_parameters_shatters_as_many_instances_as_its_gradients_allow() {
    let scratch = Scratch::new();
    scratch.write("relu.gj", include_str!("../../examples/relu.gj"));
    scratch.write("halfspace.gj", "param w[9]\ninput x[9]\nreturn dot(w, x) >= 0");
    scratch.write("loss.gj", "param w[9]\ninput x[9]\nreturn 1 / (1 + sumsq(w - x))");
    for program in ["relu.gj --set h=8", "halfspace.gj", "loss.gj"] {
        let set = scratch.json(&format!("shatter {program} --size 9 --effort 2 --certificate c.json"));
        assert_eq!(set["shattered"], 9, "{program}");
        assert_eq!(scratch.json("verify c.json")["claims"]["shattered"], 9, "{program}");
    }
}

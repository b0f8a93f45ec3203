use crate::scratch::Scratch;
use serde_json::{Value, json};

const INTERVAL: &str = "param low, high\ninput x\nreturn low <= x and x <= high";
const STORED: &str = include_str!("../stored/shattering-v1.json");

/// The report, after its certificate has passed.
fn shattered(program: &str, flags: &str) -> Value {
    let scratch = Scratch::new();
    let report =
        scratch.write("p.gj", program).json(&format!("shatter p.gj --effort 1 --certificate c.json {flags}"));
    assert_eq!(scratch.json("verify c.json")["claims"]["shattered"], report["shattered"]);
    report
}

#[test]
fn known_dimensions_are_found() {
    for (program, dimension) in [
        (INTERVAL, 2),
        ("param w[4]\ninput x[4]\nreturn dot(w, x) >= 0", 4),
        (
            "input x[2]\nparam low[2], high[2]\nreturn low[0] <= x[0] and x[0] <= high[0] and low[1] <= x[1] and x[1] <= high[1]",
            4,
        ),
        ("param a, b, c\ninput x\nreturn a * x^2 + b + c * x^-1", 3),
        ("param w\ninput x\nreturn x > 0", 0),
    ] {
        assert_eq!(shattered(program, "")["shattered"], dimension, "{program}");
    }
}

#[test]
fn sets_are_found_and_verified_on_intervals() {
    for (program, size) in [
        ("param theta\ninput a, b, c\nreturn a + b * theta + c * exp(theta) >= 0", 2),
        ("param w[3]\ninput x[3]\nreturn sigmoid(dot(w, x))", 3),
        (
            "param w[2]\ninput x[2], r\nreturn max(norm(w - x), log(r^2 + 1)) >= eigenvalue([[r, 1], [1, 0]], 1)",
            2,
        ),
    ] {
        assert_eq!(shattered(program, &format!("--size {size}"))["shattered"], size, "{program}");
    }
    // Rounding would give this test either answer.
    assert_eq!(shattered("param w\ninput x\nreturn exp(w) * exp(x) > exp(w + x)", "")["shattered"], 0);
}

#[test]
fn a_stored_irrational_set_needs_its_precision() {
    let (scratch, stored) = (Scratch::new(), include_str!("../stored/shattering-v2-irrational.json"));
    assert_eq!(scratch.write("c.json", stored).json("verify c.json")["claims"]["shattered"], 2);
    scratch.write("c.json", &stored.replace("\"precision\":256,", "")).run("verify c.json", 1);
}

#[test]
fn assumptions_and_declarations_are_obeyed() {
    assert_eq!(
        shattered(&INTERVAL.replace("return", "assume low < 0 and x >= 0\nreturn"), "")["shattered"],
        1
    );
    assert_eq!(
        shattered(
            "param w[4]\ninput x[4] in {0, 1}\nassume sum(x) == 1 and x[0] == 0\nreturn dot(w, x) > 0",
            ""
        )["shattered"],
        3
    );
    assert_eq!(shattered("param w[2, 2]\ninput x[2, 2] symmetric\nreturn dot(w, x) > 0", "")["shattered"], 3);
    assert_eq!(shattered("param w[2] in {-1, 1}\ninput x[2]\nreturn dot(w, x) > 0", "")["shattered"], 2);
}

#[test]
fn the_reported_values_run_to_their_patterns() {
    let program = "input x\nparam a, b\nreturn a * x + b";
    let (scratch, report) = (Scratch::new(), shattered(program, "--size 2"));
    let number = |text: &Value| text.as_str().unwrap().parse::<malachite::Rational>().unwrap();
    for (pattern, bit) in (0..4).flat_map(|pattern| [(pattern, 0), (pattern, 1)]) {
        let mut values = report["points"][pattern].clone();
        values["x"] = report["instances"][bit]["x"].clone();
        let run = scratch
            .write("p.gj", program)
            .write("v.json", &values.to_string())
            .json("run p.gj --values v.json");
        assert_eq!(number(&run["result"]) >= number(&report["thresholds"][bit]), pattern >> bit & 1 == 1);
    }
}

#[test]
fn falling_short_is_undecided_and_misuse_is_refused() {
    let scratch = Scratch::new();
    scratch.write("p.gj", INTERVAL).run("shatter p.gj --size 3 --effort 1", 3);
    scratch
        .write("never.gj", "param w\ninput x\nassume x * x < 0\nreturn w > x")
        .run("shatter never.gj --effort 1", 3);
    scratch.write("vector.gj", "param w[2]\nreturn w").refuses("shatter vector.gj", 2, "vector.gj: line 2");
    scratch.refuses("shatter p.gj --certificate ./p.gj", 2, "overwrite");
    scratch.refuses("shatter p.gj --n 3", 2, "--set");
    scratch.refuses("shatter p.gj --size 40", 3, "--size");
    scratch.refuses("shatter scw --n 8 --m 3 --k 4", 2, "--k");
    scratch.refuses("shatter scw --n 100 --m 3 --k 2 --certificate c.json", 3, "--size");
}

#[test]
fn scw_is_shattered_up_to_its_margin() {
    let scratch = Scratch::new();
    for (flags, count, margin) in [
        ("--n 5 --m 2 --k 2", 5, "1/2"),
        ("--n 5 --m 2 --k 2 --sparsity 2", 6, "1/4"),
        ("--n 9 --m 3 --k 2 --size 4", 4, "1/2"),
    ] {
        let report = scratch.json(&format!("shatter scw {flags} --certificate c.json"));
        assert_eq!((&report["shattered"], &report["margin"]), (&json!(count), &json!(margin)));
        assert_eq!(scratch.json("verify c.json")["claims"]["shattered"], count);
        let certificate: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
        for (eps, shift) in [
            (json!(margin), &certificate["shift"]),
            (json!("1/10"), &json!(margin)),
            (Value::Null, &certificate["shift"]),
        ] {
            let mut changed = certificate.clone();
            (changed["claims"]["eps"], changed["shift"]) = (eps, shift.clone());
            scratch.write("c.json", &changed.to_string()).run("verify c.json", 1);
        }
    }
    assert_eq!(scratch.json("shatter scw --n 1000 --m 20 --k 10 --sparsity 4 --eps 0.01")["shattered"], 1966);
    assert_eq!(scratch.json("shatter scw --n 8 --m 3 --k 2 --eps 0.5")["shattered"], 0);
}

/// The stored set, x = 1 and x = 3 for the interval of a centre and a squared radius, has no slack.
#[test]
fn no_single_field_of_the_stored_certificate_can_change() {
    let scratch = Scratch::new();
    assert_eq!(scratch.write("c.json", STORED).json("verify c.json")["claims"]["shattered"], 2);
    let stored: Value = serde_json::from_str(STORED).unwrap();
    let mut pending =
        Vec::from(["/claims", "/program_digest", "/shift", "/instances", "/points"].map(String::from));
    let mut tried = 0;
    while let Some(path) = pending.pop() {
        let changed = match stored.pointer(&path).unwrap() {
            Value::Object(fields) => {
                pending.extend(fields.keys().map(|key| format!("{path}/{key}")));
                continue;
            }
            Value::Array(items) => {
                pending.extend((0..items.len()).map(|index| format!("{path}/{index}")));
                let Some((_, shorter)) = items.split_last() else { continue };
                json!(shorter)
            }
            Value::Number(number) => json!(number.as_u64().unwrap() + 1),
            Value::Bool(truth) => json!(!truth),
            Value::String(_) | Value::Null => json!("-100"),
        };
        let mut certificate = stored.clone();
        *certificate.pointer_mut(&path).unwrap() = changed;
        let code = scratch
            .write("c.json", &certificate.to_string())
            .command("verify c.json")
            .output()
            .unwrap()
            .status
            .code();
        // Point 0 answers false twice, as does any point far away or with a negative radius.
        let is_harmless = path.starts_with("/points/0/");
        assert!(if is_harmless { code == Some(0) } else { matches!(code, Some(1 | 2)) }, "{path}: {code:?}");
        tried += 1;
    }
    assert!(tried > 20);
}

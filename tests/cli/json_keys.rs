//! The JSON keys of every command. Users' scripts read them, so none may go away.

use crate::pages::circle;
use serde_json::Value;
use std::collections::BTreeSet;

/// Each command line, and below it, indented, the keys of its result. A `+` marks those added since the
/// first release.
const SNAPSHOT: &str = include_str!("json_keys.txt");

/// Reads `rows[].degree.upper`. A space in a key becomes `_`.
fn paths(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(keys) if !keys.is_empty() => {
            keys.iter().for_each(|(key, inner)| paths(inner, &format!("{path}.{key}"), found))
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().for_each(|item| paths(item, &format!("{path}[]"), found))
        }
        _ => drop(found.insert(path.trim_start_matches('.').replace(' ', "_"))),
    }
}

#[test]
fn every_command_has_the_keys_of_its_snapshot() {
    let scratch = crate::learning::examples();
    let inner: String = (0..30).map(|at| format!("0.{at:02},0,1\n")).collect();
    scratch.write("points.csv", &(circle(30, ",0") + &inner)).write("new.csv", &circle(3, ""));
    scratch.write("p.gj", "const t = 2\nparam w\ninput x[t]\nclaim degree <= 1\nclaim predicates <= t\nreturn w > x[0] and w > x[1]");
    scratch.write("big.gj", "param w[10^9]\nreturn w[0] > 0").write("lemma.gj", "input x\nreturn x^2 >= 0");
    scratch.write("circle.csv", &circle(200, "")).write("w.json", r#"{"w": 1}"#);
    scratch.write("values.json", r#"{"w": 1, "x": [0, 2]}"#);
    scratch.write("data.jsonl", &(0..20).map(|at| format!("{{\"x\": [{at}, 3]}}\n")).collect::<String>());
    let mut commands = BTreeSet::new();
    for block in SNAPSHOT.split("\n\n") {
        let (line, keys) = block.split_once('\n').unwrap();
        let expected: BTreeSet<String> =
            keys.split_whitespace().map(|key| key.trim_start_matches('+').into()).collect();
        let mut found = BTreeSet::new();
        paths(&scratch.json(line), "", &mut found);
        let (lost, new): (Vec<_>, Vec<_>) =
            (expected.difference(&found).collect(), found.difference(&expected).collect());
        assert!(lost.is_empty() && new.is_empty(), "{line}\nlost: {lost:?}\nnew: {new:?}");
        commands.insert(line);
    }
    for (command, _) in crate::shipping::helps(&scratch) {
        assert!(commands.iter().any(|line| line.starts_with(&command)), "{command} has no snapshot");
    }
}

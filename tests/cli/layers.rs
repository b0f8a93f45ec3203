//! Holds the folders under src/ to the table in docs/internals/architecture.md.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Each folder with those that it may use, in the table's order.
fn documented() -> Vec<(&'static str, BTreeSet<&'static str>)> {
    include_str!("../../docs/internals/architecture.md")
        .lines()
        .skip_while(|line| !line.starts_with("| folder |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'))
        .map(|line| {
            let cells: Vec<&str> = line.split('|').map(str::trim).collect();
            (cells[1].trim_matches('`'), cells[3].split(", ").filter(|name| !name.is_empty()).collect())
        })
        .collect()
}

/// The code in a folder, without its tests, which may use any other.
fn code(path: &Path) -> String {
    if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs") {
        fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into()
    } else {
        String::new()
    }
}

/// The first name of each path that starts at `crate::`, those in `crate::{a, b::c}` included.
fn roots(code: &str) -> BTreeSet<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group[..group.find(';').unwrap()].split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

#[test]
fn folders_use_each_other_as_documented() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let table = documented();
    let listed: BTreeSet<&str> = table.iter().map(|(folder, _)| *folder).collect();
    let folders = fs::read_dir(&source).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), listed.len(), "the table lists every folder");

    let mut above = BTreeSet::new();
    for (folder, allowed) in table {
        let code = code(&source.join(folder));
        let used: BTreeSet<&str> =
            roots(&code).into_iter().filter(|name| *name != folder && listed.contains(name)).collect();
        assert_eq!(used, allowed, "what {folder} uses");
        let is_for_a_terminal = ["clap::", "indicatif::", "println!"].iter().any(|name| code.contains(name));
        assert!(folder == "cli" || !is_for_a_terminal, "{folder} is tied to the command line");
        assert!(allowed.is_subset(&above), "{folder} uses a folder that stands below it");
        above.insert(folder);
    }
}

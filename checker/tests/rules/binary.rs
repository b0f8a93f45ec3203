//! The checker alone, as a referee runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

fn saved(name: &str, text: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path
}

fn run(files: &[&PathBuf]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gjcheck-checker")).args(files).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_exit_code_is_the_verdict() {
    let ideal = saved("ideal.json", crate::ideal::CERTIFICATE);
    for (points, code, words) in [
        ("\u{feff}x\r\n0\r\n\r\n10e-1\r\n", 0, "The certificate is valid."),
        ("0\n1/2\n", 1, "term x1"),
        ("0\nnone\n", 2, "line 2, column 1"),
    ] {
        let (found, text) = run(&[&ideal, &saved("points.csv", points)]);
        assert!(found == Some(code) && text.contains(words), "{found:?}: {text}");
    }
    assert_eq!([run(&[&ideal]).0, run(&[]).0], [Some(2); 2]);
}

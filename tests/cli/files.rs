//! Pipes, standard input and output, and what reaches the terminal.

use crate::scratch::Scratch;
use std::io::Write;
use std::process::Stdio;

fn piped(scratch: &Scratch, line: &str, input: &str) -> String {
    let mut child = scratch.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn standard_input_gives_what_a_file_gives() {
    let scratch = Scratch::new();
    scratch.write("s.csv", "0,1\n").write("p.gj", "input x\nreturn x^2");
    for (line, input) in [
        ("lra {} --k 1 --sketch s.csv --mode exact --json", "3,0\n0,4\n"),
        ("project {}", "%%MatrixMarket matrix array real general\n1 2\n3\n4\n"),
        ("run {}", "return 6 * 7"),
        ("run p.gj --data {}", "x\n1\n2\n"),
    ] {
        let expected = scratch.write("input", input).text(&line.replace("{}", "input"));
        for name in ["-"].into_iter().chain(cfg!(unix).then_some("/dev/stdin")) {
            assert_eq!(piped(&scratch, &line.replace("{}", name), input), expected, "{line}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_output_may_be_the_file_that_the_report_goes_to() {
    let scratch = Scratch::new();
    let expected =
        scratch.write("p.gj", "param w\ninput x\nreturn w < x").text("analyze p.gj --dot /dev/stdout");
    let redirected = std::fs::File::create(scratch.path("both")).unwrap();
    assert!(scratch.command("analyze p.gj --dot /dev/stdout").stdout(redirected).status().unwrap().success());
    assert_eq!(scratch.read("both"), expected);
    assert!(expected.contains("digraph") && expected.contains("dimension"));
}

#[cfg(unix)]
#[test]
fn no_escape_byte_reaches_the_terminal() {
    let (scratch, name) = (Scratch::new(), "a\x1b[31m.csv");
    let output =
        scratch.write(name, "title\n\n1,0\n0,1\n").run(&format!("lra {name} --k 1 --sketch {name}"), 0);
    for stream in [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()) {
        assert!(stream.contains("a<U+001B>[31m.csv") && !stream.contains('\x1b'), "{stream}");
    }
    let stray =
        scratch.command(&format!("project {name} {name}")).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(stray.status.code() == Some(2) && !stray.stderr.contains(&0x1b));
}

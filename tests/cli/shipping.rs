//! What every command shares: its help, the version, colours, completions and a closed pipe.

use crate::pages::circle;
use crate::scratch::Scratch;

/// Each command, such as `oavi fit`, with its help. They come in the order of the help, after the program itself.
pub fn helps(scratch: &Scratch) -> Vec<(String, String)> {
    let (mut found, mut pending) = (Vec::new(), vec![String::new()]);
    while let Some(command) = pending.pop() {
        let help = scratch.text(&format!("{command} -h"));
        let listed =
            help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        let inner: Vec<String> = names.map(|name| format!("{command} {name}").trim().into()).collect();
        pending.extend(inner.into_iter().rev());
        found.push((command, help));
    }
    assert!(found.len() > 20);
    found
}

#[test]
fn every_flag_is_described() {
    for (command, help) in helps(&Scratch::new()) {
        let lines: Vec<&str> = help.lines().collect();
        for pair in lines
            .windows(2)
            .filter(|pair| pair[0].starts_with(' ') && pair[0].trim_start().starts_with(['-', '<', '[']))
        {
            let beside = pair[0].trim().split_once("  ").map(|(_, description)| description.trim());
            let description = beside.unwrap_or(pair[1].trim());
            assert!(description.starts_with(char::is_alphanumeric), "{command}: {}", pair[0]);
        }
    }
}

#[test]
fn every_example_works() {
    let scratch = crate::learning::examples();
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap().map(Result::unwrap)
    {
        let name = format!("examples/{}", entry.file_name().display());
        scratch.write(&name, &std::fs::read_to_string(entry.path()).unwrap());
    }
    let inner: String = (0..30).map(|at| format!("0.{at:02},0,1\n")).collect();
    scratch.write("points.csv", &(circle(30, ",0") + &inner)).write("new.csv", &circle(3, ""));
    scratch.write("matrix.csv", &scratch.read("frames/0.csv"));
    scratch.write("values.json", r#"{"low": 0, "high": "1/2", "x": 0.3}"#);
    for (command, help) in helps(&scratch) {
        let examples: Vec<&str> = help.lines().filter_map(|line| line.strip_prefix("  gjcheck ")).collect();
        assert!(examples.iter().any(|example| example.starts_with(&command)), "{command} has no example");
        for example in examples {
            // This one shows a statement that is false.
            let code = i32::from(example == "hunt radius-tau");
            scratch.run(example.split(" > ").next().unwrap(), code);
        }
    }
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(Scratch::new().text("--version"), concat!("gjcheck ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn no_color_wins_over_forced_colour() {
    let scratch = Scratch::new();
    for line in ["--help", "analyze --unknown"] {
        let is_coloured = |no_color: &str| {
            let output =
                scratch.command(line).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        assert_eq!([is_coloured(""), is_coloured("1")], [true, false], "{line}");
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Scratch::new().text(&format!("completions {shell}"));
        assert!(
            ["multisketch", "classify", "latex", "max-steps"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    for (line, code) in [("--help", 0), ("completions bash", 0), ("show --json", 0), ("hunt radius-tau", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(code), &[][..]), "{line}");
    }
}

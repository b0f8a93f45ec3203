//! The checker alone: `gjcheck-checker CERTIFICATE [POINTS]`.

mod table;

use gjcheck_checker::{Failure, Points, ReadPoints, verify, visible};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use table::Table;

const USAGE: &str = "\
Usage: gjcheck-checker CERTIFICATE [POINTS]

Checks a certificate written by gjcheck. An ideal needs the table of its POINTS.
Exit code 0: the evidence holds. 1: it does not. 2: it cannot be read, or is past a limit.";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let asks_for_help = arguments.iter().any(|argument| matches!(argument.to_str(), Some("-h" | "--help")));
    let verdict = match &arguments[..] {
        _ if asks_for_help => Ok(format!("{USAGE}\n")),
        [certificate] => check(certificate, None),
        [certificate, points] => check(certificate, Some(points)),
        _ => return tell(std::io::stderr(), &format!("{USAGE}\n"), 2),
    };
    match verdict {
        Ok(report) => tell(std::io::stdout(), &report, 0),
        Err(Failure::Wrong(step)) => {
            let report =
                format!("The certificate is NOT valid.\n\nThe step that fails: {}\n", visible(&step));
            tell(std::io::stdout(), &report, 1)
        }
        Err(Failure::Unreadable(cause)) => {
            tell(std::io::stderr(), &format!("error: {}\n", visible(&cause)), 2)
        }
        Err(Failure::NoData) => tell(std::io::stderr(), "error: an ideal needs the table of its POINTS\n", 2),
        Err(Failure::Cancelled) => ExitCode::from(2),
    }
}

/// The exit code gives the verdict even where the pipe is closed.
fn tell(mut out: impl Write, text: &str, code: u8) -> ExitCode {
    let _ = out.write_all(text.as_bytes());
    ExitCode::from(code)
}

fn check(certificate: &Path, points: Option<&Path>) -> Result<String, Failure> {
    let reader = points.map(|path| {
        move |features: &[usize], label: Option<usize>| -> Result<Box<dyn Points>, String> {
            let table = Table::parse(&read(path)?, features, label);
            Ok(Box::new(table.map_err(|cause| format!("{}: {cause}", path.display()))?))
        }
    });
    let text = read(certificate).map_err(Failure::Unreadable)?;
    Ok(verify(&text, reader.as_ref().map(|reader| reader as &ReadPoints))?.to_string())
}

fn read(path: &Path) -> Result<String, String> {
    let text = std::fs::read_to_string(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

//! The .gj text embedded in the program.

use super::parser::parse;
use super::source::Source;
use super::syntax::{File, Function};
use std::sync::OnceLock;

/// One file of the library: a set of functions, or a whole program.
pub struct Entry {
    pub name: &'static str,
    pub text: &'static str,
    parsed: OnceLock<File>,
}

macro_rules! entries {
    ($($name:literal),* $(,)?) => {
        [$(Entry { name: $name, text: include_str!(concat!("library/", $name, ".gj")), parsed: OnceLock::new() }),*]
    };
}

/// The files whose functions any program may call.
pub static FUNCTIONS: [Entry; 9] = entries![
    "choices",
    "elementary",
    "csanky",
    "projection",
    "power_method",
    "spectral",
    "sketches",
    "steps",
    "entrywise"
];

/// The file that is linked without being called by name, and so also to programs that are older than it.
pub const IMPLICIT: &str = "entrywise";

/// What a program writes with two arguments, and the function that it calls.
const SPELLINGS: [(&str, &str); 5] =
    [("min", "smaller"), ("max", "larger"), (".*", "multiplied"), ("./", "divided"), (".^", "raised")];

/// It finds an input in its domain. No program calls it by name.
pub const LISTED: &str = "listed";

const ENTRYWISE_SUFFIX: &str = "_entrywise";

/// The programs that the algorithms' commands analyse.
pub static PROGRAMS: [Entry; 6] =
    entries!["scw_power", "scw_spectral", "butterfly", "multisketch", "fewshot", "amg"];

impl Entry {
    fn file(&self) -> &File {
        // A test parses every entry, so the empty file never stands in.
        self.parsed.get_or_init(|| parse(self.text, true, usize::MAX).unwrap_or_default())
    }

    /// The comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.file().functions.iter().map(|function| function.name.text.as_str())
    }

    pub fn source(&self) -> Source {
        Source::new(self.name, self.text)
    }
}

/// The file of this name, or else the one that defines a function of this name.
pub fn entry(name: &str) -> Option<&'static Entry> {
    let by_file = FUNCTIONS.iter().chain(&PROGRAMS).find(|entry| entry.name == name);
    by_file.or_else(|| FUNCTIONS.iter().find(|entry| entry.function_names().any(|function| function == name)))
}

pub fn function(name: &str, arguments: usize) -> Option<&'static Function> {
    let spelling = SPELLINGS.iter().find(|(written, _)| *written == name && arguments >= 2);
    named(spelling.map_or(name, |(_, called)| called)).filter(|_| name != LISTED)
}

/// The lines that define a function. All but its first are indented, or close it.
pub fn text_of(function: &str) -> Option<String> {
    let opening = format!("fn {function}(");
    let mut lines =
        FUNCTIONS.iter().flat_map(|entry| entry.text.lines()).skip_while(|line| !line.starts_with(&opening));
    let first = lines.next()?;
    Some(
        lines
            .take_while(|line| line.starts_with([' ', '}']))
            .fold(first.into(), |text: String, line| text + "\n" + line),
    )
}

pub(super) fn named(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().flat_map(|entry| &entry.file().functions).find(|function| function.name.text == name)
}

/// The function that runs in place of this one on matrices. It also takes their height and width.
pub fn entrywise(function: &Function) -> Option<&'static Function> {
    named(&format!("{}{ENTRYWISE_SUFFIX}", function.name.text)).filter(|_| function.name.span.in_library)
}

/// What a program writes to call the function of this name.
pub fn as_written(name: &str) -> &str {
    let name = name.trim_end_matches(ENTRYWISE_SUFFIX);
    SPELLINGS.iter().find(|(_, called)| *called == name).map_or(name, |(written, _)| written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_compiles() {
        for entry in FUNCTIONS.iter().chain(&PROGRAMS) {
            if let Err(error) = crate::gj::lang::compile(entry.source(), 200) {
                panic!("{error}");
            }
        }
    }
}

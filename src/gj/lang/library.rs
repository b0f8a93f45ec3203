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
pub static FUNCTIONS: [Entry; 7] =
    entries!["choices", "csanky", "projection", "power_method", "spectral", "sketches", "steps"];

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
    let name = match (name, arguments) {
        ("min", 2..) => "smaller",
        ("max", 2..) => "larger",
        _ => name,
    };
    FUNCTIONS.iter().flat_map(|entry| &entry.file().functions).find(|function| function.name.text == name)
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

//! The library's files, listed or printed.

use super::Report;
use crate::gj::lang::library::{Entry, FUNCTIONS, IMPLICIT, PROGRAMS};
use crate::jobs::show::Shown;
use crate::refusal::Spelling;

impl Report for Shown {
    fn text(&self, _: Spelling) -> String {
        match self {
            Self::Listing { .. } => listing(),
            Self::File { source, .. } => source.to_string(),
        }
    }
}

fn listing() -> String {
    let heading = |entry: &Entry| format!("  {:<20} {}\n", entry.name, entry.summary());
    let mut text = "Functions that any program may call:\n".to_string();
    for entry in &FUNCTIONS {
        text += &heading(entry);
        if entry.name != IMPLICIT {
            let functions: Vec<&str> = entry.function_names().collect();
            text += &format!("  {:<20}   {}\n", "", functions.join(", "));
        }
    }
    text += "\nPrograms that the algorithms' commands analyse:\n";
    text.extend(PROGRAMS.iter().map(heading));
    text
}

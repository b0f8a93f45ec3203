//! The library's text.

use super::Outcome;
use crate::gj::lang::library::{self, FUNCTIONS, PROGRAMS};
use crate::refusal::{Refusal, Result};
use serde::Serialize;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A file of the library, or a function in one. Without it the library is listed.
    pub name: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Shown {
    Listing { names: Vec<&'static str> },
    File { name: &'static str, source: &'static str },
}

impl Outcome for Shown {}

pub fn show(options: &Options) -> Result<Shown> {
    let Some(name) = &options.name else {
        return Ok(Shown::Listing {
            names: FUNCTIONS.iter().chain(&PROGRAMS).map(|entry| entry.name).collect(),
        });
    };
    let entry =
        library::entry(name.to_lowercase().replace('-', "_").trim_end_matches(".gj")).ok_or_else(|| {
            Refusal::input(format!("the library has no `{name}`; `show` without a name lists it"))
        })?;
    Ok(Shown::File { name: entry.name, source: entry.text })
}

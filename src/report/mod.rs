//! Results as text, JSON, HTML and LaTeX.

pub mod algorithms;
pub mod analysis;
mod bound;
mod classification;
mod digits;
pub mod dot;
pub mod finding;
pub mod guarantees;
mod held_out;
pub mod html;
pub mod hunting;
mod ideals;
pub mod latex;
mod laws;
pub mod learning;
mod library;
mod low_rank;
mod polynomial;
mod predictions;
pub mod printable;
mod projector;
mod reading;
mod running;
pub mod shattering;
pub mod sweep;
mod table;
mod theorem;
mod tuning;
mod unlisted;
pub mod values;
mod verification;

use crate::jobs::Outcome;
use crate::refusal::Spelling;

/// The formats of a job's result besides JSON. `spelling` is how the front end writes an option.
pub trait Report: Outcome {
    /// The report for a person: the answer first, then what it rests on.
    fn text(&self, spelling: Spelling) -> String;

    fn page(&self, _spelling: Spelling) -> Option<html::Page> {
        None
    }

    fn latex(&self) -> Option<String> {
        None
    }
}

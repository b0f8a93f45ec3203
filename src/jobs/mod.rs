//! One function for each command: typed options in, a typed and serialisable result out.
//!
//! A job validates its options, decides every verdict, and prints nothing. Progress, warnings and
//! cancellation go through its [`Hooks`](crate::hooks::Hooks).

pub mod algorithm;
pub mod analyze;
pub mod bound;
pub mod hunt;
pub mod learn;
pub mod lra;
pub mod matrix_limits;
pub mod oavi;
pub mod program;
pub mod project;
pub mod prove;
pub mod run;
pub mod shatter;
pub mod shell;
pub mod show;
pub mod sizes;
pub mod sweep;
pub mod tune;
pub mod verify;

use crate::choice::choices;
use serde::Serialize;

/// The arithmetic that a job computes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Exact,
    Float,
}

choices!(Mode { Exact = "exact": "Fractions of any length", Float = "float": "64-bit floats" });

/// How a job that has a result ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Everything that was checked holds.
    Done,
    /// A claim, a theorem or a certificate is false.
    Refuted,
    Undecided,
}

/// A job's result. It serialises to the command's JSON object.
pub trait Outcome: Serialize {
    fn status(&self) -> Status {
        Status::Done
    }
}

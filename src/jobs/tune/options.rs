//! What `tune` is told.

use crate::gj::bounds::Accuracy;
use crate::gj::tuning::{Method, Strategy, Within};
use crate::io::Input;
use crate::jobs::program;
use crate::numeric::{Rational, parse_exact};
use crate::refusal::{Refusal, Result, message, setting};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub const USUAL_MAX_PIECES: u64 = 3_000_000;

/// Where some parameters start.
#[derive(Clone, Debug)]
pub enum Start {
    /// A `--values` object. Its inputs are not read.
    File(Input),
    /// For a parameter, or for one entry of it.
    Value(String, Rational),
}

/// `NAME=NUMBER`, or else a file.
impl From<OsString> for Start {
    fn from(word: OsString) -> Self {
        let parts = word.to_str().and_then(|text| text.split_once('='));
        match parts.and_then(|(name, value)| Some((name.trim().to_string(), parse_exact(value).ok()?))) {
            Some((name, value)) => Self::Value(name, value),
            None => Self::File(word.into()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub program: program::Options,
    pub data: Input,
    /// Without it, a fifth of `data` is held out.
    pub test: Option<Input>,
    /// Inputs that all instances share, and parameters that are not tuned.
    pub values: Option<Input>,
    pub within: Vec<Within>,
    /// The later ones win.
    pub start: Vec<Start>,
    pub maximize: bool,
    pub method: Option<Method>,
    pub passes: Option<u64>,
    pub max_pieces: u64,
    pub out: Option<PathBuf>,
    pub accuracy: Accuracy,
    pub seed: u64,
}

impl Options {
    pub fn new(program: program::Options, data: Input) -> Self {
        Self {
            program,
            data,
            test: None,
            values: None,
            within: Vec::new(),
            start: Vec::new(),
            maximize: false,
            method: None,
            passes: None,
            max_pieces: USUAL_MAX_PIECES,
            out: None,
            accuracy: Accuracy::default(),
            seed: 0,
        }
    }

    /// The files that no output may replace. A start may be, so that tuning can go on from its last result.
    pub fn protected(&self) -> impl Iterator<Item = Option<&Path>> {
        [&self.program.file, &self.data].into_iter().chain(&self.test).chain(&self.values).map(Input::path)
    }

    pub(super) fn strategy(&self) -> Result<Strategy> {
        let counts = [("passes", self.passes), ("max_pieces", Some(self.max_pieces))];
        if let Some((name, _)) = counts.into_iter().find(|(_, count)| *count == Some(0)) {
            return Err(Refusal::input(message![setting(name), " must be at least 1"]));
        }
        Ok(Strategy {
            method: self.method,
            passes: self.passes,
            max_pieces: self.max_pieces,
            seed: self.seed,
        })
    }
}

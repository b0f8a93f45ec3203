//! The options that load a .gj program: its text, its constants, and the limits that it runs under.

use crate::gj::interp::{DEEPEST, Limits, SizedProgram};
use crate::gj::lang::Source;
use crate::hooks::Hooks;
use crate::io::Input;
use crate::numeric::Rational;
use crate::refusal::{Place, Refusal, Result, setting};

/// The graph's indices have 31 bits.
const MOST_NODES: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Options {
    pub file: Input,
    /// Other values for the constants that they name.
    pub settings: Vec<(String, Rational)>,
    pub limits: GivenLimits,
}

impl Options {
    pub fn new(file: Input) -> Self {
        Self { file, settings: Vec::new(), limits: GivenLimits::default() }
    }

    pub fn source(&self) -> Result<Source> {
        Ok(Source::new(self.file.name(), &self.file.read_text()?))
    }

    /// Every run and analysis of the program can be cancelled through `hooks`.
    pub fn load(&self, hooks: &Hooks) -> Result<SizedProgram> {
        SizedProgram::with_hooks(self.source()?, &self.settings, self.limits.limits()?, hooks)
    }
}

/// The limits that the user gave. [`Limits`] says what each one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GivenLimits {
    pub max_steps: Option<u64>,
    pub max_entries: Option<u64>,
    pub max_bits: Option<u64>,
    pub max_depth: Option<u64>,
    pub max_nodes: Option<u64>,
    pub max_states: Option<u64>,
}

impl GivenLimits {
    pub fn any(&self) -> bool {
        *self != Self::default()
    }

    pub fn limits(&self) -> Result<Limits> {
        self.over(Limits::default())
    }

    /// `defaults`, but for the limits that were given.
    pub fn over(&self, defaults: Limits) -> Result<Limits> {
        Ok(Limits {
            steps: checked("max_steps", self.max_steps, u64::MAX / 2)?.unwrap_or(defaults.steps),
            entries: checked("max_entries", self.max_entries, MOST_NODES)?.unwrap_or(defaults.entries),
            bits: checked("max_bits", self.max_bits, 1 << 34)?.unwrap_or(defaults.bits),
            depth: checked("max_depth", self.max_depth, DEEPEST)?.unwrap_or(defaults.depth),
            nodes: checked("max_nodes", self.max_nodes, MOST_NODES)?.unwrap_or(defaults.nodes),
            states: checked("max_states", self.max_states, MOST_NODES / 100)?.unwrap_or(defaults.states),
        })
    }
}

fn checked<T: TryFrom<u64>>(name: &'static str, given: Option<u64>, most: u64) -> Result<Option<T>> {
    let in_range = |count: u64| {
        T::try_from(count).ok().filter(|_| (1..=most).contains(&count)).ok_or_else(|| {
            Refusal::input(format!("it must be a whole number from 1 to {most}"))
                .at(Place::Argument(setting(name)))
        })
    };
    given.map(in_range).transpose()
}

//! The flags that load a .gj program: its constants, and the limits that it runs under.

use crate::gj::interp::Limits;
use crate::io::Input;
use crate::jobs::program::{GivenLimits, Options};
use crate::numeric::{Rational, parse_exact};
use std::fmt::Display;

#[derive(clap::Args, Clone, Debug)]
pub struct ProgramArgs {
    /// Give a constant another value; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, Rational)>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(clap::Args, Clone, Debug)]
pub struct LimitArgs {
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = count,
          help = help("Most scalar operations and copied entries; long numbers count by their length", Limits::default().steps))]
    max_steps: Option<u64>,
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = count,
          help = help("Most entries of one matrix", Limits::default().entries))]
    max_entries: Option<u64>,
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = count,
          help = help("Most bits of one exact number", Limits::default().bits))]
    max_bits: Option<u64>,
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = count,
          help = help("Deepest nesting of blocks, brackets and calls", Limits::default().depth))]
    max_depth: Option<u64>,
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = count,
          help = help("Most nodes in the analyser's graph", Limits::default().nodes))]
    max_nodes: Option<u64>,
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = count,
          help = help("Most states that the analyser keeps apart before it pools their values", Limits::default().states))]
    max_states: Option<u64>,
}

/// The default is only shown, so that the job can tell a limit that was given from one that was not.
fn help(text: &str, default: impl Display) -> String {
    format!("{text} [default: {default}]")
}

fn count(text: &str) -> Result<u64, String> {
    u64::try_from(&parse_exact(text)?).map_err(|_| "it must be a whole number from 1 to 2^63".into())
}

pub fn setting(text: &str) -> Result<(String, Rational), String> {
    let (name, value) = text.split_once('=').ok_or("it must read NAME=VALUE")?;
    Ok((name.trim().to_string(), parse_exact(value)?))
}

impl LimitArgs {
    pub fn given(&self) -> GivenLimits {
        let Self { max_steps, max_entries, max_bits, max_depth, max_nodes, max_states } = *self;
        GivenLimits { max_steps, max_entries, max_bits, max_depth, max_nodes, max_states }
    }
}

impl ProgramArgs {
    pub fn options(&self, file: Input) -> Options {
        Options { file, settings: self.settings.clone(), limits: self.limits.given() }
    }
}

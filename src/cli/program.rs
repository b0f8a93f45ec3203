//! The flags that load a .gj program: its constants, and the limits that it runs under.

use crate::gj::interp::{DEEPEST, Limits, SizedProgram};
use crate::gj::lang::Source;
use crate::io::read_text;
use crate::numeric::{Rational, parse_exact};
use crate::refusal::Result;
use std::path::Path;

/// The graph's indices have 31 bits.
const MOST_NODES: u64 = 1_000_000_000;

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
    /// Most scalar operations and copied entries; long numbers count by their length
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = up_to(u64::MAX / 2), default_value_t = Limits::default().steps)]
    max_steps: u64,
    /// Most entries of one matrix
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = up_to(MOST_NODES), default_value_t = Limits::default().entries as u64)]
    max_entries: u64,
    /// Most bits of one exact number
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = up_to(1 << 34), default_value_t = Limits::default().bits)]
    max_bits: u64,
    /// Deepest nesting of blocks, brackets and calls
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = up_to(DEEPEST), default_value_t = Limits::default().depth as u64)]
    max_depth: u64,
    /// Most nodes in the analyser's graph
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = up_to(MOST_NODES), default_value_t = Limits::default().nodes as u64)]
    max_nodes: u64,
    /// Most states that the analyser keeps apart before it pools their values
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = up_to(MOST_NODES / 100), default_value_t = Limits::default().states as u64)]
    max_states: u64,
}

fn up_to(most: u64) -> impl Fn(&str) -> std::result::Result<u64, String> + Clone {
    move |text| {
        let count = u64::try_from(&parse_exact(text)?).ok().filter(|count| (1..=most).contains(count));
        count.ok_or_else(|| format!("it must be a whole number from 1 to {most}"))
    }
}

fn setting(text: &str) -> std::result::Result<(String, Rational), String> {
    let (name, value) = text.split_once('=').ok_or("it must read NAME=VALUE")?;
    Ok((name.trim().to_string(), parse_exact(value)?))
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits {
            steps: self.max_steps,
            entries: self.max_entries as usize,
            bits: self.max_bits,
            depth: self.max_depth as usize,
            nodes: self.max_nodes as usize,
            states: self.max_states as usize,
        }
    }
}

pub fn read_source(path: &Path) -> Result<Source> {
    Ok(Source::new(path.display().to_string(), &read_text(path)?))
}

impl ProgramArgs {
    pub fn load(&self, path: &Path) -> Result<SizedProgram> {
        SizedProgram::new(read_source(path)?, &self.settings, self.limits.limits())
    }
}
